"""RadPRISM in the shared workflows."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.towers import Towers
from conceptkit.radprism.model import RadPRISMModel
from conceptkit.radprism.settings import RadPRISMSettings
from conceptkit.radprism.workflow import studies
from conceptkit.radprism.workflow.prediction import RadPRISMPredictor
from conceptkit.study.job import Job
from conceptkit.study.method import ImageMethod
from conceptkit.study.study import Study


class RadPRISMMethod(ImageMethod[RadPRISMSettings, RadPRISMModel]):
    name = "radprism"
    settings = RadPRISMSettings
    baselines = ("cls-probe",)
    predictor = RadPRISMPredictor

    def run(
        self, study: Study, systems: Mapping[str, RadPRISMSettings], seeds: Sequence[int]
    ) -> RadPRISMModel:
        return studies.run(study, systems, seeds)

    def evaluate(self, study: Study, folder: ModelFolder, changes: Mapping[str, Any]) -> pd.DataFrame:
        return studies.evaluate(study, folder, changes)

    def load(self, folder: ModelFolder, job: Job, towers: Towers) -> RadPRISMModel:
        return RadPRISMModel.load(folder, towers, job.image_encoder)
