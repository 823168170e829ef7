"""One vector per image: an encoder's tokens pooled over the lesion's zones, then its measurements."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import batched, chain
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from PIL.Image import Image
from torch import Tensor

from conceptkit.core.archive.facts import Facts
from conceptkit.core.archive.stream import Prepared, encode_listed
from conceptkit.core.encoders.tokens import ImageTokens, Picture
from conceptkit.core.errors import Failure
from conceptkit.core.images.decoding import read_image
from conceptkit.core.parallel import prefetch
from conceptkit.core.progress import track
from conceptkit.core.tables import Table
from conceptkit.core.tables.cells import as_text
from conceptkit.core.towers import Towers
from conceptkit.core.training.ranks import ALONE, Ranks
from conceptkit.medcbr.data import measurements
from conceptkit.medcbr.data.lesions import ZONES, centre
from conceptkit.medcbr.data.tables import locations, read_lesion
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

    def __init__(self, settings: MedCBRSettings, tokens: ImageTokens) -> None:
        self.view, self.tokens, self.crops_lesions = settings.view, tokens, settings.region == "lesion"
        self.variants = range(1 if settings.image.tune else 1 + self.view.copies)
        self.measured = len(measurements.NAMES) if self.view.measurements else 0
        #: Where the patches that a `Focus` searches are read, and their width; none and 0 without one.
        self.focus_depths = settings.focus_depths
        self.patch_width = self._width_at(self.focus_depths) if self.focus_depths else 0
        #: How many pictures of an image are pooled, and where the whole image is among them, or else after them.
        self.pooled_count = len(self.variants) * len(self.view.scales)
        self.whole_at = next(
            (at for at, scale in enumerate(self.view.scales) if scale >= 1), self.pooled_count
        )
        pools = len(self.view.scales) * len(self.view.pooling) * (1 + self.view.spread)
        self.width = pools * self._width_at(self.view.depths) + self.measured
        #: With the features that `focused` adds.
        self.full_width = self.width + (self.patch_width + 1 if self.patch_width else 0)
        self._known: dict[tuple[str, str], Tensor] = {}

    def store(self, images: pd.DataFrame, ranks: Ranks = ALONE) -> None:
        """Keep the images' tokens in the cache."""
        rows = images[self._are_new(images)].itertuples()
        self.tokens.store(chain.from_iterable(map(self._all_pictures, rows)), ranks)

    def describe(
        self, listed: pd.DataFrame, focus: Focus | None, failures: list[Failure]
    ) -> Iterator[tuple[pd.DataFrame, Tensor]]:
        """For new images, what `features` and `focused` give, with each file decoded and each picture encoded once.

        `listed` are rows of `gather_images`. The usable ones come back a few at a time, as an archive has them.
        """
        files = listed[["id", "image", "path"]]
        if self.crops_lesions:
            places = locations(Table(as_text(listed).set_axis(listed.index))).to_numpy().tolist()
            files = files.assign(place=places)
        for images, tokens in encode_listed(self.tokens, files, self._prepare, failures):
            tokens = tokens.unflatten(0, (len(images), -1))
            features = [
                self._pool(list(images.itertuples()), tokens[:, : self.pooled_count].flatten(0, 1)),
                torch.from_numpy(np.stack(images.pop("measured").tolist())),
            ]
            if focus:
                features.append(focus(self._patches(tokens[:, self.whole_at])))
            yield images.drop(columns="place", errors="ignore"), torch.cat(features, dim=1)

    def patch_batches(self, images: pd.DataFrame) -> Iterator[Tensor]:
        """The patches (images, patches, width) of a few whole images at a time, on the CPU."""
        pictures = map(Picture, images["path"], images["digest"], strict=True)
        batches = batched(pictures, max(_IMAGES_AT_ONCE, self.tokens.batch_size))
        return map(self._patches, self.tokens.take_each(batches))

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

    def _all_pictures(self, row: Any) -> Iterator[Picture]:
        """A row's `_pictures`, then the whole image if a `Focus` needs it and none of them is."""
        yield from self._pictures([row], self.variants)
        if self.patch_width and self.whole_at == self.pooled_count:
            yield Picture(row.path, row.digest)

    def _prepare(self, row: Any, image: Image, facts: Facts) -> Prepared:
        lesion = {"lesion": read_lesion(image.size, row.place)} if self.crops_lesions else {}
        pictures = self._all_pictures(SimpleNamespace(path=row.path, **facts._asdict(), **lesion))
        measured = measurements.measure(image, lesion["lesion"]) if self.measured else np.empty(0, np.float32)
        return {**lesion, "measured": measured}, [self.tokens.pixels(picture, image) for picture in pictures]

    def _pooled(self, rows: Sequence[Any]) -> Iterator[Vector]:
        for batch in batched(rows, max(_IMAGES_AT_ONCE, self.tokens.batch_size)):
            yield from self._pool(batch, self.tokens.take(list(self._pictures(batch, self.variants)))).numpy()

    def _pool(self, rows: Sequence[Any], tokens: Tensor) -> Tensor:
        """From the tokens of the rows' `_pictures` to one vector for each row, on the CPU."""
        tokens = self.tokens.encoder.at_depths(tokens, self.view.depths)
        pooled = pool(tokens, self._weights(rows, self.variants).to(tokens.device), self.view.spread)
        return pooled.unflatten(0, (len(rows), -1)).mean(dim=1).cpu()

    def _patches(self, tokens: Tensor) -> Tensor:
        return self.tokens.encoder.at_depths(tokens[:, 1:], self.focus_depths).cpu().float()

    def _width_at(self, depths: Sequence[float]) -> int:
        encoder = self.tokens.encoder
        return len(encoder.at_depths(torch.empty(encoder.width), depths))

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
            self._frozen[key] = Featurizer(settings, self._frozen_tokens(settings))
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
