"""Finds a schema's terms and values in a sentence, whatever the sentence says about them."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, permutations, product
from typing import Literal, NamedTuple

from conceptkit.core.schema.concepts import Concept, Schema, in_language
from conceptkit.structuring.text.language import Role, load_language
from conceptkit.structuring.text.lexicon import Lexicon
from conceptkit.structuring.text.scope import JOINTS, QUALIFIERS, SIDES, SILENT
from conceptkit.structuring.text.tokens import fold, is_unspaced, words

#: A `value` speaks for itself; a `common_value`, such as "mild", counts only near a term or a `topic`.
Sense = Literal["term", "weak", "anatomy", "exclusion", "value", "common_value", "topic"]
_NAMING: tuple[Sense, ...] = ("term", "weak", "anatomy")
_SIDE_ROLES: tuple[Role, ...] = ("left", "right", "both")
#: How many tokens may stand between the parts of `a + b`.
_MAX_GAP = 8


class TermEntry(NamedTuple):
    """What a phrase of the schema stands for. `concept` indexes the schema's leaves."""

    concept: int
    sense: Sense
    value: str = ""
    term: str = ""
    #: For `a + b`: which part of the term this is, and of how many.
    part: int = 0
    parts: int = 1
    #: For the halves of a plain term, which count apart only as in "tear of the meniscus".
    is_split: bool = False


class Mention(NamedTuple):
    """`pieces` are the token ranges of its words; `concept` indexes the schema's leaves."""

    start: int
    end: int
    concept: int
    sense: Sense
    value: str
    pieces: tuple[tuple[int, int], ...]
    term: str

    @property
    def names_concept(self) -> bool:
        """False for a value, and for a word of the name of a concept that has values."""
        return self.sense in _NAMING


class MentionFinder:
    """Finds the mentions of a schema's concepts in the tokens of a sentence."""

    def __init__(self, schema: Schema, language: str) -> None:
        self._code = language
        self._names = [fold(leaf.label) for leaf in schema.leaves]
        self._language = load_language(language)
        self._lexicon: Lexicon[TermEntry] = Lexicon(
            self._language.spell, self._language.stem, self._language.compounds
        )
        self._wordings = Counter(
            wording for leaf in schema.leaves for wording in {word for _, word in self._values(leaf)}
        )
        for index, leaf in enumerate(schema.leaves):
            if leaf.describes:
                for value, wording in self._values(leaf):
                    self._add(wording, TermEntry(index, "common_value", value))
                for value, side in product(leaf.values, _SIDE_ROLES):
                    if side in (value, *self._language.roles(value)):  # "Rt" and "RUL" name a side too.
                        for wording in self._language.cues[side]:
                            self._add(wording, TermEntry(index, "common_value", value))
                named = [word for word in leaf.label.split() if word not in leaf.describes.split("_")]
                for topic in [*named[-1:], *in_language(leaf.terms, language)]:
                    self._add(topic, TermEntry(index, "topic"))
            else:
                self._add_concept(index, leaf)

    def _values(self, concept: Concept) -> list[tuple[str, str]]:
        """Each value with each of its wordings. One that starts with a "not" may start with any other."""
        prefixes = self._language.cues.get("negation_of_word", [])
        listed = [
            (value, wording.replace("_", " ").lower())
            for value, others in concept.values.items()
            for wording in [value, *in_language(others, self._code)]
        ]
        return listed + [
            (value, other + wording.removeprefix(prefix))
            for value, wording in listed
            for prefix, other in permutations(prefixes, 2)
            if wording.startswith(prefix) and is_unspaced(prefix)
        ]

    def _add_concept(self, index: int, concept: Concept) -> None:
        listed: dict[Sense, list[str]] = {
            "term": in_language(concept.terms, self._code),
            "weak": in_language(concept.weak_terms, self._code),
            "anatomy": in_language(concept.anatomy, self._code),
            "exclusion": in_language(concept.exclusions, self._code),
        }
        for sense, terms in listed.items():
            for term in terms:
                self._add(term, TermEntry(index, sense))
        if concept.kind == "text":
            return
        # "nodule_size" is about a nodule, and "mass_margin" about a mass or a margin.
        topics = [
            word for word in concept.label.split() if not SILENT.intersection(self._language.roles(word))
        ]
        if not concept.anatomy and concept.label not in listed["weak"]:
            self._add(concept.label, TermEntry(index, "term"))
            if not listed["term"] and topics:
                name = topics if concept.kind == "numerical" else concept.label.split()
                self._add(" + ".join(name) if len(name) <= 3 else " ".join(name), TermEntry(index, "term"))
        values = self._values(concept)
        is_side = all(SIDES.intersection(self._language.roles(value)) for value in concept.values)
        for value, wording in values:
            stands_alone = self._is_distinctive(wording) or (
                is_side and not listed["term"] and len(topics) < 2
            )
            self._add(wording, TermEntry(index, "value" if stands_alone else "common_value", value))
        for topic in topics if values else ():
            self._add(topic, TermEntry(index, "topic"))

    def _is_distinctive(self, wording: str) -> bool:
        is_short = sum(map(str.isalpha, wording)) < (2 if is_unspaced(wording) else 4)
        roles = set(self._language.roles(wording))
        return self._wordings[wording] == 1 and not is_short and roles <= QUALIFIERS - {"normal"}

    def _add(self, term: str, entry: TermEntry) -> None:
        parts = term.split(" + ")
        entry = entry._replace(term=fold(term))
        if len(parts) == 1:
            self._lexicon.add(term, entry)
            # Most Chinese terms are a place and a finding of two characters.
            is_halved = is_unspaced(term) and len(term) >= 4 and term.isalpha()
            parts = [term[:-2], term[-2:]] if is_halved else term.rsplit(None, 1)
            if (
                len(parts) == 1
                or entry.sense != "term"
                or is_unspaced(term) != is_halved
                or not words(parts[0])
            ):
                return
            entry = entry._replace(is_split=True)
        for number, part in enumerate(parts):
            self._lexicon.add(part, entry._replace(part=number, parts=len(parts)))

    def find(self, tokens: Sequence[str]) -> list[Mention]:
        """In order, without those that are excluded or lie inside a longer one."""
        mentions = []
        parts: dict[tuple[int, str, str, int], list[tuple[int, int]]] = {}
        last_parts = []
        for start, end, entries in self._lexicon.find(tokens):
            for entry in entries:
                if entry.parts == 1:
                    mentions.append(_mention(((start, end),), entry))
                elif entry.part + 1 == entry.parts:
                    last_parts.append((start, end, entry))
                else:
                    parts.setdefault((entry.concept, entry.sense, entry.term, entry.part), []).append(
                        (start, end)
                    )
        for start, end, entry in last_parts if parts else ():
            if (entry.concept, entry.sense, entry.term, 0) in parts:
                mentions += self._assemble(tokens, (start, end), entry, parts)
        if len(mentions) > 1:
            mentions = self._without_covered(mentions)
        return [mention for mention in mentions if mention.sense != "exclusion"]

    def _assemble(
        self,
        tokens: Sequence[str],
        last: tuple[int, int],
        entry: TermEntry,
        parts: dict[tuple[int, str, str, int], list[tuple[int, int]]],
    ) -> list[Mention]:
        """Join the last part of a term with its nearest other parts, if they belong together."""
        start, end = last
        near = []
        for part in range(entry.part):
            places = parts.get((entry.concept, entry.sense, entry.term, part), [])
            places = [at for at in places if start - _MAX_GAP <= at[1] and at[0] <= end + _MAX_GAP]
            if not places or (entry.is_split and any(at[1] == start for at in places)):
                return []  # Side by side, the halves were found as a whole.
            near.append(sorted(places, key=lambda at: abs(at[0] - start))[:2])
        for others in product(*near):
            pieces = tuple(sorted({*others, last}))
            if self._belong_together(tokens, pieces, entry, head_first=pieces[0][0] == start):
                return [_mention(pieces, entry)]
        return []

    def _belong_together(
        self, tokens: Sequence[str], pieces: tuple[tuple[int, int], ...], entry: TermEntry, head_first: bool
    ) -> bool:
        between = tokens[pieces[0][1] : pieces[-1][0]]
        if not between:
            return not entry.is_split
        cues = self._language.lexicon.find(between)
        roles = {start: found[0] for start, _, found in cues}
        # "Pleural or pericardial effusion": both adjectives share the noun.
        if not head_first and len(between) == 2 and roles.get(0) in ("and", "or") and 1 not in roles:
            return entry.sense != "exclusion"
        if any(JOINTS.intersection(found) for _, _, found in cues):
            return False
        if entry.is_split and is_unspaced(between[0]):  # A denial or an amount may stand between the two.
            return not head_first and len(between) == len(
                {at for start, end, _ in cues for at in range(start, end)}
            )
        if entry.is_split:
            return roles.get(0) == ("of" if head_first else "verb") and (
                head_first or len(roles) == len(between)
            )
        return True

    def _without_covered(self, mentions: list[Mention]) -> list[Mention]:
        """Drop what is excluded, and what is only a part of a longer term or value."""
        if all(earlier.end <= later.start for earlier, later in pairwise(mentions)):
            return mentions
        at: dict[int, list[Mention]] = {}
        for mention in mentions:
            for start, end in mention.pieces:
                for token in range(start, end):
                    at.setdefault(token, []).append(mention)
        kept = {}
        for mention in mentions:
            for other in at[mention.start]:
                if other is not mention and self._covers(other, mention):
                    break
            else:
                kept[mention[:5]] = mention
        return sorted(kept.values())

    def _covers(self, outer: Mention, inner: Mention) -> bool:
        if inner.start < outer.start or outer.end < inner.end:
            return False
        if len(outer.pieces) > 1 and not all(
            any(first <= start and end <= last for first, last in outer.pieces) for start, end in inner.pieces
        ):
            return False
        is_same_concept = outer.concept == inner.concept
        if outer.sense == "exclusion":
            return is_same_concept
        if outer.pieces == inner.pieces:  # Parts of one compound word, or two concepts that share a term.
            if outer.sense == "term" and (
                inner.sense == "anatomy" or (inner.sense == "weak" and is_same_concept)
            ):
                return True
            if inner.term == outer.term or inner.term not in outer.term:
                return False
        if inner.sense not in _NAMING:
            return inner.sense != "topic" and outer.sense in ("value", "common_value")
        if outer.sense not in _NAMING or (outer.sense == "anatomy" and inner.sense != "anatomy"):
            return False
        if is_same_concept:
            return True
        # A rib fracture is also a `fracture`, but a pericardial effusion is no `pleural_effusion`.
        is_noun = inner.start == outer.start if self._language.noun_first else inner.end == outer.end
        return len(outer.pieces) == 1 and not (is_noun and inner.term == self._names[inner.concept])


def _mention(pieces: tuple[tuple[int, int], ...], entry: TermEntry) -> Mention:
    return Mention(pieces[0][0], pieces[-1][1], entry.concept, entry.sense, entry.value, pieces, entry.term)
