"""The frozen encoder's tokens for pictures, from the cache wherever they fit on disk."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image
from torch import Tensor

from conceptkit.core.augmentation import Augmentation
from conceptkit.core.cache import Cache
from conceptkit.core.devices import Hardware
from conceptkit.core.files import digest
from conceptkit.core.image_encoder import ImageEncoder
from conceptkit.core.images import read_image
from conceptkit.core.letterbox import Letterbox
from conceptkit.core.parallel import batched, prefetch
from conceptkit.core.progress import log, track

#: Raised whenever the same pixels would give other tokens.
PREPROCESSING_VERSION = 1
_BYTES_PER_SHARD = 64 * 1024**2


class Picture(NamedTuple):
    """One input of the encoder."""

    path: str
    #: Stands for the decoded pixels, so that a renamed file is not encoded again.
    digest: str
    #: 0 is the image itself; every other number is one repeatable draw of the augmentation.
    variant: int = 0
    #: Left, top, right, bottom in the image's pixels.
    crop: tuple[int, int, int, int] | None = None

    @property
    def key(self) -> str:
        return self.digest if self[2:] == (0, None) else digest(self[1:])


class ImageTokens:
    """Tokens are fp16, (1 + patches, width) per picture, whether they come from the cache or the encoder."""

    def __init__(
        self,
        encoder: ImageEncoder,
        hardware: Hardware,
        augmentation: Augmentation | None = None,
        cache: Cache | None = None,
    ) -> None:
        self.encoder, self.hardware = encoder.to(hardware.device), hardware
        self.augmentation = augmentation or Augmentation()
        # A CPU is fastest when a batch's activations stay in its cache.
        self.batch_size = 4 if hardware.device == "cpu" else 64
        shared = {"precision": hardware.precision, "preprocessing": PREPROCESSING_VERSION}
        # One store per tap, so that encoders which read different depths share what they have in common.
        self._stores = [cache.arrays("image", recipe | shared) for recipe in encoder.recipes] if cache else []
        self._variants = digest(self.augmentation.model_dump())

    def store(self, pictures: Iterable[Picture]) -> None:
        """Encode into the cache what it lacks. What the disk has no room for is encoded on every use."""
        picture_of = {self._key(picture): picture for picture in pictures}
        missing = list(dict.fromkeys(key for store in self._stores for key in store.missing(picture_of)))
        if not missing:
            return
        bytes_each = 2 * (1 + self.encoder.grid**2) * self.encoder.width
        if not self._stores[0].has_room(needed := len(missing) * bytes_each):
            log.warning(
                "The disk lacks room for %.1f GB of tokens, so images are encoded on every use. "
                "Set CONCEPTKIT_CACHE to a larger disk to train faster.",
                needed / 1e9,
            )
            return
        encoded = (
            row for batch in self._encoded([picture_of[key] for key in missing]) for row in batch.cpu()
        )
        rows = zip(missing, track(encoded, "Encoding images", len(missing)), strict=True)
        for shard in batched(rows, max(1, _BYTES_PER_SHARD * len(self._stores) // bytes_each)):
            keys, tokens = zip(*shard, strict=True)
            for store, part in zip(
                self._stores, torch.stack(tokens).chunk(len(self._stores), -1), strict=True
            ):
                if new := [row for row, key in enumerate(keys) if key not in store]:
                    store.add([keys[row] for row in new], part[new].numpy())

    def take(self, pictures: Sequence[Picture], count: int | None = None) -> Tensor:
        """(pictures, 1 + patches, width), or only the first `count` tokens of each."""
        keys = [self._key(picture) for picture in pictures]
        if not self._stores or not all(key in store for store in self._stores for key in keys):
            return torch.cat([batch[:, :count] for batch in self._encoded(pictures)])
        tokens = np.empty((len(keys), count or 1 + self.encoder.grid**2, self.encoder.width), np.float16)
        for row, key in zip(tokens, keys, strict=True):
            np.concatenate([store[key][:count] for store in self._stores], axis=1, out=row)
        return torch.from_numpy(tokens)

    def pixels(self, picture: Picture) -> Tensor:
        """The encoder's input, (3, size, size)."""
        image = read_image(picture.path)
        pixels = self.fit(image.crop(picture.crop) if picture.crop else image)
        if not picture.variant:
            return pixels
        return self.augmentation.apply(pixels, np.random.default_rng(int(picture.key, 16)))

    def fit(self, image: Image.Image) -> Tensor:
        return torch.from_numpy(Letterbox(*image.size, self.encoder.settings.size).fit(image))

    def encode(self, pixels: Sequence[Tensor]) -> Tensor:
        with torch.no_grad(), self.hardware.autocast():
            return self.encoder(torch.stack(list(pixels)).to(self.hardware.device)).half()

    def _encoded(self, pictures: Sequence[Picture]) -> Iterator[Tensor]:
        return map(
            self.encode, batched(prefetch(self.pixels, pictures, 2 * self.batch_size), self.batch_size)
        )

    def _key(self, picture: Picture) -> str:
        return digest([picture.key, self._variants]) if picture.variant else picture.key
