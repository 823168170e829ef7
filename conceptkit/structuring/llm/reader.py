"""Fills a schema from reports with a language model, for any schema and language."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from conceptkit.core.errors import Failure
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import Finding, Reading
from conceptkit.core.schema.lesions import Lesion
from conceptkit.llm import Client, Failed
from conceptkit.structuring.llm.forms import Excerpt, ExcerptLine, Form
from conceptkit.structuring.llm.lesions import LesionForm
from conceptkit.structuring.llm.paper import PaperForm
from conceptkit.structuring.llm.sentences import SentenceForm
from conceptkit.structuring.rule_reader import RuleReader
from conceptkit.structuring.text.language import supported_languages
from conceptkit.structuring.text.sentences import Sentence
from conceptkit.structuring.versions import without_overruled

ReadingProtocol = Literal["sentences", "paper"]


class LLMReader:
    """Every span is a verbatim piece of its report. A report with any part unread is a failure as a whole."""

    def __init__(
        self,
        schema: Schema,
        client: Client,
        protocol: ReadingProtocol = "sentences",
        prompt: Path | None = None,
    ) -> None:
        self._client = client
        self._protocol = protocol
        self._form: Form = (PaperForm if protocol == "paper" else SentenceForm)(schema, prompt)
        self._knows_language = schema.language in supported_languages()
        # For another language the rules only cut sentences, which the English ones do in any script.
        self.rules = RuleReader(
            schema if self._knows_language else schema.model_copy(update={"language": "en"})
        )

    def read(self, reports: Sequence[Report]) -> Reading:
        """The findings of `reports`, and those reports that the model gave no usable answer for."""
        excerpts, settled = self._plan(reports)
        answered, failures = self._ask(excerpts)
        found: dict[str, list[Finding]] = {report.id: [] for report in reports}
        for finding in dict.fromkeys([*settled, *answered]):
            found[finding.id].append(finding)
        findings = [
            finding
            for report in reports
            if report.id not in failures
            for finding in self._standing(report, _in_order(report, found[report.id]))
        ]
        return Reading(findings, [failures[report.id] for report in reports if report.id in failures])

    def lesions(self, reports: Sequence[Report]) -> tuple[list[Lesion], list[Failure]]:
        """The lesions that the reports describe, asked for in one further request each."""
        form = LesionForm(self.rules.schema, self.rules.profile)
        excerpts = [
            Excerpt(report, [line for line in self._lines(report) if line.sentence.describes_image])
            for report in reports
        ]
        answers = self._client.ask([form.request(excerpt) for excerpt in excerpts], "Listing lesions")
        lesions, failures = [], []
        for excerpt, answer in zip(excerpts, answers, strict=True):
            if isinstance(answer, Failed):
                failures.append(Failure(excerpt.report.id, "", answer.reason))
            else:
                lesions += form.read(excerpt, answer)
        return lesions, failures

    def _standing(self, report: Report, findings: list[Finding]) -> list[Finding]:
        splitter = self.rules.splitter
        return without_overruled(findings, splitter.sentences(report), self.rules.schema, splitter.language)

    def _plan(self, reports: Sequence[Report]) -> tuple[list[Excerpt], list[Finding]]:
        """What to ask, and the findings that need no model."""
        wholes = [Excerpt(report, self._lines(report)) for report in reports]
        if self._protocol == "paper":
            return wholes, []
        repeated = self._repeated_denials(wholes) if self._knows_language else set()
        excerpts = []
        for report, lines in wholes:
            # The client asks once for equal requests, so a sentence that stands alone is asked once in all.
            excerpts += [Excerpt(report, [line]) for line in lines if _wording(line) in repeated]
            rest = [line._replace(is_asked=_wording(line) not in repeated) for line in lines]
            excerpts.append(Excerpt(report, rest))
        return excerpts, [finding for report in reports for finding in self._section_fields(report)]

    def _lines(self, report: Report) -> list[ExcerptLine]:
        return [ExcerptLine(sentence) for sentence in self.rules.splitter.sentences(report)]

    def _repeated_denials(self, wholes: Iterable[Excerpt]) -> set[tuple[str, str]]:
        """The headings and sentences that different reports share and that only deny.

        Context can take back an affirmation ("It has resolved."), so those are read in their report.
        It cannot spoil a denial, since whatever another sentence affirms outranks it.
        """
        distinct = {tuple(map(_wording, whole.lines)): whole for whole in wholes}
        counts = Counter(wording for wordings in distinct for wording in set(wordings))
        sentences = {
            _wording(line): (report, line.sentence) for report, lines in distinct.values() for line in lines
        }
        return {
            wording
            for wording, count in counts.items()
            if count > 1 and self._only_denies(*sentences[wording])
        }

    def _only_denies(self, report: Report, sentence: Sentence) -> bool:
        return {finding.status for finding in self.rules.sentence_findings(report, sentence)} == {"absent"}

    def _section_fields(self, report: Report) -> list[Finding]:
        sections = dict.fromkeys(sentence.section for sentence in self.rules.splitter.sentences(report))
        return [found for section in sections for found in self.rules.section_findings(report, section)]

    def _ask(self, excerpts: list[Excerpt]) -> tuple[list[Finding], dict[str, Failure]]:
        findings: list[Finding] = []
        failures: dict[str, Failure] = {}
        excerpts = [excerpt for excerpt in excerpts if any(line.is_asked for line in excerpt.lines)]
        while excerpts:
            answers = self._client.ask(
                [self._form.request(excerpt) for excerpt in excerpts], "Reading reports"
            )
            shorter = []
            for excerpt, answer in zip(excerpts, answers, strict=True):
                if not isinstance(answer, Failed):
                    findings += self._form.findings(excerpt, answer)
                elif answer.kind == "too_long" and (parts := excerpt.parts()):
                    shorter += parts
                else:
                    failures.setdefault(excerpt.report.id, Failure(excerpt.report.id, "", answer.reason))
            excerpts = [excerpt for excerpt in shorter if excerpt.report.id not in failures]
        return findings, failures


def _wording(line: ExcerptLine) -> tuple[str, str]:
    return line.sentence.section.label, " ".join(line.sentence.plain.split())


def _in_order(report: Report, findings: list[Finding]) -> list[Finding]:
    """By place in the report, without the sentences of a text field that is already there whole."""
    columns = list(report.texts)
    kept: list[Finding] = []
    last: dict[tuple[str, str], Finding] = {}
    for finding in sorted(findings, key=lambda found: (columns.index(found.column), found.start, -found.end)):
        wider = last.get((finding.concept, finding.column))
        if (
            wider
            and wider.end >= finding.end
            and wider.text != finding.text
            and wider.status == finding.status
        ):
            continue
        kept.append(finding)
        last[finding.concept, finding.column] = finding
    return kept
