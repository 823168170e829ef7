"""Anatomical groups without a language model: from names, stated places and what is listed together."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer

from conceptkit.astar.corpus.spans import SpanPool
from conceptkit.astar.rules.synonyms import SAME_STRUCTURE, Similarity
from conceptkit.astar.rules.wording import Wording
from conceptkit.astar.template.slots import Path, Slot
from conceptkit.structuring.text.tokens import fold, is_unspaced

_MAX_GROUPS = 16
#: Kinship only ever adds to the evidence, so the second pass asks for this much more.
_KINSHIP_TOLL = 0.08
#: Structures whose names are this alike share a group.
_SAME_REGION = 0.56
#: From this similarity, words that start alike are one, as "splenic" and "spleen" are.
_AKIN = 0.5
#: Shares of the commonest structure's support: to head a group at all, and to keep one that stays small.
_MIN_HEAD_SHARE, _MAJOR_HEAD_SHARE = 0.03, 0.25
#: A group needs this many subjects, each named by this share of the sources.
_MIN_GROUP_SIZE, _MIN_OWN_SHARE = 3, 0.01
#: Below this a subject belongs to no one group.
_MIN_AFFINITY, _MIN_STRUCTURE_AFFINITY = 0.42, 0.62


class Grouper:
    def __init__(self, pool: SpanPool, wording: Wording, similarity: Similarity) -> None:
        self._pool, self._wording, self._similarity = pool, wording, similarity
        #: The structures that define each group.
        self._regions: dict[Path, list[str]] = {}
        self._major: set[Path] = set()
        #: Structures that are like several groups, as the examined region itself is.
        self._spanning: set[str] = set()
        self._floor = 0.0
        self._other = (wording.label("general"),)

    def outline(self, subjects: Sequence[Slot], min_support: int) -> list[Path]:
        """A group for each often named structure that is unlike the commoner ones."""
        wording = self._wording
        named: dict[str, set[int]] = {}
        for member, span in enumerate(self._pool.spans):
            for word in f"{span.structure} {span.substructure}".split():
                named.setdefault(wording.stem(word), set()).add(member)
        floor = self._floor = max(min_support, _MIN_OWN_SHARE * self._pool.corpus.size)
        supports = {
            slot.subject: self._pool.support(
                slot.members | named.get(wording.stem(wording.gist(slot.subject)), set())
            )
            for slot in subjects
            if slot.anatomy
            and not wording.entry(slot.subject)[0]
            and slot.subject not in wording.empty_parts
            and self._pool.support(slot.members) >= floor
        }
        most = max(supports.values(), default=0)
        for name in sorted(supports, key=lambda name: (-supports[name], wording.is_adjective(name), name)):
            heads = [names[0] for names in self._regions.values()]
            [row] = self._alike([name], heads)
            if supports[name] < _MIN_HEAD_SHARE * most:
                continue
            if (row >= _SAME_REGION).sum() > 1 and row.max() < SAME_STRUCTURE:
                self._spanning.add(name)
            elif (row >= _SAME_REGION).any():
                list(self._regions.values())[row.argmax()].append(name)
            elif len(heads) < _MAX_GROUPS:
                self._regions[name,] = [name]
                if supports[name] >= max(_MAJOR_HEAD_SHARE * most, 2 * min_support):
                    self._major.add((name,))
        positions: dict[Path, float] = {
            (slot.subject,): self._pool.position(slot.members)
            for slot in subjects
            if slot.subject in supports
        }
        return sorted(self._regions, key=lambda group: positions[group])

    def place(self, subjects: Sequence[Slot]) -> list[Path]:
        return self._choose(subjects, self._evidence(subjects))

    def review(self, subjects: Sequence[Slot], paths: Sequence[Path]) -> list[Path]:
        """Groups that stayed small are dissolved, and a subject now also follows those that resemble it."""
        common = [self._pool.support(slot.members) >= self._floor for slot in subjects]
        gists = {
            (path, self._wording.gist(slot.subject))
            for slot, path in compress(zip(subjects, paths, strict=True), common)
        }
        sizes = Counter(path for path, _ in gists)
        self._regions = {
            group: names
            for group, names in self._regions.items()
            if sizes[group] >= _MIN_GROUP_SIZE or group in self._major
        }
        if not self._regions:
            return self.place(subjects)
        lines = [dict.fromkeys(map(str, self._pool.lines_of(slot.members)), 1) for slot in subjects]
        kinship = np.maximum(_cosines(lines), _cosines([self._context(slot) for slot in subjects]))
        np.fill_diagonal(kinship, 0)
        evidence = self._evidence(subjects)
        for column, group in zip(evidence.T, self._regions, strict=True):
            column += 0.5 * kinship[:, [path == group for path in paths]].max(axis=1, initial=0)
        return self._with_new_branches(subjects, self._choose(subjects, evidence - _KINSHIP_TOLL))

    def _with_new_branches(self, subjects: Sequence[Slot], paths: list[Path]) -> list[Path]:
        """Findings without a group get one if they share an adjective, as "axillary" ones may."""
        wording = self._wording
        sharing: dict[str, list[int]] = {}
        for index, slot in enumerate(subjects):
            if slot.kind == "graded" and self._pool.support(slot.members) >= self._floor:
                for word in filter(wording.is_adjective, wording.head_first(slot.subject.split())[1:]):
                    sharing.setdefault(word, []).append(index)
        for word, indices in sharing.items():
            is_new = self._to_groups([word]).max() < SAME_STRUCTURE
            if is_new and len(indices) > 1 and any(paths[index] == self._other for index in indices):
                for index in indices:
                    paths[index] = (word,)
        return paths

    def _choose(self, subjects: Sequence[Slot], evidence: NDArray[np.float64]) -> list[Path]:
        groups = list(self._regions)
        defined = {name: group for group, names in self._regions.items() for name in names}
        paths = []
        for slot, row in zip(subjects, evidence, strict=True):
            least = _MIN_STRUCTURE_AFFINITY if slot.anatomy else _MIN_AFFINITY
            nearest = groups[row.argmax()] if groups and row.max() >= least else self._other
            if slot.kind == "presence" or re.search(self._wording.procedure, fold(slot.subject)):
                nearest = (self._wording.label("devices"),)
            elif (
                slot.subject in self._spanning
                or self._wording.entry(self._wording.gist(slot.subject))[0] == "value"
            ):
                nearest = self._other
            if nearest == self._other and slot.anatomy:
                nearest = (self._wording.label("other structures"),)
            paths.append(defined.get(slot.subject, nearest))
        return paths

    def _alike(self, names: Sequence[str], structures: Sequence[str]) -> NDArray[np.float64]:
        """(names, structures). A name that holds a structure's, as "perirenal" holds "renal", is like it."""
        wording = self._wording
        names, structures = ([wording.gist(name) for name in some] for some in (names, structures))
        similarity = self._similarity(names, structures)
        stems = [wording.stem(structure) for structure in structures]
        for row, name in zip(similarity, names, strict=True):
            own = [wording.stem(word) for word in name.split()]
            is_derived = is_unspaced(name) or any(map(wording.is_adjective, name.split()))
            for column, stem in enumerate(stems):
                is_inside = len(stem.encode()) > 4 and any(stem in one for one in own)
                is_akin = row[column] >= _AKIN and stem.isascii() and any(one[:4] == stem[:4] for one in own)
                if stem in own or (is_derived and (is_inside or is_akin)):
                    row[column] = max(row[column], 0.9)
        return similarity

    def _to_groups(self, names: Sequence[str]) -> NDArray[np.float64]:
        return np.array([self._alike(names, own).max(axis=1) for own in self._regions.values()]).T

    def _context(self, slot: Slot) -> Counter[str]:
        """The words that say where and of what type it is, counted by sentence."""
        lines: dict[str, set[int]] = {}
        for member in sorted(slot.members):
            span = self._pool.spans[member]
            for word in f"{span.structure} {span.substructure}".split():
                if word not in slot.subject and self._wording.entry(word)[0] in ("", "part"):
                    lines.setdefault(word, set()).update(self._pool.lines[member])
        own = {self._wording.stem(word) for word in slot.subject.split()}
        return Counter(
            {word: len(found) for word, found in lines.items() if self._wording.stem(word) not in own}
        )

    def _evidence(self, subjects: Sequence[Slot]) -> NDArray[np.float64]:
        """(subjects, groups): how like the group its name is, plus how often it is said to lie there."""
        if not self._regions or not subjects:
            return np.zeros((len(subjects), len(self._regions)))
        evidence = self._to_groups([slot.subject for slot in subjects])
        contexts = [self._context(slot) for slot in subjects]
        for slot, context in zip(subjects, contexts, strict=True):
            modifiers = self._wording.head_first(self._wording.split(slot.subject))[1:]
            context.update(dict.fromkeys(modifiers, len(self._pool.lines_of(slot.members))))
        places = sorted({word for context in contexts for word in context})
        lies_in = dict(zip(places, self._to_groups(places) >= SAME_STRUCTURE, strict=True)) if places else {}
        for row, slot, context in zip(evidence, subjects, contexts, strict=True):
            stated = sum((count * lies_in[word] for word, count in context.items()), np.zeros(len(row)))
            row += 0.6 * stated / (stated.sum() + 2 + 0.1 * len(self._pool.lines_of(slot.members)))
        return evidence


def _cosines(bags: Sequence[dict[str, int]]) -> NDArray[np.float64]:
    if not any(bags):
        return np.zeros((len(bags), len(bags)))
    vectors = TfidfTransformer(sublinear_tf=True).fit_transform(DictVectorizer().fit_transform(bags))
    return (vectors @ vectors.T).toarray()
