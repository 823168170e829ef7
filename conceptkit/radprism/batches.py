"""Minibatches of image tokens with their supervision."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from conceptkit.core.image_tokens import ImageTokens, Picture

NO_TEXT = -1


class Batch(NamedTuple):
    #: The frozen encoder's output, (batch, 1 + patches, width).
    tokens: Tensor
    #: The frozen text encoder's output, (batch, concepts, width).
    texts: Tensor
    #: (batch, concepts): equal for equal texts, and NO_TEXT where there is none.
    text_ids: Tensor
    #: (batch, concepts): 1, 0, or NaN where unknown.
    labels: Tensor


def pictures_of(images: pd.DataFrame, variant: int = 0) -> list[Picture]:
    return [
        Picture(path, digest, variant) for path, digest in zip(images["path"], images["digest"], strict=True)
    ]


@dataclass
class Batches:
    """Each pass is one epoch. With a `random` generator the order is drawn anew, and images may be augmented."""

    source: ImageTokens
    pictures: list[Picture]
    #: The distinct texts' embeddings, which `text_ids` index.
    vectors: Tensor
    text_ids: Tensor
    labels: Tensor
    batch_size: int
    random: np.random.Generator | None = None
    weights: np.ndarray | None = None
    augmented_views: int | Literal["fresh"] = 0
    #: Read only this many leading tokens.
    token_count: int | None = None

    def __len__(self) -> int:
        return -(-len(self.pictures) // self.batch_size)

    def __iter__(self) -> Iterator[Batch]:
        order, variants = self._draw()
        # Batches of nearly equal size: a last one of two images would be a poor contrast and a noisy step.
        for positions in np.array_split(np.arange(len(order)), len(self)):
            rows = order[positions]
            pictures = [self.pictures[order[at]]._replace(variant=int(variants[at])) for at in positions]
            ids = self.text_ids[rows]
            yield Batch(
                self.source.take(pictures, self.token_count), self.vectors[ids], ids, self.labels[rows]
            )

    def _draw(self) -> tuple[np.ndarray, np.ndarray]:
        count = len(self.pictures)
        if self.random is None:
            return np.arange(count), np.zeros(count)
        if self.weights is None:
            order = self.random.permutation(count)
        else:
            order = self.random.choice(count, count, p=self.weights / self.weights.sum())
        variants = (1, 2**62) if self.augmented_views == "fresh" else (0, self.augmented_views + 1)
        return order, self.random.integers(*variants, count)


def number_texts(texts: pd.DataFrame) -> tuple[list[str], Tensor]:
    """The distinct texts, and each cell's place among them."""
    ids, distinct = pd.factorize(texts.mask(texts == "").to_numpy().ravel())
    return list(distinct), torch.from_numpy(ids.reshape(texts.shape))
