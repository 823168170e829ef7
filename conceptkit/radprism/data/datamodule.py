"""A table of images and reports as a LightningDataModule."""

from typing import Unpack

import pandas as pd
import pytorch_lightning as pl

from conceptkit.core.errors import InputError
from conceptkit.core.files import PathLike
from conceptkit.core.progress import log
from conceptkit.core.runs.run import Run
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.labels import rarest_positive, report_labels
from conceptkit.core.splits import make_splits
from conceptkit.core.tables import TableLike
from conceptkit.radprism.data.batches import Batches
from conceptkit.radprism.data.corpus import Corpus, make_batches
from conceptkit.radprism.fitting import prepare
from conceptkit.radprism.module import RadPRISM
from conceptkit.radprism.settings import RadPRISMSettings
from conceptkit.study.job import Options, resolve
from conceptkit.study.study import Study


class RadPRISMDataModule(pl.LightningDataModule):
    """Reads a table's reports, splits its patients, and serves cached image tokens to `RadPRISM`.

    Args:
        table: A row per image, with `patient`, `image` and `report`.
        schema: The concepts to learn: a `Schema`, a file or a built-in name.
        options: Those of `train`, such as `id_column`, `seed` or `settings={"split.test": 0.2}`. The encoders
            and the batch size are those of the module that it is trained with.

    Returns:
        Loaders for training, validation and testing. `Trainer.predict` gets the test images, which `images`
        lists in the same order. `concepts` names the columns of the scores.

    Example::

        data = conceptkit.RadPRISMDataModule("archive.csv", "chest_xray")
        pytorch_lightning.Trainer(max_epochs=6).fit(conceptkit.RadPRISM(), data)
    """

    #: An untrained module that fits the data. A new `RadPRISM` starts as its copy.
    module: RadPRISM
    images: pd.DataFrame

    def __init__(self, table: TableLike, schema: Schema | PathLike, **options: Unpack[Options]) -> None:
        super().__init__()
        job, _ = resolve(options)
        self._study = Study.of_table(Run("train", None, {}), job, table, job.schema_for(schema))
        self._study.require_training_columns()
        self.concepts = [concept.name for concept in self._study.schema.visible]
        self._settings: RadPRISMSettings | None = None

    def prepare_data(self) -> None:
        """Fill the cache. Lightning does so on one process, before the others read it."""
        self.setup("fit")

    def setup(self, stage: str) -> None:
        given = getattr(self.trainer and self.trainer.lightning_module, "settings", None)
        settings = given if isinstance(given, RadPRISMSettings) else RadPRISMSettings()
        if settings == self._settings:
            return
        study, job = self._study, self._study.job
        archive = study.archive.subset(study.archive.images["id"].isin(study.read_ids))
        if failures := study.run.failures:
            log.warning("%d images or reports are left out; the first: %s", len(failures), failures[0].reason)
        strata = rarest_positive(report_labels(study.findings, study.read_ids, study.schema.visible))
        split = make_splits(archive, job.split, job.seed, archive.images["id"].map(strata).tolist())[0]
        corpus = Corpus(study.schema, study.findings, {report.id: report.text for report in study.reports})
        towers = study.towers
        module, self._train, self._validation = prepare(corpus, split, settings, towers, job.seed)
        if module is None:
            raise InputError(
                f"variant {settings.variant} is a probe alone. Train it with `conceptkit.train`."
            )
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
