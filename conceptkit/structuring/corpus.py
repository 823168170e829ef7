"""Reads a whole corpus, with the checks that keep an unread report from passing for a normal one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import pandas as pd

from conceptkit.core.errors import Failure, InputError
from conceptkit.core.progress import track
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.schema.findings import POSITIVE, Finding, findings_frame, join_findings
from conceptkit.core.schema.lesions import Lesion
from conceptkit.core.training.ranks import ALONE, Ranks
from conceptkit.structuring.llm.reader import LLMReader
from conceptkit.structuring.rule_reader import RuleReader
from conceptkit.structuring.text.language import supported_languages
from conceptkit.structuring.unreadable import (
    MIN_REPORTS,
    foreign_reports,
    guess_language,
    text_columns,
    why_unreadable,
)

#: The share of reports that must mention some concept.
MIN_COVERAGE = 0.02


class CorpusReading(NamedTuple):
    """What `read_corpus` gives."""

    findings: pd.DataFrame
    #: The reports that were read. Only for these does no finding mean unmentioned.
    ids: list[str]
    failures: list[Failure]
    #: The reports that say nothing about their image, by the reason.
    unreadable: Mapping[str, Sequence[str]] = {}
    #: The share of the reports' text that stands under history, technique and advice.
    skipped_share: float = 0.0


@dataclass
class _ReadingTally:
    """What is noted of each report beside its findings."""

    #: The concepts whose findings show that a report describes something.
    telling: set[str]
    knows_language: bool
    characters: int = 0
    skipped: int = 0
    unreadable: dict[str, str] = field(default_factory=dict)

    def read(
        self, rules: RuleReader, reports: Iterable[Report], given: Mapping[str, list[Finding]] | None = None
    ) -> Iterator[Finding]:
        """The findings of the readable reports: those `given` by a language model, or else the rules'."""
        for report in reports:
            sentences = rules.splitter.sentences(report)
            findings = rules.findings(report, sentences) if given is None else given.get(report.id, [])
            for sentence in sentences:
                self.characters += len(sentence.plain)
                if not sentence.describes_image:
                    self.skipped += len(sentence.plain)
            is_silent = self.telling.isdisjoint(found.concept for found in findings)
            if is_silent and self.knows_language and (reason := why_unreadable(sentences, rules)):
                self.unreadable[report.id] = reason
            else:
                yield from findings


def read_corpus(
    reader: RuleReader | LLMReader, reports: Sequence[Report], schema: Schema, name: str, ranks: Ranks = ALONE
) -> CorpusReading:
    """Read `reports`, and set aside those that cannot be read. `name` is how messages refer to the corpus."""
    rules = reader if isinstance(reader, RuleReader) else reader.rules
    given: dict[str, list[Finding]] | None = None
    if isinstance(reader, RuleReader):
        failures = foreign_reports(reports, reader.language)
        if failures and len(failures) == len(reports):
            raise InputError(f"{name}, id {failures[0].id}: {failures[0].reason}.")
    else:
        found, failures = reader.read(reports)
        given = {id: list(own) for id, own in groupby(found, attrgetter("id"))}
        ranks = ALONE  # A language model's client has shared out its requests itself.

    def read_share(share: Sequence[Report]) -> list[tuple[pd.DataFrame, _ReadingTally]]:
        tally = _ReadingTally(
            {leaf.name for leaf in telling_leaves(schema)}, schema.language in supported_languages()
        )
        return [
            (findings_frame(tally.read(rules, track(share, "Reading reports", len(share)), given)), tally)
        ]

    readable = _without(reports, failures)
    shares = ranks.spread(read_share, readable)
    findings, tallies = join_findings(frame for frame, _ in shares), [tally for _, tally in shares]
    refuse_empty_reading(readable, findings, schema)
    reasons = {id: reason for tally in tallies for id, reason in tally.unreadable.items()}
    return CorpusReading(
        findings,
        [report.id for report in readable if report.id not in reasons],
        failures,
        {
            reason: [id for id in reasons if reasons[id] == reason]
            for reason in dict.fromkeys(reasons.values())
        },
        sum(tally.skipped for tally in tallies) / max(1, sum(tally.characters for tally in tallies)),
    )


def read_lesions(
    reader: RuleReader | LLMReader, reports: Sequence[Report], findings: pd.DataFrame
) -> tuple[list[Lesion], list[Failure]]:
    """The lesions of the reports whose `findings` affirm one, and the reports that a model failed on."""
    profile = (reader if isinstance(reader, RuleReader) else reader.rules).profile
    names = [profile.leaves[index].name for index in profile.lesions]
    affirmed = set(findings["id"][findings["concept"].isin(names) & findings["status"].isin(POSITIVE)])
    # With only descriptors in the schema, any report may describe a lesion.
    chosen = [report for report in reports if report.id in affirmed or (profile.descriptors and not names)]
    if isinstance(reader, LLMReader):
        return reader.lesions(chosen)
    return [lesion for report in chosen for lesion in reader.lesions(report)], []


def _without(reports: Sequence[Report], failures: Sequence[Failure]) -> list[Report]:
    failed = {failure.id for failure in failures}
    return [report for report in reports if report.id not in failed]


def telling_leaves(schema: Schema) -> list[Concept]:
    """Those whose findings show that the terms fit, as a section copied into a text field does not."""
    return [leaf for leaf in schema.leaves if leaf.kind != "text"] or schema.leaves


def refuse_empty_reading(reports: Sequence[Report], findings: pd.DataFrame, schema: Schema) -> None:
    """Raise `InputError` with the likely cause. A few reports may honestly mention nothing."""
    telling = [leaf.name for leaf in telling_leaves(schema)]
    covered = findings["id"][findings["concept"].isin(telling)].nunique()
    if len(reports) < MIN_REPORTS or covered >= min(MIN_COVERAGE * len(reports), MIN_REPORTS):
        return
    columns = text_columns(reports)
    if _look_like_reports(reports, schema.language):
        fix = f"Add the reports' own words to its `terms`, or check that column {columns} holds the findings."
    else:
        fix = f"Column {columns} does not look like reports. Name the right one with --text-column."
    raise InputError(
        f"Schema {schema.name!r} found something in {covered} of {len(reports):,} reports. {fix}"
    )


def _look_like_reports(reports: Sequence[Report], language: str) -> bool:
    if language not in supported_languages():
        return True
    return sum(bool(guess_language(report.text, language)) for report in reports) >= len(reports) / 4
