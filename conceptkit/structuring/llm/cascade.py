"""For large archives: the rules settle what they are sure of, and a language model reads the rest."""

from collections.abc import Sequence
from pathlib import Path

from conceptkit.core.errors import InputError
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import Finding
from conceptkit.llm import Client
from conceptkit.structuring.llm.forms import Excerpt
from conceptkit.structuring.llm.reader import LLMReader
from conceptkit.structuring.text.language import supported_languages
from conceptkit.structuring.text.sentences import Sentence
from conceptkit.structuring.unreadable import foreign_reports


class CascadeReader(LLMReader):
    """The rules keep the reports that they have no doubt about, and the plain denials in the others."""

    def __init__(self, schema: Schema, client: Client, prompt: Path | None = None) -> None:
        super().__init__(schema, client, "sentences", prompt)
        if not self._knows_language:
            raise InputError(
                f"The cascade needs rules, which exist for {', '.join(supported_languages())} but not for "
                f"{schema.language!r}. Turn `cascade` off."
            )

    def _plan(self, reports: Sequence[Report]) -> tuple[list[Excerpt], list[Finding]]:
        rules = self.rules
        foreign = {failure.id for failure in foreign_reports(reports, rules.language)}
        excerpts, settled = [], []
        for report in reports:
            if report.id in foreign:  # Rules have no doubts about what they cannot read.
                excerpts.append(Excerpt(report, self._lines(report)))
                settled += self._section_fields(report)
                continue
            findings = rules.findings(report)
            if not (doubted := self._doubted(report)):
                settled += findings
                continue
            # The request is made anyway, and rules that stumble on one sentence often miss more nearby.
            lines = [
                line._replace(
                    is_asked=line.sentence in doubted or not self._only_denies(report, line.sentence)
                )
                for line in self._lines(report)
            ]
            excerpts.append(Excerpt(report, lines))
            asked, fields = [line.sentence for line in lines if line.is_asked], self._section_fields(report)
            settled += [
                found
                for found in findings
                if found in fields
                or not any(one.column == found.column and one.start <= found.start < one.end for one in asked)
            ]
        return excerpts, settled

    def _doubted(self, report: Report) -> set[Sentence]:
        return {
            sentence
            for sentence, reason in self.rules.doubts(report)
            # A sentence that the rules placed in a text field is not one that they passed over.
            if reason != "unmatched" or not self.rules.sentence_findings(report, sentence)
        }
