"""A run's folder, and the way back from its `run.json` to the table, schema and model that it used.

Whatever needs torch is imported when it is first used, since that takes longer than opening most runs.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from conceptkit.core.errors import InputError
from conceptkit.core.files import digest, file_digest
from conceptkit.core.progress import log
from conceptkit.core.reports import Columns, Report, read_reports
from conceptkit.core.resources import EXPERIMENTS, locate
from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.runs.ratings import FILE_NAME, Ratings
from conceptkit.core.runs.run import read_record
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import STATUSES, Finding, read_findings
from conceptkit.core.schema.labels import is_label_column, table_labels
from conceptkit.core.tables import Table, read_table
from conceptkit.datasets.dataset import Dataset
from conceptkit.evaluation.decisions import OperatingPoint
from conceptkit.review.lists import ABSENT, PRESENT, status_codes
from conceptkit.review.predictions import PredictionTable
from conceptkit.study.job import Job
from conceptkit.study.study import table_dataset

# Commands whose folder may hold the runs of their stages, or one for each kind of examination.
_WITH_STAGES = ("discover", "run", "induce")


@dataclass
class Source:
    """One run, or one stage of a run. Its files are read once, for all the views that show them."""

    folder: Path
    #: Where the run's table, or its data set's folder, lies now.
    table: Path | None = None
    data: Path | None = None
    #: The run of which this one is a stage.
    parent: Source | None = None

    @cached_property
    def record(self) -> dict[str, Any]:
        """The contents of `run.json`."""
        return read_record(self.folder)

    @property
    def settings(self) -> dict[str, Any]:
        """What the command was called with."""
        return self.record.get("settings", {})

    @property
    def name(self) -> str:
        """The folder's name, after its parent's if it is a stage."""
        own = self.folder.resolve().name
        return f"{self.parent.name}/{own}" if self.parent else own

    @property
    def home(self) -> Path:
        """The folder for ratings and exports. The stages of a run share their parent's."""
        above = self.folder.resolve().parent
        is_stage = (above / "run.json").is_file() and read_record(above).get("command") in _WITH_STAGES
        return Source(above).home if is_stage else self.folder

    def with_stages(self) -> list[Source]:
        """This run, and the runs in its folder if it is made of stages."""
        if self.record.get("command") not in _WITH_STAGES:
            return [self]
        folders = sorted(path.parent for path in self.folder.glob("[!.]*/run.json"))
        return [self, *(Source(folder, self.table, self.data, self) for folder in folders)]

    def has(self, name: str) -> bool:
        """Whether the run wrote this file."""
        return (self.folder / name).is_file()

    def read(self, name: str) -> pd.DataFrame:
        """One of the run's tables, as text. Arrow reads those of our own writing many times faster."""
        path = self.folder / name
        with suppress(pa.ArrowInvalid):  # A spreadsheet may have saved it in another dialect.
            parsing = csv.ParseOptions(newlines_in_values=True)
            with csv.open_csv(path, parse_options=parsing) as head:
                types = csv.ConvertOptions(column_types=dict.fromkeys(head.schema.names, pa.string()))
            frame = csv.read_csv(path, parse_options=parsing, convert_options=types).to_pandas()
            if (
                "id" in frame
                and all(name and name == name.strip() for name in frame)
                and frame["id"].ne("").all()
            ):
                escaped = np.logical_or.reduce([cells.str.startswith("'") for _, cells in frame.items()])
                if escaped.any():
                    frame.loc[escaped] = Table(frame[escaped]).unescaped().frame
                return frame
        table = read_table(path).unescaped()
        return table.frame.rename(columns={table.header("id"): "id"}).astype(str).reset_index(drop=True)

    @cached_property
    def predictions(self) -> PredictionTable:
        """`predictions.csv`, with the images that it names."""
        return PredictionTable(self)

    @cached_property
    def reports(self) -> dict[str, Report]:
        """By id. Empty if the run's table has moved or holds no reports."""
        if (dataset := self.dataset) is None or not dataset.columns.has_text(dataset.table):
            return {}
        return {report.id: report for report in read_reports(dataset.table, dataset.columns)}

    @cached_property
    def patients(self) -> dict[str, str]:
        """The patient of each id."""
        if (dataset := self.dataset) is None:
            return {}
        columns, table = dataset.columns, dataset.table
        return dict(zip(columns.ids(table), columns.patients(table), strict=True))

    @cached_property
    def texts(self) -> pd.Series:
        """By id, each report in lower case, to be searched."""
        joined = ["\n".join(report.texts.values()) for report in self.reports.values()]
        return pd.Series(joined, list(self.reports), dtype=str).str.lower()

    @cached_property
    def findings(self) -> pd.DataFrame:
        """`findings.csv`, with all of its columns."""
        frame = self.read("findings.csv")
        with suppress(KeyError, ValueError):
            if list(frame) == list(Finding._fields) and frame["status"].isin(STATUSES).all():
                return frame.assign(
                    **{edge: pa.array(frame[edge]).cast(pa.int64()) for edge in ("start", "end")}
                )
        return read_findings(self.folder / "findings.csv")

    @cached_property
    def labels(self) -> pd.DataFrame:
        """Ids by concepts: the status codes of `labels.csv`, or else of the table's own concept columns.

        NaN is a label that the table leaves open.
        """
        if self.has("labels.csv"):
            frame = self.read("labels.csv").set_index("id")
            if frame.index.has_duplicates:
                raise InputError(f"labels.csv has the id {frame.index[frame.index.duplicated()][0]!r} twice.")
            names = [name for name in frame if name and not (name.endswith(".value") and name[:-6] in frame)]
            return pd.DataFrame({name: status_codes(frame[name]) for name in names}, frame.index)
        if (dataset := self.dataset) is None:
            return pd.DataFrame()
        table = dataset.table
        concepts = self.predictions.concepts[self.predictions.has_diagnosis :]  # The diagnosis comes first.
        names = [name for name in concepts if name in table and is_label_column(table, name)]
        return ABSENT + (PRESENT - ABSENT) * table_labels(table, dataset.columns.ids(table), names)

    @cached_property
    def diagnoses(self) -> pd.Series:
        """By id, the true diagnosis in the table's column `label`. Empty if there is no usable one."""
        if (dataset := self.dataset) and "label" in dataset.table:
            from conceptkit.medcbr.data.tables import read_labels

            with suppress(InputError):  # `predict` never asked for this column, so it may hold anything.
                return read_labels(dataset.table, dataset.columns.ids(dataset.table))
        return pd.Series()

    @property
    def warnings(self) -> list[str]:
        """What the run itself said of the limits of its results, and what it had to leave out."""
        failures = self.record.get("failures")
        left_out = (
            f"Reports or images that could not be read, and are not shown: {failures}. See failures.csv."
        )
        return [*self.record.get("warnings", []), *([left_out] if failures else [])]

    def path(self, written: object) -> Path:
        """A path of `run.json`, which starts where the command was run."""
        return Path(self.record.get("cwd", ".")) / str(written)

    def file_or_name(self, written: str) -> Path | str:
        """A setting that is either a file or the name of a built-in one."""
        return self.path(written) if self.path(written).is_file() else written

    @cached_property
    def dataset(self) -> Dataset | None:
        """The run's input, or None if it was given in memory or is no longer there."""
        columns = Columns.parse(self.settings.get("columns", {}), self.folder / "run.json")
        if table := self.table or self._recorded_table():
            return table_dataset(table, columns)
        if "experiment" in self.settings:
            from conceptkit.workflows.experiment import Experiment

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

    @property
    def missing_model(self) -> str:
        """Why there is no `model_folder`."""
        return f"the model in {self.settings.get('model')} has moved or was trained again."

    @cached_property
    def model(self) -> Any:
        """The model that made the predictions. Hold `predictions.lock` while using it."""
        from conceptkit.workflows.predict import load

        if self.model_folder is None:
            raise InputError(self.missing_model)
        log.info("Loading the model")
        encoder = self.settings.get("image_encoder")
        moved = {"image_encoder": str(self.path(encoder))} if encoder and self.path(encoder).exists() else {}
        model: Any = load(self.model_folder.path, settings={"image_encoder": encoder} | moved)
        # `predict` may have moved the model to another sensitivity or prevalence.
        return model.at(
            OperatingPoint(**{key: self.settings.get(key) for key in OperatingPoint.model_fields})
        )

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
        # A built-in schema may have changed with an upgrade. Readers who rated it have left a copy.
        for schema in filter(None, [self.named_schema, *self._rated_schemas()]):
            if digest([digest(schema.model_dump())]) == self.record["inputs"].get("schema"):
                return schema
        return None

    @cached_property
    def named_schema(self) -> Schema | None:
        """The schema that the run was given, as it is today."""
        with suppress(InputError):
            job = Job(language=self.settings.get("language"))
            return job.schema_for(self.file_or_name(self.settings.get("schema") or ""))
        return None

    def _rated_schemas(self) -> list[Schema]:
        with suppress(InputError):
            ratings = Ratings(self.home / FILE_NAME)
            rated = [
                ratings.shown(output.id)[0] for output in ratings.outputs() if output.kind == "templates"
            ]
            return [Schema.load(shown["schema"]) for shown in rated]
        return []
