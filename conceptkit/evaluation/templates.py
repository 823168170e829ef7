"""How well a template holds reports. A case is a report: `matched` of its `keys` have a field."""

import numpy as np

from conceptkit.evaluation.registry import Array, mean_of_known, metric, weighted_mean

#: A field that a smaller share of the reports needs lies in the tail.
TAIL_USE = 0.01


@metric
def case_coverage(matched: Array, keys: Array, weights: Array) -> Array:
    return weighted_mean(matched / np.maximum(keys, 1), weights, among=keys > 0)


@metric
def key_coverage(matched: Array, keys: Array, weights: Array) -> Array:
    return weighted_mean(matched, weights) / weighted_mean(keys, weights)


@metric
def key_tail_ratio(used: Array, weights: Array) -> Array:
    """The share of the fields that hardly any report needs. Each cell of `used` has a boolean per field."""
    shares = np.stack(list(used)).T.astype(weights.dtype) @ weights / weights.sum(axis=0)
    return (shares < TAIL_USE).sum(axis=0) / np.float64(len(shares))


@metric
def pda(pda: Array, weights: Array) -> Array:
    """Primary diagnosis accuracy, as a language model marks it."""
    return mean_of_known(pda, weights)


@metric
def kfp(kfp: Array, weights: Array) -> Array:
    """Key finding preservation."""
    return mean_of_known(kfp, weights)


@metric
def ca(ca: Array, weights: Array) -> Array:
    """Clinical actionability."""
    return mean_of_known(ca, weights)
