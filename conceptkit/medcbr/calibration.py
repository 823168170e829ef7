"""Temperature scaling that keeps the diagnosis a sum of its parts."""

import math

import torch
from scipy.optimize import minimize_scalar
from torch import Tensor
from torch.nn.functional import cross_entropy, pad

from conceptkit.medcbr.module import MedCBR

#: How far the log of a sharpness is expected to stray from 0. It steadies a fit on a few dozen cases.
_SPREAD = 0.25


def sharpness(base: Tensor, scores: Tensor, truth: Tensor) -> float:
    """The factor on `scores` (cases, classes) under which `base + factor * scores` best predicts `truth`."""

    def cost(log_factor: float) -> float:
        surprise = cross_entropy(base + math.exp(log_factor) * scores, truth, reduction="sum")
        return float(surprise) + (log_factor / _SPREAD) ** 2 / 2

    return math.exp(minimize_scalar(cost, bounds=(-4, 4), method="bounded").x)


@torch.no_grad()
def calibrate(module: MedCBR, features: Tensor, concepts: Tensor, label: Tensor) -> None:
    """Fit `module.sharpness` on validation cases: the concepts' first, since the diagnosis reads them."""
    module.sharpness.fill_(1)
    scores, known = module.concept_scores(module.embed(features)), concepts.isfinite() & module.learnt
    if known.any():
        base = module.prevalence.logit().expand_as(scores)
        prior, evidence = (pad(values[known][:, None], (1, 0)) for values in (base, scores))
        module.sharpness[0] = sharpness(prior, evidence, concepts[known].long())
    base = module.class_shares.log()
    module.sharpness[1] = sharpness(base, module(features)[1].logits - base, label)
