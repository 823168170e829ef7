"""What every adapter returns, and how a generated data set is kept on disk."""

import tempfile
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import pandas as pd

from conceptkit.core.cache import Cache
from conceptkit.core.errors import InputError
from conceptkit.core.files import PathLike, file_digest
from conceptkit.core.reports import Columns
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.tables import Table, read_table
from conceptkit.evaluation.bootstrap import Labels

#: A file of this name marks its folder as generated data.
SYNTHETIC_MARKER = "synthetic.json"


@dataclass(frozen=True)
class Dataset:
    """A data set as an ordinary input table, with what its adapter knows about it."""

    name: str
    #: An ordinary input table. Columns named after concepts hold the truth: 1, 0, or empty where unscored.
    table: Table
    columns: Columns = field(default_factory=Columns)
    #: Where the truth came from. Everything made from "generated" data is marked synthetic.
    labels: Labels = "people"
    #: Where findings lie, for scoring only: `image, concept, x, y, width, height, patient`.
    regions: pd.DataFrame | None = None
    #: The schema, for a data set that defines its own concepts.
    schema: Schema | None = None
    #: What the adapter left out, by reason, such as the images that the data set is known to lack.
    left_out: Mapping[str, list[str]] = field(default_factory=dict)

    @property
    def skipped(self) -> dict[str, int]:
        """How many things the adapter left out for each reason."""
        return {reason: len(names) for reason, names in self.left_out.items() if names}

    @classmethod
    def of_rows(cls, name: str, rows: pd.DataFrame, folder: Path, **facts: Any) -> Self:
        """From rows that an adapter has gathered in `folder`. `facts` are the other fields."""
        return cls(name, Table(read_table(rows).frame, f"{name} ({folder})", folder), **facts)


def locate_demo(name: str, sources: Iterable[PathLike]) -> Path:
    """A folder in the cache that changes with the files that make the archive."""
    return Cache().arrays("demo", {"sources": [file_digest(Path(path)) for path in sources]}).folder / name


def fill_folder(folder: Path, generate: Callable[[Path], None]) -> None:
    """Have `generate` fill a new or empty folder, completely or not at all. It must write `SYNTHETIC_MARKER`."""
    if (folder / SYNTHETIC_MARKER).exists():
        raise InputError(f"{folder}: holds a demo archive already. Use it, or name another folder.")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(
            f"{folder}: holds other files. A demo archive needs a new or empty folder. If this is a real data "
            "set, name it in place of the demo (DATASET= with make)."
        )
    folder, was_there = folder.resolve(), folder.exists()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(
        dir=folder if was_there else folder.parent, suffix=".partial"
    ) as scratch:
        partial = Path(scratch) / "archive"
        partial.mkdir(0o700)
        generate(partial)
        try:
            _move(partial, folder, keep=was_there)
        except OSError:
            # Another process may have finished the same archive first.
            if not (folder / SYNTHETIC_MARKER).exists():
                raise


def _move(partial: Path, folder: Path, *, keep: bool) -> None:
    """A folder that the user made is kept, since a shell may be in it. The marker then moves last."""
    if not keep:
        partial.replace(folder)
        return
    for path in sorted(partial.iterdir(), key=lambda path: path.name == SYNTHETIC_MARKER):
        path.replace(folder / path.name)
