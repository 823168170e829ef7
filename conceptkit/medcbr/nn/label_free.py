"""How AdaCBM, a comparison that uses no concept labels, chooses each class's concepts."""

import numpy as np
import torch
from scipy.stats import ttest_ind
from torch import Tensor

_PER_CLASS, _MAX_CORRELATION = 10, 0.9


def select_by_utility(scores: Tensor, label: Tensor, classes: int) -> Tensor:
    """AdaCBM's choice (concepts, classes): by Welch's t against the other classes, skipping near-copies."""
    values, labels = scores.numpy(), label.numpy()
    alike = np.abs(np.atleast_2d(np.corrcoef(values.T))) > _MAX_CORRELATION
    allowed = np.zeros((values.shape[1], classes), bool)
    for number, chosen in enumerate(allowed.T):
        utility = ttest_ind(values[labels == number], values[labels != number], equal_var=False).statistic
        for concept in np.argsort(-np.nan_to_num(utility)):
            chosen[concept] = chosen.sum() < _PER_CLASS and not alike[concept, chosen].any()
    return torch.from_numpy(allowed)
