"""The words that induction knows beside the vocabulary: `templates/induction.yaml` and `induction/CODE.yaml`."""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from typing import Literal

from pydantic import Field

from conceptkit.core.resources import TEMPLATES
from conceptkit.core.settings import Settings, read_yaml
from conceptkit.structuring.text.language import Language, LanguageFile, load_language
from conceptkit.structuring.text.lexicon import Lexicon
from conceptkit.structuring.text.tagging import Tag
from conceptkit.structuring.text.tokens import UNSPACED, fold, words
from conceptkit.structuring.vocabulary import Vocabulary, VocabularyEntry, load_vocabulary

#: `en.yaml` explains each.
WordClass = Literal["ignored", "idle", "place", "vague", "part", "spot", "pronoun", "scale"]
_GAP_IN_UNSPACED = re.compile(f"(?<=[{UNSPACED}]) (?=[{UNSPACED}])")


class TemplateLayout(Settings):
    """The contents of `templates/induction.yaml`, which explains each key."""

    regions: list[str]
    everywhere: list[str]
    groups: dict[str, str]
    anywhere: list[str]
    need_a_place: list[str]
    enlargement: str
    findable: list[str]
    signs: list[str]
    unnamed: list[str]
    alternatives: list[list[str]]
    minor: list[str]
    circumstances: list[str]
    scales: list[str]
    modalities: dict[str, list[str]]


class SentencePatterns(Settings):
    """How a filled template is written out again."""

    plural: str = "$^"
    organ: str
    organs: str
    present: str
    uncertain: str
    absent: str


class InductionWords(LanguageFile):
    """How one language describes things in any speciality. `load_wording("en")` gives one."""

    folder = TEMPLATES / "induction"
    refusal = (
        "Without a language model, templates are induced from reports in {codes}, not {code}. "
        "Correct --language, or pass --llm."
    )

    head: Literal["first", "last"]
    adjective: str
    disease: str
    opposite_prefixes: list[str] = Field(default_factory=list)
    negating_prefixes: list[str] = Field(default_factory=list)
    whole_organ: list[str] = Field(default_factory=list)
    classes: dict[WordClass, list[str]]
    aspects: dict[str, list[str]]
    attributes: dict[str, dict[str, list[str]]]
    measures: dict[str, str]
    headings: dict[str, str] = Field(default_factory=dict)
    labels: dict[str, str] = Field(default_factory=dict)
    sentences: SentencePatterns

    @property
    def language(self) -> Language:
        return load_language(self.code)

    @cached_property
    def lexicon(self) -> Lexicon[Tag]:
        """Entries are (class, attribute, value); the class of an aspect or value is that word."""
        lexicon: Lexicon[Tag] = Lexicon(self.language.spell)
        for kind, phrases in [("scale", load_layout().scales), *self.classes.items()]:
            for phrase in phrases:
                lexicon.add(phrase, (kind, "", ""))
        for attribute, phrases in self.aspects.items():
            for phrase in phrases:
                lexicon.add(phrase, ("aspect", attribute, ""))
        for attribute, values in self.attributes.items():
            for value, others in values.items():
                for phrase in [value, *others]:
                    lexicon.add(phrase, ("value", attribute, value))
        return lexicon

    def entry(self, phrase: str) -> Tag:
        """The (class, attribute, value) of a whole phrase, or empty strings."""
        tokens = words(phrase)
        whole = (found[0] for start, end, found in self.lexicon.find(tokens) if end - start == len(tokens))
        return next(whole, ("", "", ""))

    def stem(self, phrase: str) -> str:
        """The same for a phrase's inflections, with or without its spaces and hyphens."""
        return self.language.heading(phrase).replace(" ", "")

    def is_normal(self, value: str) -> bool:
        """Whether a value says that nothing is wrong."""
        return "normal" in self.language.roles(value) or value == self.label("normal")

    def is_adjective(self, word: str) -> bool:
        """Whether it ends as an adjective does."""
        return re.search(self.adjective, fold(word)) is not None

    def is_disease(self, word: str) -> bool:
        """Whether it ends as the name of a disease or an operation does."""
        return re.search(self.disease, fold(word)) is not None

    def head_first[T](self, words: list[T]) -> list[T]:
        """From the order of the text to head first, or back."""
        return words if self.head == "first" else words[::-1]

    def label(self, name: str) -> str:
        """What a template in this language calls an attribute or a group."""
        vocabulary = load_vocabulary()
        return self.labels.get(name) or (self.name_of(vocabulary[name]) if name in vocabulary else name)

    def name_of(self, entry: VocabularyEntry) -> str:
        """The vocabulary's preferred name for an entry in this language."""
        return next(iter(entry.wordings(self.code)), entry.name).lower()


def joined(words: Iterable[str]) -> str:
    """
    >>> joined(["joint", "fluid"]), joined(["关节", "积液"])
    ('joint fluid', '关节积液')
    """
    return _GAP_IN_UNSPACED.sub("", " ".join(words))


@cache
def load_layout() -> TemplateLayout:
    """Read `templates/induction.yaml`."""
    return TemplateLayout.parse(read_yaml(path := TEMPLATES / "induction.yaml", as_text=True), path)


@cache
def vocabulary_for(is_on: bool) -> Vocabulary:
    """Turned off, it keeps only its descriptors, and knows no organ, finding or device."""
    whole = load_vocabulary()
    return whole if is_on else Vocabulary(entry for entry in whole.entries if entry.kind == "property")


load_wording = InductionWords.load
