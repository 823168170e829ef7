"""Binary classification. `truth` and `predicted` are booleans; `probability` lies in [0, 1]."""

import numpy as np
import scipy  # Its parts load on first use, which prediction avoids.

from conceptkit.evaluation.registry import Array, metric, weighted_mean

CALIBRATION_BINS = 10
#: From this AUROC on, images count as showing a discovered concept.
SEEN_AUROC = 0.75


def _sum_by_bin(bins: Array, count: int, weights: Array, values: Array | None = None) -> Array:
    """Add the rows of `weights`, times `values`, into `count` bins: (count, replicates)."""
    entries = np.ones(len(bins), weights.dtype) if values is None else values.astype(weights.dtype)
    return scipy.sparse.csr_array((entries, (bins, np.arange(len(bins)))), shape=(count, len(bins))) @ weights


def _running_total(rows: Array) -> Array:
    """Cumulative sum down the first axis, in place."""
    if rows.shape[1] < 64:
        return np.cumsum(rows, axis=0, out=rows)
    # Adding whole rows is several times faster than numpy's strided cumsum over a wide array.
    for above, row in zip(rows, rows[1:], strict=False):  # noqa: RUF007
        row += above
    return rows


def _by_positive_score(truth: Array, probability: Array, weights: Array) -> tuple[Array, Array, Array]:
    """The positives' distinct scores, negated to put the best first; each case's level; positives per level.

    Both ranking metrics change only at a positive's score, so all negatives between two share a bin.
    """
    levels = np.unique(-probability[truth])
    level = np.searchsorted(levels, -probability, side="left")
    rows = np.flatnonzero(truth)
    members = scipy.sparse.csr_array(
        (np.ones(len(rows), weights.dtype), (level[rows], rows)), shape=(len(levels), len(truth))
    )
    return levels, level, members @ weights


@metric
def auroc(truth: Array, probability: Array, weights: Array) -> Array:
    """The chance that a positive outranks a negative; a tie counts half."""
    levels, level, positives = _by_positive_score(truth, probability, weights)
    rows = np.flatnonzero(~truth)
    # Half of a negative enters at its own level and half at the first level strictly below it.
    below = np.searchsorted(levels, -probability[rows], side="right")
    halves = scipy.sparse.csr_array(
        (np.full(2 * len(rows), 0.5, weights.dtype), (np.r_[level[rows], below], np.r_[rows, rows])),
        shape=(len(levels) + 1, len(truth)),
    )
    ahead = _running_total(halves @ weights)
    return 1 - np.einsum("lr,lr->r", positives, ahead[:-1]) / (positives.sum(axis=0) * ahead[-1])


@metric
def auprc(truth: Array, probability: Array, weights: Array) -> Array:
    """Average precision, without interpolation. Undefined unless both classes occur."""
    levels, level, positives = _by_positive_score(truth, probability, weights)
    flagged = _running_total(_sum_by_bin(level, len(levels) + 1, weights))
    cases, total = flagged[-1].copy(), positives.sum(axis=0)
    precision = _running_total(positives.copy())
    precision /= np.maximum(flagged[:-1], 1, out=flagged[:-1])
    return np.where(total < cases, np.einsum("lr,lr->r", positives, precision) / total, np.nan)


@metric
def f1(truth: Array, predicted: Array, weights: Array) -> Array:
    """Undefined without a positive case, whatever was predicted."""
    hits, positives = weighted_mean(truth & predicted, weights), weighted_mean(truth, weights)
    return np.where(positives > 0, 2 * hits / (positives + weighted_mean(predicted, weights)), np.nan)


@metric
def sensitivity(truth: Array, predicted: Array, weights: Array) -> Array:
    """The share of positive cases that are called positive."""
    return weighted_mean(predicted, weights, among=truth)


@metric
def specificity(truth: Array, predicted: Array, weights: Array) -> Array:
    """The share of negative cases that are called negative."""
    return weighted_mean(~predicted, weights, among=~truth)


@metric
def balanced_accuracy(truth: Array, predicted: Array, weights: Array) -> Array:
    """The mean of sensitivity and specificity."""
    return (sensitivity(truth, predicted, weights) + specificity(truth, predicted, weights)) / 2


@metric
def accuracy(truth: Array, predicted: Array, weights: Array) -> Array:
    """The share of all cases that are called rightly."""
    return weighted_mean(truth == predicted, weights)


@metric
def brier(truth: Array, probability: Array, weights: Array) -> Array:
    """The mean squared error of the probabilities."""
    return weighted_mean((probability - truth) ** 2, weights)


@metric
def calibration_error(truth: Array, probability: Array, weights: Array) -> Array:
    """The mean gap between probability and frequency, over equally wide bins weighted by their cases."""
    bins = np.searchsorted(np.linspace(0, 1, CALIBRATION_BINS + 1)[1:-1], probability)
    gaps = _sum_by_bin(bins, CALIBRATION_BINS, weights, probability - truth)
    return np.abs(gaps).sum(axis=0) / weights.sum(axis=0)


@metric
def concepts_seen(discovered: Array, truth: Array, probability: Array, weights: Array) -> Array:
    """How many concepts reach `SEEN_AUROC`. `discovered` numbers each case's, or is -1 if not counted."""
    count = np.zeros(weights.shape[1], int)
    for own in (discovered == number for number in np.unique(discovered[discovered >= 0])):
        count += auroc(truth[own], probability[own], weights[own]) >= SEEN_AUROC
    return count
