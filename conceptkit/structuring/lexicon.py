"""Finds many phrases in a row of tokens in one pass."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Generic, TypeVar

from conceptkit.structuring.tokens import TOKEN

T = TypeVar("T")

_PATTERN_TOKEN = re.compile(rf"\*?(?:{TOKEN.pattern})\*?")
_MAX_REMEMBERED_WORDS = 200_000
_MAX_SKIPPED = 3
# A shorter word turns up inside unrelated ones by chance.
_MIN_COMPOUND_END = 4
_MIN_COMPOUND_MIDDLE = 6


def spellings(phrase: str) -> Iterator[list[str]]:
    """The tokens of each way to read a phrase.

    >>> list(spellings("not seen|visuali*"))
    [['not', 'seen'], ['not', 'visuali*']]
    """
    for choice in product(*(word.split("|") for word in phrase.split())):
        if tokens := _PATTERN_TOKEN.findall(" ".join(choice)):
            yield tokens


class _Node(Generic[T]):
    __slots__ = ("entries", "following")

    def __init__(self) -> None:
        self.entries: list[T] = []
        self.following: dict[str, _Node[T]] = {}


class Lexicon(Generic[T]):
    """A trie of phrases. Add them all, then `find` them.

    `spell` gives the form in which wildcards see a word, and `stem` the one in which whole words are
    compared. With `compounds`, a one-word phrase is also found inside longer words. Words in
    `skippable` may interrupt a phrase.
    """

    def __init__(
        self,
        spell: Callable[[str], str],
        stem: Callable[[str], str] = str,
        compounds: bool = False,
        skippable: frozenset[str] = frozenset(),
    ) -> None:
        self._spell, self._stem, self._compounds, self._skippable = spell, stem, compounds, skippable
        self._root: _Node[T] = _Node()
        self._keys: set[str] = set()
        self._partial: dict[str, re.Pattern[str]] = {}
        self._known: dict[str, tuple[tuple[str, ...], tuple[_Node[T], ...], bool]] = {}

    def add(self, phrase: str, entry: T) -> None:
        for tokens in spellings(phrase):
            node = self._root
            for token in tokens:
                node = node.following.setdefault(self._register(token), _Node())
            if entry not in node.entries:
                node.entries.append(entry)
        self._known.clear()

    def _register(self, token: str) -> str:
        word = self._spell(token.strip("*"))
        if "*" in token:
            before, after = "*" * token.startswith("*"), "*" * token.endswith("*")
            key = before + word + after
            self._partial[key] = re.compile(
                ("" if before else "^") + re.escape(word) + ("" if after else "$")
            )
            return key
        key = self._stem(word)
        if self._compounds and len(key) >= _MIN_COMPOUND_END and key not in self._keys:
            part = re.escape(key)
            anywhere = len(key) >= _MIN_COMPOUND_MIDDLE
            self._partial[key] = re.compile(part if anywhere else rf"^{part}...|...{part}.?.?$")
        self._keys.add(key)
        return key

    def _learn(self, token: str) -> tuple[tuple[str, ...], tuple[_Node[T], ...], bool]:
        """The keys that a token answers to, the phrases that start with it, and whether it may be skipped."""
        word = self._spell(token)
        keys = [key for key, part in self._partial.items() if key.strip("*") in word and part.search(word)]
        if (stem := self._stem(word)) in self._keys and stem not in keys:
            keys.insert(0, stem)
        first = tuple(self._root.following[key] for key in keys if key in self._root.following)
        if len(self._known) >= _MAX_REMEMBERED_WORDS:
            self._known.clear()
        known = self._known[token] = (tuple(keys), first, word in self._skippable)
        return known

    def find(self, tokens: Sequence[str]) -> list[tuple[int, int, list[T]]]:
        """Every match as (first token, token after the last, entries), by start and then by length."""
        recall = self._known.get
        known = [recall(token) or self._learn(token) for token in tokens]
        matches = []
        count = len(known)
        for start, (_, first, _) in enumerate(known):
            if not first:
                continue
            nodes: Sequence[_Node[T]] = first
            end, skipped = start + 1, 0
            while nodes:
                for node in nodes:
                    if node.entries:
                        matches.append((start, end, node.entries))
                following: list[_Node[T]] = []
                while end < count:
                    keys, _, skippable = known[end]
                    end += 1
                    for node in nodes:
                        for key in keys:
                            if key in node.following:
                                following.append(node.following[key])
                    if following or not skippable or skipped == _MAX_SKIPPED:
                        break
                    skipped += 1
                nodes = following
        return matches
