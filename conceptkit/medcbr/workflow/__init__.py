"""MedCBR in the shared workflows: training, comparing and evaluating its systems."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import pandas as pd

from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.splits import held_out_rows
from conceptkit.core.towers import Towers
from conceptkit.evaluation.decisions import OperatingPoint
from conceptkit.medcbr.model import MedCBRModel
from conceptkit.medcbr.settings import MedCBRSettings
from conceptkit.medcbr.workflow.prediction import MedCBRPredictor
from conceptkit.study.folds import Folds, unseen
from conceptkit.study.job import Job
from conceptkit.study.method import ImageMethod
from conceptkit.study.outliers import note_outliers
from conceptkit.study.study import Study


class MedCBRMethod(ImageMethod[MedCBRSettings, MedCBRModel]):
    """Training and scoring are imported when they are needed, so that `predict` starts quickly."""

    name = "medcbr"
    settings = MedCBRSettings
    baselines = ("multitask",)
    predictor = MedCBRPredictor

    def run(self, study: Study, systems: Mapping[str, MedCBRSettings], seeds: Sequence[int]) -> MedCBRModel:
        from conceptkit.medcbr.data.supervision import DiagnosisSupervision
        from conceptkit.medcbr.workflow.results import write_results
        from conceptkit.medcbr.workflow.systems import MedCBRLearner, runnable
        from conceptkit.medcbr.workflow.testing import SystemTest

        systems, not_run = runnable(study, systems)
        supervision = DiagnosisSupervision(study)
        truth, systems = supervision.truth, {name: supervision.resolved(one) for name, one in systems.items()}
        crops_lesions = any(system.region == "lesion" for system in systems.values())
        archive = truth.usable(study, study.archive, crops_lesions=crops_lesions)
        strata = list(truth.labels[archive.images["id"]])
        outcome = Folds(study, archive, seeds, strata).run(MedCBRLearner(supervision), systems)
        model, run = outcome.model, study.run
        assert isinstance(model, MedCBRModel)
        study.ranks.on_first(partial(model.save, run / "."))
        if study.given_findings is not None or study.dataset.columns.has_text(study.dataset.table):
            study.ranks.on_first(study.write_findings)
        run.record |= {"reports": dict(supervision.authors), "not_run": not_run}
        if model.guideline.origin == "derived":
            run.warn("The guideline was derived from the training data. Name a written one with --guideline.")
        if fallbacks := supervision.authors["fallback"]:
            run.warn(
                f"The embedded writer stood in for the language model on {fallbacks:,} training reports."
            )
        tests = {seed: SystemTest.pool(folds) for seed, folds in outcome.tests.items()}
        write_results(study, model, truth, tests, archive, not_run)
        return model

    def evaluate(self, study: Study, folder: ModelFolder, changes: Mapping[str, Any]) -> pd.DataFrame:
        from conceptkit.medcbr.data.supervision import Annotations
        from conceptkit.medcbr.workflow.results import write_results
        from conceptkit.medcbr.workflow.testing import test_model

        point = OperatingPoint().updated(changes)
        model = MedCBRModel.load(folder, study.towers, None, study.job.image_encoder).at(point)
        truth, archive = Annotations.of(study, model.classes), unseen(study, folder)
        archive = archive.subset(held_out_rows(archive.table)[archive.images.index])
        archive = truth.usable(study, archive, crops_lesions=model.featurizer.crops_lesions)
        tests = {"medcbr": test_model(study, truth, model, archive)}
        note_outliers(study, model, archive.images)
        return write_results(study, model, truth, {None: tests}, archive, {})

    def load(self, folder: ModelFolder, job: Job, towers: Towers) -> MedCBRModel:
        return MedCBRModel.load(folder, towers, job.client(), job.image_encoder)
