"""How many discovered concepts images show."""

import numpy as np

from conceptkit.evaluation.classification import auroc
from conceptkit.evaluation.registry import Array, metric

#: From this AUROC on, a concept counts as seen.
SEEN_AUROC = 0.75


@metric
def concepts_seen(discovered: Array, truth: Array, probability: Array, weights: Array) -> Array:
    """The number of concepts that reach `SEEN_AUROC`. `discovered` holds each case's concept."""
    each = (discovered == concept for concept in np.unique(discovered))
    return np.sum([auroc(truth[own], probability[own], weights[own]) >= SEEN_AUROC for own in each], axis=0)
