"""Slots without a language model: one for each thing that the spans name, and one for each property."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from conceptkit.astar.corpus.spans import APPEARANCE, LOCATION, NUMBER, PRESENCE, TYPE, SpanPool
from conceptkit.astar.rules.sites import sites_of_spans
from conceptkit.astar.rules.subjects import Core, Vocabulary
from conceptkit.astar.rules.synonyms import Similarity
from conceptkit.astar.rules.wording import Wording, joined
from conceptkit.astar.template.slots import Slot


class SlotMaker:
    def __init__(self, pool: SpanPool, wording: Wording, similarity: Similarity, min_support: int) -> None:
        self._pool, self._wording, self._min_support = pool, wording, min_support
        self._vocabulary = vocabulary = Vocabulary(pool, wording, min_support)
        self._wordings = cache(self._list_wordings)
        self._terms: dict[Core, Counter[str]] = defaultdict(Counter)
        #: Positive where the reports treat it as a structure, negative where as a finding.
        self._votes: dict[Core, float] = defaultdict(float)
        for span, support in zip(pool.spans, pool.supports, strict=True):
            core, term, _ = vocabulary.read(span.entity)
            self._terms[core][term] += support
            if not span.substructure:
                self._votes[core] += support * (4 if wording.is_normal(span.value) else 1)
            elif span.attribute == PRESENCE and self._is_vague(term):  # "No bony abnormality" may be either.
                self._votes[core] -= 0.4 * support
            elif span.attribute == PRESENCE:
                self._votes[core] -= support * (1 if span.value == "present" else 5)
            if span.attribute == PRESENCE and span.structure:
                self._votes[vocabulary.read(span.structure).core] += 2 * support
        self._is_structure = cache(self._names_structure)
        self._structures = {span.structure for span in pool.spans}
        self._names = {core: self._name(core) for core in self._terms}
        organs = {core: name for core, name in self._names.items() if self._is_structure(core)}
        self._sites = sites_of_spans(pool, vocabulary, organs, wording, similarity, min_support)
        self._site_words: dict[tuple[Core, Core], Counter[str]] = defaultdict(Counter)
        for member, (organ, word) in sorted(self._sites.items()):
            core = vocabulary.read(pool.spans[member].entity).core
            self._site_words[core, organ][word] += pool.supports[member]

    def slots(self, members: Iterable[int]) -> list[Slot]:
        """Part one cluster by what its spans are about."""
        parts: dict[tuple[Core, Core], list[int]] = defaultdict(list)
        for member in members:
            organ, _ = self._sites.get(member, ((), ""))
            parts[self._vocabulary.read(self._pool.spans[member].entity).core, organ].append(member)
        return [slot for (core, organ), own in parts.items() for slot in self._slots_of(core, organ, own)]

    def is_a_thing(self, slot: Slot) -> bool:
        """False for a word like "area", for an adjective, and for a noun that only happens to recur."""
        wording, name = self._wording, slot.subject
        if wording.entry(name)[0] in ("part", "vague", "aspect") or name in wording.empty_parts:
            return False
        if (
            slot.kind in ("categorical", "presence")
            or wording.is_disease(name)
            or wording.head_class(name) == "finding"
        ):
            return True
        if " " not in name and (
            wording.is_adjective(name) or (not slot.anatomy and self._vocabulary.mostly_modifies(name))
        ):
            return False
        spans = [self._pool.spans[member] for member in slot.members]
        is_described = any(span.value != "present" and span.attribute != LOCATION for span in spans)
        return is_described or self._pool.support(slot.members) >= 2 * self._min_support

    def _is_vague(self, term: str) -> bool:
        return self._wording.head_class(term) == "vague"

    def _names_structure(self, core: Core) -> bool:
        return self._votes[core] > 0 and not any(
            self._wording.head_class(term) in ("finding", "device") for term in self._terms[core]
        )

    def _name(self, core: Core) -> str:
        """The commonest wording that can head a field: a noun, and for a structure not "... disease"."""
        terms, is_structure = self._terms[core], self._is_structure(core)

        def fitness(term: str) -> float:
            is_adjective = self._wording.head == "last" and self._wording.is_adjective(term.split()[-1])
            is_kind = term.startswith(tuple(self._wording.kind_prefixes))
            vagueness = (0.01 if is_structure else 0.5) if self._is_vague(term) else 1
            return terms[term] * (0.05 if is_adjective else 1) * (0.3 if is_kind else 1) * vagueness

        commonest = max(sorted(terms), key=fitness)
        form = self._wording.language.heading
        inflections = [
            t for t in sorted(terms) if form(t) == form(commonest) and 5 * terms[t] >= terms[commonest]
        ]
        return (
            commonest
            if is_structure or self._is_vague(commonest)
            else min(inflections, key=lambda t: (len(t), -terms[t]))
        )

    def _list_wordings(self, core: Core) -> list[str]:
        """Its name first. The reader finds inflections, so one form of each is enough."""
        wording, terms, name = self._wording, self._terms[core], self._names[core]
        ranked = [name, *sorted(terms, key=lambda term: (-terms[term], term))]
        bare = self._bare_modifiers(core, ranked)
        if self._is_structure(core):
            ranked = [term for term in ranked if not self._is_vague(term)]
        elif self._is_vague(name):
            ranked = [term for term in ranked if self._is_vague(term) or wording.is_disease(term)]
        # A bare "fluid" or "node" would also be found in every other kind of it.
        if len(wording.split(name)) > 1 and not wording.head_class(name):
            ranked = [term for term in ranked if wording.entry(term)[0] != "finding"]
        if self._vocabulary.usual_modifier(core[0]) and not self._vocabulary.stands_alone(core[0]):
            ranked = [term for term in ranked if len(wording.split(term)) > 1 or term == name]
        first: dict[str, str] = {}
        for term in [*ranked, *bare] or [name]:
            first.setdefault(wording.language.heading(term), term)
        return list(first.values())

    def _bare_modifiers(self, core: Core, terms: list[str]) -> list[str]:
        """Such as "degenerative" and "osseous", which say it alone whatever empty word follows."""
        wording = self._wording
        if len(core) > 1 or not (self._is_structure(core) or self._vocabulary.only_names(core[0])):
            return []
        words = [
            word for term in terms if wording.head_class(term) in ("vague", "aspect") for word in term.split()
        ]
        return [word for word in words if wording.stem(word) == core[0] and not wording.entry(word)[0]]

    def _slots_of(self, core: Core, organ: Core, members: list[int]) -> Iterator[Slot]:
        subject, is_structure = self._names[core], self._is_structure(core)
        words = tuple(self._wordings(core))
        if organ:
            [(site, _)] = self._site_words[core, organ].most_common(1)
            subject = joined(self._wording.head_first([subject, site]))
            places = dict.fromkeys([*self._site_words[core, organ], *self._wordings(organ)])
            words = (subject, *(f"{place} + {word}" for word in words for place in places))
        terms, anatomy = ((), words) if is_structure else (words, ())
        values: dict[tuple[str, str], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        stated = []
        for member in members:
            span = self._pool.spans[member]
            unit = span.value.removeprefix(NUMBER).strip() if span.type == "numerical" else ""
            if is_structure and span.attribute in (LOCATION, "side"):
                continue
            if span.attribute != PRESENCE:
                values[span.attribute, unit][span.value].append(member)
            elif (
                span.value != "absent"
                and span.entity not in self._structures
                and not organ
                and (rest := self._vocabulary.read(span.entity).rest)
            ):
                values[APPEARANCE if is_structure else TYPE, ""][rest].append(member)
            if span.attribute == PRESENCE or not span.substructure:
                stated.append(member)
        if stated:
            is_device = self._wording.head_class(subject) == "device"
            yield Slot(subject, "", "presence" if is_device else "graded", frozenset(stated), terms, anatomy)
        for (attribute, unit), found in values.items():
            own = frozenset(member for some in found.values() for member in some)
            label = self._wording.label(attribute)
            if unit:
                yield Slot(subject, label, "numerical", own, terms, anatomy, unit=unit)
            else:
                yield Slot(subject, label, "categorical", own, terms, anatomy, dict.fromkeys(found, ()))

    def value_supports(self, slot: Slot) -> Counter[str]:
        """How many sources stand behind each wording of a value."""
        members: dict[str, list[int]] = defaultdict(list)
        for member in slot.members:
            span = self._pool.spans[member]
            said = self._vocabulary.read(span.entity).rest if span.attribute == PRESENCE else span.value
            members[said].append(member)
        return Counter({value: self._pool.support(own) for value, own in sorted(members.items())})
