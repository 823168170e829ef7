"""Finds many phrases in a row of tokens in one pass."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from conceptkit.structuring.text.tokens import TOKEN

_PATTERN_TOKEN = re.compile(rf"[*=]?(?:{TOKEN.pattern})\*?")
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


def plain_terms(terms: Iterable[str]) -> list[str]:
    """Those without wildcards, alternatives or parts, which can stand in a sentence."""
    return [term for term in terms if set("*|+=").isdisjoint(term)]


class _Node[T]:
    __slots__ = ("entries", "following")

    def __init__(self) -> None:
        self.entries: list[T] = []
        self.following: dict[str, _Node[T]] = {}


class _Word[T](NamedTuple):
    """What is remembered of a token, so that most tokens cost one look-up."""

    #: The keys of the trie that it answers to.
    keys: tuple[str, ...]
    #: Where it leads from the root, the entries there, and the keys that lead further.
    first: tuple[_Node[T], ...]
    entries: tuple[list[T], ...]
    next_keys: frozenset[str]
    is_skippable: bool


class Lexicon[T]:
    """A trie of phrases. Add them all, then `find` them.

    `spell` gives the form in which wildcards see a word, and `stem` the one in which whole words are
    compared. With `compounds`, a one-word phrase is also found inside longer words. Words in
    `skippable` may interrupt a phrase. `=PE` matches only that very token, in that case.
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
        #: Keys that match inside a word: their letters, and a pattern for where these may stand.
        self._partial: dict[str, tuple[str, str]] = {}
        self._known: dict[str, _Word[T]] = {}
        #: The known tokens that start no phrase.
        self._inert: set[str] = set()

    def add(self, phrase: str, entry: T) -> None:
        """Make `find` give `entry` for each way to read `phrase`."""
        for tokens in spellings(phrase):
            node = self._root
            for token in tokens:
                node = node.following.setdefault(self._register(token), _Node())
            if entry not in node.entries:
                node.entries.append(entry)
        self._known.clear()
        self._inert.clear()

    def _register(self, token: str) -> str:
        if token.startswith("="):
            self._keys.add(token)
            return token
        word = self._spell(token.strip("*"))
        if "*" in token:
            before, after = "*" * token.startswith("*"), "*" * token.endswith("*")
            key = before + word + after
            self._partial[key] = word, ("" if before else "^") + re.escape(word) + ("" if after else "$")
            return key
        key = self._stem(word)
        if self._compounds and len(key) >= _MIN_COMPOUND_END and key not in self._keys:
            part = re.escape(key)
            anywhere = len(key) >= _MIN_COMPOUND_MIDDLE
            self._partial[key] = key, part if anywhere else rf"^{part}...|...{part}.?.?$"
        self._keys.add(key)
        return key

    def _learn(self, token: str) -> _Word[T]:
        word = self._spell(token)
        keys = [
            key for key, (part, place) in self._partial.items() if part in word and re.search(place, word)
        ]
        if (stem := self._stem(word)) in self._keys and stem not in keys:
            keys.insert(0, stem)
        if f"={token}" in self._keys:
            keys.append(f"={token}")
        first = tuple(self._root.following[key] for key in keys if key in self._root.following)
        if len(self._known) >= _MAX_REMEMBERED_WORDS:
            self._known.clear()
            self._inert.clear()
        if not first:
            self._inert.add(token)
        self._known[token] = _Word(
            tuple(keys),
            first,
            tuple(node.entries for node in first if node.entries),
            frozenset(key for node in first for key in node.following),
            word in self._skippable,
        )
        return self._known[token]

    def knows(self, token: str) -> bool:
        """Whether a token is a word of any phrase."""
        return bool((self._known.get(token) or self._learn(token)).keys)

    def find(self, tokens: Sequence[str]) -> list[tuple[int, int, list[T]]]:
        """Every match as (first token, token after the last, entries), by start and then by length."""
        inert, recall, last = self._inert, self._known.get, len(tokens) - 1
        if inert.issuperset(tokens):
            return []
        matches = []
        for start, token in enumerate(tokens):
            if token in inert:
                continue
            word = recall(token) or self._learn(token)
            for entries in word.entries:
                matches.append((start, start + 1, entries))
            if word.next_keys and start < last:
                following = recall(tokens[start + 1]) or self._learn(tokens[start + 1])
                if following.is_skippable or not word.next_keys.isdisjoint(following.keys):
                    matches += self._longer_matches(tokens, start, word.first)
        return matches

    def _longer_matches(
        self, tokens: Sequence[str], start: int, nodes: Sequence[_Node[T]]
    ) -> list[tuple[int, int, list[T]]]:
        matches, skipped = [], 0
        for index in range(start + 1, len(tokens)):
            word = self._known.get(tokens[index]) or self._learn(tokens[index])
            following = [node.following[key] for node in nodes for key in word.keys if key in node.following]
            if following:
                nodes = following
                for node in nodes:
                    if node.entries:
                        matches.append((start, index + 1, node.entries))
            elif word.is_skippable and skipped < _MAX_SKIPPED:
                skipped += 1
            else:
                break
        return matches
