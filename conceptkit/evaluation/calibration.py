"""Scores to probabilities, fitted on validation cases."""

from typing import Self

import numpy as np
import scipy  # Its parts load on first use, which prediction avoids.

from conceptkit.core.settings import Settings
from conceptkit.evaluation.registry import Array

#: How far a concept's log slope may stray from the common one, as a standard deviation.
_SLOPE_SPREAD = 0.25
#: The same for its log ceiling, below 0.
_CEILING_SPREAD = 1.0


class Calibration(Settings):
    """Per concept, `probability = ceiling * sigmoid(slope * score + intercept)`."""

    slope: list[float]
    intercept: list[float]
    #: Reports pass over some findings however plain they are, so the highest scores fall short of certainty.
    ceiling: list[float]

    @classmethod
    def fit(cls, scores: Array, truth: Array, training_truth: Array) -> Self:
        """Platt scaling of validation `scores` (cases, concepts). Truth is from 0 to 1, or NaN if unknown.

        A rare concept has a handful of validation positives. So its slope leans on the other concepts', and
        its mean probability on its training prevalence. A concept that training saw in one class only keeps
        its base rate.
        """
        positives, counted = np.nansum(training_truth, axis=0), np.isfinite(training_truth).sum(axis=0)
        prevalence = (positives + 0.5) / (counted + 1)
        known, has_negatives = np.isfinite(truth), (training_truth == 0).any(axis=0)
        learnt = np.flatnonzero((positives > 0) & has_negatives & (known.sum(axis=0) > 1))
        problems = [
            (scores[known[:, k], k].astype(float), truth[known[:, k], k], prevalence[k], counted[k])
            for k in learnt
        ]

        alone = [_platt(*problem, prior=(0.0, 1.0))[-1] for problem in problems]
        evidence = [1 + min(labels.sum(), (1 - labels).sum()) for _, labels, _, _ in problems]
        common = float(np.average(alone, weights=evidence)) if problems else 0.0

        slope, intercept = np.zeros(len(prevalence)), scipy.special.logit(prevalence)
        ceiling = np.ones_like(slope)
        for k, problem in zip(learnt, problems, strict=True):
            slope[k], intercept[k], ceiling[k], _ = _platt(*problem, prior=(common, _SLOPE_SPREAD))
        return cls(slope=slope.tolist(), intercept=intercept.tolist(), ceiling=ceiling.tolist())

    def probabilities(self, scores: Array) -> Array:
        """Calibrate `scores` (cases, concepts)."""
        logits = scores * np.array(self.slope) + np.array(self.intercept)
        return np.array(self.ceiling) * np.exp(-np.logaddexp(0, -logits))

    @property
    def learnt(self) -> Array:
        """Which concepts' probabilities depend on the image at all."""
        return np.array(self.slope) > 0


def _platt(
    scores: Array, truth: Array, prevalence: float, training_cases: int, prior: tuple[float, float]
) -> tuple[float, float, float, float]:
    """Slope, intercept, ceiling, and the log slope per standard deviation, whose `prior` is (mean, spread)."""
    centre, scale = scores.mean(), scores.std() or 1.0
    standard = (scores - centre) / scale

    def cost(parameters: Array) -> float:
        log_slope, bias, log_ceiling = parameters
        log_probability = log_ceiling + scipy.special.log_expit(np.exp(log_slope) * standard + bias)
        probability = np.exp(log_probability)
        variance = probability.var() / len(scores) + prevalence * (1 - prevalence) / training_cases
        strays = np.array([(log_slope - prior[0]) / prior[1], log_ceiling / _CEILING_SPREAD])
        surprise = (probability.mean() - prevalence) ** 2 / variance + strays @ strays
        return surprise / 2 - truth @ log_probability - (1 - truth) @ np.log1p(-probability)

    start = [prior[0], scipy.special.logit(prevalence), -0.01]
    # With its ceiling at the prevalence the curve could lie flat, and rounding would then rank the cases.
    lowest_ceiling = np.clip(np.log(prevalence * (2 - prevalence)), -3, -0.01)
    bounds = [(-5, 4), (-60, 60), (lowest_ceiling, -1e-6)]
    log_slope, bias, log_ceiling = scipy.optimize.minimize(cost, start, bounds=bounds).x
    slope = np.exp(log_slope) / scale
    return slope, bias - slope * centre, np.exp(log_ceiling), log_slope
