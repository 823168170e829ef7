"""Training and evaluating RadPRISM on a study's data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from conceptkit.core.archive import Archive
from conceptkit.core.errors import InputError
from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.schema.labels import rarest_positive, report_labels
from conceptkit.core.settings import Settings
from conceptkit.core.splits import Split, held_out_rows
from conceptkit.core.training.loop import TrainingLoop
from conceptkit.radprism.data.batches import pictures_of
from conceptkit.radprism.fitting import Corpus, fit_model
from conceptkit.radprism.model import ANSWER, RadPRISMModel
from conceptkit.radprism.retrieval.index import write_index
from conceptkit.radprism.settings import RadPRISMSettings
from conceptkit.radprism.workflow import scoring as cases
from conceptkit.radprism.workflow.judging import judged
from conceptkit.radprism.workflow.results import score, write_results
from conceptkit.radprism.workflow.trials import try_out
from conceptkit.structuring.mapping import Mapping as Vocabulary
from conceptkit.study import scoring
from conceptkit.study.folds import Folds, unseen
from conceptkit.study.grounding import regions_of, score_grounding
from conceptkit.study.study import Study


class EvaluateSettings(Settings):
    #: The table uses this other vocabulary.
    mapping: str | None = None
    #: Have the language model judge consistency, as in the paper.
    judge: bool = False


@dataclass
class RadPRISMLearner:
    study: Study
    corpus: Corpus
    regions: pd.DataFrame | None
    #: The system whose retrieval is compared with random spans.
    first: RadPRISMSettings

    def fit(self, settings: RadPRISMSettings, split: Split, seed: int, loop: TrainingLoop) -> RadPRISMModel:
        return fit_model(self.corpus, split, settings, self.study.towers, seed, loop)

    def test(self, model: RadPRISMModel, images: Archive) -> pd.DataFrame:
        is_first = model.card.settings == self.first
        return try_out(model, images, self.regions, self.study.ranks, random_spans=is_first)


def run(study: Study, systems: Mapping[str, RadPRISMSettings], seeds: Sequence[int]) -> RadPRISMModel:
    study.require_training_columns()
    concepts = [concept.name for concept in study.schema.visible]
    first_name, first = next(iter(systems.items()))
    needs_reports = any(system.variant == "global" for system in systems.values())
    reports = {report.id: report.text for report in study.reports} if needs_reports else None
    corpus = Corpus(study.schema, study.findings, reports)
    truths = scoring.truths(study, concepts, mask_unmentioned=first.unmentioned == "masked")
    sources = study.towers.covering(one.image for one in systems.values() if one.augmented_views != "fresh")
    study.encode_new_images(sources, study.read_ids)
    archive = study.archive.subset(study.archive.images["id"].isin(study.read_ids))
    regions = regions_of(study, concepts)

    strata = rarest_positive(report_labels(study.findings, study.read_ids, study.schema.visible))
    folds = Folds(study, archive, seeds, archive.images["id"].map(strata).tolist())
    with study.run.stage("Encoding images"):
        for source in sources:
            source.store(pictures_of(archive.images), study.ranks)
    model, split, tests = folds.run(RadPRISMLearner(study, corpus, regions, first), systems)
    predictions = {
        seed: {name: pd.concat(parts, ignore_index=True) for name, parts in own.items()}
        for seed, own in tests.items()
    }
    model.card = model.card.model_copy(update={"synthetic": study.synthetic})
    if model.bank:
        with study.run.stage("Indexing images"):
            write_index(model, archive.images, study.run / "index", study.ranks)
    if not study.ranks.is_first:
        return model
    estimates = []
    with study.run.stage("Scoring"):
        for seed, tested in predictions.items():
            estimates += score(study, tested, truths, seed)
            if regions is not None and tested and "x" in tested[first_name]:
                own = regions[regions["path"].isin(tested[first_name]["path"])]
                estimates += score_grounding(study, first_name, own, tested[first_name], seed)
    with study.run.stage("Writing results"):
        model.save(study.run / ".")
        study.write_findings()
        sizes = {f"{name.capitalize()} images": len(part) for name, part in split._asdict().items()}
        facts = (
            sizes if study.job.split.folds == 1 else {"Images": len(archive), "Folds": study.job.split.folds}
        )
        page = study.page("RadPRISM")
        page.facts(facts | {"Patients": archive.images["patient"].nunique(), "Encoder": first.image.name})
        shown = split.test if len(split.test) else split.validation
        write_results(study, page, model, estimates, predictions[seeds[0]], truths, shown.images)
    return model


def evaluate(study: Study, subject: ModelFolder, changes: Mapping[str, Any]) -> pd.DataFrame:
    settings = EvaluateSettings().updated(changes)
    model = RadPRISMModel.load(subject, study.towers, study.job.image_encoder)
    vocabulary = Vocabulary.load(settings.mapping, model.schema) if settings.mapping else None
    names = list(vocabulary.classes) if vocabulary else model.concepts
    regions = regions_of(study, model.concepts, vocabulary)
    find_truths = scoring.required_truths if regions is None else scoring.truths
    truths = find_truths(study, names, mask_unmentioned=model.card.settings.unmentioned == "masked")

    study.encode_new_images([model.source], study.dataset.columns.ids(study.dataset.table))
    archive = _in_known_views(study, unseen(study, subject.path), model.card.views)
    with study.run.stage("Encoding images"):
        model.source.store(pictures_of(archive.images), study.ranks)
    with study.run.stage("Scoring"):
        tested = try_out(model, archive, regions, study.ranks)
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
        estimates += score(study, predictions, truths)
    page = study.page("RadPRISM on other data")
    page.facts({"Images": len(archive), "Failed": len(study.run.failures)})
    return write_results(
        study, page, model, estimates, predictions, truths, held_out, curves_of_training=False
    )


def _in_known_views(study: Study, archive: Archive, views: Sequence[str]) -> Archive:
    known = archive.images["view"].isin([*views, ""]) | (not views)
    if not known.any():
        raise InputError(
            f"{archive.table.name}: the model knows only {', '.join(views)} views, and none is here."
        )
    study.run.skip(archive.images["image"][~known], "images in views that the model was not trained on")
    return archive.subset(known)
