"""MedCBR in the shared workflows."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.towers import Towers
from conceptkit.medcbr.model import MedCBRModel
from conceptkit.medcbr.settings import MedCBRSettings
from conceptkit.medcbr.workflow import studies
from conceptkit.medcbr.workflow.prediction import MedCBRPredictor
from conceptkit.study.job import Job
from conceptkit.study.method import ImageMethod
from conceptkit.study.study import Study


class MedCBRMethod(ImageMethod[MedCBRSettings, MedCBRModel]):
    name = "medcbr"
    settings = MedCBRSettings
    baselines = ("multitask",)
    predictor = MedCBRPredictor

    def run(self, study: Study, systems: Mapping[str, MedCBRSettings], seeds: Sequence[int]) -> MedCBRModel:
        return studies.run(study, systems, seeds)

    def evaluate(self, study: Study, folder: ModelFolder, changes: Mapping[str, Any]) -> pd.DataFrame:
        return studies.evaluate(study, folder, changes)

    def load(self, folder: ModelFolder, job: Job, towers: Towers) -> MedCBRModel:
        return MedCBRModel.load(folder, towers, job.client(), job.image_encoder)
