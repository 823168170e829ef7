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

#: How many descriptions are retrieved per image and concept.
DESCRIPTIONS = 3
#: More than any two similarities differ by, so that a span of the wrong side comes after all others.
_WRONG_SIDE = 8


@dataclass(frozen=True)
class Bank:
    """Spans of reports with their embeddings, searched by an image's embedding."""

    #: As `shareable_spans` gives them.
    spans: pd.DataFrame
    #: Unit vectors, one row per span.
    embeddings: np.ndarray
    #: Per concept, the point that an image's direction is measured from.
    origins: np.ndarray
    #: The side that each span speaks of: 1, -1, or 0 for either. Format 1 counts it as `sides.lean` does.
    half: np.ndarray

    def nearest(
        self,
        concepts: Sequence[str],
        images: np.ndarray,
        sides: np.ndarray,
        count: int,
        *,
        exact: bool = False,
    ) -> np.ndarray:
        """Rows of `spans`, best first, for image embeddings (images, concepts, dimensions).

        The shape is (images, concepts, count); a concept with fewer spans repeats its last. `sides` (images,
        concepts) is coded as `half`. Spans of the opposite side come last or, if `exact`, of any other.
        """
        found = []
        for index, concept in enumerate(concepts):
            rows, embeddings, half = self._of_concept[concept]
            similarity = _products(images[:, index] - self.origins[index], embeddings)
            side = sides[:, index, None].astype(np.int8)
            similarity -= np.float32(_WRONG_SIDE) * (half != side if exact else half * side < 0)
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

    @cached_property
    def _of_concept(self) -> dict[str, tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """Each concept's rows, with their embeddings and halves side by side."""
        groups = self.spans.groupby("concept").indices
        return {concept: (rows, self.embeddings[rows], self.half[rows]) for concept, rows in groups.items()}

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


def consistency(flagged: np.ndarray, statuses: np.ndarray) -> np.ndarray:
    """Whether the descriptions' `statuses` (cases, ranks) agree with what is `flagged` present or uncertain.

    >>> consistency(np.array([True, True, False]), np.array([["present"], ["uncertain"], ["present"]])).tolist()
    ['consistent', 'uncertain', 'inconsistent']
    """
    agrees = np.isin(statuses, POSITIVE) == flagged[:, None]
    firm = agrees.all(axis=1) & (statuses[:, 0] != "uncertain")
    return np.select([firm, agrees[:, 0]], ["consistent", "uncertain"], "inconsistent")
