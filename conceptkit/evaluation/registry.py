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
from difflib import get_close_matches
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conceptkit import evaluation
from conceptkit.core.errors import InputError, suggest

Array = NDArray[Any]


@dataclass(frozen=True)
class Metric:
    """A registered function, with the columns that it reads."""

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
#: Columns that cases have though no built-in metric reads them.
_OTHER_COLUMNS = {"id", "patient", "concept"}


def metric[Function: Callable[..., Any]](function: Function) -> Function:
    """Register a metric, under its function's name, for every method at once.

    Args:
        function: Its parameters name the columns of the cases that it reads. Classification cases have
            `truth`, `probability` and `predicted`. It returns a number, or None where it is undefined.

    Returns:
        The function itself. Registering another of the same name replaces it.

    Raises:
        InputError: The name is that of a built-in metric, or a parameter names no column.

    Example::

        @conceptkit.metric
        def precision(truth, predicted):
            return truth[predicted].mean() if predicted.any() else None
    """
    name, parameters = function.__name__.lower(), inspect.signature(function).parameters
    columns = [key for key in parameters if key != "weights"]
    if not _is_built_in(function):
        built_in = {key: one for key, one in _all_metrics().items() if _is_built_in(one.function)}
        if name in built_in:
            raise InputError(f"{name!r} is a built-in metric. Give your function another name.")
        known = _OTHER_COLUMNS.union(*(one.columns for one in built_in.values()))
        for key in [key for key in columns if key not in known]:
            # A parameter with a default is the function's own business, unless it is nearly a column's name.
            if parameters[key].default is inspect.Parameter.empty or get_close_matches(
                key, [*known, "weights"], cutoff=0.85
            ):
                raise InputError(
                    f"Metric {name!r}: no cases have a column {key!r}. {suggest(key, sorted({*known, 'weights'}))}"
                )
            columns.remove(key)
        if not columns:
            raise InputError(
                f"Metric {name!r} reads no column. Give it parameters such as truth and predicted."
            )
    _METRICS[name] = Metric(name, function, tuple(columns), "weights" in parameters)
    return function


def mean_metrics(**columns: str) -> None:
    """Register each NAME=COLUMN as a metric: the mean of that column, over the cases that have a value."""
    for name, column in columns.items():
        _METRICS[name] = Metric(name, _mean_of_column, (column,), takes_weights=True)


def _mean_of_column(weights: Array, **column: Array) -> Array:
    return mean_of_known(next(iter(column.values())), weights)


def _is_built_in(function: Callable[..., Any]) -> bool:
    return (function.__module__ or "").startswith("conceptkit.")


def _all_metrics() -> dict[str, Metric]:
    for family in pkgutil.walk_packages(evaluation.__path__, f"{evaluation.__name__}."):
        importlib.import_module(family.name)
    return _METRICS


def metrics_for(columns: Iterable[str], names: Iterable[str] | None = None) -> list[Metric]:
    """The metrics called `names`, or else all that `columns` allow."""
    available = set(columns)
    allowed = {name: one for name, one in _all_metrics().items() if available.issuperset(one.columns)}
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
