"""Cuts a sentence into noun groups, by the vocabulary, the reader's cues and, in Chinese, a segmenter."""

import re
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import permutations
from typing import NamedTuple

from conceptkit.astar.corpus.spans import APPEARANCE
from conceptkit.astar.rules.wording import InductionWords, load_layout
from conceptkit.structuring.text.scope import LISTING, SIDES
from conceptkit.structuring.text.tagging import TaggedSentence, TaggedWord
from conceptkit.structuring.text.tokens import is_unspaced
from conceptkit.structuring.vocabulary import Entries, Vocabulary, VocabularyEntry

#: The attributes by which a structure is called abnormal.
STATES = ("size", APPEARANCE)
#: What anonymisation leaves of a word.
_REDACTED = re.compile(r"x{3,}", re.IGNORECASE)
_IN_GROUP = ("finding", "anatomy", "unknown", "vague", "part", "spot", "pronoun", "value", "aspect")
_LEADS = {
    "of": "of", "place": "place", "preposition": "other", "verb": "verb", "colon": "verb", "seen": "verb",
    "with": "", "which": "", "stop": "", "negation_before": "cue", "hedge_before": "cue", "pseudo": "cue",
}  # fmt: skip
#: jieba's tags for nouns, verbs used as nouns, adjectives, and words that it has no tag for.
_CONTENT_TAGS = ("n", "vn", "v", "a", "b", "l", "x", "s", "z", "j", "i", "g")


class Piece(NamedTuple):
    """A word or a fixed phrase. `start` and `end` count tokens."""

    kind: str
    text: str
    start: int
    end: int
    #: Of a finding or of anatomy.
    entry: VocabularyEntry | None = None
    #: Of a value, the attributes that it may give; of an aspect, those that it may name.
    attributes: tuple[str, ...] = ()
    #: Whether it holds a word that turns the value into its opposite, as 欠 does.
    is_turned: bool = False

    @property
    def attribute(self) -> str:
        return self.attributes[0]


@dataclass
class NounGroup:
    """`lead` is what ties it to the group before: of, place, other, verb, cue, list, or nothing."""

    lead: str
    start: int
    end: int
    pieces: list[Piece] = field(default_factory=list)
    #: Anonymisation took the word that follows, which may have been the noun.
    is_cut: bool = False

    def of(self, *kinds: str) -> list[Piece]:
        """Its pieces of these kinds, in the order of the text."""
        return [piece for piece in self.pieces if piece.kind in kinds]


def named_by(entries: Entries, text: str) -> VocabularyEntry | None:
    """The finding, device or anatomy among a phrase's entries. An entry's own name beats a synonym."""
    signs = [(name,) for name in load_layout().signs]
    things = [entry for entry in entries if entry.kind not in ("property", "value") or entry.broader in signs]
    return min(things, key=lambda entry: entry.name != text.lower(), default=None)


@lru_cache(1 << 16)
def entry_of(phrase: str, vocabulary: Vocabulary, language: str) -> VocabularyEntry | None:
    """What a whole phrase names. In `a + b`, one part may be a structure and the other what is wrong with it."""
    if not phrase or (entry := named_by(vocabulary.lookup(phrase, language), phrase)) or " + " not in phrase:
        return entry if phrase else None
    for word, structure in permutations(phrase.split(" + "), 2):
        if (site := entry_of(structure, vocabulary, language)) and site.kind == "anatomy":
            stated = _stated_with_organ(vocabulary, language)
            keys = ((part.name, vocabulary.stems(word, language)) for part in vocabulary.location(site)[::-1])
            return next((stated[key] for key in keys if key in stated), None)
    return None


@cache
def _stated_with_organ(
    vocabulary: Vocabulary, language: str
) -> dict[tuple[str, tuple[str, ...]], VocabularyEntry]:
    return {
        (entry.organ, vocabulary.stems(word, language)): entry
        for entry in reversed(vocabulary.entries)
        for word in entry.words_with_organ(language)
    }


def is_predicate(word: str) -> bool:
    """Whether the segmenter's dictionary has it as one verb or adjective, such as 紊乱."""
    if not is_unspaced(word):
        return False
    import rjieba  # Its dictionary takes a moment to load.

    return [tag for _, tag in rjieba.tag(word)] in (["v"], ["a"], ["z"])


class GroupedSentence:
    """A sentence as pieces, and those as noun groups."""

    def __init__(self, text: str, wording: InductionWords, vocabulary: Vocabulary) -> None:
        self.text, self._wording, self._vocabulary = text, wording, vocabulary
        self._tagged = TaggedSentence(text, wording.language, vocabulary, wording.lexicon)
        self.scope, self.places = self._tagged.scope, self._tagged.places
        self.pieces: list[Piece] = []
        words = self._tagged.words
        for word, following in zip(words, [*words[1:], None], strict=False):
            self._add(self._piece(word, following))
        self.groups = self._groups()

    def aspect_of(self, value: Piece) -> Piece | None:
        """The nearest word in its phrase that names a property, such as "margin"."""
        phrase_of = self.scope.phrase_of
        near = [
            one
            for one in self.pieces
            if one.kind == "aspect" and phrase_of[one.start] == phrase_of[value.start]
        ]
        near = [one for one in near if not value.attributes or set(one.attributes) & set(value.attributes)]
        return min(near, key=lambda one: abs(one.start - value.start), default=None)

    def wording_of(self, value: Piece, aspect: Piece | None) -> str:
        """A value that several properties share keeps the name of the one beside it: "irregular margin"."""
        is_shared = len(value.attributes) > 1 or is_unspaced(value.text)
        if (
            aspect
            and is_shared
            and max(value.start - aspect.end, aspect.start - value.end) <= is_unspaced(value.text)
        ):
            return self._text(min(value.start, aspect.start), max(value.end, aspect.end))
        return value.text

    def _text(self, start: int, end: int) -> str:
        return self.text[self.places[start][0] : self.places[end - 1][1]].lower()

    def _piece(self, word: TaggedWord, following: TaggedWord | None) -> Piece:
        code, text, tags = self._wording.code, word.text.lower(), word.tags
        piece = Piece(word.role, text, word.start, word.end)
        if tags and not any(text in entry.wordings(code) for entry in word.entries) and tags[0][0] != "value":
            # Only their stems agree, as those of "region" and "regional" do.
            word = word._replace(entries=())
        values = [entry.broader[0] for entry in word.entries if entry.kind == "value"]
        values += [attribute for kind, attribute, _ in tags if kind == "value"] + ["side"] * (
            word.role in SIDES
        )
        aspects = [entry.name for entry in word.entries if entry.kind == "property"]
        aspects += [attribute for kind, attribute, _ in tags if kind == "aspect"]
        entry = named_by(word.entries, text)
        if entry and not (
            values and following and named_by(following.entries, "") and entry.kind != "anatomy"
        ):
            text = text if entry in self._vocabulary.lookup(text, code) else word.text  # An abbreviation
            return piece._replace(
                kind="anatomy" if entry.kind == "anatomy" else "finding", text=text, entry=entry
            )
        if word.role == "normal":
            return piece
        if values or aspects:
            return piece._replace(
                kind="value" if values else "aspect", attributes=tuple(dict.fromkeys(values or aspects))
            )
        if _REDACTED.fullmatch(text):
            return piece._replace(kind="redacted")
        if tags and word.role not in (*LISTING, "verb", "seen", "colon", "of", "number"):
            return piece._replace(kind=tags[0][0])
        if word.role in ("abnormal", "borderline") and self._wording.is_adjective(text):
            return piece._replace(kind="value", attributes=(APPEARANCE,))
        if word.role in ("", "abnormal"):
            return piece._replace(kind="unknown" if self._is_content(text) else "ignored")
        return piece._replace(kind="ignored") if word.role in _IN_GROUP else piece

    def _is_content(self, text: str) -> bool:
        if not is_unspaced(self.text):
            return len(text) > 2 and text[0].isalpha()
        import rjieba  # Its dictionary takes a moment to load.

        return is_unspaced(text) and all(tag.startswith(_CONTENT_TAGS) for _, tag in rjieba.tag(text))

    def _add(self, piece: Piece) -> None:
        last = self.pieces[-1] if self.pieces else piece._replace(kind="")
        gap = self.text[self.places[last.end - 1][1] : self.places[piece.start][0]]
        if piece.kind == "value" and is_unspaced(last.text) and last.text in self._wording.negating_prefixes:
            self.pieces[-1] = piece._replace(text=last.text + piece.text, start=last.start, is_turned=True)
        elif (
            piece.kind == "unknown"
            and last.kind == "aspect"
            and len(piece.text) > 1
            and is_unspaced(piece.text)
        ):
            self.pieces.append(piece._replace(kind="value", attributes=last.attributes))  # 回声细密
        elif gap == "-" and {last.kind, piece.kind} in ({"unknown"}, {"unknown", "negation_of_word"}):
            self.pieces[-1] = Piece("unknown", self._text(last.start, piece.end), last.start, piece.end)
        else:
            self.pieces.append(piece)

    def _groups(self) -> list[NounGroup]:
        groups: list[NounGroup] = []
        lead, is_open = "", False
        for piece in self.pieces:
            if piece.kind in _IN_GROUP:
                if not is_open or self._starts_anew(groups[-1], piece):
                    lead = "place" if is_open and piece.kind == "value" else lead
                    groups.append(NounGroup(lead, piece.start, piece.end))
                groups[-1].pieces.append(piece)
                groups[-1].end, lead, is_open = piece.end, "", True
            elif not (is_open and piece.kind in ("degree", "filler", "idle") and piece.text not in "()/"):
                if is_open and piece.kind == "redacted":
                    groups[-1].is_cut = True
                if is_open and piece.kind in ("article", "definite"):
                    lead = "of"  # A genitive: "Zyste der Leber".
                is_open = False
                if piece.kind in LISTING:
                    lead = lead if lead in ("of", "place") else "list"  # "of the fifth and sixth ribs"
                elif not (lead in ("cue", "list") and piece.kind == "of"):
                    lead = _LEADS.get(piece.kind, lead)
        return groups

    def _starts_anew(self, group: NounGroup, piece: Piece) -> bool:
        """Whether another group follows a finding with nothing between, as in "cyst left upper pole"."""
        is_place = piece.kind == "value" and piece.attribute in ("side", "position")
        last = group.pieces[-1]
        is_complete = last.kind in ("finding", "vague") and not self._wording.is_adjective(last.text)
        return (is_place or piece.kind == "anatomy") and self._wording.head == "last" and is_complete
