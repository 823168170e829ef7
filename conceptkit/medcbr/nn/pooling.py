"""From an encoder's tokens to one vector: their weighted means and spreads over a lesion's zones."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import adaptive_avg_pool2d, pad

from conceptkit.medcbr.data.lesions import ZONES
from conceptkit.medcbr.settings import Pooling


def pool_weights(names: Sequence[Pooling], grid: int, zones: Tensor | None = None) -> Tensor:
    """(pools, 1 + grid * grid); each row adds up to one. `zones` are a crop's maps of `ZONES`."""
    pools = {"summary": pad(torch.ones(1), (0, grid**2)), "mean": pad(torch.ones(grid**2), (1, 0))}
    if zones is not None:
        # The small floor turns a zone that left the crop into the mean of all patches.
        pools.update(zip(ZONES, pad(adaptive_avg_pool2d(zones, grid).flatten(1) + 1e-6, (1, 0)), strict=True))
    weights = torch.stack([pools[name] for name in names])
    return weights / weights.sum(dim=1, keepdim=True)


def pool(tokens: Tensor, weights: Tensor, spread: bool) -> Tensor:
    """Tokens (images * scales, tokens, width) and weights (images, scales, pools, tokens) to (images, all)."""
    with full_precision(tokens):  # A variance is a small difference of large sums.
        tokens = tokens.float().unflatten(0, weights.shape[:2])
        mean = weights @ tokens
        if not spread:
            return mean.flatten(1)
        deviation = (weights @ tokens.square() - mean.square()).clamp(min=1e-6).sqrt()
    return torch.cat([mean, deviation], dim=2).flatten(1)


def full_precision(beside: Tensor) -> torch.autocast:
    """Suspends mixed precision on that tensor's device."""
    return torch.autocast(beside.device.type, enabled=False)
