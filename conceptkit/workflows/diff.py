"""`conceptkit diff`."""

import pandas as pd

from conceptkit.astar.template.difference import Change, differences
from conceptkit.core.files import PathLike
from conceptkit.core.schema.concepts import Schema
from conceptkit.workflows.schemas import open_schema


def diff(old: Schema | PathLike, new: Schema | PathLike) -> pd.DataFrame:
    """The changes from one schema to another, as `field, change, detail`. Each may be a run's folder."""
    return pd.DataFrame(differences(open_schema(old), open_schema(new)), columns=list(Change._fields))
