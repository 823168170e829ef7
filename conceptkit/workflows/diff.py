"""`conceptkit diff`."""

from pathlib import Path

import pandas as pd

from conceptkit.astar.difference import Change, differences
from conceptkit.core.files import PathLike
from conceptkit.core.schema import Schema


def diff(old: Schema | PathLike, new: Schema | PathLike) -> pd.DataFrame:
    """The changes from one schema to another, as `field, change, detail`. Each may be a run's folder."""
    return pd.DataFrame(differences(_load(old), _load(new)), columns=list(Change._fields))


def _load(source: Schema | PathLike) -> Schema:
    is_run = not isinstance(source, Schema) and Path(source, "schema.yaml").is_file()
    return Schema.load(Path(source, "schema.yaml") if is_run else source)  # type: ignore[arg-type]
