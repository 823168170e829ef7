"""Metrics with intervals from resampling patients.

Cases are a long table: one row per scored thing, with the columns `concept` and `patient` and whatever the
metrics read. A replicate is a count per patient, so no case is ever copied.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from conceptkit.core.settings import Settings
from conceptkit.evaluation.intervals import intervals, unseen_share
from conceptkit.evaluation.registry import Array, Metric, metrics_for

MACRO = "macro"
_MINUS = " minus "
_MAX_WEIGHTS_IN_MEMORY = 2**25


class Estimate(Settings):
    """One entry of `metrics.json`. A value that is undefined is None."""

    dataset: str
    system: str
    seed: int | None
    metric: str
    concept: str
    value: float | None
    low: float | None
    high: float | None
    n: int
    #: Where the truth came from: read from "reports", or given by "people", or "generated" with the demo.
    labels: str
    #: "COLUMN=VALUE" for an estimate on part of the cases.
    subgroup: str | None = None

    @property
    def is_difference(self) -> bool:
        """Whether this compares two systems."""
        return _MINUS in self.system

    def __str__(self) -> str:
        if self.value is None:
            return "undefined"
        interval = "" if self.low is None else f" ({self.low:.3f} to {self.high:.3f})"
        return f"{self.value:.3f}{interval}"


Labels = Literal["reports", "people", "generated"]


@dataclass(frozen=True)
class Scorer:
    """Scores systems on one data set.

    >>> cases = pd.DataFrame({"concept": "a", "patient": list("pqrs"), "truth": [True, True, False, False],
    ...                       "probability": [0.9, 0.4, 0.6, 0.1]})
    >>> Scorer("toy", "people").score("mine", cases, ["auroc"])[0].value
    0.75
    """

    dataset: str
    labels: Labels
    seed: int | None = None
    replicates: int = 1000
    #: Subgroups to report besides the whole. Cases hold each in a column named "by:NAME".
    by: Sequence[str] = ()
    subgroup: str | None = None

    def score(self, system: str, cases: pd.DataFrame, metrics: Iterable[str] | None = None) -> list[Estimate]:
        """`metrics`, or all that apply, per concept and as their macro mean."""
        return self._estimates(system, [cases], metrics_for(cases.columns, metrics))

    def compare(
        self, systems: tuple[str, str], cases: tuple[pd.DataFrame, pd.DataFrame], metrics: Iterable[str]
    ) -> list[Estimate]:
        """The first system minus the second, on their shared cases and the same resamples."""
        keys = [pd.MultiIndex.from_frame(side[["id", "concept"]]) for side in cases]
        shared = [cases[0][keys[0].isin(keys[1])], cases[1][keys[1].isin(keys[0])]]
        chosen = metrics_for(cases[0].columns.intersection(cases[1].columns), metrics)
        return self._estimates(_MINUS.join(systems), shared, chosen)

    def _estimates(self, system: str, sides: list[pd.DataFrame], metrics: list[Metric]) -> list[Estimate]:
        if sides[0].empty:
            return []
        counts = sides[0].groupby("concept", sort=False).size()
        patients = pd.Index(sorted(sides[0]["patient"].unique()))
        scored = [self._values(side, patients, list(counts.index), metrics) for side in sides]
        values = scored[0][0] - scored[1][0] if len(sides) > 1 else scored[0][0]
        unseen = np.max([shares for _, shares in scored], axis=0)
        macro_count = sides[0]["id"].nunique() if "id" in sides[0] else counts.max()
        shared = {"dataset": self.dataset, "system": system, "seed": self.seed, "labels": self.labels}
        estimates = []
        for metric, rows, shares in zip(metrics, values, unseen, strict=True):
            figures = np.c_[rows[:, 0], intervals(rows, shares, is_difference=len(sides) > 1)]
            for (concept, n), row in zip([*counts.items(), (MACRO, macro_count)], figures, strict=True):
                value, low, high = (float(one) if np.isfinite(one) else None for one in row)
                own = {"metric": metric.name, "concept": concept, "value": value, "low": low, "high": high}
                estimates.append(Estimate(**shared, **own, n=n, subgroup=self.subgroup))
        for name in self.by:
            column = f"by:{name}"
            for value in sorted(sides[0][column].unique()):
                subgroup = f"{name}={value}"
                part = replace(self, dataset=f"{self.dataset}[{subgroup}]", subgroup=subgroup, by=())
                estimates += part._estimates(system, [side[side[column] == value] for side in sides], metrics)
        return estimates

    def _values(
        self, cases: pd.DataFrame, patients: pd.Index, concepts: list[str], metrics: list[Metric]
    ) -> tuple[Array, Array]:
        """(metrics, concepts + macro, 1 + replicates), the sample first, and unseen shares (metrics, concepts)."""
        columns = {name: cases[name].to_numpy() for metric in metrics for name in metric.columns}
        patient = patients.get_indexer(cases["patient"])
        rows_of = cases.groupby("concept").indices
        # In patient order, concepts scored on the same cases can share one array of weights.
        groups = [rows[np.argsort(patient[rows], kind="stable")] for rows in map(rows_of.get, concepts)]
        blocks, unseen = list[Array](), np.zeros((len(metrics), len(concepts)))
        for draws in _draws(len(patients), self.replicates, max(map(len, groups))):
            block = np.empty((len(metrics), len(concepts), draws.shape[1]))
            weighted, weights = np.arange(len(patients)), draws
            for position, rows in enumerate(groups):
                if not np.array_equal(patient[rows], weighted):
                    weighted, weights = patient[rows], draws[patient[rows]]
                selected = {name: column[rows] for name, column in columns.items()}
                for slot, metric in enumerate(metrics):
                    block[slot, position] = metric(selected, weights)
                    if self.replicates and not blocks:
                        unseen[slot, position] = unseen_share(metric, selected, patient[rows])
            blocks.append(block)
        values = np.concatenate(blocks, axis=2)
        defined = np.isfinite(values)
        with np.errstate(invalid="ignore"):
            macro = np.where(defined, values, 0).sum(axis=1) / defined.sum(axis=1)
        return np.concatenate([values, macro[:, None]], axis=1), unseen


def _draws(patients: int, replicates: int, cases: int) -> Iterator[Array]:
    """How often each patient counts, (patients, some replicates): first the sample itself, then resamples."""
    yield np.ones((patients, 1))
    random = np.random.default_rng(0)
    step = max(1, _MAX_WEIGHTS_IN_MEMORY // max(cases, patients))
    for start in range(0, replicates, step):
        counts = np.empty((min(step, replicates - start), patients), np.uint8)
        for row in counts:
            row[:] = np.bincount(random.integers(patients, size=patients), minlength=patients)
        yield counts.T.astype(np.float32, order="C")
