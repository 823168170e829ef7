"""Which concepts may speak for which class, and how loudly."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy.stats import ttest_ind
from torch import Tensor

from conceptkit.explain.guideline import Guideline

_PER_CLASS, _MAX_CORRELATION = 10, 0.9


def leaning(guideline: Guideline, concepts: Sequence[str], classes: Sequence[str]) -> Tensor:
    """(concepts, classes): the weight that a concept's presence gives each class, centred over the classes."""
    weights = torch.zeros(len(concepts), len(classes))
    labels = [guideline.label_for(name) for name in classes]
    for clause in guideline.clauses:
        [(concept, status), *others] = clause.when.items()
        if not others and concept in concepts:
            favoured = torch.tensor([label in clause.favours for label in labels])
            weights[concepts.index(concept)] += favoured * clause.weight * (1 if status == "present" else -1)
    return weights - weights.mean(dim=1, keepdim=True)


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
