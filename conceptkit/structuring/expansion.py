"""Gives a schema's concepts the words that the vocabulary knows for them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product, starmap
from typing import NamedTuple

from conceptkit.core.resources import TEMPLATES
from conceptkit.core.schema.concepts import Concept, Schema, in_language
from conceptkit.core.yaml_text import read_yaml
from conceptkit.structuring.text.language import load_language
from conceptkit.structuring.text.lexicon import plain_terms, spellings
from conceptkit.structuring.text.tokens import TOKEN
from conceptkit.structuring.vocabulary import FINDABLE, Entries, EntryKind, VocabularyEntry, load_vocabulary

#: The reader finds a bare name by its words in any order, if there are no more than this.
MAX_NAME_PARTS = 3


class Addition(NamedTuple):
    """What the vocabulary adds to one concept."""

    terms: Sequence[str] = ()
    weak_terms: Sequence[str] = ()
    anatomy: Sequence[str] = ()
    exclusions: Sequence[str] = ()
    #: Pairs of a categorical concept's value and another word for it.
    values: Sequence[tuple[str, str]] = ()


def expand(schema: Schema, language: str) -> Schema:
    """The schema as the rule reader uses it for reports in `language`.

    >>> schema = Schema(name="head", concepts=[Concept(name="hemorrhage")])
    >>> {"hematoma", "SAH"} <= set(expand(schema, "en")["hemorrhage"].terms)
    True
    """
    added = additions(schema, language)

    def expanded(concept: Concept) -> Concept:
        if concept.concepts:
            return concept.model_copy(update={"concepts": list(map(expanded, concept.concepts))})
        addition = added.get(concept.name, Addition())
        update: dict[str, object] = {
            key: [*in_language(getattr(concept, key), language), *more]
            for key in ("terms", "weak_terms", "anatomy", "exclusions")
            if (more := getattr(addition, key))
        }
        update["values"] = {
            value: [*in_language(own, language), *(word for of, word in addition.values if of == value)]
            for value, own in concept.values.items()
        }
        return concept.model_copy(update=update)

    return schema.model_copy(update={"concepts": list(map(expanded, schema.concepts))}) if added else schema


def additions(schema: Schema, language: str) -> dict[str, Addition]:
    """By concept, the words that the vocabulary adds. Empty if the schema turns the vocabulary off."""
    if not schema.vocabulary:
        return {}
    expander = _Expander(language, regions_of(schema, language))
    added = {leaf.name: expander.addition(leaf) for leaf in schema.leaves}
    users = Counter(
        stems
        for leaf in schema.leaves
        for stems in expander.stems([*expander.own_terms(leaf), *added[leaf.name].terms])
    )
    shared = {stems for stems, count in users.items() if count > 1}
    trimmed = {leaf.name: expander.trimmed(leaf, added[leaf.name], shared) for leaf in schema.leaves}
    return {name: addition for name, addition in trimmed.items() if any(addition)}


def _organ_in(name: str, language: str) -> VocabularyEntry | None:
    vocabulary = load_vocabulary()
    found = (vocabulary.find(TOKEN.findall(name), code) for code in (language, "en"))
    locations = (vocabulary.location(entries[0]) for matches in found for _, _, entries in matches)
    return next((location[-1] for location in locations if location), None)


def organ_of(concept: Concept, language: str) -> VocabularyEntry | None:
    """The part of the body that a concept's name gives, as in `liver`, `liver_mass` or `cirrhosis`."""
    return _organ_in(concept.label, language)


def regions_of(schema: Schema, language: str) -> list[str]:
    """The regions of the body that a schema is about, the main one first. Empty if its names do not tell.

    >>> regions_of(Schema(name="brain_mri", concepts=[Concept(name="mass")]), "en")
    ['head', 'neck']
    """
    vocabulary = load_vocabulary()
    organs = (_organ_in(name, language) for name in (schema.name, *(leaf.label for leaf in schema.leaves)))
    titled, *named = (vocabulary.region(organ) if organ else "" for organ in organs)
    counts = Counter(filter(None, named))
    if not titled and counts.total() < 2:
        return []
    regions = [*filter(None, [titled]), *(region for region, _ in counts.most_common())]
    return list(
        dict.fromkeys([*regions, *(near for region in regions for near in vocabulary[region].beside)])
    )


def entries_of(concept: Concept, language: str) -> Entries:
    """The findings, devices or procedures that a concept stands for: its name's, or else its terms'."""
    vocabulary, entries = load_vocabulary(), _Expander(language).entries_of(concept)
    return tuple(dict.fromkeys(vocabulary[e.name if e.name in vocabulary else e.broader[0]] for e in entries))


@cache
def _anything_wrong() -> list[str]:
    words: list[str] = read_yaml(TEMPLATES / "concept_names.yaml")["anything_wrong"]
    return words


class _Expander:
    def __init__(self, language: str, regions: Sequence[str] = ()) -> None:
        self._language = language
        self._vocabulary = load_vocabulary()
        self._regions = regions

    def own_terms(self, concept: Concept) -> list[str]:
        return [concept.label, *in_language(concept.terms, self._language)]

    def stems(self, terms: Iterable[str]) -> set[tuple[str, ...]]:
        """Every spelling of the terms, in the form in which the reader compares words."""
        return {
            self._vocabulary.stems(" ".join(tokens), self._language)
            for term in terms
            if "+" not in term
            for tokens in spellings(term)
        }

    def _named(self, name: str, kind: EntryKind | None = None) -> Entries:
        """A name is in English or in the language of the reports. An entry's own name beats a synonym."""
        tries = product([name, name.upper()], [self._language, "en"])  # The concept `pe` is a "PE".
        found = next(filter(None, starmap(self._vocabulary.meaning, tries)), ())
        found = tuple(entry for entry in found if kind in (None, entry.kind))
        return tuple(entry for entry in found if entry.name == name.lower()) or found

    def _things(self, terms: Iterable[str]) -> Entries:
        named = (self._named(term) for term in plain_terms(terms))
        firsts = (next((each for each in entries if each.kind in FINDABLE), None) for entries in named)
        return tuple(dict.fromkeys(filter(None, firsts)))

    def entries_of(self, concept: Concept) -> Entries:
        if concept.label not in in_language(concept.exclusions, self._language):
            if named := self._things([concept.label]):
                return named
            if self._parts(concept.label) or any(e.kind == "value" for e in self._named(concept.label)):
                return ()  # The term "mass" of `liver_mass` is no reason to look for meningiomas.
        return self._things(in_language(concept.terms, self._language))

    def addition(self, concept: Concept) -> Addition:
        if concept.kind == "categorical":
            return Addition(values=list(self._value_words(concept)))
        if concept.has_value:
            return Addition()
        if organ := self._organ(concept):
            return self._abnormalities(organ, concept)
        roots = self.entries_of(concept)
        parts = () if any(root.name in self._vocabulary for root in roots) else self._parts(concept.label)
        entries = self._kinds([*roots, *self._kinds_in_place(parts)], concept)
        terms = [word for entry in entries for word in self._words(entry)]
        if parts:
            terms += self._near([*map(self._in_same_place, parts[:-1]), self._kinds_beside(parts, concept)])
        for organ, kind in filter(None, map(self._organ_and_kind, entries)):
            if kind not in entries:
                # An abscess is first of all a collection, so one in the lung is no pneumonia.
                kinds = [
                    each for each in self._in_same_place(kind) if each is kind or each.broader[0] == kind.name
                ]
                terms += self._near([self._in_same_place(organ), kinds])
        if not entries and not parts:
            terms += self._descriptor_words(concept)
        name = concept.label.split()
        if terms and not concept.terms and not concept.anatomy and 1 < len(name) <= MAX_NAME_PARTS:
            terms.append(" + ".join(name))
        names = {entry.name for entry in entries}
        stated = {*entries, *self._things(self.own_terms(concept))}
        hints = [
            entry
            for entry in self._vocabulary.entries
            if concept.kind == "graded" and not names.isdisjoint(entry.suggests) and entry not in stated
        ]
        is_named = bool(self._things([concept.label]))
        short, short_hints = (self._short_names(each) if is_named else [] for each in (entries, hints))
        return Addition(
            [*terms, *short],
            [*(word for entry in hints for word in self._words(entry)), *short_hints],
            exclusions=[
                *(
                    word
                    for entry in (*entries, *hints, *parts[-1:], *self._descriptors(concept))
                    for word in entry.exclusions(self._language)
                ),
                *self._other_meanings([*short, *short_hints], {*entries, *hints}),
            ],
        )

    def _short_names(self, entries: Iterable[VocabularyEntry]) -> list[str]:
        at_home = (entry for entry in entries if self._vocabulary.region(entry) in self._regions[:1])
        return [word for entry in at_home for word in entry.short_names(self._language)]

    def _other_meanings(self, short_names: list[str], own: set[VocabularyEntry]) -> Iterator[str]:
        """For "effusion" as a pleural one: "pericardial effusion", and whatever is no effusion at all."""
        vocabulary, language = self._vocabulary, self._language
        organs = {entry.organ for entry in own}
        for name in short_names:
            for general in vocabulary.lookup(name, language):
                yield from general.exclusions(language)
                for kind in () if general in own else vocabulary.narrower(general):
                    if kind.organ and kind not in own and kind.organ not in organs:
                        yield from (word for word in kind.wordings(language) if name.lower() in word.lower())

    def _organ(self, concept: Concept) -> VocabularyEntry | None:
        """The part of the body that a concept is named after, unless the schema says itself how to read it."""
        named = self._named(concept.label) or self._named(self._without_vague_words(concept.label), "anatomy")
        is_open = concept.kind == "graded" and not concept.anatomy
        is_open &= concept.label not in in_language(concept.exclusions, self._language)
        return named[0] if is_open and named and all(each.kind == "anatomy" for each in named) else None

    def _without_vague_words(self, name: str) -> str:
        """For "liver disease", "liver"."""
        vague = self.stems(_anything_wrong())
        return " ".join(word for word in name.split() if not self.stems([word]) <= vague)

    def _abnormalities(self, organ: VocabularyEntry, concept: Concept) -> Addition:
        """An organ is abnormal if it is called so, has one of its own findings, or holds a lesion."""
        vocabulary = self._vocabulary
        findings = [each for each in vocabulary.entries if each.kind == "finding"]
        refused = self._refused(concept)
        placed = self._below(each for each in findings if organ in vocabulary.location(each))
        own = [each for each in placed if each not in refused]
        lesions = [each for each in findings if not each.organ and "lesion" in each.broader]
        terms = [word for entry in own for word in self._words(entry)]
        name = self._without_vague_words(concept.label)
        if name != concept.label:  # A concept with anatomy is not found by its name.
            terms.append(concept.label)
        return Addition(
            [*terms, *self._near([[organ], lesions])],
            anatomy=list(dict.fromkeys([name, *self._words(organ)])),
            exclusions=[phrase for entry in (organ, *own) for phrase in entry.exclusions(self._language)],
        )

    def _words(self, entry: VocabularyEntry) -> list[str]:
        language = self._language
        words = [*self._names([entry]), *entry.misspellings(language), *entry.patterns(language)]
        if beside := entry.words_with_organ(language):
            words += _combinations([self._names(self._below([self._vocabulary[entry.organ]])), beside])
        return words

    def _names(self, entries: Iterable[VocabularyEntry]) -> list[str]:
        """The entries' wordings and abbreviations, as terms."""
        language = self._language
        return [
            name
            for entry in entries
            for name in (*entry.wordings(language), *(f"={each}" for each in entry.abbreviations(language)))
        ]

    def _below(self, roots: Iterable[VocabularyEntry]) -> Entries:
        return tuple(
            dict.fromkeys(each for root in roots for each in (root, *self._vocabulary.narrower(root)))
        )

    def _refused(self, concept: Concept, roots: Sequence[VocabularyEntry] = ()) -> Entries:
        """What the schema excludes or calls a hint, with its kinds."""
        listed = (in_language(terms, self._language) for terms in (concept.exclusions, concept.weak_terms))
        phrases = [" ".join(tokens) for terms in listed for term in terms for tokens in spellings(term)]
        return self._below(entry for entry in self._things(phrases) if entry not in roots)

    def _kinds(self, roots: Sequence[VocabularyEntry], concept: Concept) -> Entries:
        """The entries and their kinds, but for those that the schema refuses or whose region it does not show."""
        refused = self._refused(concept, roots)
        regions = self._regions and {"", *self._regions, *map(self._vocabulary.region, roots)}
        return tuple(
            entry
            for entry in self._below(roots)
            if entry in roots
            or (entry not in refused and (not regions or self._vocabulary.region(entry) in regions))
        )

    def _parts(self, name: str) -> Entries:
        """A name such as "acute splenic infarct" as its descriptors and anatomy, and last its finding."""
        tokens = TOKEN.findall(name)
        for language in dict.fromkeys([self._language, "en"]):
            found = self._vocabulary.find(tokens, language)
            if len(found) == 1:  # Such as "pontine infarct", which its entry only covers.
                found = [
                    *self._vocabulary.find(tokens[:-1], language),
                    *(
                        (len(tokens) - 1, len(tokens), e)
                        for *_, e in self._vocabulary.find(tokens[-1:], language)
                    ),
                ]
            meant = (
                (self._named(" ".join(tokens[start:end])) or entries)[0] for start, end, entries in found
            )
            parts = sorted(meant, key=lambda entry: entry.kind in FINDABLE)
            kinds = [entry.kind for entry in parts]
            is_whole = sum(end - start for start, end, _ in found) == len(tokens)
            if is_whole and 1 < len(parts) <= MAX_NAME_PARTS and kinds[-1] in FINDABLE:
                return tuple(parts) if set(kinds[:-1]) <= {"anatomy", "value"} else ()
        return ()

    def _organ_and_kind(self, entry: VocabularyEntry) -> Entries:
        """A gallstone is any stone in the gallbladder, since "gallbladder stone" is one of its wordings."""
        for wording in (
            entry.wordings("en") if entry.kind == "finding" and entry.name in self._vocabulary else ()
        ):
            place, _, head = wording.rpartition(" ")
            for organ, kind in product(*(self._vocabulary.lookup(part, "en") for part in (place, head))):
                if organ.name == entry.organ and kind in self._vocabulary.broader(entry):
                    return organ, kind
        return ()

    def _in_same_place(self, entry: VocabularyEntry) -> Entries:
        """An organ with its parts, or a finding with those of its kinds that imply no other organ."""
        return tuple(each for each in self._below([entry]) if each.organ == entry.organ)

    def _kinds_beside(self, parts: Entries, concept: Concept) -> Entries:
        """The kinds of a name's finding that can stand beside its other parts: a sprain for `mcl_injury`."""
        vocabulary, finding = self._vocabulary, parts[-1]
        if all(part.kind == "value" for part in parts[:-1]):
            return self._kinds([finding], concept)
        # A lymph node or a bone lesion beside an organ is no lesion of that organ.
        return tuple(
            each
            for each in self._below([finding])
            if each.organ == finding.organ or not (vocabulary.region(each) or vocabulary.is_a(each, "lesion"))
        )

    def _kinds_in_place(self, parts: Entries) -> Entries:
        """For a mass in the kidney, such as a renal cell carcinoma."""
        if len(parts) != 2 or parts[0].kind != "anatomy":
            return ()
        narrower = self._vocabulary.narrower(parts[1])
        return tuple(entry for entry in narrower if parts[0] in self._vocabulary.location(entry))

    def _near(self, parts: Sequence[Sequence[VocabularyEntry]]) -> Iterator[str]:
        return _combinations(map(self._names, parts))

    def _descriptors(self, concept: Concept) -> Entries:
        return self._named(concept.label, "value")

    def _descriptor_words(self, concept: Concept) -> list[str]:
        """For a concept such as `spiculated`. Other words for it stand alone, so they must be its own."""
        values = self._descriptors(concept)
        if len(values) != 1:
            return []
        wordings = () if concept.terms else values[0].wordings(self._language)
        return [
            word
            for word in (*wordings, *values[0].misspellings(self._language))
            if len(self._vocabulary.lookup(word, self._language)) == 1
            and not load_language(self._language).roles(word)
        ]

    def _value_words(self, concept: Concept) -> Iterator[tuple[str, str]]:
        """The other words for each value, taken from the one property that fits the concept best."""
        own = {
            value: [value.replace("_", " "), *plain_terms(in_language(phrases, self._language))]
            for value, phrases in concept.values.items()
        }
        named = {value: next(filter(None, map(self._named, phrases)), ()) for value, phrases in own.items()}
        fits = Counter(each.broader for entries in named.values() for each in entries if each.kind == "value")
        titled = {
            (each.name,) for word in [concept.label, *concept.label.split()] for each in self._named(word)
        }
        best = max(fits, key=lambda name: (name in titled, fits[name]), default=None)
        chosen = {
            value: [each for each in entries if each.kind == "value" and each.broader == best]
            or [each for each in entries if each.kind in FINDABLE and best is None]
            for value, entries in named.items()
        }
        claims = Counter(entries[0] for entries in chosen.values() if entries)
        taken = self.stems(word for phrases in own.values() for word in phrases)
        for value, entries in chosen.items():
            if entries and claims[entries[0]] == 1:
                phrases = (*entries[0].wordings(self._language), *entries[0].misspellings(self._language))
                yield from ((value, word) for word in phrases if not self.stems([word]) <= taken)

    def trimmed(self, concept: Concept, addition: Addition, shared: set[tuple[str, ...]]) -> Addition:
        """Without what the concept has already, or finds through a shorter term.

        A longer term stays if it is `shared` with another concept, whose match would hide the shorter one.
        """
        language = self._language
        own = self.stems(self.own_terms(concept))
        if addition.anatomy:
            own -= self.stems([concept.label])
        hints, excluded = (
            self.stems(in_language(w, language)) for w in (concept.weak_terms, concept.exclusions)
        )
        seen = own | hints | excluded

        def new(terms: Sequence[str], shorter: set[tuple[str, ...]]) -> list[str]:
            kept = []
            for term in dict.fromkeys(terms):
                stems = self._vocabulary.stems(term, language)
                if len(parts := term.split(" + ")) > 1:
                    is_found = any(self.stems([part]) <= shorter for part in parts)
                else:
                    is_found = stems in seen or (
                        stems not in shared and not shorter.isdisjoint(_inside(stems))
                    )
                    seen.add(stems)
                if not is_found:
                    kept.append(term)
            return kept

        own |= self.stems(in_language(concept.anatomy, language))
        own -= self.stems(addition.anatomy)  # "Liver" alone does not find "fatty liver".
        finders = own | self.stems(term for term in addition.terms if not term.startswith("="))
        return Addition(
            new(addition.terms, finders),
            new(addition.weak_terms, finders | self.stems(addition.weak_terms)),
            addition.anatomy,
            new(addition.exclusions, set()),
            addition.values,
        )


def _combinations(parts: Iterable[Sequence[str]]) -> Iterator[str]:
    """Terms that find one phrase of each part near each other.

    >>> list(_combinations([["liver", "hepatic", "left lobe", "liver capsule"], ["cyst"]]))
    ['liver|hepatic + cyst', 'left lobe + cyst']
    """

    def alternatives(phrases: Sequence[str]) -> list[str]:
        single = dict.fromkeys(each for each in phrases if " " not in each)
        longer = (each for each in dict.fromkeys(phrases) if single.keys().isdisjoint(each.split()))
        return list(filter(None, ["|".join(single), *longer]))

    return map(" + ".join, product(*map(alternatives, parts)))


def _inside(stems: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Every shorter run of words within a phrase."""
    count = len(stems)
    return (
        stems[start : start + length] for length in range(1, count) for start in range(count - length + 1)
    )
