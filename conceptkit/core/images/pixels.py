"""Decoded pixels to the one form that models see, and the limits that every decoder keeps."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from conceptkit.core.errors import InputError

MAX_PIXELS = 80_000_000
# A strip this large stays in the processor's cache. With smaller ones, threads queue for the interpreter.
_STRIP = 1 << 18


class ImageError(InputError):
    """One image cannot be used. Commands list it in `failures.csv` and go on."""


def as_image(
    pixels: NDArray[Any],
    shown: Callable[[NDArray[Any]], NDArray[Any]] = np.asarray,
    padding: tuple[int, int] | None = None,
) -> Image.Image:
    """(height, width) or (height, width, 3) as "RGB" or, if grey, as "F" in [0, 1].

    `shown` turns stored grey values into brightness. Those from the first to the last of `padding` are no
    part of the image: they are black, and do not count towards its range.
    """
    height, width = pixels.shape[:2]
    rows = max(1, _STRIP // width)
    strips = [slice(top, top + rows) for top in range(0, height, rows)]
    if pixels.ndim == 3:
        if any(
            (pixels[strip, :, 0] != pixels[strip, :, other]).any() for strip in strips for other in (1, 2)
        ):
            return Image.fromarray(pixels if pixels.dtype == np.uint8 else np.uint8(255 * _stretch(pixels)))
        pixels = np.ascontiguousarray(pixels[..., 0])
    inside = (pixels < padding[0]) | (pixels > padding[1]) if padding else None
    counted = pixels if inside is None else pixels[inside]
    if not counted.size:
        return Image.new("F", (width, height))
    if pixels.dtype.kind not in "iu" or pixels.itemsize > 2:
        grey = np.zeros(pixels.shape, np.float32)
        grey[... if inside is None else inside] = _stretch(shown(counted))
        return Image.fromarray(grey)
    # Each grey level is worked out once. Negative levels count from the table's end.
    levels = np.arange(int(counted.min()), int(counted.max()) + 1)
    if padding:
        levels = levels[(levels < padding[0]) | (levels > padding[1])]
    table = np.zeros(256**pixels.itemsize, np.float32)
    table[levels] = _stretch(shown(levels.astype(pixels.dtype)))
    if pixels.dtype == np.uint8:
        return Image.fromarray(pixels).point(table.tolist(), "F")
    image = Image.new("F", (width, height), None)
    for strip in strips:
        image.paste(Image.fromarray(table.take(pixels[strip], mode="wrap")), (0, strip.start))
    return image


def _stretch(pixels: NDArray[Any]) -> NDArray[np.float32]:
    values = pixels.astype(np.float32)
    low, high = values.min(), values.max()
    if not np.isfinite(high - low):
        raise ImageError("some pixels are not finite numbers")
    values -= low
    values /= (high - low) or 1
    return values


def may_be_dicom(start: bytes) -> bool:
    """By a file's first 132 bytes. Old archives hold files without the mark, which begin with their first tag."""
    return start[128:132] == b"DICM" or start[:2] in (b"\x02\x00", b"\x08\x00", b"\x00\x08")


def frame_index(frame: int | None, count: int) -> int:
    """The index from 0 of the frame that a path names. A file with several frames must have one named."""
    if (frame is None and count > 1) or (frame is not None and not 1 <= frame <= count):
        raise ImageError(f"the file has {count} frames; name one by adding #1 to #{count} to its path")
    return (frame or 1) - 1


def refuse_too_large(width: int, height: int) -> None:
    """Raise before an image is decoded that would fill the memory."""
    if width * height > MAX_PIXELS:
        raise ImageError(f"{width} x {height} pixels is over the limit of {MAX_PIXELS:,}; scale it down")
