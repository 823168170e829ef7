"""From probabilities to the statuses that reports use: `present`, `uncertain` and `absent`."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

import numpy as np
import pandas as pd
import scipy  # Its parts load on first use, which prediction avoids.
from pydantic import Field

from conceptkit.core.errors import InputError, suggest
from conceptkit.core.settings import Settings
from conceptkit.evaluation.metrics.classification import auroc, f1, sensitivity, specificity
from conceptkit.evaluation.registry import Array, mean_of_known, metric, weighted_mean

#: The column of predictions that marks the examinations which the model was trained or calibrated on.
TRAINED_ON = "trained_on"
#: What `note` says of a concept that gets no status.
UNTRAINED = "training had no cases of one class, so this is only the base rate"
UNPROVEN = "validation could not show the model to beat chance, so it makes no call"
#: With fewer validation cases of either class, Youden's J is too noisy to place a threshold.
_MIN_CASES_FOR_YOUDEN = 20
#: Standard errors above chance that an AUROC needs, as for the lower end of a 95% interval.
_CONVINCING = 1.96
_MAX_POSITIVES_KEPT = 99

Share = Annotated[float, Field(gt=0, lt=1)]


class DecisionRule(Settings):
    """How one concept's probability becomes a status. A model stores one per concept."""

    #: The probabilities from which the concept is `uncertain`, and from which it is `present`.
    screening: float
    present: float = 0.5
    #: Only a concept whose skill is "shown" gets a status.
    skill: Literal["shown", "unproven", "untrained"] = "shown"
    #: The prevalence in training, and the sorted probabilities of validation's positive cases. An
    #: `OperatingPoint` needs them. A model of format 1 has neither.
    prevalence: float | None = None
    positives: list[float] = Field(default_factory=list)
    #: Added to the log-odds, for use at another prevalence.
    shift: float = 0

    @classmethod
    def fit(cls, probability: Array, truth: Array, training_truth: Array, *, youden: bool = False) -> Self:
        """The rule for calibrated `probability` (cases,) of cases that the model was not trained on.

        Truth is 1, 0, or NaN where unknown. The screening threshold maximises Youden's J or, with few cases,
        is the prevalence, which is where J peaks for calibrated probabilities. With `youden`, the concept is
        simply present from the best J up, however few the cases.
        """
        taught = training_truth[np.isfinite(training_truth)]
        prevalence = float((taught.sum() + 0.5) / (len(taught) + 1))
        if not 0 < taught.sum() < len(taught):
            return cls(screening=0.5, skill="untrained", prevalence=prevalence)
        probability, truth = probability[np.isfinite(truth)], truth[np.isfinite(truth)] > 0
        enough = min(truth.sum(), (~truth).sum()) >= (1 if youden else _MIN_CASES_FOR_YOUDEN)
        screening = youden_threshold(truth, probability) if enough else prevalence
        count = min(int(truth.sum()), _MAX_POSITIVES_KEPT)
        positives = np.quantile(probability[truth], _ranks(count), method="weibull") if count else np.empty(0)
        return cls(
            screening=screening,
            present=screening if youden else 0.5,
            skill="shown" if youden or beats_chance(truth, probability) else "unproven",
            prevalence=prevalence,
            positives=positives.tolist(),
        )

    @property
    def note(self) -> str:
        """Why the concept gets no status, or "" if it gets one."""
        return {"shown": "", "unproven": UNPROVEN, "untrained": UNTRAINED}[self.skill]


class OperatingPoint(Settings):
    """What a user needs of a model where it is used. Each is one number, or one per concept."""

    #: The share of true findings that must be `present` or `uncertain`.
    sensitivity: Share | dict[str, Share] | None = None
    #: The share of examinations that have a finding there.
    prevalence: Share | dict[str, Share] | None = None

    def apply(self, rules: Mapping[str, DecisionRule]) -> dict[str, DecisionRule]:
        """A model's stored `rules`, moved to this point."""
        wanted, expected = (
            _per_concept(key, getattr(self, key), rules) for key in OperatingPoint.model_fields
        )
        return {name: _moved(rule, wanted.get(name), expected.get(name)) for name, rule in rules.items()}


def decide(rows: pd.DataFrame, rules: Mapping[str, DecisionRule]) -> pd.DataFrame:
    """Add `status`, `present` and `note` to `rows` of `concept` and `probability`.

    The probability is moved to the rules' prevalence. A concept that gets no call has an empty status.

    >>> rows = pd.DataFrame({"concept": "mass", "probability": [0.7, 0.2, 0.05]})
    >>> decide(rows, {"mass": DecisionRule(screening=0.1)})["status"].tolist()
    ['present', 'uncertain', 'absent']
    """
    codes, names = rows["concept"].factorize()
    shift, screening, present, note = (
        np.array([getattr(rules[name], key) for name in names])[codes]
        for key in ("shift", "screening", "present", "note")
    )
    probability = rows["probability"].to_numpy(float)
    odds = probability * np.exp(shift)
    probability = np.where(shift == 0, probability, odds / (odds + 1 - probability))
    status = np.select(
        [note != "", probability >= present, probability >= screening], ["", "present", "uncertain"], "absent"
    )
    return rows.assign(probability=probability, present=status == "present", status=status, note=note)


def describe_gaps(rules: Mapping[str, DecisionRule]) -> list[str]:
    """Sentences that name the concepts without a status, for summaries and pages."""
    leads = {
        "untrained": "Not trained, for lack of positive or negative cases",
        "unproven": "No call is made, since validation could not show the model to beat chance",
    }
    named = {
        lead: [name for name, rule in rules.items() if rule.skill == skill] for skill, lead in leads.items()
    }
    return [f"{lead}: {', '.join(names)}." for lead, names in named.items() if names]


def beats_chance(truth: Array, scores: Array) -> bool:
    """Whether `scores` rank the positive cases first, by a one-sided Mann-Whitney test."""
    pairs = int(truth.sum()) * int((~truth).sum())
    if not pairs:
        return False
    error = ((len(truth) + 1) / (12 * pairs)) ** 0.5
    return bool(auroc(truth, scores, np.ones((len(truth), 1)))[0] > 0.5 + _CONVINCING * error)


def youden_threshold(truth: Array, scores: Array) -> float:
    """The cut that maximises sensitivity plus specificity, midway between two neighbouring scores."""
    levels, level = np.unique(scores, return_inverse=True)
    gain = np.bincount(level, np.where(truth, 1 / truth.sum(), -1 / (~truth).sum()))
    best = np.cumsum(gain[::-1])[::-1].argmax()
    return float(levels[max(best - 1, 0) : best + 1].mean())


def _ranks(count: int) -> Array:
    """The share of new cases that is expected below each of `count` sorted ones."""
    return np.arange(1, count + 1) / (count + 1)


def _per_concept(
    key: str, value: float | dict[str, float] | None, rules: Mapping[str, DecisionRule]
) -> dict[str, float | None]:
    if not isinstance(value, dict):
        return dict.fromkeys(rules, value)
    for name in value.keys() - rules.keys():
        raise InputError(f"--set {key}: the model has no concept {name!r}. {suggest(name, rules)}")
    return dict(value)


def _moved(rule: DecisionRule, sensitivity: float | None, prevalence: float | None) -> DecisionRule:
    if rule.note or (sensitivity is None and prevalence is None):
        return rule
    if rule.prevalence is None:
        raise InputError(
            "This model was stored before `sensitivity` and `prevalence` could be set. Train it again."
        )
    screening = rule.screening
    if sensitivity is not None:
        # Below the lowest positive case nothing is known, so the threshold falls towards flagging everything.
        screening = np.interp(1 - sensitivity, [0, *_ranks(len(rule.positives))], [0, *rule.positives])
    shift = (
        0 if prevalence is None else scipy.special.logit(prevalence) - scipy.special.logit(rule.prevalence)
    )
    # The screening threshold moves with the probabilities, which keeps its sensitivity.
    screening = float(scipy.special.expit(scipy.special.logit(screening) + shift))
    present = screening if rule.present == rule.screening else rule.present
    return rule.model_copy(update={"screening": screening, "present": present, "shift": float(shift)})


# Metrics at both thresholds: `predicted` marks what is present, and `flagged` what is present or uncertain.


@metric
def ppv(truth: Array, predicted: Array, weights: Array) -> Array:
    """Precision: the share of `present` calls that are right. Undefined without such a call."""
    return weighted_mean(truth, weights, among=predicted)


@metric
def screening_sensitivity(truth: Array, flagged: Array, weights: Array) -> Array:
    """The share of true findings that are `present` or `uncertain`."""
    return sensitivity(truth, flagged, weights)


@metric
def screening_specificity(truth: Array, flagged: Array, weights: Array) -> Array:
    """The share of negative cases that are `absent`."""
    return specificity(truth, flagged, weights)


@metric
def screening_ppv(truth: Array, flagged: Array, weights: Array) -> Array:
    """The share of `present` or `uncertain` calls that are true findings."""
    return ppv(truth, flagged, weights)


@metric
def screening_f1(truth: Array, flagged: Array, weights: Array) -> Array:
    """F1 with `uncertain` counted as a call."""
    return f1(truth, flagged, weights)


# For findings that the report puts on one side. `side_right` is NaN where the model gives no side.


@metric
def side_stated(side_right: Array, weights: Array) -> Array:
    """The share of one-sided findings that are given a side."""
    return weighted_mean(np.isfinite(side_right), weights)


@metric
def side_accuracy(side_right: Array, weights: Array) -> Array:
    """The share of the given sides that are right."""
    return mean_of_known(side_right, weights)
