"""Slots, their tree and their refinement, by the vocabulary and the corpus's own counts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from conceptkit.astar.corpus.spans import CATEGORY, LOCATION, NUMBER, PRESENCE, SpanPool
from conceptkit.astar.rules.groups import is_predicate
from conceptkit.astar.rules.subjects import Subject, SubjectFinder
from conceptkit.astar.rules.synonyms import Similarity, are_opposed, roots_of
from conceptkit.astar.rules.values import ValueChooser
from conceptkit.astar.rules.wording import load_layout, load_wording, vocabulary_for
from conceptkit.astar.settings import InductionSettings
from conceptkit.astar.template.slots import Path, Slot, SlotProposal
from conceptkit.core.errors import Failure
from conceptkit.core.schema.concepts import Kind
from conceptkit.structuring.text.tokens import fold, is_unspaced

#: Subjects are compared in pairs. This many is four for each field of the largest template.
MAX_SUBJECTS = 4_000
#: Two things that share more than this part of the rarer one's sentences are listed together, so they differ.
_MAX_SHARED_LINES = 0.1
#: A word that the vocabulary lacks must be denied, doubted, graded or judged in this share of its mentions.
_MIN_EVIDENCE = 0.3
#: And by this many sources if it lies in no known organ, since most such words are symptoms or plain speech.
_MIN_STRAY = 10
#: The share of the sources that a word outside the vocabulary needs, and a narrower kind beside its broader one.
_MIN_SHARE, _MIN_KIND_SHARE = 0.005, 0.012


class RuleDesigner:
    """A `TemplateDesigner` that needs no generative model."""

    def __init__(self, pool: SpanPool, settings: InductionSettings, similarity: Similarity) -> None:
        self._pool, self._settings, self._similarity = pool, settings, similarity
        self.failures: list[Failure] = []
        self._wording, self._layout = load_wording(pool.corpus.language), load_layout()
        self._vocabulary = vocabulary_for(settings.vocabulary)
        self._finder = SubjectFinder(pool, self._wording, self._vocabulary, settings.min_support)
        self._floor = max(settings.min_support, _MIN_SHARE * pool.corpus.size)
        self._subjects: dict[str, Subject] = {}
        for subject in self._finder.subjects.values():
            self._subjects.setdefault(subject.name, subject)

    def propose(self, clusters: Sequence[Sequence[int]]) -> SlotProposal:
        slots = []
        for members in clusters:
            parts: dict[Subject, list[int]] = defaultdict(list)
            for member in members:
                parts[self._finder.subjects[member]].append(member)
            slots += [slot for subject, own in parts.items() for slot in self._slots(subject, own)]
        return SlotProposal(slots, [])

    def _slots(self, subject: Subject, members: list[int]) -> Iterator[Slot]:
        pool, entry = self._pool, subject.entry
        words = sorted(set(map(self._finder.term, members)))
        terms, anatomy = ((), tuple(words)) if self._finder.is_structure(subject) else (tuple(words), ())
        described: dict[tuple[str, str], list[int]] = defaultdict(list)
        stated = []
        for member in members:
            span = pool.spans[member]
            if span.attribute == PRESENCE or not (span.substructure or span.type == "numerical"):
                stated.append(member)
            if span.attribute != PRESENCE:
                unit = span.value.removeprefix(NUMBER).strip() if span.type == "numerical" else ""
                described[span.attribute, unit].append(member)
        if stated:
            kind: Kind = "presence" if entry and entry.kind in ("device", "procedure") else "graded"
            yield Slot(subject.name, "", kind, frozenset(stated), terms, anatomy)
        for (attribute, unit), own in described.items():
            label = self._wording.label(attribute)
            yield Slot(
                subject.name,
                label,
                "numerical" if unit else "categorical",
                frozenset(own),
                terms,
                anatomy,
                unit=unit,
            )

    def shortlist(self, subjects: Sequence[Slot]) -> list[Slot]:
        """The well supported, and rarer ones that the vocabulary knows, since those may join a broader kind."""
        supports = {slot.subject: self._pool.support(slot.members) for slot in subjects}
        commonest = set(sorted(supports, key=lambda name: (-supports[name], name))[:MAX_SUBJECTS])
        return [
            slot
            for slot in subjects
            if slot.subject in commonest
            and (supports[slot.subject] >= self._settings.min_support or self._subjects[slot.subject].entry)
        ]

    def place(self, subjects: Sequence[Slot], outline: Sequence[Path]) -> list[Path | None]:
        return [self._path(slot) if self._is_field(slot) else None for slot in subjects]

    def _path(self, slot: Slot) -> Path:
        subject = self._subjects[slot.subject]
        if subject.entry and subject.entry.kind in ("device", "procedure"):
            return (self._wording.label("devices" if subject.entry.kind == "device" else "procedures"),)
        if all(self._pool.spans[member].attribute == CATEGORY for member in slot.members):
            return (self._wording.label("assessment"),)
        return (self._wording.label(subject.organ or ("other structures" if slot.anatomy else "general")),)

    def _is_field(self, slot: Slot) -> bool:
        """False for a region such as the chest, for "thickening" of nothing, and for a noun that merely recurs."""
        pool, wording, subject = self._pool, self._wording, self._subjects[slot.subject]
        if entry := subject.entry:
            is_vague = entry.name in self._layout.need_a_place and not subject.organ
            meant = [member for member in slot.members if self._is_inflection(pool.spans[member].entity)]
            is_meant = 4 * pool.support(meant) >= pool.support(slot.members)
            return is_meant and not is_vague and entry.name not in self._layout.regions
        head = wording.head_first(slot.subject.split())[0]
        words = [word for word in slot.subject.split() if word not in wording.opposite_prefixes]
        is_adjective = not slot.anatomy and all(map(wording.is_adjective, words))
        if self._settings.vocabulary and (is_predicate(slot.subject) or is_adjective):
            return False
        if wording.is_disease(head):
            return True
        telling = [member for member in slot.members if self._is_evidence(member, bool(slot.anatomy))]
        placed = [member for member in slot.members if self._finder.entry(pool.spans[member].structure)]
        is_stray = self._settings.vocabulary and 2 * pool.support(placed) < pool.support(slot.members)
        least = max(self._floor, _MIN_EVIDENCE * pool.support(slot.members), _MIN_STRAY * is_stray)
        return pool.support(telling) >= least and len(slot.subject) > 1

    def _is_inflection(self, phrase: str) -> bool:
        """False where only the stems agree, as those of "test" and "testis", or "calculated" and "calculus", do."""
        entry, code, said = self._finder.entry(phrase), self._wording.code, fold(phrase)
        if entry is None or not phrase.isalpha() or phrase.isupper():
            return len(phrase) > 2 or not phrase.isupper()  # "MS" is also the mental status.
        return any(
            said.startswith(word)
            or (len(word) > 6 and len(said) <= len(word) + 1 and said[:-2].startswith(word[:-3]))
            for word in map(fold, [*entry.wordings(code), *entry.misspellings(code)])
        )

    def _is_evidence(self, member: int, is_structure: bool) -> bool:
        """Whether a span treats its word as only a structure or a finding is treated."""
        span = self._pool.spans[member]
        if is_structure:
            return not span.substructure and (self._wording.is_normal(span.value) or is_unspaced(span.value))
        if span.attribute == PRESENCE:
            return span.value != "present" or is_unspaced(span.entity)
        return bool(span.substructure) and span.attribute not in (
            LOCATION,
            "side",
            "position",
            "type",
            "change",
        )

    def review(self, subjects: Sequence[Slot], paths: Sequence[Path]) -> list[Path]:
        """A structure that the vocabulary lacks keeps a group of its own only if something lies in it."""
        other = (self._wording.label("other structures"),)
        return [
            other
            if path == (slot.subject,) and paths.count(path) == 1 and not self._subjects[slot.subject].entry
            else path
            for slot, path in zip(subjects, paths, strict=True)
        ]

    def harmonise(self, subjects: Sequence[Slot], paths: Sequence[Path]) -> dict[str, str]:
        """A rare kind joins its broader kind, an enlargement its organ, and an unknown word its synonym."""
        pool, wording = self._pool, self._wording
        supports = {slot.subject: pool.support(slot.members) for slot in subjects}
        groups = {slot.subject: path for slot, path in zip(subjects, paths, strict=True)}
        names = self._synonyms(sorted(subjects, key=lambda slot: (-supports[slot.subject], slot.subject)))
        for name in supports:
            if (entry := self._subjects[name].entry) is None:
                organ = wording.label(self._subjects[name].organ)
                names |= {name: organ} if name in wording.whole_organ and organ in supports else {}
                continue
            if entry.kind == "anatomy":
                whole = wording.label(self._layout.groups.get(entry.name, entry.name))
                names |= {name: whole} if whole != name and whole in supports else {}
            elif re.search(self._layout.enlargement, entry.name) and wording.label(entry.organ) in supports:
                names[name] = wording.label(entry.organ)
            elif name not in names and (other := self._broader_field(name, supports, groups)):
                names[name] = other
        return {old: names.get(new, new) for old, new in names.items()}

    def _broader_field(self, name: str, supports: dict[str, int], groups: dict[str, Path]) -> str:
        """The subject that says nearly all that this one does, or ""."""
        entry, vocabulary, support = self._subjects[name].entry, self._vocabulary, supports[name]
        for broader in (entry, *vocabulary.broader(entry)) if entry else ():
            other = self._finder.name_of(broader)
            if (
                other == name
                or supports.get(other, 0) < self._floor
                or broader.name in self._layout.need_a_place
            ):
                continue
            if broader is entry:  # A hilar calcification is a calcification with a location.
                return other if groups[other] == (self._wording.label("general"),) else ""
            is_named_after = name.endswith(f" {other}") and broader.kind == "finding"
            if groups[other] == groups[name] or (is_named_after and broader.organ in self._layout.everywhere):
                # Where most granulomas are calcified ones, two fields would say the same.
                is_usual = is_named_after and 2 * support > supports[other]
                is_rare = support < max(self._floor, _MIN_KIND_SHARE * self._pool.corpus.size)
                if is_usual or (is_rare and supports[other] >= support):
                    return other
        return ""

    def _synonyms(self, ranked: list[Slot]) -> dict[str, str]:
        """Each word that the vocabulary lacks joins the most alike commoner one that could be its synonym."""
        unknown = [
            at
            for at, slot in enumerate(ranked)
            if not (self._subjects[slot.subject].entry or is_unspaced(slot.subject))
        ]
        labels = [slot.subject for slot in ranked]
        names: dict[str, str] = {}
        for at, row in zip(unknown, self._similarity([labels[at] for at in unknown], labels), strict=True):
            near = sorted(np.flatnonzero(row[:at] >= self._settings.synonymy), key=lambda other: -row[other])
            for other in near:
                if labels[other] not in names and self._are_one(ranked[at], ranked[other]):
                    names.setdefault(labels[at], labels[other])
        return names

    def _are_one(self, slot: Slot, other: Slot) -> bool:
        """Embeddings also put neighbours and opposites together, so the spellings must agree as well."""
        lines, others = self._pool.lines_of(slot.members), self._pool.lines_of(other.members)
        return (
            (slot.kind, bool(slot.anatomy)) == (other.kind, bool(other.anatomy))
            and roots_of(slot.subject) == roots_of(other.subject)
            and not are_opposed(slot.subject, other.subject, self._wording)
            and len(lines & others) <= _MAX_SHARED_LINES * min(len(lines), len(others))
        )

    def tidy(self, slots: Sequence[Slot]) -> list[Slot]:
        chooser = ValueChooser(self._pool, self._wording, self._vocabulary, self._settings.min_support)
        by_subject: dict[str, list[Slot]] = defaultdict(list)
        for slot in slots:
            by_subject[slot.subject].append(slot)
        tidied = [one for name, own in by_subject.items() for one in chooser.tidy(own, self._subjects[name])]
        return [self._by_support(replace(slot, codes=self._codes(slot))) for slot in tidied]

    def _by_support(self, slot: Slot) -> Slot:
        """With one inflection of each term, and the commonest first, since only so many are kept."""
        counts: Counter[str] = Counter()
        for member in slot.members:
            counts[self._finder.term(member)] += self._pool.supports[member]

        def ranked(words: Sequence[str]) -> tuple[str, ...]:
            first: dict[tuple[str, ...], str] = {}
            for word in sorted(words, key=lambda word: (-counts[word], word)):
                first.setdefault(tuple(map(self._wording.stem, word.split(" + "))), word)
            return tuple(first.values())

        return replace(slot, terms=ranked(slot.terms), anatomy=ranked(slot.anatomy))

    def _codes(self, slot: Slot) -> tuple[str, ...]:
        entry = self._subjects[slot.subject].entry
        is_own = entry is not None and not slot.attribute and slot.subject == self._finder.name_of(entry)
        return entry.codes if entry and is_own else ()
