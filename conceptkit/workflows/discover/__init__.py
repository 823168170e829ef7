"""`conceptkit discover`."""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from conceptkit.core.files import PathLike
from conceptkit.core.runs.run import Run
from conceptkit.core.tables import TableLike
from conceptkit.core.training.ranks import Ranks
from conceptkit.radprism.model import RadPRISMModel
from conceptkit.study.job import Options, describe, resolve, take_ranks
from conceptkit.study.method import Method
from conceptkit.study.study import Study
from conceptkit.workflows.discover import studies
from conceptkit.workflows.discover.settings import DiscoverSettings
from conceptkit.workflows.discover.stages import ResumableRun

# Twice the share that `train` tests on, since most discovered concepts are rare.
_DEFAULTS = {"split": {"test": 0.2}}


class DiscoverMethod(Method[DiscoverSettings, RadPRISMModel]):
    """The other methods in a chain, as an experiment names it."""

    name = "discover"
    settings = DiscoverSettings

    def run(
        self, study: Study, systems: Mapping[str, DiscoverSettings], seeds: Sequence[int]
    ) -> RadPRISMModel:
        return studies.run(study, systems, seeds)

    def open_run(
        self, command: str, out: PathLike | None, record: Mapping[str, Any], *, overwrite: bool, ranks: Ranks
    ) -> Run:
        return ResumableRun(command, out, record, overwrite=overwrite, ranks=ranks)


def discover(
    table: TableLike,
    out: PathLike | None = None,
    *,
    guideline: PathLike | None = None,
    **options: Unpack[Options],
) -> RadPRISMModel:
    """From images and reports alone: induce a schema, read the reports along it, and train RadPRISM.

    The same call again resumes, keeps any edit to `out/schema.yaml`, and repeats only the stages that a change
    touches. Where the table has a `label` column, `out/medcbr` is a MedCBR run on the same concepts.

    Args:
        table: A row per image, with `id`, `patient`, `image` and `report`.
        out: The folder to write into.
        guideline: What MedCBR explains by. Unless given, one is derived from the data.
        options: The command's options.

    Returns:
        The RadPRISM model, whose `schema` holds the concepts that were found.

    Example::

        model = conceptkit.discover("archive.csv", "runs/mine")
    """
    ranks = take_ranks(options)
    job, changes = resolve(options, DiscoverSettings, _DEFAULTS)
    settings = DiscoverSettings().updated(changes)
    if guideline:
        settings = settings.updated({"medcbr.guideline": str(guideline)})
    record = {"table": describe(table), **job.model_dump(), **settings.model_dump()}
    with ResumableRun("discover", out, record, overwrite=options.get("overwrite", False), ranks=ranks) as run:
        return studies.run(Study.of_table(run, job, table), {"discover": settings}, [job.seed])
