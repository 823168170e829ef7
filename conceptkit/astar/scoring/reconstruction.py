"""A report written anew from a filled template. A writer is given field values, and never the report."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from conceptkit.astar.corpus.lines import cue_language
from conceptkit.astar.rules.wording import joined, load_wording
from conceptkit.core.schema.concepts import Concept, Schema, in_language
from conceptkit.core.schema.findings import STATUSES, Finding, Status
from conceptkit.structuring.text.lexicon import plain_terms
from conceptkit.structuring.text.tokens import is_unspaced, words

#: A longer value is free text, whatever its field's kind.
MAX_VALUE_WORDS = 6


class FilledField(NamedTuple):
    """What one report says in one field."""

    field: Concept
    status: Status
    values: tuple[str, ...]


Filled = list[FilledField]


class ReportWriter(Protocol):
    """Writes a report from a filled template, by rules or with a language model."""

    def write(self, filled: Sequence[tuple[Schema, Filled]]) -> list[str | None]:
        """One text per filled template, or None where that failed."""


def is_few_words(value: str) -> bool:
    """Whether a value is too short to be copied text."""
    return len(words(value)) <= MAX_VALUE_WORDS * (2 if is_unspaced(value) else 1)


def entries(findings: Iterable[Finding], schema: Schema, *, free_text: bool) -> Filled:
    """One report's filled fields, in the template's order. The spans that they came from are left behind."""
    by_field: dict[str, list[Finding]] = {}
    for finding in findings:
        by_field.setdefault(finding.concept, []).append(finding)
    filled = []
    for field in schema.leaves:
        if field.name in by_field and (free_text or field.kind != "text"):
            status = max((finding.status for finding in by_field[field.name]), key=STATUSES.index)
            values = [one.value for one in by_field[field.name] if one.value and one.status == status]
            filled.append(
                FilledField(
                    field, status, tuple(dict.fromkeys(filter(None if free_text else is_few_words, values)))
                )
            )
    return filled


class RuleWriter:
    """One plain sentence per field, with the values of the fields that describe it."""

    def __init__(self, language: str) -> None:
        self._wording = load_wording(cue_language(language))

    def write(self, filled: Sequence[tuple[Schema, Filled]]) -> list[str | None]:
        return [self._report(schema, own) for schema, own in filled]

    def _report(self, schema: Schema, filled: Filled) -> str:
        about: dict[str, Filled] = {}
        for entry in filled:
            about.setdefault(entry.field.describes or entry.field.name, []).append(entry)
        sentences = (
            self._sentence(field, about[field.name]) for field in schema.leaves if field.name in about
        )
        return joined(dict.fromkeys(sentence[0].upper() + sentence[1:] for sentence in sentences if sentence))

    def _sentence(self, field: Concept, filled: Filled) -> str:
        wording, patterns = self._wording, self._wording.sentences
        status = next((entry.status for entry in filled if entry.field is field), "present")
        values = [
            f"{value} {entry.field.unit}".strip()
            for entry in filled
            for value in entry.values
            if entry.status != "absent" or entry.field is field
        ]
        if not values and all(entry.field is not field for entry in filled):
            return ""
        if field.kind == "text" and status != "absent":
            return " ".join(values)
        # The values of a list that has no terms name things themselves.
        name = "" if field.values and values and not field.terms else self._name(field)
        if in_language(field.anatomy, wording.code) or any(map(wording.is_normal, values)):
            values = values or [wording.label("normal" if status == "absent" else "abnormal")]
            pattern = patterns.organs if re.search(patterns.plural, name) else patterns.organ
        else:
            pattern = getattr(patterns, status)
        return joined(pattern.format(name=name, value=joined(dict.fromkeys(values))).split())

    def _name(self, field: Concept) -> str:
        """Its name, unless reports call it something else: "bones_other" is no word."""
        listed = in_language(field.anatomy, self._wording.code) or in_language(
            field.terms, self._wording.code
        )
        plain = plain_terms(listed)
        return field.label if field.label in plain or not plain else plain[0]
