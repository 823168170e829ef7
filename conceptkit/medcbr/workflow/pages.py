"""Sections on a model that makes a diagnosis from concepts."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

import pandas as pd

from conceptkit.evaluation.bootstrap import MACRO, Estimate
from conceptkit.explain.records import DIAGNOSIS
from conceptkit.report.page import Page
from conceptkit.report.plots import COLOURS, literal, new_axes

_CORRECTED = "-corrected"
_CATEGORY_METRICS = ("sensitivity", "specificity", "f1", "automatic_cints", "automatic_cigs", "automatic_bas")

#: Each system's estimates, one per seed, by concept and metric.
Results = dict[str, dict[tuple[str, str], list[Estimate]]]


def corrected_name(system: str, percent: int) -> str:
    """What `metrics.json` calls a system with so many percent of its concepts corrected."""
    return system + _CORRECTED + ("" if percent == 100 else f"-{percent}")


def add_results(page: Page, estimates: Sequence[Estimate], headline: str) -> list[str]:
    """The comparison tables and the intervention curve. Returns a line on each system, for the summary."""
    results: Results = defaultdict(lambda: defaultdict(list))
    for one in estimates:
        if one.value is not None and not one.subgroup:
            results[one.system][one.concept, one.metric].append(one)
    systems = [name for name in results if _CORRECTED not in name and " minus " not in name]
    if not systems:
        return []
    main = DIAGNOSIS, headline
    columns = {
        f"diagnosis {headline}": [results[name][main] for name in systems],
        f"{systems[0]} minus this": [results[f"{systems[0]} minus {name}"][main] for name in systems],
        "balanced accuracy": [results[name][DIAGNOSIS, "balanced_accuracy"] for name in systems],
        "concept auroc": [results[name][MACRO, "auroc"] for name in systems],
        "with all concepts corrected": [results[corrected_name(name, 100)][main] for name in systems],
    }
    table = _table(systems, columns)
    seeds, cases = len({one.seed for one in estimates}), estimates[0].n
    note = f"{cases:,} test cases; 95% intervals from resampling patients."
    page.table(
        "Compared with other systems" if len(systems) > 1 else "Results",
        table,
        note + (f" Values and bounds are means over {seeds} seeds." if seeds > 1 else ""),
    )
    assessed = {
        name.replace("_", " "): [results[one]["category", name] for one in systems]
        for name in _CATEGORY_METRICS
    }
    if len(categories := _table(systems, assessed)):
        note = (
            "A category is positive where the guideline says so. Automatic scores are a program's checks "
            "against the guideline, not a reader's ratings; the embedded engine meets them by construction."
        )
        page.table("Explanations", categories, note)
    _add_interventions(page, results, systems, headline)
    said = table.filter([f"diagnosis {headline}", "concept auroc", "with all concepts corrected"])
    return [
        f"{system}: " + ", ".join(f"{name} {cell.split()[0]}" for name, cell in row.items() if cell)
        for system, (_, row) in zip(table["system"], said.iterrows(), strict=True)
    ]


def add_weights(page: Page, weights: pd.Series, positive: str) -> None:
    """A bar for what each concept adds to the log-odds of the `positive` class."""
    weights = weights[weights.abs().nlargest(40).index].sort_values()
    figure, axes = new_axes(
        f"Log-odds of {literal(positive)}, present against absent", "", (6, 1 + 0.22 * len(weights))
    )
    axes.barh(
        list(map(literal, weights.index)), weights, color=[COLOURS[5 if one > 0 else 0] for one in weights]
    )
    page.figures("What each concept is worth", {"The saved model's weights": figure})


def _mean(estimates: Sequence[Estimate], part: str = "value") -> float:
    return fmean(getattr(one, part) for one in estimates)


def _table(systems: list[str], columns: dict[str, list[list[Estimate]]]) -> pd.DataFrame:
    def cell(estimates: list[Estimate]) -> str | None:
        if not estimates:
            return None
        has_bounds = all(one.low is not None for one in estimates)
        bounds = f" ({_mean(estimates, 'low'):.2f} to {_mean(estimates, 'high'):.2f})" if has_bounds else ""
        return f"{_mean(estimates):.3f}{bounds}"

    table = pd.DataFrame({name: list(map(cell, cells)) for name, cells in columns.items()}, systems)
    return table.dropna(how="all").dropna(axis=1, how="all").fillna("").reset_index(names="system")


def _add_interventions(page: Page, results: Results, systems: list[str], metric: str) -> None:
    figure, axes = new_axes("Concepts corrected (%)", f"Diagnosis {metric}", (6.4, 4))
    for system in systems:
        names = {0: system} | {percent: corrected_name(system, percent) for percent in range(1, 101)}
        curve = {
            at: _mean(own)
            for at, name in names.items()
            if name in results and (own := results[name][DIAGNOSIS, metric])
        }
        if len(curve) > 1:
            axes.plot(list(curve), list(curve.values()), marker="o", label=literal(system))
    if axes.lines:
        axes.legend(frameon=False)
        note = "Concepts are set to their true values, the least certain first. Systems not shown cannot respond."
        page.figures("Intervention curve", {"Test cases": figure}, note)
