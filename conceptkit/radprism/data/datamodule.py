"""A table of images and reports as a LightningDataModule."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import pytorch_lightning as pl

from conceptkit.core.archive import read_archive
from conceptkit.core.errors import InputError
from conceptkit.core.files import PathLike
from conceptkit.core.progress import log
from conceptkit.core.reports import read_reports
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.labels import rarest_positive, report_labels
from conceptkit.core.splits import make_splits
from conceptkit.core.tables import TableLike
from conceptkit.radprism.data.batches import Batches
from conceptkit.radprism.fitting import Corpus, make_batches, prepare
from conceptkit.radprism.module import RadPRISM
from conceptkit.radprism.settings import RadPRISMSettings
from conceptkit.structuring.corpus import read_corpus
from conceptkit.structuring.readers import make_reader
from conceptkit.study.job import resolve


class RadPRISMDataModule(pl.LightningDataModule):
    """Reads a table's reports, splits its patients, and serves cached image tokens to `RadPRISM`.

    Args:
        table: A row per image, with `patient`, `image` and `report`.
        schema: The concepts to learn: a `Schema`, a file or a built-in name.
        settings: Keys as for `--set`, such as `batch_size` or `split.test`. They change the module's own.

    Returns:
        Loaders for training, validation and testing. `Trainer.predict` gets the test images, which `images`
        lists in the same order. `concepts` names the columns of the scores.

    Example::

        data = conceptkit.RadPRISMDataModule("archive.csv", "chest_xray", {"batch_size": 32})
        pytorch_lightning.Trainer(max_epochs=6).fit(conceptkit.RadPRISM(), data)
    """

    #: An untrained module that fits the data. A new `RadPRISM` starts as its copy.
    module: RadPRISM
    images: pd.DataFrame

    def __init__(
        self, table: TableLike, schema: Schema | PathLike, settings: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__()
        self._job, self._changes = resolve({"settings": dict(settings or {})}, RadPRISMSettings)
        self.table, self.schema = self._job.columns.read(table), self._job.schema_for(schema)
        self.concepts = [concept.name for concept in self.schema.visible]
        self._settings: RadPRISMSettings | None = None

    def prepare_data(self) -> None:
        """Fill the cache. Lightning does so on one process, before the others read it."""
        self.setup("fit")

    def setup(self, stage: str) -> None:
        base = self.trainer and getattr(self.trainer.lightning_module, "settings", None)
        settings = (base or self._settings or RadPRISMSettings()).updated(self._changes, "settings")
        if settings == self._settings:
            return
        job, schema, table = self._job, self.schema, self.table
        job.columns.patients(table, required=True)
        reports = [report for report in read_reports(table, job.columns) if report.text]
        reading = read_corpus(make_reader(schema, job.reader, job.client()), reports, schema, table.name)
        archive = read_archive(table, job.columns)
        if unusable := [*archive.failures, *reading.failures]:
            log.warning("%d images or reports are left out; the first: %s", len(unusable), unusable[0].reason)
        archive = archive.subset(archive.images["id"].isin(reading.ids))
        strata = rarest_positive(report_labels(reading.findings, reading.ids, schema.visible))
        split = make_splits(archive, job.split, job.seed, archive.images["id"].map(strata).tolist())[0]

        corpus = Corpus(schema, reading.findings, {report.id: report.text for report in reports})
        towers = job.towers()
        module, self._train, self._validation = prepare(corpus, split, settings, towers, job.seed)
        if module is None:
            raise InputError("variant cls is a probe alone, which needs no Trainer. Use `conceptkit.train`.")
        tested = split.test if len(split.test) else split.validation
        self._test = make_batches(corpus, tested, settings, towers)
        self.module, self.images, self._settings = module, tested.images.iloc[self._test.rows], settings

    def train_dataloader(self) -> Batches:
        return self._train

    def val_dataloader(self) -> Batches:
        return self._validation

    def test_dataloader(self) -> Batches:
        return self._test

    def predict_dataloader(self) -> Batches:
        return self._test
