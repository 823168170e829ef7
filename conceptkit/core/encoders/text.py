"""A frozen text encoder whose embeddings are cached."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import batched, chain, groupby
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field

from conceptkit.core.cache import Cache
from conceptkit.core.encoders.backbones import load_open_clip, load_transformers
from conceptkit.core.encoders.hub import SENTENCE_MODULES, Pretrained
from conceptkit.core.encoders.runtime import Graph, cached_graph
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
_TOKENS_AT_ONCE = 512
#: Texts on which a converted encoder must agree with the original, whatever that does to case or spaces.
_PROBES = ["", "a", "No effusion.", "No fracture.", " LEFT  Lung:\n3.5 cm ", "Größe? 左肺", "one two " * 9]


class TextSettings(Settings):
    """Which text encoder to use."""

    #: A hub name or a folder, saved by sentence-transformers, transformers or open_clip.
    #: Unless given, it follows the schema's language.
    name: str | None = None
    #: Keep only the leading dimensions, for models trained to allow that.
    dimensions: int | None = Field(default=None, gt=0)


class _Tower(NamedTuple):
    encode: Callable[[list[str]], NDArray[np.float32]]
    fits: Callable[[str], bool]


class TextEncoder:
    """Texts to unit vectors. The model is loaded only when the cache lacks one of them."""

    def __init__(
        self, settings: TextSettings, language: str, hardware: Hardware, cache: Cache | None = None
    ) -> None:
        self.settings, self._cache = settings, cache or Cache()
        # Phrases are clustered at fixed distances, so ONNX Runtime does not round text encoders to int8.
        self.hardware = hardware if hardware.runtime == "torch" else hardware._replace(precision="fp32")
        name = settings.name or (ENGLISH if language == "en" else MULTILINGUAL)
        self.pretrained = Pretrained.fetch(name, SENTENCE_MODULES)
        self._store = self._cache.arrays(
            "text", self.pretrained.recipe | {"precision": self.hardware.precision}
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
            vectors = self._tower.encode(flat)
        lengths = np.array([[len(piece) or 1] for piece in flat], np.float32)
        weighted = _unit(vectors) * lengths
        return _unit(np.add.reduceat(weighted, np.cumsum([0, *map(len, pieces[:-1])])))

    @cached_property
    def _tower(self) -> _Tower:
        pretrained, device = self.pretrained, self.hardware.device
        try:
            if pretrained.library == "open_clip":
                return _open_clip_tower(pretrained, device)
            if self.hardware.runtime != "torch" and (
                graph := cached_graph(self._cache, pretrained, {}, lambda: _convert(pretrained))
            ):
                return _onnx_tower(graph)
            return _sentence_tower(_load_sentence_model(pretrained, device))
        except InputError:
            raise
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


def _load_sentence_model(pretrained: Pretrained, device: str) -> Any:
    import transformers
    from sentence_transformers import SentenceTransformer

    transformers.logging.disable_progress_bar()
    transformers.logging.set_verbosity_error()
    model = SentenceTransformer(
        str(pretrained.folder), device=device, trust_remote_code=False, model_kwargs={"dtype": torch.float32}
    )
    # sentence-transformers does not tell which weights it failed to find.
    if hasattr(transformers, architecture := type(model.transformers_model).__name__):
        load_transformers(pretrained, architecture)
    return model


def _sentence_tower(model: Any) -> _Tower:
    return _Tower(
        lambda texts: model.encode(texts, batch_size=_BATCH, show_progress_bar=False),
        _fitting(model.max_seq_length, lambda text: model.tokenizer(text)["input_ids"]),
    )


def _fitting(context: int, tokenise: Callable[[str], list[int]]) -> Callable[[str], bool]:
    # No token is shorter than a byte, which spares most texts a second pass through the tokenizer.
    return lambda text: len(text.encode()) < context - 4 or len(tokenise(text)) <= context


class _Unpadded(torch.nn.Module):
    """A sentence model as a function of token numbers (texts, length) alone."""

    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return self.model({"input_ids": ids, "attention_mask": torch.ones_like(ids)})["sentence_embedding"]


def _convert(pretrained: Pretrained) -> bytes:
    from conceptkit.core.encoders import conversion

    model, free = _load_sentence_model(pretrained, "cpu"), torch.export.Dim.DYNAMIC
    example = torch.ones(3, 7, dtype=torch.int64)
    graph = conversion.serialise(
        conversion.to_onnx(_Unpadded(model), [example], dynamic_shapes=[{0: free, 1: free}]),
        {"tokenizer": model.tokenizer.backend_tokenizer.to_str(), "context": model.max_seq_length},
    )
    if not conversion.agrees(
        _onnx_tower(Graph(graph)).encode(_PROBES), _sentence_tower(model).encode(_PROBES)
    ):
        raise ArithmeticError("The graph gives other vectors than torch.")
    return graph


def _onnx_tower(graph: Graph) -> _Tower:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_str(graph.facts["tokenizer"])
    tokenizer.no_padding()
    tokenizer.no_truncation()

    def encode(texts: list[str]) -> NDArray[np.float32]:
        ids = [tokenizer.encode(text).ids for text in texts]
        order = sorted(range(len(ids)), key=lambda row: len(ids[row]))
        # Only texts of one length share a batch, so nothing is padded.
        batches = (
            np.array(batch, np.int64)
            for length, alike in groupby((ids[row] for row in order), len)
            for batch in batched(alike, max(1, _TOKENS_AT_ONCE // length))
        )
        return np.concatenate(graph.map(batches))[np.argsort(order)]

    return _Tower(encode, _fitting(graph.facts["context"], lambda text: tokenizer.encode(text).ids))


def _open_clip_tower(pretrained: Pretrained, device: str) -> _Tower:
    import open_clip

    model = load_open_clip(pretrained, device=device).eval()
    tokenizer = open_clip.get_tokenizer(f"local-dir:{pretrained.folder}")
    padding = tokenizer([""])[0, -1]

    def encode(texts: list[str]) -> NDArray[np.float32]:
        batches = [model.encode_text(ids.to(device)) for ids in tokenizer(texts).split(_BATCH)]
        return torch.cat(batches).float().cpu().numpy()

    return _Tower(encode, lambda text: bool(tokenizer([text])[0, -1] == padding))
