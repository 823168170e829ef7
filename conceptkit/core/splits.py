"""Training, validation and test parts. A patient, and every copy of an image, stays in one part."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import Field

from conceptkit.core.archive import Archive
from conceptkit.core.errors import InputError
from conceptkit.core.settings import Settings
from conceptkit.core.tables import Table

MIN_PATIENTS = 10
#: Calibration needs scores that differ.
_MIN_VALIDATION = 2
PART_NAMES = {
    **dict.fromkeys(["train", "training"], "train"),
    **dict.fromkeys(["validation", "validate", "valid", "val", "dev"], "validation"),
    **dict.fromkeys(["test", "testing"], "test"),
}


class SplitSettings(Settings):
    """How patients are divided into training, validation and test parts."""

    #: Shares of the patients. A `split` column in the table takes their place.
    validation: float = Field(default=0.1, gt=0, le=0.4)
    test: float = Field(default=0.1, ge=0, le=0.5)
    #: More than one: every patient is tested once, by a model that never saw them.
    folds: int = Field(default=1, ge=1)
    #: A column of dates: the patients first seen latest are tested, and those before them validate.
    date_column: str | None = None


class Split(NamedTuple):
    """The images of each part. No patient is in two."""

    train: Archive
    validation: Archive
    test: Archive


def make_splits(
    archive: Archive, settings: SplitSettings, seed: int, strata: Sequence[object] | None = None
) -> list[Split]:
    """One split per fold, whatever the order of the rows. `strata`, one per image, are spread evenly.

    Patients whose `split` cell says "extra" train in every fold, and are never validated or tested.
    """
    extra = np.zeros(len(archive), bool)
    if "split" in archive.table:
        marked = archive.cells("split").str.lower() == "extra"
        extra = marked.groupby(linked_groups(archive.images)).transform("any").to_numpy()
    own_strata = None if strata is None else np.asarray(strata, object)[~extra]
    splits = []
    for own_parts in _parts(archive.subset(~extra), settings, seed, own_strata):
        parts = np.full(len(archive), "train", object)
        parts[~extra] = own_parts
        splits.append(Split(*(archive.subset(parts == name) for name in Split._fields)))
    return splits


def _parts(
    archive: Archive, settings: SplitSettings, seed: int, strata: NDArray[np.object_] | None
) -> list[NDArray[np.object_]]:
    """Per fold, each image's part."""
    group = linked_groups(archive.images)
    count = len(set(group))
    if count < max(MIN_PATIENTS, 2 * settings.folds):
        raise InputError(
            f"{archive.table.name}: {count} distinct patients with images are too few to split. "
            f"At least {max(MIN_PATIENTS, 2 * settings.folds)} are needed."
        )
    if settings.date_column:
        rank = _dates(archive, settings.date_column).groupby(group).min().rank(method="first").to_numpy() - 1
    else:
        rank = _shuffled_rank(group, strata, seed)

    if settings.folds > 1:
        fold = rank * settings.folds // count
        layouts = [np.where(fold == index, "test", "train") for index in range(settings.folds)]
    elif "split" in archive.table and not settings.date_column and (archive.cells("split") != "").any():
        layouts = [_given_parts(archive, group)]
    else:
        layouts = [np.where(rank >= count - np.ceil(settings.test * count), "test", "train")]
    return [_with_validation(layout, rank, settings.validation)[group] for layout in layouts]


def held_out_rows(table: Table) -> pd.Series:
    """Which rows a `split` column marks as test; all of them, where it marks none."""
    if "split" in table and (test := table.cells("split").str.lower().map(PART_NAMES) == "test").any():
        return test
    return pd.Series(True, table.frame.index)


def linked_groups(images: pd.DataFrame) -> NDArray[np.int64]:
    """Number the images so that those of one patient, and of patients who share an image, agree."""
    from scipy import sparse

    patient, _ = pd.factorize(images["patient"], sort=True)
    copy, _ = pd.factorize(images["digest"])
    owns = sparse.csr_array((np.ones(len(images)), (patient, copy)))
    return sparse.csgraph.connected_components(owns @ owns.T, directed=False)[1][patient]


def _shuffled_rank(
    group: NDArray[np.int64], strata: NDArray[np.object_] | None, seed: int
) -> NDArray[np.float64]:
    """A random order of the groups in which any stretch holds each stratum in proportion."""
    draw = pd.Series(np.random.default_rng(seed).random(group.max() + 1))
    if strata is not None:
        within = draw.groupby(pd.Series(list(strata)).groupby(group).max())
        draw = (within.rank() - 0.5) / within.transform("size")
    return draw.rank(method="first").to_numpy() - 1


def _with_validation(
    layout: NDArray[np.str_], rank: NDArray[np.float64], share: float
) -> NDArray[np.object_]:
    parts = layout.astype(object)
    if "validation" not in parts:
        training = np.flatnonzero(parts == "train")
        count = min(max(_MIN_VALIDATION, int(np.ceil(share * len(parts)))), len(training) // 2)
        parts[training[np.argsort(-rank[training])[:count]]] = "validation"
    return parts


def _given_parts(archive: Archive, group: NDArray[np.int64]) -> NDArray[np.str_]:
    table = archive.table
    parts = archive.cells("split").str.lower().map(PART_NAMES)
    table.refuse(parts.isna(), "split", "is not a part. Write train, validation or test.")
    for owner, cause in ((archive.images["patient"], "patient is"), (group, "image has an identical copy")):
        crossing = parts != parts.groupby(owner).transform("first")
        fix = "Keep them together, or remove the column to split by patient."
        table.refuse(crossing, "split", f"would leak: this row's {cause} in another part. {fix}")
    layout = parts.groupby(group).first().to_numpy()
    if (layout == "train").sum() < 2:
        raise InputError(
            f"{table.name}, column 'split': fewer than two patients are marked train. Mark more."
        )
    return layout


def _dates(archive: Archive, column: str) -> pd.Series:
    cells = archive.cells(column)
    iso = cells.str.replace(r"^(\d\d?)\.(\d\d?)\.(\d{4})", r"\3-\2-\1", regex=True)
    dates = pd.to_datetime(iso, format="ISO8601", errors="coerce", utc=True)
    archive.table.refuse(dates.isna(), column, "is not an unambiguous date. Write it as 2024-03-31.")
    return dates
