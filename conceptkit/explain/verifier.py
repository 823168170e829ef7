"""Checks an explanation, whoever wrote it, against the model's evidence and the guideline."""

from collections.abc import Iterator
from statistics import fmean

from conceptkit.core.schema.concepts import Schema
from conceptkit.explain.assessment import Assessment
from conceptkit.explain.claims import ClaimReader
from conceptkit.explain.guideline import Guideline
from conceptkit.explain.narrative_checks import narrative_faults
from conceptkit.explain.narrator import Narrator
from conceptkit.explain.records import ConceptReading, Evidence, Fault, Reasoning

_CONFIDENCE_TOLERANCE = 0.011


class Verifier:
    """Finds what an explanation says beyond, or against, the evidence and the guideline."""

    def __init__(self, schema: Schema, guideline: Guideline) -> None:
        self.guideline, self.narrator = guideline, Narrator(schema)
        self._reader = ClaimReader(schema, guideline)

    def faults(self, reasoning: Reasoning, evidence: Evidence) -> list[Fault]:
        """Empty for a sound explanation. Each message can be put to its author as it is."""
        case = Assessment(evidence, self.guideline)
        narrative = reasoning.narrative.replace(self.narrator.limits(case), "")
        found = [
            *(fault for reading in reasoning.readings for fault in reading_faults(reading, case)),
            *_structure_faults(reasoning, case),
            *narrative_faults(narrative, case, self._reader),
        ]
        return list({fault.message: fault for fault in found}.values())


def reading_faults(reading: ConceptReading, case: Assessment) -> Iterator[Fault]:
    """Where one reading departs from the model's call or from the guideline."""
    name, call = reading.concept, case.calls.get(reading.concept)
    if call is None:
        yield Fault(kind="invented", message=f"{name} is not a concept of this model.")
        return
    if reading.status != call.status:
        yield Fault(
            kind="polarity" if call.status == "present" else "invented", message=f"{name} is {call.status}."
        )
    if not abs(reading.confidence - call.confidence) <= _CONFIDENCE_TOLERANCE:
        yield Fault(kind="confidence", message=f"The confidence in {name} is {call.confidence:.2f}.")
    if reading.stance != case.stance(name):
        yield Fault(kind="leaning", message=f"The stance of {name} is: {case.stance(name)}.")
    citable = [clause.id for clause in case.clauses_on(name)]
    if (reading.clause or "") not in (citable or [""]):
        yield Fault(kind="citation", message=f"The clause on {name} is {' or '.join(citable) or 'null'}.")


def _structure_faults(reasoning: Reasoning, case: Assessment) -> Iterator[Fault]:
    read = {reading.concept for reading in reasoning.readings}
    for call in case.noteworthy:
        if call.concept not in read:
            yield Fault(kind="omitted", message=f"{call.concept} has no reading.")
    for id in sorted(set(reasoning.combinations) - {clause.id for clause in case.combinations}):
        yield Fault(kind="citation", message=f"{id} is not a combination that applies here.")
    if set(reasoning.conflicts) != set(case.conflicts):
        yield Fault(kind="conflict", message=f"The conflicts are: {', '.join(case.conflicts) or 'none'}.")
    if reasoning.agreement != case.agreement:
        yield Fault(kind="conflict", message=f"By the guideline's weights, agreement is: {case.agreement}.")
    category, follow_up = (case.category.name, case.category.follow_up) if case.category else (None, None)
    if reasoning.category != category:
        yield Fault(kind="category", message=f"The category is {category or 'null'}.")
    if reasoning.follow_up != follow_up:
        yield Fault(kind="follow_up", message=f"The follow-up is {follow_up or 'null'}.")


def automatic_ratings(reasoning: Reasoning | None, case: Assessment) -> dict[str, float]:
    """MedCBR's rubric as a program applies it: conformity to the guideline file, not clinical merit.

    Returns the columns that the `automatic_*` metrics read, NaN where one does not apply. No answer scores 0.
    """
    if reasoning is None:
        assignment = 0 if case.category else float("nan")
        return {"checked_interpretation": 0, "checked_integration": 0, "checked_assignment": assignment}
    read_well = {
        reading.concept
        for reading in reasoning.readings
        if not any(
            fault.kind in ("invented", "polarity", "leaning") for fault in reading_faults(reading, case)
        )
    }
    wanted = [call.concept in read_well for call in case.noteworthy]
    right = (set(reasoning.conflicts) == set(case.conflicts), reasoning.agreement == case.agreement)
    given, due = case.guideline.category(reasoning.category), case.category
    same_side = given is not None and due is not None and given.positive == due.positive
    return {
        "checked_interpretation": fmean(wanted) if wanted else float("nan"),
        "checked_integration": {(True, True): 1, (False, True): 0.75, (True, False): 0.25}.get(right, 0),
        "checked_assignment": float("nan") if due is None else 1 if given == due else 0.8 * same_side,
    }
