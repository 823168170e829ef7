"""Trying one system on test images: its predictions, those after corrections, and its explanations."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from pydantic import Field, create_model

from conceptkit.core.archive import Archive
from conceptkit.core.training.ranks import ALONE
from conceptkit.explain.assessment import Assessment
from conceptkit.explain.guideline import Guideline
from conceptkit.explain.records import DIAGNOSIS, Reasoning, read_evidence
from conceptkit.explain.verifier import automatic_ratings
from conceptkit.llm import Client, Failed, Request, render
from conceptkit.medcbr.data.lesions import shown
from conceptkit.medcbr.model import MedCBRModel
from conceptkit.medcbr.settings import MedCBRSettings
from conceptkit.medcbr.workflow.annotations import CATEGORY, Annotations
from conceptkit.study.study import Study

#: The percentages of each image's concepts that are corrected along the intervention curve.
CORRECTED_SHARES = (20, 40, 60, 80, 100)


class Untrained(NamedTuple):
    """A comparison that learns nothing."""

    settings: MedCBRSettings
    guideline: Guideline
    classes: list[str]


class Trial(NamedTuple):
    """One system's results on test images, folds pooled."""

    predictions: pd.DataFrame
    #: Diagnosis rows, by the percentage of concepts corrected.
    corrected: dict[int, pd.DataFrame]
    #: Per image, whether its category is positive, and the automatic ratings of its explanation.
    assessments: pd.DataFrame | None

    @classmethod
    def pool(cls, tests: Mapping[str, Sequence[Trial | None]]) -> dict[str, Trial]:
        """Each system's folds as one. A system that answered nothing is left out."""
        pooled = {}
        for system, results in tests.items():
            if folds := [fold for fold in results if fold]:
                corrected = {
                    share: _joined(fold.corrected.get(share) for fold in folds)
                    for share in CORRECTED_SHARES
                    if any(fold.corrected for fold in folds)
                }
                assessed = [fold.assessments for fold in folds if fold.assessments is not None]
                predictions = _joined(fold.predictions for fold in folds)
                pooled[system] = cls(predictions, corrected, _joined(assessed) if assessed else None)
        return pooled


def _joined(frames: Iterable[pd.DataFrame | None]) -> pd.DataFrame:
    return pd.concat(frames, ignore_index=True)


def try_out(study: Study, truth: Annotations, system: MedCBRModel | Untrained, test: Archive) -> Trial | None:
    if isinstance(system, Untrained):
        if system.settings.kind == "readers":
            return _readers(system, test)
        assert study.client is not None
        return Trial(diagnose(study.client, system.guideline, system.classes, test.images), {}, None)
    system.featurizer.features(test.images, study.ranks)
    predictions, corrected = system.score(test.images), {}
    known = truth.concepts.loc[test.images["id"], system.concepts]
    if system.is_correctable and known.notna().any(axis=None):
        probabilities = predictions["probability"][predictions["concept"] != DIAGNOSIS].to_numpy()
        # A reader would check the least certain concepts first.
        turn = np.abs(probabilities.reshape(known.shape) - 0.5).argsort(axis=1).argsort(axis=1)
        for share in CORRECTED_SHARES:
            rows = system.score(test.images, known.where(turn < known.shape[1] * share / 100))
            corrected[share] = rows[rows["concept"] == DIAGNOSIS]
    assessed = None if system.settings.reasoning == "none" else _assessments(study, system, predictions)
    return Trial(predictions, corrected, assessed)


def _assessments(study: Study, model: MedCBRModel, predictions: pd.DataFrame) -> pd.DataFrame:
    explainer, cases, mode = (
        model.explainer(client=study.client),
        read_evidence(predictions),
        model.settings.reasoning,
    )
    # A language model's client shares out its requests itself.
    ranks = ALONE if study.client else study.ranks
    answers: list[Reasoning | Failed] = (
        list(ranks.spread(explainer.explain, cases))
        if mode == "verified"
        else explainer.ask(cases, grounded=False)
    )
    rows = []
    for evidence, answer in zip(cases, answers, strict=True):
        reasoning = None if isinstance(answer, Failed) else answer
        category = reasoning and model.guideline.category(reasoning.category)
        ratings = automatic_ratings(reasoning, Assessment(evidence, model.guideline))
        rows.append({"id": evidence.id, "predicted": bool(category and category.positive), **ratings})
    return pd.DataFrame(rows).drop(columns=[] if model.guideline.categories else ["predicted"])


def _readers(system: Untrained, test: Archive) -> Trial | None:
    """The table's categories as a score: the middle of their risk. "4" spans 4A to 4C; others are left out."""
    rows = []
    for row, cell in zip(test.images.itertuples(), test.cells(CATEGORY).str.casefold(), strict=True):
        meant = [one for one in system.guideline.categories if cell and one.name.casefold().startswith(cell)]
        if meant:
            risk, positive = (meant[0].risk[0] + meant[-1].risk[1]) / 2, meant[0].positive
            rows.append((row.id, row.image, DIAGNOSIS, risk, positive))
    frame = pd.DataFrame(rows, columns=["id", "image", "concept", "probability", "present"])
    return Trial(frame, {}, frame[["id"]].assign(predicted=frame["present"])) if rows else None


def diagnose(
    client: Client, guideline: Guideline, classes: Sequence[str], images: pd.DataFrame
) -> pd.DataFrame:
    """Diagnosis rows as a model gives them. An image that gets no answer is scored as a toss-up, not dropped."""
    choices: Any = Literal[tuple(classes)]
    verdict = create_model("Verdict", label=(choices, ...), probability=(float, Field(ge=0, le=1)))
    instructions = render("diagnose", guideline=guideline, labels=classes)
    requests = [Request(instructions, "", verdict, [shown(row)]) for row in images.itertuples()]
    answers = [
        {"label": "", "probability": 0.5} if isinstance(answer, Failed) else answer.model_dump()
        for answer in client.ask(requests, "Diagnosing")
    ]
    rows = images[["id", "image"]].reset_index(drop=True).join(pd.DataFrame(answers))
    present = rows["label"] == classes[-1] if len(classes) == 2 else rows["label"] != ""
    probability = rows["probability"].where(present, 1 - rows["probability"])
    return rows.assign(concept=DIAGNOSIS, present=present, probability=probability)
