"""Draws a phantom frontal chest radiograph, with marks at known places.

Shapes are placed in chest coordinates: x is 0 on the spine and about 0.8 at the ribs, positive towards the
patient's left (the image's right); y runs from 0 at the neck to 1 below the diaphragm.
"""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

Layer = NDArray[Any]
Point = tuple[float, float]
Box = tuple[int, int, int, int]
Shape = Literal["silhouette", "meniscus", "rim", "cloud", "band", "disc", "can", "line"]


class Mark(NamedTuple):
    """One finding to draw: its shape, its place and how marked it is."""

    shape: Shape
    #: 1 for the patient's left, -1 for the right.
    side: int
    #: From 0 (least) to 1 (most).
    size: float
    #: From 0 (top of the lung) to 1 (its base).
    level: float


class Anatomy(NamedTuple):
    """What stays the same between a patient's examinations."""

    breadth: float
    diaphragm: float
    heart: float
    rib_spacing: float
    tissue: float
    vessel_seed: int

    @classmethod
    def sample(cls, rng: np.random.Generator) -> Anatomy:
        """A random patient's build."""
        sizes = rng.uniform([0.93, 0.69, 0.22, 0.072, 0.40], [1.04, 0.76, 0.27, 0.086, 0.48]).tolist()
        return cls._make([*sizes, int(rng.integers(2**32))])


def _ramp(distance: Layer, softness: float) -> Layer:
    """A soft edge: 0 where `distance` is well below zero, 1 where it is well above."""
    return 0.5 + 0.5 * np.tanh(distance / softness)


class Chest:
    """One exposure. Every layer has the shape (height, width); `density` is white at 1."""

    def __init__(self, anatomy: Anatomy, rng: np.random.Generator) -> None:
        self.anatomy, self.rng = anatomy, rng
        width, height = self.size = int(rng.integers(248, 289)), int(rng.integers(224, 248))
        self.origin = width * rng.uniform(0.485, 0.515), height * rng.uniform(-0.01, 0.03)
        self.scale = width * 0.47 * anatomy.breadth, height * rng.uniform(1.0, 1.05)
        x = self.x = (np.arange(width, dtype=np.float32)[None] - self.origin[0]) / self.scale[0]
        y = self.y = (np.arange(height, dtype=np.float32)[:, None] - self.origin[1]) / self.scale[1]
        self.outward = abs(x)
        #: 1 on the inside of the rib cage, falling towards the hilum.
        self.wall = np.hypot((self.outward - 0.26) / 0.54, (abs(0.8 - y) / 0.68) ** 1.45)
        self.dome = anatomy.diaphragm + 0.02 * (x > 0) + 0.3 * (self.outward - 0.34) ** 2 + 0.25 * x**8
        mediastinum = 0.105 + 0.1 * np.maximum(0.24 - y, 0) + 14 * np.maximum(0.22 - y, 0) ** 2
        self.lungs = _ramp(1 - self.wall, 0.025) * _ramp(self.dome - y, 0.008)
        self.lungs *= _ramp(self.outward - mediastinum, 0.025) * (1 - self.oval((0.11, 0.31), 0.085, 0.045))
        self.vessels = self._vessels()
        self.density = self._body() * (1 - self.lungs) + self.lungs * (0.19 + 0.07 * y + self.vessels)
        self.cover(self.heart(anatomy.heart) * self.lungs, 0.68)

    def oval(
        self, centre: Point, across: float, down: float, softness: float = 0.1, tilt: float = 0
    ) -> Layer:
        """A soft ellipse with the radii `across` and `down`."""
        x, y = self.x - centre[0], self.y - centre[1]
        return _ramp(1 - np.sqrt((x / across) ** 2 + ((y - tilt * x) / down) ** 2), softness)

    def heart(self, radius: float) -> Layer:
        """The heart's outline."""
        centre = (0.33 * radius, self.anatomy.diaphragm - 0.08)
        return self.oval(centre, radius * 1.1, 0.1 + 0.27 * radius, softness=0.05, tilt=0.1)

    def curves(self, curves: Sequence[Sequence[Point | np.ndarray]], width: int, blur: float) -> Layer:
        """Quadratic Bézier curves of three points each, `width` pixels wide."""
        t = np.linspace(0, 1, 12)[:, None]
        weights = np.hstack([(1 - t) ** 2, 2 * t * (1 - t), t**2])
        image = Image.new("L", self.size)
        pen = ImageDraw.Draw(image)
        for points in weights @ np.array(curves) * self.scale + self.origin:
            pen.line(points.ravel().tolist(), fill=255, width=width)
        return np.asarray(image.filter(ImageFilter.GaussianBlur(blur)), dtype=np.float32) / 255

    def mottle(self, cells: int) -> Layer:
        """Smooth noise of about unit strength, with `cells` patches across the image."""
        coarse = Image.fromarray(self.rng.standard_normal((cells, cells), dtype=np.float32))
        return np.asarray(coarse.resize(self.size, Image.Resampling.BICUBIC))

    def cover(self, layer: Layer, density: float | Layer) -> None:
        """Replace the density under `layer`, as an opaque object does."""
        self.density += layer * (density - self.density)

    def lung(self, side: int) -> Layer:
        """The patient's left lung for side 1, and the right for -1."""
        return self.lungs * (self.x * side > 0)

    def site(self, mark: Mark) -> Point:
        """A point in the open lung, clear of the heart."""
        across = 0.40 + 0.16 * mark.level + self.rng.uniform(-0.04, 0.04)
        return mark.side * across, 0.29 + mark.level * (self.anatomy.diaphragm - 0.38)

    def _body(self) -> Layer:
        trunk = _ramp(0.95 + 0.3 * _ramp(0.3 - self.y, 0.08) - self.outward, 0.06)
        shoulders = _ramp(self.y + 0.12 - 0.17 * _ramp(self.outward - 0.22, 0.1) - 0.06 * self.x**2, 0.03)
        depth = 0.3 * np.exp(-((self.x / 0.8) ** 4)) * _ramp(self.y - 0.5, 0.3) + 0.12 * np.exp(
            -20 * self.x**2
        )
        windpipe = _ramp(0.03 - self.outward, 0.012) * _ramp(0.34 - self.y, 0.03)
        stomach = self.oval((0.4, self.anatomy.diaphragm + 0.1), 0.13, 0.04, softness=0.4)
        tissue = self.anatomy.tissue - 0.1 * self.x**2
        return 0.03 + trunk * shoulders * (tissue + depth - 0.2 * windpipe - 0.2 * stomach)

    def _vessels(self) -> Layer:
        rng = np.random.default_rng(self.anatomy.vessel_seed)
        trees = np.zeros_like(self.lungs)
        for count, reach, width, strength in ((5, 0.3, 3, 0.1), (16, 0.58, 1, 0.13)):
            branches = []
            for side in (-1, 1):
                for angle in np.linspace(-1.2, 1.3, count) + rng.normal(0, 0.1, count):
                    root = np.array([side * 0.15, 0.44]) + rng.normal(0, 0.012, 2)
                    course = (
                        reach * rng.uniform(0.6, 1) * np.array([side * np.cos(angle), 0.6 * np.sin(angle)])
                    )
                    branches.append([root, root + course / 2 + rng.normal(0, 0.025, 2), root + course])
            trees += strength * self.curves(branches, width, blur=0.5 + width / 3)
        return trees + 0.012 * self.mottle(48)

    def bones(self) -> Layer:
        """The density that the skeleton adds."""
        y, outward, spacing = self.y, self.outward, self.anatomy.rib_spacing
        behind = (y - 0.3 * (outward - 0.25) ** 2 - 0.12 * self.wall**4 * _ramp(outward - 0.3, 0.1)) / spacing
        in_front = (y + 0.3 * outward**2) / (spacing * 1.25)
        ribs = _ramp(np.cos(2 * np.pi * behind) - 0.3, 0.35)
        ribs += 0.4 * _ramp(np.cos(2 * np.pi * in_front) - 0.3, 0.5) * _ramp(outward - 0.38, 0.1)
        cage = _ramp(1.09 - self.wall, 0.025) * _ramp(outward - 0.08, 0.03) * _ramp(0.84 - y, 0.08)
        margin = _ramp(self.wall - 1, 0.03)
        spine = _ramp(0.075 - outward, 0.015) * (
            1 - 0.6 * _ramp(np.cos(4 * np.pi * y / (1.3 * spacing)) - 0.7, 0.3)
        )
        clavicles = [[(side * 0.1, 0.235), (side * 0.4, 0.2), (side * 0.82, 0.125)] for side in (-1, 1)]
        arms = sum(self.oval((side * 0.99, 0.22), 0.12, 0.065, softness=0.15) for side in (-1, 1))
        return cage * (0.12 * ribs + 0.14 * margin) + 0.15 * (
            spine + arms + 1.3 * self.curves(clavicles, 7, 1.1)
        )


def _silhouette(chest: Chest, mark: Mark) -> Layer:
    heart = chest.heart(0.37 + 0.1 * mark.size)
    chest.cover(heart * chest.lungs, 0.7)
    return heart


def _meniscus(chest: Chest, mark: Mark) -> Layer:
    surface = chest.anatomy.diaphragm - 0.04 - 0.14 * mark.size - 0.2 * chest.outward**4
    fluid = chest.lung(mark.side) * _ramp(chest.y - surface, 0.025)
    chest.cover(np.minimum(1.5 * fluid, 1), 0.72)
    return fluid


def _rim(chest: Chest, mark: Mark) -> Layer:
    beyond = chest.wall - (0.78 - 0.2 * mark.size + 1.6 * np.maximum(chest.y - 0.35, 0) ** 1.5)
    lung = chest.lung(mark.side) * _ramp(0.72 - chest.y, 0.03)
    air = lung * _ramp(beyond, 0.015)
    chest.cover(air, 0.02)
    chest.density += lung * 0.25 * np.exp(-((beyond / 0.018) ** 2))
    return air


def _cloud(chest: Chest, mark: Mark) -> Layer:
    radius = 0.18 + 0.09 * mark.size
    patch = chest.oval(chest.site(mark), radius, radius * 0.55, softness=0.35) * chest.lung(mark.side)
    chest.cover(patch * np.clip(0.75 + 0.25 * chest.mottle(44), 0, 1), 0.72)
    return patch


def _band(chest: Chest, mark: Mark) -> Layer:
    tilt = mark.side * chest.rng.uniform(-0.2, 0)
    band = chest.oval(chest.site(mark), 0.2 + 0.08 * mark.size, 0.013 + 0.012 * mark.size, 0.35, tilt)
    band *= chest.lung(mark.side)
    chest.cover(band, 0.8)
    return band


def _disc(chest: Chest, mark: Mark) -> Layer:
    radius = 0.07 + 0.06 * mark.size
    disc = chest.oval(chest.site(mark), radius, radius * chest.scale[0] / chest.scale[1])
    chest.cover(disc, 0.78)
    return disc


def _can(chest: Chest, mark: Mark) -> Layer:
    x, y = mark.side * chest.rng.uniform(0.52, 0.62), chest.rng.uniform(0.27, 0.34)
    bend, tip = (-0.07, 0.36), (0.2, chest.anatomy.diaphragm - 0.02)
    lead = [[(x, y), (0.5 * x, 0.12), bend], [bend, (-0.2, tip[1]), tip]]
    chest.cover(chest.curves(lead, 2, 0.6), 0.97)
    can = chest.oval((x, y), 0.125, 0.058, softness=0.04, tilt=0.08)
    chest.cover(can, 0.98 - 0.22 * chest.oval((x, y - 0.02), 0.07, 0.017))
    return can


def _line(chest: Chest, mark: Mark) -> Layer:
    entry, vein = (mark.side * chest.rng.uniform(0.36, 0.46), 0.03), (mark.side * 0.17, 0.19)
    course = [[entry, (vein[0], 0.05), vein], [vein, (-0.17, 0.3), (-0.14, 0.42 + 0.08 * mark.size)]]
    line = np.maximum(chest.curves(course, 3, 0.6), chest.oval(entry, 0.04, 0.016))
    chest.cover(line, 1.0)
    return line


#: In the order of drawing: devices lie over everything else.
_SHAPES: dict[Shape, Callable[[Chest, Mark], Layer]] = {
    "rim": _rim,
    "cloud": _cloud,
    "silhouette": _silhouette,
    "meniscus": _meniscus,
    "band": _band,
    "disc": _disc,
    "can": _can,
    "line": _line,
}


def unhidden(marks: dict[str, Mark]) -> dict[str, Mark]:
    """Move marks that would vanish behind a meniscus to the other lung."""
    filled = {mark.side for mark in marks.values() if mark.shape == "meniscus"}
    return {
        name: mark._replace(side=-mark.side)
        if mark.shape in ("cloud", "band", "disc") and mark.side in filled and mark.level > 0.4
        else mark
        for name, mark in marks.items()
    }


def draw(
    anatomy: Anatomy, marks: dict[str, Mark], gamma: float, rng: np.random.Generator
) -> tuple[Image.Image, dict[str, Box]]:
    """The 8-bit image, and each mark's `x, y, width, height` in its pixels."""
    chest = Chest(anatomy, rng)
    boxes = {}
    for name in sorted(marks, key=lambda name: list(_SHAPES).index(marks[name].shape)):
        layer = _SHAPES[marks[name].shape](chest, marks[name])
        rows, columns = np.nonzero(layer > layer.max() / 2)
        boxes[name] = int(columns.min()), int(rows.min()), int(np.ptp(columns)) + 1, int(np.ptp(rows)) + 1
    density = chest.density + chest.bones() * (1.15 - chest.density) + 0.008 * chest.mottle(128)
    image = Image.fromarray((255 * np.clip(density, 0, 1) ** gamma).astype(np.uint8))
    ImageDraw.Draw(image).text((5, 2), "SYNTHETIC", fill=215, font_size=9)
    return image, boxes
