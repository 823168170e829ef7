"""`conceptkit run`: an experiment file's systems, seeds and folds on one data set."""

from dataclasses import replace
from pathlib import Path
from typing import Any, Self, Unpack

import pandas as pd
from pydantic import Field

from conceptkit.core.files import PathLike
from conceptkit.core.reports import Columns
from conceptkit.core.resources import EXPERIMENTS, locate
from conceptkit.core.runs.run import Run
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.settings import Settings, merge, read_yaml
from conceptkit.datasets.catalog import load_dataset
from conceptkit.datasets.dataset import Dataset
from conceptkit.study.job import Job, Options, changes_from, part_job, resolve, take_ranks
from conceptkit.study.model import ImageModel
from conceptkit.study.study import Study, table_dataset
from conceptkit.workflows.evaluate import evaluate_model
from conceptkit.workflows.methods import method


class Experiment(Settings):
    """An experiment file: a method, a data set, and the systems to compare on it."""

    description: str = ""
    method: str
    #: A data set's adapter by name, or a table, relative to the experiment file.
    dataset: str
    #: A built-in schema, or a file relative to the experiment file. Some data sets bring their own.
    schema_source: str | None = Field(default=None, alias="schema")
    #: A trained run to score on the data set, in place of training. Its `settings` are those of `evaluate`.
    model: str | None = None
    seeds: list[int] = Field(default=[0], min_length=1)
    #: For every system, with the keys of `--set`.
    settings: dict[str, Any] = Field(default_factory=dict)
    #: Each system's own changes, and the `preset` it starts from. The first is the one that is kept.
    systems: dict[str, dict[str, Any] | None] = Field(default_factory=dict)

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls.parse(read_yaml(path), path)

    def open_dataset(self, path: Path, data: PathLike | None, columns: Columns) -> Dataset:
        """`path` is this experiment's file, and `data` where its table or data set lies instead."""
        if (table := path.parent / self.dataset).is_file():
            return table_dataset(data or table, columns)
        dataset = load_dataset(self.dataset, Path(data) if data else None)
        return replace(dataset, columns=dataset.columns.updated(columns.model_dump(exclude_defaults=True)))

    def resolve(self, options: Options, source: object = "experiment") -> tuple[Job, dict[str, Settings]]:
        """The job and each system's settings. `options` win over the file."""
        own = method(self.method).settings
        _, common = resolve({}, own, self.settings, source)
        job, _ = resolve(options, own, self.settings)
        variants = {
            name: merge(common, changes or {})
            for name, changes in (self.systems or {self.method: {}}).items()
        }
        return job, method(self.method).systems(job, variants, resolve(options, own)[1], f"{source} or --set")


def run(
    experiment: PathLike,
    data: PathLike | None = None,
    out: PathLike | None = None,
    *,
    model: PathLike | None = None,
    **options: Unpack[Options],
) -> ImageModel | Schema | pd.DataFrame:
    """Train and score an experiment's systems on the same folds.

    Args:
        experiment: Its file, or a built-in name such as `"radprism-demo"`.
        data: Where its data set or table lies.
        out: The folder to write into.
        model: A trained run to score on the data set, in place of training. The file may name one too.
        options: The command's options, which win over the file.

    Returns:
        The first system's model or schema; given a trained model, the rows of `metrics.json`.

    Example::

        model = conceptkit.run("radprism-openi", "downloads/openi", "runs/openi")
    """
    ranks = take_ranks(options)
    path = locate(experiment, EXPERIMENTS)
    plan = Experiment.load(path)
    overwrite = options.get("overwrite", False)
    settings: dict[str, Any] = {"experiment": str(experiment), "data": data}
    if trained := model or plan.model:
        job, changes = part_job(merge(merge({}, plan.settings if plan.model else {}), changes_from(options)))
        with Run(
            "run", out, settings | {"model": trained} | job.model_dump(), overwrite=overwrite, ranks=ranks
        ) as folder:
            return evaluate_model(_study(folder, job, plan, path, data), trained, changes)

    job, systems = plan.resolve(options, path)
    seeds = [job.seed] if "seed" in changes_from(options) else plan.seeds
    settings |= job.model_dump() | {
        "systems": {name: system.model_dump() for name, system in systems.items()}
    }
    chosen = method(plan.method)
    with chosen.open_run("run", out, settings, overwrite=overwrite, ranks=ranks) as folder:
        return chosen.run(_study(folder, job, plan, path, data), systems, seeds)


def _study(folder: Run, job: Job, plan: Experiment, path: Path, data: PathLike | None) -> Study:
    folder.note_input("experiment", path)
    schema = None
    if plan.schema_source:
        beside = path.parent / plan.schema_source
        schema = job.schema_for(beside if beside.is_file() else plan.schema_source)
    dataset = plan.open_dataset(path, data, job.columns)
    return Study(folder, job, dataset, schema or dataset.schema)
