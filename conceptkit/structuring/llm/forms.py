"""What both protocols of the LLM reader share: the excerpt shown, the concepts listed, the values read."""

import re
from collections.abc import Callable, Iterator
from itertools import count, groupby
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Concept, Schema, Terms, in_language
from conceptkit.core.schema.findings import Finding
from conceptkit.llm import Request, inert, render
from conceptkit.structuring.rules.values import measurements
from conceptkit.structuring.text.lexicon import plain_terms
from conceptkit.structuring.text.sentences import Sentence

_TERMS_SHOWN = 8


class ExcerptLine(NamedTuple):
    """A sentence as a request shows it."""

    sentence: Sentence
    #: False for a sentence that is shown only as context.
    is_asked: bool = True


class Excerpt(NamedTuple):
    """What one request shows of a report."""

    report: Report
    lines: list[ExcerptLine]

    def sections(self) -> Iterator[list[ExcerptLine]]:
        return (list(lines) for _, lines in groupby(self.lines, lambda line: line.sentence.section))

    def numbered(self) -> str:
        """One sentence to a line, under its heading. Those that are asked about have numbers."""
        numbers = count(1)
        shown = []
        for lines in self.sections():
            shown.append(f"# {lines[0].sentence.section.label}")
            shown += [f"{next(numbers) if line.is_asked else '-'} {line.sentence.plain}" for line in lines]
        # With its line breaks gone, no sentence can pose as another line.
        return inert("\n".join(" ".join(line.split()) for line in shown))

    def parts(self) -> list[Excerpt]:
        """Its sections or, if it has only one, its halves; none if it is a single sentence."""
        parts = list(self.sections())
        if len(parts) == 1:
            half = len(self.lines) // 2
            parts = [self.lines[:half], self.lines[half:]] if half else []
        return [Excerpt(self.report, lines) for lines in parts if any(line.is_asked for line in lines)]


class Form(Protocol):
    """A way to put an excerpt to a model and to read its answer."""

    def request(self, excerpt: Excerpt) -> Request[Any]: ...

    def findings(self, excerpt: Excerpt, answer: Any) -> list[Finding]:
        """Raises `UnfitAnswerError` if the answer does not fit the excerpt."""


class UnfitAnswerError(Exception):
    """Its message tells the model what to correct."""


def complaint(read: Callable[[Excerpt, Any], object], excerpt: Excerpt, answer: Any) -> str | None:
    """What the model must correct before its answer can be `read`, if anything."""
    try:
        read(excerpt, answer)
    except UnfitAnswerError as error:
        return str(error)
    return None


def concepts_by_key(schema: Schema) -> dict[str, Concept]:
    """Each leaf under its name in answers: one word, which needs no escaping in a pattern or in JSON."""
    keys: dict[str, Concept] = {}
    for leaf in schema.leaves:
        key = re.sub(r"\W+", "_", leaf.name)
        while key in keys:
            key += "_"
        keys[key] = leaf
    return keys


def instructions(prompt: str | Path, schema: Schema) -> str:
    """A protocol's prompt, filled in for a schema."""

    def plain(terms: Terms) -> list[str]:
        return plain_terms(in_language(terms, schema.language))[:_TERMS_SHOWN]

    fields = [
        {"key": key, "concept": leaf, "groups": groups}
        | {kind: plain(getattr(leaf, kind)) for kind in ("terms", "weak_terms", "anatomy")}
        for key, (groups, leaf) in zip(concepts_by_key(schema), schema.walk(), strict=True)
    ]
    kinds = {leaf.kind for leaf in schema.leaves}
    return render(prompt, schema=schema, kinds=kinds, concepts=render("concepts", fields=fields))


def read_value(concept: Concept, stated: str) -> str:
    """A value as `findings.csv` holds it. Units are converted here, since models slip in arithmetic."""
    stated = stated.strip()
    if not stated or concept.kind not in ("categorical", "numerical"):
        return ""
    if concept.kind == "categorical":
        spelled = {value.casefold(): value for value in concept.values}
        if value := stated if stated in concept.values else spelled.get(stated.casefold()):
            return value
        raise UnfitAnswerError(f"The value of {concept.name} must be one of: {' | '.join(concept.values)}.")
    if found := measurements(stated, concept.unit):
        return f"{found[0].amount:.10g}"
    raise UnfitAnswerError(f"The value of {concept.name} must be like: 1.5 {concept.unit}")
