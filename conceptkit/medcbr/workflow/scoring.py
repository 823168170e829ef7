"""From MedCBR's trials to the registry's estimates: diagnoses, concepts, corrections and categories."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import pandas as pd

from conceptkit.evaluation.bootstrap import MACRO, Estimate, Scorer
from conceptkit.explain.records import DIAGNOSIS
from conceptkit.medcbr.workflow import pages as diagnoses
from conceptkit.medcbr.workflow.annotations import CATEGORY, Annotations
from conceptkit.medcbr.workflow.testing import Trial
from conceptkit.study.scoring import classification_cases, examinations
from conceptkit.study.study import Study

# With hundreds of concepts, every metric for every comparison would take longer than training.
_COMPARISON_CONCEPT_METRICS = ["auroc"]


class Judge:
    """Scores trials. The concept `macro` is the mean of the schema's concepts, never of the diagnosis."""

    def __init__(self, study: Study, truth: Annotations, classes: list[str]) -> None:
        self.truth, self.classes, self.examined = truth, classes, examinations(study)
        self.is_binary = len(classes) == 2
        self.headline = "auroc" if self.is_binary else "accuracy"

    def estimates(self, trials: Mapping[str, Trial], scorer: Scorer) -> list[Estimate]:
        first = next(iter(trials))
        cases = {system: self.diagnoses(trial.predictions) for system, trial in trials.items()}
        estimates = []
        for system, trial in trials.items():
            estimates += _single(
                scorer.score(system, cases[system], None if self.is_binary else ["accuracy"])
            )
            concepts = classification_cases(trial.predictions, self.truth.concepts, self.examined)
            metrics = None if system == first else _COMPARISON_CONCEPT_METRICS
            estimates += replace(scorer, labels=self.truth.concept_origin).score(system, concepts, metrics)
            for share, rows in trial.corrected.items():
                name = diagnoses.corrected_name(system, share)
                estimates += _single(scorer.score(name, self.diagnoses(rows), [self.headline]))
            if trial.assessments is not None:
                estimates += _single(scorer.score(system, self._assessed(trial.assessments)))
            if system != first:
                estimates += _single(
                    scorer.compare((first, system), (cases[first], cases[system]), [self.headline])
                )
        return estimates

    def diagnoses(self, predictions: pd.DataFrame) -> pd.DataFrame:
        """One case per id. Of two classes its views' probabilities are averaged; of more, the surest counts."""
        rows = predictions[predictions["concept"] == DIAGNOSIS]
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
