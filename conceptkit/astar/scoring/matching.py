"""Whether a template has a field for a key. One matcher serves every template."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from conceptkit.astar.corpus.lines import cue_language
from conceptkit.astar.corpus.spans import PRESENCE, Span
from conceptkit.astar.rules.synonyms import Similarity, are_opposed
from conceptkit.astar.rules.wording import load_wording
from conceptkit.core.encoders.text import TextEncoder
from conceptkit.core.schema.concepts import Concept, Schema, in_language
from conceptkit.structuring.expansion import expand
from conceptkit.structuring.rules.mentions import MentionFinder
from conceptkit.structuring.text.scope import QUALIFIERS
from conceptkit.structuring.text.tokens import TOKEN
from conceptkit.structuring.vocabulary import load_vocabulary

#: The cosine from which an entity and a field's name are the same thing.
SAME_ENTITY = 0.8


class CoverageKey(NamedTuple):
    """What the paper calls a key is `entity` and `attribute`. The value shows what kind of field it needs."""

    entity: str
    attribute: str
    value: str
    is_number: bool = False
    #: The structure that the entity lies in.
    place: str = ""

    @classmethod
    def of(cls, span: Span) -> CoverageKey:
        return cls(
            span.entity,
            span.attribute,
            span.value,
            span.type == "numerical",
            span.substructure and span.structure,
        )


class KeyMatcher(Protocol):
    """Tells which fields could hold a key, by rules or with a language model."""

    def match(self, keys: Sequence[CoverageKey], schema: Schema) -> Sequence[list[str] | None]:
        """For each key, the fields that could hold it, or None where that could not be judged."""


class RuleMatcher:
    """A field holds a key if it is about the key's entity and its kind can express the attribute."""

    def __init__(self, language: str, encoder: TextEncoder) -> None:
        self._wording, self._encoder = load_wording(cue_language(language)), encoder

    def match(self, keys: Sequence[CoverageKey], schema: Schema) -> list[list[str]]:
        if not keys:
            return []
        about = self._fields_about(sorted({(key.entity, key.place) for key in keys}), schema)
        return [
            [leaf.name for leaf in about[key.entity, key.place] if self._can_hold(leaf, key)] for key in keys
        ]

    def _fields_about(
        self, things: list[tuple[str, str]], schema: Schema
    ) -> dict[tuple[str, str], list[Concept]]:
        """By the schema's terms, which must take in the entity's noun, or by the similarity of the names."""
        leaves, wording = schema.leaves, self._wording
        finder = MentionFinder(expand(schema, wording.code), wording.code)
        entities = [entity for entity, _ in things]
        similarity = Similarity(self._encoder, sorted(set(entities)))
        found = {}
        for (entity, place), row in zip(
            things, similarity(entities, [leaf.label for leaf in leaves]), strict=True
        ):
            tokens = TOKEN.findall(" ".join(wording.head_first([entity, place])))
            noun = self._noun(entity, len(tokens))
            names = {
                leaves[mention.concept].name
                for mention in finder.find(tokens)
                if any(start <= noun < end for start, end in mention.pieces)
                and mention.sense != "common_value"
            }
            names.update(
                leaf.name
                for leaf, cosine in zip(leaves, row, strict=True)
                if cosine >= SAME_ENTITY
                and not leaf.describes
                and not are_opposed(entity, leaf.label, wording)
            )
            found[entity, place] = [leaf for leaf in leaves if (leaf.describes or leaf.name) in names]
        return found

    def _noun(self, entity: str, tokens: int) -> int:
        """The token that says what it is: its head, unless that is as empty as "disease" or "structures"."""
        words = self._wording.head_first(entity.split())
        skipped = len(words) > 1 and self._wording.entry(words[0])[0] in ("vague", "aspect", "part")
        offset = len(TOKEN.findall(words[0])) if skipped else 0
        return offset if self._wording.head == "first" else tokens - 1 - offset

    def _can_hold(self, leaf: Concept, key: CoverageKey) -> bool:
        wording = self._wording
        if leaf.kind == "text" or key.is_number or leaf.kind == "numerical":
            return leaf.kind == "text" or (key.is_number and leaf.kind == "numerical")
        is_status = key.attribute == PRESENCE
        if leaf.kind != "categorical":
            return is_status or not QUALIFIERS.isdisjoint(wording.language.roles(key.value))
        if is_status:
            return not leaf.describes
        offered = [
            said
            for value, others in leaf.values.items()
            for said in (value, *in_language(others, wording.code))
        ]
        return wording.label(key.attribute) in leaf.label or any(
            wording.stem(said) == wording.stem(key.value) or key.attribute in self._attributes(said)
            for said in offered
        )

    def _attributes(self, value: str) -> set[str]:
        entries = load_vocabulary().lookup(value, self._wording.code)
        return {self._wording.entry(value)[1], *(one.broader[0] for one in entries if one.kind == "value")}
