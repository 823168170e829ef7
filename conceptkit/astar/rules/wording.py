"""How a language describes things in any speciality: the contents of `templates/induction/CODE.yaml`."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Literal

from pydantic import Field

from conceptkit.core.resources import TEMPLATES
from conceptkit.core.settings import Settings
from conceptkit.structuring.text.language import Language, LanguageFile, load_language
from conceptkit.structuring.text.lexicon import Lexicon
from conceptkit.structuring.text.tokens import UNSPACED, fold, is_unspaced, words

#: `en.yaml` explains each.
WordClass = Literal["ignored", "idle", "place", "vague", "part", "device", "finding", "grade"]
_MAX_REMEMBERED = 100_000
_GAP_IN_UNSPACED = re.compile(f"(?<=[{UNSPACED}]) (?=[{UNSPACED}])")


class Sentences(Settings):
    """How a filled template is written out again."""

    plural: str = "$^"
    organ: str
    organs: str
    present: str
    uncertain: str
    absent: str


class Wording(LanguageFile):
    folder = TEMPLATES / "induction"
    refusal = (
        "Without a language model, templates are induced from reports in {codes}, not {code}. "
        "Correct --language, or pass --llm."
    )

    head: Literal["first", "last"]
    adjective: str
    disease: str
    verb: str = "$^"
    enlargement: str
    procedure: str
    empty_ending: str = "$^"
    opposite_prefixes: list[str] = Field(default_factory=list)
    negating_prefixes: list[str] = Field(default_factory=list)
    kind_prefixes: list[str] = Field(default_factory=list)
    synonyms: list[list[str]] = Field(default_factory=list)
    empty_parts: list[str] = Field(default_factory=list)
    classes: dict[WordClass, list[str]]
    aspects: dict[str, list[str]]
    attributes: dict[str, dict[str, list[str]]]
    states: list[str]
    scales: list[str]
    measures: dict[str, str]
    labels: dict[str, str] = Field(default_factory=dict)
    sentences: Sentences

    @property
    def language(self) -> Language:
        return load_language(self.code)

    @cached_property
    def lexicon(self) -> Lexicon[tuple[str, str, str]]:
        """Entries are (class, attribute, value); the class of an aspect or value is that word."""
        lexicon: Lexicon[tuple[str, str, str]] = Lexicon(self.language.spell)
        for kind, phrases in self.classes.items():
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

    def entry(self, phrase: str) -> tuple[str, str, str]:
        """The (class, attribute, value) of a whole phrase, or empty strings."""
        return _entry(self.code, phrase)

    def head_class(self, phrase: str) -> str:
        """The class of the noun that a phrase is about."""
        tokens = words(phrase)
        at_head = [
            (end - start, entries[0][0])
            for start, end, entries in self.lexicon.find(tokens)
            if (start == 0 if self.head == "first" else end == len(tokens))
        ]
        return max(at_head, default=(0, ""))[1]

    @cached_property
    def synonym_stems(self) -> dict[str, str]:
        return {
            _uninflected(self.code, word): _uninflected(self.code, group[0])
            for group in self.synonyms
            for word in group
        }

    def stem(self, phrase: str) -> str:
        """The same for inflections, listed synonyms, and kinds such as "dextroscoliosis"."""
        return _stem(self.code, phrase)

    def split(self, phrase: str) -> list[str]:
        """Its words. Where a script has no spaces, a known noun at the end is parted from the rest."""
        if not is_unspaced(phrase) or " " in phrase:
            return phrase.split()
        cut = next((at for at in range(1, len(phrase) - 1) if self.entry(phrase[at:])[0]), 0)
        return [word for word in (phrase[:cut], phrase[cut:]) if word]

    def gist(self, name: str) -> str:
        """Without words as empty as "disease" and "structures"."""
        telling = (word for word in self.split(name) if self.entry(word)[0] not in ("vague", "aspect"))
        return joined(word for word in telling if word not in self.empty_parts) or name

    def is_normal(self, value: str) -> bool:
        return "normal" in self.language.roles(value) or value == self.label("normal")

    def is_adjective(self, word: str) -> bool:
        return not self.entry(word)[0] and re.search(self.adjective, fold(word)) is not None

    def is_disease(self, word: str) -> bool:
        return self.entry(word)[0] in ("finding", "device") or re.search(self.disease, fold(word)) is not None

    def head_first[T](self, words: list[T]) -> list[T]:
        """From the order of the text to head first, or back."""
        return words if self.head == "first" else words[::-1]

    def label(self, name: str) -> str:
        return self.labels.get(name, name)


def joined(words: Iterable[str]) -> str:
    """
    >>> joined(["joint", "fluid"]), joined(["关节", "积液"])
    ('joint fluid', '关节积液')
    """
    return _GAP_IN_UNSPACED.sub("", " ".join(words))


@lru_cache(_MAX_REMEMBERED)
def _entry(code: str, phrase: str) -> tuple[str, str, str]:
    tokens = words(phrase)
    whole = [
        found for start, end, found in load_wording(code).lexicon.find(tokens) if end - start == len(tokens)
    ]
    return whole[0][0] if whole else ("", "", "")


@lru_cache(_MAX_REMEMBERED)
def _stem(code: str, phrase: str) -> str:
    wording = load_wording(code)
    stem = re.sub(wording.empty_ending, "", _uninflected(code, wording.entry(phrase)[2] or phrase))
    prefixes = map(fold, wording.kind_prefixes)
    bare = next((stem.removeprefix(prefix) for prefix in prefixes if stem.startswith(prefix)), "")
    return bare if len(bare) > 5 else wording.synonym_stems.get(stem, stem)


def _uninflected(code: str, phrase: str) -> str:
    return load_language(code).heading(phrase).replace(" ", "")


load_wording = Wording.load
