"""What every adapter returns."""

from dataclasses import dataclass, field

import pandas as pd

from conceptkit.core.reports import Columns
from conceptkit.core.tables import Table
from conceptkit.evaluation.bootstrap import Labels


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
    #: What the adapter left out and how often, such as images that the data set is known to lack.
    skipped: dict[str, int] = field(default_factory=dict)
