"""How far an image lies from those that a model was trained on."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from conceptkit.core.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

type Features = NDArray[np.float32]

FAMILIARITY_FILE = "familiarity.safetensors"
UNFAMILIAR = "it is unlike the training images: another view or kind of examination, or turned or inverted"
NO_SUMMARY = "This model holds no summary of its training images, so it also answers for images unlike them."
#: More images than this hardly change the summary.
SAMPLE_SIZE = 1024
_COMPONENTS, _IMAGES_PER_COMPONENT, _FOLDS = 128, 5, 5
#: Nearly all radiographs from another hospital lie within 6 deviations, and inverted ones beyond 7.
_LIMIT = 6.2
#: Near-identical training images must not make every other one an outlier.
_MIN_RELATIVE_DEVIATION = 0.08
_MIN_IMAGES_FOR_SHIFT = 10


@dataclass(frozen=True)
class Familiarity:
    """The mean and the principal components of the training images' features. It holds no image's own.

    What the components leave unexplained in an image is its distance, counted in deviations from the median
    distance of training patients that the components were not fitted on.
    """

    mean: Features
    scale: Features
    #: (features, components).
    components: Features
    median: float = 0
    deviation: float = 1
    #: The distance from which an image gets no answer.
    limit: float = np.inf

    @classmethod
    def fit(cls, features: Features, patients: NDArray[np.intp]) -> Self:
        """From (images, features), with a number for each image's patient."""
        fold = np.unique(patients, return_inverse=True)[1] % _FOLDS
        distances = np.empty(len(features))
        for number in np.unique(fold):
            distances[fold == number] = cls._of(features[fold != number]).distance(features[fold == number])
        low, median, high = np.quantile(distances, [0.25, 0.5, 0.75])
        deviation = max((high - low) / 1.35, _MIN_RELATIVE_DEVIATION * median, 1e-6)
        # Few patients give only a rough deviation, so they get a wider limit.
        limit = _LIMIT * (1 + 2 / len(set(patients)) ** 0.5)
        # An outlier would get a component of its own, which would both hide it and give it away.
        usual = cls._of(features[distances < median + limit * deviation])
        return replace(usual, median=median, deviation=deviation, limit=limit)

    @classmethod
    def _of(cls, features: Features) -> Self:
        mean, spread = features.mean(axis=0), features.std(axis=0)
        scale = spread + 0.1 * spread.mean() + 1e-6
        standard = (features - mean) / scale
        count = min(_COMPONENTS, min(features.shape) // _IMAGES_PER_COMPONENT)
        # There are fewer images than features, so the eigenvectors are found among the images.
        weights = np.linalg.eigh(standard @ standard.T).eigenvectors[:, ::-1][:, :count]
        return cls(mean, scale, np.linalg.qr(standard.T @ weights).Q)

    def distance(self, features: Features) -> Features:
        """One number per row of (images, features). For images like the training ones it is about 0."""
        standard = (features - self.mean) / self.scale
        unexplained = standard - standard @ self.components @ self.components.T
        return (np.linalg.norm(unexplained, axis=1) - self.median) / self.deviation

    def save(self, folder: Path) -> None:
        """Write it into a model's folder."""
        arrays = {name: np.array(value, np.float32, order="C") for name, value in asdict(self).items()}
        (folder / FAMILIARITY_FILE).write_bytes(save(arrays))

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Read it from a model's folder."""
        try:
            arrays: dict[str, Any] = load_file(folder / FAMILIARITY_FILE)
            return cls(**{name: array if array.ndim else array.item() for name, array in arrays.items()})
        except (OSError, SafetensorError, TypeError) as error:
            raise InputError(f"{folder}: {FAMILIARITY_FILE} is damaged. Copy it again.") from error


def describe_shift(distances: pd.Series) -> str:
    """A warning if most of these images lie further out than four in five training images do, or else ""."""
    if len(distances) < _MIN_IMAGES_FOR_SHIFT or distances.median() < 1:
        return ""
    return (
        "These images differ from the training images, as another hospital's or device's would, so the "
        "probabilities and thresholds may be off."
    )
