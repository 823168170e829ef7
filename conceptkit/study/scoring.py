"""From predictions and labels to the cases that the registry scores, and on to `metrics.json`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.files import write_json
from conceptkit.core.runs.run import Run
from conceptkit.core.schema.findings import POSITIVE
from conceptkit.core.schema.labels import holds_statuses, is_label_column, report_labels, table_labels
from conceptkit.core.tables import header_key
from conceptkit.evaluation.bootstrap import MACRO, Estimate, Scorer
from conceptkit.evaluation.decisions import UNTRAINED
from conceptkit.study.study import Study

CLASSIFICATION = (
    "auroc",
    "auprc",
    "f1",
    "sensitivity",
    "specificity",
    "ppv",
    "screening_sensitivity",
    "screening_specificity",
    "screening_ppv",
    "balanced_accuracy",
    "accuracy",
    "brier",
    "calibration_error",
)


class Truth(NamedTuple):
    """Labels (ids by concepts: 1, 0 or NaN), with the scorer that says where they came from."""

    labels: pd.DataFrame
    scorer: Scorer


def truths(
    study: Study, concepts: Sequence[str], *, mask_unmentioned: bool = False, mask_blanks: bool = False
) -> list[Truth]:
    """The table's own concept columns if it has any, then the labels that its reports give.

    Among statuses an empty cell is an unmentioned concept, unless `mask_blanks` takes it as unknown.
    """
    table, columns = study.dataset.table, study.dataset.columns
    found = []
    valued = {leaf.name for leaf in study.schema.leaves if leaf.has_value} if study.given_schema else set()
    names = [
        name for name in concepts if name in table and header_key(name) not in map(header_key, columns.text)
    ]
    # The column of a concept with a value may well hold that value, which is no label.
    given = table_labels(
        table,
        columns.ids(table),
        [name for name in names if name not in valued or is_label_column(table, name)],
    )
    if not mask_blanks and holds_statuses(table, list(given.columns)):
        given = given.fillna(0)
    if given.notna().any(axis=None):
        found.append(Truth(given, study.scorer()))
    if study.given_schema and (study.given_findings is not None or columns.has_text(table)):
        leaves = [leaf for leaf in study.schema.leaves if leaf.name in concepts]
        read = report_labels(study.findings, study.read_ids, leaves, mask_unmentioned=mask_unmentioned)
        scorer = study.scorer("reports")
        found.append(Truth(read, replace(scorer, dataset=f"{scorer.dataset}-reports") if found else scorer))
    return [truth for truth in found if not truth.labels.empty]


def required_truths(study: Study, concepts: Sequence[str], *, mask_unmentioned: bool = False) -> list[Truth]:
    """As `truths`, but a table that gives none is refused."""
    if found := truths(study, concepts, mask_unmentioned=mask_unmentioned):
        return found
    raise InputError(
        f"{study.dataset.table.name}: nothing to score against. Add a column of 1 and 0 named after a concept, "
        f"such as {concepts[0]!r}, or reports (--text-column, with --schema), or pass --mapping."
    )


def examinations(study: Study) -> pd.DataFrame:
    """By id: the patient to resample, and the subgroups. Without patients, each examination is its own."""
    table, columns = study.dataset.table, study.dataset.columns
    ids = columns.ids(table)
    subgroups = {f"by:{column}": table.cells(column) for column in study.job.by}
    for column, cells in zip(study.job.by, subgroups.values(), strict=True):
        varies = cells != cells.groupby(ids).transform("first")
        table.refuse(
            varies, column, "differs between an examination's views, so it cannot be used with --by."
        )
    frame = pd.DataFrame({"id": ids, "patient": columns.patients(table)} | subgroups)
    return frame.drop_duplicates("id").set_index("id")


def with_truth(rows: pd.DataFrame, labels: pd.DataFrame, examined: pd.DataFrame) -> pd.DataFrame:
    """Those `rows` (with `id` and `concept`) that have a label, with `truth`, `patient` and the subgroups."""
    truth = labels.rename_axis(index="id", columns="concept").stack().dropna().astype(bool).rename("truth")
    return rows.merge(truth.reset_index(), on=["id", "concept"]).join(examined, on="id")


def classification_cases(
    predictions: pd.DataFrame, labels: pd.DataFrame, examined: pd.DataFrame
) -> pd.DataFrame:
    """One case per examination and trained concept: `probability`, `predicted` and, given a status, `flagged`.

    Where an examination has several rows, it gets their mean probability and their strongest status.
    """
    if "note" in predictions:
        predictions = predictions[predictions["note"] != UNTRAINED]
    if "status" in predictions:
        predictions = predictions.assign(flagged=predictions["status"].isin(POSITIVE))
    summaries = {
        "probability": ("probability", "mean"),
        "predicted": ("present", "any"),
        "flagged": ("flagged", "any"),
    }
    wanted = {name: summary for name, summary in summaries.items() if summary[0] in predictions}
    return with_truth(
        predictions.groupby(["id", "concept"], sort=False).agg(**wanted).reset_index(), labels, examined
    )


def score_systems(
    cases: Mapping[str, pd.DataFrame],
    scorer: Scorer,
    compared: Iterable[tuple[str, str]],
    metrics: Sequence[str] = (),
) -> list[Estimate]:
    """Every metric that applies to each system, and paired differences in `metrics`, or else in all."""
    estimates = [estimate for system, frame in cases.items() for estimate in scorer.score(system, frame)]
    for first, second in compared:
        estimates += scorer.compare((first, second), (cases[first], cases[second]), metrics)
    return estimates


def write_metrics(run: Run, estimates: Sequence[Estimate], headline: Sequence[str]) -> pd.DataFrame:
    """Write `metrics.json`, and put each system's macro value of the `headline` metrics into the summary."""
    records = [estimate.model_dump() for estimate in estimates]
    write_json(run / "metrics.json", records)
    several_seeds = len({estimate.seed for estimate in estimates} - {None}) > 1
    shown = [one for one in estimates if one.concept == MACRO and not one.subgroup and not one.is_difference]
    for metric in headline:
        own = [estimate for estimate in shown if estimate.metric == metric]
        # Labels read from reports are summarised only where there are no others.
        for estimate in (one for one in own if one.dataset != f"{own[0].dataset}-reports"):
            seed = f", seed {estimate.seed}" if several_seeds else ""
            run.say(f"{metric} of {estimate.system} on {estimate.dataset}{seed}: {estimate}")
    return pd.DataFrame(records, columns=list(Estimate.model_fields))
