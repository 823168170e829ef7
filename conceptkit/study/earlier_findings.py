"""Findings that an earlier call or another tool made, and whether they belong to a table's reports."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from conceptkit.core.errors import Failure, InputError
from conceptkit.core.files import digest
from conceptkit.core.reports import Columns, Report, read_reports
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import read_findings
from conceptkit.core.tables import Table, TableLike, read_table
from conceptkit.datasets.dataset import SYNTHETIC_MARKER
from conceptkit.evaluation.bootstrap import Labels

DIGESTS = "digests.csv"


class Findings(pd.DataFrame):
    """The rows of `findings.csv`, as `structure` returns them. A table derived from them is a plain one."""

    _metadata = ["read_ids", "concepts", "digests", "failures"]  # noqa: RUF012 - pandas's own convention

    #: The reports that were read, also those without a finding.
    read_ids: Sequence[str]
    #: The concepts that were looked for.
    concepts: Sequence[str]
    #: See `text_digests`.
    digests: pd.DataFrame
    #: The reports that could not be read.
    failures: Sequence[Failure]


class EarlierFindings(NamedTuple):
    """Findings, with what is known of how they were made. A lone file has only `rows`."""

    rows: pd.DataFrame
    #: Only for these reports and concepts does no finding mean that there is none.
    read_ids: Sequence[str] | None = None
    concepts: Sequence[str] | None = None
    digests: pd.DataFrame | None = None

    def check_reports(self, table: Table, columns: Columns) -> bool:
        """Refuse a table whose reports are not those that were read under its ids. False if it has none."""
        headers = self.rows["column"].unique() if self.digests is None else self.digests.columns
        same = _with_text(table, headers)
        if not (texts := same or _with_text(table, columns.text)):
            return False
        reports = [report for report in read_reports(table, columns.updated({"text": texts})) if report.text]
        if same and self.digests is not None:
            changed = _changed(self.digests, text_digests(reports).set_axis(same, axis=1))
        else:
            quoted = self.rows[self.rows["column"].isin(same)] if same else self.rows
            changed = _not_quoting(quoted, reports)
        _refuse_changed(changed, table.name)
        return True

    def require_same_reports(self, other: EarlierFindings, name: str) -> None:
        """Refuse two readings that have different reports under one id."""
        if self.digests is not None and other.digests is not None:
            _refuse_changed(_changed(self.digests, other.digests), name)


def read_earlier_findings(source: TableLike, schema: Schema | None) -> EarlierFindings:
    """Findings from a frame, a file or a `structure` run."""
    if isinstance(source, Findings):
        return EarlierFindings(
            read_findings(source, schema), source.read_ids, source.concepts, source.digests
        )
    if isinstance(source, pd.DataFrame):
        return EarlierFindings(read_findings(source, schema))
    path = Path(source)  # type: ignore[arg-type]
    rows = read_findings(path / "findings.csv" if path.is_dir() else path, schema)
    if not (labels := labels_of_run(path)):
        return EarlierFindings(rows)
    table = read_table(labels).unescaped()
    concepts = [name for name in table.frame.columns[1:] if not name.endswith(".value")]
    return EarlierFindings(rows, table.cells("id").tolist(), concepts, read_digests(labels.parent))


def text_digests(reports: Sequence[Report]) -> pd.DataFrame:
    """By id and text column, a hash of the cell that saving the table again does not change."""
    rows = [{header: digest(_bare(text).encode()) for header, text in one.texts.items()} for one in reports]
    return pd.DataFrame(rows, pd.Index([report.id for report in reports], name="id"))


def read_digests(run: Path) -> pd.DataFrame | None:
    """The `text_digests` that a run stored, if any."""
    path = run / DIGESTS
    return read_table(path).unescaped().frame.set_index("id") if path.is_file() else None


def _bare(text: str) -> str:
    return "".join(text.split())


def _with_text(table: Table, headers: Sequence[str]) -> list[str]:
    return [header for header in headers if header and header in table and table.cells(header).any()]


def _changed(earlier: pd.DataFrame, now: pd.DataFrame) -> Sequence[str]:
    earlier, now = earlier.align(now, join="inner")
    return earlier.index[(earlier != now).any(axis=1)].tolist()


def _not_quoting(findings: pd.DataFrame, reports: Sequence[Report]) -> Sequence[str]:
    """The ids of those `reports` that lack the words of one of their findings."""
    texts = {report.id: _bare(report.text) for report in reports}
    quotes = zip(findings["id"], findings["text"], strict=True)
    return list(dict.fromkeys(id for id, quote in quotes if id in texts and _bare(quote) not in texts[id]))


def _refuse_changed(ids: Sequence[str], name: str) -> None:
    if ids:
        raise InputError(
            f"{name}: {len(ids):,} of its reports, the first with id {ids[0]!r}, are not the ones that the "
            "findings were made from. Was a table without ids sorted, or a report edited? Run `structure` again."
        )


def labels_of_run(findings: Path) -> Path | None:
    """The `labels.csv` that a run wrote beside `findings`. It lists the reports and concepts that were read."""
    path = findings / "findings.csv" if findings.is_dir() else findings
    together = path.name == "findings.csv" and all(
        path.with_name(name).is_file() for name in ("labels.csv", "run.json")
    )
    return path.with_name("labels.csv") if together and path.is_file() else None


def origin(table: Table) -> Labels:
    """Where a table's labels came from, as far as the files beside it tell."""
    path = Path(table.name)
    if not path.is_file():
        return "people"
    if (table.folder / SYNTHETIC_MARKER).is_file():
        return "generated"
    return "reports" if labels_of_run(path.with_name("findings.csv")) == path else "people"
