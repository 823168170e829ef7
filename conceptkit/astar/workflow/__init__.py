"""Inducing templates from a study's training patients, and evaluating any template on the others."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from conceptkit.astar.corpus.holdout import shuffled
from conceptkit.astar.settings import ASTARSettings
from conceptkit.astar.workflow.corpora import load_baselines, other_study, split_reports
from conceptkit.astar.workflow.inducing import induce_from, write_induction
from conceptkit.astar.workflow.pages import add_scaling, add_scores
from conceptkit.astar.workflow.trials import TemplateScorer
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.tables import write_csv
from conceptkit.evaluation.bootstrap import Estimate
from conceptkit.report.page import Page
from conceptkit.study.job import preset
from conceptkit.study.method import Method
from conceptkit.study.scoring import write_metrics
from conceptkit.study.study import Study

_SMALLEST_SUBSET = 32
_HEADLINE = ("key_coverage", "rouge_l", "recovery_f1", "pda")


class ASTARMethod(Method[ASTARSettings, Schema]):
    """ASTAR in `conceptkit run` and `conceptkit evaluate`."""

    name = "astar"
    settings = ASTARSettings

    def run(self, study: Study, systems: Mapping[str, ASTARSettings], seeds: Sequence[int]) -> Schema:
        """Induce each system's template from the training patients, and score it on the others."""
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
            scorer = TemplateScorer(study, test, settings, language, seed)
            estimates += scorer.score(templates) + scorer.recovery(templates, train)
            if other:
                estimates += TemplateScorer(other, other.reports, settings, language, seed).score(templates)
            if kept is None:
                kept = inductions[first_name]
                _write_split(study, train, test)
                if settings.scoring.scaling:
                    smaller = _scaled(study, train, settings, seed)
                    estimates += scorer.score(
                        {f"{first_name}-n{size}": one for size, one in smaller.items()}, brief=True
                    )
                    sizes = {f"{first_name}-n{size}": size for size in smaller} | {first_name: len(train)}
        assert kept is not None
        page = study.page("ASTAR")
        _write_results(study, page, estimates)
        if settings.scoring.scaling:
            add_scaling(
                page,
                [one for one in estimates if (one.dataset, one.seed) == (study.dataset.name, seeds[0])],
                sizes,
            )
        write_induction(study, kept, page)
        page.write_report(study.run)
        return kept.schema

    def evaluate(self, study: Study, template: Schema, changes: Mapping[str, Any]) -> pd.DataFrame:
        """Test a template, and any `scoring.baselines`, on all of the table's reports."""
        settings = ASTARSettings().updated(preset("astar", study.job.preset)).updated(changes)
        templates = {template.name: template} | load_baselines(study, settings.scoring.baselines)
        estimates = TemplateScorer(study, study.reports, settings, template.language, None).score(templates)
        page = study.page("Template test")
        metrics = _write_results(study, page, estimates)
        page.write_report(study.run)
        return metrics


def _scaled(study: Study, train: list[Report], settings: ASTARSettings, seed: int) -> dict[int, Schema]:
    """Templates from nested subsets, each twice the last."""
    by_id = {report.id: report for report in train}
    order = [by_id[id] for id in shuffled(by_id, seed)]
    sizes = [_SMALLEST_SUBSET << step for step in range(20) if _SMALLEST_SUBSET << step < len(order)]
    return {size: induce_from(study, order[:size], settings, seed).schema for size in sizes}


def _write_results(study: Study, page: Page, estimates: list[Estimate]) -> pd.DataFrame:
    """`metrics.json`, and its tables on `page`."""
    study.note_llm_usage()
    metrics = write_metrics(study.run, estimates, _HEADLINE)
    if not any(estimate.metric == "pda" for estimate in estimates):
        study.run.say(
            "Not run: diagnostic fidelity (PDA, KFP, CA), which needs impressions and a judge. Pass --llm."
        )
    add_scores(page, estimates)
    return metrics


def _write_split(study: Study, train: Sequence[Report], test: Sequence[Report]) -> None:
    rows = [(report.id, name) for name, part in (("train", train), ("test", test)) for report in part]
    write_csv(pd.DataFrame(rows, columns=["id", "split"]), study.run / "splits.csv")
