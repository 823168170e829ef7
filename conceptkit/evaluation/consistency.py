"""Whether a finding is more often `correct` when its `consistency` flag says that it should be."""

from itertools import combinations

import numpy as np

from conceptkit.evaluation.registry import Array, metric, weighted_mean

FLAGS = ("consistent", "uncertain", "inconsistent")


@metric
def accuracy_when_consistent(correct: Array, consistency: Array, weights: Array) -> Array:
    return weighted_mean(correct, weights, among=consistency == "consistent")


@metric
def accuracy_when_uncertain(correct: Array, consistency: Array, weights: Array) -> Array:
    return weighted_mean(correct, weights, among=consistency == "uncertain")


@metric
def accuracy_when_inconsistent(correct: Array, consistency: Array, weights: Array) -> Array:
    return weighted_mean(correct, weights, among=consistency == "inconsistent")


@metric
def p_consistent_vs_uncertain(correct: Array, flag: Array) -> float | None:
    return holm_p_values(correct, flag).get(("consistent", "uncertain"))


@metric
def p_consistent_vs_inconsistent(correct: Array, flag: Array) -> float | None:
    return holm_p_values(correct, flag).get(("consistent", "inconsistent"))


@metric
def p_uncertain_vs_inconsistent(correct: Array, flag: Array) -> float | None:
    return holm_p_values(correct, flag).get(("uncertain", "inconsistent"))


def holm_p_values(correct: Array, flag: Array) -> dict[tuple[str, str], float]:
    """Two-sided z-tests of equal accuracy for each pair of flags that can be tested, corrected by Holm."""
    from statsmodels.stats.multitest import multipletests
    from statsmodels.stats.proportion import proportions_ztest

    raw = {}
    for pair in combinations(FLAGS, 2):
        groups = [correct[flag == name] for name in pair]
        if all(map(len, groups)) and 0 < np.concatenate(groups).mean() < 1:
            raw[pair] = proportions_ztest([group.sum() for group in groups], list(map(len, groups)))[1]
    return dict(zip(raw, multipletests(list(raw.values()), method="holm")[1], strict=True)) if raw else {}
