"""Minibatches of image tokens with their supervision."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

import pandas as pd
import torch
from torch import Tensor

from conceptkit.core.encoders.tokens import ImageTokens, Picture
from conceptkit.core.training.sampling import Sampler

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
    """Each pass is one epoch, of which every rank gets its share."""

    source: ImageTokens
    pictures: list[Picture]
    #: The distinct texts' embeddings, which `text_ids` index.
    vectors: Tensor
    text_ids: Tensor
    labels: Tensor
    sampler: Sampler
    augmented_views: int | Literal["fresh"] = 0
    #: Read only this many leading tokens.
    token_count: int | None = None
    #: Lightning looks for this beside `sampler`.
    batch_sampler: ClassVar[None] = None

    def __len__(self) -> int:
        return len(self.sampler)

    def __iter__(self) -> Iterator[Batch]:
        batches = list(self.sampler)
        pictures = ([self._view(row, step) for row in rows.tolist()] for step, rows in enumerate(batches))
        for rows, tokens in zip(batches, self.source.take_each(pictures, self.token_count), strict=True):
            ids = self.text_ids[rows]
            yield Batch(tokens, self.vectors[ids], ids, self.labels[rows])

    def _view(self, row: int, step: int) -> Picture:
        draw = abs(hash((self.sampler.seed or 0, self.sampler.epoch, step, row)))
        variant = draw + 1 if self.augmented_views == "fresh" else draw % (self.augmented_views + 1)
        return self.pictures[row]._replace(variant=variant)


def number_texts(texts: pd.DataFrame) -> tuple[list[str], Tensor]:
    """The distinct texts, and each cell's place among them."""
    ids, distinct = pd.factorize(texts.mask(texts == "").to_numpy().ravel())
    return list(distinct), torch.from_numpy(ids.reshape(texts.shape))
