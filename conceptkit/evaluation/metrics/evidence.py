"""Whether the evidence for a call holds: its retrieved descriptions, and its consistency flag.

`agrees_at_1` and `agrees_at_3` say whether any of that many descriptions has the true status. `side_at_1`
and `side_at_3` ask for the true side as well, and are NaN where the report gives none. A finding should be
`correct` more often when its `consistency` flag says so.
"""

import math
from itertools import combinations

import numpy as np

from conceptkit.evaluation.registry import Array, mean_metrics, metric, weighted_mean

FLAGS = ("consistent", "uncertain", "inconsistent")

mean_metrics(retrieval_side_at_1="side_at_1", retrieval_side_at_3="side_at_3")


@metric
def retrieval_at_1_positive(truth: Array, agrees_at_1: Array, weights: Array) -> Array:
    """The share of positive cases whose first description has the true status."""
    return weighted_mean(agrees_at_1, weights, among=truth)


@metric
def retrieval_at_1_negative(truth: Array, agrees_at_1: Array, weights: Array) -> Array:
    """The share of negative cases whose first description has the true status."""
    return weighted_mean(agrees_at_1, weights, among=~truth)


@metric
def retrieval_at_1(truth: Array, agrees_at_1: Array, weights: Array) -> Array:
    """The mean over positive and negative cases, which a description chosen blindly cannot lift above 0.5."""
    return np.mean([weighted_mean(agrees_at_1, weights, among=cases) for cases in (truth, ~truth)], axis=0)


@metric
def retrieval_at_3_positive(truth: Array, agrees_at_3: Array, weights: Array) -> Array:
    """The share of positive cases where any of three descriptions has the true status."""
    return retrieval_at_1_positive(truth, agrees_at_3, weights)


@metric
def retrieval_at_3_negative(truth: Array, agrees_at_3: Array, weights: Array) -> Array:
    """The share of negative cases where any of three descriptions has the true status."""
    return retrieval_at_1_negative(truth, agrees_at_3, weights)


@metric
def retrieval_at_3(truth: Array, agrees_at_3: Array, weights: Array) -> Array:
    """As `retrieval_at_1`, for any of three descriptions."""
    return retrieval_at_1(truth, agrees_at_3, weights)


@metric
def accuracy_when_consistent(correct: Array, consistency: Array, weights: Array) -> Array:
    """The share of right calls among those flagged consistent."""
    return weighted_mean(correct, weights, among=consistency == "consistent")


@metric
def accuracy_when_uncertain(correct: Array, consistency: Array, weights: Array) -> Array:
    """The share of right calls among those flagged uncertain."""
    return weighted_mean(correct, weights, among=consistency == "uncertain")


@metric
def accuracy_when_inconsistent(correct: Array, consistency: Array, weights: Array) -> Array:
    """The share of right calls among those flagged inconsistent."""
    return weighted_mean(correct, weights, among=consistency == "inconsistent")


@metric
def p_consistent_vs_uncertain(correct: Array, flag: Array) -> float | None:
    """The p-value for consistent and uncertain calls being right equally often."""
    return holm_p_values(correct, flag).get(("consistent", "uncertain"))


@metric
def p_consistent_vs_inconsistent(correct: Array, flag: Array) -> float | None:
    """The p-value for consistent and inconsistent calls being right equally often."""
    return holm_p_values(correct, flag).get(("consistent", "inconsistent"))


@metric
def p_uncertain_vs_inconsistent(correct: Array, flag: Array) -> float | None:
    """The p-value for uncertain and inconsistent calls being right equally often."""
    return holm_p_values(correct, flag).get(("uncertain", "inconsistent"))


def holm_p_values(correct: Array, flag: Array) -> dict[tuple[str, str], float]:
    """Two-sided z-tests of equal accuracy for each pair of flags that can be tested, corrected by Holm."""
    raw = {}
    for pair in combinations(FLAGS, 2):
        one, other = (correct[flag == name] for name in pair)
        if len(one) and len(other) and 0 < (pooled := np.r_[one, other].mean()) < 1:
            variance = pooled * (1 - pooled) * (1 / len(one) + 1 / len(other))
            raw[pair] = math.erfc(abs(one.mean() - other.mean()) / math.sqrt(2 * variance))
    pairs = sorted(raw, key=raw.__getitem__)
    corrected = np.maximum.accumulate([raw[pair] * (len(pairs) - rank) for rank, pair in enumerate(pairs)])
    return dict(zip(pairs, np.minimum(corrected, 1), strict=True))
