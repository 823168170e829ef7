"""What the reader knows about a language: the contents of `templates/languages/CODE.yaml`."""

import re
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import ClassVar, Literal, Self

from pydantic import Field

from conceptkit.core.errors import InputError
from conceptkit.core.resources import TEMPLATES
from conceptkit.core.schema.concepts import SectionKind
from conceptkit.core.settings import Settings, read_yaml
from conceptkit.structuring.text.lexicon import Lexicon, spellings
from conceptkit.structuring.text.tokens import fold, words

#: The parts that a cue can play. `en.yaml` explains each.
Role = Literal[
    "negation_before", "negation_after", "negation_of_word", "answer", "hedge_before", "hedge_after",
    "hedge_around", "hypothetical_before", "hypothetical_after", "history_before", "relative",
    "pseudo", "stop", "with", "which", "comma",
    "and", "or", "colon", "verb", "seen", "article", "of", "preposition", "filler", "aspect", "degree",
    "left", "right", "both", "normal", "abnormal", "borderline", "abnormality", "earlier", "part", "definite",
    "list_head",
]  # fmt: skip
#: What a phrase signals beside its role. `en.yaml` explains each.
Marker = Literal[
    "equals", "artifact", "status_post", "formerly", "still", "not_increased", "pronoun", "one", "adds",
    "distance", "stub", "verdict", "generic", "seeming", "proved", "resembles", "place", "near", "now",
    "person", "largest",
]  # fmt: skip
#: What a frame such as "the likelihood of ... is low" says of the findings inside it.
FrameEffect = Literal["negation", "hypothetical"]
_REMEMBERED_WORDS = 20_000
VersionName = Literal["preliminary", "original", "final", "addendum"]


class LanguageFile(Settings):
    """Settings that come as one YAML file per language, `folder / CODE.yaml`."""

    folder: ClassVar[Path]
    #: The message for a `{code}` that is not among the `{codes}`.
    refusal: ClassVar[str]

    code: str

    @classmethod
    @cache
    def codes(cls) -> tuple[str, ...]:
        """The languages that have a file."""
        return tuple(sorted(path.stem for path in cls.folder.glob("*.yaml")))

    @classmethod
    @cache
    def load(cls, code: str) -> Self:
        """Raises `InputError` if the language has no file."""
        if code not in cls.codes():
            raise InputError(cls.refusal.format(code=repr(code), codes=", ".join(cls.codes())))
        path = cls.folder / f"{code}.yaml"
        return cls.parse(read_yaml(path, as_text=True) | {"code": code}, path)


class Phrasing(Settings):
    """Sentence patterns with `{name}`."""

    present: list[str]
    absent: list[str]


class Language(LanguageFile):
    """The cues, headings and word forms of one language. `load_language("en")` gives one."""

    folder = TEMPLATES / "languages"
    refusal = (
        "No cues for language {code}. Set `language` in the schema, or --language, to one of {codes}; "
        "or read the reports with --llm."
    )

    name: str
    #: Regular expressions and their replacements, applied in order to every folded word.
    spelling: list[tuple[str, str]] = Field(default_factory=list)
    #: The same, to reduce the inflections of a schema's term to one form.
    stemming: list[tuple[str, str]] = Field(default_factory=list)
    #: Regular expressions for the endings of folded words: of nouns in the plural, and of adjectives.
    plural: str = "(?!)"
    adjective: str = "(?!)"
    #: A regular expression for one letter of the scripts that its reports are written in.
    letter: str = "[a-zA-Z\u00b5\u00c0-\u024f]"
    compounds: bool = False
    #: Whether a noun comes before the words that narrow it down.
    noun_first: bool = False
    #: Whether "no A, B" denies B although no "or" closes the list.
    open_lists: bool = False
    decimal_comma: bool = False
    ordinal_dot: bool = False
    capital_nouns: bool = False
    common_words: list[str]
    abbreviations: list[str] = Field(default_factory=list)
    adverbs: list[str] = Field(default_factory=list)
    headings: dict[SectionKind, list[str]]
    #: Words that give away the kind of a heading that is not listed. The first kind that fits wins.
    heading_words: dict[SectionKind, list[str]]
    versions: dict[VersionName, list[str]]
    #: Headings that give the reason for an examination if the findings follow them, and its result if not.
    preambles: list[str] = Field(default_factory=list)
    #: Headings that also end longer ones of another kind, as in "CT with contrast:".
    whole_headings: list[str] = Field(default_factory=list)
    cues: dict[Role, list[str]]
    markers: dict[Marker, list[str]]
    frames: dict[FrameEffect, list[str]] = Field(default_factory=dict)
    #: Words that count lesions.
    numbers: dict[str, int] = Field(default_factory=dict)
    identifying: list[str]
    #: A regular expression for titles and months that only their case or neighbours tell from other words.
    identifying_pattern: str
    #: Rewrites that keep a filled pattern grammatical.
    elision: list[tuple[str, str]] = Field(default_factory=list)
    phrasing: dict[Literal["finding", "device", "organ"], Phrasing]

    def spell(self, token: str) -> str:
        """A token without case, accents and variants of spelling."""
        return self._spelled(token)

    def stem(self, word: str) -> str:
        """A spelled word without its inflection."""
        return self._stemmed(word)

    # Every lexicon asks about the same words.
    @cached_property
    def _spelled(self) -> Callable[[str], str]:
        return lru_cache(_REMEMBERED_WORDS)(lambda token: rewrite(fold(token), self.spelling))

    @cached_property
    def _stemmed(self) -> Callable[[str], str]:
        return lru_cache(_REMEMBERED_WORDS)(lambda word: rewrite(word, self.stemming))

    def heading(self, text: str) -> str:
        """The form in which headings, and the headers of text columns, are compared."""
        return " ".join(self.stem(self.spell(word)) for word in words(text))

    @cached_property
    def section_kinds(self) -> dict[str, SectionKind]:
        """The kind of each listed heading, by its `heading` form."""
        return {
            self.heading(" ".join(tokens)): kind
            for kind, headings in self.headings.items()
            for heading in headings
            for tokens in spellings(heading)
        }

    @cached_property
    def lexicon(self) -> Lexicon[Role]:
        """Finds the cues."""
        lexicon: Lexicon[Role] = Lexicon(self.spell, skippable=frozenset(map(self.spell, self.adverbs)))
        for role, phrases in self.cues.items():
            for phrase in phrases:
                if role == "abnormality":
                    lexicon.add(phrase, "abnormal")
                lexicon.add(phrase, role)
        for adverb in self.adverbs:
            lexicon.add(adverb, "filler")
        return lexicon

    @cached_property
    def _marker_lexicon(self) -> Lexicon[Marker]:
        lexicon: Lexicon[Marker] = Lexicon(self.spell, skippable=frozenset(map(self.spell, self.adverbs)))
        for marker, phrases in self.markers.items():
            for phrase in phrases:
                lexicon.add(phrase, marker)
        return lexicon

    @cached_property
    def _frame_halves(self) -> tuple[Lexicon[str], Lexicon[tuple[FrameEffect, str]]]:
        """The opening and the closing halves. Each gives its whole frame."""
        openings: Lexicon[str] = Lexicon(self.spell)
        closings: Lexicon[tuple[FrameEffect, str]] = Lexicon(self.spell)
        for effect, frames in self.frames.items():
            for frame in frames:
                opening, closing = frame.split("...")
                openings.add(opening, frame)
                closings.add(closing, (effect, frame))
        return openings, closings

    def find_frames(self, tokens: Sequence[str]) -> list[tuple[FrameEffect, int, int]]:
        """Each frame's effect, and the range of tokens between its halves."""
        openings, closings = self._frame_halves
        found = []
        for last, _, closed in closings.find(tokens):
            for effect, frame in closed:
                firsts = [0] * frame.startswith("...") + [
                    end
                    for start, end, frames in openings.find(tokens[:last])
                    if frame in frames and not (start and frame.startswith("^"))
                ]
                found += [(effect, first, last) for first in firsts[-1:]]
        return found

    @cached_property
    def pronouns(self) -> frozenset[str]:
        """The tokens that a pronoun starts with, in any case. A sentence without one needs no other."""
        phrases = (*self.markers.get("pronoun", ()), *self.markers.get("one", ()))
        firsts = {tokens[0] for phrase in phrases for tokens in spellings(phrase)}
        return frozenset(case(word) for word in firsts for case in (str.lower, str.upper, str.capitalize))

    def find_markers(self, tokens: Sequence[str]) -> dict[Marker, list[tuple[int, int]]]:
        """The token ranges of each marker among `tokens`."""
        found: dict[Marker, list[tuple[int, int]]] = {}
        for start, end, markers in self._marker_lexicon.find(tokens):
            for marker in markers:
                found.setdefault(marker, []).append((start, end))
        return found

    def roles(self, phrase: str) -> list[Role]:
        """The parts that a whole phrase can play."""
        return self.roles_of(words(phrase))

    def roles_of(self, tokens: Sequence[str]) -> list[Role]:
        """The same for a phrase's tokens, which may include punctuation."""
        matches = self.lexicon.find(tokens)
        return [role for start, end, roles in matches if end - start == len(tokens) for role in roles]


def rewrite(word: str, rules: list[tuple[str, str]]) -> str:
    """Apply each regular expression and its replacement in turn."""
    for pattern, replacement in rules:
        word = re.sub(pattern, replacement, word)
    return word


supported_languages = Language.codes
load_language = Language.load
