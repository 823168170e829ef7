"""Synonyms by embedding, with what embeddings get wrong ruled out: above all, opposites."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from conceptkit.astar.rules.wording import Wording
from conceptkit.core.encoders.text import MULTILINGUAL, TextEncoder
from conceptkit.structuring.text.tokens import words

#: A word is another name for a structure from this similarity on.
SAME_STRUCTURE = 0.7
_SAME_VALUE = 0.85
_ROOT_LETTERS = 5
_MAX_SAMPLE = 10_000
#: Of one field. Values are compared in pairs, and rarer ones are left out.
_MAX_COMPARED = 500
#: The cosine of two unrelated phrases, on the scale that the thresholds of this package are stated on.
_UNRELATED = 0.2


class Similarity:
    """Cosines, rescaled so that two of `phrases` drawn at random are equally alike under any encoder.

    A `wary` one believes a high cosine only if the spellings are related too. It is for encoders that
    know few medical words, and put all those they do not know close together.
    """

    def __init__(self, encoder: TextEncoder, phrases: Sequence[str]) -> None:
        self._encoder, self.wary = encoder, encoder.pretrained.name == MULTILINGUAL
        self._vectors: dict[str, NDArray[np.float32]] = {}
        phrases = phrases[:: len(phrases) // _MAX_SAMPLE + 1]
        centre = self._embed(phrases).mean(axis=0)
        usual = (len(phrases) * float(centre @ centre) - 1) / max(1, len(phrases) - 1)
        self._stretch = max(1, (1 - _UNRELATED) / max(1 - usual, 0.1))

    def __call__(self, first: Sequence[str], second: Sequence[str]) -> NDArray[np.float64]:
        """(first, second)"""
        if not first or not second:
            return np.zeros((len(first), len(second)))
        similarity = 1 - (1 - self._embed(first).astype(float) @ self._embed(second).T) * self._stretch
        if self.wary:
            roots = [_roots(phrase) for phrase in second]
            related = [[not own.isdisjoint(other) for other in roots] for own in map(_roots, first)]
            similarity = np.where(related, similarity, _UNRELATED)
        # Rounded, so that the last digits of a batch's arithmetic decide nothing.
        return np.round(similarity, 4)

    def prepare(self, phrases: Iterable[str]) -> None:
        """Embed together what will be compared a few at a time. Each lone phrase costs a pass and a file."""
        if new := [phrase for phrase in dict.fromkeys(phrases) if phrase not in self._vectors]:
            self._vectors.update(zip(new, self._encoder.embed(new), strict=True))

    def _embed(self, phrases: Sequence[str]) -> NDArray[np.float32]:
        self.prepare(phrases)
        return np.stack([self._vectors[phrase] for phrase in phrases])


def _roots(phrase: str) -> set[str]:
    return {word[:_ROOT_LETTERS] for word in words(phrase)}


def are_opposed(first: str, second: str, wording: Wording) -> bool:
    """Whether two phrases differ in a prefix such as hypo-, a negation, a code, or an attribute's value."""
    return _marks(first, wording) != _marks(second, wording) or any(
        one == prefix + other or other == prefix + one
        for one in first.split()
        for other in second.split()
        for prefix in wording.negating_prefixes
    )


def _marks(phrase: str, wording: Wording) -> set[str]:
    tokens = words(phrase)
    values = {entries[0][2] for _, _, entries in wording.lexicon.find(tokens)} - {""}
    prefixes = {
        prefix for prefix in wording.opposite_prefixes for token in tokens if token.startswith(prefix)
    }
    codes = {token for token in tokens if token.isascii() and (len(token) == 1 or token[0].isdigit())}
    cues = {
        role for _, _, roles in wording.language.lexicon.find(tokens) for role in roles if "negation" in role
    }
    return values | prefixes | codes | cues


def spelled_alike(supports: Counter[str], wording: Wording) -> list[tuple[str, list[str]]]:
    """The names of a field's values, each with the wordings that differ only in form. The commonest first."""
    by_gist: dict[str, list[str]] = {}
    for said, _ in supports.most_common():
        by_gist.setdefault(_value_gist(said, wording), []).append(said)
    return [(_value_name(group[0], wording), group) for group in list(by_gist.values())[:_MAX_COMPARED]]


def group_values(
    values: Sequence[tuple[str, list[str]]], wording: Wording, similarity: Similarity
) -> dict[str, list[str]]:
    """Each value of `spelled_alike` joins a commoner one that means the same."""
    names = [name for name, _ in values]
    alike = similarity(names, names) >= _SAME_VALUE
    groups: dict[str, list[str]] = {}
    for (name, group), row in zip(values, alike, strict=True):
        rivals = (names[at] for at in np.flatnonzero(row) if names[at] in groups)
        same = (
            other
            for other in rivals
            if not ({*other.split()} & {*name.split()} or are_opposed(other, name, wording))
        )
        groups.setdefault(next(same, name), []).extend(group)
    return groups


def _value_name(said: str, wording: Wording) -> str:
    if wording.is_normal(said):
        is_own_word = (
            said.isascii() and said.isalpha() and wording.stem(said) != wording.stem(wording.label("normal"))
        )
        return said if is_own_word else wording.label("normal")
    return wording.entry(said)[2] or said


def _value_gist(said: str, wording: Wording) -> str:
    """What decides a value. "Upper pole" is the same place with or without its organ's name."""
    if wording.is_normal(said):
        return wording.label("normal")
    if value := wording.entry(said)[2]:
        return wording.stem(value)
    known = [
        word
        for word in said.split()
        if wording.entry(word)[0] == "part" or wording.entry(word)[1] == "location"
    ]
    if not any(wording.entry(word)[1] or wording.stem(word) in wording.synonym_stems for word in known):
        known = said.split()
    return "".join(
        wording.stem(word) for word in known if word not in wording.empty_parts or not wording.entry(word)[0]
    )
