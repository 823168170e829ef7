"""Whether retrieved descriptions agree with the truth.

`agrees_at_1` and `agrees_at_3` say whether any of that many descriptions has the true status. `side_at_1`
and `side_at_3` ask for the true side as well, and are NaN where the report gives none.
"""

import numpy as np

from conceptkit.evaluation.registry import Array, mean_of_known, metric, weighted_mean


@metric
def retrieval_at_1_positive(truth: Array, agrees_at_1: Array, weights: Array) -> Array:
    return weighted_mean(agrees_at_1, weights, among=truth)


@metric
def retrieval_at_1_negative(truth: Array, agrees_at_1: Array, weights: Array) -> Array:
    return weighted_mean(agrees_at_1, weights, among=~truth)


@metric
def retrieval_at_1(truth: Array, agrees_at_1: Array, weights: Array) -> Array:
    """The mean over positive and negative cases, which a description chosen blindly cannot lift above 0.5."""
    return np.mean([weighted_mean(agrees_at_1, weights, among=cases) for cases in (truth, ~truth)], axis=0)


@metric
def retrieval_at_3_positive(truth: Array, agrees_at_3: Array, weights: Array) -> Array:
    return retrieval_at_1_positive(truth, agrees_at_3, weights)


@metric
def retrieval_at_3_negative(truth: Array, agrees_at_3: Array, weights: Array) -> Array:
    return retrieval_at_1_negative(truth, agrees_at_3, weights)


@metric
def retrieval_at_3(truth: Array, agrees_at_3: Array, weights: Array) -> Array:
    return retrieval_at_1(truth, agrees_at_3, weights)


@metric
def retrieval_side_at_1(side_at_1: Array, weights: Array) -> Array:
    return mean_of_known(side_at_1, weights)


@metric
def retrieval_side_at_3(side_at_3: Array, weights: Array) -> Array:
    return mean_of_known(side_at_3, weights)
