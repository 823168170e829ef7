"""Samples for reader studies. They are the same for every reader, and on every start."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from conceptkit.review.lists import Order

#: Which items belong to a stratum, and how many of them the sample must hold.
Quota = tuple[NDArray[np.bool_], int]


def shuffled(count: int) -> Order:
    """The numbers below `count`, in an order that looks random and is always the same."""
    return np.random.default_rng(0).permutation(count)


def quota_sample(eligible: NDArray[np.bool_], quotas: Iterable[Quota], size: int) -> Order:
    """Draw each quota, the scarcest first, and the rest at random. The order gives no stratum away.

    >>> rare = np.arange(1000) < 2
    >>> {0, 1} <= set(quota_sample(np.ones(1000, bool), [(rare, 2)], 10).tolist())
    True
    """
    order = shuffled(len(eligible))
    order = order[eligible[order]]
    taken = np.zeros(len(order), bool)
    for members, count in [*sorted(quotas, key=lambda quota: quota[0].sum()), (eligible, size)]:
        taken[np.flatnonzero(members[order] & ~taken)[: min(count, size - taken.sum())]] = True
    # In `order` itself, the rare items would come last.
    return np.random.default_rng(1).permutation(order[taken])
