"""`conceptkit induce`."""

from typing import Unpack

from conceptkit.astar.settings import InductionSettings
from conceptkit.astar.workflow.inducing import induce_from, write_induction
from conceptkit.core.files import PathLike
from conceptkit.core.runs.run import Run
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.tables import TableLike
from conceptkit.study.job import Options, describe, preset, resolve, take_ranks
from conceptkit.study.study import Study


def induce(
    reports: TableLike,
    out: PathLike | None = None,
    *,
    extend: Schema | PathLike | None = None,
    **options: Unpack[Options],
) -> Schema:
    """Induce a schema from a table, a DataFrame or a list of reports.

    With `extend`, that schema keeps all its fields and gains those that it misses.
    """
    ranks = take_ranks(options)
    job, changes = resolve(options, InductionSettings)
    preset_changes = {key: value for key, value in preset("astar", job.preset).items() if key != "scoring"}
    settings = InductionSettings().updated(preset_changes).updated(changes)
    record = {
        "reports": describe(reports),
        "extend": extend and describe(extend),
        **job.model_dump(),
        **settings.model_dump(),
    }
    with Run("induce", out, record, overwrite=options.get("overwrite", False), ranks=ranks) as run:
        study = Study.of_table(run, job, reports)
        base = Schema.load(extend) if extend else None
        induction = induce_from(study, study.reports, settings, job.seed, base)
        if out is not None:
            page = study.page("Induced template")
            write_induction(study, induction, page)
            page.write_report(run)
    return induction.schema
