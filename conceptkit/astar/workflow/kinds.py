"""A template for each kind of examination in an archive, each in a folder of its own."""

import math
from collections import defaultdict
from dataclasses import replace

import pandas as pd

from conceptkit.astar.corpus.kinds import find_kinds
from conceptkit.astar.data import patients_of
from conceptkit.astar.settings import InductionSettings
from conceptkit.astar.template.drafting import NoTemplateError
from conceptkit.astar.template.slots import slug
from conceptkit.astar.workflow.inducing import induce_from, language_of, write_induction
from conceptkit.core.reports import Report
from conceptkit.core.runs.run import Run
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.tables import write_csv
from conceptkit.report.page import Page
from conceptkit.study.study import Study

_MAX_NAME = 60


def kinds_of(study: Study, settings: InductionSettings, column: str | None) -> dict[str, str]:
    """By id, the kind of each report that has text: as `column` names it, or else as the text shows."""
    reports = [report for report in study.reports if report.text]
    if column is None:
        # In a large archive, a handful of odd reports is no kind of examination.
        least = max(settings.min_kind_reports, math.isqrt(len(reports)) // 2)
        language = language_of(study, reports)
        return study.ranks.on_first(lambda: find_kinds(reports, language, least))
    table = study.dataset.table
    cells = table.cells(column, "--kind-column")
    named = dict(zip(study.dataset.columns.ids(table)[cells != ""], cells[cells != ""], strict=True))
    return {report.id: named.get(report.id, "") for report in reports}


def induce_kinds(
    study: Study, kinds: dict[str, str], settings: InductionSettings, base: Schema | None, page: Page
) -> None:
    """Write each kind's template and `kinds.csv`, unless all reports are of one kind."""
    run, patients = study.run, patients_of(study.dataset.table, study.dataset.columns)
    by_folder: dict[str, list[Report]] = defaultdict(list)
    for report in study.reports:
        if report.id in kinds:
            by_folder[_folder(kinds[report.id])].append(report)
    if len(by_folder) < 2:
        return
    templates: dict[str, Schema] = {}
    for folder, reports in sorted(by_folder.items(), key=lambda pair: (-len(pair[1]), pair[0])):
        texts = {report.text for report in reports}
        sources = {patients[report.id] for report in reports} if patients else texts
        if folder and min(len(texts), len(sources)) >= settings.min_kind_reports:
            try:
                templates[folder] = _induce_kind(study, folder, reports, settings, base)
            except NoTemplateError:
                continue
    rows = [
        (report.id, kinds[report.id], folder if folder in templates else "")
        for folder, reports in by_folder.items()
        for report in reports
    ]
    table = pd.DataFrame(rows, columns=["id", "kind", "folder"]).set_index("id").loc[list(kinds)]
    write_csv(table.reset_index(), run / "kinds.csv")
    sizes = [(folder, len(by_folder[folder]), len(one.leaves)) for folder, one in templates.items()]
    if sizes:
        listed = ", ".join(f"{folder}/ ({reports:,} reports)" for folder, reports, _ in sizes)
        run.warn(f"These are several kinds of examination, so prefer each kind's own template: {listed}.")
        frame = pd.DataFrame(sizes, columns=["folder", "reports", "fields"])
        page.table(
            "Kinds of examination", frame, "Each folder holds a template. The one below is for all reports."
        )
    if left := int((table["folder"] == "").sum()):
        run.warn(f"Reports in no kind that is large enough for its own template: {left:,}. See kinds.csv.")


def _folder(kind: str) -> str:
    """Spellings that differ only in case or punctuation are one kind."""
    name = slug(kind)[:_MAX_NAME]
    return f"{name}_kind" if name == "stages" else name


def _induce_kind(
    study: Study, folder: str, reports: list[Report], settings: InductionSettings, base: Schema | None
) -> Schema:
    """As a run of its own, so that every command that takes an induction's folder takes this one."""
    parent = study.run
    with Run("induce", parent.shared / folder, parent.record["settings"], ranks=parent.ranks) as run:
        own = replace(study, run=run, dataset=replace(study.dataset, name=folder, left_out={}))
        own.towers, own.client = study.towers, study.client
        induction = induce_from(
            own, reports, settings, study.job.seed, base, language_of(study, study.reports)
        )
        write_induction(own, induction, page := own.page("Induced template"))
        page.write_report(run)
    parent.failures = list(dict.fromkeys([*parent.failures, *run.failures]))
    study.note_llm_usage()
    return induction.schema
