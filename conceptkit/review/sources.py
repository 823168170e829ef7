"""A run's folder, and the way back from its `run.json` to the table, schema and model that it used."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from conceptkit.core.errors import InputError
from conceptkit.core.files import digest, file_digest
from conceptkit.core.progress import log
from conceptkit.core.reports import Columns
from conceptkit.core.resources import EXPERIMENTS, locate
from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.runs.run import read_record
from conceptkit.core.schema.concepts import Schema
from conceptkit.datasets.dataset import Dataset
from conceptkit.study.job import Job
from conceptkit.study.study import table_dataset
from conceptkit.workflows.experiment import Experiment
from conceptkit.workflows.predict import load

# Commands whose folder may hold the runs of their stages.
_WITH_STAGES = ("discover", "run")


@dataclass
class Source:
    folder: Path
    #: Where the run's table, or its data set's folder, lies now.
    table: Path | None = None
    data: Path | None = None
    #: The run of which this one is a stage.
    parent: Source | None = None

    @cached_property
    def record(self) -> dict[str, Any]:
        return read_record(self.folder)

    @property
    def settings(self) -> dict[str, Any]:
        return self.record.get("settings", {})

    @property
    def name(self) -> str:
        own = self.folder.resolve().name
        return f"{self.parent.name}/{own}" if self.parent else own

    @property
    def home(self) -> Path:
        """The folder for ratings and exports. The stages of a run share their parent's."""
        above = self.folder.resolve().parent
        is_stage = (above / "run.json").is_file() and read_record(above).get("command") in _WITH_STAGES
        return above if is_stage else self.folder

    def with_stages(self) -> list[Source]:
        if self.record.get("command") not in _WITH_STAGES:
            return [self]
        folders = sorted(path.parent for path in self.folder.glob("[!.]*/run.json"))
        return [self, *(Source(folder, self.table, self.data, self) for folder in folders)]

    def has(self, name: str) -> bool:
        return (self.folder / name).is_file()

    def path(self, written: object) -> Path:
        """A path of `run.json`, which starts where the command was run."""
        return Path(self.record.get("cwd", ".")) / str(written)

    def file_or_name(self, written: str) -> Path | str:
        return self.path(written) if self.path(written).is_file() else written

    @cached_property
    def dataset(self) -> Dataset | None:
        """The run's input, or None if it was given in memory or is no longer there."""
        columns = Columns.parse(self.settings.get("columns", {}), self.folder / "run.json")
        if table := self.table or self._recorded_table():
            return table_dataset(table, columns)
        if "experiment" in self.settings:
            path = locate(self.file_or_name(self.settings["experiment"]), EXPERIMENTS)
            data = self.data or (self.settings.get("data") and self.path(self.settings["data"]))
            return Experiment.load(path).open_dataset(path, data, columns)
        return self.parent.dataset if self.parent else None

    def _recorded_table(self) -> Path | None:
        named = [self.path(self.settings[key]) for key in ("table", "reports") if self.settings.get(key)]
        return next((path for path in named if path.exists()), None)

    @cached_property
    def model_folder(self) -> ModelFolder | None:
        """The run's own model, or the one it was given if that is still the same."""
        if ModelFolder.find(self.folder):
            return ModelFolder.open(self.folder)
        if self.settings.get("model") and (path := ModelFolder.find(self.path(self.settings["model"]))):
            with suppress(OSError):
                if file_digest(path / "weights.safetensors") == self.record["inputs"].get("model"):
                    return ModelFolder.open(path)
        return None

    @cached_property
    def model(self) -> Any:
        if self.model_folder is None:
            raise InputError(f"the model in {self.settings.get('model')} has moved or was trained again.")
        log.info("Loading the model")
        encoder = self.settings.get("image_encoder")
        moved = {"image_encoder": str(self.path(encoder))} if encoder and self.path(encoder).exists() else {}
        return load(self.model_folder.path, settings={"image_encoder": encoder} | moved)

    @property
    def is_cross_validated(self) -> bool:
        """Then each prediction came from a fold's model, and the one that was kept has seen every patient."""
        return (
            ModelFolder.find(self.folder) is not None and self.settings.get("split", {}).get("folds", 1) > 1
        )

    @cached_property
    def schema(self) -> Schema | None:
        """The schema that the run used. A file that has been changed since does not count."""
        if self.model_folder:
            return self.model_folder.schema()
        with suppress(InputError):
            job = Job(language=self.settings.get("language"))
            schema = job.schema_for(self.file_or_name(self.settings.get("schema") or ""))
            if digest([digest(schema.model_dump())]) == self.record["inputs"].get("schema"):
                return schema
        return None
