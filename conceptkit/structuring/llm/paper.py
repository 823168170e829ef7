"""RadPRISM's protocol: the model fills every field, copying its span and giving a label from 0 to 3."""

import re
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, create_model

from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.schema.findings import STATUSES, Finding, Status
from conceptkit.llm import Request, inert
from conceptkit.structuring.llm.forms import (
    Excerpt,
    UnfitAnswerError,
    complaint,
    concepts_by_key,
    instructions,
    read_value,
)
from conceptkit.structuring.rules.values import settle

# Where a model may have joined passages that lie apart in the report.
_JOIN = re.compile(r"\s+\|\s+|\n|(?<=[.;])\s+|(?<=[。；])")


class Presence(BaseModel):
    text: str
    label: Literal[0, 1]


class Graded(BaseModel):
    text: str
    label: Literal[0, 1, 2, 3]


class Valued(Graded):
    value: str


_ENTRIES = {"text": str, "presence": Presence, "graded": Graded, "categorical": Valued, "numerical": Valued}


class PaperForm:
    """The paper's protocol: the model fills every field of the schema, and copies each span."""

    def __init__(self, schema: Schema, prompt: Path | None = None) -> None:
        self._instructions = instructions(prompt or "read_fields", schema)
        self._leaves, self._language = schema.leaves, schema.language
        # Through aliases, since a concept may be called `copy` or `_x`, and a pydantic field may not.
        fields: dict[str, Any] = {
            f"field_{number}": (_ENTRIES[concept.kind], Field(alias=key))
            for number, (key, concept) in enumerate(concepts_by_key(schema).items())
        }
        self._answer_type = create_model("Fields", **fields)

    def request(self, excerpt: Excerpt) -> Request[Any]:
        sections = []
        for lines in excerpt.sections():
            first, last = lines[0].sentence, lines[-1].sentence
            written = excerpt.report.texts[first.column][first.start : last.end]
            body = "\n".join(line.sentence.plain for line in lines) if first.places else written
            sections.append(f"# {first.section.label}\n{body}")
        text = inert("\n".join(sections))
        return Request(
            self._instructions, text, self._answer_type, check=partial(complaint, self.findings, excerpt)
        )

    def findings(self, excerpt: Excerpt, answer: Any) -> list[Finding]:
        findings = []
        for concept, (_, entry) in zip(self._leaves, answer, strict=True):
            quoted = (entry if isinstance(entry, str) else entry.text).strip()
            status = _status(entry, quoted)
            if status is None:
                continue
            if not (spans := _locate(quoted, excerpt, concept)):
                raise UnfitAnswerError(f"The text of {concept.name} is not an exact copy from the report.")
            for column, start, end in spans:
                text = excerpt.report.texts[column][start:end]
                value = read_value(concept, entry.value) if isinstance(entry, Valued) else ""
                status, value = settle(concept, status, value, text, self._language)
                findings.append(
                    Finding(excerpt.report.id, concept.name, status, value, text, column, start, end)
                )
        return findings


def _status(entry: str | Presence | Graded, quoted: str) -> Status | None:
    if isinstance(entry, Graded):
        return STATUSES[entry.label - 1] if entry.label else None
    if isinstance(entry, Presence):
        return "present" if entry.label else "absent" if quoted else None
    return "present" if quoted else None


def _locate(quoted: str, excerpt: Excerpt, concept: Concept) -> list[tuple[str, int, int]]:
    """The column, start and end of each quoted passage, or nothing if one of them is not in the report."""
    texts = excerpt.report.texts
    # The same words may stand in the history too; a finding's span belongs where the image is described.
    sections = sorted(
        excerpt.sections(), key=lambda lines: lines[0].sentence.describes_image != concept.is_visible
    )
    regions = [
        (lines[0].sentence.column, lines[0].sentence.start, lines[-1].sentence.end) for lines in sections
    ]
    regions += [(column, 0, len(text)) for column, text in texts.items()]

    def find(passage: str) -> tuple[str, int, int] | None:
        # Case and spacing may differ, as where the report wraps its lines.
        letters = re.compile(r"\s*".join(map(re.escape, "".join(passage.split()))), re.IGNORECASE)
        matches = ((column, letters.search(texts[column], start, end)) for column, start, end in regions)
        # Where the cell has markup, the model saw the sentences without it.
        marked = (line.sentence for lines in sections for line in lines if line.sentence.places)
        plain = (
            (each.column, *each.span(*match.span()))
            for each in marked
            if (match := letters.search(each.plain))
        )
        return next(chain(plain, ((column, *match.span()) for column, match in matches if match)), None)

    if quoted and (whole := find(quoted)):
        return [whole]
    spans = [find(passage) for passage in _JOIN.split(quoted) if passage.strip(" |")]
    return [span for span in spans if span] if all(spans) else []
