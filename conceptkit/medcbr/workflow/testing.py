"""One system on test images: its predictions, those after corrections, and its explanations."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from conceptkit.core.archive import Archive
from conceptkit.core.training.ranks import ALONE
from conceptkit.explain.assessment import Assessment
from conceptkit.explain.records import DIAGNOSIS, Reasoning, read_evidence
from conceptkit.explain.verifier import automatic_ratings
from conceptkit.llm import Failed
from conceptkit.medcbr.data.supervision import Annotations
from conceptkit.medcbr.model import MedCBRModel
from conceptkit.study.study import Study

#: The percentages of each examination's concepts that are corrected along the intervention curve.
CORRECTED_SHARES = (20, 40, 60, 80, 100)


class SystemTest(NamedTuple):
    """One system's results on test images."""

    #: The rows of `predictions.csv` and of `examinations.csv`.
    predictions: pd.DataFrame
    examinations: pd.DataFrame
    #: The examinations' diagnosis rows, by the percentage of concepts corrected.
    corrected: dict[int, pd.DataFrame]
    #: Per examination, whether its category is positive, and the automatic ratings of its explanation.
    assessments: pd.DataFrame | None

    @classmethod
    def pool(cls, tests: Mapping[str, Sequence[SystemTest | None]]) -> dict[str, SystemTest]:
        """Each system's folds as one. A system that answered nothing is left out."""
        pooled = {}
        for system, results in tests.items():
            if folds := [fold for fold in results if fold]:
                predictions, examinations, corrected, assessments = zip(*folds, strict=True)
                shares = CORRECTED_SHARES if any(corrected) else ()
                pooled[system] = cls(
                    _joined(predictions),
                    _joined(examinations),
                    {share: _joined(one.get(share) for one in corrected) for share in shares},
                    None if assessments[0] is None else _joined(assessments),
                )
        return pooled


def test_model(study: Study, truth: Annotations, model: MedCBRModel, test: Archive) -> SystemTest:
    """Predict, then correct ever more concepts to their true values, and explain."""
    images = test.images
    model.featurizer.store(images, study.ranks)
    model.featurizer.features(images, study.ranks)
    features = model.describe_cached(images)
    answers, corrected = model.answer(images, features), {}
    known = truth.concepts.loc[images["id"], model.concepts]
    if model.is_correctable and known.notna().any(axis=None):
        probabilities = answers.examinations.pivot(index="id", columns="concept", values="probability")
        # A reader would check the least certain concepts first.
        turn = (probabilities.loc[images["id"], model.concepts] - 0.5).abs().rank(axis=1, method="first") - 1
        for share in CORRECTED_SHARES:
            rows = model.answer(
                images, features, known.where(turn.to_numpy() < known.shape[1] * share / 100)
            ).examinations
            corrected[share] = rows[rows["concept"] == DIAGNOSIS]
    assessed = (
        None if model.settings.reasoning == "none" else _assessments(study, model, answers.examinations)
    )
    return SystemTest(answers.predictions, answers.examinations, corrected, assessed)


def _assessments(study: Study, model: MedCBRModel, examinations: pd.DataFrame) -> pd.DataFrame:
    explainer, cases = model.explainer(study.client), read_evidence(examinations)
    # A language model's client shares out its requests itself.
    ranks = ALONE if study.client else study.ranks
    answers: list[Reasoning | Failed] = (
        list(ranks.spread(explainer.explain, cases))
        if model.settings.reasoning == "verified"
        else explainer.ask(cases, grounded=False)
    )
    rows = []
    for evidence, answer in zip(cases, answers, strict=True):
        reasoning = None if isinstance(answer, Failed) else answer
        category = reasoning and model.guideline.category(reasoning.category)
        ratings = automatic_ratings(reasoning, Assessment(evidence, model.guideline))
        rows.append({"id": evidence.id, "predicted": bool(category and category.positive), **ratings})
    return pd.DataFrame(rows).drop(columns=[] if model.guideline.categories else ["predicted"])


def _joined(frames: Iterable[pd.DataFrame | None]) -> pd.DataFrame:
    return pd.concat(frames, ignore_index=True)
