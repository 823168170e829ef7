"""Findings and labels that an earlier run or another tool wrote."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import read_findings
from conceptkit.core.tables import Table, TableLike, read_table
from conceptkit.datasets.dataset import SYNTHETIC_MARKER
from conceptkit.evaluation.bootstrap import Labels


def read_earlier_findings(
    source: TableLike, schema: Schema | None
) -> tuple[pd.DataFrame, Sequence[str] | None]:
    """Findings from a frame, a file or a `structure` run, and the ids that were read, where that is known."""
    if isinstance(source, pd.DataFrame):
        return read_findings(source, schema), source.attrs.get("ids")
    path = Path(source)  # type: ignore[arg-type]
    labels = labels_of_run(path)
    findings = read_findings(path / "findings.csv" if path.is_dir() else path, schema)
    return findings, read_table(labels).unescaped().cells("id").tolist() if labels else None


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
