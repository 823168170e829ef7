"""The retrieval bank: per concept, distinct descriptions from training reports, in the concept's subspace."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import torch
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from conceptkit.core.errors import InputError
from conceptkit.core.schema.findings import POSITIVE
from conceptkit.core.tables import read_table, write_csv
from conceptkit.radprism.data.sides import SIGNS


@dataclass(frozen=True)
class Bank:
    #: As `shareable_spans` gives them.
    spans: pd.DataFrame
    #: Unit vectors, one row per span.
    embeddings: np.ndarray
    #: Per concept, the point that an image's direction is measured from.
    origins: np.ndarray
    #: The half of the image that each span speaks of, as `sides.lean` counts it; 0 for either.
    half: np.ndarray

    def nearest(
        self, concepts: Sequence[str], images: np.ndarray, leans: np.ndarray, count: int
    ) -> np.ndarray:
        """Rows of `spans`, best first, for image embeddings (images, concepts, dimensions).

        The shape is (images, concepts, count); a concept with fewer spans repeats its last. A span about
        the other half than the map `leans` (images, concepts) to is passed over.
        """
        found = []
        for index, concept in enumerate(concepts):
            rows, embeddings, half = self._of_concept[concept]
            similarity = _products(images[:, index] - self.origins[index], embeddings)
            for side in (-1, 1):
                similarity[np.ix_(leans[:, index] == side, half[-side])] = -np.inf
            best = torch.from_numpy(similarity).topk(min(count, len(rows))).indices.numpy()
            found.append(rows[best[:, np.minimum(np.arange(count), len(rows) - 1)]])
        return np.stack(found, axis=1)

    def centred(self, images: np.ndarray, directions: np.ndarray, flagged: np.ndarray) -> Self:
        """Move the origins among the validation `images`, to where the decision changes along `directions`.

        Image embeddings lie in a narrow cone, so seen from zero they all point at the same few spans.
        """
        axes, mean = directions / np.linalg.norm(directions, axis=1, keepdims=True), images.mean(axis=0)
        along = np.einsum("ikd,kd->ki", images - mean, axes)
        boundary = [
            np.quantile(row, 1 - share) for row, share in zip(along, flagged.mean(axis=0), strict=True)
        ]
        return replace(self, origins=mean + np.array(boundary, np.float32)[:, None] * axes)

    @property
    def orientation(self) -> int:
        """See `sides.orientation`."""
        return int(np.sign(self.half @ self.spans["side"].map(SIGNS).fillna(0).to_numpy(float)))

    @cached_property
    def _of_concept(self) -> dict[str, tuple[np.ndarray, np.ndarray, dict[int, np.ndarray]]]:
        """Each concept's rows, their embeddings side by side, and which of them speak of either half."""
        return {
            concept: (
                rows,
                self.embeddings[rows],
                {side: np.flatnonzero(self.half[rows] == side) for side in (-1, 1)},
            )
            for concept, rows in self.spans.groupby("concept").indices.items()
        }

    def save(self, folder: Path) -> None:
        folder.mkdir(0o700)
        write_csv(self.spans, folder / "spans.csv")
        arrays = {"embeddings": self.embeddings, "origins": self.origins, "half": self.half}
        (folder / "vectors.safetensors").write_bytes(save(arrays))

    @classmethod
    def load(cls, folder: Path) -> Self:
        spans = read_table(folder / "spans.csv").unescaped().frame.reset_index(drop=True)
        try:
            bank = cls(spans, **load_file(folder / "vectors.safetensors"))
        except (OSError, SafetensorError) as error:
            raise InputError(
                f"{folder}: vectors.safetensors is missing or damaged. Copy it again."
            ) from error
        if len(spans) != len(bank.embeddings):
            raise InputError(
                f"{folder}: spans.csv has gained or lost rows. Restore it; its text may be edited."
            )
        return bank


def _products(images: np.ndarray, spans: np.ndarray) -> np.ndarray:
    # torch gives a single vector one core. NumPy's threads would spin on, and slow the encoder's next batch.
    if len(images) == 1:
        return images @ spans.T
    return (torch.from_numpy(images.astype(spans.dtype)) @ torch.from_numpy(spans).T).numpy()


def consistency(present: np.ndarray, statuses: np.ndarray) -> np.ndarray:
    """How the decisions (cases,) square with the statuses (cases, ranks) of the retrieved descriptions.

    >>> consistency(np.array([True, True, False]), np.array([["present"], ["uncertain"], ["present"]])).tolist()
    ['consistent', 'uncertain', 'inconsistent']
    """
    agrees = np.isin(statuses, POSITIVE) == present[:, None]
    firm = agrees.all(axis=1) & (statuses[:, 0] != "uncertain")
    return np.select([firm, agrees[:, 0]], ["consistent", "uncertain"], "inconsistent")
