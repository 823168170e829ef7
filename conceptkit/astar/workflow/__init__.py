"""ASTAR in the shared workflows."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from conceptkit.astar.settings import ASTARSettings
from conceptkit.astar.workflow import studies
from conceptkit.core.schema.concepts import Schema
from conceptkit.study.method import Method
from conceptkit.study.study import Study


class ASTARMethod(Method[ASTARSettings, Schema]):
    name = "astar"
    settings = ASTARSettings

    def run(self, study: Study, systems: Mapping[str, ASTARSettings], seeds: Sequence[int]) -> Schema:
        return studies.run(study, systems, seeds)

    def evaluate(self, study: Study, template: Schema, changes: Mapping[str, Any]) -> pd.DataFrame:
        """Score any template on the study's reports, write the results, and return the metrics."""
        return studies.evaluate(study, template, changes)
