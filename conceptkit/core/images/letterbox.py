"""Fitting an image into an encoder's square without stretching it, and the way back."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

#: Pixels are averaged in whole cells until an image is under twice this many times too large.
REDUCING_GAP = 3


class Letterbox(NamedTuple):
    """Where an image of `width` by `height` lies in a square of side `size`."""

    width: int
    height: int
    size: int

    @property
    def box(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom of the image within the square."""
        scale = self.size / max(self.width, self.height)
        width, height = max(1, round(self.width * scale)), max(1, round(self.height * scale))
        left, top = (self.size - width) // 2, (self.size - height) // 2
        return left, top, left + width, top + height

    def fit(self, image: Image.Image) -> NDArray[np.float32]:
        """(3, size, size) in [0, 1], padded with black. Training and prediction both come through here."""
        left, top, right, bottom = self.box
        resized = image.resize(
            (right - left, bottom - top), Image.Resampling.BICUBIC, reducing_gap=REDUCING_GAP
        )
        pixels = np.asarray(resized, np.float32)
        square = np.zeros((3, self.size, self.size), np.float32)
        square[:, top:bottom, left:right] = (
            pixels.clip(0, 1) if pixels.ndim == 2 else pixels.transpose(2, 0, 1) / 255
        )
        return square

    def shrunk(self, longest_side: int) -> tuple[int, int]:
        """The width and height of a copy that is no longer than `longest_side`."""
        scale = min(1, longest_side / max(self.width, self.height))
        return max(1, round(self.width * scale)), max(1, round(self.height * scale))

    def restore(self, grid: NDArray[np.floating], longest_side: int | None = None) -> NDArray[np.float32]:
        """Spread a map of the square (rows, columns) over the original's pixels, or over a smaller copy's."""
        shape = self.shrunk(longest_side) if longest_side else (self.width, self.height)
        rows, columns = grid.shape
        left, top, right, bottom = (edge / self.size for edge in self.box)
        window = left * columns, top * rows, right * columns, bottom * rows
        return np.asarray(
            Image.fromarray(grid.astype(np.float32)).resize(shape, Image.Resampling.BILINEAR, window)
        )

    def peaks(self, grids: NDArray[np.floating]) -> NDArray[np.int64]:
        """The original's (x, y) pixel at the top of each map (maps, rows, columns), never in the padding."""
        count, rows, columns = grids.shape
        left, top, right, bottom = self.box
        x = ((np.arange(columns) + 0.5) * self.size / columns - left) / (right - left)
        y = ((np.arange(rows) + 0.5) * self.size / rows - top) / (bottom - top)
        inside = _within(y)[:, None] & _within(x)
        row, column = np.divmod(np.where(inside, grids, -np.inf).reshape(count, -1).argmax(axis=1), columns)
        shape = np.array([self.width, self.height])
        return (np.stack([x[column], y[row]], axis=1) * shape).astype(np.int64).clip(0, shape - 1)


def _within(centres: NDArray[np.floating]) -> NDArray[np.bool_]:
    """Cells whose centre is on the image; for an image thinner than a cell, the nearest ones."""
    distance = np.abs(centres - 0.5)
    return distance <= max(0.5, distance.min())
