"""The tables, pages and metrics of a RadPRISM training or evaluation."""

from collections.abc import Mapping, Sequence

import pandas as pd

from conceptkit.core.tables import write_csv
from conceptkit.evaluation.bootstrap import Estimate
from conceptkit.evaluation.decisions import DecisionRule, describe_gaps
from conceptkit.radprism.workflow import pages
from conceptkit.radprism.workflow.scoring import HeldOut
from conceptkit.report import plots
from conceptkit.report.concepts import add_concept_table
from conceptkit.report.metrics import add_concept_plot, add_curves, add_metric_table
from conceptkit.report.page import Page
from conceptkit.study import scoring
from conceptkit.study.grounding import add_grounding
from conceptkit.study.study import Study

_HEADLINE = ("auroc", "retrieval_at_1", "pointing_game")


def write_results(
    study: Study,
    page: Page,
    rules: Mapping[str, DecisionRule],
    estimates: list[Estimate],
    systems: Mapping[str, HeldOut],
    truths: Sequence[scoring.Truth],
    history: list[dict[str, float]] | None = None,
) -> pd.DataFrame:
    """Write the first system's answers, both pages and the metrics, and return the metrics."""
    run, cases, system = study.run, None, next(iter(systems), "")
    for gap in describe_gaps(rules):
        run.warn(gap)
    if systems:
        predictions, examinations = systems[system]
        shown = ~predictions.columns.str.fullmatch("path|size|map|random_.*")
        write_csv(predictions.loc[:, shown].round(6), run / "predictions.csv")
        write_csv(examinations.round(6), run / "examinations.csv")
        if truths:
            cases = scoring.classification_cases(examinations, truths[0].labels, scoring.examinations(study))
            add_concept_table(page, estimates, cases, rules if "note" in examinations else {})
            if len(truths) > 1 and "note" in examinations:
                _add_other_concepts(study, page, rules, estimates, examinations, truths)
            if "path" in predictions:
                gallery = study.page("Cases, the worst errors first", confidential=True)
                pages.add_worst_cases(gallery, cases, systems[system], rules)
                gallery.write(run / "cases.html")
    add_metric_table(page, "Means over concepts, with the baselines", estimates, scoring.CLASSIFICATION)
    add_concept_plot(page, "Per concept, against the baselines", estimates, "auroc")
    if cases is not None:
        add_curves(page, system, cases)
    add_grounding(page, estimates)
    pages.add_retrieval(page, estimates)
    if history:
        page.figures("Training", {"Alignment loss": plots.training_curves(history)})
    page.write_report(run)
    return scoring.write_metrics(run, estimates, _HEADLINE)


def _add_other_concepts(
    study: Study,
    page: Page,
    rules: Mapping[str, DecisionRule],
    estimates: list[Estimate],
    examinations: pd.DataFrame,
    truths: Sequence[scoring.Truth],
) -> None:
    """The concepts that the table has no column for are scored against its reports."""
    given, (labels, scorer) = truths
    if others := {name: rule for name, rule in rules.items() if name not in given.labels and not rule.note}:
        cases = scoring.classification_cases(examinations, labels.filter(others), scoring.examinations(study))
        own = [one for one in estimates if one.dataset == scorer.dataset]
        add_concept_table(page, own, cases, others, "The other concepts, against labels read from reports")
