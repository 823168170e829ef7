"""Scoring findings and any tool's predictions against labels, reports or regions."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.splits import held_out_rows
from conceptkit.core.tables import Table, TableLike, header_key
from conceptkit.evaluation.bootstrap import Estimate
from conceptkit.evaluation.decisions import TRAINED_ON
from conceptkit.report.metrics import add_concept_plot, add_curves, add_metric_table
from conceptkit.report.page import Page
from conceptkit.structuring.mapping import Mapping
from conceptkit.study import scoring
from conceptkit.study.grounding import add_grounding, regions_of, score_grounding
from conceptkit.study.study import Study
from conceptkit.workflows.evaluate.answers import (
    FileSettings,
    holds_findings,
    match_paths,
    read_answers,
    system_names,
)


def score_files(study: Study, sources: Sequence[TableLike], settings: FileSettings) -> pd.DataFrame:
    """Several sources are also compared in pairs."""
    systems = dict(
        zip(system_names(sources), (read_answers(study, source) for source in sources), strict=True)
    )
    spelling: dict[str, str] = {}
    for answers in systems.values():
        names = {name: spelling.setdefault(header_key(name), name) for name in answers["concept"].unique()}
        answers["concept"] = answers["concept"].map(names)
    mapping = Mapping.load(settings.mapping, study.given_schema) if settings.mapping else None
    page = study.page("Evaluation")
    if study.dataset.regions is not None:
        estimates = [
            one for name, answers in systems.items() for one in _score_peaks(study, name, answers, mapping)
        ]
        add_grounding(page, estimates)
    else:
        seen = _of_training_patients(study, systems.values())
        mapped = {
            name: _mapped(answers, mapping) if mapping else answers for name, answers in systems.items()
        }
        # A reader is trained on nothing, so every row can score it.
        estimates = _score_answers(study, page, mapped, seen, test_only=not all(map(holds_findings, sources)))
    page.write_report(study.run)
    return scoring.write_metrics(study.run, estimates, ["auroc", "f1", "pointing_game"])


def _score_answers(
    study: Study, page: Page, systems: dict[str, pd.DataFrame], seen: pd.Index, *, test_only: bool
) -> list[Estimate]:
    table = study.dataset.table
    concepts = pd.concat(systems.values())["concept"].unique().tolist()
    truths = scoring.required_truths(study, concepts)
    if unscored := [name for name in concepts if not any(name in truth.labels for truth in truths)]:
        study.run.warn(f"Not scored, since the table has no labels for them: {', '.join(unscored)}.")
    ids, examined = study.dataset.columns.ids(table), scoring.examinations(study)
    scored = ids[held_out_rows(table)] if test_only else ids
    scored = scored[~scored.isin(seen)]
    estimates: list[Estimate] = []
    first_cases = {}
    for labels, scorer in truths:
        labels = labels[labels.index.isin(scored)]
        cases = {
            name: scoring.classification_cases(answers, labels, examined) for name, answers in systems.items()
        }
        for name, own in cases.items():
            _refuse_gaps(name, own, labels, table)
            if name not in first_cases:
                first_cases[name] = own
                missing = labels.dropna(how="all").index.difference(own["id"])
                study.run.skip(missing, f"labelled examinations that {name} lacks")
        estimates += scoring.score_systems(cases, scorer, combinations(cases, 2))
    add_metric_table(page, "Classification", estimates, scoring.CLASSIFICATION)
    add_concept_plot(
        page, "Per concept", estimates, "auroc" if any(one.metric == "auroc" for one in estimates) else "f1"
    )
    for name, own in first_cases.items():
        add_curves(page, name, own)
    return estimates


def _of_training_patients(study: Study, answers: Iterable[pd.DataFrame]) -> pd.Index:
    """The examinations of every patient on one of whose images some system was trained."""
    seen = [id for rows in answers if TRAINED_ON in rows for id in rows.loc[rows[TRAINED_ON], "id"].unique()]
    examined = scoring.examinations(study)
    ids = examined.index[examined["patient"].isin(examined["patient"][examined.index.isin(seen)])]
    if len(ids) == len(examined):
        raise InputError(
            f"{study.dataset.table.name}: the model was trained on every patient here, so any score would "
            "flatter it. Predict for other patients."
        )
    study.run.skip(ids, "examinations of patients that the model was trained on")
    return ids


def _refuse_gaps(system: str, cases: pd.DataFrame, labels: pd.DataFrame, table: Table) -> None:
    """A tool that lists only its detections would otherwise never be seen to miss."""
    if cases.empty:
        raise InputError(f"{system}: none of its ids has a label in {table.name}. Check --id-column.")
    gaps = labels.loc[cases["id"].unique(), cases["concept"].unique()].notna().to_numpy().sum() - len(cases)
    lists_only_detections = (
        "predicted" in cases and cases["predicted"].all() and len(cases) < labels.count().sum()
    )
    if gaps or lists_only_detections:
        raise InputError(
            f"{system}: it lacks answers that {table.name} has labels for. Give each id a row per concept."
        )


def _mapped(predictions: pd.DataFrame, mapping: Mapping) -> pd.DataFrame:
    if "probability" in predictions:
        return mapping.scores(predictions)
    return mapping.scores(predictions.assign(probability=predictions["present"])).drop(columns="probability")


def _score_peaks(study: Study, system: str, answers: pd.DataFrame, mapping: Mapping | None) -> list[Estimate]:
    for column in ("image", "x", "y"):
        Table(answers, system).header(column)
    regions = regions_of(study, answers["concept"].unique().tolist(), mapping)
    assert regions is not None
    paths = match_paths(answers["image"], regions["path"])
    if not paths:
        raise InputError(
            f"{system}: none of its images is in {study.dataset.table.name}. Predict those images."
        )
    if missing := regions["path"].nunique() - len(paths):
        study.run.warn(f"{system} has no prediction for {missing:,} images, which count as misses.")
    return score_grounding(
        study, system, regions, answers.assign(path=answers["image"].map(paths).fillna(""))
    )
