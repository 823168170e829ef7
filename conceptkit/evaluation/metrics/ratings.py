"""Readers' ratings of a model's outputs and of templates. An empty rating was not given, and does not count.

The `_rating` columns hold "correct", "partial" or "incorrect", as in RadPRISM's reader study.
"""

import numpy as np

from conceptkit.evaluation.registry import Array, metric, weighted_mean


def _share(ratings: Array, level: str, weights: Array) -> Array:
    return weighted_mean(ratings == level, weights, among=ratings != "")


@metric
def call_correct(call_rating: Array, weights: Array) -> Array:
    """The share of calls that were rated correct."""
    return _share(call_rating, "correct", weights)


@metric
def map_correct(map_rating: Array, weights: Array) -> Array:
    """The share of maps that mark the right place."""
    return _share(map_rating, "correct", weights)


@metric
def map_partial(map_rating: Array, weights: Array) -> Array:
    """The share of maps that mark it in part."""
    return _share(map_rating, "partial", weights)


@metric
def description_correct(description_rating: Array, weights: Array) -> Array:
    """The share of first descriptions that were rated correct."""
    return _share(description_rating, "correct", weights)


@metric
def description_partial(description_rating: Array, weights: Array) -> Array:
    """The share of first descriptions that were rated partly correct."""
    return _share(description_rating, "partial", weights)


@metric
def description_correct_at_3(top_3_rating: Array, weights: Array) -> Array:
    """At least one of the three descriptions was rated correct."""
    return _share(top_3_rating, "correct", weights)


@metric
def model_right(verdict: Array, weights: Array) -> Array:
    """Of the disagreements between model and label that a reader could settle, the share won by the model."""
    return weighted_mean(np.isin(verdict, ["model", "misread"]), weights, among=verdict != "unclear")


def likert_scores(likert: Array, negatively_worded: Array) -> Array:
    """From 1 to 5, higher is better: agreeing with a negative statement counts against."""
    return np.where(negatively_worded, 6 - likert, likert)


@metric
def likert_mean(likert: Array, negatively_worded: Array, weights: Array) -> Array:
    """The mean of `likert_scores`."""
    return weighted_mean(likert_scores(likert, negatively_worded), weights)


@metric
def quadratic_kappa(first_level: Array, second_level: Array, weights: Array) -> Array:
    """Cohen's kappa for a scale, on which a disagreement costs the square of its size."""
    one, other = first_level.astype(float), second_level.astype(float)
    weights = weights.astype(float)
    observed = weighted_mean((one - other) ** 2, weights)
    chance = weighted_mean(one**2 + other**2, weights) - 2 * weighted_mean(one, weights) * weighted_mean(
        other, weights
    )
    return np.where(chance > 1e-9, 1 - observed / chance, np.nan)
