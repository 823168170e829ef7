"""Every metric that any method reports.

A metric is a pure function whose parameters are named after columns of a table of cases, and it applies
to every table that has those columns. With a `weights` parameter, of shape (cases, replicates), it scores
all bootstrap replicates at once; without one it is called once per resample.
"""

import importlib
import inspect
import pkgutil
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conceptkit import evaluation
from conceptkit.core.errors import InputError, suggest

Array = NDArray[Any]


@dataclass(frozen=True)
class Metric:
    name: str
    function: Callable[..., Any]
    columns: tuple[str, ...]
    takes_weights: bool

    def __call__(self, cases: Mapping[str, Array], weights: Array) -> Array:
        """One value per column of `weights`; NaN where the metric is undefined."""
        columns = {name: cases[name] for name in self.columns}
        with np.errstate(divide="ignore", invalid="ignore"):
            if self.takes_weights:
                return self.function(**columns, weights=weights)
            values = [
                self.function(**{name: np.repeat(column, counts, axis=0) for name, column in columns.items()})
                if counts.any()
                else None
                for counts in weights.T.astype(int)
            ]
        return np.array(values, dtype=float)


_METRICS: dict[str, Metric] = {}


def metric[Function: Callable[..., Any]](function: Function) -> Function:
    """Register a metric, under its function's name, for every method at once.

    Classification cases have the columns `truth`, `probability` and `predicted`:

        @conceptkit.metric
        def precision(truth, predicted):
            return truth[predicted].mean() if predicted.any() else None
    """
    parameters = inspect.signature(function).parameters
    columns = tuple(name for name in parameters if name != "weights")
    name = function.__name__.lower()
    _METRICS[name] = Metric(name, function, columns, "weights" in parameters)
    return function


def metrics_for(columns: Iterable[str], names: Iterable[str] | None = None) -> list[Metric]:
    """The metrics called `names`, or else all that `columns` allow."""
    for family in pkgutil.iter_modules(evaluation.__path__):
        importlib.import_module(f"{evaluation.__name__}.{family.name}")
    available = set(columns)
    allowed = {name: metric for name, metric in _METRICS.items() if available.issuperset(metric.columns)}
    for name in names or ():
        if name not in allowed:
            raise InputError(f"No metric {name!r} applies here. {suggest(name, allowed)}")
    return [allowed[name] for name in names or allowed]


def weighted_mean(values: Array, weights: Array, among: Array | None = None) -> Array:
    """The mean of `values` (cases,) in each replicate, over the cases that `among` marks."""
    counted = np.ones(len(values), weights.dtype) if among is None else among.astype(weights.dtype)
    total, count = np.stack([values.astype(weights.dtype) * counted, counted]) @ weights
    return total / count


def mean_of_known(values: Array, weights: Array) -> Array:
    """As `weighted_mean`, over the cases whose value is not NaN."""
    numbers = values.astype(float)
    return weighted_mean(np.nan_to_num(numbers), weights, among=np.isfinite(numbers))
