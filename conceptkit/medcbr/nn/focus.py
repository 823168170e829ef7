"""Finding the part of a whole image that speaks most for the positive class, with no mask to learn from.

A lesion covers a few patches, and is lost in an average of all. So a linear detector scores each patch.
It learns from the diagnoses alone, since a positive examination must have a high-scoring patch somewhere
(multiple-instance learning).
"""

import math
from collections.abc import Iterable

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

#: How nearly an image's score is that of its best patch, rather than the mean of all.
_PEAKEDNESS = 3.0
_COMPONENTS = 128
_PENALTY = 40.0
_STEPS, _WEIGHT_STEP, _BIAS_STEP = 40, 0.03, 0.2


class Focus(nn.Module):
    """From an image's patches to the mean of its most suspicious ones, followed by their score."""

    weight: Tensor
    bias: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("weight", torch.zeros(width))
        self.register_buffer("bias", torch.zeros(()))

    def forward(self, patches: Tensor) -> Tensor:
        """(images, patches, width) to (images, width + 1)."""
        scores = patches @ self.weight + self.bias
        pooled = ((_PEAKEDNESS * scores).softmax(dim=1)[:, None] @ patches)[:, 0]
        return torch.cat([pooled, _peak(scores, 1)[:, None]], dim=1)

    @classmethod
    def of(cls, weight: Tensor, bias: Tensor) -> Focus:
        """The detector that gives a patch the score `patch @ weight + bias`."""
        focus = cls(len(weight))
        focus.load_state_dict({"weight": weight, "bias": bias})
        return focus


def fit_detectors(
    sample: Tensor, batches: Iterable[Tensor], examination: Tensor, label: Tensor, trains: Tensor
) -> tuple[Tensor, Tensor]:
    """Several detectors at once, as weights (detectors, width) and biases (detectors,).

    `batches` are the images' patches (images, patches, width), and `sample` (patches, width) is some of them.
    Per image, `examination` is a number and `label` 0 or 1.
    `trains` (detectors, images) marks what each learns from.
    """
    mean, spread = sample.mean(dim=0), sample.std(dim=0).clamp(min=1e-5)
    scaled = (sample - mean) / spread
    variances, axes = (
        part[..., -_COMPONENTS:] for part in torch.linalg.eigh(scaled.T @ scaled / len(scaled))
    )
    # Whitened: a lesion is rare, so it may lie along a direction that varies little.
    axes = axes / spread[:, None] / variances.clamp(min=1e-3).sqrt()
    reduced = torch.cat([(patches - mean) @ axes for patches in batches])
    _, examination, views = examination.unique(return_inverse=True, return_counts=True)
    shares = 1 / views[examination]
    weight = torch.zeros(len(trains), axes.shape[1], requires_grad=True)
    bias = torch.zeros(len(trains), 1, requires_grad=True)
    groups = [{"params": [weight], "lr": _WEIGHT_STEP}, {"params": [bias], "lr": _BIAS_STEP}]
    optimizer = torch.optim.Adam(groups, betas=(0.8, 0.95))
    for _ in range(_STEPS):
        with torch.enable_grad():
            scores = _peak((weight @ reduced.flatten(0, 1).T).unflatten(1, reduced.shape[:2]), 2) + bias
            fused = scores.new_zeros(len(trains), len(views)).index_add(1, examination, scores * shares)
            loss = binary_cross_entropy_with_logits(
                fused[:, examination], label.float().expand_as(scores), trains * shares, reduction="sum"
            )
            optimizer.zero_grad()
            torch.autograd.backward(loss + _PENALTY * weight.square().sum())
        optimizer.step()
    weights = weight.detach() @ axes.T
    return weights, bias.detach()[:, 0] - weights @ mean


def _peak(scores: Tensor, axis: int) -> Tensor:
    """A soft maximum, which equal scores pass unchanged."""
    return ((_PEAKEDNESS * scores).logsumexp(axis) - math.log(scores.shape[axis])) / _PEAKEDNESS
