"""The tables of a reader study."""

from collections.abc import Sequence

import pandas as pd

from conceptkit.evaluation.bootstrap import MACRO, Estimate
from conceptkit.report.page import Page


def add_estimates(page: Page, title: str, estimates: Sequence[Estimate], note: str = "") -> None:
    """One row per reader and concept, the means first; one column per metric. What is undefined is left out."""
    rows: dict[tuple[str, str], dict[str, str]] = {}
    for one in sorted(estimates, key=lambda one: one.concept != MACRO):
        if one.value is not None:
            head = {"who": one.system, "what": "mean" if one.concept == MACRO else one.concept}
            shown = f"{one.value:.2g}" if one.metric.startswith("p_") else f"{one}, n = {one.n:,}"
            rows.setdefault((one.system, one.concept), head)[one.metric.replace("_", " ")] = shown
    if any(one.low is not None for one in estimates):
        note = f"{note} 95% intervals from resampling patients."
    if rows:
        page.table(title, pd.DataFrame(rows.values()), note.strip())
