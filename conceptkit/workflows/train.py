"""`conceptkit train`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Unpack, overload

from conceptkit.core.errors import InputError, suggest
from conceptkit.core.files import PathLike
from conceptkit.core.runs.run import Run
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.tables import TableLike
from conceptkit.study.job import Options, describe, resolve, take_ranks
from conceptkit.study.model import ImageModel
from conceptkit.study.study import Study, table_dataset
from conceptkit.workflows.methods import image_method

if TYPE_CHECKING:
    from pytorch_lightning.loggers import Logger

    from conceptkit.medcbr.model import MedCBRModel
    from conceptkit.radprism.model import RadPRISMModel


class TrainOptions(Options, total=False):
    """The keyword arguments of `train`."""

    #: Findings made earlier, to learn from in place of the table's reports.
    findings: TableLike | None
    #: Presets of the method to train and compare with. `[]` trains none.
    baselines: Sequence[str] | None
    #: Any Lightning logger; or "csv" or "tensorboard", which write into `out/logs`.
    logger: Logger | str | None


@overload
def train(
    method: Literal["radprism"],
    table: TableLike,
    schema: Schema | PathLike,
    out: PathLike | None = None,
    **options: Unpack[TrainOptions],
) -> RadPRISMModel: ...
@overload
def train(
    method: Literal["medcbr"],
    table: TableLike,
    schema: Schema | PathLike,
    out: PathLike | None = None,
    **options: Unpack[TrainOptions],
) -> MedCBRModel: ...
@overload
def train(
    method: str,
    table: TableLike,
    schema: Schema | PathLike,
    out: PathLike | None = None,
    **options: Unpack[TrainOptions],
) -> ImageModel: ...
def train(
    method: str,
    table: TableLike,
    schema: Schema | PathLike,
    out: PathLike | None = None,
    **options: Unpack[TrainOptions],
) -> ImageModel:
    """Train a model on a table of images, and test it on held-out patients.

    Args:
        method: `"radprism"` or `"medcbr"`.
        table: A row per image, with `patient`, `image` and `report`; for MedCBR also `label`.
        schema: The concepts to learn: a `Schema`, a file or a built-in name.
        out: The folder to write the model and its results into.
        options: `findings`, `baselines` and `logger`, which `TrainOptions` describes, and the command's options.

    Returns:
        The calibrated model.

    Example::

        model = conceptkit.train("radprism", "archive.csv", "chest_xray", "runs/mine", logger="csv")
    """
    findings, baselines, logger = (
        options.pop("findings", None),
        options.pop("baselines", None),
        options.pop("logger", None),
    )
    ranks, chosen = take_ranks(options), image_method(method)
    job, changes = resolve(options, chosen.settings)
    compared = chosen.baselines if baselines is None else baselines
    variants = {method: {"preset": "default"}} | {f"{method}-{name}": {"preset": name} for name in compared}
    systems = chosen.systems(job, variants, changes, "--set")
    settings = {
        "table": describe(table),
        "schema": describe(schema),
        "findings": None if findings is None else describe(findings),
        **job.model_dump(),
        "systems": {name: system.model_dump() for name, system in systems.items()},
    }
    overwrite = options.get("overwrite", False)
    with (
        Run("train", out, settings, overwrite=overwrite, ranks=ranks) as run,
        _logging(logger, run) as opened,
    ):
        dataset = table_dataset(table, job.columns)
        study = Study(run, job, dataset, job.schema_for(schema), findings, logger=opened)
        return chosen.run(study, systems, [job.seed])


@contextmanager
def _logging(logger: Logger | str | None, run: Run) -> Iterator[Logger | None]:
    """The user's logger, told the run's settings at the start and closed at the end."""
    if not logger or not run.ranks.is_first:
        yield None
        return
    opened = _named_logger(logger, run / "logs") if isinstance(logger, str) else logger
    opened.log_hyperparams(run.record["settings"]["systems"])
    status = "failed"
    try:
        yield opened
        status = "success"
    finally:
        opened.finalize(status)


def _named_logger(name: str, folder: Path) -> Logger:
    from pytorch_lightning.loggers import CSVLogger, TensorBoardLogger

    kinds = {"csv": CSVLogger, "tensorboard": TensorBoardLogger}
    if name not in kinds:
        raise InputError(f"No logger {name!r}. {suggest(name, kinds)}")
    try:
        return kinds[name](folder, name="", version="")
    except ModuleNotFoundError:
        raise InputError("--logger tensorboard needs that package. Run `pip install tensorboard`.") from None
