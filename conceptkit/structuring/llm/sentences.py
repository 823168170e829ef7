"""The default protocol: the model points at numbered sentences, so spans are verbatim by construction."""

import re
from functools import partial
from pathlib import Path
from typing import Annotated, Any, cast

from pydantic import Field, create_model

from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import STATUSES, Finding, Status
from conceptkit.llm import Request
from conceptkit.structuring.llm.forms import (
    Excerpt,
    UnfitAnswerError,
    complaint,
    concepts_by_key,
    instructions,
    read_value,
)
from conceptkit.structuring.rules.values import settle

_STATUS = "|".join(STATUSES)
_MENTION = re.compile(rf"([0-9]{{1,5}}) (\w+) ({_STATUS})(?:: (.*))?", re.DOTALL)


class SentenceForm:
    """Answers look like `{"found": ["1 heart absent", "3 size present: 2 cm"]}`.

    A mention is one string because JSON's punctuation would cost more tokens than its content. Mentions are
    a list because grammars fix the order of an object's keys, which would bar a concept once passed over.
    """

    def __init__(self, schema: Schema, prompt: Path | None = None) -> None:
        self._concepts, self._language = concepts_by_key(schema), schema.language
        self._instructions = instructions(prompt or "read_sentences", schema)
        # The pattern is for the server. `findings` checks the same, with complaints that a model can use.
        mention = Annotated[str, Field(json_schema_extra={"pattern": self._pattern()})]
        self._answer_type = create_model("Mentions", found=(list[mention], ...))

    def request(self, excerpt: Excerpt) -> Request[Any]:
        text = excerpt.numbered()
        return Request(
            self._instructions, text, self._answer_type, check=partial(complaint, self.findings, excerpt)
        )

    def findings(self, excerpt: Excerpt, answer: Any) -> list[Finding]:
        asked = [line.sentence for line in excerpt.lines if line.is_asked]
        findings = []
        for mention in answer.found:
            parts = _MENTION.fullmatch(mention.strip())
            if not parts or parts[2] not in self._concepts:
                raise UnfitAnswerError(f"{mention[:80]!r} is not a number, a listed concept and a status.")
            if not 1 <= int(parts[1]) <= len(asked):
                raise UnfitAnswerError(f"There is no sentence {parts[1]}; the last is {len(asked)}.")
            sentence, concept = asked[int(parts[1]) - 1], self._concepts[parts[2]]
            if concept.is_visible and not sentence.describes_image:
                continue
            stated = read_value(concept, parts[4] or "")
            status, value = settle(concept, cast(Status, parts[3]), stated, sentence.plain, self._language)
            findings.append(Finding(excerpt.report.id, concept.name, status, value, *sentence[:4]))
        return findings

    def _pattern(self) -> str:
        keys: dict[str, list[str]] = {}
        for key, concept in self._concepts.items():
            ending = '(: [^"\\\\]+)?' if concept.kind in ("categorical", "numerical") else ""
            keys.setdefault(ending, []).append(key)
        choices = "|".join(f"({'|'.join(names)}) ({_STATUS}){ending}" for ending, names in keys.items())
        return f"^[1-9][0-9]{{0,4}} ({choices})$"
