"""A table's images with their lesions and diagnoses."""

from dataclasses import replace
from typing import Any

import pandas as pd
from PIL import Image

from conceptkit.core.archive import Archive
from conceptkit.core.errors import Failure, InputError
from conceptkit.core.images import ImageError, read_image
from conceptkit.core.parallel import prefetch
from conceptkit.core.regions import BOX_COLUMNS
from conceptkit.core.tables import Table, header_key
from conceptkit.explain.guideline import Guideline
from conceptkit.medcbr.lesions import Lesion

NO_LESION = "no mask or box is given, and this model was trained on lesion crops"
MAX_CLASSES = 1_000
_SHOWN_SIDE, _SHOWN_SCALE = 448, 2.0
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
    located = locations(table)
    return bool((located["mask"] != "").any() or located[BOX_COLUMNS].notna().all(axis=1).any())


def with_lesions(archive: Archive) -> Archive:
    """Add the column `lesion`. An image without a usable mask or box becomes a failure."""
    images, located = archive.images, locations(archive.table).loc[archive.images.index]

    def find(rows: tuple[Any, Any]) -> Lesion | str:
        image, (mask, *box) = rows
        try:
            if mask:
                return Lesion.from_mask(mask, (image.width, image.height))
            return NO_LESION if pd.isna(box).any() else Lesion.from_box(box, (image.width, image.height))
        except ImageError as error:
            return str(error)

    rows = zip(images.itertuples(), located.itertuples(index=False), strict=True)
    lesions = pd.Series(list(prefetch(find, rows)), images.index, object)
    failed = lesions.map(lambda lesion: isinstance(lesion, str)).astype(bool)
    if failed.all():
        raise InputError(
            f"{images['image'].iloc[0]}: {lesions.iloc[0]}. Give a table with the columns image and mask, or "
            "image, x, y, width and height; or train a model with --set region=whole."
        )
    failures = list(map(Failure, images["id"][failed], images["image"][failed], lesions[failed]))
    return replace(
        archive, images=images.assign(lesion=lesions)[~failed], failures=archive.failures + failures
    )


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


def shown(row: Any) -> Image.Image:
    """A row's image, or its lesion with some surroundings, in 8 bits for a page or a language model."""
    image = read_image(row.path)
    if lesion := getattr(row, "lesion", None):
        image = image.crop(lesion.crop(_SHOWN_SCALE))
    image = image.point(lambda value: value * 255).convert("L") if image.mode == "F" else image
    image.thumbnail((_SHOWN_SIDE, _SHOWN_SIDE))
    return image
