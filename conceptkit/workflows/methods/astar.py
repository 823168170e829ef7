"""ASTAR in `run` and `evaluate`: induce from training patients, and test any template on the others."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from conceptkit.astar.holdout import held_out, shuffled
from conceptkit.astar.settings import ASTARSettings
from conceptkit.core.errors import InputError
from conceptkit.core.reports import Report
from conceptkit.core.schema import Schema
from conceptkit.core.splits import PART_NAMES
from conceptkit.core.tables import write_csv
from conceptkit.datasets.catalog import dataset_names, load_dataset
from conceptkit.evaluation.bootstrap import Estimate
from conceptkit.report.page import Page
from conceptkit.report.templates import add_scaling, add_scores
from conceptkit.workflows.induce import induce_from, write_induction
from conceptkit.workflows.job import preset
from conceptkit.workflows.methods.astar_scoring import Bench
from conceptkit.workflows.scoring import examinations, write_metrics
from conceptkit.workflows.study import Study

SETTINGS = ASTARSettings

_HEADLINE = ("key_coverage", "rouge_l", "recovery_f1", "pda")
_SMALLEST_SUBSET = 32


def run(study: Study, systems: Mapping[str, ASTARSettings], seeds: Sequence[int]) -> Schema:
    first_name, settings = next(iter(systems.items()))
    baselines = _baselines(study, settings.scoring.baselines)
    other = _other_study(study, settings.scoring.other_corpus)
    study.run.record["seeds"] = list(seeds)
    estimates: list[Estimate] = []
    kept = None
    for seed in seeds:
        train, test = _split(study, seed)
        inductions = {name: induce_from(study, train, own, seed) for name, own in systems.items()}
        templates = {name: induction.schema for name, induction in inductions.items()} | baselines
        language = templates[first_name].language
        bench = Bench(study, test, settings, language, seed)
        estimates += bench.score(templates) + bench.recovery(templates, train)
        if other:
            estimates += Bench(other, other.reports, settings, language, seed).score(templates)
        if kept is None:
            kept = inductions[first_name]
            parts = [
                (report.id, name) for name, part in (("train", train), ("test", test)) for report in part
            ]
            write_csv(pd.DataFrame(parts, columns=["id", "split"]), study.run / "splits.csv")
            if settings.scoring.scaling:
                smaller = _scaled(study, train, settings, seed)
                estimates += bench.score(
                    {f"{first_name}-n{size}": one for size, one in smaller.items()}, brief=True
                )
                sizes = {f"{first_name}-n{size}": size for size in smaller} | {first_name: len(train)}
    assert kept is not None
    page = study.page("ASTAR")
    _report(study, page, estimates)
    if settings.scoring.scaling:
        add_scaling(
            page,
            [one for one in estimates if (one.dataset, one.seed) == (study.dataset.name, seeds[0])],
            sizes,
        )
    write_induction(study, kept, page)
    page.write(study.run / "report.html")
    return kept.schema


def evaluate(study: Study, subject: Schema, changes: Mapping[str, Any]) -> pd.DataFrame:
    """Test a template, and any `scoring.baselines`, on all of the table's reports."""
    settings = ASTARSettings().updated(preset("astar", study.job.preset)).updated(changes)
    templates = {subject.name: subject} | _baselines(study, settings.scoring.baselines)
    estimates = Bench(study, study.reports, settings, subject.language, None).score(templates)
    page = study.page("Template test")
    metrics = _report(study, page, estimates)
    page.write(study.run / "report.html")
    return metrics


def _report(study: Study, page: Page, estimates: list[Estimate]) -> pd.DataFrame:
    study.note_llm_usage()
    metrics = write_metrics(study.run, estimates, _HEADLINE)
    if not any(estimate.metric == "pda" for estimate in estimates):
        study.run.say(
            "Not run: diagnostic fidelity (PDA, KFP, CA), which needs impressions and a judge. Pass --llm."
        )
    add_scores(page, estimates)
    return metrics


def _split(study: Study, seed: int) -> tuple[list[Report], list[Report]]:
    """By the table's `split` column, or else by patient."""
    table, patients = study.dataset.table, examinations(study)["patient"]
    if "split" in table:
        parts = table.cells("split").str.lower().map(PART_NAMES)
        table.refuse(parts.isna(), "split", "is not a part. Write train, validation or test.")
        tested = set(patients[study.dataset.columns.ids(table)[parts == "test"]])
    else:
        tested = held_out(patients, study.job.split.test, seed)
    if not tested:
        raise InputError(f"{table.name}: no report is held out. Mark some as test, or raise split.test.")
    is_tested = patients.isin(tested).to_dict()
    return [one for one in study.reports if not is_tested[one.id]], [
        one for one in study.reports if is_tested[one.id]
    ]


def _scaled(study: Study, train: list[Report], settings: ASTARSettings, seed: int) -> dict[int, Schema]:
    """Templates from nested subsets, each twice the last."""
    by_id = {report.id: report for report in train}
    order = [by_id[id] for id in shuffled(by_id, seed)]
    sizes = [_SMALLEST_SUBSET << step for step in range(20) if _SMALLEST_SUBSET << step < len(order)]
    return {size: induce_from(study, order[:size], settings, seed).schema for size in sizes}


def _baselines(study: Study, names: Sequence[str]) -> dict[str, Schema]:
    found = {}
    for name in names:
        if not Path(name).suffix:
            found[name] = study.job.schema_for(name)
            continue
        places = (Path(name), (study.dataset.table.folder or Path()) / name)
        files = next(filter(None, (sorted(place.parent.glob(place.name)) for place in places)), [])
        found |= {path.stem: study.job.schema_for(path) for path in files}
        if not files:
            study.run.say(f"Not run: the comparison with {name}, since no such file is beside the data.")
    return found


def _other_study(study: Study, source: str | None) -> Study | None:
    """The second corpus. It shares the study's run folder, but leaves the run's record as it is."""
    if source is None:
        return None
    if source in dataset_names():
        dataset = load_dataset(source)
    else:
        table = study.dataset.columns.read(source)
        dataset = replace(study.dataset, name=Path(source).stem, table=table, skipped={})
    study.run.note_input("other corpus", dataset.table)
    other = copy.copy(study)
    other.dataset, other.job = dataset, study.job.updated({"by": []})
    vars(other).pop("reports", None)
    return other
