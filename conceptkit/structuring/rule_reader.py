"""Fills a schema from reports by terms and cues, with no model."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from conceptkit.core.errors import InputError
from conceptkit.core.progress import track
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Schema, in_language
from conceptkit.core.schema.findings import Finding, Reading
from conceptkit.structuring.expansion import expand
from conceptkit.structuring.rules.doubts import Doubt, find_doubts
from conceptkit.structuring.rules.mentions import MentionFinder
from conceptkit.structuring.rules.statements import SentenceReading, Statement
from conceptkit.structuring.text.language import load_language
from conceptkit.structuring.text.sentences import Section, Sentence, Splitter
from conceptkit.structuring.text.tokens import TOKEN


class RuleReader:
    """Reads reports in `language`, by default the schema's.

    Most of an archive is the same few sentences, so what the last `remembered` ones state is kept.

    >>> reader = RuleReader(Schema.load("chest_xray"))
    >>> report = Report("1", {"report": "No pneumothorax, but a small left effusion."})
    >>> [(found.concept, found.status, found.text) for found in reader.findings(report)]
    [('pneumothorax', 'absent', 'No pneumothorax'), ('pleural_effusion', 'present', 'a small left effusion')]
    """

    def __init__(self, schema: Schema, language: str | None = None, remembered: int = 20_000) -> None:
        self.schema = schema
        self.language = language or schema.language
        self._cues = load_language(self.language)
        self._leaves = schema.leaves
        _refuse_missing_terms(schema, self.language)
        self._mentions = MentionFinder(expand(schema, self.language), self.language)
        headings = [
            (heading, leaf.name)
            for leaf in self._leaves
            if leaf.kind == "text"
            for heading in [leaf.label, *in_language(leaf.sections, self.language)]
        ]
        self.splitter = Splitter(self.language, [heading for heading, _ in headings])
        self._statements = lru_cache(remembered)(self._read_sentence)
        self._filled_by: dict[str, dict[str, None]] = {}
        for heading, name in headings:
            self._filled_by.setdefault(self._cues.heading(heading), {})[name] = None

    def read(self, reports: Sequence[Report]) -> Reading:
        return Reading(list(self.stream(reports)), [])

    def stream(self, reports: Sequence[Report]) -> Iterator[Finding]:
        for report in track(reports, "Reading reports", len(reports)):
            yield from self.findings(report)

    def findings(self, report: Report) -> list[Finding]:
        findings: list[Finding] = []
        section = None
        for sentence in self.splitter.sentences(report):
            if sentence.section is not section:
                section = sentence.section
                findings += self.section_findings(report, section)
            findings += self.sentence_findings(report.id, sentence)
        return findings

    def sentence_findings(self, id: str, sentence: Sentence) -> list[Finding]:
        """What one sentence says. Text fields that a whole section fills are left to `section_findings`."""
        text, column, offset, _, section = sentence
        filled = self._filled_by.get(section.heading, ())
        return [
            Finding(id, concept.name, status, value, text[start:end], column, offset + start, offset + end)
            for concept, status, value, start, end in self._statements(text)
            if (sentence.describes_image or not concept.is_visible) and concept.name not in filled
        ]

    def section_findings(self, report: Report, section: Section) -> Iterator[Finding]:
        """The text fields that a section fills by its heading, such as the impression."""
        for name in self._filled_by.get(section.heading, ()):
            body = report.texts[section.column][section.start : section.end]
            text = body.strip()
            start = section.start + body.index(text)
            span = (text, section.column, start, start + len(text))
            if len(text) < 30 and "negation_after" in self._cues.roles(text):  # "Comparison: none."
                yield Finding(report.id, name, "absent", "", *span)
            else:
                yield Finding(report.id, name, "present", " ".join(text.split()), *span)

    def doubts(self, report: Report) -> list[Doubt]:
        """The sentences that rules may have misread, in order, for a better reader to look at."""
        sentences = (sentence for sentence in self.splitter.sentences(report) if sentence.describes_image)
        return list(find_doubts({sentence: self._parse(sentence.text) for sentence in sentences}, self._cues))

    def _read_sentence(self, text: str) -> tuple[Statement, ...]:
        reading = self._parse(text)
        return tuple(reading.statements()) if reading else ()

    def _parse(self, text: str) -> SentenceReading | None:
        tokens = TOKEN.findall(text)
        mentions = self._mentions.find(tokens)
        return SentenceReading(text, tokens, mentions, self._leaves, self._cues) if mentions else None


def _refuse_missing_terms(schema: Schema, language: str) -> None:
    """Names alone would match a few international words, and leave every other concept unmentioned."""
    listed = [terms for leaf in schema.leaves for terms in (leaf.terms, leaf.anatomy) if terms]
    if language != schema.language and listed and not any(in_language(terms, language) for terms in listed):
        raise InputError(
            f"Schema {schema.name!r} has no terms for language {language!r}. "
            f"Add them to each concept as `terms: {{{language}: [...]}}`, or read the reports with --llm."
        )
