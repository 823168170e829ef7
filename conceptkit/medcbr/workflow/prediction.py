"""`predict` for MedCBR: diagnoses, corrections, explanations and the pages."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from pydantic import Field, field_validator

from conceptkit.core.errors import Failure
from conceptkit.core.runs.run import Run
from conceptkit.evaluation.decisions import OperatingPoint, describe_gaps
from conceptkit.explain.explainer import Explainer
from conceptkit.explain.records import DIAGNOSIS, Evidence, Explanation, read_evidence
from conceptkit.medcbr.data.lesions import shown_views
from conceptkit.medcbr.model import MedCBRModel
from conceptkit.report import explanations
from conceptkit.report.page import Page
from conceptkit.study.job import Job
from conceptkit.study.model import Predictions
from conceptkit.study.prediction import Predictor, PredictSettings


class MedCBRPredictSettings(PredictSettings, OperatingPoint):
    """What `predict` can be told about a MedCBR model."""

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
    """Writes diagnoses, with any corrections, and their explanations."""

    title = "MedCBR"
    settings_type = MedCBRPredictSettings
    settings: MedCBRPredictSettings

    def __init__(
        self, run: Run, job: Job, model: MedCBRModel, images: pd.DataFrame, settings: MedCBRPredictSettings
    ) -> None:
        point = OperatingPoint(sensitivity=settings.sensitivity, prevalence=settings.prevalence)
        super().__init__(run, job, model.under(settings.guideline).at(point), images, settings)
        self._corrections = model.corrections(images, settings.correct)

    def predict(self, images: pd.DataFrame, failures: list[Failure]) -> Predictions | None:
        return self.model.predict_batch(images, failures, self._corrections)

    def count(self, answers: Predictions) -> Counter[tuple[str, str]]:
        rows = answers.examinations
        diagnoses = rows[rows["concept"] == DIAGNOSIS]
        doubt = f", but {self.model.classes[-1]} is not ruled out"
        labels = diagnoses["label"].mask(diagnoses["status"] == "uncertain", diagnoses["label"] + doubt)
        return Counter(
            [
                *zip(rows["status"], rows["concept"], strict=True),
                *(("label", label or "no call") for label in labels),
                *[("corrected", "")] * int(rows["corrected"].sum()),
            ]
        )

    def make_explainer(self) -> Explainer:
        return self.model.explainer(self.client)

    def evidence(self, answers: Predictions) -> list[Evidence]:
        return read_evidence(answers.examinations)

    def add_totals(self, page: Page, totals: Counter[tuple[str, str]]) -> None:
        rules, gaps = self.model.rules, describe_gaps(self.model.rules)
        labels = [(name, count) for (kind, name), count in totals.most_common() if kind == "label"]
        page.facts(
            {"Examinations": sum(count for _, count in labels), "Corrections": totals["corrected", ""]}
        )
        page.table("Diagnoses", pd.DataFrame(labels, columns=["label", "examinations"]))
        called = [name for name in self.model.concepts if not rules[name].note]
        counts = {status: [totals[status, name] for name in called] for status in ("present", "uncertain")}
        page.table("Concepts", pd.DataFrame({"concept": called} | counts), " ".join(["Examinations.", *gaps]))
        for line in gaps:
            self.run.warn(line)

    def add_cases(
        self, page: Page, shown: Sequence[Predictions], explained: Sequence[Explanation], total: int
    ) -> None:
        cases: Sequence[Evidence] = explained or [
            case for answers in shown for case in self.evidence(answers)
        ]
        views = shown_views(pd.concat(answers.images for answers in shown), [case.id for case in cases])
        failed = {failure.image for failure in self.run.failures}
        explanations.add_cases(
            page, cases, views, self.images["id"][~self.images["image"].isin(failed)].nunique()
        )
