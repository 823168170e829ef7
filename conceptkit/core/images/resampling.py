"""Pillow's cropping and resizing as matrices, so that an exported graph can do them at any image size.

Sizes and positions are float64 tensors, since they depend on the input. Only the output's size is fixed.
"""

import math
from collections.abc import Callable
from typing import NamedTuple, Self

import torch
from torch import Tensor

from conceptkit.core.images.letterbox import REDUCING_GAP


class Extent(NamedTuple):
    """A stretch of pixels along one axis. It may reach past the image, which is black there."""

    start: Tensor
    length: Tensor

    @classmethod
    def whole(cls, pixels: Tensor, axis: int) -> Self:
        """All of `pixels` along `axis`."""
        length = torch.ones(pixels.shape[axis], dtype=torch.float64).sum()
        return cls(length * 0, length)


def bilinear(distance: Tensor) -> Tensor:
    """The weight of a pixel at this distance."""
    return (1 - distance).clamp(min=0)


def bicubic(distance: Tensor) -> Tensor:
    """The weight of a pixel at this distance, by Keys's kernel with a = -0.5."""
    near, far = (1.5 * distance - 2.5) * distance**2 + 1, ((2.5 - distance / 2) * distance - 4) * distance + 2
    return torch.where(distance < 1, near, far * (distance < 2))


def resizing(
    pixels: Tensor,
    axis: int,
    source: Extent,
    target: Extent | None,
    size: int,
    kernel: Callable[[Tensor], Tensor] = bilinear,
    *,
    gap: int | None = None,
    reach: float = 1,
) -> Tensor:
    """The matrix (size, pixels along `axis`) that stretches `source` over `target`, or over all of `size`.

    `gap` is Pillow's `reducing_gap`: whole cells of pixels are averaged first. `source` is at most `reach`
    times the image's longer side.
    """
    offset, extent = target or (0, size)
    cell = (source.length / extent / gap).floor().clamp(min=1) if gap else source.length * 0 + 1
    step = source.length / cell / extent
    places = torch.arange(size).double()[:, None] - offset
    cells = torch.arange(
        2 * gap * size if gap else math.ceil(reach) * (pixels.shape[0] + pixels.shape[1])
    ).double()
    weights = kernel(((cells + 0.5 - (places + 0.5) * step).abs() / step.clamp(min=1)).float())
    weights = weights * ((cells * cell < source.length) & (places >= 0) & (places < extent))
    weights = weights / weights.sum(dim=1, keepdim=True).clamp(min=1e-6)
    within = torch.arange(pixels.shape[axis]).double() - source.start
    is_used = (within >= 0) & (within < source.length)
    own = (within / cell).floor() * is_used
    return (
        weights.index_select(1, own.long()) * (is_used / (source.length - own * cell).minimum(cell)).float()
    )


def boxed(rows: Extent, columns: Extent, size: int) -> tuple[Extent, Extent]:
    """`Letterbox.box`: the rows and columns that an image of this size fills in the square."""
    scale = torch.tensor(size, dtype=torch.float64) / rows.length.maximum(columns.length)
    height, width = ((span.length * scale).round().clamp(min=1) for span in (rows, columns))
    return Extent(((size - height) / 2).floor(), height), Extent(((size - width) / 2).floor(), width)


def letterboxed(image: Tensor, rows: Extent, columns: Extent, size: int) -> Tensor:
    """`Letterbox.fit` for a crop of `image` (height, width, 3) in [0, 1]: (3, size, size)."""
    down, across = (
        resizing(image, axis, source, target, size, bicubic, gap=REDUCING_GAP)
        for axis, source, target in zip((0, 1), (rows, columns), boxed(rows, columns, size), strict=True)
    )
    return (down @ image.permute(2, 0, 1) @ across.T).clamp(0, 1)


def unboxed(grids: Tensor, rows: Extent, columns: Extent, size: int) -> Tensor:
    """`Letterbox.restore`: maps of the square (maps, side, side) as (maps, size, size) of the image alone."""
    side, matrices = grids.shape[-1], []
    for start, length in boxed(rows, columns, size):
        centres = (start + (torch.arange(size).double()[:, None] + 0.5) * length / size) * side / size
        weights = bilinear((torch.arange(side) + 0.5 - centres.float()).abs())
        matrices.append(weights / weights.sum(dim=1, keepdim=True))
    return matrices[0] @ grids @ matrices[1].T
