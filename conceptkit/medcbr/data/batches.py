"""Minibatches of features for the heads alone, or of pixels for a tower that is tuned."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from conceptkit.core.parallel import prefetch
from conceptkit.core.training.sampling import Sampler
from conceptkit.medcbr.data.features import Featurizer
from conceptkit.medcbr.module import Batch
from conceptkit.medcbr.nn.towers import Clip, Texts, Tokenised

_BATCHES_AHEAD = 2


@dataclass
class Batches:
    """This rank's share of each batch. Order and augmentation follow from the sampler's seed and epoch."""

    #: The batch's entries that need no work, for all rows.
    columns: Mapping[str, Tensor]
    sampler: Sampler
    #: How often an epoch goes over the rows.
    passes: int = 1
    #: Lightning looks for this on any loader that has a `sampler`.
    batch_sampler = None

    def __len__(self) -> int:
        return self.passes * len(self.sampler)

    def __iter__(self) -> Iterator[Batch]:
        return (self._rows(rows) for rows, _ in self._draws())

    def _rows(self, rows: np.ndarray) -> dict[str, Any]:
        return {name: values[rows] for name, values in self.columns.items()}

    def _draws(self) -> Iterator[tuple[np.ndarray, int]]:
        """Each batch's rows and their variant. It reads the epoch late: Lightning sets it after calling `iter`."""
        seed, first = self.sampler.seed, self.sampler.epoch * self.passes
        for turn in range(first, first + self.passes):
            variant = 0 if seed is None else int(np.random.default_rng([seed, turn]).integers(1, 2**62))
            yield from ((rows, variant) for rows in replace(self.sampler, epoch=turn))


@dataclass(kw_only=True)
class PixelBatches(Batches):
    """The next batches are decoded in threads while the device works on this one."""

    featurizer: Featurizer
    images: pd.DataFrame
    #: For a CLIP whose text tower is tuned.
    reports: Sequence[Tokenised] = ()

    def __iter__(self) -> Iterator[Batch]:
        return prefetch(self._decode, self._draws(), _BATCHES_AHEAD)

    def _decode(self, draw: tuple[np.ndarray, int]) -> Batch:
        (rows, variant), tower = draw, self.featurizer.tokens.encoder
        batch = self._rows(rows) | self.featurizer.pixels(self.images.iloc[rows], variant)
        if self.reports and isinstance(tower, Clip):
            batch["reports"] = tower.pack([self.reports[row] for row in rows])
        if not tower.mean.is_cuda:
            return batch
        with torch.cuda.device(tower.mean.device):  # A new thread starts on the first card.
            return {name: _pinned(values) for name, values in batch.items()}


def _pinned(values: Tensor | Texts) -> Tensor | Texts:
    return Texts(*map(Tensor.pin_memory, values)) if isinstance(values, Texts) else values.pin_memory()
