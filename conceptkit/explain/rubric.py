"""MedCBR's rubric, applied by a program. It measures conformity to the guideline file, not clinical merit."""

from statistics import fmean

from conceptkit.explain.assessment import Assessment
from conceptkit.explain.records import Reasoning
from conceptkit.explain.verifier import reading_faults


def automatic_ratings(reasoning: Reasoning | None, case: Assessment) -> dict[str, float]:
    """The columns that the `automatic_*` metrics read; NaN where the rubric does not apply. No answer scores 0."""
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
