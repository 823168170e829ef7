"""What a model saw, and what is said about it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

import pandas as pd
from pydantic import BaseModel, Field

from conceptkit.core.schema.findings import Status
from conceptkit.evaluation.decisions import UNTRAINED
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
    status: Status
    corrected: bool = False
    #: Its share of the diagnosis's log-odds, in models whose diagnosis is a sum.
    contribution: float | None = None

    @property
    def confidence(self) -> float:
        """The probability that it is absent, if that is its status, or else that it is present."""
        return 1 - self.probability if self.status == "absent" else self.probability


class Diagnosis(BaseModel):
    """The likeliest class, and how its log-odds come about."""

    label: str
    #: The probability of `label`.
    probability: float = Field(ge=0, le=1)
    #: Whether the positive class, though less likely than `label`, cannot be ruled out. None where the
    #: model has no threshold for that.
    uncertain: bool | None = None
    #: Log-odds for `label`: those of an average case, and what the image adds beside the concepts.
    baseline: float | None = None
    residual: float | None = None
    rests_on_image: bool = False


class Evidence(BaseModel):
    """All that an explanation may draw on."""

    id: str = ""
    #: Empty for an examination, whose views are fused.
    image: str = ""
    calls: list[Call]
    #: Concepts that the model was trained on but makes no call about, since it cannot tell them reliably.
    withheld: list[str] = Field(default_factory=list)
    diagnosis: Diagnosis | None = None

    @property
    def statuses(self) -> dict[str, Status]:
        return {call.concept: call.status for call in self.calls}


class ConceptReading(BaseModel):
    """How one finding bears on the diagnosis."""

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
    """Something that the verifier found wrong, in words that can be put to the author."""

    kind: FaultKind
    message: str


class Explanation(Reasoning, Evidence):
    """One line of `explanations.jsonl`."""

    #: Version 1 had one line per image, and no concept was uncertain or withheld.
    format_version: Literal[1, 2] = 2
    author: Author
    #: Why the language model's answer was replaced.
    rejected: str | None = None
    #: What the verifier finds in the explanation as it stands.
    faults: list[Fault]
    #: The schema's concepts that the model was never taught.
    untaught: list[str] = Field(default_factory=list)
    guideline: str
    guideline_origin: str
    #: The text of each cited clause.
    clauses: dict[str, str]


def read_evidence(predictions: pd.DataFrame) -> list[Evidence]:
    """One per examination of any model's `examinations.csv`, or one per image of its `predictions.csv`.

    The rows need `id`, `concept`, `probability`, and `status` or `present`.
    """
    keys = ["id", "image"] if "image" in predictions else ["id"]
    rows = predictions.astype(object).where(predictions.notna(), None).to_dict("records")
    # A table may list one image twice, with two lesions.
    repeats = predictions.groupby([*keys, "concept"], sort=False).cumcount()
    cases: dict[object, list[dict[str, Any]]] = {}
    for row, repeat in zip(rows, repeats, strict=True):
        cases.setdefault((row["id"], row.get("image"), repeat), []).append(row)
    return list(map(_evidence, cases.values()))


def _status(row: dict[str, Any]) -> Status | None:
    if row.get("corrected"):
        return "present" if row["probability"] else "absent"
    return (row["status"] or None) if "status" in row else "present" if row["present"] else "absent"


def _evidence(rows: list[dict[str, Any]]) -> Evidence:
    verdict = next((row for row in rows if row["concept"] == DIAGNOSIS and row.get("label")), None)
    # Predictions speak of the positive class, an explanation of the class that was chosen.
    sign = -1 if verdict and _status(verdict) != "present" else 1

    def signed(row: dict[str, Any], column: str) -> float | None:
        return None if row.get(column) is None else round(sign * row[column], 4)

    evidence = Evidence(id=rows[0]["id"], image=rows[0].get("image") or "", calls=[])
    unseen = 0.0
    for row in rows:
        if row is verdict or row["probability"] is None:
            continue
        if status := _status(row):
            call = Call(
                concept=row["concept"],
                probability=row["probability"],
                status=status,
                corrected=bool(row.get("corrected")),
                contribution=signed(row, "contribution"),
            )
            evidence.calls.append(call)
        elif row.get("note") != UNTRAINED:
            evidence.withheld.append(row["concept"])
            unseen += signed(row, "contribution") or 0
    if verdict:
        # A concept without a call is, to the reader, one more thing that the image holds.
        residual = None if (own := signed(verdict, "contribution")) is None else round(own + unseen, 4)
        evidence.diagnosis = Diagnosis(
            label=verdict["label"],
            probability=verdict["probability"] if sign > 0 else 1 - verdict["probability"],
            uncertain=verdict["status"] == "uncertain" if "status" in verdict and sign < 0 else None,
            baseline=signed(verdict, "baseline"),
            residual=residual,
            rests_on_image=(residual or 0) > max(0, sum(call.contribution or 0 for call in evidence.calls)),
        )
    return evidence


def append_explanations(explanations: Iterable[Explanation], path: Path) -> None:
    """Add them to an `explanations.jsonl`."""
    with path.open("a", encoding="utf-8") as file:
        file.writelines(one.model_dump_json() + "\n" for one in explanations)
