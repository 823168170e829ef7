"""Labelled images, and their minibatches: of features for the heads alone, or of pixels for a tuned tower."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import compress
from typing import Any, Self

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from conceptkit.core.parallel import prefetch
from conceptkit.core.splits import linked_groups
from conceptkit.core.training.ranks import Ranks
from conceptkit.core.training.sampling import Sampler
from conceptkit.medcbr.data.features import Featurizer
from conceptkit.medcbr.nn.focus import Focus, fit_detectors
from conceptkit.medcbr.nn.network import Batch, MedCBRNetwork
from conceptkit.medcbr.nn.towers import Clip, Texts, Tokenised
from conceptkit.medcbr.settings import MedCBRSettings

INNER_FOLDS = 4
_BATCHES_AHEAD = 2
#: A focus learns from at most 2,000 images of 256 patches, which bounds its time and memory.
_MAX_PATCHES, _SAMPLED_IMAGES = 512_000, 128


@dataclass
class TrainingData:
    """Images with all that a network is shown of them. The views of an examination are adjacent."""

    settings: MedCBRSettings
    featurizer: Featurizer
    images: pd.DataFrame
    #: The entries of a batch, for every image.
    columns: dict[str, Tensor]
    #: For a CLIP whose text tower is tuned.
    reports: Sequence[Tokenised] = ()
    #: What found the last of the features, if anything did.
    focus: Focus | None = None

    @cached_property
    def views(self) -> list[np.ndarray]:
        """Each examination's rows."""
        return list(self.images.groupby("id", sort=False).indices.values())

    @property
    def first_views(self) -> list[int]:
        """One row of each examination."""
        return [rows[0] for rows in self.views]

    def subset(self, chosen: np.ndarray) -> Self:
        """The images that a mask marks."""
        return replace(
            self,
            images=self.images[chosen],
            columns={name: values[chosen] for name, values in self.columns.items()},
            reports=list(compress(self.reports, chosen)),
        )

    def folds(self, seed: int) -> np.ndarray:
        """Each image's inner fold. Patients stay whole, and each class is spread evenly."""
        group = linked_groups(self.images)
        label = pd.Series(self.columns["label"].numpy()).groupby(group).max()
        order = np.lexsort([np.random.default_rng(seed).random(len(label)), label])
        return (order.argsort() % INNER_FOLDS)[group]

    def with_focus(self, focus: Focus | None) -> Self:
        """With the features that a `focus` finds, which was trained on other images."""
        if focus is None:
            return self
        features = self.featurizer.focused(self.images, self.columns["features"], focus)
        return replace(self, columns=self.columns | {"features": features}, focus=focus)

    def with_own_focus(self, seed: int, ranks: Ranks) -> Self:
        """Train a `focus` on these images, if the settings ask for one, and add its features.

        Each image gets them from a detector that did not see its fold, or the heads would trust the detector
        too much. New images get them from the mean of those detectors.
        """
        if not self.featurizer.patch_width:
            return self
        features, focus = ranks.on_first(partial(self._cross_fit, seed))
        return replace(self, columns=self.columns | {"features": features}, focus=focus)

    def _cross_fit(self, seed: int) -> tuple[Tensor, Focus]:
        featurizer, images, fold = self.featurizer, self.images, torch.from_numpy(self.folds(seed))
        order = np.random.default_rng(seed).permutation(len(self.views))
        rows = np.concatenate([self.views[number] for number in order])
        rows = rows[: _MAX_PATCHES // featurizer.tokens.encoder.grid**2]
        sample = torch.cat(list(featurizer.patch_batches(images.iloc[rows[:_SAMPLED_IMAGES]]))).flatten(0, 1)
        weights, biases = fit_detectors(
            sample,
            featurizer.patch_batches(images.iloc[rows]),
            self.columns["examination"][rows],
            self.columns["label"][rows],
            fold[rows] != torch.arange(INNER_FOLDS)[:, None],
        )
        features = torch.empty(len(images), featurizer.full_width)
        for number in fold.unique().tolist():
            held, focus = fold == number, Focus.of(weights[number], biases[number])
            features[held] = featurizer.focused(images[held.numpy()], self.columns["features"][held], focus)
        return features, Focus.of(weights.mean(dim=0), biases.mean())

    def batches(
        self, seed: int | None = None, ranks: Ranks | None = None, network: MedCBRNetwork | None = None
    ) -> FeatureBatches:
        """With a `seed`, shuffled for training. With a `network`, its fixed first step is taken once for all."""
        settings, columns, count = self.settings, dict(self.columns), len(self.views)
        passes = 1 if seed is None else settings.passes
        if settings.image.tune:
            columns.pop("features", None)
            fitting = settings.image.batch_size * count // max(1, len(self.images))
            sampler = Sampler(count, min(settings.batch_size, max(2, fitting)), seed, ranks=ranks)
            return PixelBatches(columns, sampler, self.views, passes, data=self)
        if network:
            columns["standardised"] = network.standardise(columns.pop("features"))
        return FeatureBatches(
            columns, Sampler(count, settings.batch_size, seed, ranks=ranks), self.views, passes
        )


@dataclass
class FeatureBatches:
    """This rank's share of each batch. Order and augmentation follow from the sampler's seed and epoch."""

    #: The batch's entries that need no work, for all rows.
    columns: Mapping[str, Tensor]
    #: Draws examinations, so that their views stay together.
    sampler: Sampler
    #: Each examination's rows.
    views: Sequence[np.ndarray]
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
            for drawn in replace(self.sampler, epoch=turn):
                yield np.concatenate([drawn[:0], *(self.views[number] for number in drawn)]), variant


@dataclass(kw_only=True)
class PixelBatches(FeatureBatches):
    """The next batches are decoded in threads while the device works on this one."""

    data: TrainingData

    def __iter__(self) -> Iterator[Batch]:
        return prefetch(self._decode, self._draws(), _BATCHES_AHEAD)

    def _decode(self, draw: tuple[np.ndarray, int]) -> Batch:
        (rows, variant), data = draw, self.data
        tower = data.featurizer.tokens.encoder
        batch = self._rows(rows) | data.featurizer.pixels(data.images.iloc[rows], variant)
        if data.reports and isinstance(tower, Clip):
            batch["reports"] = tower.pack([data.reports[row] for row in rows])
        if not tower.mean.is_cuda:
            return batch
        with torch.cuda.device(tower.mean.device):  # A new thread starts on the first card.
            return {name: _pinned(values) for name, values in batch.items()}


def _pinned(values: Tensor | Texts) -> Tensor | Texts:
    return Texts(*map(Tensor.pin_memory, values)) if isinstance(values, Texts) else values.pin_memory()
