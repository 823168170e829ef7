"""Spans by rule: what each noun group names, where it lies, and what the sentence says of it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from conceptkit.astar.corpus.lines import Line
from conceptkit.astar.corpus.spans import (
    APPEARANCE,
    CATEGORY,
    LOCATION,
    NUMBER,
    PRESENCE,
    TYPE,
    Extracted,
    Span,
    SpanRole,
)
from conceptkit.astar.rules.groups import STATES, GroupedSentence, NounGroup, Piece, entry_of
from conceptkit.astar.rules.wording import InductionWords, joined, load_layout, load_wording, vocabulary_for
from conceptkit.structuring.rules.status import qualifier
from conceptkit.structuring.rules.values import measurements
from conceptkit.structuring.text.identifiers import looks_identifying
from conceptkit.structuring.text.tokens import is_unspaced
from conceptkit.structuring.vocabulary import Vocabulary, VocabularyEntry

_CODE = re.compile(
    r"[\s:：-]*(?:[^\W\d]{2,9}[\s:：]+)??([0-6][a-cA-C]?|[A-E]|I{1,3}|IV)(?![a-zA-Z\d/]|[.,]\d|\s*[cm]m)"
)
_MAX_WORDS = 4


class RuleExtractor:
    """Extracts spans with the vocabulary and the reader's cues. Words that neither knows are kept as they stand.

    >>> [found] = RuleExtractor("en").extract([Line("No cyst in the liver.", "description")])
    >>> found[0].span[:5]
    ('liver', 'cyst', 'presence', 'categorical', 'absent')
    """

    def __init__(self, language: str, vocabulary: bool = True) -> None:
        self._wording, self._vocabulary = load_wording(language), vocabulary_for(vocabulary)

    def extract(self, lines: Sequence[Line]) -> list[list[Extracted] | None]:
        # Sentences of a large corpus differ more than their spans do, so equal spans become one object.
        known: dict[Extracted, Extracted] = {}
        readings = (_SentenceSpans(line, self._wording, self._vocabulary) for line in lines)
        return [
            [known.setdefault(one, one) for one in dict.fromkeys(reading.spans())] for reading in readings
        ]


@dataclass
class _Entity:
    """A finding or a structure in one sentence. `said` holds its (attribute, value) pairs."""

    text: str
    start: int
    end: int
    entry: VocabularyEntry | None = None
    place: str = ""
    said: list[tuple[str, str]] = field(default_factory=list)
    #: A property that is affirmed or denied, such as blood flow, has no attributes of its own.
    is_property: bool = False

    @property
    def is_anatomy(self) -> bool:
        return self.entry is not None and self.entry.kind == "anatomy"


class _SentenceSpans:
    def __init__(self, line: Line, wording: InductionWords, vocabulary: Vocabulary) -> None:
        self._line, self._wording, self._vocabulary = line, wording, vocabulary
        self._sentence = GroupedSentence(line.text, wording, vocabulary)
        self._scope = self._sentence.scope
        self._entities: list[_Entity] = []

    def spans(self) -> Iterator[Extracted]:
        sentence = self._sentence
        for piece in sentence.pieces:
            if piece.kind == "scale" and (
                code := _CODE.match(sentence.text, sentence.places[piece.end - 1][1])
            ):
                yield self._span("", piece.text, CATEGORY, code[1].lower())
        owners = [self._read(group) for group in sentence.groups]
        self._share_nouns(owners)
        self._locate(owners)
        for index, group in enumerate(sentence.groups):
            self._describe(group, owners[index], self._candidates(index, owners))
        for entity in self._entities:
            yield from self._spans_of(entity)
        if "number" in self._scope.roles:
            yield from self._measure()

    def _read(self, group: NounGroup) -> list[_Entity]:
        """What a group names: its known findings, or else the structure or unknown noun at its head."""
        wording, nouns = self._wording, group.of("finding", "anatomy", "unknown", "vague", "spot")
        if group.of("pronoun") and not group.of("finding"):
            return []
        anatomy = wording.head_first(group.of("anatomy"))
        place = anatomy[0].text if anatomy else ""
        head = next(iter(wording.head_first(nouns)), None)
        findings = wording.head_first(group.of("finding"))
        kinds = [one for one in findings[1:] if wording.is_adjective(one.text)]  # "Calcified lymph node"
        found = [
            _Entity(one.text, one.start, one.end, one.entry, place)
            for one in group.of("finding")
            if one not in kinds
        ]
        last = wording.head_first(group.of("aspect", "unknown"))[:1]
        is_own = not group.of("value") or group.lead in ("cue", "") or is_unspaced(self._line.text)
        if (
            not found
            and is_own
            and last
            and last[0].kind == "aspect"
            and last[0].attribute in load_layout().findable
        ):
            found = [_Entity(last[0].text, last[0].start, last[0].end, is_property=True)]
        if found:
            types = [one.text for one in [*kinds, *group.of("unknown")] if wording.is_adjective(one.text)]
            found[-1].said += [(TYPE, text) for text in types if not is_unspaced(text)]
        elif head and anatomy and (head.kind == "anatomy" or self._is_empty(head, group)):
            # In "no bony abnormality" the structure is normal, and in "hilar lymph" it is only a place.
            found = [_Entity(place, anatomy[0].start, anatomy[0].end, anatomy[0].entry)]
            if head.kind == "vague" and self._scope.status(head.start, head.end) == "absent":
                found[0].said.append((APPEARANCE, wording.label("normal")))
        elif head and head.kind == "spot":
            named = [*group.of("value")[-1:], head]
            found = [_Entity(joined(one.text for one in named), named[0].start, head.end, None, place)][
                : len(named) - 1
            ]
        elif head and not self._is_empty(head, group):
            named = [one for one in nouns if one.kind != "anatomy" or not is_unspaced(one.text)]
            while is_unspaced(head.text) and named[-1].end - named[0].start > sum(
                len(one.text) for one in named
            ):
                named.pop(0)  # Only what stands together is one word.
            text = " ".join(one.text for one in wording.head_first(wording.head_first(named)[:_MAX_WORDS]))
            found = [_Entity(text, named[0].start, named[-1].end, None, place)]
            # Chinese has no articles or endings to mark a noun, so its neighbours must.
            is_marked = (
                group.lead in ("verb", "cue", "list")
                or group.of("aspect", "value")
                or wording.is_disease(text)
            )
            is_marked = is_marked or qualifier(self._scope, group.start, named[-1].end) is not None
            found = [] if is_unspaced(text) and (len(text) < 2 or not is_marked) else found
        found = [one for one in found if one.entry or not self._is_identifying(one)]
        self._entities += found
        return found

    def _is_empty(self, head: Piece, group: NounGroup) -> bool:
        """Whether it names nothing: an adjective, a lone character, or "disease" with no word of its own."""
        if head.kind == "vague":
            return not group.of("unknown")
        if is_unspaced(head.text):
            is_short = sum(len(one.text) for one in group.of("unknown")) < 2
            return head.kind == "unknown" and (is_short or self._wording.is_adjective(head.text))
        last = group.pieces[-1]
        if (
            self._wording.head == "last"
            and last.kind == "value"
            and last.attribute not in (*STATES, "side", "change")
        ):
            return True  # The "fibro" of "fibro fatty".
        is_structure = any(one.attribute in (*STATES, "contour", "margin") for one in group.of("aspect"))
        is_structure = is_structure and "normal" in self._scope.roles
        return group.is_cut or (self._wording.is_adjective(head.text) and not is_structure)

    def _is_identifying(self, entity: _Entity) -> bool:
        start, end = self._scope.phrases[self._scope.phrase_of[entity.start]]
        text = " ".join(
            token for token in self._scope.tokens[start:end] if token.isalpha() and token != "XXXX"
        )
        return looks_identifying(joined(text.split()), self._wording.code)

    def _share_nouns(self, owners: list[list[_Entity]]) -> None:
        """In "hepatic or renal cyst", the noun belongs to the first adjective too."""
        wording = self._wording
        for (own, following), group in zip(pairwise(owners), self._sentence.groups[1:], strict=True):
            if own and following and group.lead == "list" and wording.head == "last":
                first, (*place, noun) = own[0], following[0].text.split()
                is_alike = place or following[0].place
                entry = entry_of(noun, self._vocabulary, wording.code)
                if (
                    first.is_anatomy
                    and is_alike
                    and wording.is_adjective(first.text)
                    and entry
                    and entry.kind == "finding"
                ):
                    first.place, first.text, first.entry = first.text, noun, entry

    def _locate(self, owners: list[list[_Entity]]) -> None:
        """A group after "in" or "of" is the place of what came before; an organ may also set the scene."""
        scene: _Entity | None = None
        waiting: list[_Entity] = []
        for group, own in zip(self._sentence.groups, owners, strict=True):
            is_place = group.lead in ("of", "place", "other") and not group.of("finding")
            if is_place and own and (waiting or group.lead != "of"):
                for entity in (
                    waiting
                    if group.lead != "other" and (own[0].is_anatomy or not self._knows_anatomy)
                    else ()
                ):
                    entity.place = entity.place or own[0].text
                if not (own[0].is_anatomy or waiting):
                    scene = own[0] if group.lead == "place" and not self._knows_anatomy else scene
                if not own[0].is_anatomy or waiting:
                    self._entities.remove(own.pop())
            if own and own[0].is_anatomy:
                scene, waiting = own[0], []
            elif own:
                for entity in own if scene else ():
                    entity.place = entity.place or (
                        scene.text if scene and self._lies_in(entity, scene, group) else ""
                    )
                waiting = [*waiting, *own] if group.lead == "list" else list(own)

    @property
    def _knows_anatomy(self) -> bool:
        return "chest" in self._vocabulary

    def _lies_in(self, entity: _Entity, scene: _Entity, group: NounGroup) -> bool:
        """True of "the liver shows a cyst", but not of "clear lungs, no effusion"."""
        is_near = self._scope.phrase_of[scene.start] == self._scope.phrase_of[entity.start]
        is_named = self._vocabulary.lookup(joined([scene.text, entity.text]), self._wording.code)
        return bool(is_named) or is_unspaced(entity.text) or (is_near and group.lead in ("verb", "cue"))

    def _candidates(self, index: int, owners: list[list[_Entity]]) -> list[_Entity]:
        """What the values of a group may describe, the likeliest first."""
        groups = self._sentence.groups
        before = [entity for own in owners[:index] for entity in own][::-1]
        after = [entity for own in owners[index + 1 :] for entity in own]
        is_before_noun = index + 1 < len(groups) and groups[index + 1].lead in ("of", "list") and not before
        leads_on = (
            index + 1 < len(groups) and groups[index + 1].lead == "of" and groups[index].lead != "place"
        )
        near = [
            one
            for one in after
            if self._scope.phrase_of[one.start] == self._scope.phrase_of[groups[index].start]
        ]
        is_scene = groups[index].lead in ("place", "") and is_unspaced(self._line.text)
        return (
            [*after[:1], *before] if leads_on or is_before_noun else [*near * is_scene, *before, *after[:1]]
        )

    def _describe(self, group: NounGroup, own: list[_Entity], others: list[_Entity]) -> None:
        for value in group.of("value"):
            is_doubted = own and self._scope.status(own[-1].start, own[-1].end) == "uncertain"
            if not (self._scope.status(value.start, value.end) == "present" or value.is_turned or is_doubted):
                continue
            aspect = self._sentence.aspect_of(value)
            near = sorted(own, key=lambda one: abs(one.start - value.start))
            for entity in (one for one in [*near, *others] if not one.is_property):
                if not entity.start <= value.start < entity.end and (
                    name := self._attribute(value, aspect, entity)
                ):
                    entity.said.append((name, self._sentence.wording_of(value, aspect)))
                    break
                if entity in own and not entity.is_anatomy:
                    break
        # A word that nothing knows is a value where it follows "is", or stands beside the name of a property.
        for word in group.of("unknown") if not own and others and len(group.of("unknown")) == 1 else ():
            aspect = next(iter(group.of("aspect")), None)
            is_predicate = (
                group.lead == "verb" and others[0].is_anatomy and self._wording.is_adjective(word.text)
            )
            if (
                (aspect or is_predicate)
                and len(word.text) > 1
                and self._scope.status(word.start, word.end) == "present"
            ):
                others[0].said.append((aspect.attribute if aspect else APPEARANCE, word.text))

    def _attribute(self, value: Piece, aspect: Piece | None, entity: _Entity) -> str:
        """The attribute of `entity` that `value` gives, or "" if it can have no such one."""
        names, entry = list(value.attributes), entity.entry
        if entry:
            fitting = {
                one.name
                for one in self._vocabulary.properties(entry)
                if one.describes or not entity.is_anatomy
            }
            extra = STATES if entity.is_anatomy else ("position", "quadrant")
            names = [name for name in names if name in extra or name in fitting - {"quadrant"}]
        elif entity.text in self._wording.whole_organ:
            names = [name for name in names if name in self._wording.aspects]
        if aspect and (named := [name for name in value.attributes if name in aspect.attributes]):
            return named[0] if named[0] in names else ""
        preferred = [*(STATES if entry is None or entity.is_anatomy else ()), *load_layout().unnamed]
        own = [name for name in names if name not in preferred and entry and name.startswith(entry.name)]
        return next(iter([*own, *(name for name in preferred if name in names), *names]), "")

    def _spans_of(self, entity: _Entity) -> Iterator[Extracted]:
        scope, wording = self._scope, self._wording
        status = scope.status(entity.start, entity.end)
        if status is None:
            return
        if entity.is_anatomy or not (entity.entry or wording.is_disease(entity.text)):
            token = qualifier(scope, entity.start, entity.end)
            if (
                token is not None
                and (scope.roles[token] == "normal" or scope.status(token, token + 1) == "absent")
                and (status == "present" or entity.is_anatomy)
            ):
                aspects = [
                    one
                    for one in self._sentence.pieces
                    if one.kind == "aspect" and scope.phrase_of[one.start] == scope.phrase_of[entity.start]
                ]
                entity.said += [
                    (name, wording.label("normal"))
                    for name in [one.attribute for one in aspects] or [APPEARANCE]
                ]
            is_judged = any(name in STATES or value == wording.label("normal") for name, value in entity.said)
            is_described = (
                status == "present" and is_unspaced(entity.text) and bool(self._aspects_after(entity))
            )
            if entity.is_property and is_judged:
                return
            if entity.is_anatomy or is_judged or is_described:
                for name, value in entity.said:
                    if finding := self._as_finding(
                        " ".join([entity.text, *self._aspects_after(entity)]), value
                    ) or self._as_finding(entity.text, value):
                        yield self._span(entity.text, finding, PRESENCE, status)
                    elif name not in ("side", "position"):
                        yield self._span(entity.text, "", name, value)
                return
        if entity.place and not entity.entry:
            entity.text = self._as_finding(entity.place, entity.text) or entity.text
        entity.place = "" if entity.is_property else entity.place
        yield self._span(entity.place, entity.text, PRESENCE, status)
        if status != "absent":
            # That an effusion called pleural lies in the pleura is no statement.
            implied = self._vocabulary.location(entity.entry) if entity.entry else ()
            is_told = entity.place and set(implied).isdisjoint(
                self._vocabulary.lookup(entity.place, wording.code)
            )
            for name, value in [*entity.said, *[(LOCATION, entity.place)] * bool(is_told)]:
                yield self._span(entity.place, entity.text, name, value)

    def _aspects_after(self, entity: _Entity) -> list[str]:
        return [one.text for one in self._sentence.pieces if one.kind == "aspect" and one.start == entity.end]

    def _as_finding(self, structure: str, word: str) -> str:
        """A term for the vocabulary's finding that the two amount to, as "aorta" and "tortuous" do."""
        for phrase in (f"{word} + {structure}", f"{structure} + {word}"):
            if (entry := entry_of(phrase, self._vocabulary, self._wording.code)) and entry.kind == "finding":
                return phrase
        return ""

    def _is_lesion(self, entity: _Entity) -> bool:
        return entity.entry is not None and self._vocabulary.is_a(entity.entry, "lesion")

    def _measure(self) -> Iterator[Extracted]:
        scope, starts = self._scope, [start for start, _ in self._sentence.places]
        for unit, attribute in self._wording.measures.items():
            for found in measurements(self._line.text, unit, self._wording.language.decimal_comma):
                token = min(bisect_left(starts, found.start), len(starts) - 1)
                near = [one for one in self._entities if scope.phrase_of[one.start] == scope.phrase_of[token]]
                earlier = [one for one in self._entities if one.start < token]
                entity = min(
                    near or earlier,
                    key=lambda one: (
                        one.is_anatomy if near else not self._is_lesion(one),
                        abs(one.start - token),
                    ),
                    default=None,
                )
                if entity and scope.status(entity.start, entity.end) in ("present", "uncertain"):
                    names = (entity.text, "") if entity.is_anatomy else (entity.place, entity.text)
                    value = f"{NUMBER} {unit}"
                    yield Extracted(
                        Span(*names, attribute, "numerical", value, "measurement", self._line.section),
                        found.amount,
                    )

    def _span(self, structure: str, substructure: str, attribute: str, value: str) -> Extracted:
        section = self._line.section
        role: SpanRole = "diagnosis" if section == "impression" else "finding"
        return Extracted(Span(structure, substructure, attribute, "categorical", value, role, section))
