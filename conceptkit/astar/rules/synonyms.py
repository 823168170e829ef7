"""Synonyms that the vocabulary lacks, found by embedding. Opposites embed alike too, and are ruled out."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from conceptkit.astar.rules.wording import InductionWords
from conceptkit.core.encoders.text import MULTILINGUAL, TextEncoder
from conceptkit.structuring.text.tokens import words
from conceptkit.structuring.vocabulary import load_vocabulary

_ROOT_LETTERS = 5
_MAX_SAMPLE = 10_000
#: The cosine of two unrelated phrases, on the scale that the thresholds of this package are stated on.
_UNRELATED = 0.2


class Similarity:
    """Cosines, rescaled so that two of `phrases` drawn at random are equally alike under any encoder.

    The multilingual default knows few medical words and puts all those it does not know close together.
    With it, a high cosine counts only if the spellings are related too.
    """

    def __init__(self, encoder: TextEncoder, phrases: Sequence[str]) -> None:
        self._encoder, self._needs_root = encoder, encoder.pretrained.name == MULTILINGUAL
        phrases = phrases[:: len(phrases) // _MAX_SAMPLE + 1]
        centre = encoder.embed(phrases).mean(axis=0)
        usual = (len(phrases) * float(centre @ centre) - 1) / max(1, len(phrases) - 1)
        self._stretch = max(1, (1 - _UNRELATED) / max(1 - usual, 0.1))

    def __call__(self, first: Sequence[str], second: Sequence[str]) -> NDArray[np.float64]:
        """(first, second)"""
        if not first or not second:
            return np.zeros((len(first), len(second)))
        cosines = self._encoder.embed(first).astype(float) @ self._encoder.embed(second).T
        similarity = 1 - (1 - cosines) * self._stretch
        if self._needs_root:
            roots = [roots_of(phrase) for phrase in second]
            related = [[not own.isdisjoint(other) for other in roots] for own in map(roots_of, first)]
            similarity = np.where(related, similarity, _UNRELATED)
        # Rounded, so that the last digits of a batch's arithmetic decide nothing.
        return np.round(similarity, 4)


def roots_of(phrase: str) -> set[str]:
    """The first letters of each word."""
    return {word[:_ROOT_LETTERS] for word in words(phrase)}


def are_opposed(first: str, second: str, wording: InductionWords) -> bool:
    """Whether two phrases differ in a prefix such as hypo-, a negation, a code, or an attribute's value."""
    return _marks(first, wording) != _marks(second, wording) or any(
        one == prefix + other or other == prefix + one
        for one in first.split()
        for other in second.split()
        for prefix in wording.negating_prefixes
    )


def _marks(phrase: str, wording: InductionWords) -> set[str]:
    tokens = words(phrase)
    values = {entries[0][2] for _, _, entries in wording.lexicon.find(tokens)} - {""}
    values |= {
        found[0].name
        for _, _, found in load_vocabulary().find(tokens, wording.code)
        if found[0].kind == "value"
    }
    prefixes = {
        prefix for prefix in wording.opposite_prefixes for token in tokens if token.startswith(prefix)
    }
    codes = {token for token in tokens if token.isascii() and (len(token) == 1 or token[0].isdigit())}
    cues = {
        role for _, _, roles in wording.language.lexicon.find(tokens) for role in roles if "negation" in role
    }
    return values | prefixes | codes | cues
