"""Reads a whole corpus, with the checks that keep an unread report from passing for a normal one."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from conceptkit.core.errors import Failure, InputError
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import Reader, findings_frame, join_findings
from conceptkit.core.training import ranks
from conceptkit.structuring.coverage import refuse_empty_reading
from conceptkit.structuring.rule_reader import RuleReader
from conceptkit.structuring.text.language_check import foreign_reports


class CorpusReading(NamedTuple):
    findings: pd.DataFrame
    #: The reports that were read. Only for these does no finding mean unmentioned.
    ids: list[str]
    failures: list[Failure]


def read_corpus(reader: Reader, reports: Sequence[Report], schema: Schema, name: str) -> CorpusReading:
    """`name` is how messages refer to the corpus."""
    if isinstance(reader, RuleReader):
        failures = foreign_reports(reports, reader.language)
        if failures and len(failures) == len(reports):
            raise InputError(f"{name}, id {failures[0].id}: {failures[0].reason}.")
        findings = _read_by_rules(reader, _without(reports, failures))
    else:
        found, failures = reader.read(reports)
        findings = findings_frame(found)
    read = _without(reports, failures)
    refuse_empty_reading(read, findings, schema)
    return CorpusReading(findings, [report.id for report in read], failures)


def _read_by_rules(reader: RuleReader, reports: Sequence[Report]) -> pd.DataFrame:
    """Each rank reads a share. A language model's client shares out its requests itself."""
    return join_findings(ranks.spread(lambda share: [findings_frame(reader.stream(share))], reports))


def _without(reports: Sequence[Report], failures: Sequence[Failure]) -> list[Report]:
    failed = {failure.id for failure in failures}
    return [report for report in reports if report.id not in failed]
