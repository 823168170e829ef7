"""For large archives: the rules settle what they are sure of, and a language model reads the rest."""

from collections.abc import Sequence
from pathlib import Path

from conceptkit.core.errors import InputError
from conceptkit.core.findings import Finding
from conceptkit.core.reports import Report
from conceptkit.core.schema import Schema
from conceptkit.llm import Client
from conceptkit.structuring.language import supported_languages
from conceptkit.structuring.language_check import refuse_empty_reading
from conceptkit.structuring.llm_reader import LLMReader
from conceptkit.structuring.llm_reader_forms import Excerpt


class CascadeReader(LLMReader):
    """The model sees a doubtful report whole, and has the last word on the doubted sentences."""

    def __init__(
        self, schema: Schema, client: Client, language: str | None = None, prompt: Path | None = None
    ) -> None:
        super().__init__(schema, client, "sentences", language, prompt)
        if not self._knows_language:
            raise InputError(
                f"The cascade needs rules, which exist for {', '.join(supported_languages())} but not for "
                f"{language or schema.language!r}. Turn `cascade` off."
            )

    def _plan(self, reports: Sequence[Report]) -> tuple[list[Excerpt], list[Finding]]:
        rules = self._rules
        excerpts, everything, settled = [], [], []
        for report in reports:
            findings = rules.findings(report)
            everything += findings
            doubted = {
                sentence
                for sentence, reason in rules.doubts(report)
                # A sentence that the rules placed in a text field is not one that they passed over.
                if reason != "unmatched" or not rules.sentence_findings(report.id, sentence)
            }
            unsure = {found for sentence in doubted for found in rules.sentence_findings(report.id, sentence)}
            settled += [found for found in findings if found not in unsure]
            if doubted:
                lines = [line._replace(is_asked=line.sentence in doubted) for line in self._lines(report)]
                excerpts.append(Excerpt(report, lines))
        # Rules that cannot read a corpus have no doubts about it either.
        refuse_empty_reading(reports, everything, rules.schema, rules.language)
        return excerpts, settled
