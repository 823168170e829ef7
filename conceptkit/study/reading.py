"""How a study comes by its findings: it reads its reports, or takes over an earlier reading."""

from typing import TYPE_CHECKING

from conceptkit.core.errors import InputError
from conceptkit.core.tables import TableLike, read_table
from conceptkit.structuring.corpus import CorpusReading, read_corpus
from conceptkit.structuring.readers import make_reader
from conceptkit.study.earlier_findings import read_earlier_findings
from conceptkit.study.job import describe

if TYPE_CHECKING:
    from conceptkit.study.study import Study


def read_afresh(study: Study) -> CorpusReading:
    written = [report for report in study.reports if report.text]
    study.run.skip(len(study.reports) - len(written), "examinations without report text")
    with study.run.stage("Reading reports"):
        reader = make_reader(study.schema, study.job.reader, study.client)
        reading = read_corpus(reader, written, study.schema, study.dataset.table.name)
    study.note_llm_usage()
    study.run.failures += reading.failures
    return reading


def take_over(study: Study, source: TableLike) -> CorpusReading:
    """The part of earlier findings that is about the study's examinations."""
    findings, read = read_earlier_findings(source, study.given_schema)
    study.run.note_input("findings", read_table(findings))
    table = study.dataset.table
    ids = study.dataset.columns.ids(table).drop_duplicates()
    if not findings["id"].isin(ids).any():
        raise InputError(
            f"{describe(source)}: none of its ids is in {table.name}. "
            "Use the same --id-column as when the findings were made."
        )
    covered = ids[ids.isin([*(read or ()), *findings["id"].unique()])]
    hint = "" if read else " (with the labels.csv beside them, reports without a finding count too)"
    study.run.skip(len(ids) - len(covered), f"examinations that the findings do not cover{hint}")
    return CorpusReading(findings[findings["id"].isin(covered)], covered.tolist(), [])
