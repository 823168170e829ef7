"""A frozen text encoder whose embeddings are cached."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import batched, chain
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field

from conceptkit.core.cache import Cache
from conceptkit.core.encoders.backbones import load_open_clip
from conceptkit.core.encoders.hub import Pretrained
from conceptkit.core.errors import InputError
from conceptkit.core.files import digest
from conceptkit.core.progress import track
from conceptkit.core.settings import Settings
from conceptkit.core.training.devices import Hardware
from conceptkit.core.training.ranks import ALONE, Ranks

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

_TEXTS_PER_SHARD = 2048
_BATCH = 64


class TextSettings(Settings):
    #: A hub name or a folder, saved by sentence-transformers, transformers or open_clip.
    #: Unless given, it follows the schema's language.
    name: str | None = None
    #: Keep only the leading dimensions, for models trained to allow that.
    dimensions: int | None = Field(default=None, gt=0)


class _Tower(NamedTuple):
    encode: Callable[[list[str]], torch.Tensor]
    fits: Callable[[str], bool]


class TextEncoder:
    """Texts to unit vectors. The model is loaded only when the cache lacks one of them."""

    def __init__(
        self, settings: TextSettings, language: str, hardware: Hardware, cache: Cache | None = None
    ) -> None:
        self.settings, self.hardware = settings, hardware
        self.pretrained = Pretrained.fetch(settings.name or (ENGLISH if language == "en" else MULTILINGUAL))
        self._store = (cache or Cache()).arrays(
            "text", self.pretrained.recipe | {"precision": hardware.precision}
        )

    def embed(self, texts: Sequence[str], ranks: Ranks = ALONE) -> NDArray[np.float32]:
        """(texts, dimensions). A text longer than the model's context is the mean of its pieces."""
        keys = [digest(text) for text in texts]
        text_of = dict(zip(keys, texts, strict=True))
        # Texts of like length share a batch, so that little of it is padding.
        missing = ranks.on_first(
            lambda: sorted(self._store.missing(keys), key=lambda key: (len(text_of[key]), key))
        )
        own = {key: text_of[key] for key in missing[ranks.rank :: ranks.count]}
        vectors = dict(chain.from_iterable(ranks.gather(lambda: self._fill(own))))
        # A cache that the machines do not share lacks the other ranks' part.
        vectors |= self._fill({key: text_of[key] for key in self._store.missing(keys) if key not in vectors})
        if saved := [key for key in text_of if key not in vectors]:
            vectors |= zip(saved, self._store.read(saved, self.settings.dimensions), strict=True)
        return _unit(np.stack([vectors[key][: self.settings.dimensions] for key in keys]))

    def _fill(self, text_of: Mapping[str, str]) -> list[tuple[str, NDArray[np.float32]]]:
        """Encode into the cache, and return what it had no room for."""
        unsaved: list[tuple[str, NDArray[np.float32]]] = []
        shards = list(batched(text_of, _TEXTS_PER_SHARD))
        for shard in track(shards, "Encoding text", len(shards)):
            vectors = self._encode([text_of[key] for key in shard])
            if self._store.has_room(vectors.nbytes):
                self._store.add(shard, vectors)
            else:
                unsaved += zip(shard, vectors, strict=True)
        return unsaved

    def _encode(self, texts: list[str]) -> NDArray[np.float32]:
        pieces = [split_to_fit(text, self._tower.fits) for text in texts]
        flat = [piece for parts in pieces for piece in parts]
        with torch.inference_mode(), self.hardware.autocast():
            batches = [
                self._tower.encode(flat[start : start + _BATCH]) for start in range(0, len(flat), _BATCH)
            ]
        lengths = np.array([[len(piece) or 1] for piece in flat], np.float32)
        weighted = _unit(torch.cat(batches).float().cpu().numpy()) * lengths
        return _unit(np.add.reduceat(weighted, np.cumsum([0, *map(len, pieces[:-1])])))

    @cached_property
    def _tower(self) -> _Tower:
        load = _open_clip_tower if self.pretrained.library == "open_clip" else _sentence_tower
        try:
            return load(self.pretrained, self.hardware.device)
        except (OSError, ValueError, TypeError, AttributeError) as error:
            message = f"{self.pretrained.name} does not work as a text encoder ({error}). Check text.name."
            raise InputError(message) from error


def split_to_fit(text: str, fits: Callable[[str], bool]) -> list[str]:
    """Halve a text, between words where it has any, until every piece fits.

    >>> split_to_fit("one two three four", lambda piece: len(piece) < 12)
    ['one two', 'three four']
    """
    if len(text) < 2 or fits(text):
        return [text]
    middle = len(text) // 2
    gaps = [gap.start() for gap in re.finditer(r"\s", text) if abs(gap.start() - middle) < middle // 2]
    cut = min(gaps, key=lambda gap: abs(gap - middle), default=middle)
    return split_to_fit(text[:cut].strip(), fits) + split_to_fit(text[cut:].strip(), fits)


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def _sentence_tower(pretrained: Pretrained, device: str) -> _Tower:
    import transformers
    from sentence_transformers import SentenceTransformer

    transformers.logging.disable_progress_bar()
    transformers.logging.set_verbosity_error()
    model = SentenceTransformer(str(pretrained.folder), device=device, trust_remote_code=False)
    tokenizer, context = model.tokenizer, model.max_seq_length
    return _Tower(
        lambda texts: model.encode(texts, batch_size=_BATCH, convert_to_tensor=True, show_progress_bar=False),
        # No token is shorter than a byte, which spares most texts a second pass through the tokenizer.
        lambda text: len(text.encode()) < context - 4 or len(tokenizer(text)["input_ids"]) <= context,
    )


def _open_clip_tower(pretrained: Pretrained, device: str) -> _Tower:
    import open_clip

    model = load_open_clip(pretrained, device=device).eval()
    tokenizer = open_clip.get_tokenizer(f"local-dir:{pretrained.folder}")
    padding = tokenizer([""])[0, -1]
    return _Tower(
        lambda texts: model.encode_text(tokenizer(texts).to(device)),
        lambda text: bool(tokenizer([text])[0, -1] == padding),
    )
