"""One command's data and tools, each made when first needed and then shared by every system and fold."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.metadata import version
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
from conceptkit.core.schema.lesions import lesion_table
from conceptkit.core.tables import Table, TableLike, read_table, row_names, write_csv
from conceptkit.core.training.ranks import Ranks
from conceptkit.datasets.dataset import Dataset
from conceptkit.evaluation.bootstrap import Labels, Scorer
from conceptkit.llm import Client
from conceptkit.report.page import Page
from conceptkit.structuring.corpus import CorpusReading, read_corpus, read_lesions
from conceptkit.structuring.llm.reader import LLMReader
from conceptkit.structuring.readers import make_reader
from conceptkit.structuring.rule_reader import RuleReader
from conceptkit.study.earlier_findings import (
    DIGESTS,
    EarlierFindings,
    origin,
    read_earlier_findings,
    text_digests,
)
from conceptkit.study.job import Job, describe

if TYPE_CHECKING:
    from pytorch_lightning.loggers import Logger

    from conceptkit.core.encoders.tokens import ImageTokens
    from conceptkit.core.towers import Towers
    from conceptkit.core.training.loop import TrainingLoop


def table_dataset(source: Table | TableLike, columns: Columns) -> Dataset:
    """A user's own table as a data set."""
    table = columns.read(source)
    return Dataset(Path(table.name).stem, table, columns, origin(table))


@dataclass
class Study:
    """The data that a method works on. All ranks must ask for its parts in the same order."""

    run: Run
    job: Job
    dataset: Dataset
    given_schema: Schema | None = None
    #: Findings made earlier, to use in place of reading the table's reports.
    given_findings: TableLike | None = None
    cache: Cache = field(default_factory=Cache)
    #: Where training reports its losses.
    logger: Logger | None = None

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
        for reason, names in (*self.dataset.table.skipped.items(), *self.dataset.left_out.items()):
            self.run.skip(names, reason)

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
    def ranks(self) -> Ranks:
        return self.run.ranks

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
        return self.job.client(self.cache, self.ranks)

    @cached_property
    def towers(self) -> Towers:
        towers = self.job.towers(self.cache, self.ranks)
        self.run.record["hardware"] = towers.hardware._asdict()
        return towers

    @cached_property
    def reports(self) -> list[Report]:
        return read_reports(self.dataset.table, self.dataset.columns)

    @cached_property
    def archive(self) -> Archive:
        """The readable images. Those that are not become the run's failures."""
        with self.run.stage("Checking images"):
            archive = read_archive(self.dataset.table, self.dataset.columns, self.cache, ranks=self.ranks)
        paths = self.dataset.table.paths("image")
        self.run.skip(row_names(paths.index[paths == ""]), "rows without an image")
        self.run.failures += archive.failures
        self.run.note_input("images", archive.images["digest"])
        return archive

    def encode_new_images(self, sources: Sequence[ImageTokens], ids: Collection[str]) -> None:
        """Cache the tokens of those images of `ids` that were never decoded, so that one decoding serves twice."""
        with self.run.stage("Encoding images"):
            read_archive(
                self.dataset.table, self.dataset.columns, self.cache, Encoding(sources, ids), self.ranks
            )

    def loop(self) -> TrainingLoop:
        """A training loop that resumes where a killed run on the same inputs stopped."""
        from conceptkit.core.training.loop import (
            TrainingLoop,  # Commands that train nothing never load torch.
        )

        inputs = [version("conceptkit"), self.run.record["settings"], self.run.record["inputs"]]
        return TrainingLoop(self.towers.hardware, self.ranks, self.run.progress, inputs, self.logger)

    @property
    def findings(self) -> pd.DataFrame:
        return self._reading.findings

    @property
    def read_ids(self) -> list[str]:
        """The examinations whose report was read. Only for these does no finding mean unmentioned."""
        return self._reading.ids

    @cached_property
    def digests(self) -> pd.DataFrame:
        """What ties findings to the text that they came from."""
        return text_digests([report for report in self.reports if report.text])

    @cached_property
    def _reading(self) -> CorpusReading:
        return self._read_reports() if self.given_findings is None else self._take_over(self.given_findings)

    def _read_reports(self) -> CorpusReading:
        written = [report for report in self.reports if report.text]
        self.run.skip(
            [report.id for report in self.reports if not report.text], "examinations without report text"
        )
        with self.run.stage("Reading reports"):
            reading = read_corpus(self._reader, written, self.schema, self.dataset.table.name, self.ranks)
        self.note_llm_usage()
        self.run.failures += reading.failures
        for reason, ids in reading.unreadable.items():
            self.run.skip(ids, reason)
        self.run.record["skipped_text_share"] = round(reading.skipped_share, 4)
        return reading

    @cached_property
    def _reader(self) -> RuleReader | LLMReader:
        return make_reader(self.schema, self.job.reader, self.client)

    def lesions(self) -> pd.DataFrame:
        """The contents of `lesions.csv`. Every rank must call this."""
        findings, read = self.findings, set(self.read_ids)
        with self.run.stage("Listing lesions"):
            lesions, failures = read_lesions(
                self._reader, [one for one in self.reports if one.id in read], findings
            )
        self.note_llm_usage()
        self.run.skip([one.id for one in failures], "reports whose lesions the model could not list")
        return lesion_table(lesions, self.schema)

    def earlier_findings(self, source: TableLike) -> EarlierFindings:
        """Findings made earlier, once it is clear that they are about this study's reports."""
        earlier = read_earlier_findings(source, self.given_schema)
        self.run.note_input("findings", read_table(earlier.rows))
        table, columns = self.dataset.table, self.dataset.columns
        if not earlier.rows["id"].isin(columns.ids(table)).any():
            raise InputError(
                f"{describe(source)}: none of its ids is in {table.name}. "
                "Use the same --id-column as when the findings were made."
            )
        if not earlier.check_reports(table, columns) and columns.id not in table:
            self.run.warn(
                "The table has neither ids nor reports, so findings are joined to its rows by their order."
            )
        return earlier

    def _take_over(self, source: TableLike) -> CorpusReading:
        """The part of earlier findings that is about the study's examinations."""
        findings, read, concepts, _ = self.earlier_findings(source)
        if concepts and (unread := [leaf.name for leaf in self.schema.leaves if leaf.name not in concepts]):
            raise InputError(
                f"{describe(source)}: these findings were made with a schema that lacks {', '.join(unread)}, "
                "so they do not say where that is absent. Run `structure` again with this schema."
            )
        ids = self.dataset.columns.ids(self.dataset.table).drop_duplicates()
        covered = ids[ids.isin([*(read or ()), *findings["id"].unique()])]
        hint = "" if read else " (with the labels.csv beside them, reports without a finding count too)"
        self.run.skip(ids.drop(covered.index), f"examinations that the findings do not cover{hint}")
        return CorpusReading(findings[findings["id"].isin(covered)], covered.tolist(), [])

    def write_findings(self) -> pd.DataFrame:
        """Write `findings.csv` and `labels.csv`, and return the labels."""
        labels = label_table(self.findings, self.read_ids, self.schema)
        write_csv(self.findings, self.run / "findings.csv")
        write_csv(labels, self.run / "labels.csv")
        if self.given_findings is None:
            write_csv(self.digests.reset_index(), self.run / DIGESTS)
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
