"""Training and evaluating RadPRISM on a study's data."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from conceptkit.core import ranks
from conceptkit.core.archive import Archive, Encoding
from conceptkit.core.errors import InputError
from conceptkit.core.labels import rarest_positive, report_labels
from conceptkit.core.model_folder import ModelFolder
from conceptkit.core.settings import Settings
from conceptkit.core.splits import Split, held_out_rows
from conceptkit.core.tables import write_csv
from conceptkit.evaluation.bootstrap import Estimate
from conceptkit.radprism.batches import pictures_of
from conceptkit.radprism.fitting import Corpus, fit_model
from conceptkit.radprism.model import ANSWER, RadPRISMModel
from conceptkit.radprism.search import write_index
from conceptkit.radprism.settings import RadPRISMSettings
from conceptkit.radprism.sides import stated_sides
from conceptkit.report import evidence, plots
from conceptkit.report.metrics import add_concept_plot, add_curves, add_metric_table
from conceptkit.report.page import Page
from conceptkit.structuring.mapping import Mapping as Vocabulary
from conceptkit.workflows import scoring
from conceptkit.workflows.folds import run_folds, unseen
from conceptkit.workflows.grounding import add_grounding, regions_of, score_grounding
from conceptkit.workflows.methods.radprism import cases
from conceptkit.workflows.methods.radprism.judging import judged
from conceptkit.workflows.structure import write_findings
from conceptkit.workflows.study import Study

_HEADLINE = ("auroc", "retrieval_at_1", "pointing_game")


class EvaluateSettings(Settings):
    #: The table uses this other vocabulary.
    mapping: str | None = None
    #: Have the language model judge consistency, as in the paper.
    judge: bool = False


def run(study: Study, systems: Mapping[str, RadPRISMSettings], seeds: Sequence[int]) -> RadPRISMModel:
    study.require_patients()
    concepts = [concept.name for concept in study.schema.visible]
    first_name, first = next(iter(systems.items()))
    needs_reports = any(system.variant == "global" for system in systems.values())
    reports = {report.id: report.text for report in study.reports} if needs_reports else None
    corpus = Corpus(study.schema, study.findings, reports)
    truths = scoring.truths(study, concepts, mask_unmentioned=first.unmentioned == "masked")
    sources = study.towers.covering(one.image for one in systems.values() if one.augmented_views != "fresh")
    study.encoding = Encoding(sources, study.read_ids)
    archive = study.archive.subset(study.archive.images["id"].isin(study.read_ids))
    regions = regions_of(study, concepts)

    def encode() -> None:
        with study.run.stage("Encoding images"):
            for source in sources:
                source.store(pictures_of(archive.images))

    def fit(settings: RadPRISMSettings, split: Split, seed: int) -> RadPRISMModel:
        return fit_model(corpus, split, settings, study.towers, seed)

    def test(model: RadPRISMModel, images: Archive) -> dict[str, pd.DataFrame]:
        return {"": _test(model, images, regions, random_spans=model.card.settings == first)}

    strata = rarest_positive(report_labels(study.findings, study.read_ids, study.schema.visible))
    model, split, predictions = run_folds(
        study, archive, systems, seeds, fit, test, archive.images["id"].map(strata).tolist(), encode
    )
    model.card = model.card.model_copy(update={"synthetic": study.synthetic})
    if model.bank:
        with study.run.stage("Indexing images"):
            write_index(model, archive.images, study.run / "index")
    if ranks.rank():
        return model
    estimates = []
    with study.run.stage("Scoring"):
        for seed, tested in predictions.items():
            estimates += _score(study, tested, truths, seed)
            if regions is not None and tested and "x" in tested[first_name]:
                own = regions[regions["path"].isin(tested[first_name]["path"])]
                estimates += score_grounding(study, first_name, own, tested[first_name], seed)
    with study.run.stage("Writing results"):
        model.save(study.run / ".")
        write_findings(study)
        sizes = {f"{name.capitalize()} images": len(part) for name, part in split._asdict().items()}
        facts = (
            sizes if study.job.split.folds == 1 else {"Images": len(archive), "Folds": study.job.split.folds}
        )
        page = study.page("RadPRISM")
        page.facts(facts | {"Patients": archive.images["patient"].nunique(), "Encoder": first.image.name})
        shown = split.test if len(split.test) else split.validation
        _write(study, page, model, estimates, predictions[seeds[0]], truths, shown.images)
    return model


def evaluate(study: Study, subject: ModelFolder, changes: Mapping[str, Any]) -> pd.DataFrame:
    settings = EvaluateSettings().updated(changes)
    model = RadPRISMModel.load(subject, study.towers, study.job.image_encoder)
    vocabulary = Vocabulary.load(settings.mapping, model.schema) if settings.mapping else None
    names = list(vocabulary.classes) if vocabulary else model.concepts
    regions = regions_of(study, model.concepts, vocabulary)
    find_truths = scoring.required_truths if regions is None else scoring.truths
    truths = find_truths(study, names, mask_unmentioned=model.card.settings.unmentioned == "masked")

    study.encoding = Encoding([model.source], study.dataset.columns.ids(study.dataset.table))
    archive = _in_known_views(study, unseen(study, subject.path), model.card.views)
    with study.run.stage("Encoding images"):
        model.source.store(pictures_of(archive.images))
    with study.run.stage("Scoring"):
        tested = _test(model, archive, regions)
        if settings.judge:
            tested["consistency"] = judged(study.run, study.client, model, tested)
        estimates = []
        if regions is not None:
            left_out = study.archive.images["path"][
                ~study.archive.images["path"].isin(archive.images["path"])
            ]
            estimates += score_grounding(study, "radprism", regions[~regions["path"].isin(left_out)], tested)
        held_out = archive.images[held_out_rows(archive.table)[archive.images.index]]
        predictions = {"radprism": tested[tested["path"].isin(held_out["path"])]}
        if vocabulary:
            answers = cases.outputs(predictions).items()
            predictions = {name: vocabulary.scores(frame.filter(ANSWER)) for name, frame in answers}
        estimates += _score(study, predictions, truths)
    page = study.page("RadPRISM on other data")
    page.facts({"Images": len(archive), "Failed": len(study.run.failures)})
    return _write(study, page, model, estimates, predictions, truths, held_out, curves_of_training=False)


def _in_known_views(study: Study, archive: Archive, views: Sequence[str]) -> Archive:
    known = archive.images["view"].isin([*views, ""]) | (not views)
    if not known.any():
        raise InputError(
            f"{archive.table.name}: the model knows only {', '.join(views)} views, and none is here."
        )
    study.run.skip(int((~known).sum()), "images in views that the model was not trained on")
    return archive.subset(known)


def _test(
    model: RadPRISMModel, archive: Archive, regions: pd.DataFrame | None, *, random_spans: bool = True
) -> pd.DataFrame:
    """Predictions with what scoring needs besides: each image's path, and the maps that have a region."""
    marked = set() if regions is None else set(zip(regions["path"], regions["source"], strict=True))

    def review(positions: Sequence[int]) -> Iterator[pd.DataFrame]:
        for images, rows, readout in model.review(archive.images.iloc[list(positions)]):
            rows["path"] = images["path"].to_numpy().repeat(len(model.concepts))
            if marked and readout.maps is not None:
                keys = zip(rows["path"], rows["concept"], strict=True)
                grids = readout.maps.reshape(-1, *readout.maps.shape[2:])
                rows["map"] = [
                    grid.copy() if key in marked else None for key, grid in zip(keys, grids, strict=True)
                ]
            yield rows

    predictions = pd.concat(ranks.spread(review, range(len(archive))), ignore_index=True)
    predictions["size"] = model.card.settings.image.size
    if model.bank and random_spans:
        return cases.with_random_spans(predictions, model.bank, len(archive))
    return predictions


def _score(
    study: Study,
    predictions: Mapping[str, pd.DataFrame],
    truths: Sequence[scoring.Truth],
    seed: int | None = None,
) -> list[Estimate]:
    if not predictions:
        return []
    examined, language = scoring.examinations(study), study.schema.language
    from_reports = (
        any(truth.scorer.labels == "reports" for truth in truths) and study.dataset.labels != "reports"
    )
    sides = stated_sides(study.findings, language) if from_reports else None
    answers = cases.outputs(predictions)
    estimates = []
    for labels, scorer in truths:
        truth = scoring.Truth(labels, replace(scorer, seed=seed))
        classified = {
            name: scoring.classification_cases(frame, labels, examined) for name, frame in answers.items()
        }
        estimates += scoring.score_systems(
            classified, truth.scorer, cases.comparisons(list(answers)), ["auroc", "auprc"]
        )
        estimates += cases.score_retrieval(predictions, truth, examined, sides, language)
        estimates += cases.score_consistency(*next(iter(predictions.items())), truth, examined)
    return estimates


def _write(
    study: Study,
    page: Page,
    model: RadPRISMModel,
    estimates: list[Estimate],
    predictions: Mapping[str, pd.DataFrame],
    truths: Sequence[scoring.Truth],
    held_out: pd.DataFrame,
    *,
    curves_of_training: bool = True,
) -> pd.DataFrame:
    """The first system's predictions, both pages and the metrics."""
    gallery = study.page("Best and worst cases", confidential=True)
    add_metric_table(page, "Classification", estimates, scoring.CLASSIFICATION)
    add_concept_plot(page, "Per concept, against the baselines", estimates, "auroc")
    if predictions:
        system, tested = next(iter(predictions.items()))
        written = tested.loc[:, ~tested.columns.str.fullmatch("path|size|map|random_.*")]
        write_csv(written.round(6), study.run / "predictions.csv")
        if truths:
            add_curves(
                page,
                system,
                scoring.classification_cases(tested, truths[0].labels, scoring.examinations(study)),
            )
    if truths:
        evidence.add_best_and_worst(gallery, model, held_out, truths[0].labels)
    add_grounding(page, estimates)
    evidence.add_retrieval(page, estimates)
    if curves_of_training and model.card.history:
        page.figures("Training", {"Alignment loss": plots.training_curves(model.card.history)})
    untrained = np.array(model.concepts)[~model.calibration.learnt]
    if len(untrained):
        study.run.say(f"Not trained, for lack of positive or negative reports: {', '.join(untrained)}.")
    page.write(study.run / "report.html")
    if gallery.sections:
        gallery.write(study.run / "cases.html")
    return scoring.write_metrics(study.run, estimates, _HEADLINE)
