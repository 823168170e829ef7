"""Holds a narrative's claims against the evidence and the guideline."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from conceptkit.explain.assessment import Assessment
from conceptkit.explain.claims import Claim, ClaimReader, Kind
from conceptkit.explain.guideline import Clause, Polarity
from conceptkit.explain.records import Fault
from conceptkit.structuring.text.tokens import words

#: How many tokens may stand between a cue and the label it introduces.
_CUE_REACH = 6
_PERCENT_TOLERANCE = 1.0


def without_quotations(text: str, clauses: Sequence[Clause]) -> str:
    """A clause quoted in full speaks of findings in general, not of this case."""
    for clause in clauses:
        text = re.sub(re.escape(clause.text.rstrip(".")), "quoted", text, flags=re.IGNORECASE)
    return text


def finding_faults(claims: Sequence[Claim], statuses: Mapping[str, Polarity]) -> Iterator[Fault]:
    for _, kind, name, status in claims:
        if kind == "other_finding" and status:
            yield Fault(kind="invented", message=f"The text speaks of {name!r}, which was not assessed.")
        elif kind == "concept" and status == "present" and statuses.get(name) != status:
            yield Fault(kind="invented", message=f"The text affirms {name}, which was not found.")
        elif kind == "concept" and status == "absent" and statuses.get(name) == "present":
            yield Fault(kind="polarity", message=f"The text denies {name}, which was found.")


def narrative_faults(narrative: str, case: Assessment, reader: ClaimReader) -> Iterator[Fault]:
    sentences = reader.read(without_quotations(narrative, list(case.clauses.values())))
    for claims in sentences:
        named = [name for name in dict.fromkeys(_names(claims, "concept")) if name in case.calls]
        yield from finding_faults(claims, case.evidence.statuses)
        yield from _figure_faults(claims, named, case)
        yield from _citation_faults(claims, named, case)
        yield from _label_faults(claims, case)
    yield from _conclusion_faults([claim for claims in sentences for claim in claims], narrative, case)


def _names(claims: Sequence[Claim], kind: Kind) -> list[str]:
    return [claim.name for claim in claims if claim.kind == kind]


def _figure_faults(claims: Sequence[Claim], named: list[str], case: Assessment) -> Iterator[Fault]:
    """Each figure must be one that was given for what its sentence is about."""

    def of_concepts(names: Iterable[str]) -> list[float]:
        calls = [case.calls[name] for name in names]
        # In passing, "no halo (5%)" is as clear as "no halo (95%)".
        in_passing = [call.probability for call in calls if call not in case.noteworthy]
        return [call.confidence for call in calls] + in_passing

    figures, labels, diagnosis = (
        _names(claims, "percent"),
        set(_names(claims, "label")),
        case.evidence.diagnosis,
    )
    of_labels = [diagnosis.probability, 1 - diagnosis.probability] if diagnosis else []
    speaks_of_risk = bool(_names(claims, "category") or _names(claims, "chance"))
    of_categories = [
        edge for category in case.guideline.categories for edge in category.risk if speaks_of_risk
    ]
    is_general = bool(labels or _names(claims, "category") or _names(claims, "verdict"))
    for place, figure in enumerate(figures):
        if named and len(figures) == len(named) and not is_general:
            allowed = of_concepts([named[place]])
        elif named:
            allowed = of_concepts(named) + (of_labels + of_categories if is_general else [])
        elif len(labels) == len(figures) == 1 and not _names(claims, "category") + _names(claims, "citation"):
            allowed = (of_labels[:1] if case.label in labels else of_labels[1:]) + of_categories
        else:
            allowed = of_concepts(call.concept for call in case.noteworthy) + of_labels + of_categories
        if not any(abs(float(figure) - 100 * value) <= _PERCENT_TOLERANCE for value in allowed):
            yield Fault(kind="confidence", message=f"The narrative's {figure}% is not the figure given.")


def _citation_faults(claims: Sequence[Claim], named: list[str], case: Assessment) -> Iterator[Fault]:
    for id in _names(claims, "citation"):
        if id not in case.clauses:
            yield Fault(kind="citation", message=f"The narrative cites {id}: no such clause applies here.")
        elif named and case.clauses[id].when.keys().isdisjoint(named):
            yield Fault(kind="citation", message=f"The narrative cites {id} for a concept it is not about.")


def _label_faults(claims: Sequence[Claim], case: Assessment) -> Iterator[Fault]:
    """A label after "predicts" must be the diagnosis, and one after "favours" what the concepts favour."""
    subjects: list[str] = []
    cue = None
    for claim in claims:
        if claim.kind == "concept":
            subjects, cue = [*subjects, claim.name], None
        elif claim.kind in ("leaning", "verdict", "chance", "disagreement"):
            cue = claim
        elif claim.kind in ("label", "stop"):
            is_near = cue is not None and claim.position - cue.position <= _CUE_REACH
            if cue and is_near and claim.kind == "label" and cue.status == claim.status == "present":
                favoured = [labels for name in subjects if (labels := case.favoured_by(name))]
                if cue.kind == "verdict" and case.label and claim.name != case.label:
                    yield Fault(kind="diagnosis", message=f"The diagnosis is not {claim.name}.")
                elif cue.kind == "leaning" and favoured and all(claim.name not in one for one in favoured):
                    yield Fault(kind="leaning", message=f"{subjects[-1]} does not favour {claim.name}.")
            subjects, cue = [], None


def _conclusion_faults(claims: Sequence[Claim], narrative: str, case: Assessment) -> Iterator[Fault]:
    affirmed = [claim for claim in claims if claim.status != "absent"]
    denied = [claim for claim in claims if claim.status == "absent"]
    cited = [case.clauses[id] for id in _names(claims, "citation") if id in case.clauses]
    covered = {*_names(claims, "concept"), *(name for clause in cited for name in clause.when)}
    for call in case.noteworthy:
        if call.concept not in covered and case.favoured_by(call.concept):
            yield Fault(kind="omitted", message=f"The narrative leaves out {call.concept}.")
    if diagnosis := case.evidence.diagnosis:
        is_spelt = " ".join(words(diagnosis.label)) in " ".join(words(narrative))
        if not is_spelt and case.label not in _names(claims, "label"):
            yield Fault(kind="diagnosis", message="The narrative does not name the diagnosis.")
    if case.agreement == "disagree" and not _names(affirmed, "disagreement") + _names(denied, "agreement"):
        yield Fault(kind="conflict", message="The narrative does not say that the concepts disagree.")
    if category := case.category:
        stated = {name.casefold() for name in _names(affirmed, "category")}
        own = category.name.casefold()
        # "Category 4" is a true word about 4B.
        if own not in stated or not all(own.startswith(name) for name in stated):
            yield Fault(kind="category", message=f"The narrative must give category {category.name} alone.")
        advised = set(_names(affirmed, "follow_up"))
        is_checkable = bool(case.guideline.follow_ups[category.follow_up].terms)
        if advised - {category.follow_up} or (is_checkable and not advised):
            yield Fault(kind="follow_up", message=f"The narrative must advise {category.follow_up} alone.")
