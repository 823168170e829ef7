"""The trained parts of a RadPRISM model, from the encoder's tokens to raw scores."""

from collections.abc import Iterator, Sequence
from itertools import batched
from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor, nn

from conceptkit.core.encoders.tokens import ImageTokens, Picture
from conceptkit.radprism.module import RadPRISM
from conceptkit.radprism.nn.probe import Probe
from conceptkit.radprism.settings import RadPRISMSettings

CHUNK = 32


class Readout(NamedTuple):
    #: (images, concepts) per output: "zero-shot", "probe" or both. The first is the model's answer.
    scores: dict[str, np.ndarray]
    #: (images, concepts, dimensions) and (images, concepts, rows, columns). A probe alone has neither.
    embeddings: np.ndarray | None = None
    maps: np.ndarray | None = None

    @classmethod
    def join(cls, parts: list[Self]) -> Self:
        scores = {name: np.concatenate([part.scores[name] for part in parts]) for name in parts[0].scores}
        arrays = zip(*(part[1:] for part in parts), strict=True)
        return cls(scores, *(None if some[0] is None else np.concatenate(some) for some in arrays))


class Network(nn.Module):
    def __init__(
        self, alignment: RadPRISM | None, concepts: int, image_width: int, settings: RadPRISMSettings
    ):
        super().__init__()
        self.alignment = alignment
        width = settings.dimensions if alignment else image_width
        self.probe = Probe(concepts, width) if settings.probe else None

    @property
    def token_count(self) -> int | None:
        """How many leading tokens it reads, if not all."""
        return None if self.alignment else 1

    @torch.no_grad()
    def features(self, tokens: Tensor) -> Tensor:
        """What the probe reads: the concepts' features or, with no alignment, the class token."""
        tokens = tokens.to(next(self.parameters()).device)
        return (self.alignment(tokens)[1] if self.alignment else tokens[:, :1]).float()

    @torch.no_grad()
    def forward(self, tokens: Tensor, maps: bool = True) -> Readout:
        tokens = tokens.to(next(self.parameters()).device)
        if self.alignment is None:
            assert self.probe
            return Readout({"probe": self.probe(self.features(tokens)).cpu().numpy()})
        embeddings, features = self.alignment(tokens)
        scores = {"zero-shot": self.alignment.zero_shot(embeddings)}
        if self.probe:
            scores["probe"] = self.probe(features)
        return Readout(
            {name: values.cpu().numpy() for name, values in scores.items()},
            embeddings.cpu().numpy(),
            self.alignment.maps(tokens).cpu().numpy() if maps else None,
        )

    def read(self, source: ImageTokens, pictures: Sequence[Picture], maps: bool = True) -> Iterator[Readout]:
        """Readouts of `CHUNK` pictures at a time."""
        return (self(tokens, maps) for tokens in source.take_each(batched(pictures, CHUNK), self.token_count))

    @torch.no_grad()
    def directions(self) -> np.ndarray:
        assert self.alignment
        return self.alignment.directions().cpu().numpy()

    @torch.no_grad()
    def embed_text(self, vectors: np.ndarray, concepts: np.ndarray) -> np.ndarray:
        """Each of `vectors` (texts, text width) in the subspace of the concept numbered in `concepts`."""
        assert self.alignment
        parts = []
        for start in range(0, len(vectors), 1024):
            chunk = torch.from_numpy(vectors[start : start + 1024]).to(self.alignment.prompts.device)
            embedded = self.alignment.head.embed_text(chunk[None]).expand(len(self.alignment.prompts), -1, -1)
            parts.append(embedded.cpu().numpy()[concepts[start : start + 1024], np.arange(len(chunk))])
        return np.concatenate(parts)
