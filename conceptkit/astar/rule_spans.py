"""Spans by rule: which thing each noun group names, where it lies, and what is said of it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from conceptkit.astar.chunks import Chunk, Item, Parse
from conceptkit.astar.corpus import Line
from conceptkit.astar.spans import NUMBER, PRESENCE, Extracted, Role, Span
from conceptkit.astar.wording import Wording, joined, load_wording
from conceptkit.structuring.clauses import qualifier
from conceptkit.structuring.identifiers import looks_identifying
from conceptkit.structuring.measurements import measurements

APPEARANCE, CATEGORY, LOCATION = "appearance", "category", "location"

_CODE = re.compile(
    r"([^\W\d]+(?:-[A-Z]{2,})?)(?:[\s:：-]+|(?=\d))([0-6][a-cA-C]?|[A-E]|I{1,3}|IV)(?![a-zA-Z\d/]|[.,]\d)"
)
_REDACTED = re.compile(r"x{3,}", re.IGNORECASE)
_MAX_WORDS = 5


@dataclass
class _Thing:
    words: list[Item]
    values: list[Item]
    aspects: list[Item]
    start: int
    end: int
    #: The words of the place that it lies in, and the same with "upper" and the like.
    place: list[Item] = field(default_factory=list)
    location: list[Item] = field(default_factory=list)
    is_cut: bool = False


class RuleExtractor:
    """
    >>> [found] = RuleExtractor("en").extract([Line("No cyst in the liver.", "description")])
    >>> found[0].span[:5]
    ('liver', 'cyst', 'presence', 'categorical', 'absent')
    """

    def __init__(self, language: str) -> None:
        self._wording = load_wording(language)

    def extract(self, lines: Sequence[Line]) -> list[list[Extracted] | None]:
        return [list(dict.fromkeys(_Reading(line, self._wording).spans())) for line in lines]


class _Reading:
    def __init__(self, line: Line, wording: Wording) -> None:
        self._line, self._wording = line, wording
        self._role: Role = "diagnosis" if line.section == "impression" else "finding"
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
        return is_acronym and stands_apart is not None and not _REDACTED.match(name)

    def spans(self) -> Iterator[Extracted]:
        for match in self._codes:
            yield self._span("", match[1].lower(), CATEGORY, match[2].lower())
        if self._is_signature():
            return
        things = [thing for thing in self._things() if thing.words and len(thing.words) <= _MAX_WORDS]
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

    def _lacks_noun(self, thing: _Thing) -> bool:
        is_adjective = self._wording.head == "first" and self._wording.is_adjective(thing.words[0].text)
        return is_adjective or all(word.text in self._wording.empty_parts for word in thing.words)

    def _is_identifying(self, thing: _Thing) -> bool:
        start, end = self._scope.phrases[self._scope.phrase_of[thing.start]]
        text = self._parse.text[self._parse.places[start][0] : self._parse.places[end - 1][1]]
        return looks_identifying(re.sub(r"\d+", "", _REDACTED.sub("", text)), self._wording.code)

    def _things(self) -> list[_Thing]:
        things: list[_Thing] = []
        chunks = self._parse.chunks
        waiting: Chunk | None = None
        for index, chunk in enumerate(chunks):
            following = chunks[index + 1] if index + 1 < len(chunks) else None
            self._share_noun(chunk, chunks[index - 1] if index else None, following)
            if index and chunk.lead == "list" and self._is_half_a_place(chunks[index - 1]):
                chunk.lead = chunks[index - 1].lead
            last = things[-1] if things else None
            if last and self._scope.joints[self._scope.phrase_of[chunk.start]] == "stop":
                last = last if self._same_phrase(last.start, chunk.start) else None
            if self._is_predicate(chunk, last):
                if following and (following.lead == "of" or not last):
                    following.values += chunk.values
                    following.aspects += chunk.aspects
                    following.lead = chunk.lead if following.lead == "of" else following.lead
                elif last:
                    last.values += chunk.values + [
                        word._replace(attribute=APPEARANCE) for word in chunk.words if word.kind == "word"
                    ]
                    last.aspects += chunk.aspects
            elif chunk.lead in ("of", "place") and last and not (chunk.lead == "of" and self._is_vague(last)):
                self._locate(last, chunk)
            elif chunk.lead == "place" or (following and self._is_scene(chunk, following)):
                waiting = chunk
            elif chunk.lead != "other":
                if chunk.lead == "of" and last:
                    chunk.values += things.pop().values
                things.append(self._thing(chunk, waiting))
                self._inherit_place(things, chunk)
        return things

    def _inherit_place(self, things: list[_Thing], chunk: Chunk) -> None:
        """In "the liver is normal, without a cyst" the place is implied, though no location is stated."""
        *earlier, thing = things
        is_unplaced = all(word.kind == "part" for word in thing.place) and chunk.lead in ("cue", "verb")
        if (
            earlier
            and is_unplaced
            and any(v.attribute in ("", *self._wording.states) for v in earlier[-1].values)
        ):
            thing.place = earlier[-1].words

    def _is_half_a_place(self, chunk: Chunk) -> bool:
        """As "of the upper" is in "of the upper and lower poles"."""
        is_position = (
            all(value.attribute in ("side", LOCATION) for value in chunk.values) and not chunk.aspects
        )
        return chunk.lead in ("of", "place") and is_position and self._only_adjectives(chunk)

    def _same_phrase(self, token: int, other: int) -> bool:
        return self._scope.phrase_of[token] == self._scope.phrase_of[other]

    def _is_vague(self, thing: _Thing) -> bool:
        return all(word.kind in ("vague", "part") for word in thing.words)

    def _only_adjectives(self, chunk: Chunk) -> bool:
        return all(self._wording.is_adjective(word.text) for word in chunk.words)

    def _share_noun(self, chunk: Chunk, before: Chunk | None, after: Chunk | None) -> None:
        """In "hepatic or renal cyst" the first adjective takes the noun of the second."""
        other, link = (before, chunk) if self._wording.head == "first" else (after, after)
        if other and link and link.lead == "list" and chunk.words and self._only_adjectives(chunk):
            if len(other.words) > 1 and not chunk.aspects and chunk.lead != "verb":
                head = self._wording.head_first(other.words)[0]  # type: ignore[arg-type]
                shared = head._replace(start=chunk.start, end=chunk.end)  # type: ignore[attr-defined]
                chunk.words.insert(0 if self._wording.head == "first" else len(chunk.words), shared)
            elif other.words and not chunk.aspects:
                chunk.aspects = list(other.aspects)

    def _is_predicate(self, chunk: Chunk, last: _Thing | None) -> bool:
        """Whether it names nothing of its own, and only goes on describing."""
        if not chunk.words:
            is_state = any(value.attribute in self._wording.states for value in chunk.values)
            return chunk.lead != "place" or is_state or not last
        if chunk.lead in ("of", "place") or not last:
            return False
        if all(word.kind == "part" for word in chunk.words):
            return bool(chunk.values) and not self._same_phrase(last.start, chunk.start)
        is_said_of_last = chunk.lead == "verb" and self._same_phrase(last.start, chunk.start)
        return is_said_of_last and self._only_adjectives(chunk) and not chunk.aspects and not chunk.is_cut

    def _is_scene(self, chunk: Chunk, following: Chunk) -> bool:
        """As the liver is in "the liver shows a cyst" and "liver: no cyst"."""
        return (
            following.lead in ("verb", "cue")
            and self._same_phrase(chunk.start, following.start)
            and self._scope.status(chunk.start, chunk.end) == "present"
            and not self._only_adjectives(following)
            and not any(self._wording.is_disease(word.text) for word in chunk.words)
            and not any(value.attribute in ("", *self._wording.states) for value in chunk.values)
            and "hedge_before" not in self._scope.roles[chunk.end : following.start]
            and "pseudo" not in self._scope.roles[chunk.end : following.start]
        )

    def _thing(self, chunk: Chunk, scene: Chunk | None) -> _Thing:
        thing = _Thing(chunk.words, chunk.values, chunk.aspects, chunk.start, chunk.end, is_cut=chunk.is_cut)
        parts = [index for index, word in enumerate(chunk.words[:-1]) if word.kind == "part"]
        if parts and self._wording.head == "last":  # "Upper pole cyst"
            thing.place, thing.words = chunk.words[: parts[-1] + 1], chunk.words[parts[-1] + 1 :]
        thing.location = [value for value in chunk.values if value.attribute == LOCATION] + thing.place
        if scene and not thing.place:
            self._locate(thing, scene)
        return thing

    def _locate(self, thing: _Thing, place: Chunk) -> None:
        thing.values = thing.values + [value for value in place.values if value.attribute in ("side", "")]
        if not thing.place:
            thing.place = place.words
            position = [value for value in place.values if value.attribute == LOCATION]
            thing.location = (position + place.words) or thing.location
        elif all(word.kind == "part" for word in thing.place):  # "In the upper pole of the kidney"
            thing.place = place.words or thing.place

    def _entity(self, thing: _Thing) -> str:
        words = thing.words
        if self._wording.is_adjective(words[-1].text) and self._wording.head == "last":
            words = words + [aspect for aspect in thing.aspects if aspect.start >= words[-1].end][:1]
        elif self._is_vague(thing):  # Only "acute" tells which finding "no acute finding" denies.
            words = sorted(
                [*words, *(v for v in thing.values if v.attribute == "age")][:2], key=lambda w: w.start
            )
        return " ".join(word.text for word in words)

    def _describe(self, thing: _Thing) -> Iterator[Extracted]:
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

    def _aspect_of(self, value: Item, thing: _Thing) -> Item | None:
        near = [aspect for aspect in thing.aspects if self._same_phrase(aspect.start, value.start)]
        if not near and value not in thing.values:  # One "normal" may end a whole list.
            near = [aspect for aspect in thing.aspects if self._same_phrase(aspect.start, thing.start)]
        return min(near, key=lambda aspect: abs(aspect.start - value.start), default=None)

    def _measure(self, things: list[_Thing]) -> Iterator[Extracted]:
        starts = [start for start, _ in self._parse.places]
        for unit, attribute in self._wording.measures.items():
            for found in measurements(self._parse.text, unit, self._wording.language.decimal_comma):
                token = min(bisect_left(starts, found.start), len(starts) - 1)
                near = [t for t in things if self._same_phrase(t.start, token)]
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
