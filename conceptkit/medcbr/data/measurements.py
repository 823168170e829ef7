"""What can be measured from an outline and the grey values around it, without any training."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage
from scipy.spatial import ConvexHull

from conceptkit.medcbr.data.lesions import LesionRegion, edge_distance, extent

# Every lesion is measured 96 pixels long, in a square twice that.
SCALE, SIZE = 2.0, 192
BLURS = (1.0, 2.5, 6.0)

OUTLINE = ("concavity", "ellipse_misfit", "perimeter_excess", "fine_roughness", "coarse_roughness")
EXTENT = ("height_to_width", "elongation", "size")
GREY = (
    *("core", "core_contrast", "core_spread", "core_patchiness", "core_speckle", "bright_spots"),
    *("edge_step", "edge_sharpness", "weakest_edge", "collar", "behind_to_beside", "behind_to_above"),
)
NAMES = (*OUTLINE, *EXTENT, *GREY)


def measure(image: Image.Image, lesion: LesionRegion) -> NDArray[np.float32]:
    """One value per entry of `NAMES`; NaN for the outline of a plain box and for zones off the image."""
    inside = lesion.drawn(SCALE, SIZE)
    points = np.argwhere(inside)
    spread = np.cov(points.T) + np.eye(2) / 12
    height, width = lesion.inside.shape
    minor, major = np.linalg.eigvalsh(spread)
    proportions = np.log([height / width, major / minor, np.sqrt(lesion.inside.sum()) / image.width])
    outline = _outline(inside, points, spread) if lesion.is_outlined else [np.nan] * len(OUTLINE)
    return np.array([*outline, *proportions, *_grey(image, lesion, inside)], np.float32)


def _outline(inside: NDArray[np.bool_], points: NDArray[np.intp], spread: NDArray[np.float64]) -> list[float]:
    area = len(points)
    border = np.argwhere(inside & ~ndimage.binary_erosion(inside))
    hull = ConvexHull((border[:, None] + [[0, 0], [0, 1], [1, 0], [1, 1]]).reshape(-1, 2))
    centred = points - points.mean(axis=0)
    # An ellipse ends two standard deviations from its centre.
    beyond_ellipse = (np.einsum("pi,ij,pj->p", centred, np.linalg.inv(spread), centred) > 4).mean()
    fine, middle, coarse = (_perimeter(inside, blur) for blur in BLURS)
    excesses = [
        1 - area / hull.volume,
        beyond_ellipse,
        fine / hull.area - 0.97,
        fine / middle - 1,
        middle / coarse - 1,
    ]
    return np.log(np.maximum(excesses, 0) + 0.01).tolist()


def _perimeter(inside: NDArray[np.bool_], blur: float) -> float:
    """The outline's length once blurred. The filter reaches four deviations, so nothing further counts."""
    near = inside[extent(inside, round(4 * blur) + 1)]
    return ndimage.gaussian_gradient_magnitude(near.astype(np.float32), blur).sum()


def _grey(image: Image.Image, lesion: LesionRegion, inside: NDArray[np.bool_]) -> list[float]:
    def resized(square: Image.Image) -> NDArray[np.float32]:
        return np.asarray(square.resize((SIZE, SIZE), Image.Resampling.BILINEAR))

    left, top, _, _ = box = lesion.crop(SCALE)
    square = image.crop(box).convert("F")
    covered = Image.new("L", square.size)
    covered.paste(255, (-left, -top, image.width - left, image.height - top))
    grey, on_image = resized(square) / (1 if image.mode == "F" else 255), resized(covered) == 255
    smooth, distance = ndimage.gaussian_filter(grey, 3), edge_distance(inside)
    slope = ndimage.gaussian_gradient_magnitude(grey, 1.5)

    def level(zone: NDArray[np.bool_], values: NDArray[np.floating] = grey, quantile: float = 0.5) -> float:
        seen = np.sort(values[zone & on_image])  # Several times as fast as np.quantile, on so few values.
        return (
            float(np.interp(quantile * (len(seen) - 1), np.arange(len(seen)), seen)) if len(seen) else np.nan
        )

    def band(start: float, stop: float) -> NDArray[np.bool_]:
        return (distance >= start) & (distance <= stop)

    core, edge, around = distance <= distance.min() / 4, band(-2, 2), band(14, 30)
    row = np.arange(SIZE)[:, None]
    first, last = np.flatnonzero(inside.any(axis=1))[[0, -1]]
    under, below = inside.any(axis=0), (row > last + 2) & (row < last + 36)
    behind = level(below & ndimage.binary_erosion(under, iterations=int(under.sum() // 6) + 1))
    return [
        level(core),
        level(core) - level(around),
        level(core, grey, 0.9) - level(core, grey, 0.1),
        level(core, smooth, 0.95) - level(core, smooth, 0.05),
        level(core, slope),
        level(core, grey - smooth, 0.998),
        level(band(1, 5)) - level(band(-5, -1)),
        np.log((level(edge, slope) + 1e-3) / (level(around, slope) + 1e-3)),
        level(edge, slope, 0.25),
        level(band(3, 10)) - level(around),
        behind - level(below & ~under),
        behind - level((row < first) & under),
    ]
