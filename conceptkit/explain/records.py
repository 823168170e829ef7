"""What a model saw, and what is said about it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

import pandas as pd
from pydantic import BaseModel, Field

from conceptkit.explain.guideline import Polarity

DIAGNOSIS = "diagnosis"

Stance = Literal["supports", "opposes", "neutral"]
Agreement = Literal["agree", "disagree", "undecided"]
#: `fallback` is the embedded engine standing in for a language model whose answers failed.
Author = Literal["embedded", "llm", "fallback"]
FaultKind = Literal[
    "invented", "omitted", "polarity", "confidence", "citation", "leaning", "conflict", "diagnosis", "category",
    "follow_up",
]  # fmt: skip


class Call(BaseModel):
    """A model's word on one concept."""

    concept: str
    probability: float = Field(ge=0, le=1)
    status: Polarity
    corrected: bool = False
    #: Its share of the diagnosis's log-odds, in models whose diagnosis is a sum.
    contribution: float | None = None

    @property
    def confidence(self) -> float:
        """The probability that `status` is right."""
        return self.probability if self.status == "present" else 1 - self.probability


class Diagnosis(BaseModel):
    label: str
    #: The probability of `label`.
    probability: float = Field(ge=0, le=1)
    #: Log-odds for `label`: those of an average case, and what the image adds beside the concepts.
    baseline: float | None = None
    residual: float | None = None
    rests_on_image: bool = False


class Evidence(BaseModel):
    """All that an explanation may draw on."""

    id: str = ""
    image: str = ""
    calls: list[Call]
    diagnosis: Diagnosis | None = None

    @property
    def statuses(self) -> dict[str, Polarity]:
        return {call.concept: call.status for call in self.calls}


class ConceptReading(BaseModel):
    concept: str
    status: Polarity
    confidence: float
    #: Towards the diagnosis.
    stance: Stance
    clause: str | None


class Reasoning(BaseModel):
    """What the embedded engine or a language model makes of the evidence."""

    readings: list[ConceptReading]
    #: The ids of clauses on several concepts.
    combinations: list[str]
    #: Concepts that oppose the diagnosis, and the ids of contradictions among the concepts.
    conflicts: list[str]
    agreement: Agreement
    category: str | None
    follow_up: str | None
    narrative: str


class Fault(BaseModel):
    kind: FaultKind
    message: str


class Explanation(Reasoning, Evidence):
    """One line of `explanations.jsonl`."""

    format_version: Literal[1] = 1
    author: Author
    #: Why the language model's answer was replaced.
    rejected: str | None = None
    #: What the verifier finds in the explanation as it stands.
    faults: list[Fault]
    guideline: str
    guideline_origin: str
    #: The text of each cited clause.
    clauses: dict[str, str]


def read_evidence(predictions: pd.DataFrame) -> list[Evidence]:
    """One per image of any model's predictions, which need `id, image, concept, probability, present`."""
    rows = predictions.astype(object).where(predictions.notna(), None).to_dict("records")
    # A table may list one image twice, with two lesions.
    repeats = predictions.groupby(["id", "image", "concept"], sort=False).cumcount()
    cases: dict[object, list[dict[str, Any]]] = {}
    for row, repeat in zip(rows, repeats, strict=True):
        cases.setdefault((row["id"], row["image"], repeat), []).append(row)
    return list(map(_evidence, cases.values()))


def _evidence(rows: list[dict[str, Any]]) -> Evidence:
    verdict = next((row for row in rows if row["concept"] == DIAGNOSIS and row.get("label")), None)
    # Predictions speak of the positive class, an explanation of the class that was chosen.
    sign = -1 if verdict and not verdict["present"] else 1

    def signed(row: dict[str, Any], column: str) -> float | None:
        return None if row.get(column) is None else round(sign * row[column], 4)

    calls = [
        Call(
            concept=row["concept"],
            probability=row["probability"],
            status="present" if row["present"] else "absent",
            corrected=bool(row.get("corrected")),
            contribution=signed(row, "contribution"),
        )
        for row in rows
        if row is not verdict and row["probability"] is not None
    ]
    evidence = Evidence(id=rows[0]["id"], image=rows[0]["image"], calls=calls)
    if verdict:
        residual = signed(verdict, "contribution")
        evidence.diagnosis = Diagnosis(
            label=verdict["label"],
            probability=verdict["probability"] if sign > 0 else 1 - verdict["probability"],
            baseline=signed(verdict, "baseline"),
            residual=residual,
            rests_on_image=(residual or 0) > max(0, sum(call.contribution or 0 for call in calls)),
        )
    return evidence


def append_explanations(explanations: Iterable[Explanation], path: Path) -> None:
    with path.open("a", encoding="utf-8") as file:
        file.writelines(one.model_dump_json() + "\n" for one in explanations)
