"""Writing ASTAR's metrics and pages."""

from collections.abc import Sequence

import pandas as pd

from conceptkit.astar.workflow.pages import add_scores
from conceptkit.core.reports import Report
from conceptkit.core.tables import write_csv
from conceptkit.evaluation.bootstrap import Estimate
from conceptkit.report.page import Page
from conceptkit.study.scoring import write_metrics
from conceptkit.study.study import Study

_HEADLINE = ("key_coverage", "rouge_l", "recovery_f1", "pda")


def write_results(study: Study, page: Page, estimates: list[Estimate]) -> pd.DataFrame:
    """`metrics.json`, and its tables on `page`."""
    study.note_llm_usage()
    metrics = write_metrics(study.run, estimates, _HEADLINE)
    if not any(estimate.metric == "pda" for estimate in estimates):
        study.run.say(
            "Not run: diagnostic fidelity (PDA, KFP, CA), which needs impressions and a judge. Pass --llm."
        )
    add_scores(page, estimates)
    return metrics


def write_split(study: Study, train: Sequence[Report], test: Sequence[Report]) -> None:
    rows = [(report.id, name) for name, part in (("train", train), ("test", test)) for report in part]
    write_csv(pd.DataFrame(rows, columns=["id", "split"]), study.run / "splits.csv")
