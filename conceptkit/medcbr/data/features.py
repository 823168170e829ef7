"""One vector per image: an encoder's tokens pooled over the lesion's zones, then its measurements."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import batched
from typing import Any

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from torch import Tensor

from conceptkit.core.encoders.tokens import ImageTokens, Picture
from conceptkit.core.images.decoding import read_image
from conceptkit.core.parallel import prefetch
from conceptkit.core.progress import track
from conceptkit.core.towers import Towers
from conceptkit.core.training.ranks import ALONE, Ranks
from conceptkit.medcbr.data import measurements
from conceptkit.medcbr.data.lesions import ZONES, centre
from conceptkit.medcbr.nn.focus import Focus
from conceptkit.medcbr.nn.pooling import pool, pool_weights
from conceptkit.medcbr.nn.towers import Clip, tunable_tower
from conceptkit.medcbr.settings import MedCBRSettings

Vector = NDArray[np.float32]

#: How many images each rank takes before the ranks exchange results.
CHUNK = 128
ZONE_SIZE = 64
_IMAGES_AT_ONCE = 8


class Featurizer:
    """Reads rows of an archive's `images`, which for lesion crops have the column `lesion`.

    Where a method takes `ranks`, all of them pass the same rows and share the work.
    """

    def __init__(
        self, settings: MedCBRSettings, tokens: ImageTokens, patches: ImageTokens | None = None
    ) -> None:
        #: The encoder whose patches a `Focus` searches, and their width.
        self.patches, self.patch_width = patches, patches.encoder.width if patches else 0
        self.view, self.tokens, self.crops_lesions = settings.view, tokens, settings.region == "lesion"
        self.variants = range(1 if settings.image.tune else 1 + self.view.copies)
        self.measured = len(measurements.NAMES) if self.view.measurements else 0
        pools = len(self.view.scales) * len(self.view.pooling) * (1 + self.view.spread)
        self.width = pools * tokens.encoder.width + self.measured
        #: With the features that `focused` adds.
        self.full_width = self.width + (self.patch_width + 1 if patches else 0)
        self._known: dict[tuple[str, str], Tensor] = {}

    def store(self, images: pd.DataFrame, ranks: Ranks = ALONE) -> None:
        """Keep the images' tokens in the cache."""
        self.tokens.store(self._pictures(images[self._are_new(images)].itertuples(), self.variants), ranks)
        if self.patches:
            self.patches.store(map(Picture, images["path"], images["digest"], strict=True), ranks)

    def patch_batches(self, images: pd.DataFrame) -> Iterator[Tensor]:
        """The patches (images, patches, width) of a few whole images at a time, on the CPU."""
        assert self.patches is not None
        pictures = map(Picture, images["path"], images["digest"], strict=True)
        for tokens in self.patches.take_each(
            batched(pictures, max(_IMAGES_AT_ONCE, self.patches.batch_size))
        ):
            yield tokens[:, 1:].cpu().float()

    def focused(self, images: pd.DataFrame, features: Tensor, focus: Focus | None) -> Tensor:
        """The images' `features`, followed by those that a trained `focus` finds."""
        if focus is None:
            return features
        return torch.cat([features, torch.cat(list(map(focus, self.patch_batches(images))))], dim=1)

    def compute(self, images: pd.DataFrame, ranks: Ranks = ALONE) -> Tensor:
        """(images, width). What cannot be measured is NaN."""
        return torch.cat([_shared_out(self._pooled, images, ranks), self.measurements(images, ranks)], dim=1)

    def features(self, images: pd.DataFrame, ranks: Ranks = ALONE) -> Tensor:
        """`compute`, but once for each image however many systems and folds ask."""
        new, size = images[self._are_new(images)], CHUNK * ranks.count
        starts = range(0, len(new), size)
        for start in track(starts, "Describing images", len(starts)):
            chunk = new[start : start + size]
            self._known.update(zip(self._keys(chunk), self.compute(chunk, ranks), strict=True))
        return torch.stack([self._known[key] for key in self._keys(images)])

    def forget(self) -> None:
        """Call when the encoder's weights have changed."""
        self._known.clear()

    def measurements(self, images: pd.DataFrame, ranks: Ranks = ALONE) -> Tensor:
        """(images, measured): the last columns of the features."""
        return (
            _shared_out(partial(prefetch, _measure), images, ranks)
            if self.measured
            else torch.empty(len(images), 0)
        )

    def pixels(self, images: pd.DataFrame, variant: int) -> dict[str, Tensor]:
        """With `measurements`, what a tower that is being tuned needs to make the features itself."""
        rows, size = list(images.itertuples()), self.tokens.encoder.settings.size
        pictures = list(self._pictures(rows, [variant]))
        pixels = torch.empty(len(pictures), 3, size, size)
        for place, decoded in zip(pixels, self.tokens.decoded(pictures), strict=True):
            place.copy_(decoded)
        return {"pixels": pixels, "weights": self._weights(rows, [variant])}

    def _keys(self, images: pd.DataFrame) -> list[tuple[str, str]]:
        lesions = [lesion.key for lesion in images["lesion"]] if self.crops_lesions else [""] * len(images)
        return list(zip(images["digest"], lesions, strict=True))

    def _are_new(self, images: pd.DataFrame) -> NDArray[np.bool_]:
        return np.array([key not in self._known for key in self._keys(images)], bool)

    def _pictures(self, rows: Iterable[Any], variants: Sequence[int]) -> Iterator[Picture]:
        """Row by row, within that by variant, and within that by scale."""
        for row in rows:
            crop = row.lesion.crop if self.crops_lesions else partial(centre, row.width, row.height)
            for variant in variants:
                yield from (Picture(row.path, row.digest, variant, crop(scale)) for scale in self.view.scales)

    def _pooled(self, rows: Sequence[Any]) -> Iterator[Vector]:
        for batch in batched(rows, max(_IMAGES_AT_ONCE, self.tokens.batch_size)):
            tokens = self.tokens.take(list(self._pictures(batch, self.variants)))
            pooled = pool(tokens, self._weights(batch, self.variants).to(tokens.device), self.view.spread)
            yield from pooled.unflatten(0, (len(batch), -1)).mean(dim=1).cpu().numpy()

    def _weights(self, rows: Sequence[Any], variants: Sequence[int]) -> Tensor:
        """(rows * variants, scales, pools, tokens), in the order of `_pictures`."""
        scales, names, grid = self.view.scales, self.view.pooling, self.tokens.encoder.grid
        weights = torch.empty(len(rows), len(variants), len(scales), len(names), 1 + grid**2)
        if set(ZONES).isdisjoint(names):
            return weights.copy_(pool_weights(names, grid)).flatten(0, 1)
        for row, places in zip(rows, weights.flatten(1, 2), strict=True):
            drawn = [torch.from_numpy(row.lesion.zones(scale, ZONE_SIZE)) for scale in scales] * len(variants)
            for place, zones, picture in zip(places, drawn, self._pictures([row], variants), strict=True):
                place.copy_(pool_weights(names, grid, self._moved(zones, picture)))
        return weights.flatten(0, 1)

    def _moved(self, zones: Tensor, picture: Picture) -> Tensor:
        """The zones move as the picture's pixels did."""
        random = np.random.default_rng(int(picture.key, 16))
        return self.tokens.augmentation.apply(zones, random) if picture.variant else zones


@dataclass
class Featurizers:
    """Systems and folds that look at images alike share one featurizer, and so its features."""

    towers: Towers
    _frozen: dict[str, Featurizer] = field(default_factory=dict)

    def get(self, settings: MedCBRSettings) -> Featurizer:
        """A tuned encoder gets a featurizer of its own on every call."""
        if settings.image.tune:
            tokens = ImageTokens(tunable_tower(settings), self.towers.hardware, settings.augmentation)
            return Featurizer(settings, tokens)
        key = repr((settings.image, settings.region, settings.view, settings.augmentation, settings.focus))
        if key not in self._frozen:
            searched = settings.encoder.updated({"depths": [settings.focus]}) if settings.focus else None
            patches = self.towers.image(searched) if searched else None
            self._frozen[key] = Featurizer(settings, self._frozen_tokens(settings), patches)
        return self._frozen[key]

    def _frozen_tokens(self, settings: MedCBRSettings) -> ImageTokens:
        if not settings.image.clip:
            return self.towers.image(settings.encoder, settings.augmentation)
        towers, clip = self.towers, Clip(settings.encoder)
        return ImageTokens(clip, towers.hardware, settings.augmentation, towers.cache, towers.compact)


def _shared_out(
    describe: Callable[[Sequence[Any]], Iterable[Vector]], images: pd.DataFrame, ranks: Ranks
) -> Tensor:
    return torch.from_numpy(np.stack(ranks.spread(describe, list(images.itertuples()))))


def _measure(row: Any) -> Vector:
    return measurements.measure(read_image(row.path), row.lesion)
