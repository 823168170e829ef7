"""What every adapter returns."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import pandas as pd

from conceptkit.core.reports import Columns
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.tables import Table, read_table
from conceptkit.evaluation.bootstrap import Labels

#: A file of this name marks its folder as generated data.
SYNTHETIC_MARKER = "synthetic.json"


@dataclass(frozen=True)
class Dataset:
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
    #: What the adapter left out and how often, such as images that the data set is known to lack.
    skipped: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of_rows(cls, name: str, rows: pd.DataFrame, folder: Path, **facts: Any) -> Self:
        """From rows that an adapter has gathered in `folder`. `facts` are the other fields."""
        return cls(name, Table(read_table(rows).frame, f"{name} ({folder})", folder), **facts)
