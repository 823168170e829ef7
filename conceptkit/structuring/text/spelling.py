"""Corrects a word that is no real one, if it is one slip or a few vowels away from exactly one known term."""

import re
from bisect import bisect
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

from conceptkit.structuring.text.language import Language
from conceptkit.structuring.text.tokens import fold, words

# Shorter words lie too close to each other, and are often abbreviations.
_MIN_LETTERS = 5
_MIN_LETTERS_FOR_VOWELS = 8
_VOWELS = re.compile(r"(?<=.)[aeiouy]")
_MAX_REMEMBERED_WORDS = 100_000
_DOUBLED = re.compile(r"(.)\1")
_WILDCARD = re.compile(r"[^\s|]*[*=][^\s|]*")


class SpellingCorrector:
    """Knows the words of `terms` and the language's cues.

    Doubled letters count as single ones, and "ph" as "f".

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
        self._sorted = sorted(self._known)
        self._denials = [word for word in language.cues["answer"] if len(word) > 1 and word.isalpha()]
        self._right: set[str] = set()
        self._wrong: dict[str, str] = {}

    def corrected(self, tokens: list[str]) -> list[str]:
        """As many tokens, with each slip replaced by the word that was meant."""
        if self._right.issuperset(tokens):
            return tokens
        if len(self._right) + len(self._wrong) > _MAX_REMEMBERED_WORDS:
            self._right, self._wrong = set(), {}
        for token in set(tokens).difference(self._right, self._wrong):
            if len(token) >= _MIN_LETTERS and token.isalpha() and (meant := self._meant(fold(token))):
                self._wrong[token] = meant
            elif self._starts_word(fold(token)):
                self._wrong[token] = token  # It may be half of a word, so its sentences need a look.
            else:
                self._right.add(token)
        corrected = [self._wrong.get(token, token) for token in tokens]
        for at, (first, second) in enumerate(pairwise(tokens)):
            if first in self._wrong and len(second) > 3 and fold(first + second) in self._known:
                corrected[at] = fold(first + second)  # The second stays, since tokens must keep their places.
        return corrected

    def _starts_word(self, word: str) -> bool:
        """As "pneumo" does in "pneumo-thorax"."""
        if len(word) < _MIN_LETTERS:
            return False
        following = self._sorted[bisect(self._sorted, word) :][:1]
        return any(other.startswith(word) and len(other) > len(word) + 3 for other in following)

    def _form(self, word: str) -> str:
        return _DOUBLED.sub(r"\1", self._language.spell(word).replace("ph", "f"))

    def _meant(self, word: str) -> str | None:
        if word in self._known:
            return None
        near = self._nearest(self._form(word)) or self._nearest(self._form(word).removesuffix("s"))
        if not near:  # Of "nopleural effusion", the denial matters most.
            near = [no for no in self._denials if word.startswith(no) and word[len(no) :] in self._known]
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
                form, self._by_length.get(length, {}), scorer=OSA.distance, score_cutoff=2, limit=None
            )
            if other != form[1:] and (distance < 2 or _differs_in_vowels(form, other))
        ]
        return [word for distance, word in found if distance == min(found)[0]]


def _differs_in_vowels(word: str, other: str) -> bool:
    return len(word) >= _MIN_LETTERS_FOR_VOWELS and _VOWELS.sub("", word) == _VOWELS.sub("", other)


@cache
def _dictionary(code: str) -> str:
    """The words of a language between spaces. It is seldom asked, and a set would take ten times the memory."""
    listed = SpellChecker(code).word_frequency.keys()
    return f" {' '.join(word if word.isascii() else fold.__wrapped__(word) for word in listed)} "
