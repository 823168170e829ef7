"""MedCBR's rubric for explanations. Ratings lie in [0, 1]; NaN is an explanation that was not rated.

Readers' ratings are the columns `interpretation`, `integration` and `assignment`. The `automatic_` metrics
read a program's checks against the guideline instead, and are no substitute for a reader.
"""

from conceptkit.evaluation.registry import Array, mean_of_known, metric

#: The ratings that the rubric allows. Interpretation is any share of the predicted concepts.
LEVELS = {"integration": (0, 0.25, 0.75, 1), "assignment": (0, 0.8, 1)}


@metric
def cints(interpretation: Array, weights: Array) -> Array:
    """Concept interpretation score: the share of predicted concepts that were interpreted correctly."""
    return mean_of_known(interpretation, weights)


@metric
def cigs(integration: Array, weights: Array) -> Array:
    """Concept integration score: whether concepts were combined coherently and conflicts resolved."""
    return mean_of_known(integration, weights)


@metric
def bas(assignment: Array, weights: Array) -> Array:
    """BI-RADS assignment score: 1 for the right category, 0.8 for another with the same implication."""
    return mean_of_known(assignment, weights)


@metric
def automatic_cints(checked_interpretation: Array, weights: Array) -> Array:
    return mean_of_known(checked_interpretation, weights)


@metric
def automatic_cigs(checked_integration: Array, weights: Array) -> Array:
    return mean_of_known(checked_integration, weights)


@metric
def automatic_bas(checked_assignment: Array, weights: Array) -> Array:
    return mean_of_known(checked_assignment, weights)
