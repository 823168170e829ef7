"""`conceptkit induce`."""

from typing import Unpack

from conceptkit.astar.settings import InductionSettings
from conceptkit.astar.workflow.inducing import induce_from, write_induction
from conceptkit.astar.workflow.kinds import induce_kinds, kinds_of
from conceptkit.core.errors import InputError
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
    kind_column: str | None = None,
    **options: Unpack[Options],
) -> Schema:
    """Induce a reporting template from free-text reports.

    Args:
        reports: A table, a DataFrame or a list of reports.
        out: A folder for the template in each format. If the reports are of several kinds of examination,
            each kind's own template goes into a folder inside it, and `kinds.csv` lists which report went where.
        extend: A schema that keeps all its fields and gains those that it misses.
        kind_column: The column that names each report's kind. Without it, kinds are found from the text.

    Returns:
        The template for all the reports together.

    Example:
        schema = induce("reports.csv", "runs/induced", kind_column="procedure")
    """
    if kind_column and out is None:
        raise InputError("kind_column writes a folder for each kind. Name a folder for them with `out`.")
    ranks = take_ranks(options)
    job, changes = resolve(options, InductionSettings)
    preset_changes = {key: value for key, value in preset("astar", job.preset).items() if key != "scoring"}
    settings = InductionSettings().updated(preset_changes).updated(changes)
    record = {
        "reports": describe(reports),
        "extend": extend and describe(extend),
        "kind_column": kind_column,
        **job.model_dump(),
        **settings.model_dump(),
    }
    with Run("induce", out, record, overwrite=options.get("overwrite", False), ranks=ranks) as run:
        study = Study.of_table(run, job, reports)
        base = Schema.load(extend) if extend else None
        is_parted = out is not None and (kind_column or (settings.find_kinds and not base))
        kinds = kinds_of(study, settings, kind_column) if is_parted else {}
        induction = induce_from(study, study.reports, settings, job.seed, base)
        if out is not None:
            page = study.page("Induced template")
            induce_kinds(study, kinds, settings, base, page)
            write_induction(study, induction, page)
            page.write_report(run)
    return induction.schema
