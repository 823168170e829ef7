"""The radiology vocabulary in `templates/vocabulary/`: findings, anatomy, devices and their descriptors."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from itertools import product
from typing import Any, Literal

import yaml

from conceptkit.core.resources import TEMPLATES
from conceptkit.structuring.text.language import load_language
from conceptkit.structuring.text.tokens import TOKEN, fold, is_unspaced, words

type EntryKind = Literal["finding", "anatomy", "device", "procedure", "property", "value"]
type Entries = tuple[VocabularyEntry, ...]

#: The kinds of entry that a report can affirm or deny.
FINDABLE: tuple[EntryKind, ...] = ("finding", "device", "procedure")

_SECTIONS: dict[str, EntryKind] = {
    "anatomy": "anatomy",
    "findings": "finding",
    "devices": "device",
    "procedures": "procedure",
    "properties": "property",
}


@dataclass(frozen=True, eq=False)
class VocabularyEntry:
    """One thing that reports speak of, with its wordings and its links to other entries, by name."""

    name: str
    kind: EntryKind
    #: What it is a kind of. For anatomy, what it is a part of, and for a value, its property.
    broader: tuple[str, ...] = ()
    #: Empty for what can lie anywhere.
    organ: str = ""
    opposite: str = ""
    #: The findings that it hints at without stating them.
    suggests: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()
    #: Whether it is still there in a patient who is "status post" it.
    lasts: bool = False
    #: Of a region: the other regions that its examinations show in part.
    beside: tuple[str, ...] = ()
    #: Of a property: the things that have it, with their narrower kinds. Empty means any finding.
    describes: tuple[str, ...] = ()
    values: Entries = field(default=(), repr=False)
    #: The narrower things that have no entry of their own, such as a glioblastoma. Their words find this one.
    covers: Entries = field(default=(), repr=False)
    #: The entry as its file has it. Its lists of words are spelt out only when asked for.
    written: Mapping[str, Any] = field(default_factory=dict, repr=False)

    def wordings(self, language: str) -> tuple[str, ...]:
        """The plain phrases that name it, the preferred one first."""
        own = [self.name] if language == "en" else []
        covered = (wording for each in self.covers for wording in each.wordings(language))
        return _phrases([*own, *self.written.get(language, ()), *covered])

    def abbreviations(self, language: str) -> tuple[str, ...]:
        """Those that name it only in capitals, such as "PE"."""
        return self._listed("abbr", language)

    def short_names(self, language: str) -> tuple[str, ...]:
        """Those that name it only in an examination of its region, as "effusion" does in the chest."""
        return self._listed("short", language)

    def misspellings(self, language: str) -> tuple[str, ...]:
        """Slips that are real words, which no spelling check would catch."""
        return self._listed("misspelt", language)

    def exclusions(self, language: str) -> tuple[str, ...]:
        """Phrases that hold one of its wordings but mean something else."""
        return self._listed("not", language)

    def patterns(self, language: str) -> tuple[str, ...]:
        """Terms of the form `a + b`, whose parts may stand apart in a phrase."""
        return self._listed("apart", language)

    def words_with_organ(self, language: str) -> tuple[str, ...]:
        """Those that state it beside any name of its organ, as "enlarged" does for a goiter."""
        return self._listed("with", language)

    def _listed(self, key: str, language: str) -> tuple[str, ...]:
        return _phrases(self.written.get(key if language == "en" else f"{language} {key}", ()))


def _phrases(patterns: Iterable[str]) -> tuple[str, ...]:
    """Each way to read the patterns.

    >>> _phrases(["soft_tissue|free air|", "肝 脏| 肿大"])
    ('soft tissue air', 'soft tissue', 'free air', 'free', '肝脏肿大', '肝肿大')
    """
    phrases = (
        ("" if is_unspaced(pattern) else " ").join(filter(None, choice)).replace("_", " ")
        for pattern in patterns
        for choice in product(*(word.split("|") for word in pattern.split()))
    )
    return tuple(dict.fromkeys(phrases))


class Vocabulary:
    """Entries, found by name, by wording or by their links.

    >>> vocabulary = load_vocabulary()
    >>> [entry] = vocabulary.lookup("Subdural haematomas", "en")
    >>> vocabulary.is_a(entry, "hemorrhage"), [part.name for part in vocabulary.location(entry)]
    (True, ['head', 'brain', 'extra-axial space'])
    """

    def __init__(self, entries: Iterable[VocabularyEntry]) -> None:
        self._named = {entry.name: entry for entry in entries}
        self.entries: Entries = tuple(
            each for entry in self._named.values() for each in (entry, *entry.values)
        )
        self._children: dict[str, list[VocabularyEntry]] = {}
        for entry in self._named.values():
            for name in entry.broader:
                self._children.setdefault(name, []).append(entry)
        self._index = cache(lambda language: _WordingIndex(self.entries, language))

    def __getitem__(self, name: str) -> VocabularyEntry:
        return self._named[name]

    def __contains__(self, name: object) -> bool:
        return name in self._named

    def lookup(self, phrase: str, language: str) -> Entries:
        """The entries that a whole phrase names, in any case or inflection."""
        return self._index(language).lookup(TOKEN.findall(phrase))

    def meaning(self, phrase: str, language: str) -> Entries:
        """As `lookup`, but a phrase that an entry only `covers` stands for that narrower thing alone.

        >>> vocabulary = load_vocabulary()
        >>> vocabulary.lookup("GBM", "en")[0].name, vocabulary.meaning("GBM", "en")[0].wordings("en")
        ('glioma', ('glioblastoma', 'GBM'))
        """
        stems = self.stems(phrase, language)

        def is_meant(entry: VocabularyEntry) -> bool:
            return any(self.stems(wording, language) == stems for wording in entry.wordings(language))

        return tuple(next(filter(is_meant, entry.covers), entry) for entry in self.lookup(phrase, language))

    def find(self, tokens: Sequence[str], language: str) -> list[tuple[int, int, Entries]]:
        """The longest matches from left to right, as (first token, token after the last, entries)."""
        return list(self._index(language).find(tokens))

    def stems(self, phrase: str, language: str) -> tuple[str, ...]:
        """The form in which phrases are compared."""
        return self._index(language).stems(TOKEN.findall(phrase))

    def words(self, language: str) -> frozenset[str]:
        """Every folded word of every wording. A Chinese wording counts as one word."""
        return self._index(language).words

    def broader(self, entry: VocabularyEntry) -> Entries:
        """All that it is a kind or a part of, the nearest first."""
        return _reach(entry, lambda each: map(self.__getitem__, each.broader))

    def narrower(self, entry: VocabularyEntry) -> Entries:
        """All its kinds or parts, the nearest first."""
        return () if entry.kind == "value" else _reach(entry, lambda each: self._children.get(each.name, ()))

    def is_a(self, entry: VocabularyEntry, name: str) -> bool:
        """Whether it is the entry of that name, or one of its kinds or parts."""
        return any(each is self._named.get(name) for each in (entry, *self.broader(entry)))

    def location(self, entry: VocabularyEntry) -> Entries:
        """Its anatomy, from the region down to the part. Empty for what can lie anywhere."""
        part = entry if entry.kind == "anatomy" else self._named.get(entry.organ)
        return (*self.broader(part)[::-1], part) if part else ()

    def region(self, entry: VocabularyEntry) -> str:
        """Such as "head". Empty for what can lie anywhere, and for bones, vessels and soft tissues."""
        return next((part.name for part in self.location(entry)[:1] if "beside" in part.written), "")

    def properties(self, entry: VocabularyEntry) -> Entries:
        """The properties that can describe it."""
        kinds = {each.name for each in (entry, *self.broader(entry))}
        return tuple(
            each
            for each in self._named.values()
            if each.kind == "property" and (not each.describes or not kinds.isdisjoint(each.describes))
        )


def _reach(start: VocabularyEntry, step: Callable[[VocabularyEntry], Iterable[VocabularyEntry]]) -> Entries:
    reached = [start]
    for entry in reached:
        reached += [each for each in step(entry) if each not in reached]
    return tuple(reached[1:])


class _WordingIndex:
    """One language's wordings by the stems of their words. A mere exclusion names no entry."""

    def __init__(self, entries: Entries, language: str) -> None:
        rules = load_language(language)
        self._stem = lru_cache(1 << 16)(lambda token: rules.stem(rules.spell(token)))
        self._wordings = {entry: entry.wordings(language) for entry in entries}
        self._named: dict[tuple[str, ...], Entries] = {}
        self._capitals: dict[str, Entries] = {}
        for entry, wordings in self._wordings.items():
            for wording in (*wordings, *entry.misspellings(language)):
                key = self.stems(TOKEN.findall(wording))
                if entry not in (named := self._named.get(key, ())):
                    self._named[key] = (*named, entry)
            for abbreviation in entry.abbreviations(language):
                self._capitals[abbreviation] = (*self._capitals.get(abbreviation, ()), entry)
        self._excluded: dict[tuple[str, ...], list[VocabularyEntry]] = {}
        for entry in entries:
            for exclusion in entry.exclusions(language):
                self._excluded.setdefault(self.stems(TOKEN.findall(exclusion)), []).append(entry)

    def stems(self, tokens: Sequence[str]) -> tuple[str, ...]:
        return tuple(map(self._stem, tokens))

    @cached_property
    def _starts(self) -> set[tuple[str, ...]]:
        return {key[:end] for key in (*self._named, *self._excluded) for end in range(1, len(key) + 1)}

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(
            word
            for wordings in self._wordings.values()
            for wording in wordings
            for word in ([fold(wording)] if is_unspaced(wording) else words(wording))
        )

    def lookup(self, tokens: Sequence[str]) -> Entries:
        return self._capitals.get("".join(tokens)) or self._named.get(self.stems(tokens), ())

    def find(self, tokens: Sequence[str]) -> Iterator[tuple[int, int, Entries]]:
        stems = self.stems(tokens)
        excluded_until: dict[VocabularyEntry, int] = {}
        free = 0
        for start, token in enumerate(tokens):
            matches = [(start + 1, self._capitals.get(token, ()))]
            end = start + 1
            while end <= len(stems) and stems[start:end] in self._starts:
                matches.append((end, self._named.get(stems[start:end], ())))
                excluded_until |= dict.fromkeys(self._excluded.get(stems[start:end], ()), end)
                end += 1
            for end, named in reversed(matches) if start >= free else ():
                if entries := tuple(entry for entry in named if excluded_until.get(entry, 0) < end):
                    yield start, end, entries
                    free = end
                    break


@cache
def load_vocabulary() -> Vocabulary:
    """The vocabulary that ships with conceptkit."""
    stated: dict[str, tuple[EntryKind, dict[str, Any]]] = {}
    for path in sorted((TEMPLATES / "vocabulary").glob("*.yaml")):
        # These files are ours and the tests check them, so the quickest loader will do.
        for section, entries in yaml.load(path.read_bytes(), yaml.CBaseLoader).items():
            stated |= {name: (_SECTIONS[section], keys) for name, keys in entries.items()}

    @cache
    def linked(name: str) -> VocabularyEntry:
        entry = _entry(name, *stated[name])
        parents = [linked(parent) for parent in entry.broader]
        if entry.kind == "anatomy":
            return _with_covered(entry)
        lasts = entry.kind in ("device", "procedure") or any(parent.lasts for parent in parents)
        inheriting = replace(
            entry,
            organ=entry.organ or next((parent.organ for parent in parents if parent.organ), ""),
            suggests=entry.suggests or tuple(name for parent in parents for name in parent.suggests),
            lasts=entry.written["lasts"] == "true" if "lasts" in entry.written else lasts,
        )
        return _with_covered(inheriting)

    return Vocabulary(_with_opposites([linked(name) for name in stated]))


def _entry(name: str, kind: EntryKind, keys: dict[str, Any]) -> VocabularyEntry:
    def names(key: str) -> tuple[str, ...]:
        return (listed,) if isinstance(listed := keys.get(key, ()), str) else tuple(listed)

    values = [_entry(value, "value", own | {"is": name}) for value, own in keys.get("values", {}).items()]
    return VocabularyEntry(
        name,
        kind,
        broader=names("in" if kind == "anatomy" else "is"),
        organ="" if kind == "anatomy" else keys.get("in", ""),
        opposite=keys.get("opposite", ""),
        suggests=names("suggests"),
        codes=names("codes"),
        beside=names("beside"),
        describes=names("of"),
        values=_with_opposites(values),
        written=keys,
    )


def _with_covered(entry: VocabularyEntry) -> VocabularyEntry:
    """Under `covers`, a list holds the wordings of one thing, and a plain pattern names one in each reading."""
    things = [
        wordings
        for item in entry.written.get("covers", ())
        for wordings in (zip(_phrases([item])) if isinstance(item, str) else [_phrases(item)])
    ]
    covers = (
        VocabularyEntry(name, entry.kind, (entry.name,), entry.organ, written={"en": others})
        for name, *others in things
    )
    return replace(entry, covers=tuple(covers)) if things else entry


def _with_opposites(entries: list[VocabularyEntry]) -> Entries:
    """A file states each pair of opposites on one side only."""
    other = {entry.opposite: entry.name for entry in entries if entry.opposite}
    return tuple(
        replace(entry, opposite=other[entry.name]) if entry.name in other and not entry.opposite else entry
        for entry in entries
    )
