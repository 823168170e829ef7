"""Spans by a language model. Each distinct sentence is asked about once, a few to a request."""

from collections.abc import Sequence
from functools import partial
from itertools import batched

from pydantic import BaseModel

from conceptkit.astar.corpus.lines import Line, cue_language
from conceptkit.astar.corpus.spans import NUMBER, Extracted, Span, SpanRole, ValueType
from conceptkit.astar.llm.rows import numbered
from conceptkit.llm import Client, Failed, Request, render
from conceptkit.structuring.rules.values import measurements
from conceptkit.structuring.text.language import load_language

LINES_PER_REQUEST = 8


class _Span(BaseModel):
    sentence: int
    structure: str
    substructure: str
    attribute: str
    type: ValueType
    value: str
    unit: str
    role: SpanRole


class _Spans(BaseModel):
    spans: list[_Span]


class LLMExtractor:
    """An `Extractor` that asks a language model, several sentences at a time."""

    def __init__(self, client: Client, language: str) -> None:
        self._client = client
        self._decimal_comma = load_language(cue_language(language)).decimal_comma

    def extract(self, lines: Sequence[Line]) -> list[list[Extracted] | None]:
        instructions = render("induce_spans")
        batches = list(batched(lines, LINES_PER_REQUEST))
        requests = [
            Request(
                instructions,
                numbered([line.text for line in batch]),
                _Spans,
                check=partial(_objection, len(batch)),
            )
            for batch in batches
        ]
        found: list[list[Extracted] | None] = []
        for batch, answer in zip(batches, self._client.ask(requests, "Extracting spans"), strict=True):
            if isinstance(answer, Failed):
                found += [None] * len(batch)
                continue
            for number, line in enumerate(batch, 1):
                found.append([self._read(span, line) for span in answer.spans if span.sentence == number])
        return found

    def _read(self, said: _Span, line: Line) -> Extracted:
        structure, substructure, attribute, value = (
            " ".join(text.lower().split())
            for text in (said.structure, said.substructure, said.attribute, said.value)
        )
        amount = None
        if said.type == "numerical":
            amount = next((found.amount for found in measurements(value, "", self._decimal_comma)), None)
            value = f"{NUMBER} {said.unit}".strip()
        return Extracted(
            Span(structure, substructure, attribute, said.type, value, said.role, line.section), amount
        )


def _objection(count: int, answer: _Spans) -> str | None:
    if any(not 1 <= span.sentence <= count for span in answer.spans):
        return f"Sentences are numbered from 1 to {count}."
    if any(
        not (span.structure + span.substructure).strip() or not span.attribute.strip()
        for span in answer.spans
    ):
        return "Every span needs an attribute, and a structure or a substructure."
    return None
