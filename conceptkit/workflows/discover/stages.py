"""Ordinary run folders inside a discovery's, each made again only when what it rests on has changed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd

from conceptkit.core.archive import Archive
from conceptkit.core.errors import InputError
from conceptkit.core.files import digest, file_digest
from conceptkit.core.progress import log
from conceptkit.core.regions import BOX_COLUMNS
from conceptkit.core.runs import staging
from conceptkit.core.runs.run import Run, read_record
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.tables import Table, header_key
from conceptkit.study.study import Study

#: The columns that training reads, besides those the user names.
TRAINING_COLUMNS = ("image", "view", "label", "mask", *BOX_COLUMNS)
_CORRECTABLE = ("findings.csv", "labels.csv")


class ResumableRun(Run):
    """A run that may follow one with the same settings without `--overwrite`, unless that loses an edit."""

    def _check_repeat(self, out: Path, earlier: Mapping[str, Any], *, interrupted: bool) -> None:
        if earlier["settings"] != self.record["settings"]:
            raise InputError(
                f"{out}: holds a run with other settings. Choose another --out, or pass --overwrite."
            )
        for name, written in earlier.get("written", {}).items():
            if (path := out / Path(name).name).is_file() and file_digest(path) != written:
                raise InputError(
                    f"{path}: was edited, and running again would replace it. Move it out of this folder "
                    "(`train --findings` takes corrected findings), or pass --overwrite."
                )


def note_written(run: Run) -> None:
    """Let the next `ResumableRun` tell whether the user has corrected these files."""
    run.record["written"] = {name: file_digest(run / name) for name in _CORRECTABLE}


@dataclass
class Stages:
    """Runs on the data of `study`, all with one split."""

    study: Study
    folder: Path
    #: By patient: train, validation or test.
    parts: pd.Series

    @cached_property
    def table(self) -> Table:
        """The study's table with the split, and without columns that could pass for a concept's labels."""
        table, columns = self.study.dataset.table, self.study.dataset.columns
        wanted = [columns.id, columns.patient, *columns.text, *self.study.job.by, *TRAINING_COLUMNS]
        headers = dict.fromkeys(
            table.header(name) for name in wanted if name in table and header_key(name) != "split"
        )
        parts = columns.patients(table).map(self.parts).fillna("")
        return replace(table, frame=table.frame[list(headers)].assign(split=parts))

    @cached_property
    def archive(self) -> Archive:
        """The images of the patients in the split. The unreadable ones are the whole run's failures."""
        archive = replace(self.study.archive, table=self.table, failures=[])
        return archive.subset(archive.images["patient"].isin(self.parts.index))

    def ids(self, part: str) -> list[str]:
        """The examinations of the patients in `part`."""
        ids = self.study.dataset.columns.ids(self.table)
        return ids[self.table.cells("split") == part].unique().tolist()

    def run(
        self,
        name: str,
        command: str,
        rests_on: object,
        work: Callable[[Study], object],
        schema: Schema | None = None,
        findings: Path | None = None,
    ) -> Path:
        """Have `work` fill the folder `name`, unless it holds a whole result for the same `rests_on`."""
        out, parent = self.folder / name, self.study
        key = digest([version("conceptkit"), rests_on])
        earlier, is_whole = parent.ranks.on_first(lambda: _earlier_stage(out))
        if is_whole and earlier.get("stage_key") == key:
            log.info("Up to date: %s", out)
            parent.run.record.setdefault("reused", []).append(self._place(out))
            self._pass_on_warnings(out, earlier)
            return out

        job = parent.job.updated({"split": {"folds": 1, "date_column": None}})
        settings = parent.run.record["settings"] | job.model_dump()
        with (
            parent.run.stage(f"Stage {self._place(out)}"),
            Run(command, out, settings, overwrite="stage_key" in earlier, ranks=parent.ranks) as run,
        ):
            run.record["stage_key"] = key
            dataset = replace(parent.dataset, table=self.table, regions=None, left_out={})
            study = Study(run, job, dataset, schema, findings, parent.cache)
            study.towers, study.client = parent.towers, parent.client
            study.archive = self.archive
            work(study)
        known = set(parent.run.failures)
        parent.run.failures += [failure for failure in run.failures if failure not in known]
        self._pass_on_warnings(out, run.record)
        return out

    def _pass_on_warnings(self, out: Path, record: Mapping[str, Any]) -> None:
        """What limits the stages that the folder's own models come from limits the whole result."""
        run = self.study.run
        for line in record.get("warnings", ()) if out.parent == home(run) else ():
            if not any(said.endswith(line) for said in run.record["warnings"]):
                run.warn(f"In {out.name}/: {line}")

    def _place(self, out: Path) -> str:
        return out.relative_to(home(self.study.run)).as_posix()


def _earlier_stage(out: Path) -> tuple[dict[str, Any], bool]:
    """The record of what the folder holds, and whether that is a whole result."""
    staging.complete(out)
    record = read_record(out) if (out / "run.json").is_file() else {}
    return record, record.get("failures") == 0 and all((out / file).exists() for file in record["files"])


def home(run: Run) -> Path:
    """Where the stages lie: straight in `--out`, so that they outlast a kill."""
    return run.out or run.shared / "stages"
