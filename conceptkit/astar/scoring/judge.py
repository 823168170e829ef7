"""The paper's three uses of a language model in testing a template: to match, to write, and to diagnose."""

from collections.abc import Sequence
from itertools import batched
from typing import Annotated

from pydantic import BaseModel, Field

from conceptkit.astar.corpus.lines import cue_language
from conceptkit.astar.llm.answers import row_check
from conceptkit.astar.llm.rows import numbered
from conceptkit.astar.rules.wording import load_wording
from conceptkit.astar.scoring.matching import CoverageKey
from conceptkit.astar.scoring.reconstruction import Filled
from conceptkit.core.schema.concepts import Schema
from conceptkit.llm import Client, Failed, Request, render

_KEYS_PER_REQUEST = 50
_TOP_MARK = 5


class _Match(BaseModel):
    row: int
    fields: list[int]


class _Matches(BaseModel):
    rows: list[_Match]


class _Text(BaseModel):
    text: str


class _Marks(BaseModel):
    primary_diagnosis: Annotated[int, Field(ge=0, le=_TOP_MARK)]
    key_findings: Annotated[float, Field(ge=0, le=1)]
    actionability: Annotated[int, Field(ge=0, le=_TOP_MARK)]


class TemplateJudge:
    """A `KeyMatcher` and a `ReportWriter`, and the only judge of diagnoses."""

    def __init__(self, client: Client, language: str) -> None:
        self._client, self._language = client, language

    def match(self, keys: Sequence[CoverageKey], schema: Schema) -> list[list[str] | None]:
        leaves = schema.leaves
        fields = [f"{' > '.join((*path, leaf.name))} ({leaf.kind})" for path, leaf in schema.walk()]
        instructions = render("template_match", fields=numbered(fields))
        batches = list(batched(sorted({key[:2] for key in keys}), _KEYS_PER_REQUEST))
        requests = [
            Request(
                instructions,
                numbered([": ".join(key) for key in batch]),
                _Matches,
                check=row_check(len(batch), every=True),
            )
            for batch in batches
        ]
        found = {
            batch[said.row - 1]: [
                leaves[number - 1].name for number in said.fields if 1 <= number <= len(leaves)
            ]
            for batch, answer in zip(batches, self._client.ask(requests, "Matching keys"), strict=True)
            if not isinstance(answer, Failed)
            for said in answer.rows
        }
        return [found.get(key[:2]) for key in keys]

    def write(self, filled: Sequence[tuple[Schema, Filled]]) -> list[str | None]:
        return self._texts("template_write", filled, "Reconstructing reports")

    def diagnostic_fidelity(
        self, filled: Sequence[tuple[Schema, Filled]], impressions: Sequence[str]
    ) -> list[tuple[float, float, float] | None]:
        """PDA, KFP and CA, each from 0 to 1, of the diagnosis inferred from each filled template alone."""
        inferred = self._texts("template_diagnose", filled, "Inferring diagnoses")
        requests = {
            index: Request(
                render("template_judge"), render("template_judge_case", truth=truth, inferred=text), _Marks
            )
            for index, (text, truth) in enumerate(zip(inferred, impressions, strict=True))
            if text is not None
        }
        marks = {
            index: (said.primary_diagnosis / _TOP_MARK, said.key_findings, said.actionability / _TOP_MARK)
            for index, said in zip(
                requests, self._client.ask(list(requests.values()), "Judging diagnoses"), strict=True
            )
            if not isinstance(said, Failed)
        }
        return [marks.get(index) for index in range(len(filled))]

    def _texts(
        self, prompt: str, filled: Sequence[tuple[Schema, Filled]], description: str
    ) -> list[str | None]:
        instructions = render(prompt, language=self._language)
        is_normal = load_wording(cue_language(self._language)).is_normal
        # The reader calls a normal size absent, which would read as "not normal".
        shown = [
            [one._replace(status="present") if any(map(is_normal, one.values)) else one for one in own]
            for _, own in filled
        ]
        requests = [Request(instructions, render("template_values", entries=own), _Text) for own in shown]
        return [
            None if isinstance(said, Failed) else said.text
            for said in self._client.ask(requests, description)
        ]
