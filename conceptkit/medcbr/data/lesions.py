"""Where a lesion lies: its outline from a mask or a box, the crop around it, and the zones to pool over."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy import ndimage

from conceptkit.core.files import digest
from conceptkit.core.images.decoding import ImageError, read_image

Box = tuple[int, int, int, int]
Zone = Literal["inside", "rim", "behind"]
ZONES: tuple[Zone, ...] = ("inside", "rim", "behind")

MIN_SIDE = 4
# Low enough for the first of several labels in one mask, high enough for a JPEG's ringing.
_MASK_LEVEL = 0.2
RIM = 0.12
_SHOWN_SIDE, _SHOWN_SCALE = 448, 2.0


@dataclass(frozen=True, eq=False)
class LesionRegion:
    """The part of an image that a lesion covers."""

    #: Left, top, right, bottom in the image's pixels.
    box: Box
    #: The lesion's pixels within `box`. A plain box stands for the ellipse that fills it.
    inside: NDArray[np.bool_]
    is_outlined: bool

    @classmethod
    def from_mask(cls, path: str, size: tuple[int, int]) -> Self:
        try:
            image = read_image(path)
        except ImageError as error:
            raise ImageError(f"its mask: {error}") from error
        if abs(image.width * size[1] / (image.height * size[0]) - 1) > 0.01:
            raise ImageError(
                f"its mask is {image.width} x {image.height} pixels but the image is {size[0]} x {size[1]}"
            )
        pixels = np.asarray(image.resize(size, Image.Resampling.NEAREST))
        mask = (pixels if pixels.ndim == 2 else pixels.max(axis=2) / pixels.max()) > _MASK_LEVEL
        if not mask.any():
            raise ImageError("its mask marks nothing; draw the lesion white on black")
        if mask[[0, 0, -1, -1], [0, -1, 0, -1]].all():
            raise ImageError("its mask covers all four corners; draw the lesion white on black")
        # A stray speck would stretch the crop, and two lesions have no common outline.
        marked, largest = extent(mask), np.zeros_like(mask)
        pieces, _ = ndimage.label(mask[marked], np.ones((3, 3)))
        largest[marked] = pieces == np.bincount(pieces[mask[marked]]).argmax()
        rows, columns = extent(largest)
        box = columns.start, rows.start, columns.stop, rows.stop
        return cls(_large_enough(box), ndimage.binary_fill_holes(largest[rows, columns]), True)

    @classmethod
    def from_box(cls, box: Sequence[float], size: tuple[int, int]) -> Self:
        x, y, width, height = box
        if not (0 <= x + width / 2 <= size[0] and 0 <= y + height / 2 <= size[1]):
            raise ImageError(f"its box lies outside the image of {size[0]} x {size[1]} pixels")
        left, top, right, bottom = _large_enough((round(x), round(y), round(x + width), round(y + height)))
        if right - left > 2 * size[0] or bottom - top > 2 * size[1]:
            raise ImageError(f"its box is far larger than the image of {size[0]} x {size[1]} pixels")
        ellipse = Image.new("1", (right - left, bottom - top))
        ImageDraw.Draw(ellipse).ellipse((0, 0, ellipse.width - 1, ellipse.height - 1), fill=1)
        return cls((left, top, right, bottom), np.asarray(ellipse), False)

    def crop(self, scale: float) -> Box:
        """The square around the lesion whose side is `scale` times the lesion's longer one."""
        left, top, right, bottom = self.box
        side = round(scale * max(right - left, bottom - top))
        left, top = (left + right - side) // 2, (top + bottom - side) // 2
        return left, top, left + side, top + side

    def drawn(self, scale: float, size: int) -> NDArray[np.bool_]:
        """The lesion within `crop(scale)`, resized to (size, size)."""
        window = np.array(self.crop(scale)) - self.box[:2] * 2
        square = Image.fromarray(self.inside.astype(np.float32)).crop(tuple(window.tolist()))
        pixels = np.asarray(square.resize((size, size), Image.Resampling.BILINEAR))
        return pixels >= pixels.max() / 2

    def zones(self, scale: float, size: int) -> NDArray[np.float32]:
        """Maps of `ZONES` within `crop(scale)`: (3, size, size)."""
        inside = self.drawn(scale, size)
        rim = np.abs(edge_distance(inside)) <= max(1, RIM * size / scale)
        behind = np.maximum.accumulate(inside, axis=0) & ~inside
        return np.stack([inside, rim, behind]).astype(np.float32)

    @cached_property
    def key(self) -> str:
        return digest([self.box, self.is_outlined, digest(self.inside.tobytes())])


def edge_distance(inside: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Each pixel's distance from the outline, negative inside."""
    distance, near = ndimage.distance_transform_edt(~inside), extent(inside, 1)
    distance[near] -= ndimage.distance_transform_edt(inside[near])
    return distance


def extent(mask: NDArray[np.bool_], margin: int = 0) -> tuple[slice, slice]:
    """The rows and columns that hold all of a mask, and a margin where there is room."""
    rows, columns = (np.flatnonzero(mask.any(axis=axis)).tolist() for axis in (1, 0))
    return (
        slice(max(0, rows[0] - margin), rows[-1] + 1 + margin),
        slice(max(0, columns[0] - margin), columns[-1] + 1 + margin),
    )


def _large_enough(box: Box) -> Box:
    if min(box[2] - box[0], box[3] - box[1]) < MIN_SIDE:
        raise ImageError(f"its lesion is under {MIN_SIDE} pixels across; boxes are given in pixels")
    return box


def centre(width: int, height: int, scale: float) -> Box | None:
    """What lies within a square of `scale` times the longer side; None where that is all."""
    side = max(1, round(scale * max(width, height)))
    left, top = max(0, (width - side) // 2), max(0, (height - side) // 2)
    return (left, top, width - left, height - top) if left or top else None


def shown(row: Any) -> Image.Image:
    """A row's image, or its lesion with some surroundings, in 8 bits."""
    image = read_image(row.path)
    if lesion := getattr(row, "lesion", None):
        image = image.crop(lesion.crop(_SHOWN_SCALE))
    image = image.point(lambda value: value * 255).convert("L") if image.mode == "F" else image
    image.thumbnail((_SHOWN_SIDE, _SHOWN_SIDE))
    return image


def shown_views(images: pd.DataFrame, ids: Iterable[str]) -> Iterator[list[Image.Image]]:
    """For each of `ids`, its rows of `images` as they are `shown`."""
    views = images.groupby("id").indices
    return (list(map(shown, images.iloc[views[id]].itertuples())) for id in ids)
