"""A concept's map laid over the image it belongs to."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from conceptkit.core.letterbox import Letterbox

_HEAT = (255, 96, 0)
_STRONGEST_TINT = 0.55


def backdrop(image: Image.Image, longest_side: int) -> Image.Image:
    """`image`, as `read_image` gives it, in 8-bit colour and at most `longest_side` pixels long."""
    small = image.resize(Letterbox(*image.size, longest_side).shrunk(longest_side), reducing_gap=2)
    return (small.point(lambda value: value * 255) if small.mode == "F" else small).convert("RGB")


def overlay(base: Image.Image, letterbox: Letterbox, grid: NDArray[np.floating]) -> Image.Image:
    """Tint a `backdrop` by the map `grid`, and ring its peak."""
    heat = letterbox.restore(grid, max(base.size))
    tint = (heat - heat.min()) * (255 * _STRONGEST_TINT / (np.ptp(heat) or 1))
    shown = base.copy()
    shown.paste(_HEAT, mask=Image.fromarray(tint.astype(np.uint8)))
    x, y = letterbox.peaks(grid[None])[0] * base.width / letterbox.width
    radius = max(3, max(base.size) / 60)
    ImageDraw.Draw(shown).ellipse((x - radius, y - radius, x + radius, y + radius), outline="white", width=2)
    return shown
