"""Holds a narrative's claims against the evidence and the guideline."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise, takewhile

from conceptkit.core.schema.findings import POSITIVE, STATUSES, Status
from conceptkit.explain.assessment import Assessment
from conceptkit.explain.claims import Claim, ClaimKind, ClaimReader, radiology_terms, stems
from conceptkit.explain.guideline import Clause
from conceptkit.explain.records import Fault
from conceptkit.structuring.text.tokens import words

#: How many tokens may stand between a cue and the label it introduces.
_CUE_REACH = 6
_PERCENT_TOLERANCE = 1.0
_NEUTRAL_CUES = {"percent", "strange_word", "pronoun"}


def without_quotations(text: str, clauses: Sequence[Clause]) -> str:
    """A clause quoted in full speaks of findings in general, not of this case."""
    for clause in clauses:
        text = re.sub(re.escape(clause.text.rstrip(".")), "quoted", text, flags=re.IGNORECASE)
    return text


def finding_faults(claims: Sequence[Claim], statuses: Mapping[str, Status]) -> Iterator[Fault]:
    """Where the claims say more of a finding than its status does. A hedge on what is present is no fault."""
    for _, kind, name, status in claims:
        if not status or kind not in ("concept", "other_finding", "unlisted"):
            continue
        if kind != "concept" or name not in statuses:
            yield Fault(kind="invented", message=f"The text speaks of {name!r}, which was not assessed.")
        elif status == "absent" != statuses[name]:
            yield Fault(kind="polarity", message=f"The text denies {name}, which is {statuses[name]}.")
        elif STATUSES.index(status) > STATUSES.index(statuses[name]):
            yield Fault(kind="invented", message=f"The text affirms {name}, which is {statuses[name]}.")


def narrative_faults(narrative: str, case: Assessment, reader: ClaimReader) -> Iterator[Fault]:
    """All that is wrong with a narrative, sentence by sentence and then as a whole."""
    sentences = reader.read(without_quotations(narrative, list(case.clauses.values())))
    # A writer may put a clause into other words: "as in a cyst".
    applying = ". ".join(clause.text for clause in case.clauses.values())
    of_clauses, their_words = radiology_terms(applying), stems(applying)
    earlier: list[str] = []
    for claims in sentences:
        named = [name for name in dict.fromkeys(_names(claims, "concept")) if name in case.calls]
        own = [claim for claim in claims if claim.kind != "unlisted" or claim.name not in of_clauses]
        yield from finding_faults(own, case.evidence.statuses)
        yield from _unknown_finding_faults(claims, their_words)
        yield from _figure_faults(claims, named, case)
        yield from _citation_faults(claims, named, case)
        yield from _leaning_faults(claims, earlier, case)
        earlier = named
    yield from _verdict_faults(sentences, case)
    yield from _conclusion_faults([claim for claims in sentences for claim in claims], narrative, case)


def _unknown_finding_faults(claims: Sequence[Claim], known: set[str]) -> Iterator[Fault]:
    """No list of findings is complete, so a sentence that names no concept must keep to plain prose.

    One that is visibly about the diagnosis, the advice or the sentence before may hold a lone strange word.
    """
    kinds = {claim.kind for claim in claims}
    strange = [
        one
        for one in claims
        if one.kind == "strange_word" and one.status != "absent" and stems(one.name) - known
    ]
    if kinds & {"label", "category", "follow_up", "agreement", "disagreement", "verdict", "pronoun"}:
        strange = [
            one for pair in pairwise(strange) if pair[1].position - pair[0].position == 1 for one in pair
        ]
    if strange and not kinds & {"concept", "citation"}:
        said = " ".join(dict.fromkeys(one.name for one in strange))
        yield Fault(kind="invented", message=f"The text speaks of {said!r}, which is none of the concepts.")


def _names(claims: Sequence[Claim], kind: ClaimKind) -> list[str]:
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
        case.diagnosis,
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


def _parts(claims: Sequence[Claim]) -> list[list[Claim]]:
    """A sentence's claims, cut at words such as "but" and "although"."""
    return [list(part) for is_stop, part in groupby(claims, lambda one: one.kind == "stop") if not is_stop]


def _cues_before(label: Claim, claims: Sequence[Claim]) -> set[ClaimKind]:
    """The kinds of claim that lead up to a label, since the last concept or label."""
    near = [one for one in claims if 0 < label.position - one.position <= _CUE_REACH]
    return {one.kind for one in takewhile(lambda one: one.kind not in ("concept", "label"), reversed(near))}


def _leaning_faults(claims: Sequence[Claim], earlier: list[str], case: Assessment) -> Iterator[Fault]:
    """A label beside findings is what they are said to favour, unless a cue says otherwise.

    Writers have endless ways to tie the two together, and far fewer to set them apart. A sentence without a
    concept is about those of the clauses that it cites, or may go on about the `earlier` sentence's only one:
    "This favours cancer."
    """
    labels = list(case.guideline.labels)
    hinted = {"alarming": labels[-1], "reassuring": labels[0]} if case.guideline.categories else {}
    kinds = {claim.kind for claim in claims}
    names_both = len({one.name for one in claims if one.kind == "label" and one.status != "absent"}) > 1
    cited = [
        name for id in _names(claims, "citation") if id in case.clauses for name in case.clauses[id].when
    ]
    implied = (
        [] if "concept" in kinds else cited or (earlier if "pronoun" in kinds and len(earlier) == 1 else [])
    )
    for part in _parts(claims):
        if any(one.kind in ("against", "disagreement") or one[1::2] == ("leaning", "absent") for one in part):
            continue
        has_cue = any(one.kind == "leaning" for one in part)
        for claim in part:
            label = claim.name if claim.kind == "label" else hinted.get(claim.kind)
            cues = _cues_before(claim, part)
            if not label or claim.status == "absent" or ("verdict" in cues and "leaning" not in cues):
                continue
            if claim.kind == "label" and (names_both or "stop" in kinds) and "leaning" not in cues:
                continue
            subjects = _subjects(claim, part)
            # "A malignant mass with an oval shape" only states the diagnosis and a finding.
            is_tied = cited or (has_cue and "leaning" not in cues) or (label != case.label and not names_both)
            if not subjects and (is_tied or (implied and has_cue)):
                following = [one for one in part if one.kind == "concept" and one.position > claim.position]
                subjects = [one.name for one in following[:1]] or implied
            favoured = [own for name in subjects if (own := case.favoured_by(name))]
            if favoured and all(label not in own for own in favoured):
                yield Fault(kind="leaning", message=f"{subjects[-1]} does not favour {label}.")


def _subjects(label: Claim, claims: Sequence[Claim]) -> list[str]:
    """The concepts since the last label or, for an adjective such as "suspicious", the one that it describes."""
    if label.kind != "label":
        described = [
            one for one in claims if one.kind == "concept" and 0 < one.position - label.position <= 2
        ]
        if described:
            return [described[0].name]
    before = [one for one in claims if one.position < label.position]
    since = takewhile(lambda one: one.kind not in ("label", "alarming", "reassuring"), reversed(before))
    return [one.name for one in since if one.kind == "concept"][::-1]


def _verdict_faults(sentences: Sequence[Sequence[Claim]], case: Assessment) -> Iterator[Fault]:
    """A label after "predicts" must be the diagnosis, and so must the one that a narrative opens with."""
    verdicts = []
    for claims in sentences:
        for part in _parts(claims):
            # Beside a citation, "a diagnosis of cancer" is what a finding favours.
            if _names(part, "citation"):
                continue
            labels = [one for one in part if one.kind == "label"]
            verdicts += [one for one in labels if _cues_before(one, part) - _NEUTRAL_CUES == {"verdict"}]
    opening = [one for claims in sentences[:1] for one in claims if one.status != "absent"]
    is_about_risk = any("chance" in _cues_before(one, opening) for one in opening if one.kind == "label")
    if len(set(_names(opening, "label"))) == 1 and not (is_about_risk or _names(opening, "concept")):
        verdicts += [one for one in opening if one.kind == "label"]
    for claim in verdicts:
        if case.label and claim.name != case.label and claim.status in POSITIVE:
            yield Fault(kind="diagnosis", message=f"The diagnosis is not {claim.name}.")


def _conclusion_faults(claims: Sequence[Claim], narrative: str, case: Assessment) -> Iterator[Fault]:
    affirmed = [claim for claim in claims if claim.status != "absent"]
    denied = [claim for claim in claims if claim.status == "absent"]
    cited = [case.clauses[id] for id in _names(claims, "citation") if id in case.clauses]
    covered = {*_names(claims, "concept"), *(name for clause in cited for name in clause.when)}
    for call in case.noteworthy:
        if call.concept not in covered and case.favoured_by(call.concept):
            yield Fault(kind="omitted", message=f"The narrative leaves out {call.concept}.")
    for call in case.uncertain:
        if call.concept not in covered:
            yield Fault(kind="omitted", message=f"The narrative leaves out that {call.concept} is uncertain.")
    if diagnosis := case.diagnosis:
        if diagnosis.uncertain and not set(case.guideline.labels) <= set(_names(affirmed, "label")):
            yield Fault(kind="diagnosis", message="The narrative must say that neither label is ruled out.")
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
