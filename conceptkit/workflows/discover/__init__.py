"""`conceptkit discover`."""

from typing import Unpack

from conceptkit.core.files import PathLike
from conceptkit.core.tables import TableLike
from conceptkit.radprism.model import RadPRISMModel
from conceptkit.study.job import Options, describe, resolve
from conceptkit.study.launch import on_ranks
from conceptkit.study.study import Study
from conceptkit.workflows.discover import method as discovery
from conceptkit.workflows.discover.stages import resumable_run

# Twice the share that `train` tests on, since most discovered concepts are rare.
_DEFAULTS = {"split": {"test": 0.2}}


@on_ranks
def discover(
    table: TableLike,
    out: PathLike | None = None,
    *,
    guideline: PathLike | None = None,
    **options: Unpack[Options],
) -> RadPRISMModel:
    """From images and reports alone: induce a schema, read the reports along it, and train RadPRISM.

    Where the table has a `label` column, `out/medcbr` is a MedCBR run on the same concepts, which explains by
    `guideline` or else by one derived from the data. The same call again resumes, keeps any edit to
    `out/schema.yaml`, and repeats only the stages that a change touches.
    """
    job, changes = resolve(options, discovery.SETTINGS, _DEFAULTS)
    settings = discovery.SETTINGS().updated(changes)
    if guideline:
        settings = settings.updated({"medcbr.guideline": str(guideline)})
    record = {"table": describe(table), **job.model_dump(), **settings.model_dump()}
    with resumable_run("discover", out, record, overwrite=options.get("overwrite", False)) as run:
        return discovery.run(Study.of_table(run, job, table), {"discover": settings}, [job.seed])
