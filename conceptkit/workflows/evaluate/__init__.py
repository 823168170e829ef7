"""`conceptkit evaluate`: tells what it was given, and hands it to what can score it."""

from pathlib import Path
from typing import Any, Unpack

import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.files import PathLike
from conceptkit.core.regions import read_regions
from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.runs.run import Run
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.tables import Table, TableLike
from conceptkit.datasets.dataset import Dataset
from conceptkit.study.earlier_findings import labels_of_run, origin
from conceptkit.study.job import (
    LLM_OPTIONS,
    TABLE_OPTIONS,
    Job,
    Options,
    changes_from,
    describe,
    part_job,
    refuse_unused,
    take_ranks,
)
from conceptkit.study.study import Study
from conceptkit.workflows.evaluate import files as evaluate_files
from conceptkit.workflows.evaluate import ratings as evaluate_ratings
from conceptkit.workflows.evaluate.answers import FileSettings, holds_findings
from conceptkit.workflows.evaluate.readers import compare_readers
from conceptkit.workflows.methods import image_method

_SCHEMA_SUFFIXES = (".yaml", ".yml", ".html", ".htm")


def evaluate(
    subject: Any,
    *tables: TableLike,
    out: PathLike | None = None,
    schema: Schema | PathLike | None = None,
    mapping: PathLike | None = None,
    **options: Unpack[Options],
) -> pd.DataFrame:
    """Score a model, a schema, findings, predictions or ratings, with intervals.

    Args:
        subject: A training run, a schema, findings, or any tool's predictions. The review app's
            `ratings.sqlite`, or the run that holds it, needs no table.
        tables: The last one holds labels (a column per concept), regions or reports. Findings or predictions
            before it are compared with `subject`. If it holds findings too, the result is the readers' agreement.
        out: A folder to write the metrics and the page into.
        schema: Reads the table's reports, to score findings or predictions against them.
        mapping: The table's own vocabulary: `"chexpert"` or a file.
        options: The command's options.

    Returns:
        The contents of `metrics.json`.

    Example::

        conceptkit.evaluate("runs/mine", "other_hospital.csv", by="site")
    """
    ranks = take_ranks(options)
    ratings = evaluate_ratings.find_ratings([subject, *tables])
    if not (tables or ratings):
        raise InputError("Nothing to score against. Name a table of labels, regions or reports.")
    job, changes = part_job(changes_from(options))
    if mapping:
        changes["mapping"] = str(mapping)
    settings = {"inputs": [describe(source) for source in (subject, *tables)], **job.model_dump(), **changes}
    asked = {**options, "schema": schema, "mapping": mapping}
    without_table = [*TABLE_OPTIONS, *LLM_OPTIONS, "encoding", "language", "mapping", "by"]
    with Run("evaluate", out, settings, overwrite=options.get("overwrite", False), ranks=ranks) as run:
        if ratings:
            refuse_unused(asked, [*without_table, "schema"], "ratings are scored without a table")
            return evaluate_ratings.score_ratings(run, job, ratings, changes)
        if hasattr(subject, "predict"):
            raise InputError("Name the model's run folder, or pass the table that its `predict` returns.")
        *others, truth = tables
        is_path = isinstance(subject, str | Path)
        if is_path and ModelFolder.find(subject):
            _refuse_others(others)
            refuse_unused(asked, ["schema"], "a model is scored along its own schema")
            return evaluate_model(_study(run, job, truth), subject, changes)
        if template := _as_schema(subject):
            _refuse_others(others)
            refuse_unused(
                asked, ["schema", "mapping", "by"], "a schema is scored by how well it holds reports"
            )
            from conceptkit.astar.workflow import ASTARMethod  # Other subjects need no torch.

            return ASTARMethod().evaluate(_study(run, job, truth), job.schema_for(template), changes)
        own = FileSettings().updated(changes)
        given = job.schema_for(schema) if schema else None
        if all(map(holds_findings, [subject, *tables])):
            refuse_unused(asked, without_table, "findings are compared without a table")
            return compare_readers(run, job, [subject, *tables], given, own)
        if not schema:
            refuse_unused(asked, [*LLM_OPTIONS, "language"], "reports are read only along a --schema")
        return evaluate_files.score_files(_study(run, job, truth, given), [subject, *others], own)


def evaluate_model(study: Study, run: PathLike, changes: dict[str, Any]) -> pd.DataFrame:
    """Score the model that `run` holds on the study's data."""
    folder = ModelFolder.open(run)
    study.run.note_input("model", folder.path / "weights.safetensors")
    study.given_schema = study.job.schema_for(folder.schema())
    return image_method(folder.method).evaluate(study, folder, changes)


def _as_schema(subject: Any) -> Schema | PathLike | None:
    if isinstance(subject, Schema):
        return subject
    if not isinstance(subject, str | Path):
        return None
    path = Path(subject)
    if (path / "schema.yaml").is_file():
        return path / "schema.yaml"
    is_built_in_name = not path.exists() and path.stem == str(subject)
    return subject if is_built_in_name or path.suffix.lower() in _SCHEMA_SUFFIXES else None


def _refuse_others(others: list[TableLike]) -> None:
    if others:
        raise InputError(
            "A model or schema is scored on one table. To compare models, name their predictions.csv."
        )


def _study(run: Run, job: Job, truth: TableLike, schema: Schema | None = None) -> Study:
    """The data to score against: a table of regions or labels, a run's labels, or CheXlocalize's JSON."""
    if isinstance(truth, str | Path):
        truth = labels_of_run(Path(truth)) or truth
    if isinstance(truth, str | Path) and Path(truth).suffix.lower() == ".json":
        regions = read_regions(truth)
        images = regions[["image", "patient", "split"]].drop_duplicates("image")
        table = Table(images, str(truth))
    else:
        table = job.columns.read(truth)
        if not ("concept" in table and ("x" in table or "mask" in table)):
            return Study.of_table(run, job, table, schema)
        regions = read_regions(table)
    # One row per image, so that the table reads like any other.
    paths = table.paths("image")
    patients = paths.map(regions.groupby("image")["patient"].first())
    kept = {column: table.cells(column) for column in (*job.by, "view") if column in table}
    rows = pd.DataFrame({"id": table.cells("image"), "image": paths, "patient": patients} | kept)
    images = Table(rows.dropna().drop_duplicates("image"), table.name)
    return Study(
        run, job, Dataset(Path(table.name).stem, images, labels=origin(table), regions=regions), schema
    )
