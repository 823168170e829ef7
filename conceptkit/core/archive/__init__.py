"""The images of a table, checked and tied to their examinations and patients."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd

from conceptkit.core.archive.facts import Facts, inspect_images
from conceptkit.core.cache import Cache
from conceptkit.core.errors import Failure, InputError
from conceptkit.core.reports import Columns
from conceptkit.core.resources import TEMPLATES
from conceptkit.core.settings import read_yaml
from conceptkit.core.tables import Table, header_key
from conceptkit.core.training.ranks import ALONE, Ranks

if TYPE_CHECKING:
    from conceptkit.core.encoders.tokens import ImageTokens


class Encoding(NamedTuple):
    """Whose tokens will be needed for which examinations, so that checking and encoding share one decoding."""

    sources: Sequence[ImageTokens]
    ids: Collection[str]


@dataclass(frozen=True)
class Archive:
    """A table with its readable images, and a failure for each of the others."""

    table: Table
    #: One row per readable image, under the table's row numbers: `id`, `patient`, `view`, `image` (as
    #: written), `path`, `digest` (of the pixels), `width` and `height`.
    images: pd.DataFrame
    failures: list[Failure]

    def __len__(self) -> int:
        return len(self.images)

    def subset(self, chosen: pd.Series | np.ndarray) -> Archive:
        """The same archive with only the images that the mask `chosen` marks."""
        return replace(self, images=self.images[chosen])

    def cells(self, column: str, option: str = "") -> pd.Series:
        """Any column of the table, for these images."""
        return self.table.cells(column, option).loc[self.images.index]

    @property
    def views(self) -> list[str]:
        """The projections that the table names."""
        return sorted(set(self.images["view"]) - {""})


def list_images(table: Table, columns: Columns) -> pd.DataFrame:
    """`id`, `view`, `image` and `path` of each row. No file is opened."""
    views = table.cells("view").map(canonical_view) if "view" in table else ""
    images = table.cells("image", "--image-column")
    return pd.DataFrame(
        {"id": columns.ids(table), "view": views, "image": images, "path": table.paths("image")}
    )


def read_archive(
    table: Table,
    columns: Columns,
    cache: Cache | None = None,
    encoding: Encoding | None = None,
    ranks: Ranks = ALONE,
) -> Archive:
    """Check every image. Missing and unreadable ones become failures; rows that name none are left out."""
    rows = list_images(table, columns).assign(patient=columns.patients(table))
    rows = rows[rows["path"] != ""]
    if rows.empty:
        raise InputError(f"{table.name}: no usable rows, since column 'image' is empty. Fill in the paths.")
    sources, ids = encoding or ((), ())
    wanted = set(rows.loc[rows["id"].isin(ids), "path"])
    outcomes = inspect_images(rows["path"].tolist(), cache or Cache(), sources, wanted, ranks)
    failures = [
        Failure(id, image, outcome)
        for id, image, outcome in zip(rows["id"], rows["image"], outcomes, strict=True)
        if isinstance(outcome, str)
    ]
    if len(failures) == len(rows):
        raise InputError(
            f"{table.name}: no usable rows, since no image can be read (row {rows.index[0]}, "
            f"{rows['path'].iloc[0]!r}: {failures[0].reason}). Paths are absolute or relative to the table."
        )
    images = rows[[not isinstance(outcome, str) for outcome in outcomes]]
    facts = [outcome for outcome in outcomes if not isinstance(outcome, str)]
    return Archive(table, images.join(pd.DataFrame(facts, images.index, Facts._fields)), failures)


@cache
def canonical_view(view: str) -> str:
    """One name for the spellings of a projection: "PA" and "Frontal" are both "frontal"."""
    synonyms = read_yaml(TEMPLATES / "views.yaml")
    return next((name for name, words in synonyms.items() if header_key(view) in words), header_key(view))
