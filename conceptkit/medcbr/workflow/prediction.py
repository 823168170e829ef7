"""`predict` for MedCBR: diagnoses, corrections, explanations and the pages."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import pandas as pd
from pydantic import Field, field_validator

from conceptkit.core.errors import Failure
from conceptkit.explain.explainer import Explainer
from conceptkit.explain.records import DIAGNOSIS, Evidence, Explanation, read_evidence
from conceptkit.medcbr.data import lesions
from conceptkit.medcbr.model import MedCBRModel
from conceptkit.report import explanations
from conceptkit.report.page import Page
from conceptkit.study.model import Predictions
from conceptkit.study.prediction import Predictor, PredictSettings


class MedCBRPredictSettings(PredictSettings):
    #: `CONCEPT` or `ID:CONCEPT`, each with `present` or `absent`.
    correct: dict[str, str] = Field(default_factory=dict)

    @field_validator("correct", mode="before")
    @classmethod
    def _rejoin_dotted_ids(cls, correct: Any) -> Any:
        """Settings take a dot in a key for nesting, but here it is part of an id."""
        if not isinstance(correct, Mapping) or not correct:
            return correct
        return pd.json_normalize(dict(correct)).iloc[0].map(str).to_dict()


class MedCBRPredictor(Predictor[MedCBRModel, Predictions]):
    title = "MedCBR"
    settings_type = MedCBRPredictSettings
    settings: MedCBRPredictSettings

    @cached_property
    def _corrections(self) -> pd.DataFrame:
        return self.model.corrections(self.images, self.settings.correct)

    def predict(self, images: pd.DataFrame, failures: list[Failure]) -> Predictions | None:
        return self.model.predict_batch(images, failures, self._corrections)

    def count(self, answers: Predictions) -> Counter[tuple[str, str]]:
        rows = answers.predictions
        is_diagnosis = rows["concept"] == DIAGNOSIS
        counted = {
            "label": rows["label"][is_diagnosis],
            "present": rows["concept"][~is_diagnosis & rows["present"]],
            "corrected": rows["concept"][rows["corrected"]],
        }
        return Counter((kind, name) for kind, names in counted.items() for name in names)

    def make_explainer(self) -> Explainer:
        return self.model.explainer(self.settings.guideline, self.client)

    def evidence(self, answers: Predictions) -> list[Evidence]:
        return read_evidence(answers.predictions)

    def add_totals(self, page: Page, totals: Counter[tuple[str, str]]) -> None:
        concepts = self.model.concepts
        page.facts({"Corrections": sum(totals["corrected", name] for name in concepts)})
        labels = [(name, count) for (kind, name), count in totals.most_common() if kind == "label"]
        page.table("Diagnoses", pd.DataFrame(labels, columns=["label", "images"]))
        present = [(name, totals["present", name]) for name in concepts]
        page.table("Concepts", pd.DataFrame(present, columns=["concept", "images where present"]))

    def add_cases(
        self, page: Page, shown: Sequence[Predictions], explained: Sequence[Explanation], total: int
    ) -> None:
        cases: Sequence[Evidence] = explained or [
            case for answers in shown for case in self.evidence(answers)
        ]
        images = (lesions.shown(row) for answers in shown for row in answers.images.itertuples())
        explanations.add_cases(page, cases, images, total)
