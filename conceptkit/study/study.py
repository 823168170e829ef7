"""One command's data and tools, each made when first needed and then shared by every system and fold."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from conceptkit.core.archive import Archive, Encoding, read_archive
from conceptkit.core.cache import Cache
from conceptkit.core.errors import InputError
from conceptkit.core.files import digest
from conceptkit.core.reports import Columns, Report, read_reports
from conceptkit.core.runs.run import Run
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import label_table
from conceptkit.core.tables import Table, TableLike, write_csv
from conceptkit.datasets.dataset import Dataset
from conceptkit.evaluation.bootstrap import Labels, Scorer
from conceptkit.llm import Client
from conceptkit.report.page import Page
from conceptkit.structuring.corpus import CorpusReading
from conceptkit.study.earlier_findings import origin
from conceptkit.study.job import Job
from conceptkit.study.reading import read_afresh, take_over

if TYPE_CHECKING:
    from conceptkit.core.towers import Towers


def table_dataset(source: Table | TableLike, columns: Columns) -> Dataset:
    table = columns.read(source)
    return Dataset(Path(table.name).stem, table, columns, origin(table))


@dataclass
class Study:
    run: Run
    job: Job
    dataset: Dataset
    given_schema: Schema | None = None
    #: Findings made earlier, to use in place of reading the table's reports.
    given_findings: TableLike | None = None
    cache: Cache = field(default_factory=Cache)
    #: Set this before `archive` is first used, to encode images as they are checked.
    encoding: Encoding | None = None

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
        for reason, count in (*self.dataset.table.skipped.items(), *self.dataset.skipped.items()):
            self.run.skip(count, reason)

    @classmethod
    def of_table(
        cls,
        run: Run,
        job: Job,
        source: Table | TableLike,
        schema: Schema | None = None,
        findings: TableLike | None = None,
    ) -> Study:
        return cls(run, job, table_dataset(source, job.columns), schema, findings)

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
    def towers(self) -> Towers:
        towers = self.job.towers(self.cache)
        self.run.record["hardware"] = towers.hardware._asdict()
        return towers

    @cached_property
    def reports(self) -> list[Report]:
        return read_reports(self.dataset.table, self.dataset.columns)

    @cached_property
    def archive(self) -> Archive:
        """The readable images. Those that are not become the run's failures."""
        with self.run.stage("Encoding images" if self.encoding else "Checking images"):
            archive = read_archive(self.dataset.table, self.dataset.columns, self.cache, self.encoding)
        self.run.skip(len(self.dataset.table) - len(archive) - len(archive.failures), "rows without an image")
        self.run.failures += archive.failures
        self.run.note_input("images", archive.images["digest"])
        return archive

    @property
    def findings(self) -> pd.DataFrame:
        return self._reading.findings

    @property
    def read_ids(self) -> list[str]:
        """The examinations whose report was read. Only for these does no finding mean unmentioned."""
        return self._reading.ids

    @cached_property
    def _reading(self) -> CorpusReading:
        return read_afresh(self) if self.given_findings is None else take_over(self, self.given_findings)

    def write_findings(self) -> pd.DataFrame:
        """Write `findings.csv` and `labels.csv`, and return the labels."""
        labels = label_table(self.findings, self.read_ids, self.schema)
        write_csv(self.findings, self.run / "findings.csv")
        write_csv(labels, self.run / "labels.csv")
        return labels

    def require_training_columns(self) -> None:
        """Training calls this first, so that a table without them is refused before the slow steps."""
        self.dataset.columns.patients(self.dataset.table, required=True)
        self.dataset.table.header("image", "--image-column")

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
