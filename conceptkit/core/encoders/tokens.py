"""The frozen encoder's tokens for pictures, from the cache wherever they fit on disk."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import batched, chain, groupby
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image
from torch import Tensor

from conceptkit.core.cache import Cache
from conceptkit.core.encoders.image import ImageEncoder, OnnxImageEncoder
from conceptkit.core.encoders.token_store import TokenStore
from conceptkit.core.files import digest
from conceptkit.core.images.augmentation import Augmentation
from conceptkit.core.images.decoding import read_image
from conceptkit.core.images.letterbox import Letterbox
from conceptkit.core.parallel import compute_threads, in_bursts, prefetch
from conceptkit.core.progress import log, track
from conceptkit.core.training.devices import Hardware
from conceptkit.core.training.ranks import ALONE, Ranks

#: Raised whenever the same pixels would give other tokens.
PREPROCESSING_VERSION = 1
_BATCHES_AHEAD = 2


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
        """Stands for the pixels, the variant and the crop."""
        return self.digest if self[2:] == (0, None) else digest(self[1:])


class ImageTokens:
    """Tokens are fp16, (1 + patches, width) per picture, whether they come from the cache or the encoder."""

    def __init__(
        self,
        encoder: ImageEncoder,
        hardware: Hardware,
        augmentation: Augmentation | None = None,
        cache: Cache | None = None,
        compact: bool = False,
    ) -> None:
        self.encoder, self.hardware = encoder.to(hardware.device), hardware
        self.augmentation = augmentation or Augmentation()
        self._is_torch_on_cpu = hardware.device == "cpu" and not isinstance(encoder, OnnxImageEncoder)
        # Torch on a CPU is fastest when a batch's activations stay in its cache.
        on_cpu = 4 if self._is_torch_on_cpu else 8 * compute_threads()
        self.batch_size = on_cpu if hardware.device == "cpu" else 64
        self._cache, self._compact = cache, compact
        self._variants = digest(self.augmentation.model_dump())

    @cached_property
    def _store(self) -> TokenStore | None:
        """Opened on first use: listing a large cache takes time, and `encode` needs none."""
        if self._cache is None:
            return None
        encoder = self.encoder
        shared = {
            "precision": encoder.precision or self.hardware.precision,
            "preprocessing": PREPROCESSING_VERSION,
        }
        recipes = [recipe | shared for recipe in encoder.recipes]
        return TokenStore(self._cache, recipes, 1 + encoder.grid**2, encoder.width, self._compact)

    def store(self, pictures: Iterable[Picture], ranks: Ranks = ALONE) -> None:
        """Encode into the cache what it lacks, a share on each rank. Without room, each use encodes anew."""
        if self._store is None:
            return
        picture_of = {self._key(picture): picture for picture in pictures}
        missing = ranks.on_first(partial(self._store.missing, picture_of))
        intake = self.intake(len(missing), ranks) if missing else None
        if intake:

            def fill(keys: Sequence[str]) -> Sequence[str]:
                decoded = self.decoded(map(picture_of.__getitem__, keys))
                for key, pixels in zip(keys, track(decoded, "Encoding images", len(keys)), strict=True):
                    intake.add(key, pixels)
                intake.finish()
                return []

            ranks.spread(fill, missing)
        elif missing:
            log.warning(
                "The disk lacks room for %.1f GB of tokens, so images are encoded on every use. To train "
                "faster, set CONCEPTKIT_CACHE to a larger disk, or pass --set cache=compact.",
                len(missing) * self._store.bytes_each / 1e9,
            )
        self._store.refresh()

    def intake(self, count: int, ranks: Ranks = ALONE) -> Intake | None:
        """A way into the cache for decoded pictures, if it has room for `count` more."""
        if self._store is None or not ranks.on_first(partial(self._store.has_room, count)):
            return None
        return Intake(self, self._store)

    def take(self, pictures: Sequence[Picture], count: int | None = None) -> Tensor:
        """(pictures, 1 + patches, width) on the encoder's device, or only the first `count` tokens of each."""
        return self._finish(pictures, self._read(pictures, count), count)

    def take_each(self, batches: Iterable[Sequence[Picture]], count: int | None = None) -> Iterator[Tensor]:
        """`take` for one batch after another, with the next ones read from disk meanwhile."""
        read = prefetch(lambda pictures: (pictures, self._read(pictures, count)), batches, _BATCHES_AHEAD)
        return (self._finish(pictures, stored, count) for pictures, stored in read)

    def ahead[T, R](self, decode: Callable[[T], R], files: Iterable[T]) -> Iterator[R]:
        """`map(decode, files)` in threads: beside the encoder or, where torch needs all cores, by turns."""
        if self._is_torch_on_cpu:
            return in_bursts(decode, files)
        return prefetch(decode, files, 2 * self.batch_size)

    def decoded(self, pictures: Iterable[Picture]) -> Iterator[Tensor]:
        """`pixels` of each picture, made ahead in threads. Neighbours from one file share its decoding."""

        def of_one_file(some: list[Picture]) -> list[Tensor]:
            image = read_image(some[0].path)
            return [self.pixels(picture, image) for picture in some]

        files = (list(some) for _, some in groupby(pictures, lambda picture: picture.path))
        return chain.from_iterable(self.ahead(of_one_file, files))

    def pixels(self, picture: Picture, image: Image.Image | None = None) -> Tensor:
        """The encoder's input, (3, size, size). Pass the file's `image` if it is at hand."""
        image = image or read_image(picture.path)
        pixels = self.fit(image.crop(picture.crop) if picture.crop else image)
        if not picture.variant:
            return pixels
        return self.augmentation.apply(pixels, np.random.default_rng(int(picture.key, 16)))

    def fit(self, image: Image.Image) -> Tensor:
        """A whole image in the encoder's square: (3, size, size)."""
        return torch.from_numpy(Letterbox(*image.size, self.encoder.settings.size).fit(image))

    def encode(self, pixels: Sequence[Tensor]) -> Tensor:
        """Tokens (batch, 1 + patches, width) for results of `fit`, past the cache."""
        with torch.no_grad(), self.hardware.autocast():
            return self.encoder(torch.stack(list(pixels)).to(self.hardware.device)).half()

    def _read(self, pictures: Sequence[Picture], count: int | None) -> Tensor | None:
        keys = [self._key(picture) for picture in pictures]
        if self._store is None or not keys or not all(key in self._store for key in keys):
            return None
        stored = self._store.read(keys, count)
        if self.hardware.device != "cuda":
            return stored
        with torch.cuda.device(self.encoder.mean.device):  # A new thread starts on the first card.
            return stored.pin_memory()

    def _finish(self, pictures: Sequence[Picture], stored: Tensor | None, count: int | None) -> Tensor:
        if stored is not None and self._store:
            return self._store.restored(
                stored.to(self.hardware.device, non_blocking=self.hardware.device == "cuda"), count
            )
        shape = 0, count or 1 + self.encoder.grid**2, self.encoder.width
        parts = [torch.empty(shape, dtype=torch.float16, device=self.hardware.device)]
        for pixels in batched(self.decoded(pictures), self.batch_size):
            tokens = self.encode(pixels)
            # Rounded as the cache would, so that room on the disk never decides a result.
            parts.append(
                self._store.restored(self._store.stored(tokens), count) if self._store else tokens[:, :count]
            )
        return torch.cat(parts)

    def _key(self, picture: Picture) -> str:
        return digest([picture.key, self._variants]) if picture.variant else picture.key


class Intake:
    """Encodes pictures as they come, and writes their tokens a shard at a time."""

    def __init__(self, source: ImageTokens, store: TokenStore) -> None:
        self.source, self._store = source, store
        self._keys: dict[str, None] = {}
        self._waiting: list[Tensor] = []
        self._encoded: list[Tensor] = []

    def add(self, key: str, pixels: Tensor) -> None:
        """Queue a picture, unless the cache or the queue has it already."""
        if key in self._store or key in self._keys:
            return
        self._keys[key] = None
        self._waiting.append(pixels)
        if len(self._waiting) == self.source.batch_size:
            self._encode()
            if len(self._keys) >= self._store.shard_size:
                self.finish()

    def finish(self) -> None:
        """Encode and write what is still queued."""
        self._encode()
        if self._keys:
            self._store.add(list(self._keys), torch.cat(self._encoded).cpu())
        self._keys, self._encoded = {}, []

    def _encode(self) -> None:
        if self._waiting:
            self._encoded.append(self._store.stored(self.source.encode(self._waiting)))
        self._waiting = []
