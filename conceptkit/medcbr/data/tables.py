"""What a table says of each case: where its lesion lies, and its diagnosis."""

from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from conceptkit.core.archive import Archive
from conceptkit.core.errors import Failure, InputError
from conceptkit.core.images.decoding import ImageError
from conceptkit.core.parallel import prefetch
from conceptkit.core.regions import BOX_COLUMNS
from conceptkit.core.tables import Table, header_key
from conceptkit.core.training.ranks import ALONE, Ranks
from conceptkit.explain.guideline import Guideline
from conceptkit.medcbr.data.lesions import LesionRegion

NO_LESION = (
    "no mask or box is given, and this model was trained on lesion crops. Give a table with the columns image and "
    "mask, or image, x, y, width and height; or train a model with --set region=whole"
)
#: The column of the readers' own assessments, and the concept under which categories are scored.
CATEGORY = "category"
MAX_CLASSES = 1_000
_UNKNOWN = ("", "na", "n/a", "nan")
# Of 0 and 1, or no and yes, nobody expects the probability of the first, however rare it is.
_AFFIRMATIVE = ("1", "yes", "true", "positive")


def locations(table: Table) -> pd.DataFrame:
    """Per row, the path of its `mask` or "", and its box or NaN."""
    located = pd.DataFrame({"mask": table.paths("mask") if "mask" in table else ""}, table.frame.index)
    has_boxes = all(column in table for column in BOX_COLUMNS)
    return located.assign(
        **{name: table.numbers(name) if has_boxes else float("nan") for name in BOX_COLUMNS}
    )


def has_lesions(table: Table) -> bool:
    """Whether any row has a mask or a box."""
    located = locations(table)
    return bool((located["mask"] != "").any() or located[BOX_COLUMNS].notna().all(axis=1).any())


def with_lesions(archive: Archive, failures: list[Failure], ranks: Ranks = ALONE) -> Archive:
    """The archive's images that have a usable mask or box, with the column `lesion`. Others join `failures`."""

    def attempt(case: tuple[tuple[int, int], list[Any]]) -> LesionRegion | str:
        try:
            return read_lesion(*case)
        except ImageError as error:
            return str(error)

    images = archive.images
    sizes = zip(images["width"], images["height"], strict=True)
    cases = list(zip(sizes, locations(archive.table).loc[images.index].to_numpy().tolist(), strict=True))
    lesions = pd.Series(ranks.spread(partial(prefetch, attempt), cases), images.index, object)
    failed = lesions.map(lambda lesion: isinstance(lesion, str)).astype(bool)
    failures += map(Failure, images["id"][failed], images["image"][failed], lesions[failed], strict=True)
    if failed.all():
        raise InputError(f"{failures[-1].image}: {failures[-1].reason}.")
    return replace(archive, images=images.assign(lesion=lesions)[~failed])


def read_lesion(size: tuple[int, int], place: list[Any]) -> LesionRegion:
    """From an image's size and its row of `locations`. An `ImageError` says why there is none."""
    mask, *box = place
    if mask:
        return LesionRegion.from_mask(mask, size)
    if pd.isna(box).any():
        raise ImageError(NO_LESION)
    return LesionRegion.from_box(box, size)


def read_labels(table: Table, ids: pd.Series) -> pd.Series:
    """The diagnosis of each id that has one, in the commonest spelling of its class."""
    cells = table.cells("label").str.replace(r"^(\d+)[.,]0+$", r"\1", regex=True)
    keys = cells.map(header_key)
    known = ~keys.isin(_UNKNOWN)
    labels = cells[known].groupby(keys).transform(lambda spellings: spellings.mode()[0])
    changed = labels != labels.groupby(ids).transform("first")
    table.refuse(changed, "label", "differs from an earlier row of the same id. Give each lesion its own id.")
    return labels.groupby(ids).first()


def order_classes(labels: pd.Series, guideline: Guideline | None, positive: str | None) -> list[str]:
    """The classes in the model's order: of two, the positive one last."""
    counts = labels.value_counts().sort_index()
    classes = list(counts.index)
    if not 2 <= len(classes) <= MAX_CLASSES or counts.max() < 2:
        raise InputError(
            f"Column 'label' holds {len(classes):,} different diagnoses for {len(labels):,} images. "
            f"It needs between 2 and {MAX_CLASSES:,} classes, each with several images."
        )
    if positive is not None and (len(classes) > 2 or header_key(positive) not in map(header_key, classes)):
        raise InputError(
            f"Setting 'positive' must be one of two labels, but they are: {', '.join(classes[:9])}."
        )
    if len(classes) > 2:
        return classes
    last = list(guideline.labels)[-1] if guideline and guideline.labels else None

    def claim(label: str) -> tuple[bool, bool, bool, int]:
        is_last = guideline is not None and last is not None and guideline.label_for(label) == last
        key = header_key(label)
        return key == header_key(positive or ""), is_last, key in _AFFIRMATIVE, -counts[label]

    return sorted(classes, key=claim)
