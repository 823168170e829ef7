"""Sections that show the registry's estimates."""

from collections.abc import Sequence

import pandas as pd

from conceptkit.evaluation.bootstrap import MACRO, Estimate
from conceptkit.report import plots
from conceptkit.report.page import Page

_ORIGINS = {
    "people": "Labels given by people.",
    "reports": "Labels read from the reports.",
    "generated": "Labels given by the generator.",
}


def add_metric_table(
    page: Page, title: str, estimates: Sequence[Estimate], metrics: Sequence[str], note: str = ""
) -> None:
    """Per data set: systems by `metrics`, each the macro value with its interval."""
    chosen = [estimate for estimate in estimates if estimate.concept == MACRO and estimate.metric in metrics]
    several_seeds = len({estimate.seed for estimate in chosen} - {None}) > 1
    for dataset in dict.fromkeys(estimate.dataset for estimate in chosen):
        own = [estimate for estimate in chosen if estimate.dataset == dataset]
        rows: dict[str, dict[str, str]] = {}
        for estimate in own:
            system = f"{estimate.system}, seed {estimate.seed}" if several_seeds else estimate.system
            shown = (
                f"{estimate.value:.2g}"
                if estimate.metric.startswith("p_") and estimate.value
                else str(estimate)
            )
            rows.setdefault(system, {"system": system})[estimate.metric] = shown
        frame = pd.DataFrame(rows.values()).filter(["system", *metrics])
        origin = _ORIGINS.get(own[0].labels, "")
        page.table(
            f"{title}: {dataset}",
            frame.rename(columns=lambda name: name.replace("_", " ")),
            f"{note} {origin} {own[0].n:,} cases; 95% intervals from resampling patients.".strip(),
        )


def add_concept_plot(page: Page, title: str, estimates: Sequence[Estimate], metric: str) -> None:
    """`metric` per concept for each system, on the first data set and seed that have it."""
    chosen = [
        one for one in estimates if one.metric == metric and one.value is not None and not one.is_difference
    ]
    if chosen:
        first = [one for one in chosen if (one.dataset, one.seed) == (chosen[0].dataset, chosen[0].seed)]
        page.figures(title, {f"{metric.replace('_', ' ')} on {first[0].dataset}": plots.intervals(first)})


def add_curves(page: Page, system: str, cases: pd.DataFrame) -> None:
    """The ROC, precision and calibration curves of cases that have probabilities."""
    if len(cases) and "probability" in cases:
        figures = {
            "ROC": plots.roc(cases),
            "Precision and recall": plots.precision_recall(cases),
            "Calibration, all concepts together": plots.calibration(cases),
        }
        page.figures(f"Curves of {system}", figures)
