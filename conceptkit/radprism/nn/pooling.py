"""The default head: each concept pools the patches that are unusual for their place."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from conceptkit.radprism.settings import RadPRISMSettings

#: Patches are averaged down to this many a side for scoring, which costs no accuracy. Maps use all of them.
GRID = 8
#: Tokens this wide are what the gains were chosen on; wider ones move a dot product faster.
_REFERENCE_WIDTH = 768
# Adam moves every weight by about the learning rate each step, so these gains are learning rates per tensor.
_QUERY_GAIN, _POSITION_GAIN, _BIAS_GAIN, _TEXT_GAIN, _SIDE_GAIN = 0.5, 50.0, 10.0, 3.0, 100.0
#: Maps are blurred by this share of their side.
_BLUR = 1 / 16


class PoolingHead(nn.Module):
    """One attention query and a learnt preference for places per concept, then a linear map.

    It is small and starts at zero, so that a concept with twenty positives cannot be overfitted. Patches
    have their place's mean removed and are partly whitened; both are folded into the weights.
    """

    place_mean: Tensor
    whitening: Tensor
    text_centre: Tensor

    def __init__(self, queries: int, image_width: int, text_width: int, settings: RadPRISMSettings) -> None:
        super().__init__()
        dimensions, self.value_gain = settings.dimensions, settings.value_gain
        self.query = nn.Parameter(torch.zeros(queries, image_width))
        self.position = nn.Parameter(torch.zeros(queries, GRID, GRID))
        self.value = nn.Parameter(torch.zeros(queries, dimensions, image_width))
        self.bias = nn.Parameter(functional.normalize(torch.randn(queries, dimensions)) / _BIAS_GAIN)
        self.text = nn.Parameter(torch.randn(queries, text_width, dimensions) / dimensions**0.5 / _TEXT_GAIN)
        # Grows positive if the patient's left lies on the image's right, as on a radiograph.
        self.side = nn.Parameter(torch.zeros(()), requires_grad=settings.loss == "status")
        self.register_buffer("place_mean", torch.zeros(image_width, GRID, GRID))
        self.register_buffer("whitening", torch.eye(image_width))
        self.register_buffer("text_centre", torch.zeros(queries, 1, text_width))

    @torch.no_grad()
    def adapt(self, patches: Tensor, text_centre: Tensor | None) -> None:
        """Take the statistics of some training images' `coarse` patches, and each query's typical text."""
        mean = patches.mean(dim=0)
        rest = (patches - mean).flatten(0, 1)
        deviation = rest.std(dim=0) + 1e-6
        variances, axes = torch.linalg.eigh(torch.cov((rest / deviation).T))
        gain = (variances + 1).rsqrt()
        gain /= (variances * gain**2).mean().clamp(min=1e-6).sqrt()
        scale = (_REFERENCE_WIDTH / len(gain)) ** 0.5
        self.whitening.copy_(scale * (axes * gain) @ axes.T / deviation)
        self.place_mean.copy_(mean.T.unflatten(1, (GRID, GRID)))
        if text_centre is not None:
            self.text_centre.copy_(text_centre[:, None])

    def forward(self, patches: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Patches (batch, count, width) to three of (batch, queries, dimensions).

        They are the unit embeddings, the probe's features, and the features of the patient's left half less
        those of the right.
        """
        logits, centred = self._attend(coarse(patches))
        halves = logits.unflatten(-1, (GRID, GRID)).chunk(2, dim=-1)
        left, right = (half.flatten(-2).softmax(dim=-1).view(half.shape) for half in halves)
        weights = torch.cat([logits.softmax(dim=-1), torch.cat([-left, right], dim=-1).flatten(-2)], dim=1)
        pooled = (weights @ centred).unflatten(1, (2, -1))
        features, contrast = (
            torch.einsum("bskw,kdw->sbkd", pooled, self.value @ self.whitening) * self.value_gain
        )
        features = features + self.bias * _BIAS_GAIN
        return functional.normalize(features, dim=-1), features, contrast * (self.side * _SIDE_GAIN).tanh()

    def embed_text(self, vectors: Tensor) -> Tensor:
        """(concepts, texts, text width) to unit vectors (concepts, texts, dimensions)."""
        return functional.normalize((vectors - self.text_centre) @ self.text, dim=-1)

    def maps(self, patches: Tensor, directions: Tensor) -> Tensor:
        """Each patch's share of the evidence along `directions` (concepts, dimensions): (batch, concepts, count).

        Attention alone also dwells on places that speak against a finding.
        """
        logits, centred = self._attend(patches.float())
        evidence = (directions[:, None] @ self.value)[:, 0] @ self.whitening @ centred.mT
        side = math.isqrt(patches.shape[1])
        places = torch.arange(side, device=patches.device) / side
        blur = torch.exp(-(((places[:, None] - places) / _BLUR) ** 2) / 2)
        return (
            (blur @ (logits.softmax(dim=-1) * evidence).unflatten(-1, (side, side)) @ blur).flatten(-2).relu()
        )

    def _attend(self, patches: Tensor) -> tuple[Tensor, Tensor]:
        """Attention logits (batch, queries, count), and the centred patches they apply to."""
        side = math.isqrt(patches.shape[1])
        centred = patches - _resized(self.place_mean, side).T.contiguous()
        logits = (centred @ (self.query @ self.whitening).T).mT * _QUERY_GAIN
        return logits + _resized(self.position, side) * _POSITION_GAIN, centred


def layout(tokens: Tensor) -> Tensor:
    """What kind of image it is and which way up: the mean patch of each quadrant, and the patches' spread.

    (batch, 1 + patches, width) to fp32 (batch, 5 * width).
    """
    cells = coarse(tokens[:, 1:])
    quadrants = cells.unflatten(1, (2, GRID // 2, 2, GRID // 2)).mean(dim=(2, 4))
    spread = (cells - cells.mean(dim=1, keepdim=True)).square().mean(dim=1).sqrt()
    return torch.cat([quadrants.flatten(1), spread], dim=1)


def coarse(patches: Tensor) -> Tensor:
    """(batch, count, width) to fp32 (batch, GRID * GRID, width)."""
    side = math.isqrt(patches.shape[1])
    if side == GRID:
        return patches.float()
    if side % GRID == 0:
        square = patches.unflatten(1, (side, side)).permute(0, 3, 1, 2)
        return functional.avg_pool2d(square, side // GRID).flatten(2).mT.float()
    # The windows of adaptive pooling, which MPS and ONNX refuse where they differ in size.
    places, cells = (
        torch.arange(side, device=patches.device),
        torch.arange(GRID, device=patches.device)[:, None],
    )
    within = ((places + 1) * GRID > cells * side) & (places * GRID < (cells + 1) * side)
    shares = within / within.sum(dim=1, keepdim=True)
    return ((shares[:, None, :, None] * shares[:, None]).view(GRID**2, -1) @ patches.float()).float()


def _resized(grids: Tensor, side: int) -> Tensor:
    """(grids, GRID, GRID) to (grids, side * side)."""
    if side != GRID:
        grids = functional.interpolate(grids[None], side, mode="bilinear")[0]
    return grids.flatten(1)
