"""What all trained image models share: how they are asked, and the form of their answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import batched
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
import pandas as pd

from conceptkit.core.archive.listing import Images, gather_images
from conceptkit.core.errors import Failure, InputError
from conceptkit.core.progress import log, track
from conceptkit.core.reports import Columns
from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.training.devices import Hardware
from conceptkit.core.training.ranks import ALONE, Ranks
from conceptkit.evaluation.decisions import TRAINED_ON, OperatingPoint
from conceptkit.study.familiarity import FAMILIARITY_FILE, NO_SUMMARY, UNFAMILIAR, Familiarity, Features

if TYPE_CHECKING:
    from conceptkit.study.export import Exportable

#: Enough to keep a device busy, and few enough for memory to stay flat.
_EXAMINATIONS_AT_ONCE = {"cpu": 32, "mps": 64, "cuda": 256}


@dataclass
class Predictions:
    """A model's answers for some whole examinations."""

    #: The images that were answered: `id`, `image`, `path`, `digest`, `width`, `height` and, for new ones,
    #: their `distance` from the training images.
    images: pd.DataFrame
    #: The rows of `predictions.csv`: one per image and concept, image by image.
    predictions: pd.DataFrame
    #: The rows of `examinations.csv`: one per examination and concept, with its views fused.
    examinations: pd.DataFrame


@dataclass(kw_only=True, repr=False, eq=False)
class ImageModel(ABC):
    """A trained model, as `conceptkit.train` and `conceptkit.load` return it. It works in one process."""

    schema: Schema = field(kw_only=False)
    #: Tells which images are too unlike the training ones for an answer. Models of format 1 have none.
    familiarity: Familiarity | None = field(default=None, repr=False)
    #: The digests of the images that it was trained or calibrated on. They are not stored in `model/`.
    trained_on: frozenset[str] = field(default=frozenset(), repr=False)

    @property
    @abstractmethod
    def concepts(self) -> list[str]:
        """The names of the concepts that it predicts."""

    @property
    @abstractmethod
    def hardware(self) -> Hardware:
        """Where it computes."""

    @property
    @abstractmethod
    def synthetic(self) -> bool:
        """Whether it was trained on generated data."""

    @abstractmethod
    def predict_batch(self, images: pd.DataFrame, failures: list[Failure]) -> Predictions | None:
        """Answer for some rows of `gather_images`, or None if all of them had to be added to `failures`."""

    @abstractmethod
    def at(self, point: OperatingPoint) -> Self:
        """The same model at another sensitivity or prevalence."""

    def exportable(self) -> Exportable:
        """The whole model as one torch module, for `conceptkit export`."""
        raise InputError("A model of this method cannot be exported. Use `conceptkit predict`.")

    def save(self, run: Path) -> None:
        """Write `model/`, and whatever belongs beside it, into the folder `run`."""
        self._write(run)
        if self.familiarity:
            self.familiarity.save(run / "model")

    @abstractmethod
    def _write(self, run: Path) -> None:
        """The method's own part of `save`."""

    @abstractmethod
    def features(self, images: pd.DataFrame) -> Features:
        """(images, features): what `familiarity` is fitted on, for a few rows of an `Archive`'s images."""

    def recall_training(self, folder: ModelFolder) -> Self:
        """Take from a stored model's run what it was trained on."""
        self.familiarity = (
            Familiarity.load(folder.path) if (folder.path / FAMILIARITY_FILE).exists() else None
        )
        if (trained := folder.training_images()) is not None:
            self.trained_on = frozenset(trained["digest"])
        return self

    def familiar(self, images: pd.DataFrame, features: Features, failures: list[Failure]) -> pd.DataFrame:
        """The `images` that may be answered, with their `distance`. The others are added to `failures`."""
        if self.familiarity is None:
            return images
        images = images.assign(distance=self.familiarity.distance(features))
        refused = images[~(images["distance"] < self.familiarity.limit)]
        failures += [Failure(row.id, row.image, UNFAMILIAR) for row in refused.itertuples()]
        return images.drop(refused.index)

    def predict(self, images: Images, id_column: str = "id") -> pd.DataFrame:
        """The rows of `predictions.csv` for image files, folders of them, or a table.

        Images that cannot be used are left out, and the log says how many and why.
        """
        listed = gather_images(images, Columns(id=id_column)).images
        return pd.concat(
            [part.predictions for part in self._answers(listed, self.predict_batch)], ignore_index=True
        )

    def stream[P: Predictions](
        self,
        images: pd.DataFrame,
        predict: Callable[[pd.DataFrame, list[Failure]], P | None],
        failures: list[Failure],
        ranks: Ranks = ALONE,
    ) -> Iterator[P]:
        """`predict` for one rank's share of `images`, a few whole examinations at a time."""
        views = list(images.groupby("id", sort=False).indices.values())
        batches = list(batched(views[ranks.share(len(views))], _EXAMINATIONS_AT_ONCE[self.hardware.device]))
        for batch in track(batches, "Predicting", len(batches)):
            if answered := predict(images.iloc[np.concatenate(batch)], failures):
                seen = answered.images["id"][[one in self.trained_on for one in answered.images["digest"]]]
                for rows in (answered.predictions, answered.examinations):
                    rows[TRAINED_ON] = rows["id"].isin(seen).astype(int)
                yield answered

    def _answers[P: Predictions](
        self, images: pd.DataFrame, predict: Callable[[pd.DataFrame, list[Failure]], P | None]
    ) -> Iterator[P]:
        failures: list[Failure] = []
        if self.familiarity is None:
            log.warning(NO_SUMMARY)
        yield from self.stream(images, predict, failures)
        if len(failures) == len(images):
            raise no_usable_image(failures)
        if failures:
            log.warning("%d images are left out; the first: %s", len(failures), failures[0].reason)


def no_usable_image(failures: Sequence[Failure]) -> InputError:
    """The error for a call in which every image failed."""
    return InputError(f"No usable image. The first, {failures[0].image}: {failures[0].reason}.")
