"""`data.lesions` and `data.measurements` in torch operations that ONNX has.

SciPy, which those use, is far faster but cannot be exported. A test holds the two together.
"""

from functools import cache

import numpy as np
import torch
from scipy import ndimage
from torch import Tensor

from conceptkit.core.images.resampling import Extent, resizing
from conceptkit.medcbr.data.lesions import RIM
from conceptkit.medcbr.data.measurements import BLURS, SCALE, SIZE

_FAR = 1e6
#: The convex hull's corners are the points that lie furthest in these directions.
_ANGLES = np.linspace(0, 2 * np.pi, 720, endpoint=False) + 1e-3
_LUMA = (0.299, 0.587, 0.114)


class Outline:
    """The lesion in a `mask` (height, width), whose pixels above 0 are one region without holes."""

    def __init__(self, mask: Tensor) -> None:
        self.mask = (mask > 0).float()
        self.box = [_extent(self.mask.amax(dim=axis)) for axis in (1, 0)]

    def crop(self, scale: float) -> list[Extent]:
        """As `LesionRegion.crop`: its rows and columns."""
        side = (
            torch.tensor(scale, dtype=torch.float64) * self.box[0].length.maximum(self.box[1].length)
        ).round()
        return [Extent((start + (length - side) / 2).floor(), side) for start, length in self.box]

    def resizers(self, scale: float, size: int) -> list[Tensor]:
        """The matrices that take the rows and the columns of `crop(scale)` to `size`."""
        return [
            resizing(self.mask, axis, span, None, size, reach=scale)
            for axis, span in enumerate(self.crop(scale))
        ]

    def drawn(self, scale: float, size: int) -> Tensor:
        """As `LesionRegion.drawn`."""
        down, across = self.resizers(scale, size)
        pixels = down @ self.mask @ across.T
        return pixels >= pixels.max() / 2 - 1e-6

    def zones(self, scale: float, size: int) -> Tensor:
        """As `LesionRegion.zones`."""
        inside = self.drawn(scale, size)
        rim = _edge_distance(inside).abs() <= max(1, RIM * size / scale)
        return torch.stack([inside, rim, (inside.float().cumsum(dim=0) > 0) & ~inside]).float()


def measure(image: Tensor, outline: Outline) -> Tensor:
    """As `measurements.measure`, for `image` (height, width, 3)."""
    inside = outline.drawn(SCALE, SIZE)
    weights, places = inside.float(), torch.arange(SIZE).float()
    area = weights.sum()
    y, x = (places - weights.sum(dim=axis) @ places / area for axis in (1, 0))
    y = y[:, None]
    yy, xx, xy = ((weights * product).sum() / (area - 1) for product in (y * y, x * x, x * y))
    yy, xx = yy + 1 / 12, xx + 1 / 12
    middle, radius = (yy + xx) / 2, (((yy - xx) / 2) ** 2 + xy**2).sqrt()
    beyond = (xx * y * y - 2 * xy * x * y + yy * x * x) / (xx * yy - xy**2) > 4
    hull_area, hull_length = _hull(inside)
    fine, medium, coarse = (_slope(weights, blur).sum() for blur in BLURS)
    excesses = [
        1 - area / hull_area,
        (weights * beyond).sum() / area,
        fine / hull_length - 0.97,
        fine / medium - 1,
        medium / coarse - 1,
    ]
    proportions = [
        (outline.box[0].length / outline.box[1].length).float(),
        (middle + radius) / (middle - radius),
        outline.mask.sum().sqrt() / Extent.whole(image, 1).length.float(),
    ]
    shape = torch.cat([torch.stack(excesses).clamp(min=0) + 0.01, torch.stack(proportions)]).log()
    return torch.cat([shape, _grey(image, outline, inside)])


def _grey(image: Tensor, outline: Outline, inside: Tensor) -> Tensor:
    down, across = outline.resizers(SCALE, SIZE)
    grey = down @ (image * torch.tensor(_LUMA)).sum(dim=-1) @ across.T
    on_image = (down.sum(dim=1)[:, None] > 254.5 / 255) & (across.sum(dim=1) > 254.5 / 255)
    blur = torch.tensor(_gaussian(3, 0))
    smooth, slope, distance = blur @ grey @ blur.T, _slope(grey, 1.5), _edge_distance(inside)

    def level(zone: Tensor, values: Tensor = grey, quantile: float = 0.5) -> Tensor:
        seen = zone & on_image
        ranked, count = torch.where(seen, values, _FAR).flatten().sort()[0], seen.float().sum()
        shares = (1 - (torch.arange(SIZE**2) - quantile * (count - 1)).abs()).clamp(min=0)
        return torch.where(count > 0, ranked @ shares, torch.nan)

    def band(start: float, stop: float) -> Tensor:
        return (distance >= start) & (distance <= stop)

    core, edge, around = distance <= distance.min() / 4, band(-2, 2), band(14, 30)
    row, (first, height) = torch.arange(SIZE).double()[:, None], _extent(inside.float().amax(dim=1))
    last, under = first + height - 1, inside.float().amax(dim=0) > 0
    below = (row > last + 2) & (row < last + 36)
    behind = level(below & (_squared_distance(~under[None]).sqrt() > (under.float().sum() / 6).floor() + 1))
    centre, beside = level(core), level(around)
    measured = [
        centre,
        centre - beside,
        level(core, grey, 0.9) - level(core, grey, 0.1),
        level(core, smooth, 0.95) - level(core, smooth, 0.05),
        level(core, slope),
        level(core, grey - smooth, 0.998),
        level(band(1, 5)) - level(band(-5, -1)),
        ((level(edge, slope) + 1e-3) / (level(around, slope) + 1e-3)).log(),
        level(edge, slope, 0.25),
        level(band(3, 10)) - beside,
        behind - level(below & ~under),
        behind - level((row < first) & under),
    ]
    return torch.stack(measured)


def _extent(marked: Tensor) -> Extent:
    places = torch.arange(marked.shape[0]).float()
    first = torch.where(marked > 0, places, _FAR).min()
    return Extent(first.double(), ((places * marked).max() + 1 - first).double())


def _hull(inside: Tensor) -> tuple[Tensor, Tensor]:
    """The area and perimeter of the convex hull of the pixels, as squares."""
    places, is_marked = torch.arange(SIZE).float(), (inside.float().amax(dim=1) > 0).repeat(4)
    left, right = torch.where(inside, places, _FAR).amin(dim=1), (inside * (places + 1)).amax(dim=1)
    corners = torch.stack([torch.cat([left, left, right, right]), torch.cat([places, places + 1] * 2)], dim=1)
    directions = torch.tensor(np.stack([np.cos(_ANGLES), np.sin(_ANGLES)]), dtype=torch.float32)
    hull = corners.index_select(0, torch.where(is_marked[:, None], corners @ directions, -_FAR).argmax(dim=0))
    edges = hull.roll(-1, 0) - hull
    return (hull[:, 0] * edges[:, 1] - hull[:, 1] * edges[:, 0]).sum() / 2, edges.square().sum(
        dim=1
    ).sqrt().sum()


def _edge_distance(inside: Tensor) -> Tensor:
    return _squared_distance(inside).sqrt() - _squared_distance(~inside).sqrt()


def _squared_distance(targets: Tensor) -> Tensor:
    """To the nearest of `targets` (rows, columns). It is found along one axis and then along the other."""
    cost = torch.where(targets, 0.0, _FAR)
    for _ in range(2):
        places = torch.arange(cost.shape[1]).float()
        cost = (cost[:, None] + (places[:, None] - places) ** 2).amin(dim=2).T
    return cost


def _slope(values: Tensor, deviation: float) -> Tensor:
    blur, derivative = (torch.tensor(_gaussian(deviation, order)) for order in (0, 1))
    return ((derivative @ values @ blur.T) ** 2 + (blur @ values @ derivative.T) ** 2).sqrt()


@cache
def _gaussian(deviation: float, order: int) -> np.ndarray:
    """SciPy's filter along one axis, as a matrix."""
    return ndimage.gaussian_filter1d(np.eye(SIZE, dtype=np.float32), deviation, axis=0, order=order)
