"""`conceptkit run`: an experiment file's systems, seeds and folds on one data set."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, Self, Unpack

from pydantic import Field

from conceptkit.core.files import PathLike
from conceptkit.core.reports import Columns
from conceptkit.core.resources import EXPERIMENTS, locate
from conceptkit.core.runs.run import Run
from conceptkit.core.settings import Settings, merge, read_yaml
from conceptkit.datasets.catalog import load_dataset
from conceptkit.datasets.dataset import Dataset
from conceptkit.study.job import Job, Options, changes_from, part_job, resolve
from conceptkit.study.launch import on_ranks
from conceptkit.study.study import Study, table_dataset
from conceptkit.workflows.evaluate import evaluate_model
from conceptkit.workflows.methods import method
from conceptkit.workflows.systems import build_systems


class Experiment(Settings):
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
        own = method(self.method).SETTINGS
        _, common = resolve({}, own, self.settings, source)
        job, _ = resolve(options, own, self.settings)
        variants = {
            name: merge(common, changes or {})
            for name, changes in (self.systems or {self.method: {}}).items()
        }
        return job, build_systems(self.method, job, variants, resolve(options, own)[1], f"{source} or --set")


@on_ranks
def run(
    experiment: PathLike,
    data: PathLike | None = None,
    out: PathLike | None = None,
    *,
    model: PathLike | None = None,
    **options: Unpack[Options],
) -> Any:
    """Run an experiment, by file or built-in name, and return its first system's model or schema.

    Given a trained `model`, here or in the file, it scores that on the data set and returns the metrics.
    """
    path = locate(experiment, EXPERIMENTS)
    plan = Experiment.load(path)
    overwrite = options.get("overwrite", False)
    settings: dict[str, Any] = {"experiment": str(experiment), "data": data}
    if trained := model or plan.model:
        job, changes = part_job(merge(merge({}, plan.settings if plan.model else {}), changes_from(options)))
        with Run("run", out, settings | {"model": trained} | job.model_dump(), overwrite=overwrite) as folder:
            return evaluate_model(_study(folder, job, plan, path, data), trained, changes)

    job, systems = plan.resolve(options, path)
    seeds = [job.seed] if "seed" in changes_from(options) else plan.seeds
    settings |= job.model_dump() | {
        "systems": {name: system.model_dump() for name, system in systems.items()}
    }
    open_run: Callable[..., Run] = Run
    if plan.method == "discover":
        from conceptkit.workflows.discover.stages import resumable_run as open_run
    with open_run("run", out, settings, overwrite=overwrite) as folder:
        return method(plan.method).run(_study(folder, job, plan, path, data), systems, seeds)


def _study(folder: Run, job: Job, plan: Experiment, path: Path, data: PathLike | None) -> Study:
    folder.note_input("experiment", path)
    schema = None
    if plan.schema_source:
        beside = path.parent / plan.schema_source
        schema = job.schema_for(beside if beside.is_file() else plan.schema_source)
    dataset = plan.open_dataset(path, data, job.columns)
    return Study(folder, job, dataset, schema or dataset.schema)
