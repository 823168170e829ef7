"""Fills a schema from reports by terms and cues, with no model."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from conceptkit.core.errors import InputError
from conceptkit.core.progress import track
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import WORD_LISTS, Schema, in_language
from conceptkit.core.schema.findings import Finding, Reading
from conceptkit.core.schema.lesions import Lesion
from conceptkit.structuring.expansion import expand
from conceptkit.structuring.rules.doubts import Doubt, find_doubts
from conceptkit.structuring.rules.entities import Entity
from conceptkit.structuring.rules.lesions import find_lesions
from conceptkit.structuring.rules.mentions import MentionFinder
from conceptkit.structuring.rules.profiles import SchemaProfile
from conceptkit.structuring.rules.statements import SentenceReading, Statement
from conceptkit.structuring.text.language import load_language
from conceptkit.structuring.text.sections import Section
from conceptkit.structuring.text.sentences import Sentence, Splitter, field_headings
from conceptkit.structuring.text.spelling import SpellingCorrector
from conceptkit.structuring.text.tokens import TOKEN
from conceptkit.structuring.versions import without_overruled
from conceptkit.structuring.vocabulary import load_vocabulary


class _Stated(NamedTuple):
    """What is remembered of a sentence."""

    statements: tuple[Statement, ...] = ()
    #: Whether it may be about the finding of the sentence before.
    refers_back: bool = False
    #: Whether it names a concept that the next sentence may refer to.
    names_concept: bool = False
    #: The concepts of the sentence before that it takes back.
    retracted: frozenset[str] = frozenset()


class RuleReader:
    """Reads reports in `language`, by default the schema's.

    `findings(report)` gives what one `Report` states, `lesions(report)` the lesions that it describes, and
    `doubts(report)` the sentences that may be misread. `read(reports)` reads many.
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
        _refuse_missing_terms(schema, self.language)
        expanded = expand(schema, self.language)
        self.profile = SchemaProfile(schema, self._cues)
        self._mentions = MentionFinder(expanded, self.language)
        self._spelling = SpellingCorrector(self._cues, _known_words(expanded, self.language))
        self.splitter = Splitter.for_schema(schema, self.language)
        self._stated = lru_cache(remembered)(self._read_sentence)
        self._filled_by: dict[str, dict[str, None]] = {}
        for heading, name in field_headings(schema, self.language):
            self._filled_by.setdefault(self._cues.heading(heading), {})[name] = None

    def read(self, reports: Sequence[Report]) -> Reading:
        """The findings of all `reports`. The rules never fail on one, so there are no failures."""
        return Reading(list(self.stream(reports)), [])

    def stream(self, reports: Sequence[Report]) -> Iterator[Finding]:
        """The same findings one by one, with a progress bar."""
        for report in track(reports, "Reading reports", len(reports)):
            yield from self.findings(report)

    def findings(self, report: Report, sentences: Sequence[Sentence] | None = None) -> list[Finding]:
        """What a report states, in its order. Pass its `sentences` if it has been split already."""
        sentences = self.splitter.sentences(report) if sentences is None else sentences
        findings: list[Finding] = []
        section, since = None, 0
        for sentence, stated, antecedent in self._in_context(sentences):
            if sentence.section is not section:
                section = sentence.section
                findings += self.section_findings(report, section)
            if not antecedent:
                since = len(findings)
            elif stated.retracted:
                findings[since:] = [
                    found for found in findings[since:] if found.concept not in stated.retracted
                ]
            if stated.statements:
                findings += self._placed(report, sentence, stated)
        return without_overruled(findings, sentences, self.schema, self._cues)

    def lesions(self, report: Report) -> list[Lesion]:
        """Each lesion that a report describes, once, with its own side, place, size and descriptors."""
        sentences = self.splitter.sentences(report)
        names = {self.profile.leaves[index].name for index in self.profile.lesions}
        readings = [
            (sentence, self._parse(sentence.plain, antecedent))
            for sentence, stated, antecedent in self._in_context(sentences)
            if sentence.describes_image
            if antecedent
            or self.profile.descriptors
            or any(said.concept.name in names for said in stated.statements)
        ]
        return find_lesions(report, readings, self.findings(report, sentences), self.profile)

    def sentence_findings(self, report: Report, sentence: Sentence) -> list[Finding]:
        """What one sentence says by itself. Text fields that a section fills are left to `section_findings`."""
        return self._placed(report, sentence, self._stated(sentence.plain))

    def section_findings(self, report: Report, section: Section) -> Iterator[Finding]:
        """The text fields that a section fills by its heading, such as the impression."""
        for name in self._filled_by.get(section.heading, ()):
            text = report.texts[section.column][section.start : section.end]
            span = (text, section.column, section.start, section.end)
            if len(section.plain) < 30 and "negation_after" in self._cues.roles(section.plain):
                yield Finding(report.id, name, "absent", "", *span)  # "Comparison: none."
            else:
                yield Finding(report.id, name, "present", " ".join(section.plain.split()), *span)

    def doubts(self, report: Report) -> list[Doubt]:
        """The sentences that rules may have misread, in order, for a better reader to look at."""
        sentences = (sentence for sentence in self.splitter.sentences(report) if sentence.describes_image)
        return list(find_doubts({sentence: self._parse(sentence.plain) for sentence in sentences}))

    def names_concept(self, sentence: Sentence) -> bool:
        """Whether a sentence names any concept, even one that it only asks about."""
        return self._stated(sentence.plain).names_concept

    def _in_context(self, sentences: Sequence[Sentence]) -> Iterator[tuple[Sentence, _Stated, Entity | None]]:
        """Each sentence with what it states, and with the finding before it if it refers to one."""
        previous, antecedent = None, None
        for sentence in sentences:
            stated = self._stated(sentence.plain)
            if stated.refers_back and previous and _continues(sentence.section, previous.section):
                antecedent = self._parse(previous.plain, antecedent).antecedent()
                stated = self._stated(sentence.plain, antecedent)
            else:
                antecedent = None
            previous = sentence if stated.names_concept or antecedent else None
            yield sentence, stated, antecedent

    def _placed(self, report: Report, sentence: Sentence, stated: _Stated) -> list[Finding]:
        filled, column = self._filled_by.get(sentence.section.heading, ()), sentence.column
        cell, is_read, findings = report.texts[column], sentence.describes_image, []
        for concept, status, value, first, last in stated.statements:
            if (is_read or not (concept.is_visible or concept.describes)) and concept.name not in filled:
                start, end = sentence.span(first, last)
                findings.append(
                    Finding(report.id, concept.name, status, value, cell[start:end], column, start, end)
                )
        return findings

    def _read_sentence(self, text: str, antecedent: Entity | None = None) -> _Stated:
        tokens = self._spelling.corrected(TOKEN.findall(text))
        mentions, profile = self._mentions.find(tokens), self.profile
        refers_back = not self._cues.pronouns.isdisjoint(tokens)
        if not mentions and not refers_back:  # "Now resolved."
            refers_back = all(map(self._cues.lexicon.knows, tokens))
        if profile.described or profile.descriptors:  # "Margins are smooth." needs no pronoun.
            refers_back = refers_back or bool(mentions) or any(map(str.isdigit, text))
        if not mentions and not antecedent:
            return _Stated((), refers_back)
        reading = SentenceReading(text, tokens, mentions, profile, antecedent)
        statements = tuple(reading.statements())
        names_concept = any(mention.names_concept for mention in mentions)
        if not reading.retracted:
            return _Stated(statements, refers_back, names_concept)
        names = {profile.leaves[index].name for index in reading.retracted}
        attributes = (leaf.name for leaf in profile.leaves if leaf.describes in names)
        return _Stated(statements, refers_back, names_concept, frozenset({*names, *attributes}))

    def _parse(self, text: str, antecedent: Entity | None = None) -> SentenceReading:
        tokens = self._spelling.corrected(TOKEN.findall(text))
        return SentenceReading(text, tokens, self._mentions.find(tokens), self.profile, antecedent)


def _continues(section: Section, earlier: Section) -> bool:
    """An addendum goes on from the last words of its report."""
    return section is earlier or earlier.version < section.version


def _known_words(schema: Schema, language: str) -> Iterator[str]:
    """The vocabulary's words count even where a schema turns it off: they are real, and so no slips."""
    yield from load_vocabulary().words(language)
    for leaf in schema.leaves:
        yield from (leaf.label, *leaf.values)
        for terms in (*(getattr(leaf, key) for key in WORD_LISTS), *leaf.values.values()):
            yield from in_language(terms, language)


def _refuse_missing_terms(schema: Schema, language: str) -> None:
    """Names alone would match a few international words, and leave every other concept unmentioned."""
    listed = [terms for leaf in schema.leaves for terms in (leaf.terms, leaf.anatomy) if terms]
    if language != schema.language and listed and not any(in_language(terms, language) for terms in listed):
        raise InputError(
            f"Schema {schema.name!r} has no terms for language {language!r}. "
            f"Add them to each concept as `terms: {{{language}: [...]}}`, or read the reports with --llm."
        )
