"""`conceptkit train`."""

from collections.abc import Sequence
from typing import Any, Unpack

from conceptkit.core.files import PathLike
from conceptkit.core.runs.run import Run
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.tables import TableLike
from conceptkit.study.job import Options, describe, resolve
from conceptkit.study.launch import on_ranks
from conceptkit.study.study import Study
from conceptkit.workflows.methods import image_method
from conceptkit.workflows.systems import build_systems


@on_ranks
def train(
    method: str,
    table: TableLike,
    schema: Schema | PathLike,
    out: PathLike | None = None,
    *,
    findings: TableLike | None = None,
    baselines: Sequence[str] | None = None,
    **options: Unpack[Options],
) -> Any:
    """Train `"radprism"` or `"medcbr"` on a table of images, test it on held-out patients, and return it.

    Supervision comes from the table's reports, or from `findings` made earlier. `baselines` are presets of
    the method to train and compare with; `[]` trains none.
    """
    module = image_method(method)
    job, changes = resolve(options, module.SETTINGS)
    compared = module.BASELINES if baselines is None else baselines
    variants = {method: {"preset": "default"}} | {f"{method}-{name}": {"preset": name} for name in compared}
    systems = build_systems(method, job, variants, changes, "--set")
    settings = {
        "table": describe(table),
        "schema": describe(schema),
        "findings": None if findings is None else describe(findings),
        **job.model_dump(),
        "systems": {name: system.model_dump() for name, system in systems.items()},
    }
    with Run("train", out, settings, overwrite=options.get("overwrite", False)) as run:
        study = Study.of_table(run, job, table, job.schema_for(schema), findings)
        return module.run(study, systems, [job.seed])
