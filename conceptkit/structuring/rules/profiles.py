"""What the vocabulary knows about a schema's concepts: which are lesions, and which only describe something."""

from functools import cached_property
from itertools import permutations

from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.structuring.expansion import entries_of
from conceptkit.structuring.text.language import Language
from conceptkit.structuring.text.tokens import TOKEN
from conceptkit.structuring.vocabulary import Entries, Vocabulary, VocabularyEntry, load_vocabulary

#: The vocabulary's entry for anything that has a place, a size and a margin.
LESION = "lesion"


class SchemaProfile:
    """Concepts are known by their index in `leaves`."""

    def __init__(self, schema: Schema, language: Language) -> None:
        self.leaves, self.language = schema.leaves, language
        self.vocabulary = load_vocabulary() if schema.vocabulary else Vocabulary([])
        #: The findings, devices or procedures that each concept stands for.
        self.entries = [entries_of(leaf, language.code) if schema.vocabulary else () for leaf in self.leaves]
        index_of = {leaf.name: index for index, leaf in enumerate(self.leaves)}
        #: Each attribute, and the concept that it describes.
        self.described = {
            index_of[leaf.name]: index_of[leaf.describes] for leaf in self.leaves if leaf.describes
        }
        self.with_attributes = frozenset(self.described.values())
        #: The properties that the name of an attribute, or of a descriptor's group, speaks of, such as the margin.
        self.properties = {
            index: self._named(self.leaves[index].label, "property") for index in self.described
        }
        #: Each concept that is a descriptor, such as `high_density`, and the things that it can describe.
        self.descriptors = {
            index: subjects
            for index, (groups, leaf) in enumerate(schema.walk())
            if leaf.kind == "graded" and (subjects := self._subjects(leaf, groups))
        }
        self.properties |= {
            index: self._named(groups[-1], "property")
            for index, (groups, _) in enumerate(schema.walk())
            if groups and index in self.descriptors
        }

    @cached_property
    def narrower(self) -> dict[int, set[int]]:
        """For each concept that has any, the other concepts that are a kind of it or a sign of it."""
        found: dict[int, set[int]] = {}
        for (index, own), (other, entries) in permutations(enumerate(self.entries), 2):
            kinds = [kind for entry in entries[:1] for kind in (entry, *self.vocabulary.broader(entry))]
            implied = {kind.name for kind in kinds[1:]}.union(*(kind.suggests for kind in kinds))
            if own and own[0].name in implied:
                found.setdefault(index, set()).add(other)
        return found

    @cached_property
    def lesions(self) -> frozenset[int]:
        """The concepts that get rows in `lesions.csv`: lesions, and whatever else has attributes."""
        return self.with_attributes.union(
            index
            for index, leaf in enumerate(self.leaves)
            if leaf.kind == "graded" and not leaf.anatomy and not self.descriptors
            if self.is_lesion(self.entries[index][:1])
        )

    def is_lesion(self, entries: Entries) -> bool:
        """Whether any of the entries is a kind of lesion."""
        return any(self.vocabulary.is_a(entry, LESION) for entry in entries)

    def can_describe(self, descriptor: int, entry: VocabularyEntry) -> bool:
        """The nearest kind decides: beside descriptors of calcifications, one of lesions is not theirs too."""
        own = self.descriptors[descriptor]
        claimed = own.union(*(subjects for subjects in self.descriptors.values() if len(subjects) == 1))
        kinds = (each.name for each in (entry, *self.vocabulary.broader(entry)))
        return next(filter(claimed.__contains__, kinds), None) in own

    def _named(self, name: str, kind: str) -> Entries:
        """The entries of one kind in a name, which is in English or in the language of the reports."""
        tokens = TOKEN.findall(name)
        found = self.vocabulary.find(tokens, self.language.code) or self.vocabulary.find(tokens, "en")
        return tuple(entry for _, _, entries in found for entry in entries if entry.kind == kind)

    def _subjects(self, leaf: Concept, groups: tuple[str, ...]) -> frozenset[str]:
        """A group's name tells the senses apart: `breast_density` from the density of a mass."""
        values = self._named(leaf.label, "value")
        if self._named(leaf.label, "finding") or (self._named(leaf.label, "anatomy") and " " in leaf.label):
            return frozenset()
        properties = self._named(groups[-1], "property") if groups else ()
        if not properties and values and not self.entries[self.leaves.index(leaf)]:
            properties = tuple(self.vocabulary[value.broader[0]] for value in values)
        if not all(each.describes for each in properties):
            return frozenset()
        return frozenset(name for each in properties for name in each.describes)
