"""What each span is about, and under which organ: by the vocabulary, and for its gaps by the corpus."""

from collections import Counter, defaultdict
from functools import cache
from itertools import product
from typing import NamedTuple

from conceptkit.astar.corpus.spans import CATEGORY, PRESENCE, SpanPool
from conceptkit.astar.rules.groups import entry_of
from conceptkit.astar.rules.wording import InductionWords, joined, load_layout
from conceptkit.structuring.vocabulary import Vocabulary, VocabularyEntry

#: Of a finding's placed mentions: the share from which one organ takes the unplaced ones too, and the share
#: from which another organ gets a field of its own.
_USUAL_SHARE, _OWN_SHARE = 0.6, 0.15
#: Reports are about one organ if it has this share of what they place.
_EXAMINED_SHARE = 0.75
#: A noun that stands alone less often than this, as "node" does, names nothing without its modifier.
_MIN_BARE_SHARE = 0.12
#: Of a finding, this many are tried beside the names of its place.
_MAX_WORDINGS = 3


class Subject(NamedTuple):
    """A finding or a structure that may become a field. `organ` is the name of its group, or ""."""

    name: str
    entry: VocabularyEntry | None = None
    organ: str = ""


class SubjectFinder:
    """`subjects[member]` is what that span of the pool is about."""

    def __init__(
        self, pool: SpanPool, wording: InductionWords, vocabulary: Vocabulary, min_support: int
    ) -> None:
        self._pool, self._wording, self._vocabulary = pool, wording, vocabulary
        self._min_support, self._layout = min_support, load_layout()
        self.core, self._located = cache(self._core), cache(self._find_located)
        #: For the words that the vocabulary lacks: the support of each whole phrase, and of each ending.
        self._whole: Counter[tuple[str, ...]] = Counter()
        self._endings: Counter[tuple[str, ...]] = Counter()
        for span, support in zip(pool.spans, pool.supports, strict=True):
            if (span.attribute in (PRESENCE, CATEGORY) or not span.substructure) and not self.entry(
                span.entity
            ):
                stems = self._stems(span.entity)
                self._whole[stems] += support
                self._endings.update({stems[:length]: support for length in range(1, len(stems) + 1)})
        bases: dict[VocabularyEntry | str, list[int]] = defaultdict(list)
        for member, span in enumerate(pool.spans):
            bases[self._base(span.entity)].append(member)
        self._bases = bases
        self._names = {base: self._name(base, members) for base, members in bases.items()}
        self._structures = {base for base, members in bases.items() if self._is_structure(base, members)}
        self._examined = self._examined_organ()
        self.subjects: dict[int, Subject] = {}
        # General findings first, since one may lend its name to its kind in the examined organ.
        for base in sorted(bases, key=lambda base: isinstance(base, str) or not self._is_anywhere(base)):
            self.subjects |= self._parted(base, bases[base])
        self._place_by_company()
        #: The one subject that each word stands for where no place is named.
        self._bare: dict[VocabularyEntry | str, str] = {}
        for base, members in bases.items():
            names = {self.subjects[member].name for member in members}
            unplaced = {self.subjects[one].name for one in members if not pool.spans[one].structure}
            kinds = () if isinstance(base, str) else vocabulary.narrower(base)
            homes = {self.subjects[one].organ for each in (base, *kinds) for one in bases.get(each, ())}
            is_sole = len(names) == len(homes) == 1 and (isinstance(base, str) or not self._needs_place(base))
            self._bare[base] = min(names if is_sole else unplaced, default="")

    def term(self, member: int) -> str:
        """The term that finds a span's subject: "rib + fracture", if other fractures have another field."""
        span, subject = self._pool.spans[member], self.subjects[member]
        base, word = self._base(span.entity), self.core(span.entity)
        is_own = subject.name in (self._bare[base], self._names[base]) or not span.substructure
        return word if is_own or " + " in word else f"{self.core(span.structure)} + {word}"

    def _place_by_company(self) -> None:
        """A word that the vocabulary lacks lies in the organ that most of its sentences are about."""
        pool = self._pool
        organs: dict[int, set[str]] = defaultdict(set)
        unknown: dict[Subject, list[int]] = defaultdict(list)
        for member, subject in self.subjects.items():
            if not subject.entry:
                unknown[subject].append(member)
            for line in pool.lines[member] if subject.entry and subject.organ else ():
                organs[line].add(subject.organ)
        for subject, members in unknown.items():
            lines = pool.lines_of(members)
            counts = Counter(organ for line in lines for organ in sorted(organs[line]))
            for organ, count in counts.most_common(1) if subject.organ in ("", self._examined) else ():
                if count >= _USUAL_SHARE * len(lines):
                    self.subjects |= dict.fromkeys(members, subject._replace(organ=organ))

    def is_structure(self, subject: Subject) -> bool:
        """Whether reports call it normal or abnormal, rather than present or absent."""
        return (subject.entry or self._base(subject.name)) in self._structures

    def name_of(self, entry: VocabularyEntry) -> str:
        """What the template calls an entry."""
        return self._names.get(entry) or self._wording.name_of(entry)

    def _base(self, phrase: str) -> VocabularyEntry | str:
        """Its entry, or else its stems. "Cardiopulmonary disease" and "cardiopulmonary process" have the same."""
        wording = self._wording
        telling = [word for word in self.core(phrase).split() if wording.entry(word)[0] != "vague"]
        return self.entry(phrase) or wording.stem(" ".join(telling))

    def entry(self, phrase: str) -> VocabularyEntry | None:
        """The vocabulary's entry for a phrase."""
        return entry_of(phrase, self._vocabulary, self._wording.code)

    def _stems(self, phrase: str) -> tuple[str, ...]:
        return tuple(map(self._wording.stem, self._wording.head_first(phrase.split())))

    def _core(self, phrase: str) -> str:
        """The words that name it: the fewest around its head that the corpus also uses on their own."""
        wording, stems = self._wording, self._stems(phrase)
        if self.entry(phrase) or not phrase:
            return phrase
        words = wording.head_first(phrase.split())
        shortest = 1 + (len(words[0]) == 1 or wording.entry(words[0])[0] == "vague")
        for length in range(shortest, len(stems)):
            is_alone = self._whole[stems[:length]] >= max(2, _MIN_BARE_SHARE * self._endings[stems[:length]])
            if is_alone or wording.is_disease(words[0]):
                return joined(wording.head_first(words[:length]))
        return joined(phrase.split())

    def _name(self, base: VocabularyEntry | str, members: list[int]) -> str:
        """The vocabulary's name if the reports ever use it, or else their shortest common noun for it."""
        wording = self._wording
        counts: Counter[str] = Counter()
        for member in members:
            counts[self.core(self._pool.spans[member].entity)] += self._pool.supports[member]
        if isinstance(base, VocabularyEntry):
            listed = {
                wording.stem(one): one for one in reversed(base.wordings(wording.code)) if one.islower()
            }
            used = [listed.get(wording.stem(name), "") for name, _ in counts.most_common()]
            is_part = self.organ_of(base) != base.name and " " in used[0]
            is_other = wording.name_of(base) not in used and (base.kind != "anatomy" or is_part) and used[0]
            is_noun = is_other and not any(map(wording.is_adjective, wording.head_first(used[0].split())[:1]))
            is_narrower = any(used[0] in one.wordings(wording.code) for one in base.covers)
            return (
                used[0]
                if is_noun and not is_narrower and used[0] not in wording.name_of(base)
                else wording.name_of(base)
            )
        common = (name for name, count in counts.items() if 2 * count >= max(counts.values()))
        return min(common, key=lambda name: (len(name), name))

    def _is_structure(self, base: VocabularyEntry | str, members: list[int]) -> bool:
        if isinstance(base, VocabularyEntry):
            return base.kind == "anatomy"
        spans = self._pool.spans
        judged = [member for member in members if not spans[member].substructure]
        denied = [member for member in members if spans[member].value == "absent"]
        least = max(self._pool.support(denied), self._pool.support(members) / 4)
        return self._pool.support(judged) > least

    def organ_of(self, entry: VocabularyEntry | None) -> str:
        """The organ that an entry lies in, or its region if it lies in none."""
        names = [part.name for part in self._vocabulary.location(entry)] if entry else []
        listed = [self._layout.groups[name] for name in names if name in self._layout.groups]
        return next(
            iter(
                [*listed[::-1], *(name for name in names if name not in self._layout.regions), *names[::-1]]
            ),
            "",
        )

    def _place(self, phrase: str) -> str:
        if entry := self.entry(phrase):
            return self.organ_of(entry)
        stem = self._base(phrase) if phrase else ""
        return self._names[stem] if stem in self._structures else ""

    def _is_anywhere(self, entry: VocabularyEntry | None) -> bool:
        return entry is None or not entry.organ or entry.name in self._layout.anywhere

    def _examined_organ(self) -> str:
        """The one organ that these reports are mostly about, if there is one."""
        counts: Counter[str] = Counter()
        for span, support in zip(self._pool.spans, self._pool.supports, strict=True):
            entry = self.entry(span.entity)
            organ = self.organ_of(self.entry(span.structure) if self._is_anywhere(entry) else entry)
            roots = self._vocabulary.location(self._vocabulary[organ])[:1] if organ else ()
            if (
                any(root.name not in self._layout.everywhere for root in roots)
                and organ not in self._layout.regions
            ):
                counts[organ] += support
        return next(
            (organ for organ, count in counts.most_common(1) if count > _EXAMINED_SHARE * counts.total()), ""
        )

    def _find_located(self, entry: VocabularyEntry, place: str) -> VocabularyEntry | None:
        """The vocabulary's own entry for a finding in a place, as pleural effusion is for an effusion."""
        vocabulary = self._vocabulary
        site = self.entry(place) or (vocabulary[place] if place in vocabulary else None)
        for part in vocabulary.location(site)[::-1] if site else ():
            for code in dict.fromkeys(["en", self._wording.code]):
                for one, other in product(part.wordings(code), entry.wordings(code)[:_MAX_WORDINGS]):
                    found = [*vocabulary.lookup(joined([one, other]), code)]
                    found += filter(None, [entry_of(f"{other} + {one}", vocabulary, code)])
                    if kinds := [kind for kind in found if kind is not entry and kind.kind == entry.kind]:
                        return kinds[0]
        # The dilatation of a mammary duct has a name that holds neither word.
        is_part = site and self._needs_place(entry) and self.organ_of(site) != site.name
        kinds = [kind for kind in vocabulary.narrower(entry) if is_part and site and kind.organ == site.name]
        return kinds[0] if len(kinds) == 1 else None

    def _parted(self, base: VocabularyEntry | str, members: list[int]) -> dict[int, Subject]:
        """A cyst of the liver and one of the kidney are two subjects. Unplaced mentions go to the usual organ."""
        spans, name = self._pool.spans, self._names[base]
        entry = base if isinstance(base, VocabularyEntry) else None
        if base in self._structures:
            inner = (self.organ_of(self.entry(word)) for word in name.split())
            organ = self.organ_of(entry) or next(filter(None, inner), self._examined)
            return dict.fromkeys(members, Subject(name, entry, organ or name * (not self._knows_anatomy)))
        if (
            entry
            and (entry.kind in ("device", "procedure") or not self._is_anywhere(entry))
            and not self._needs_place(entry)
        ):
            kinds = {member: self._located(entry, spans[member].structure) for member in members}
            return {member: self._of_entry(kind or entry) for member, kind in kinds.items()}
        by_site: dict[str, list[int]] = defaultdict(list)
        for member in members:
            # The organ is too coarse for a thickening: that of a valve is not that of the pericardium.
            part = self.entry(spans[member].structure) if self._needs_place(entry) else None
            by_site[part.name if part else self._place(spans[member].structure)].append(member)
        supports = Counter({site: self._pool.support(own) for site, own in by_site.items() if site})
        floor = max(
            self._min_support, _OWN_SHARE * supports.total(), _OWN_SHARE / 2 * self._pool.support(members)
        )
        apart = {site for site, n in supports.items() if n >= floor and site not in self._layout.regions}
        usual = self._usual_organ(entry, supports, self._pool.support(members))
        subjects = {}
        for stated, own in by_site.items():
            site = stated if stated in apart else usual
            organ = self.organ_of(self._vocabulary[site]) if site in self._vocabulary else site
            [(word, _)] = Counter(
                self.core(spans[member].structure) for member in by_site.get(site, own)
            ).most_common(1)
            for member in own:
                kind = entry and (self._located(entry, spans[member].structure) or self._located(entry, site))
                is_lesion = entry and self._vocabulary.is_a(entry, "lesion") and apart <= {usual}
                if kind and is_lesion and self.organ_of(kind) == self._examined == usual:
                    # In reports of the thyroid alone, a nodule needs no other name.
                    subjects[member] = Subject(name, kind, usual)
                    self._names[kind] = name
                elif kind:
                    subjects[member] = self._of_entry(kind)
                elif site != usual:
                    subjects[member] = Subject(joined(self._wording.head_first([name, word])), entry, organ)
                else:
                    subjects[member] = Subject(name, entry, organ)
        return subjects

    def _usual_organ(self, entry: VocabularyEntry | None, placed: Counter[str], support: int) -> str:
        """Where the reports mostly put it, by its place or by naming a kind of it, such as pleural effusion."""
        if entry and self._needs_place(entry):
            is_usual = support > _OWN_SHARE * self._pool.corpus.size and len(placed) < 3
            return self._examined if is_usual and self._located(entry, self._examined) else ""
        counts = Counter({organ: n for organ, n in placed.items() if organ not in self._layout.regions})
        for kind in self._vocabulary.narrower(entry) if entry else ():
            if kind in self._bases and not self._is_anywhere(kind):
                counts[self.organ_of(kind)] += self._pool.support(self._bases[kind])
        least = max(self._min_support, _USUAL_SHARE * counts.total(), _OWN_SHARE * support)
        usual = [organ for organ, n in counts.items() if n >= least]
        return usual[0] if usual else self._examined or self.organ_of(entry)

    def _needs_place(self, entry: VocabularyEntry | None) -> bool:
        return entry is not None and entry.name in self._layout.need_a_place

    @property
    def _knows_anatomy(self) -> bool:
        return "chest" in self._vocabulary

    def _of_entry(self, entry: VocabularyEntry) -> Subject:
        return Subject(self.name_of(entry), entry, self.organ_of(entry))
