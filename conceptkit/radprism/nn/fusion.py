"""From an examination's views to one answer, in training and in prediction alike."""

from typing import NamedTuple

from torch import Tensor

#: 0 would be the views' mean, and infinity their maximum.
_SHARPNESS = 1.0


class Fused(NamedTuple):
    """Values per examination."""

    #: Both (examinations, concepts).
    logits: Tensor
    sides: Tensor
    #: (examinations,): the row of one of each examination's views.
    rows: Tensor


def fuse_views(logits: Tensor, sides: Tensor, examinations: Tensor) -> Fused:
    """A soft maximum of `logits` (views, concepts) over the views that share a number in `examinations`.

    A finding need not show in every view, so the strongest view counts most, also for the side. A single
    view keeps its values, and so do any number of equal ones: more views alone never raise a score.

    >>> import torch
    >>> logits = torch.tensor([[3.0], [-4.0], [1.0], [1.0]])
    >>> fuse_views(logits, logits, torch.tensor([0, 0, 1, 1])).logits.round(decimals=1)
    tensor([[2.3000],
            [1.0000]])
    """
    _, group, views = examinations.unique(return_inverse=True, return_counts=True)
    scaled = _SHARPNESS * logits.float()
    zeros = scaled.new_zeros(len(views), scaled.shape[1])
    index = group[:, None].expand_as(scaled)
    top = zeros.scatter_reduce(0, index, scaled.detach(), "amax", include_self=False)
    weights = (scaled - top[group]).exp()
    total = zeros.index_add(0, group, weights)
    return Fused(
        (top + (total / views[:, None]).log()) / _SHARPNESS,
        zeros.index_add(0, group, weights.detach() * sides) / total.detach(),
        group.argsort(stable=True)[views.cumsum(0) - views],
    )
