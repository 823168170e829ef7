"""The part of an image that an encoder, a page or a language model is shown."""

from typing import Any

from PIL import Image

from conceptkit.core.images.decoding import read_image
from conceptkit.medcbr.lesions import Box

_SHOWN_SIDE, _SHOWN_SCALE = 448, 2.0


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
