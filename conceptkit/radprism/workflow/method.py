"""Training and evaluating RadPRISM on a study's data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pandas as pd

from conceptkit.core.archive import Archive
from conceptkit.core.errors import InputError
from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.schema.labels import rarest_positive, report_labels
from conceptkit.core.splits import Split, held_out_rows
from conceptkit.core.towers import Towers
from conceptkit.evaluation.decisions import OperatingPoint
from conceptkit.radprism.data.batches import pictures_of
from conceptkit.radprism.model import RadPRISMModel
from conceptkit.radprism.retrieval.consistency import judged
from conceptkit.radprism.retrieval.index import write_index
from conceptkit.radprism.settings import RadPRISMSettings
from conceptkit.radprism.workflow.prediction import RadPRISMPredictor
from conceptkit.radprism.workflow.results import write_results
from conceptkit.radprism.workflow.scoring import HeldOut, predict_held_out, score
from conceptkit.structuring.mapping import Mapping as ClassMapping
from conceptkit.study import scoring
from conceptkit.study.folds import Folds, unseen
from conceptkit.study.grounding import regions_of, score_grounding
from conceptkit.study.job import Job
from conceptkit.study.method import ImageMethod
from conceptkit.study.outliers import note_outliers
from conceptkit.study.study import Study

if TYPE_CHECKING:
    from conceptkit.core.training.loop import TrainingLoop


class RadPRISMEvaluateSettings(OperatingPoint):
    """What `evaluate` can be told about a RadPRISM model."""

    #: The table uses this other vocabulary.
    mapping: str | None = None
    #: Have the language model judge consistency, as in the paper.
    judge: bool = False


@dataclass
class _Learner:
    study: Study
    truths: Sequence[scoring.Truth]
    regions: pd.DataFrame | None

    def fit(self, settings: RadPRISMSettings, split: Split, seed: int, loop: TrainingLoop) -> RadPRISMModel:
        # Here, since `predict` starts sooner without Lightning.
        from conceptkit.radprism.fitting import Corpus, fit_model

        study = self.study
        reports = (
            {report.id: report.text for report in study.reports} if settings.variant == "global" else None
        )
        return fit_model(
            Corpus(study.schema, study.findings, reports), split, settings, study.towers, seed, loop
        )

    def test(self, model: RadPRISMModel, images: Archive) -> HeldOut:
        return predict_held_out(model, images, self.truths, self.regions, self.study.ranks)


class RadPRISMMethod(ImageMethod[RadPRISMSettings, RadPRISMModel]):
    """Learns a schema's concepts from images and their reports."""

    name = "radprism"
    settings = RadPRISMSettings
    baselines = ("cls-probe",)
    predictor = RadPRISMPredictor

    def run(
        self, study: Study, systems: Mapping[str, RadPRISMSettings], seeds: Sequence[int]
    ) -> RadPRISMModel:
        study.require_training_columns()
        concepts = [concept.name for concept in study.schema.visible]
        first_name, first = next(iter(systems.items()))
        if first.variant == "fine-tuned":
            raise InputError(
                "variant fine-tuned is only to compare with: no encoder is stored. Use --baseline."
            )
        truths = scoring.truths(study, concepts, mask_unmentioned=first.unmentioned == "masked")
        sources = study.towers.covering(one.image for one in systems.values() if one.is_cached)
        study.encode_new_images(sources, study.read_ids)
        archive = study.archive.subset(study.archive.images["id"].isin(study.read_ids))
        regions = regions_of(study, concepts)

        strata = rarest_positive(report_labels(study.findings, study.read_ids, study.schema.visible))
        folds = Folds(study, archive, seeds, archive.images["id"].map(strata).tolist())
        with study.run.stage("Encoding images"):
            for source in sources:
                source.store(pictures_of(archive.images), study.ranks)
        model, split, tests = folds.run(_Learner(study, truths, regions), systems)
        model.card = model.card.model_copy(update={"synthetic": study.synthetic})
        if model.bank:
            with study.run.stage("Indexing images"):
                write_index(model, archive.images, study.run / "index", study.ranks)
        if not study.ranks.is_first:
            return model

        tested = {
            seed: {name: HeldOut.join(parts) for name, parts in own.items()} for seed, own in tests.items()
        }
        estimates = []
        with study.run.stage("Scoring"):
            for seed, answers in tested.items():
                estimates += score(study, answers, truths, seed)
                if regions is not None and answers and "x" in (located := answers[first_name].predictions):
                    own = regions[regions["path"].isin(located["path"])]
                    estimates += score_grounding(study, first_name, own, located, seed)
        with study.run.stage("Writing results"):
            model.save(study.run / ".")
            study.write_findings()
            sizes = {f"{name.capitalize()} images": len(part) for name, part in split._asdict().items()}
            if study.job.split.folds > 1:
                sizes = {"Images": len(archive), "Folds": study.job.split.folds}
            page = study.page("RadPRISM")
            page.facts(sizes | {"Patients": archive.images["patient"].nunique(), "Encoder": first.image.name})
            write_results(study, page, model.rules, estimates, tested[seeds[0]], truths, model.card.history)
        return model

    def evaluate(self, study: Study, folder: ModelFolder, changes: Mapping[str, Any]) -> pd.DataFrame:
        settings = RadPRISMEvaluateSettings().updated(changes)
        model = self.load(folder, study.job, study.towers).at(settings)
        mapping = ClassMapping.load(settings.mapping, model.schema) if settings.mapping else None
        names = list(mapping.classes) if mapping else model.concepts
        regions = regions_of(study, model.concepts, mapping)
        find_truths = scoring.required_truths if regions is None else scoring.truths
        truths = find_truths(study, names, mask_unmentioned=model.card.settings.unmentioned == "masked")

        study.encode_new_images([model.source], study.dataset.columns.ids(study.dataset.table))
        archive = _in_known_views(study, unseen(study, folder), model.card.views)
        with study.run.stage("Encoding images"):
            model.source.store(pictures_of(archive.images), study.ranks)
        note_outliers(study, model, archive.images)
        with study.run.stage("Scoring"):
            answers, estimates = predict_held_out(model, archive, truths, regions, study.ranks), []
            located = answers.predictions
            if settings.judge:
                located["consistency"] = judged(study.run, study.client, model.schema, located)
            if regions is not None:
                paths = study.archive.images["path"]
                own = regions[~regions["path"].isin(paths[~paths.isin(archive.images["path"])])]
                estimates += score_grounding(study, self.name, own, located)
            answers = answers.of(archive.images.loc[held_out_rows(archive.table)[archive.images.index], "id"])
            tested = {self.name: answers.mapped(mapping) if mapping else answers}
            estimates += score(study, tested, truths)
        page = study.page("RadPRISM on other data")
        page.facts({"Images": len(archive), "Failed": len(study.run.failures)})
        return write_results(study, page, model.rules, estimates, tested, truths)

    def load(self, folder: ModelFolder, job: Job, towers: Towers) -> RadPRISMModel:
        return RadPRISMModel.load(folder, towers, job.image_encoder)


def _in_known_views(study: Study, archive: Archive, views: Sequence[str]) -> Archive:
    known = archive.images["view"].isin([*views, ""]) | (not views)
    if not known.any():
        raise InputError(
            f"{archive.table.name}: the model knows only {', '.join(views)} views, and none is here."
        )
    study.run.skip(archive.images["image"][~known], "images in views that the model was not trained on")
    return archive.subset(known)
