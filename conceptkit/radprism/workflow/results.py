"""Scoring RadPRISM's trials, and writing its metrics and pages."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from conceptkit.core.tables import write_csv
from conceptkit.evaluation.bootstrap import Estimate
from conceptkit.radprism.data.sides import stated_sides
from conceptkit.radprism.model import RadPRISMModel
from conceptkit.radprism.workflow import pages as evidence
from conceptkit.radprism.workflow import scoring as cases
from conceptkit.report import plots
from conceptkit.report.metrics import add_concept_plot, add_curves, add_metric_table
from conceptkit.report.page import Page
from conceptkit.study import scoring
from conceptkit.study.grounding import add_grounding
from conceptkit.study.study import Study

_HEADLINE = ("auroc", "retrieval_at_1", "pointing_game")


def score(
    study: Study,
    predictions: Mapping[str, pd.DataFrame],
    truths: Sequence[scoring.Truth],
    seed: int | None = None,
) -> list[Estimate]:
    if not predictions:
        return []
    examined, language = scoring.examinations(study), study.schema.language
    from_reports = (
        any(truth.scorer.labels == "reports" for truth in truths) and study.dataset.labels != "reports"
    )
    sides = stated_sides(study.findings, language) if from_reports else None
    answers = cases.outputs(predictions)
    estimates = []
    for labels, scorer in truths:
        truth = scoring.Truth(labels, replace(scorer, seed=seed))
        classified = {
            name: scoring.classification_cases(frame, labels, examined) for name, frame in answers.items()
        }
        estimates += scoring.score_systems(
            classified, truth.scorer, cases.comparisons(list(answers)), ["auroc", "auprc"]
        )
        estimates += cases.score_retrieval(predictions, truth, examined, sides, language)
        estimates += cases.score_consistency(*next(iter(predictions.items())), truth, examined)
    return estimates


def write_results(
    study: Study,
    page: Page,
    model: RadPRISMModel,
    estimates: list[Estimate],
    predictions: Mapping[str, pd.DataFrame],
    truths: Sequence[scoring.Truth],
    held_out: pd.DataFrame,
    *,
    curves_of_training: bool = True,
) -> pd.DataFrame:
    """The first system's predictions, both pages and the metrics."""
    gallery = study.page("Best and worst cases", confidential=True)
    add_metric_table(page, "Classification", estimates, scoring.CLASSIFICATION)
    add_concept_plot(page, "Per concept, against the baselines", estimates, "auroc")
    if predictions:
        system, tested = next(iter(predictions.items()))
        written = tested.loc[:, ~tested.columns.str.fullmatch("path|size|map|random_.*")]
        write_csv(written.round(6), study.run / "predictions.csv")
        if truths:
            add_curves(
                page,
                system,
                scoring.classification_cases(tested, truths[0].labels, scoring.examinations(study)),
            )
    if truths:
        evidence.add_best_and_worst(gallery, model, held_out, truths[0].labels)
    add_grounding(page, estimates)
    evidence.add_retrieval(page, estimates)
    if curves_of_training and model.card.history:
        page.figures("Training", {"Alignment loss": plots.training_curves(model.card.history)})
    untrained = np.array(model.concepts)[~model.calibration.learnt]
    if len(untrained):
        study.run.warn(f"Not trained, for lack of positive or negative reports: {', '.join(untrained)}.")
    page.write_report(study.run)
    if gallery.sections:
        gallery.write(study.run / "cases.html")
    return scoring.write_metrics(study.run, estimates, _HEADLINE)
