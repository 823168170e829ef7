"""Reads a whole corpus, with the checks that keep an unread report from passing for a normal one."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from conceptkit.core.errors import Failure, InputError
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.schema.findings import Reader, findings_frame, join_findings
from conceptkit.core.training.ranks import ALONE, Ranks
from conceptkit.structuring.rule_reader import RuleReader
from conceptkit.structuring.text.language import supported_languages
from conceptkit.structuring.text.language_check import (
    MIN_REPORTS,
    foreign_reports,
    guess_language,
    text_columns,
)

#: The share of reports that must mention some concept.
MIN_COVERAGE = 0.02


class CorpusReading(NamedTuple):
    findings: pd.DataFrame
    #: The reports that were read. Only for these does no finding mean unmentioned.
    ids: list[str]
    failures: list[Failure]


def read_corpus(
    reader: Reader, reports: Sequence[Report], schema: Schema, name: str, ranks: Ranks = ALONE
) -> CorpusReading:
    """`name` is how messages refer to the corpus."""
    if isinstance(reader, RuleReader):
        failures = foreign_reports(reports, reader.language)
        if failures and len(failures) == len(reports):
            raise InputError(f"{name}, id {failures[0].id}: {failures[0].reason}.")
        findings = _read_by_rules(reader, _without(reports, failures), ranks)
    else:
        found, failures = reader.read(reports)
        findings = findings_frame(found)
    read = _without(reports, failures)
    refuse_empty_reading(read, findings, schema)
    return CorpusReading(findings, [report.id for report in read], failures)


def _read_by_rules(reader: RuleReader, reports: Sequence[Report], ranks: Ranks) -> pd.DataFrame:
    """Each rank reads a share. A language model's client shares out its requests itself."""
    return join_findings(ranks.spread(lambda share: [findings_frame(reader.stream(share))], reports))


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
