"""The trained parts of a RadPRISM model, from the encoder's tokens to raw scores. It needs no Lightning."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from conceptkit.radprism.nn.cross_attention import CrossAttentionHead
from conceptkit.radprism.nn.fusion import fuse_views
from conceptkit.radprism.nn.pooling import PoolingHead
from conceptkit.radprism.settings import RadPRISMSettings

_HEADS: dict[str, type[PoolingHead | CrossAttentionHead]] = {
    "pooling": PoolingHead,
    "cross-attention": CrossAttentionHead,
}
_TEXTS_AT_ONCE = 1024


class Alignment(nn.Module):
    """Embeds images and texts in one subspace per concept.

    `prompts` (concepts, 2, count, text width) holds the text encoder's vectors of sentences that deny and
    then affirm each concept, padded with zeros. Tokens are (batch, 1 + patches, image width) throughout.
    """

    prompts: Tensor
    #: For the loss: see `losses.borrowing` and `losses.positive_weights`.
    borrowing: Tensor
    positive_weight: Tensor

    def __init__(self, prompts: Tensor, image_width: int, settings: RadPRISMSettings) -> None:
        super().__init__()
        self.settings, self.image_width, concepts = settings, image_width, len(prompts)
        queries = concepts if settings.variant == "concepts" else 1
        self.head = _HEADS[settings.head](queries, image_width, prompts.shape[-1], settings)
        self.log_temperature = nn.Parameter(
            torch.full((queries,), settings.temperature).log(),
            requires_grad=bool(settings.temperature_bounds),
        )
        self.register_buffer("prompts", prompts)
        self.register_buffer("borrowing", torch.eye(concepts))
        self.register_buffer("positive_weight", torch.ones(concepts))

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Unit embeddings and the probe's features, (batch, concepts, dimensions), and sides (batch, concepts).

        A side is the log-odds that the finding is on the patient's left rather than right.
        """
        embeddings, features, contrast = (
            part.expand(-1, len(self.prompts), -1) for part in self.head(tokens[:, 1:])
        )
        return embeddings, features, self.zero_shot(contrast) / self.settings.temperature

    def directions(self) -> Tensor:
        """Each concept's affirming prototype minus its denying one: (concepts, dimensions)."""
        embedded = self.head.embed_text(self.prompts.flatten(1, 2)).unflatten(1, (2, -1))
        is_prompt = self.prompts.any(dim=-1, keepdim=True)
        prototypes = functional.normalize((embedded * is_prompt).sum(dim=2), dim=-1)
        return prototypes[:, 1] - prototypes[:, 0]

    def zero_shot(self, embeddings: Tensor) -> Tensor:
        """The cosine to the affirming prototype minus that to the denying one: (batch, concepts)."""
        return (embeddings * self.directions()).sum(dim=-1)

    def maps(self, tokens: Tensor) -> Tensor:
        """Where each concept's evidence lies: (batch, concepts, rows, columns) over the encoder's square."""
        maps = self.head.maps(tokens[:, 1:], self.directions()).expand(-1, len(self.prompts), -1)
        return maps.unflatten(-1, (round(maps.shape[-1] ** 0.5), -1))


class Probe(nn.Module):
    """One linear classifier per concept, on that concept's features."""

    def __init__(self, concepts: int, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(concepts, width))
        self.bias = nn.Parameter(torch.zeros(concepts))

    def forward(self, features: Tensor) -> Tensor:
        """Features (batch, concepts or 1, width) to logits (batch, concepts)."""
        return torch.einsum("bkd,kd->bk", features, self.weight) + self.bias


class Readout(NamedTuple):
    """What a `Network` computes, with one row per image or, once fused, per examination."""

    #: (rows, concepts) per output: "zero-shot", "probe" or both. The first is the model's answer.
    scores: dict[str, np.ndarray]
    #: (rows, concepts): the log-odds of left against right, or 0 where the head learns no sides.
    sides: np.ndarray
    #: (rows, concepts, dimensions) and (rows, concepts, grid, grid). A probe alone has neither.
    embeddings: np.ndarray | None = None
    maps: np.ndarray | None = None

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        """The rows of all `parts`, one after another."""
        scores = {name: np.concatenate([part.scores[name] for part in parts]) for name in parts[0].scores}
        optional = zip(*(part[2:] for part in parts), strict=True)
        embeddings, maps = (None if some[0] is None else np.concatenate(some) for some in optional)
        return cls(scores, np.concatenate([part.sides for part in parts]), embeddings, maps)


class Network(nn.Module):
    """An alignment, a probe on its features, or both. A probe without an alignment reads the class token."""

    def __init__(
        self, alignment: Alignment | None, concepts: int, image_width: int, settings: RadPRISMSettings
    ) -> None:
        super().__init__()
        self.alignment, self._temperature = alignment, settings.temperature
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
            logits = self.probe(self.features(tokens)).cpu().numpy()
            return Readout({"probe": logits}, np.zeros_like(logits))
        embeddings, features, sides = self.alignment(tokens)
        scores = {"zero-shot": self.alignment.zero_shot(embeddings)}
        if self.probe:
            scores["probe"] = self.probe(features)
        return Readout(
            {name: values.cpu().numpy() for name, values in scores.items()},
            sides.cpu().numpy(),
            embeddings.cpu().numpy(),
            self.alignment.maps(tokens).cpu().numpy() if maps else None,
        )

    def fuse(self, readout: Readout, examinations: np.ndarray) -> Readout:
        """One row of scores and sides per examination, in the order of their numbers (images,)."""
        scores, sides = {}, []
        for output, values in readout.scores.items():
            unit = self._temperature if output == "zero-shot" else 1
            fused = fuse_views(
                torch.from_numpy(values) / unit, torch.tensor(readout.sides), torch.tensor(examinations)
            )
            scores[output] = fused.logits.numpy() * unit
            sides.append(fused.sides.numpy())
        return Readout(scores, sides[0])

    @torch.no_grad()
    def embed_text(self, vectors: np.ndarray, concepts: np.ndarray) -> np.ndarray:
        """Each of `vectors` (texts, text width) in the subspace of the concept numbered in `concepts`."""
        assert self.alignment
        prompts, parts = self.alignment.prompts, []
        for start in range(0, len(vectors), _TEXTS_AT_ONCE):
            rows = slice(start, start + _TEXTS_AT_ONCE)
            chunk = torch.from_numpy(vectors[rows]).to(prompts.device)
            embedded = self.alignment.head.embed_text(chunk[None]).expand(len(prompts), -1, -1)
            parts.append(embedded.cpu().numpy()[concepts[rows], np.arange(len(chunk))])
        return np.concatenate(parts)
