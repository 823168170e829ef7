"""Cuts a sentence into noun groups, using only the words that every speciality shares."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from conceptkit.astar.rules.wording import Wording
from conceptkit.structuring.text.scope import JOINTS, LISTING, Scope
from conceptkit.structuring.text.tokens import TOKEN, is_unspaced

#: Roles of the reader's that no word of `Wording` takes the place of.
_GRAMMAR = JOINTS | {"normal", "number", "verb", "seen", "colon", "of"}
_CUE_KINDS = ("negation", "hedge", "hypothetical")
_NOUNS = ("word", "vague", "part", "device", "finding")
#: What anonymisation leaves of a word.
REDACTED = re.compile(r"x{3,}", re.IGNORECASE)
_LEADS = {
    "of": "of", "place": "place", "preposition": "other", "verb": "verb", "colon": "verb",
    "with": "", "which": "", "stop": "", "seen": "verb",
    "negation_before": "cue", "hedge_before": "cue", "pseudo": "cue",
}  # fmt: skip


class Item(NamedTuple):
    """A word or a fixed phrase: `start` and `end` count tokens."""

    kind: str
    text: str
    start: int
    end: int
    attribute: str = ""


@dataclass
class Chunk:
    """`lead` is what ties it to the chunk before: of, place, other, verb, cue, list, or nothing."""

    lead: str
    words: list[Item] = field(default_factory=list)
    values: list[Item] = field(default_factory=list)
    aspects: list[Item] = field(default_factory=list)
    #: Anonymisation took the word that follows, which may have been the noun.
    is_cut: bool = False

    @property
    def start(self) -> int:
        return min(item.start for item in self.words or self.values or self.aspects)

    @property
    def end(self) -> int:
        return max(item.end for item in self.words or self.values or self.aspects)


class Parse:
    def __init__(self, text: str, wording: Wording) -> None:
        self.text, self.wording = text, wording
        matches = list(TOKEN.finditer(text))
        self.places = [match.span() for match in matches]
        self.scope = Scope([match[0] for match in matches], wording.language)
        self.items = self._join_words(list(self._items()))
        self.chunks = self._chunks()

    def in_one_phrase(self, token: int, other: int) -> bool:
        return self.scope.phrase_of[token] == self.scope.phrase_of[other]

    def _item(self, kind: str, start: int, end: int, attribute: str = "") -> Item:
        text = self.text[self.places[start][0] : self.places[end - 1][1]]
        return Item(kind, text.lower(), start, end, attribute)

    def _items(self) -> Iterator[Item]:
        tokens, roles = self.scope.tokens, self.scope.roles
        longest = {
            start: (end, entries[0])
            for start, end, entries in self.wording.lexicon.find(tokens)
            # A longer phrase may hold a cue, as "ill defined" or "in place" do.
            if not any(role in _GRAMMAR or role.startswith(_CUE_KINDS) for role in roles[start:end])
            or (end - start > 1 and "" in roles[start:end])
        }
        start = 0
        while start < len(tokens):
            role, end = roles[start], start + 1
            if start in longest:
                end, (kind, attribute, _) = longest[start]
                yield self._item(kind, start, end, attribute)
            elif role == "normal":
                while end < len(tokens) and roles[end] == role:
                    end += 1
                yield self._item("value", start, end)
            elif REDACTED.fullmatch(tokens[start]):
                yield self._item("placeholder", start, end)
            elif (
                start
                and tokens[start - 1][0].isdigit()
                and self.places[start - 1][1] == self.places[start][0]
                and tokens[start].isascii()
            ):
                yield self._item("idle", start, end)  # The end of "7th"
            elif not role and roles[end : end + 1] in (["article"], ["definite"]) and self._is_verb(start):
                yield self._item("verb", start, end)
            elif role in ("", "abnormal") and tokens[start][0].isalpha():
                yield self._item("word", start, end)
            else:
                yield self._item("ignored" if role in _NOUNS else role, start, end)
            start = end

    def _is_verb(self, token: int) -> bool:
        return token > 0 and re.search(self.wording.verb, self.scope.tokens[token].lower()) is not None

    def _join_words(self, items: list[Item]) -> list[Item]:
        """Hyphens, and scripts without spaces, make one word of several tokens."""
        merged: list[Item] = []
        for item in items:
            last = merged[-1] if merged else item
            gap = self.text[self.places[last.end - 1][1] : self.places[item.start][0]]
            is_suffix = len(item.text) == 1 and item.kind in _NOUNS and last.kind == "word"
            is_run = is_unspaced(item.text) and not gap and (item.kind == last.kind == "word" or is_suffix)
            is_hyphenated = (
                gap == "-" and "word" in (last.kind, item.kind) and item.kind in (*_NOUNS, "value")
            )
            if merged and (is_run or (is_hyphenated and last.kind in (*_NOUNS, "value", "negation_of_word"))):
                merged[-1] = self._item("word", last.start, item.end)
            else:
                merged.append(item)
        return [
            item for item in merged if item.kind != "word" or len(item.text) > 1 or is_unspaced(item.text)
        ]

    def _chunks(self) -> list[Chunk]:
        chunks: list[Chunk] = []
        lead, is_open = "", False
        for index, item in enumerate(self.items):
            if item.kind not in (*_NOUNS, "value", "aspect"):
                if is_open and item.kind in ("degree", "filler", "idle") and item.text not in "()/":
                    continue
                if is_open and item.kind == "placeholder":
                    chunks[-1].is_cut = chunks[-1].end == item.start
                is_open = False
                if item.kind in LISTING:
                    # "Of the fifth and sixth ..." is still waiting for its noun.
                    is_waiting = lead in ("of", "place") and self.items[index - 1].kind == "idle"
                    lead = lead if is_waiting else "list"
                elif not (lead in ("cue", "list") and item.kind == "of"):
                    lead = _LEADS.get(item.kind, lead)
                continue
            if not is_open:
                chunks.append(Chunk(lead))
            elif item.kind in _NOUNS and self._ends_with_noun(chunks[-1], item):
                last = chunks[-1]
                later = [value for value in last.values if value.start >= last.end]
                last.values = [value for value in last.values if value not in later]
                is_place = not later or later[0].attribute in ("side", "location")
                chunks.append(Chunk("place" if is_place else "", values=later))
            chunk, lead, is_open = chunks[-1], "", True
            {"value": chunk.values, "aspect": chunk.aspects}.get(item.kind, chunk.words).append(item)
        return chunks

    def _ends_with_noun(self, chunk: Chunk, following: Item) -> bool:
        """Whether another group starts with nothing between, as in "cyst left upper pole"."""
        if not chunk.words or self.wording.head == "first":
            return False
        noun = chunk.words[-1]
        if self.wording.is_adjective(noun.text) or noun.kind == "part" or is_unspaced(noun.text):
            return False
        later = [value.attribute for value in chunk.values if value.start >= noun.end]
        if later and later[0] in ("side", "location"):
            return True
        is_complete = noun.kind == "vague" or self.wording.is_disease(noun.text)
        return is_complete and (bool(later) or self.wording.is_adjective(following.text))
