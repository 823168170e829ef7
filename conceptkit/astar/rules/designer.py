"""The pipeline's judgements by word statistics and embeddings, with no generative model."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from conceptkit.astar.corpus.spans import SpanPool
from conceptkit.astar.rules.slots import SlotMaker
from conceptkit.astar.rules.synonyms import Similarity, are_opposed, group_values, spelled_alike
from conceptkit.astar.rules.tree import Grouper
from conceptkit.astar.rules.wording import joined, load_wording
from conceptkit.astar.settings import InductionSettings
from conceptkit.astar.template.slots import Path, Slot, SlotProposal, merge_by_name, subjects_of
from conceptkit.core.errors import Failure
from conceptkit.structuring.text.tokens import fold

#: Subjects are compared in pairs. This many is four for each field of the largest template.
MAX_SUBJECTS = 4_000
#: Two things that share more than this part of the rarer one's sentences are listed together, so they differ.
_MAX_SHARED_LINES = 0.1
#: Neighbouring structures have like names, so two nouns must be this alike to be one.
_SAME_NOUN = 0.88
_MAX_VALUES = 12
#: How alike "cardiomegaly" must be to "enlarged heart" to say the same.
_SAME_ENLARGEMENT = 0.4


class RuleDesigner:
    def __init__(self, pool: SpanPool, settings: InductionSettings, similarity: Similarity) -> None:
        self._pool, self._settings, self._similarity = pool, settings, similarity
        self.failures: list[Failure] = []
        self._groups: dict[str, Path] = {}
        self._wording = load_wording(pool.corpus.language)
        self._maker = SlotMaker(pool, self._wording, similarity, settings.min_support)
        self._grouper = Grouper(pool, self._wording, similarity)

    def propose(self, clusters: Sequence[Sequence[int]]) -> SlotProposal:
        slots = [slot for members in clusters for slot in self._maker.slots(members)]
        return SlotProposal(
            slots, self._grouper.outline(subjects_of(merge_by_name(slots)), self._settings.min_support)
        )

    def shortlist(self, subjects: Sequence[Slot]) -> list[Slot]:
        """The well supported. Embeddings would join rare wordings to the wrong concepts."""
        supports = {slot.subject: self._pool.support(slot.members) for slot in subjects}
        commonest = set(sorted(supports, key=lambda name: (-supports[name], name))[:MAX_SUBJECTS])
        return [
            slot
            for slot in subjects
            if slot.subject in commonest and supports[slot.subject] >= self._settings.min_support
        ]

    def place(self, subjects: Sequence[Slot], outline: Sequence[Path]) -> list[Path | None]:
        paths = self._grouper.place(subjects)
        return [
            path if self._maker.is_a_thing(slot) else None for slot, path in zip(subjects, paths, strict=True)
        ]

    def review(self, subjects: Sequence[Slot], paths: Sequence[Path]) -> list[Path]:
        paths = self._grouper.review(subjects, paths)
        self._groups = {slot.subject: path for slot, path in zip(subjects, paths, strict=True)}
        return paths

    def harmonise(self, subjects: Sequence[Slot], paths: Sequence[Path]) -> dict[str, str]:
        """Each subject joins the most alike commoner one that could be its synonym."""
        ranked = sorted(subjects, key=lambda slot: (-self._pool.support(slot.members), slot.subject))
        gists = [self._wording.gist(slot.subject) for slot in ranked]
        similarity = self._similarity(gists, gists)
        self._similarity.prepare(word for gist in gists for word in self._wording.split(gist))
        stems = np.unique(list(map(self._wording.stem, gists)), return_inverse=True)[1]
        leaders: list[int] = []
        names: dict[str, str] = {}
        for index, slot in enumerate(ranked):
            is_near = (similarity[index] >= self._settings.synonymy) | (stems == stems[index])
            near = [at for at in np.flatnonzero(is_near[:index]) if ranked[at].subject not in names]
            nearest = sorted(near, key=lambda leader: -similarity[index, leader])
            same = (at for at in nearest if self._are_one(slot, ranked[at], gists[index], gists[at]))
            if (leader := next(same, None)) is None:
                leaders.append(index)
            else:
                names[slot.subject] = ranked[leader].subject
        organs = [ranked[index].subject for index in leaders if ranked[index].anatomy]
        enlarged = {
            ranked[index].subject: self._organ_enlarged(ranked[index].subject, organs) for index in leaders
        }
        names |= {subject: organ for subject, organ in enlarged.items() if organ}
        names = {subject: names.get(name, name) for subject, name in names.items()}
        return self._under_nouns(names, [slot.subject for slot in ranked if slot.anatomy])

    def _under_nouns(self, names: dict[str, str], structures: list[str]) -> dict[str, str]:
        """Of merged names, "kidney" heads the field even where "renal outline" is the commoner."""
        is_noun = {name: not self._wording.is_adjective(self._wording.gist(name)) for name in structures}
        better: dict[str, str] = {}
        for name in structures:
            if is_noun[name] and not is_noun.get(names.get(name, name), True):
                better.setdefault(names[name], name)
        renamed = better | {old: better.get(new, new) for old, new in names.items()}
        return {old: new for old, new in renamed.items() if old != new}

    def _are_one(self, slot: Slot, commoner: Slot, name: str, other: str) -> bool:
        """For two whose names are alike or have one stem."""
        wording = self._wording
        is_same_word = wording.stem(name) == wording.stem(other)
        if not is_same_word and are_opposed(name, other, wording):
            return False
        if (slot.kind, bool(slot.anatomy)) != (commoner.kind, bool(commoner.anatomy)):
            return False
        lines, others = self._pool.lines_of(slot.members), self._pool.lines_of(commoner.members)
        if len(lines & others) > _MAX_SHARED_LINES * min(len(lines), len(others)):
            return False
        if is_same_word:
            return True
        # A shared word makes two names alike, so it is the other words that must agree.
        stems = [{wording.stem(word): word for word in wording.split(one)} for one in (name, other)]
        first, second = (
            joined(word for stem, word in own.items() if stem not in rival)
            for own, rival in (stems, stems[::-1])
        )
        if not (first and second):
            return first == second
        are_nouns = slot.anatomy and wording.is_adjective(first) == wording.is_adjective(second)
        if are_nouns and self._similarity.wary:
            return False
        return bool(
            self._similarity([first], [second])[0, 0]
            >= (_SAME_NOUN if are_nouns else self._settings.synonymy)
        )

    def _organ_enlarged(self, subject: str, organs: list[str]) -> str:
        """The organ that a word like "splenomegaly" calls large, if there is a field for it."""
        root = re.sub(self._wording.enlargement, "", fold(subject))
        if root == fold(subject) or not organs:
            return ""
        for similarity in self._similarity([root, subject], list(map(self._wording.gist, organs))):
            if similarity.max() >= _SAME_ENLARGEMENT:
                return organs[similarity.argmax()]
        return ""

    def tidy(self, slots: Sequence[Slot]) -> list[Slot]:
        supports = {slot.name: self._maker.value_supports(slot) for slot in slots if slot.values}
        spelled = {name: spelled_alike(own, self._wording) for name, own in supports.items()}
        self._similarity.prepare(value for values in spelled.values() for value, _ in values)
        groups = {
            name: group_values(values, self._wording, self._similarity) for name, values in spelled.items()
        }
        return [
            replace(slot, values=self._values(slot, groups[slot.name], supports[slot.name]))
            if slot.values
            else slot
            for slot in slots
        ]

    def _values(
        self, slot: Slot, groups: dict[str, list[str]], supports: Counter[str]
    ) -> dict[str, tuple[str, ...]]:
        wording = self._wording
        totals = {value: sum(supports[said] for said in group) for value, group in groups.items()}
        # That a finding lies in the organ whose group it stands in goes without saying.
        obvious = {wording.stem(name) for name in (*self._groups.get(slot.subject, ()), slot.subject)}
        common = [
            value
            for value in sorted(groups, key=lambda value: -totals[value])
            if totals[value] >= self._settings.min_support and wording.stem(value) not in obvious
        ]
        known = {value: others for values in wording.attributes.values() for value, others in values.items()}
        scales = [
            wording.attributes[name] for name in wording.scales if wording.label(name) == slot.attribute
        ]
        offered = [value for scale in scales if common and common[0] in scale for value in scale]
        if slot.anatomy and len(common) == 1 and slot.attribute in map(wording.label, wording.aspects):
            offered = [wording.label("normal")] * (common[0] in known and not wording.is_normal(common[0]))
        kept = list(dict.fromkeys([*offered, *common]))[:_MAX_VALUES]
        if all(len(value) < 4 and value.isascii() for value in kept):
            kept.sort()
        return {
            value: tuple(
                said
                for said in dict.fromkeys([*groups.get(value, ()), *known.get(value, ())])
                if said != value
            )
            for value in kept
        }
