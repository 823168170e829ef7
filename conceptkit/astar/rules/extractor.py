"""Spans by rule: each thing's presence, place, properties and measurements."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from conceptkit.astar.corpus.lines import Line
from conceptkit.astar.corpus.spans import (
    APPEARANCE,
    CATEGORY,
    LOCATION,
    NUMBER,
    PRESENCE,
    Extracted,
    Span,
    SpanRole,
)
from conceptkit.astar.rules.chunks import REDACTED, Item, Parse
from conceptkit.astar.rules.entities import Entity, EntityFinder
from conceptkit.astar.rules.wording import Wording, joined, load_wording
from conceptkit.structuring.rules.status import qualifier
from conceptkit.structuring.text.identifiers import looks_identifying
from conceptkit.structuring.text.measurements import measurements

_CODE = re.compile(
    r"([^\W\d]+(?:-[A-Z]{2,})?)(?:[\s:：-]+|(?=\d))([0-6][a-cA-C]?|[A-E]|I{1,3}|IV)(?![a-zA-Z\d/]|[.,]\d)"
)
_MAX_WORDS = 5


class RuleExtractor:
    """
    >>> [found] = RuleExtractor("en").extract([Line("No cyst in the liver.", "description")])
    >>> found[0].span[:5]
    ('liver', 'cyst', 'presence', 'categorical', 'absent')
    """

    def __init__(self, language: str) -> None:
        self._wording = load_wording(language)

    def extract(self, lines: Sequence[Line]) -> list[list[Extracted] | None]:
        # Sentences of a large corpus differ more than their spans do, so equal spans become one object.
        known: dict[Extracted, Extracted] = {}
        return [
            [known.setdefault(one, one) for one in dict.fromkeys(_Reading(line, self._wording).spans())]
            for line in lines
        ]


class _Reading:
    def __init__(self, line: Line, wording: Wording) -> None:
        self._line, self._wording = line, wording
        self._role: SpanRole = "diagnosis" if line.section == "impression" else "finding"
        self._codes = [match for match in _CODE.finditer(line.text) if self._is_scale(match)]
        text = line.text
        for match in self._codes:
            text = text[: match.start()] + ";".ljust(len(match[0])) + text[match.end() :]
        self._parse = Parse(text, wording)
        self._scope = self._parse.scope

    def _is_scale(self, match: re.Match[str]) -> bool:
        """As "PI-RADS 4" and "grade II" are, but not "SHOWS A CYST" or "ECG 2 cm"."""
        name, text = match[1], self._line.text
        if self._wording.entry(name)[0] == "grade":
            return True
        is_acronym = name.isupper() and len(name) > 2 and not self._wording.language.roles(name)
        stands_apart = re.match(
            r"\s*(?:[^\w\s]|$)" if text.isupper() else r"(?!\s*[cm]m)", text[match.end() :]
        )
        return is_acronym and stands_apart is not None and not REDACTED.match(name)

    def spans(self) -> Iterator[Extracted]:
        for match in self._codes:
            yield self._span("", match[1].lower(), CATEGORY, match[2].lower())
        if self._is_signature():
            return
        things = [
            thing
            for thing in EntityFinder(self._parse).things()
            if thing.words and len(thing.words) <= _MAX_WORDS
        ]
        things = [thing for thing in things if not (self._is_identifying(thing) or self._lacks_noun(thing))]
        for thing in things:
            yield from self._describe(thing)
        if things and "number" in self._scope.roles:
            yield from self._measure(things)

    def _is_signature(self) -> bool:
        """A line of capitalised words that says nothing of them is a name."""
        tokens = [token for token in self._scope.tokens if token[0].isalpha()]
        is_capitalised = len(tokens) > 1 and all(token[0].isupper() for token in tokens)
        says_nothing = all(item.kind in ("word", "comma", "ignored") for item in self._parse.items)
        is_disease = any(self._wording.is_disease(token) for token in tokens)
        return is_capitalised and says_nothing and not is_disease and not self._line.text.isupper()

    def _lacks_noun(self, thing: Entity) -> bool:
        is_adjective = self._wording.head == "first" and self._wording.is_adjective(thing.words[0].text)
        return is_adjective or all(word.text in self._wording.empty_parts for word in thing.words)

    def _is_identifying(self, thing: Entity) -> bool:
        start, end = self._scope.phrases[self._scope.phrase_of[thing.start]]
        text = self._parse.text[self._parse.places[start][0] : self._parse.places[end - 1][1]]
        return looks_identifying(re.sub(r"\d+", "", REDACTED.sub("", text)), self._wording.code)

    def _entity(self, thing: Entity) -> str:
        words = thing.words
        if self._wording.is_adjective(words[-1].text) and self._wording.head == "last":
            words = words + [aspect for aspect in thing.aspects if aspect.start >= words[-1].end][:1]
        elif thing.is_vague:  # Only "acute" tells which finding "no acute finding" denies.
            words = sorted(
                [*words, *(v for v in thing.values if v.attribute == "age")][:2], key=lambda w: w.start
            )
        return " ".join(word.text for word in words)

    def _describe(self, thing: Entity) -> Iterator[Extracted]:
        scope, wording = self._scope, self._wording
        status = scope.status(thing.start, thing.end)
        if status is None:
            return
        values = list(thing.values)
        token = qualifier(scope, thing.start, thing.end) if status == "present" else None
        values += [
            i
            for i in self._parse.items
            if token is not None and i.start <= token < i.end and i.kind == "value"
        ]
        entity, head = self._entity(thing), wording.head_first([word.text for word in thing.words])[0]
        judged = [value for value in values if value.attribute in ("", APPEARANCE, *wording.states)]
        is_finding = wording.is_disease(head) or wording.entry(head)[0] == "vague"
        if (
            thing.is_cut
            and not is_finding
            and (wording.is_adjective(head) or all(v.attribute for v in judged))
        ):
            return
        if (judged or (thing.aspects and status == "present")) and not is_finding:
            for value in judged:
                aspect = self._aspect_of(value, thing)
                is_denied = bool(value.attribute) and scope.status(value.start, value.end) == "absent"
                attribute = aspect.attribute if aspect and aspect.attribute != APPEARANCE else value.attribute
                said = wording.label("normal") if is_denied else value.text
                yield self._span(entity, "", attribute or APPEARANCE, said)
            place, finding = entity, ""
            values = [v for v in values if v not in judged and v.attribute not in ("side", LOCATION)]
        elif wording.is_adjective(head):
            return
        else:
            place, finding = " ".join(word.text for word in thing.place), entity
            yield self._span(place, finding, PRESENCE, status)
            if status != "absent" and thing.location:
                location = joined(item.text for item in sorted(thing.location, key=lambda item: item.start))
                yield self._span(place, finding, LOCATION, location)
        for value in values if status != "absent" else ():
            is_property = value.attribute not in ("", LOCATION) and value.text not in entity.split()
            if is_property and scope.status(value.start, value.end) != "absent":
                yield self._span(place, finding, value.attribute, value.text)

    def _aspect_of(self, value: Item, thing: Entity) -> Item | None:
        near = [aspect for aspect in thing.aspects if self._parse.in_one_phrase(aspect.start, value.start)]
        if not near and value not in thing.values:  # One "normal" may end a whole list.
            near = [
                aspect for aspect in thing.aspects if self._parse.in_one_phrase(aspect.start, thing.start)
            ]
        return min(near, key=lambda aspect: abs(aspect.start - value.start), default=None)

    def _measure(self, things: list[Entity]) -> Iterator[Extracted]:
        starts = [start for start, _ in self._parse.places]
        for unit, attribute in self._wording.measures.items():
            for found in measurements(self._parse.text, unit, self._wording.language.decimal_comma):
                token = min(bisect_left(starts, found.start), len(starts) - 1)
                near = [t for t in things if self._parse.in_one_phrase(t.start, token)]
                near = near or [t for t in things if t.start < token] or things
                thing = min(near, key=lambda thing: abs(thing.start - token))
                is_stated = self._scope.status(thing.start, thing.end) in ("present", "uncertain")
                if is_stated and not self._wording.is_adjective(
                    self._entity(thing).split()[-1 if self._wording.head == "last" else 0]
                ):
                    place = " ".join(word.text for word in thing.place)
                    value, section = f"{NUMBER} {unit}", self._line.section
                    span = Span(
                        place, self._entity(thing), attribute, "numerical", value, "measurement", section
                    )
                    yield Extracted(span, found.amount)

    def _span(self, structure: str, substructure: str, attribute: str, value: str) -> Extracted:
        section = self._line.section
        return Extracted(Span(structure, substructure, attribute, "categorical", value, self._role, section))
