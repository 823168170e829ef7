"""Minibatches of image tokens with their supervision. An examination's views stay together."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import batched
from typing import ClassVar, Literal, NamedTuple, Self

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from conceptkit.core.encoders.tokens import ImageTokens, Picture
from conceptkit.core.training.sampling import Sampler

NO_TEXT = -1
#: How many images or examinations are read from the cache at a time.
CHUNK = 32


class Batch(NamedTuple):
    """One row per image."""

    #: The frozen encoder's output, (batch, 1 + patches, width).
    tokens: Tensor
    #: The frozen text encoder's output, (batch, concepts, width).
    texts: Tensor
    #: (batch, concepts): equal for equal texts, and NO_TEXT where there is none.
    text_ids: Tensor
    #: (batch, concepts): 1, 0, or NaN where unknown.
    labels: Tensor
    #: (batch, concepts): 1 for left, -1 for right, 0 for both, and NaN where the report states no side.
    sides: Tensor
    #: (batch,): equal for views that are fused.
    examinations: Tensor


def pictures_of(images: pd.DataFrame, variant: int = 0) -> list[Picture]:
    """The encoder's inputs for an `Archive`'s images."""
    return [
        Picture(path, digest, variant) for path, digest in zip(images["path"], images["digest"], strict=True)
    ]


@dataclass
class Batches:
    """A data loader. Each pass is one epoch, of which every rank gets its share."""

    source: ImageTokens
    #: The distinct texts' embeddings, which `text_ids` index.
    vectors: Tensor
    #: One row per image, as in `Batch`.
    pictures: list[Picture]
    text_ids: Tensor
    labels: Tensor
    sides: Tensor
    examinations: Tensor
    #: The rows of each examination that is served. The sampler draws from this list.
    views: list[np.ndarray]
    sampler: Sampler
    augmented_views: int | Literal["fresh"] = 0
    #: Read only this many leading tokens.
    token_count: int | None = None
    #: All pictures' tokens, where they are kept in memory.
    tokens: Tensor | None = None
    #: Serve the encoder's input in place of its tokens, so that it can be tuned.
    as_pixels: bool = False
    #: Lightning looks for this beside `sampler`.
    batch_sampler: ClassVar[None] = None

    @property
    def rows(self) -> np.ndarray:
        """The images that are served."""
        return self._rows_of(range(len(self.views)))

    def __len__(self) -> int:
        return len(self.sampler)

    def __iter__(self) -> Iterator[Batch]:
        batches = [self._rows_of(drawn) for drawn in self.sampler]
        for rows, tokens in zip(batches, self.read(batches), strict=True):
            ids = self.text_ids[rows]
            yield Batch(
                tokens, self.vectors[ids], ids, self.labels[rows], self.sides[rows], self.examinations[rows]
            )

    def read(self, batches: Sequence[np.ndarray]) -> Iterator[Tensor]:
        """The tokens of one list of rows after another."""
        if self.tokens is not None:
            return (self.tokens[rows] for rows in batches)
        pictures = ([self._draw(row, step) for row in rows.tolist()] for step, rows in enumerate(batches))
        if self.as_pixels:
            return (torch.stack(list(self.source.decoded(some))) for some in pictures)
        return self.source.take_each(pictures, self.token_count)

    def select(self, chosen: np.ndarray, *, training: bool) -> Self:
        """The examinations of the `chosen` images (a mask). Only for `training` are they shuffled and augmented."""
        kept = np.flatnonzero([chosen[rows[0]] for rows in self.views])
        views, weights = [self.views[place] for place in kept], self.sampler.weights
        sampler = replace(self.sampler, rows=len(kept), weights=None if weights is None else weights[kept])
        if training:
            return replace(self, views=views, sampler=sampler)
        return replace(
            self, views=views, sampler=replace(sampler, seed=None, weights=None), augmented_views=0
        )

    def _rows_of(self, drawn: Iterable[int]) -> np.ndarray:
        # A rank's share of a batch may be empty.
        return np.concatenate([np.empty(0, int), *(self.views[place] for place in drawn)])

    def _draw(self, row: int, step: int) -> Picture:
        draw = abs(hash((self.sampler.seed or 0, self.sampler.epoch, step, row)))
        variant = draw + 1 if self.augmented_views == "fresh" else draw % (self.augmented_views + 1)
        return self.pictures[row]._replace(variant=variant)


def chunks_of(rows: np.ndarray) -> list[np.ndarray]:
    """`rows`, a `CHUNK` at a time."""
    return list(map(np.array, batched(rows, CHUNK)))


def number_texts(texts: pd.DataFrame) -> tuple[list[str], Tensor]:
    """The distinct texts, and each cell's place among them."""
    ids, distinct = pd.factorize(texts.mask(texts == "").to_numpy().ravel())
    return list(distinct), torch.from_numpy(ids.reshape(texts.shape))
