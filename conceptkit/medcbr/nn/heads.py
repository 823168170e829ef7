"""The layers between an image's features and its diagnosis."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from conceptkit.explain.guideline import Guideline
from conceptkit.medcbr.settings import Head

#: Exact components take time cubic in the lesser of cases and features. Past this, they are found by iteration.
_MAX_EXACT = 1024


class Standardiser(nn.Module):
    """Features to their leading principal components. A missing value is average."""

    mean: Tensor
    axes: Tensor

    def __init__(self, width: int, components: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("axes", torch.eye(width, components))

    def fit(self, features: Tensor, measured: int, pooled_weight: float, measurement_weight: float) -> None:
        """The last `measured` columns together get the spread `measurement_weight`, the others `pooled_weight`."""
        known = features.isfinite().sum(dim=0, dtype=torch.int32).clamp(min=1)
        mean = features.nansum(dim=0) / known
        scaled = (features - mean).nan_to_num_()
        spread = torch.linalg.vector_norm(scaled, dim=0) / known.sqrt()
        scale = torch.where(spread > 1e-5, 1 / spread, 0)
        pooled = len(mean) - measured
        scale[:pooled] *= pooled_weight / pooled**0.5
        scale[pooled:] *= measurement_weight / max(measured, 1) ** 0.5
        count = min(self.axes.shape[1], *scaled.shape)
        self.mean.copy_(mean)
        self.axes.zero_()[:, :count] = scale[:, None] * _principal_axes(scaled.mul_(scale), count)

    def forward(self, features: Tensor) -> Tensor:
        return (features - self.mean).nan_to_num() @ self.axes


def _principal_axes(centred: Tensor, count: int) -> Tensor:
    """(features, count), the leading one last."""
    if min(centred.shape) > max(_MAX_EXACT, 2 * count):
        return torch.svd_lowrank(centred, count + count // 4 + 8, niter=2)[2][:, :count].flip(1)
    if len(centred) >= centred.shape[1]:
        return torch.linalg.eigh(centred.T @ centred)[1][:, -count:]
    # The smaller of the two Gram matrices has the same eigenvalues.
    values, vectors = torch.linalg.eigh((centred @ centred.T).double())
    return centred.T @ (vectors * torch.where(values > 1e-4, values.rsqrt(), 0)).float()[:, -count:]


class Adapters(nn.Module):
    """One two-layer network per concept, all run at once: (batch, width) to (batch, concepts)."""

    def __init__(self, width: int, concepts: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(width, concepts * width)
        self.weight = nn.Parameter(torch.empty(concepts, width).uniform_(-(width**-0.5), width**-0.5))

    def forward(self, embedding: Tensor) -> Tensor:
        return (self.hidden(embedding).relu().unflatten(1, self.weight.shape) * self.weight).sum(dim=2)


class Terms(NamedTuple):
    """The class logits in parts. Their last axis is the classes."""

    baseline: Tensor
    #: (batch, concepts, classes).
    contributions: Tensor
    residual: Tensor

    @property
    def logits(self) -> Tensor:
        return self.baseline + self.contributions.sum(dim=1) + self.residual


class DiagnosisHead(nn.Module):
    """Linear in how far each concept is from its prevalence, and in the image's embedding."""

    #: (concepts, classes): positive where the guideline has a concept speak for a class, negative against.
    leaning: Tensor
    #: (concepts, classes): which weights may be used.
    allowed: Tensor
    #: (concepts, classes): the mean of the weights' prior. Only training needs it.
    expected: Tensor

    def __init__(self, settings: Head, width: int, concepts: int, classes: int) -> None:
        super().__init__()
        self.settings = settings
        self.bias = nn.Parameter(torch.zeros(classes))
        self.weight = nn.Parameter(torch.zeros(concepts, classes))
        self.residual = nn.Parameter(torch.zeros(width, classes))
        self.register_buffer("leaning", torch.zeros(concepts, classes))
        self.register_buffer("allowed", torch.ones(concepts, classes, dtype=torch.bool))
        self.register_buffer("expected", torch.zeros(concepts, classes), persistent=False)

    def forward(self, deviations: Tensor, residual: Tensor) -> Terms:
        """`deviations` (batch, concepts), and the `image_term` (batch, classes)."""
        return Terms(self.bias, deviations[..., None] * self.weights(), residual)

    def concept_term(self, deviations: Tensor) -> Tensor:
        """The baseline and all contributions of `forward`, added up."""
        return self.bias + deviations @ self.weights()

    def weights(self) -> Tensor:
        """(concepts, classes), with zeros for those that may not be used."""
        return self.weight * self.allowed * (self.settings.diagnosis != "image")

    def image_term(self, embedding: Tensor) -> Tensor:
        """(batch, classes): what the image adds to the logits beside the concepts."""
        return embedding @ self.residual * (self.settings.diagnosis != "concepts")

    def penalty(self) -> Tensor:
        """The weights' negative log prior. Twice the usual, since two classes split a log-odds between them."""
        bottleneck = gaussian_penalty(self.weight - self.expected, self.settings.bottleneck_variance)
        return 2 * (bottleneck + gaussian_penalty(self.residual, self.settings.residual_variance))

    @torch.no_grad()
    def obey_guideline(self) -> None:
        """Zero each weight that leans against the guideline, so that no correction can act backwards."""
        # An `if` on the leanings would wait for the GPU on every step.
        self.weight.sub_(self.weight.mean(dim=1, keepdim=True) * self.leaning.any())
        self.weight.mul_(self.weight * self.leaning >= 0)


def fuse(scores: Tensor, examination: Tensor | None) -> Tensor:
    """Give each image (images, scores) the log of the mean odds over its examination's adjacent views.

    The view that shows a finding best counts most, so the others need not show it. Unlike a sum or a
    maximum, the result does not grow with the number of views, and a single view keeps its own scores.

    >>> fuse(torch.tensor([[4.0], [-4.0], [1.0]]), torch.tensor([7, 7, 2])).flatten().round(decimals=1)
    tensor([3.3000, 3.3000, 1.0000])
    """
    if examination is None:
        return scores
    group = _groups(examination)
    index, zeros = group[:, None].expand_as(scores), torch.zeros_like(scores)
    peak = zeros.scatter_reduce(0, index, scores.detach(), "amax", include_self=False)[group]
    odds = zeros.index_add(0, group, (scores - peak).exp())[group]
    return peak + (odds / count_views(examination)[:, None]).log()


def count_views(examination: Tensor) -> Tensor:
    """(images,): how many views each image's examination has."""
    group = _groups(examination)
    return torch.zeros_like(group).index_add(0, group, torch.ones_like(group))[group]


def _groups(examination: Tensor) -> Tensor:
    """Runs of equal numbers, counted from 0. `unique` would make a GPU wait for the result's size."""
    return (examination.diff(prepend=examination[:1]) != 0).cumsum(dim=0)


def leaning(guideline: Guideline, concepts: Sequence[str], classes: Sequence[str]) -> Tensor:
    """(concepts, classes): the weight that a concept's presence gives each class, centred over the classes."""
    weights = torch.zeros(len(concepts), len(classes))
    labels = [guideline.label_for(name) for name in classes]
    for clause in guideline.clauses:
        [(concept, status), *others] = clause.when.items()
        if not others and concept in concepts:
            favoured = torch.tensor([label in clause.favours for label in labels])
            weights[concepts.index(concept)] += favoured * clause.weight * (1 if status == "present" else -1)
    return weights - weights.mean(dim=1, keepdim=True)


def gaussian_penalty(weight: Tensor, variance: float | None) -> Tensor:
    """The negative log of a normal prior around 0, up to a constant; 0 without a `variance`."""
    return weight.square().sum() / (2 * variance) if variance else weight.new_zeros(())
