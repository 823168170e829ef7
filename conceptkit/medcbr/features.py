"""One vector per image: an encoder's tokens pooled over the lesion's zones, then its measurements."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import torch
from torch import Tensor
from torch.nn.functional import adaptive_avg_pool2d, pad

from conceptkit.core.errors import InputError
from conceptkit.core.image_encoder import ImageEncoder
from conceptkit.core.image_tokens import ImageTokens, Picture
from conceptkit.core.images import read_image
from conceptkit.core.parallel import batched, prefetch
from conceptkit.core.towers import Towers
from conceptkit.medcbr import measurements
from conceptkit.medcbr.clip import Clip
from conceptkit.medcbr.lesions import ZONES
from conceptkit.medcbr.settings import MedCBRSettings

_ZONE_SIZE = 64
_IMAGES_AT_ONCE = 16


def pool(tokens: Tensor, weights: Tensor, spread: bool) -> Tensor:
    """Tokens (images * scales, tokens, width) and weights (images, scales, pools, tokens) to (images, all)."""
    with torch.autocast(tokens.device.type, enabled=False):  # A variance is a small difference of large sums.
        tokens = tokens.float().unflatten(0, weights.shape[:2])
        mean = weights @ tokens
        if not spread:
            return mean.flatten(1)
        deviation = (weights @ tokens.square() - mean.square()).clamp(min=1e-6).sqrt()
    return torch.cat([mean, deviation], dim=2).flatten(1)


class Featurizer:
    """Reads rows of an archive's `images`, which for lesion crops have the column `lesion`."""

    def __init__(self, settings: MedCBRSettings, tokens: ImageTokens) -> None:
        self.view, self.tokens, self.crops_lesions = settings.view, tokens, settings.region == "lesion"
        self.variants = range(1 if settings.image.tune else 1 + self.view.copies)
        self.measured = len(measurements.NAMES) if self.view.measurements else 0
        pools = len(self.view.scales) * len(self.view.pooling) * (1 + self.view.spread)
        self.width = pools * tokens.encoder.width + self.measured
        self._known: dict[tuple[str, str], Tensor] = {}

    def store(self, images: pd.DataFrame) -> None:
        """Keep the images' tokens in the cache."""
        rows = [row for row in images.itertuples() if self._key(row) not in self._known]
        self.tokens.store(
            one for row in rows for variant in self.variants for one in self._pictures(row, variant)
        )

    def features(self, images: pd.DataFrame) -> Tensor:
        """(images, width). What cannot be measured is NaN."""
        rows = list(images.itertuples())
        new = {self._key(row): row for row in rows if self._key(row) not in self._known}
        for keys in batched(new, _IMAGES_AT_ONCE):
            batch = [new[key] for key in keys]
            pooled = torch.stack([self._pooled(batch, variant) for variant in self.variants]).mean(dim=0)
            self._known.update(zip(keys, torch.cat([pooled, self._measurements(batch)], dim=1), strict=True))
        return torch.stack([self._known[self._key(row)] for row in rows])

    def pixels(self, images: pd.DataFrame, variant: int) -> dict[str, Tensor]:
        """What a tower that is being tuned needs to make `features` itself."""
        rows = list(images.itertuples())
        pictures = [picture for row in rows for picture in self._pictures(row, variant)]
        return {
            "pixels": torch.stack(list(prefetch(self.tokens.pixels, pictures))),
            "weights": self._weights(rows, variant),
            "measurements": self._measurements(rows),
        }

    def forget(self) -> None:
        """Call when the encoder's weights have changed."""
        self._known.clear()

    def _key(self, row: Any) -> tuple[str, str]:
        return row.digest, row.lesion.key if self.crops_lesions else ""

    def _pictures(self, row: Any, variant: int) -> list[Picture]:
        crops = [
            row.lesion.crop(scale) if self.crops_lesions else _centre(row.width, row.height, scale)
            for scale in self.view.scales
        ]
        return [Picture(row.path, row.digest, variant, crop) for crop in crops]

    def _pooled(self, rows: Sequence[Any], variant: int) -> Tensor:
        tokens = self.tokens.take([picture for row in rows for picture in self._pictures(row, variant)])
        return pool(tokens.cpu(), self._weights(rows, variant), self.view.spread)

    def _weights(self, rows: Sequence[Any], variant: int) -> Tensor:
        """(images, scales, pools, tokens); each pool's weights add up to one."""
        weights = [
            self._pool_weights(row, picture, scale)
            for row in rows
            for picture, scale in zip(self._pictures(row, variant), self.view.scales, strict=True)
        ]
        return torch.stack(weights).unflatten(0, (len(rows), -1))

    def _pool_weights(self, row: Any, picture: Picture, scale: float) -> Tensor:
        grid = self.tokens.encoder.grid
        pools = {"summary": pad(torch.ones(1), (0, grid**2)), "mean": pad(torch.ones(grid**2), (1, 0))}
        if set(ZONES).intersection(self.view.pooling):
            zones = torch.from_numpy(row.lesion.zones(scale, _ZONE_SIZE))
            if picture.variant:  # The zones move as the picture's pixels did.
                zones = self.tokens.augmentation.apply(zones, np.random.default_rng(int(picture.key, 16)))
            # The small floor turns a zone that left the crop into the mean of all patches.
            pools.update(
                zip(ZONES, pad(adaptive_avg_pool2d(zones, grid).flatten(1) + 1e-6, (1, 0)), strict=True)
            )
        weights = torch.stack([pools[name] for name in self.view.pooling])
        return weights / weights.sum(dim=1, keepdim=True)

    def _measurements(self, rows: Sequence[Any]) -> Tensor:
        if not self.measured:
            return torch.empty(len(rows), 0)
        values = prefetch(lambda row: measurements.measure(read_image(row.path), row.lesion), rows)
        return torch.from_numpy(np.stack(list(values)))


@dataclass
class Featurizers:
    """Systems and folds that look at images alike share one featurizer, and so its features."""

    towers: Towers
    _frozen: dict[str, Featurizer] = field(default_factory=dict)

    def get(self, settings: MedCBRSettings) -> Featurizer:
        if settings.image.tune:
            encoder = _unfrozen((Clip if settings.image.clip else ImageEncoder)(settings.encoder), settings)
            return Featurizer(settings, ImageTokens(encoder, self.towers.hardware, settings.augmentation))
        key = repr((settings.image, settings.region, settings.view, settings.augmentation))
        if key not in self._frozen:
            self._frozen[key] = Featurizer(settings, self._frozen_tokens(settings))
        return self._frozen[key]

    def _frozen_tokens(self, settings: MedCBRSettings) -> ImageTokens:
        if not settings.image.clip:
            return self.towers.image(settings.encoder, settings.augmentation)
        return ImageTokens(
            Clip(settings.encoder), self.towers.hardware, settings.augmentation, self.towers.cache
        )


def _unfrozen(encoder: ImageEncoder, settings: MedCBRSettings) -> ImageEncoder:
    tune = settings.image.tune
    if tune != "all" and not encoder.blocks:
        raise InputError(f"{settings.image.name} has no transformer blocks. Set image.tune to 0 or all.")
    for part in [encoder] if tune == "all" else encoder.blocks[-tune:]:
        part.requires_grad_(True)
    return encoder


def _centre(width: int, height: int, scale: float) -> tuple[int, int, int, int] | None:
    side = max(1, round(scale * max(width, height)))
    left, top = max(0, (width - side) // 2), max(0, (height - side) // 2)
    return (left, top, width - left, height - top) if left or top else None
