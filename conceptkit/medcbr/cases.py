"""What a table says of each case: where its lesion lies, and its diagnosis."""

from collections.abc import Iterator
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
from conceptkit.core.training import ranks
from conceptkit.explain.guideline import Guideline
from conceptkit.medcbr.lesions import Lesion

NO_LESION = "no mask or box is given, and this model was trained on lesion crops"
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
    located = locations(table)
    return bool((located["mask"] != "").any() or located[BOX_COLUMNS].notna().all(axis=1).any())


def with_lesions(archive: Archive, failures: list[Failure]) -> Archive:
    """Add the column `lesion`. An image without a usable mask or box is appended to `failures`."""
    return replace(archive, images=pd.concat(stream_lesions(archive, failures, len(archive))))


def stream_lesions(archive: Archive, failures: list[Failure], size: int) -> Iterator[pd.DataFrame]:
    """The images of `with_lesions`, at most `size` at a time."""
    located, earlier = locations(archive.table), len(failures)
    for start in range(0, len(archive), size):
        images = archive.images[start : start + size]
        sizes = zip(images["width"], images["height"], strict=True)
        places = list(zip(sizes, located.loc[images.index].to_numpy().tolist(), strict=True))
        lesions = pd.Series(ranks.spread(partial(prefetch, _lesion), places), images.index, object)
        failed = lesions.map(lambda lesion: isinstance(lesion, str)).astype(bool)
        failures += map(Failure, images["id"][failed], images["image"][failed], lesions[failed], strict=False)
        if not failed.all():
            yield images.assign(lesion=lesions)[~failed]
    if len(failures) - earlier == len(archive):
        raise InputError(
            f"{failures[earlier].image}: {failures[earlier].reason}. Give a table with the columns image and "
            "mask, or image, x, y, width and height; or train a model with --set region=whole."
        )


def _lesion(place: tuple[tuple[int, int], list[Any]]) -> Lesion | str:
    """From an image's size and its row of `locations`; or why there is none."""
    size, (mask, *box) = place
    try:
        if mask:
            return Lesion.from_mask(mask, size)
        return NO_LESION if pd.isna(box).any() else Lesion.from_box(box, size)
    except ImageError as error:
        return str(error)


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
