"""What all trained image models share: how they are asked, and the form of their answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import batched
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
import pandas as pd

from conceptkit.core.archive.listing import Images, gather_images
from conceptkit.core.errors import Failure, InputError
from conceptkit.core.progress import log, track
from conceptkit.core.reports import Columns
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.training.devices import Hardware
from conceptkit.core.training.ranks import ALONE, Ranks
from conceptkit.evaluation.decisions import OperatingPoint

if TYPE_CHECKING:
    from conceptkit.study.export import Exportable

#: The column of predictions that marks the images which the model was trained or calibrated on.
TRAINED_ON = "trained_on"
#: Enough to keep a device busy, and few enough for memory to stay flat.
_EXAMINATIONS_AT_ONCE = {"cpu": 32, "mps": 64, "cuda": 256}


@dataclass
class Predictions:
    """A model's answers for some whole examinations."""

    #: The images that were answered: `id`, `image`, `path`, `width` and `height`.
    images: pd.DataFrame
    #: The rows of `predictions.csv`: one per image and concept, image by image.
    predictions: pd.DataFrame


class ImageModel(ABC):
    """A trained model, as `conceptkit.train` and `conceptkit.load` return it. It works in one process."""

    schema: Schema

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

    @abstractmethod
    def save(self, run: Path) -> None:
        """Write `model/`, and whatever belongs beside it, into the folder `run`."""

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
                yield answered

    def _answers[P: Predictions](
        self, images: pd.DataFrame, predict: Callable[[pd.DataFrame, list[Failure]], P | None]
    ) -> Iterator[P]:
        failures: list[Failure] = []
        yield from self.stream(images, predict, failures)
        if len(failures) == len(images):
            raise no_usable_image(failures)
        if failures:
            log.warning("%d images are left out; the first: %s", len(failures), failures[0].reason)


def no_usable_image(failures: Sequence[Failure]) -> InputError:
    """The error for a call in which every image failed."""
    return InputError(f"No usable image. The first, {failures[0].image}: {failures[0].reason}.")
