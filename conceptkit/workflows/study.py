"""One command's data and tools, each made when first needed and then shared by every system and fold."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from conceptkit.core.archive import Archive, read_archive
from conceptkit.core.cache import Cache
from conceptkit.core.errors import InputError
from conceptkit.core.files import digest
from conceptkit.core.findings import findings_frame, read_findings
from conceptkit.core.reports import Report, read_reports
from conceptkit.core.runs import Run
from conceptkit.core.schema import Schema
from conceptkit.core.tables import Table, TableLike, read_table
from conceptkit.datasets.dataset import SYNTHETIC_MARKER, Dataset
from conceptkit.evaluation.bootstrap import Labels, Scorer
from conceptkit.llm import Client
from conceptkit.report.page import Page
from conceptkit.structuring.language_check import foreign_reports, refuse_empty_reading
from conceptkit.structuring.readers import make_reader
from conceptkit.workflows.job import Job, describe

if TYPE_CHECKING:
    from conceptkit.core.towers import Towers


@dataclass
class Study:
    run: Run
    job: Job
    dataset: Dataset
    given_schema: Schema | None = None
    #: Findings made earlier, to use in place of reading the table's reports.
    given_findings: TableLike | None = None
    cache: Cache = field(default_factory=Cache)

    def __post_init__(self) -> None:
        self.run.note_input("table", self.dataset.table)
        if self.given_schema:
            self.run.note_input("schema", [digest(self.given_schema.model_dump())])
        for column in self.job.by:
            self.dataset.table.header(column)
        self.run.record["synthetic"] = self.synthetic
        if self.synthetic:
            self.run.say(
                "Synthetic data: these results show that the pipeline runs, and nothing about patients."
            )
        for reason, count in self.dataset.skipped.items():
            self.skip(count, reason)

    @classmethod
    def of_table(
        cls,
        run: Run,
        job: Job,
        source: Table | TableLike,
        schema: Schema | None = None,
        findings: TableLike | None = None,
    ) -> "Study":
        table = job.columns.read(source)
        return cls(
            run, job, Dataset(Path(table.name).stem, table, job.columns, origin(table)), schema, findings
        )

    @property
    def synthetic(self) -> bool:
        return self.dataset.labels == "generated"

    @property
    def schema(self) -> Schema:
        if self.given_schema is None:
            raise InputError("This needs a schema. Name a file or a built-in one with --schema.")
        return self.given_schema

    @cached_property
    def client(self) -> Client | None:
        return self.job.client(self.cache)

    @cached_property
    def towers(self) -> "Towers":
        towers = self.job.towers(self.cache)
        self.run.record["hardware"] = towers.hardware._asdict()
        return towers

    @cached_property
    def reports(self) -> list[Report]:
        return read_reports(self.dataset.table, self.dataset.columns)

    @cached_property
    def archive(self) -> Archive:
        """The readable images. Those that are not become the run's failures."""
        with self.run.stage("Checking images"):
            archive = read_archive(self.dataset.table, self.dataset.columns, self.cache)
        self.skip(len(self.dataset.table) - len(archive) - len(archive.failures), "rows without an image")
        self.run.failures += archive.failures
        self.run.note_input("images", archive.images["digest"])
        return archive

    @property
    def findings(self) -> pd.DataFrame:
        return self._reading[0]

    @property
    def read_ids(self) -> list[str]:
        """The examinations whose report was read. Only for these does no finding mean unmentioned."""
        return self._reading[1]

    @cached_property
    def _reading(self) -> tuple[pd.DataFrame, list[str]]:
        if self.given_findings is not None:
            return self._earlier_reading(self.given_findings)
        written = [report for report in self.reports if report.text]
        self.skip(len(self.reports) - len(written), "examinations without report text")
        with self.run.stage("Reading reports"):
            findings, failures = make_reader(self.schema, self.job.reader, self.client).read(written)
        self.note_llm_usage()
        failed = {failure.id for failure in failures}
        if read := [report for report in written if report.id not in failed]:
            refuse_empty_reading(read, findings, self.schema, by_rules=self.client is None)
        if self.client is None and (failures := foreign_reports(read, self.schema.language)):
            if len(failures) == len(read):
                raise InputError(f"{self.dataset.table.name}, id {failures[0].id}: {failures[0].reason}.")
            failed = {failure.id for failure in failures}
        self.run.failures += failures
        kept = findings_frame(finding for finding in findings if finding.id not in failed)
        return kept, [report.id for report in written if report.id not in failed]

    def _earlier_reading(self, source: TableLike) -> tuple[pd.DataFrame, list[str]]:
        findings, read = read_earlier_findings(source, self.given_schema)
        self.run.note_input("findings", read_table(findings))
        ids = self.dataset.columns.ids(self.dataset.table).drop_duplicates()
        if not findings["id"].isin(ids).any():
            raise InputError(
                f"{describe(source)}: none of its ids is in {self.dataset.table.name}. "
                "Use the same --id-column as when the findings were made."
            )
        covered = ids[ids.isin([*(read or ()), *findings["id"].unique()])]
        hint = "" if read else " (with the labels.csv beside them, reports without a finding count too)"
        self.skip(len(ids) - len(covered), f"examinations that the findings do not cover{hint}")
        return findings[findings["id"].isin(covered)], covered.tolist()

    def skip(self, count: int, what: str) -> None:
        if count:
            self.run.record.setdefault("skipped", {})[what] = count
            self.run.say(f"Skipped {count:,}: {what}.")

    def note_llm_usage(self) -> None:
        if self.client:
            self.run.record["llm"] = self.client.usage()

    def scorer(self, labels: Labels | None = None, seed: int | None = None) -> Scorer:
        """A scorer against the data set's own truth, or against `labels` of another origin."""
        return Scorer(
            self.dataset.name, labels or self.dataset.labels, seed, self.job.replicates, self.job.by
        )

    def page(self, title: str, *, confidential: bool = False) -> Page:
        return Page(title, self.dataset.name, synthetic=self.synthetic, confidential=confidential)


def origin(table: Table) -> Labels:
    """Where a table's labels came from, as far as the files beside it tell."""
    if not Path(table.name).is_file():
        return "people"
    if (table.folder / SYNTHETIC_MARKER).is_file():
        return "generated"
    return (
        "reports"
        if labels_of_run(Path(table.name).with_name("findings.csv")) == Path(table.name)
        else "people"
    )


def labels_of_run(findings: Path) -> Path | None:
    """The `labels.csv` that a run wrote beside `findings`. It lists the reports and concepts that were read."""
    path = findings / "findings.csv" if findings.is_dir() else findings
    together = path.name == "findings.csv" and all(
        path.with_name(name).is_file() for name in ("labels.csv", "run.json")
    )
    return path.with_name("labels.csv") if together and path.is_file() else None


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
