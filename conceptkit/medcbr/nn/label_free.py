"""Comparisons that use no concept labels: CLIP's similarity to a concept's name takes their place."""

import numpy as np
import torch
from scipy.stats import ttest_ind
from torch import Tensor
from torch.nn.functional import normalize

from conceptkit.medcbr.module import MedCBR

_PER_CLASS, _MAX_CORRELATION = 10, 0.9


@torch.no_grad()
def learn_from_names(module: MedCBR, names: Tensor, features: Tensor, label: Tensor) -> Tensor:
    """Cosines (images, concepts) to the `names`' embeddings. `label` covers the first images, which train.

    For AdaCBM it also fixes the concepts to their names, and lets each class use only its best.
    """
    similarities = normalize(features) @ names.T
    if module.settings.head.concepts == "text":
        module.adapters.weight.copy_(names).requires_grad_(False)
        classes = len(module.class_shares)
        module.diagnosis.allowed.copy_(select_by_utility(similarities[: len(label)], label, classes))
    return similarities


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
