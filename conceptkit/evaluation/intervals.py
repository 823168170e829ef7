"""From a metric's resampled values to its 95% interval.

Resampling only rearranges the patients that were seen: if both positive cases were found, every resample
finds them all. And it inflates some metrics, such as the calibration error. So the percentile interval is
widened for both.
"""

import warnings
from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from conceptkit.evaluation.registry import Array, Metric

_TAIL = 0.025
_MAX_CATEGORIES = 8


def unseen_share(metric: Metric, cases: Mapping[str, Array], patient: Array) -> float:
    """The largest share of the population that the patients behind `metric` could all have missed.

    Those patients are the smallest group without which the metric is undefined: the positive ones for a
    sensitivity, the rarer class for an AUROC. A metric that is a count gets 0.
    """
    groups = [np.ones(len(patient), bool), *(one for name in metric.columns for one in _groups(cases[name]))]
    without = ~np.stack(groups, axis=1)
    try:
        with warnings.catch_warnings(action="ignore"):
            values = metric(cases, without.astype(np.float32))
    except ArithmeticError, LookupError, ValueError:  # A user's metric need not expect a class to be absent.
        values = np.zeros(len(groups))
    if values.dtype.kind == "i":
        return 0
    needed = [groups[0], *(group for group, value in zip(groups, values, strict=True) if np.isnan(value))]
    return 1 - _TAIL ** (1 / min(np.count_nonzero(np.bincount(patient[group])) for group in needed))


def _groups(column: Array) -> Iterator[Array]:
    """The cases that have a number at all; or each category's cases, and all but each category's."""
    if column.dtype.kind == "f":
        if (known := np.isfinite(column)).any():
            yield known
    elif column.dtype.kind == "b":
        yield from (group for group in (column, ~column) if group.any())
    elif isinstance(column[0], str | tuple | int | np.integer):
        codes, categories = pd.factorize(column)
        for code in range(len(categories) if 1 < len(categories) <= _MAX_CATEGORIES else 0):
            yield from (codes == code, codes != code)


def intervals(values: Array, unseen: Array, *, is_difference: bool) -> Array:
    """The low and high ends, (concepts + macro, 2), of one metric. They always hold the value between them.

    `values` is (concepts + macro, 1 + replicates), the sample itself first, and `unseen` is each concept's
    `unseen_share`. For a metric between 0 and 1, the interval allows that share to lie at either extreme.
    Where n of n cases are right, this is Clopper and Pearson's exact interval. For a difference, it allows
    that share to favour the other system by as much, which is the sign test's bound.
    """
    value = values[:, :1]
    is_share = not is_difference and not (np.abs(values) > 1 + 1e-5).any()
    if is_difference:
        extremes = np.abs(value) * [-1, 1]
    else:
        extremes = np.array([0, 1]) if is_share else value.repeat(2, axis=1)
    reach = np.nan_to_num(unseen[:, None] * (extremes - value)[:-1])
    # The mean allows for one concept at a time: for several at once, the sample would be less likely still.
    macro = np.array([reach[:, 0].min(), reach[:, 1].max()]) / max(1, np.isfinite(value[:-1]).sum())
    ends = np.full((len(values), 2), np.nan)
    for row, (own, allowed) in enumerate(zip(values, value + np.vstack([reach, macro]), strict=True)):
        if np.isfinite(own[0]) and len(resampled := own[1:][np.isfinite(own[1:])]):
            plain = np.quantile(resampled, [_TAIL, 1 - _TAIL])
            possible = [np.nanmin(own), np.nanmax(own), *[0, 1] * is_share]
            unbiased = np.clip(plain - 2 * (resampled.mean() - own[0]), min(possible), max(possible))
            candidates = [own[0], *plain, *unbiased, *allowed]
            ends[row] = min(candidates), max(candidates)
    return ends
