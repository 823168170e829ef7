"""How many discovered concepts images show."""

import numpy as np

from conceptkit.evaluation.classification import auroc
from conceptkit.evaluation.registry import Array, metric

#: From this AUROC on, a concept counts as seen.
SEEN_AUROC = 0.75


@metric
def concepts_seen(discovered: Array, truth: Array, probability: Array, weights: Array) -> Array:
    """How many concepts reach `SEEN_AUROC`. `discovered` numbers each case's, or is -1 if not counted."""
    count = np.zeros(weights.shape[1])
    for own in (discovered == number for number in np.unique(discovered[discovered >= 0])):
        count += auroc(truth[own], probability[own], weights[own]) >= SEEN_AUROC
    return count
