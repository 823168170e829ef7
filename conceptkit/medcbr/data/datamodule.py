"""A table and a schema as Lightning's loaders."""

from typing import Unpack

import pytorch_lightning as pl

from conceptkit.core.files import PathLike
from conceptkit.core.progress import log
from conceptkit.core.runs.run import Run
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.splits import make_splits
from conceptkit.core.tables import TableLike
from conceptkit.medcbr.data.supervision import DiagnosisSupervision
from conceptkit.medcbr.data.training import FeatureBatches, TrainingData
from conceptkit.medcbr.nn.network import MedCBRNetwork
from conceptkit.medcbr.settings import MedCBRSettings
from conceptkit.study.job import Options, resolve
from conceptkit.study.study import Study


class MedCBRDataModule(pl.LightningDataModule):
    """Checks a table's images, splits its patients, and serves features, concepts, diagnoses and reports.

    The `MedCBR` that it is trained with says which encoder and crops to use. `Trainer.predict` answers for
    the test patients, or without any for the validation patients, in the order of `predicted.images`.

    Args:
        table: What `conceptkit.train("medcbr", ...)` takes.
        schema: A schema, its file, or a built-in name.
        options: Those of `train`, such as `id_column`, `seed` or `settings={"split.test": 0.2}`.

    Example::

        data = conceptkit.MedCBRDataModule("lesions.csv", "breast_ultrasound")
        pytorch_lightning.Trainer(max_epochs=6).fit(conceptkit.MedCBR(), data)
    """

    train: TrainingData
    validation: TrainingData
    predicted: TrainingData

    def __init__(self, table: TableLike, schema: Schema | PathLike, **options: Unpack[Options]) -> None:
        super().__init__()
        job, _ = resolve(options)
        self._study = Study.of_table(Run("train", None, {}), job, table, job.schema_for(schema))
        self._supervision = DiagnosisSupervision(self._study)
        self._settings: MedCBRSettings | None = None

    @property
    def concepts(self) -> list[str]:
        """The names of the module's concepts, in order."""
        return list(self._supervision.truth.concepts)

    @property
    def classes(self) -> list[str]:
        """The names of the module's classes, in order."""
        return self._supervision.classes(self._settings or MedCBRSettings())

    def setup(self, stage: str) -> None:
        study, supervision = self._study, self._supervision
        given = self.trainer.lightning_module.settings if self.trainer else None
        settings = supervision.resolved(given if isinstance(given, MedCBRSettings) else MedCBRSettings())
        if settings == self._settings:
            return
        archive = supervision.truth.usable(study, study.archive, crops_lesions=settings.region == "lesion")
        if failures := study.run.failures:
            log.warning("%d images are left out; the first: %s", len(failures), failures[0].reason)
        strata = list(supervision.truth.labels[archive.images["id"]])
        split = make_splits(archive, study.job.split, study.job.seed, strata)[0]
        featurizer = supervision.featurizers.get(settings)
        train = supervision.data(settings, featurizer, split.train.images, reports=True)
        self.train = train.with_own_focus(study.job.seed, study.ranks)
        self.validation, self.predicted = (
            supervision.data(settings, featurizer, part.images).with_focus(self.train.focus)
            for part in (split.validation, split.test or split.validation)
        )
        self._settings = settings

    def new_network(self) -> MedCBRNetwork:
        """An untrained network that fits these data."""
        return self._supervision.network(self.train)

    def train_dataloader(self) -> FeatureBatches:
        return self.train.batches(self._study.job.seed)

    def val_dataloader(self) -> FeatureBatches:
        return self.validation.batches()

    def predict_dataloader(self) -> FeatureBatches:
        return self.predicted.batches()
