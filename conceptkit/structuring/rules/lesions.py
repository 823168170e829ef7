"""Gathers what a report says of each lesion, so that two nodules stay two and one stays one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from conceptkit.core.reports import Report
from conceptkit.core.schema.findings import POSITIVE, Finding, Status
from conceptkit.core.schema.lesions import Lesion
from conceptkit.structuring.rules.entities import Entity
from conceptkit.structuring.rules.profiles import SchemaProfile
from conceptkit.structuring.rules.statements import SentenceReading
from conceptkit.structuring.text.scope import SIDES
from conceptkit.structuring.text.sentences import Sentence

#: A column of the table and, for attributes and descriptors, the name within it.
type _Key = tuple[str, str]
type _Details = dict[_Key, str]
_SIDE, _PLACE, _SIZE, _NUMBER = ("side", ""), ("place", ""), ("size", ""), ("descriptors", "number")


@dataclass
class _Row:
    concept: str
    status: Status
    details: _Details
    sentence: Sentence
    #: Whether it stands for several lesions that were not told apart.
    is_plural: bool
    #: The sections that have described it. Each names a lesion once, unless it refers back to it.
    sections: set[object] = field(default_factory=set)


def find_lesions(
    report: Report,
    readings: Sequence[tuple[Sentence, SentenceReading]],
    findings: Sequence[Finding],
    profile: SchemaProfile,
) -> list[Lesion]:
    """`findings` are the report's. A lesion whose finding was taken back or overruled is left out."""
    rows: list[_Row] = []
    latest: list[_Row] = []
    for sentence, reading in readings:
        owned = _details(reading)
        for entity in dict.fromkeys([*(each for each in owned if not each.end), *reading.entities]):
            if not entity.end or entity.reference == "same":
                for row in latest[-1:] if _concept(entity, reading) else ():
                    more = {key: value for _, key, value in owned.get(entity, ())}
                    is_narrowed = row.details.get(_SIDE) == "both" and _SIDE in more
                    row.details = row.details | more if is_narrowed else more | row.details
            elif (concept := _concept(entity, reading)) and (status := reading.status_of(entity)) in POSITIVE:
                if profile.lesions and not _is_affirmed(concept, sentence, findings):
                    continue
                if rows and rows[-1].sentence is sentence and reading.entities.is_interpretation(entity):
                    continue
                parts = _apart(owned.get(entity, []), entity, reading)
                is_plural = len(parts) == 1 and reading.is_plural(entity)
                new = [_Row(concept, status or "present", part, sentence, is_plural) for part in parts]
                latest = [_merged(row, rows, entity, reading) for row in new]
    return [_lesion(report.id, number, row) for number, row in enumerate(rows, 1)]


def _concept(entity: Entity, reading: SentenceReading) -> str:
    """The name under which an entity gets a row, or ""."""
    profile, entities = reading.profile, reading.entities
    if entity.kind != "finding" or (entity.end and entities.head(entity) != entity):
        return ""
    if profile.lesions:
        own = [index for index in entity.concepts if index in profile.lesions]
        return profile.leaves[max(own, key=profile.with_attributes.__contains__)].name if own else ""
    is_own = not entity.end or not entities.is_dependent(entity)
    fitting = (e for e in entity.entries for index in profile.descriptors if profile.can_describe(index, e))
    return next((entry.name for entry in fitting if is_own), "")


def _is_affirmed(concept: str, sentence: Sentence, findings: Sequence[Finding]) -> bool:
    return any(
        (found.concept, found.column) == (concept, sentence.column)
        and found.status in POSITIVE
        and sentence.start <= found.start < sentence.end
        for found in findings
    )


def _details(reading: SentenceReading) -> dict[Entity, list[tuple[int, _Key, str]]]:
    """For each entity, what the sentence says of it, with the token at which it says so."""
    scope, entities, leaves = reading.scope, reading.entities, reading.profile.leaves
    found: list[tuple[Entity | None, int, _Key, str]] = [
        (owner, start, ("attributes", leaves[index].name), value)
        for index, status, value, start, _, owner in reading.attributes
        if status in POSITIVE
    ]
    measured = set[int]()
    for start, end, amount in reading.sizes("mm"):
        owner = entities.owner(start, end)
        is_unknown = owner is not None and owner.kind == "unknown"
        found.append((entities.subject(start) if is_unknown else owner, start, _SIZE, f"{amount:.10g}"))
        measured.update(range(start, end))
    for token, role in enumerate(scope.roles):
        if role in SIDES and scope.status(token, token + 1) in POSITIVE:
            found.append((entities.owner(token, token + 1, is_place=True), token, _SIDE, role))
    for start, end in _places(reading, measured):
        first, last = reading.characters(start, end)
        place = " ".join(reading.text[first:last].split())
        found.append((entities.owner(start, end, is_place=True), start, _PLACE, place))
    found += _descriptors(reading)
    owned: dict[Entity, list[tuple[int, _Key, str]]] = {}
    for owner, token, key, value in sorted(found, key=lambda detail: detail[1]):
        if owner:
            owned.setdefault(owner, []).append((token, key, value))
    return owned


def _places(reading: SentenceReading, measured: set[int]) -> Iterator[tuple[int, int]]:
    """Runs of words around anatomy, such as "upper pole of the left kidney"."""
    scope, entities = reading.scope, reading.entities
    described = {token for start, end, found in entities.descriptors for token in range(start, end)
                 if found[0].broader not in (("side",), ("quadrant",))}  # fmt: skip
    named = {start for start, _ in scope.markers.get("place", ())}

    def belongs(token: int) -> bool:
        entity, role = entities.at(token), scope.roles[token]
        is_link = role == "of" or (role == "article" and scope.roles[token - 1] == "of")
        is_pair = role == "and" and any(0 < start - token <= 2 for start in named)  # "Mid and lower zones"
        is_word = is_link or is_pair or role in SIDES or role in ("", "number")
        return (
            entity.kind == "anatomy" or token in named
            if entity
            else is_word and token not in measured | described
        )

    landmarks = [end for marker in ("distance", "near") for _, end in scope.markers.get(marker, ())]
    for inside, run in groupby(range(len(scope.tokens)), belongs):
        tokens = [token for token in run if scope.roles[token] not in ("of", "article", "and")]
        is_named = any(entities.at(token) or token in named for token in tokens)
        # "In the left base" is a place, whether or not the vocabulary knows it.
        is_sided = any(scope.roles[token] in SIDES for token in tokens) and len(tokens) > 1
        if inside and (is_named or is_sided) and not any(0 <= tokens[0] - end <= 1 for end in landmarks):
            yield tokens[0], tokens[-1] + 1


def _descriptors(reading: SentenceReading) -> Iterator[tuple[Entity | None, int, _Key, str]]:
    """The vocabulary's values, and findings within a lesion, such as its calcifications."""
    scope, entities, vocabulary = reading.scope, reading.entities, reading.profile.vocabulary
    stated: set[tuple[Entity | None, str]] = set()
    for start, end, entries in reversed(entities.descriptors):
        status, owner = scope.value_status(start, end), entities.owner(start, end)
        fitting = {
            each.name for entry in (owner.entries if owner else ()) for each in vocabulary.properties(entry)
        }
        values = [entry for entry in entries if entry.kind == "value" and entry.broader != ("side",)]
        values = [entry for entry in values if not fitting or entry.broader[0] in fitting]
        near = entities.property_near(start)
        named = [entry for entry in values if near and vocabulary[entry.broader[0]] in near.entries]
        if values and status in POSITIVE:
            value = (named or values)[0]
            # "With spiculated margin" counts for more than a "well-defined" before the noun.
            if named or (owner, value.broader[0]) not in stated:
                yield owner, start, ("descriptors", value.broader[0]), value.name
            if named:
                stated.add((owner, value.broader[0]))
        elif status and entries[0].kind == "finding":
            yield owner, start, ("descriptors", entries[0].name), status
    for entity in entities:
        is_part = entity.kind == "finding" and entities.is_dependent(entity) and not _concept(entity, reading)
        is_within = (
            is_part and reading.profile.is_lesion(entity.entries) and not entities.is_interpretation(entity)
        )
        if is_within and (status := scope.status(entity.start, entity.end)):
            yield (
                entities.subject(entity.start),
                entity.start,
                ("descriptors", entity.entries[0].name),
                status,
            )


def _apart(details: list[tuple[int, _Key, str]], entity: Entity, reading: SentenceReading) -> list[_Details]:
    """One lesion, or several where a plural has a second size, side or place, or a number before it."""
    is_plural, phrase_of = reading.is_plural(entity), reading.scope.phrase_of
    shared = {key: value for token, key, value in details if token < entity.end and key[0] == "descriptors"}
    parts: list[_Details] = [{}]
    for _, group in groupby(details, lambda detail: phrase_of[detail[0]]):
        stated: _Details = {}
        for _, key, value in group:
            stated.setdefault(key, value)
        if is_plural and (_conflict(parts[-1], stated) or (_PLACE in stated and _PLACE in parts[-1])):
            is_same_place = _SIDE not in stated and _PLACE not in stated
            parts.append(
                shared | {key: v for key, v in parts[-1].items() if is_same_place and key in (_SIDE, _PLACE)}
            )
            parts[-1] |= stated
        else:
            parts[-1] = _combined(parts[-1], stated)
    if len(parts) > 1:
        # A list may open with a summary of both sides, and may end with a place that its items share.
        if len(parts) > 2 and parts[0].get(_SIDE) == "both" and _SIZE not in parts[0]:
            del parts[0]
        if not any(_SIDE in part or _PLACE in part for part in parts[:-1]):
            parts = [
                {key: v for key, v in parts[-1].items() if key in (_SIDE, _PLACE)} | part for part in parts
            ]
        parts = [{key: value for key, value in part.items() if key != _NUMBER} for part in parts]
    elif not any(token < entity.start and key == _SIZE for token, key, _ in details):
        shared = {key: value for key, value in parts[0].items() if key != _SIZE and not value[:1].isdigit()}
    else:  # "Two 5 mm nodules"
        shared = parts[0]
    count = reading.count(entity) if is_plural else 1
    return parts + [dict(shared) for _ in range(count - len(parts))]


def _conflict(first: _Details, second: _Details) -> bool:
    pairs = [(first[key], second[key]) for key in (_SIDE, _SIZE) if key in first and key in second]
    return any(one != other and "both" not in (one, other) for one, other in pairs)


def _combined(first: _Details, second: _Details) -> _Details:
    """What was said first stands, but for a side that is more exact than "both"."""
    return second | {key: value for key, value in first.items() if value != "both" or key not in second}


def _merged(row: _Row, rows: list[_Row], entity: Entity, reading: SentenceReading) -> _Row:
    """The earlier row that `row` describes again, as an impression does; or else `row`, added to `rows`."""
    scope, section = reading.scope, row.sentence.section
    first = scope.phrases[scope.phrase_of[entity.start]][0]
    lead = [token for token in range(first, entity.start) if scope.roles[token] in ("article", "definite")]
    is_definite = bool(lead) and "definite" in reading.profile.language.roles(scope.tokens[lead[-1]])
    is_further = any(first <= start < entity.end for start, _ in scope.markers.get("adds", ()))
    candidates = [
        other
        for other in rows
        if other.concept == row.concept
        and other.sentence is not row.sentence
        and not _conflict(other.details, row.details)
        and (section not in other.sections or (is_definite and not is_further) or other.is_plural)
    ]
    if not candidates or (is_further and not any(other.is_plural for other in candidates) and
                          all(section in other.sections for other in candidates)):  # fmt: skip
        row.sections.add(section)
        rows.append(row)
        return row
    same = max(candidates, key=lambda other: len(other.details.items() & row.details.items()))
    if not row.is_plural or len(candidates) == 1:
        same.details, same.is_plural = _combined(same.details, row.details), same.is_plural and row.is_plural
    same.status = "present" if "present" in (same.status, row.status) else "uncertain"
    same.sections.add(section)
    return same


def _lesion(id: str, number: int, row: _Row) -> Lesion:
    details = row.details
    attributes, descriptors = (
        {name: value for (its, name), value in sorted(details.items()) if its == column}
        for column in ("attributes", "descriptors")
    )
    size = float(details[_SIZE]) if _SIZE in details else None
    side, place = details.get(_SIDE, ""), details.get(_PLACE, "")
    return Lesion(
        id, number, row.concept, row.status, side, place, size, attributes, descriptors, *row.sentence[:4]
    )
