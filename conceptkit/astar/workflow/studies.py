"""Inducing templates from a study's training patients, and evaluating any template on the others."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from conceptkit.astar.holdout import shuffled
from conceptkit.astar.settings import ASTARSettings
from conceptkit.astar.workflow.corpora import load_baselines, other_study, split_reports
from conceptkit.astar.workflow.inducing import induce_from, write_induction
from conceptkit.astar.workflow.pages import add_scaling
from conceptkit.astar.workflow.results import write_results, write_split
from conceptkit.astar.workflow.trials import Bench
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Schema
from conceptkit.evaluation.bootstrap import Estimate
from conceptkit.study.job import preset
from conceptkit.study.study import Study

_SMALLEST_SUBSET = 32


def run(study: Study, systems: Mapping[str, ASTARSettings], seeds: Sequence[int]) -> Schema:
    first_name, settings = next(iter(systems.items()))
    baselines = load_baselines(study, settings.scoring.baselines)
    other = other_study(study, settings.scoring.other_corpus)
    study.run.record["seeds"] = list(seeds)
    estimates: list[Estimate] = []
    kept = None
    for seed in seeds:
        train, test = split_reports(study, seed)
        inductions = {name: induce_from(study, train, own, seed) for name, own in systems.items()}
        templates = {name: induction.schema for name, induction in inductions.items()} | baselines
        language = templates[first_name].language
        bench = Bench(study, test, settings, language, seed)
        estimates += bench.score(templates) + bench.recovery(templates, train)
        if other:
            estimates += Bench(other, other.reports, settings, language, seed).score(templates)
        if kept is None:
            kept = inductions[first_name]
            write_split(study, train, test)
            if settings.scoring.scaling:
                smaller = _scaled(study, train, settings, seed)
                estimates += bench.score(
                    {f"{first_name}-n{size}": one for size, one in smaller.items()}, brief=True
                )
                sizes = {f"{first_name}-n{size}": size for size in smaller} | {first_name: len(train)}
    assert kept is not None
    page = study.page("ASTAR")
    write_results(study, page, estimates)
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
    templates = {subject.name: subject} | load_baselines(study, settings.scoring.baselines)
    estimates = Bench(study, study.reports, settings, subject.language, None).score(templates)
    page = study.page("Template test")
    metrics = write_results(study, page, estimates)
    page.write(study.run / "report.html")
    return metrics


def _scaled(study: Study, train: list[Report], settings: ASTARSettings, seed: int) -> dict[int, Schema]:
    """Templates from nested subsets, each twice the last."""
    by_id = {report.id: report for report in train}
    order = [by_id[id] for id in shuffled(by_id, seed)]
    sizes = [_SMALLEST_SUBSET << step for step in range(20) if _SMALLEST_SUBSET << step < len(order)]
    return {size: induce_from(study, order[:size], settings, seed).schema for size in sizes}
