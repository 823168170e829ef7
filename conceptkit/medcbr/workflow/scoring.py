"""From MedCBR's tests to the registry's estimates: diagnoses, concepts, corrections and categories."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import pandas as pd

from conceptkit.evaluation.bootstrap import MACRO, Estimate, Scorer
from conceptkit.explain.records import DIAGNOSIS
from conceptkit.medcbr.data.supervision import Annotations
from conceptkit.medcbr.data.tables import CATEGORY
from conceptkit.medcbr.workflow.pages import corrected_name
from conceptkit.medcbr.workflow.testing import SystemTest
from conceptkit.study.scoring import classification_cases, examinations
from conceptkit.study.study import Study

# With hundreds of concepts, every metric for every comparison would take longer than training.
_COMPARISON_CONCEPT_METRICS = ["auroc"]


class DiagnosisScorer:
    """Scores systems' tests. The concept `macro` is the mean of the schema's concepts, never of the diagnosis."""

    def __init__(self, study: Study, truth: Annotations, classes: list[str]) -> None:
        self.truth, self.classes, self.examined = truth, classes, examinations(study)
        self.is_binary = len(classes) == 2
        self.headline = "auroc" if self.is_binary else "accuracy"

    def estimates(self, tests: Mapping[str, SystemTest], scorer: Scorer) -> list[Estimate]:
        """All metrics of each system, and the first one's paired difference from the others."""
        first = next(iter(tests))
        cases = {system: self.diagnoses(test.examinations) for system, test in tests.items()}
        estimates = []
        for system, test in tests.items():
            estimates += _single(
                scorer.score(system, cases[system], None if self.is_binary else ["accuracy"])
            )
            concepts = self.concepts(test.examinations)
            metrics = None if system == first else _COMPARISON_CONCEPT_METRICS
            estimates += replace(scorer, labels=self.truth.concept_origin).score(system, concepts, metrics)
            for share, rows in test.corrected.items():
                name = corrected_name(system, share)
                estimates += _single(scorer.score(name, self.diagnoses(rows), [self.headline]))
            if test.assessments is not None:
                estimates += _single(scorer.score(system, self._assessed(test.assessments)))
            if system != first:
                estimates += _single(
                    scorer.compare((first, system), (cases[first], cases[system]), [self.headline])
                )
        return estimates

    def concepts(self, answers: pd.DataFrame) -> pd.DataFrame:
        """One case per examination and labelled concept."""
        return classification_cases(answers, self.truth.concepts, self.examined)

    def diagnoses(self, answers: pd.DataFrame) -> pd.DataFrame:
        """One case per examination. For a comparison that answers by image, the mean or the surest counts."""
        rows = answers[answers["concept"] == DIAGNOSIS]
        if self.is_binary:
            positive = (self.truth.labels == self.classes[-1]).to_frame(DIAGNOSIS)
            return classification_cases(rows, positive, self.examined)
        surest = rows.sort_values("probability").drop_duplicates("id", keep="last")
        cases = surest[["id", "concept"]].assign(
            predicted=surest["label"], truth=surest["id"].map(self.truth.labels)
        )
        return cases.join(self.examined, on="id")

    def _assessed(self, assessments: pd.DataFrame) -> pd.DataFrame:
        cases = assessments.assign(concept=CATEGORY).join(self.examined, on="id")
        if "predicted" not in cases:
            return cases
        return cases.assign(truth=cases["id"].map(self.truth.labels) == self.classes[-1])


def _single(estimates: Iterable[Estimate]) -> list[Estimate]:
    return [one for one in estimates if one.concept != MACRO]
