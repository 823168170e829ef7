"""The one object that all three methods share: a tree of named concepts."""

import re
from collections import Counter
from collections.abc import Iterator
from math import prod
from operator import not_
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, ValidationInfo, field_validator, model_validator

from conceptkit.core.errors import InputError, suggest
from conceptkit.core.files import PathLike
from conceptkit.core.resources import TEMPLATES, locate
from conceptkit.core.schema.mrrt_import import read_mrrt
from conceptkit.core.settings import Settings, Word, Words, read_yaml, write_yaml

#: Version 2 only added keys, so a file of version 1 is read as it is.
FORMAT_VERSION = 2
MAX_CONCEPTS = 2_000
MAX_DEPTH = 12
MAX_SPELLINGS = 1_000
MAX_PHRASES = 200_000
WORD_LISTS = ("terms", "weak_terms", "anatomy", "exclusions", "sections")
_LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(-\w+)?")
# These head other columns of the tables that carry one column or row per concept.
RESERVED_NAMES = frozenset({"id", "macro"})

Kind = Literal["graded", "presence", "categorical", "numerical", "text"]
#: `context` is what was known before the examination, and `advice` what should follow it.
SectionKind = Literal["context", "findings", "impression", "advice"]
#: One list for every language, or one per language code.
Terms = Words | dict[str, Words]


def in_language[T](terms: list[T] | dict[str, list[T]], language: str) -> list[T]:
    """The terms for `language`. A plain list holds for every language."""
    return terms.get(language, []) if isinstance(terms, dict) else terms


def _spellings(terms: str | list[str] | dict[str, Any]) -> int:
    """How many phrases the alternatives `a|b` expand to."""
    if isinstance(terms, str):
        return prod(word.count("|") + 1 for word in terms.split())
    return sum(map(_spellings, terms.values() if isinstance(terms, dict) else terms))


def _check_terms(terms: list[str] | dict[str, list[str]]) -> None:
    if isinstance(terms, dict):
        for code, listed in terms.items():
            if not _LANGUAGE_CODE.fullmatch(code):
                raise ValueError(
                    f"{code!r} is not a language code. Write one such as en or de, or a plain list."
                )
            _check_terms(listed)
        return
    for term in terms:
        if _spellings(term) > MAX_SPELLINGS:
            raise ValueError(
                f"the alternatives in {term[:40]!r} give over {MAX_SPELLINGS:,} phrases. Split it."
            )


class Prompts(Settings):
    """Sentences that affirm and deny a concept, in place of those derived from its name and terms."""

    present: Terms = Field(default_factory=list)
    absent: Terms = Field(default_factory=list)


class Concept(Settings):
    """A field of the schema or, when it has `concepts` of its own, a group of fields."""

    name: Word
    kind: Kind = "graded"
    description: str = ""
    #: Words that state the concept, beside its name. `a|b` is either word, `a*` any word that starts so,
    #: and `a + b` both parts near each other, in any order.
    terms: Terms = Field(default_factory=list)
    #: Words that only hint at it: affirmed, they make it `uncertain`.
    weak_terms: Terms = Field(default_factory=list)
    #: Parts of the body that count only when called normal (`absent`) or abnormal (`present`).
    anatomy: Terms = Field(default_factory=list)
    #: Phrases that hold one of the words above but mean something else.
    exclusions: Terms = Field(default_factory=list)
    #: Text only: headings, beside its name, whose section fills the field.
    sections: Terms = Field(default_factory=list)
    #: Categorical only: each allowed value, with the other words that mean it.
    values: dict[Word, Terms] = Field(default_factory=dict)
    #: Numerical only: measurements are converted to this unit.
    unit: str = ""
    #: Numerical only: the lowest and highest value to expect. It does not affect reading.
    range: tuple[float, float] | None = None
    #: Categorical or numerical only: the leaf whose attribute this is. Its values count only beside that one.
    describes: str = ""
    #: What it is in coding systems, each as `SCHEME:code`. They go into MRRT and FHIR.
    codes: Words = Field(default_factory=list, exclude_if=lambda codes: not codes)
    #: Of an induced field: how many distinct reports mention it.
    support: int | None = Field(default=None, ge=0)
    #: Whether an image can show it. Unless stated, every kind but `text` can, if it `describes` no other.
    visible: bool | None = None
    prompts: Prompts = Prompts()
    concepts: list[Concept] = Field(default_factory=list)

    @field_validator("values", mode="before")
    @classmethod
    def _accept_plain_values(cls, values: Any) -> Any:
        if isinstance(values, list | tuple) and all(isinstance(value, str | int | float) for value in values):
            return {value: [] for value in values}
        if isinstance(values, dict):
            return {value: terms or [] for value, terms in values.items()}
        return values

    @field_validator(*WORD_LISTS, mode="before")
    @classmethod
    def _refuse_list_without_brackets(cls, stated: Any) -> Any:
        for terms in stated.values() if isinstance(stated, dict) else [stated]:
            if isinstance(terms, str) and re.search("[,;，、]", terms):
                raise ValueError(f"{terms[:40]!r} would be one term. Write a list as [first, second].")
        return stated

    @field_validator("name", *WORD_LISTS, "values")
    @classmethod
    def _check_wording(cls, stated: Any, info: ValidationInfo) -> Any:
        for terms in [list(stated), *stated.values()] if info.field_name == "values" else [stated]:
            _check_terms([terms] if isinstance(terms, str) else terms)
        return stated

    @model_validator(mode="after")
    def _check_keys_fit_kind(self) -> Self:
        if self.concepts:
            for key, field in type(self).model_fields.items():
                is_set = getattr(self, key) != field.get_default(call_default_factory=True)
                if is_set and key not in ("name", "description", "concepts"):
                    raise ValueError(f"key {key!r} belongs on a leaf, not on a group. Move it to a child.")
        elif self.name in RESERVED_NAMES:
            raise ValueError(f"key 'name': {self.name!r} is reserved. Choose another name.")
        if self.kind == "categorical" and not self.values:
            raise ValueError("key 'values' is missing. List the values of a categorical concept.")
        if self.values and self.kind != "categorical":
            raise ValueError("key 'values' needs `kind: categorical`.")
        for key in ("unit", "range"):
            if getattr(self, key) and self.kind != "numerical":
                raise ValueError(f"key {key!r} needs `kind: numerical`.")
        if self.range and self.range[0] > self.range[1]:
            raise ValueError("key 'range' runs backwards. Put the lowest value first.")
        if self.describes and self.kind not in ("categorical", "numerical"):
            raise ValueError("key 'describes' needs `kind: categorical` or `kind: numerical`.")
        if self.sections and self.kind != "text":
            raise ValueError("key 'sections' needs `kind: text`.")
        for key in ("weak_terms", "anatomy"):
            if getattr(self, key) and self.kind != "graded":
                raise ValueError(f"key {key!r} needs `kind: graded`. List these words under 'terms'.")
        return self

    @property
    def label(self) -> str:
        """The name as it reads in a sentence."""
        return self.name.replace("_", " ")

    @property
    def has_value(self) -> bool:
        return self.kind not in ("graded", "presence")

    @property
    def is_visible(self) -> bool:
        return self.kind != "text" and not self.describes if self.visible is None else self.visible


class Schema(Settings):
    """What to read from reports and to look for in images.

    >>> schema = Schema(name="knee", concepts=[Concept(name="effusion", terms=["joint fluid"])])
    >>> schema["effusion"].kind
    'graded'
    """

    #: `save` writes `FORMAT_VERSION`. Stored runs and ratings know a schema by the hash of its dump, so here
    #: it stays 1, and every later key is left out of the dump while it has its default.
    format_version: int = 1
    name: Word
    description: str = ""
    language: Annotated[Word, AfterValidator(str.lower)] = "en"
    #: Whether the rule reader also looks for the synonyms and narrower kinds in the radiology vocabulary.
    vocabulary: bool = Field(default=True, exclude_if=bool)
    #: Headings of these reports, beside the language's own. Only `findings` and `impression` describe the image.
    headings: dict[SectionKind, Terms] = Field(default_factory=dict, exclude_if=not_)
    concepts: list[Concept] = Field(min_length=1)

    @field_validator("format_version")
    @classmethod
    def _refuse_newer_format(cls, version: int) -> int:
        if version > FORMAT_VERSION:
            raise ValueError(f"format {version} is newer than this release reads. Upgrade conceptkit.")
        return 1

    @model_validator(mode="after")
    def _check_tree(self) -> Self:
        paths = list(self.walk())
        if len(paths) > MAX_CONCEPTS:
            raise ValueError(f"{len(paths):,} concepts, over the limit of {MAX_CONCEPTS:,}. Split it.")
        if max(len(groups) for groups, _ in paths) >= MAX_DEPTH:
            raise ValueError(f"groups are nested deeper than the limit of {MAX_DEPTH}. Flatten them.")
        phrases = sum(_spellings(getattr(leaf, key)) for _, leaf in paths for key in (*WORD_LISTS, "values"))
        if phrases > MAX_PHRASES:
            raise ValueError(
                f"its terms give {phrases:,} phrases, over the limit of {MAX_PHRASES:,}. Split it."
            )
        name, count = Counter(leaf.name for _, leaf in paths).most_common(1)[0]
        if count > 1:
            raise ValueError(f"concept {name!r}, key 'name': used {count} times. Leaf names must be unique.")
        subjects = [leaf.name for _, leaf in paths if not leaf.describes]
        for _, leaf in paths:
            if leaf.describes and leaf.describes not in subjects:
                raise ValueError(
                    f"concept {leaf.name!r}, key 'describes': {leaf.describes!r} is not a leaf, or is itself "
                    f"an attribute. {suggest(leaf.describes, subjects)}"
                )
        return self

    @classmethod
    def load(cls, source: Schema | PathLike | dict[str, Any]) -> Schema:
        """Read a YAML file, an IHE MRRT template, or a built-in schema by its name."""
        if isinstance(source, Schema):
            return source
        if isinstance(source, dict):
            return cls.parse(source, "schema")
        path = locate(source, TEMPLATES / "schemas")
        if path.suffix.lower() in (".html", ".htm"):
            return cls.parse(read_mrrt(path, RESERVED_NAMES), path)
        return cls.parse(read_yaml(path, as_text=True), path)

    def save(self, path: PathLike) -> None:
        stated = self.model_dump(exclude_defaults=True)
        head = {"format_version": FORMAT_VERSION, "name": self.name, "language": self.language}
        write_yaml(Path(path), head | stated)

    def walk(self) -> Iterator[tuple[tuple[str, ...], Concept]]:
        """Each leaf in file order, with the names of the groups above it."""

        def descend(
            nodes: list[Concept], above: tuple[str, ...]
        ) -> Iterator[tuple[tuple[str, ...], Concept]]:
            for node in nodes:
                if node.concepts:
                    yield from descend(node.concepts, (*above, node.name))
                else:
                    yield above, node

        return descend(self.concepts, ())

    @property
    def leaves(self) -> list[Concept]:
        return [leaf for _, leaf in self.walk()]

    @property
    def visible(self) -> list[Concept]:
        """The leaves that models align with images."""
        return [leaf for leaf in self.leaves if leaf.is_visible]

    def __getitem__(self, name: str) -> Concept:
        by_name = {leaf.name: leaf for leaf in self.leaves}
        if name not in by_name:
            raise InputError(f"Schema {self.name!r} has no concept {name!r}. {suggest(name, by_name)}")
        return by_name[name]
