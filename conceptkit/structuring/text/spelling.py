"""Corrects a word that is no real one, and that one slip of a finger parts from exactly one known term."""

import re
from collections.abc import Iterable
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

from conceptkit.structuring.text.language import Language
from conceptkit.structuring.text.tokens import fold, words

# Shorter words lie too close to each other, and are often abbreviations.
_MIN_LETTERS = 5
_MAX_REMEMBERED_WORDS = 100_000
_DOUBLED = re.compile(r"(.)\1")
_WILDCARD = re.compile(r"[^\s|]*[*=][^\s|]*")


class SpellingCorrector:
    """Knows the words of `terms` and the language's cues. Doubled letters count as single ones.

    >>> from conceptkit.structuring.text.language import load_language
    >>> SpellingCorrector(load_language("en"), ["effusion"]).corrected(["efusoin", "infusion"])
    ['effusion', 'infusion']
    """

    def __init__(self, language: Language, terms: Iterable[str]) -> None:
        self._language = language
        cues = (phrase for phrases in language.cues.values() for phrase in phrases)
        self._known = set(words(_WILDCARD.sub(" ", " ".join([*terms, *cues]))))
        self._by_length: dict[int, dict[str, str]] = {}
        for word in sorted(self._known) if language.code in SpellChecker.languages() else ():
            if len(word) >= _MIN_LETTERS:
                form = self._form(word)
                self._by_length.setdefault(len(form), {})[word] = form
        self._right: set[str] = set()
        self._wrong: dict[str, str] = {}

    def corrected(self, tokens: list[str]) -> list[str]:
        if self._right.issuperset(tokens):
            return tokens
        if len(self._right) + len(self._wrong) > _MAX_REMEMBERED_WORDS:
            self._right, self._wrong = set(), {}
        for token in set(tokens).difference(self._right, self._wrong):
            if len(token) >= _MIN_LETTERS and token.isalpha() and (meant := self._meant(fold(token))):
                self._wrong[token] = meant
            else:
                self._right.add(token)
        return [self._wrong.get(token, token) for token in tokens]

    def _form(self, word: str) -> str:
        return _DOUBLED.sub(r"\1", self._language.spell(word))

    def _meant(self, word: str) -> str | None:
        if word in self._known:
            return None
        near = self._nearest(self._form(word)) or self._nearest(self._form(word).removesuffix("s"))
        stems = {self._language.stem(self._language.spell(each)) for each in near}
        if len(stems) != 1 or self._language.stem(self._language.spell(word)) in stems:
            return None
        return None if f" {word} " in _dictionary(self._language.code) else near[0]

    def _nearest(self, form: str) -> list[str]:
        """A letter in front may turn the meaning round, as in "atraumatic", so that is no slip."""
        found = [
            (distance, word)
            for length in range(len(form) - 1, len(form) + 2)
            for other, distance, word in process.extract(
                form, self._by_length.get(length, {}), scorer=OSA.distance, score_cutoff=1, limit=None
            )
            if other != form[1:]
        ]
        return [word for distance, word in found if distance == min(found)[0]]


@cache
def _dictionary(code: str) -> str:
    """The words of a language between spaces. It is seldom asked, and a set would take ten times the memory."""
    listed = SpellChecker(code).word_frequency.keys()
    return f" {' '.join(word if word.isascii() else fold.__wrapped__(word) for word in listed)} "
