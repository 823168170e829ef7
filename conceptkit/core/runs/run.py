"""A command's output folder: written whole or not at all, and never over earlier results unasked."""

import functools
import json
import platform
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

import pandas as pd

from conceptkit.core.errors import Failure, InputError
from conceptkit.core.files import PathLike, digest, file_digest, write_json
from conceptkit.core.progress import log
from conceptkit.core.runs import staging
from conceptkit.core.tables import Table, write_csv
from conceptkit.core.training.ranks import ALONE, Ranks

#: The version of `run.json`, and of the CSV and JSON files beside it.
FORMAT_VERSION = 1

_LIBRARIES = {"numpy": "numpy", "pandas": "pandas", "torch": "torch", "transformers": "transformers"}


class Run:
    """Files are written under `run / name` and move into `out` when the `with` block ends well.

    Without `out` they are discarded, for callers who want only the returned objects. So are the files of
    every rank but the first, unless they lie under `shared`. Only one command writes to `out` at a time.
    """

    def __init__(
        self,
        command: str,
        out: PathLike | None,
        settings: Mapping[str, Any],
        *,
        overwrite: bool = False,
        ranks: Ranks = ALONE,
    ) -> None:
        self.out = None if out is None else Path(out)
        self.overwrite, self.ranks = overwrite, ranks
        self.failures: list[Failure] = []
        #: What `run.json` holds. Workflows add counts and usage, never a patient's data.
        self.record: dict[str, Any] = {
            "format_version": FORMAT_VERSION,
            "command": command,
            "started": datetime.now(UTC).isoformat(timespec="seconds"),
            "cwd": str(Path.cwd()),
            "settings": json.loads(json.dumps(settings, default=str)),
            "ranks": ranks.count,
            "inputs": {},
            "seconds": {},
            "summary": [],
            "warnings": [],
        }
        self._began = time.perf_counter()
        self._earlier: dict[str, Any] = {}
        self._skipped: dict[str, list[object]] = {}
        self._last_writes: list[Callable[[], None]] = []

    def __enter__(self) -> Self:
        with ExitStack() as held:
            if out := self.out:
                self._earlier = self.ranks.on_first(lambda: self._take_folder(out, held))
            folders = self.ranks.gather(lambda: staging.stage(self.out))
            self._staging, self.shared = folders[self.ranks.rank], folders[0]
            self._held = held.pop_all()
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        if error_type is None and self.failures:
            where = (
                f"see {self.out / 'failures.csv'}" if self.out else f"the first: {self.failures[0].reason}"
            )
            log.warning(
                "Records that failed and are left out of the results: %d; %s", len(self.failures), where
            )
        with self._held:
            if error_type is None and self.out:
                self.ranks.gather(self._write_record)
                self.ranks.on_first(functools.partial(staging.publish, self._staging, self.out))
            shutil.rmtree(self._staging, ignore_errors=True)

    @property
    def progress(self) -> Path | None:
        """A folder that outlasts a kill, and goes when the run ends well."""
        return self.out and staging.progress_folder(self.out)

    def __truediv__(self, name: str) -> Path:
        return self._staging / name

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        """Time one step. Steps of the same name add up."""
        seconds = self.record["seconds"]
        if name not in seconds:
            log.info("%s", name)
        began = time.perf_counter()
        yield
        seconds[name] = round(seconds.get(name, 0) + time.perf_counter() - began, 3)

    def say(self, line: str) -> None:
        """Add a line to the summary that ends the command."""
        self.record["summary"].append(line)

    def warn(self, line: str) -> None:
        """Say something that limits the results. It also heads `report.html`, so it must name no patient."""
        if line not in self.record["warnings"]:
            self.record["warnings"].append(line)
            self.say(line)

    def skip(self, names: Iterable[object], what: str) -> None:
        """Count, and list in `skipped.csv`, the ids, files or rows that were left out on purpose."""
        if listed := list(names):
            self._skipped[what] = listed
            self.record.setdefault("skipped", {})[what] = len(listed)
            self.warn(f"Skipped {len(listed):,}: {what}.")

    def write_last(self, write: Callable[[], None]) -> None:
        """Put off writing a file until everything has been said."""
        self._last_writes.append(write)

    def note_input(self, role: str, source: Table | Path | Iterable[str]) -> None:
        """Record the hash of a table, a file, or a list of hashes."""
        if isinstance(source, Table):
            source = [digest(cells.tolist()) for _, cells in source.frame.items()]
        value = file_digest(source) if isinstance(source, Path) else digest(list(source))
        self.record["inputs"][role] = value
        # Mended images make a retry; any other change makes a new run.
        if (
            not self.overwrite
            and role != "images"
            and self._earlier.get("inputs", {}).get(role, value) != value
        ):
            raise InputError(
                f"{self.out}: holds an earlier run on another {role}. Choose another --out, or pass --overwrite."
            )

    def _take_folder(self, out: Path, held: ExitStack) -> dict[str, Any]:
        """Lock `out`, and return the record of the run in it, if this one may replace that."""
        held.enter_context(staging.locked(out))
        interrupted = staging.complete(out)
        if not (out / "run.json").is_file():
            return {}
        earlier = read_record(out)
        if earlier.get("command") != self.record["command"]:
            raise InputError(f"{out}: holds the results of another command. Choose another --out.")
        if not self.overwrite:
            self._check_repeat(out, earlier, interrupted=interrupted)
        return earlier

    def _check_repeat(self, out: Path, earlier: Mapping[str, Any], *, interrupted: bool) -> None:
        """Without `overwrite`, a call is repeated only to finish it or to retry its failures."""
        if not (earlier["failures"] or interrupted) or earlier["settings"] != self.record["settings"]:
            raise InputError(f"{out}: holds an earlier run. Choose another --out, or pass --overwrite.")

    def _write_record(self) -> None:
        for write in self._last_writes:
            write()
        if self.failures:
            write_csv(pd.DataFrame(self.failures, columns=list(Failure._fields)), self / "failures.csv")
        if skipped := [(str(name), what) for what, names in self._skipped.items() for name in names]:
            write_csv(pd.DataFrame(skipped, columns=["name", "reason"]), self / "skipped.csv")
        files = sorted(path.name for path in self._staging.iterdir())
        loaded = [package for module, package in _LIBRARIES.items() if module in sys.modules]
        self.record["seconds"]["total"] = round(time.perf_counter() - self._began, 3)
        self.record |= {
            "versions": {"python": platform.python_version()}
            | {name: version(name) for name in ["conceptkit", *loaded]},
            "failures": len(self.failures),
            "files": files,
        }
        write_json(self / "run.json", self.record)


def read_record(folder: Path) -> dict[str, Any]:
    """The contents of a run's `run.json`."""
    try:
        return dict(json.loads((folder / "run.json").read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise InputError(
            f"{folder}: has no readable run.json of conceptkit's. Name another folder."
        ) from error
