"""Where findings lie in images: boxes, mask images or run-length masks. For scoring, never for training."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from pycocotools import mask as coco
from pydantic import BaseModel, Field, PositiveInt, TypeAdapter, ValidationError

from conceptkit.core.errors import InputError
from conceptkit.core.files import PathLike, read_text
from conceptkit.core.images.decoding import MAX_PIXELS, ImageError, find_images, mirrored_axes, read_image
from conceptkit.core.splits import PART_NAMES
from conceptkit.core.tables import Table, read_table

COLUMNS = ["image", "concept", "patient", "split", "region"]
BOX_COLUMNS = ["x", "y", "width", "height"]


class Box(NamedTuple):
    """In the original image's pixels, from its top left corner."""

    x: float
    y: float
    width: float
    height: float
    #: How messages refer to it.
    place: str = "box"

    def mask(self, width: int, height: int) -> NDArray[np.bool_]:
        if not (0 <= self.x + self.width / 2 < width and 0 <= self.y + self.height / 2 < height):
            raise InputError(
                f"{self.place}: the box lies outside its image of {width} x {height} pixels. "
                "Give boxes in the pixels of the image file; if that was resized, scale them too."
            )
        return np.outer(_covered(self.y, self.height, height), _covered(self.x, self.width, width))


def _covered(start: float, length: float, pixels: int) -> NDArray[np.bool_]:
    """The pixels whose centres lie in the span, and at least the one under its middle."""
    centres = np.arange(pixels) + 0.5
    covered = (centres >= start) & (centres < start + length)
    covered[int(start + length / 2)] = True
    return covered


class RunLengths(BaseModel, frozen=True):
    """A mask in COCO's compressed form."""

    #: Height, then width.
    size: tuple[PositiveInt, PositiveInt]
    counts: bytes
    place: str = "mask"

    @property
    def is_empty(self) -> bool:
        return not coco.area(self.model_dump())

    def mask(self, width: int, height: int) -> NDArray[np.bool_]:
        misfit = InputError(f"{self.place}: the mask's counts do not add up to its size. Export it again.")
        try:
            stored = coco.decode(self.model_dump())
        except ValueError as error:
            raise misfit from error
        # pycocotools leaves the rest of a mask that is too short filled with whatever was in memory.
        if coco.encode(stored)["counts"] != self.counts:
            raise misfit
        if stored.shape != (height, width):
            rows = (2 * np.arange(height) + 1) * self.size[0] // (2 * height)
            columns = (2 * np.arange(width) + 1) * self.size[1] // (2 * width)
            stored = stored[np.ix_(rows, columns)]
        return stored.astype(bool)


@dataclass(frozen=True)
class Region:
    """All that is marked for one concept in one image. It holds no pixels until asked for them.

    >>> Region((Box(1, 0, 2, 1),)).mask(width=4, height=2).astype(int)
    array([[0, 1, 1, 0],
           [0, 0, 0, 0]])
    """

    parts: tuple[Box | RunLengths, ...]
    #: The axes along which the image is shown reversed from how it is stored and was marked.
    mirrored: tuple[int, ...] = ()

    def mask(self, width: int, height: int) -> NDArray[np.bool_]:
        """Shape (height, width), given the original image's size. Masks of another size are rescaled."""
        united = np.zeros((height, width), dtype=bool)
        for part in self.parts:
            united |= part.mask(width, height)
        return np.flip(united, self.mirrored)


def read_regions(source: Table | PathLike | pd.DataFrame, images: Path | None = None) -> pd.DataFrame:
    """One row per image and concept: `image` (absolute), `concept`, `patient`, `split` and `region`.

    `source` is a table of boxes or of mask images, CheXlocalize's segmentation JSON, or an earlier result.
    `images` is where the JSON's images lie, if not beside it.
    """
    if isinstance(source, pd.DataFrame) and set(COLUMNS) <= set(source.columns):
        name, rows = "DataFrame", source[COLUMNS]
    elif not isinstance(source, Table | pd.DataFrame) and Path(source).suffix.lower() == ".json":
        name, rows = str(source), _json_rows(Path(source), images)
    else:
        table = read_table(source, headers=[*BOX_COLUMNS, "mask"])
        name, rows = table.name, _table_rows(table)
    if rows.empty:
        raise InputError(f"{name}: no regions, since every box or mask is empty. Add at least one.")
    united = rows.groupby(["image", "concept"], sort=False, as_index=False).agg(
        patient=("patient", "first"),
        split=("split", "first"),
        region=("region", lambda regions: Region(tuple(part for each in regions for part in each.parts))),
    )
    mirrored = {image: mirrored_axes(image) for image in set(united["image"])}
    regions = zip(united["image"], united["region"], strict=True)
    return united.assign(region=[replace(one, mirrored=mirrored[image]) for image, one in regions])[COLUMNS]


def _table_rows(table: Table) -> pd.DataFrame:
    parts = _mask_images(table) if "mask" in table else {}
    if "mask" not in table or all(column in table for column in BOX_COLUMNS):
        # A box beside a mask is only its outline.
        parts = {**_boxes(table), **parts}
    marked = sorted(row for row, part in parts.items() if part is not None)
    table = replace(table, frame=table.frame.loc[marked])
    table.filled("image")
    rows = pd.DataFrame({"image": table.paths("image"), "concept": table.filled("concept"), "split": ""})
    rows["patient"] = rows["image"]
    if "patient" in table:
        rows["patient"] = table.cells("patient").where(table.cells("patient") != "", rows["image"])
        changes = rows["patient"] != rows.groupby("image")["patient"].transform("first")
        table.refuse(changes, "patient", "differs from an earlier row of this image. Give it one patient.")
    if "split" in table:
        rows["split"] = table.cells("split").str.lower().map(PART_NAMES | {"": ""})
        table.refuse(rows["split"].isna(), "split", "is not a part. Write train, validation or test.")
        changes = rows["split"] != rows.groupby("patient")["split"].transform("first")
        table.refuse(changes, "split", "differs from an earlier row of this patient. Keep each in one part.")
    return rows.assign(region=[Region((part,)) for row in marked if (part := parts[row]) is not None])


def _boxes(table: Table) -> dict[int, Box]:
    """Each row's box. A row with all four cells empty has none."""
    boxes = pd.DataFrame({column: table.numbers(column) for column in BOX_COLUMNS}).dropna(how="all")
    for column in BOX_COLUMNS:
        table.refuse(boxes[column].isna(), column, "is empty. Give all of x, y, width and height, or none.")
    for column in ("width", "height"):
        table.refuse(boxes[column] <= 0, column, "is not above zero. Give the box's size in pixels.")
    if len(boxes) and (boxes <= 1).all(axis=None):
        raise InputError(f"{table.name}: the boxes are fractions of the image. Give them in pixels.")
    return {row: Box._make([*box, f"{table.name}, row {row}"]) for row, *box in boxes.itertuples()}


def _mask_images(table: Table) -> dict[int, Box | RunLengths | None]:
    """Each named mask, or None where it marks nothing. Compressed at once, so thousands fit in memory."""
    masks: dict[int, Box | RunLengths | None] = {}
    paths = table.paths("mask")
    for row, path in paths[paths != ""].items():
        place = f"{table.name}, row {row}"
        try:
            pixels = np.atleast_3d(np.asarray(read_image(path, as_stored=True))).max(axis=2)
        except ImageError as error:
            raise InputError(f"{place}, column 'mask': {path}: {error}. Correct or remove it.") from error
        # JPEG leaves faint ripples around every edge; in other formats any value above black is a label.
        marked = pixels > (pixels.max() / 2 if path.lower().endswith((".jpg", ".jpeg")) else 0)
        encoded = coco.encode(np.asfortranarray(marked, dtype=np.uint8))
        masks[row] = RunLengths(**encoded, place=place) if marked.any() else None
    return masks


def chexpert_key(image: Path) -> str:
    """CheXlocalize calls patient1/study2/view1_frontal.jpg patient1_study2_view1_frontal."""
    return "_".join(image.with_suffix("").parts[-3:])


_Coordinate = Annotated[float, Field(gt=-1e5, lt=1e5)]


class _Contours(BaseModel, extra="allow"):
    """An image's height and width and, under each class, its polygons of (x, y)."""

    img_size: tuple[PositiveInt, PositiveInt]
    __pydantic_extra__: dict[str, list[Annotated[list[tuple[_Coordinate, _Coordinate]], Field(min_length=2)]]]

    def filled(self, place: str) -> dict[str, RunLengths]:
        _refuse_too_large(self.img_size, place)
        masks = {}
        for name, polygons in self.__pydantic_extra__.items():
            canvas = Image.new("L", self.img_size[::-1])
            for polygon in polygons:
                ImageDraw.Draw(canvas).polygon(polygon, fill=1, outline=1)
            masks[name] = RunLengths(**coco.encode(np.asfortranarray(canvas)))
        return masks


def _refuse_too_large(size: tuple[int, int], place: str) -> None:
    if size[0] * size[1] > MAX_PIXELS:
        raise InputError(f"{place}: over the limit of {MAX_PIXELS:,} pixels. Scale it down.")


def read_segmentations(path: Path) -> dict[str, dict[str, Region]]:
    """CheXlocalize's JSON of masks or contours: each image key's regions by class. Empty ones are left out."""
    text = read_text(path)
    try:
        if '"img_size"' in text:
            drawn = TypeAdapter(dict[str, _Contours]).validate_json(text)
            stored = {key: contours.filled(f"{path}, {key}") for key, contours in drawn.items()}
        else:
            stored = TypeAdapter(dict[str, dict[str, RunLengths]]).validate_json(text)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(
            f"{', '.join(map(str, [path, *fault['loc']]))}: {fault['msg']}. "
            'Expected {IMAGE: {CLASS: {"size": [HEIGHT, WIDTH], "counts": RLE}}}.'
        ) from None
    regions: defaultdict[str, dict[str, Region]] = defaultdict(dict)
    for key, masks in stored.items():
        for name, mask in masks.items():
            place = f"{path}, {key}, {name}"
            _refuse_too_large(mask.size, place)
            if not mask.is_empty:
                regions[key][name] = Region((mask.model_copy(update={"place": place}),))
    return dict(regions)


def _json_rows(path: Path, folder: Path | None) -> pd.DataFrame:
    segmentations = read_segmentations(path)
    # As published, the JSON is in CheXlocalize/ and the images are in CheXpert/ beside it.
    beside = path.parent.resolve()
    folders = [folder.resolve()] if folder else [beside, beside.parent / "CheXpert"]
    files = defaultdict(list)
    for file in dict.fromkeys(file for each in folders for file in find_images(each).images):
        for key in {file.stem, chexpert_key(file)}:
            files[key].append(file)
    if segmentations and files.keys().isdisjoint(segmentations):
        raise InputError(
            f"{path}: none of its images, such as {next(iter(segmentations))!r}, is in {folders[0]}. "
            "Put them there as KEY.jpg, KEY.png or patientN/studyN/viewN_frontal.jpg."
        )
    rows = []
    for key, regions in segmentations.items():
        # A missing image keeps its rows, so that it is listed as a failure and counts as a miss.
        image, *others = map(str, files.get(key, [folders[0] / f"{key}.jpg"]))
        if others:
            raise InputError(f"{path}: {key!r} could be {image} or {others[0]}. Move one of them away.")
        patient = re.match(r"patient\d+(?=_)", key)
        rows += [(image, name, patient[0] if patient else image, "", each) for name, each in regions.items()]
    return pd.DataFrame(rows, columns=COLUMNS)
