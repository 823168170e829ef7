"""A concept's map laid over the image it belongs to."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from conceptkit.core.images.letterbox import Letterbox

_HEAT = (255, 96, 0)
_STRONGEST_TINT = 0.55


def overlay(base: Image.Image, letterbox: Letterbox, grid: NDArray[np.floating]) -> Image.Image:
    """Tint a `preview` by the map `grid`, and ring its peak."""
    heat = letterbox.restore(grid, max(base.size))
    tint = (heat - heat.min()) * (255 * _STRONGEST_TINT / (np.ptp(heat) or 1))
    shown = base.copy()
    shown.paste(_HEAT, mask=Image.fromarray(tint.astype(np.uint8)))
    x, y = letterbox.peaks(grid[None])[0] * base.width / letterbox.width
    radius = max(3, max(base.size) / 60)
    ImageDraw.Draw(shown).ellipse((x - radius, y - radius, x + radius, y + radius), outline="white", width=2)
    return shown
