"""Generated phantom lesions in speckle, with masks, descriptors and diagnoses. None of it is real."""

from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from PIL import Image
from scipy.ndimage import gaussian_filter

from conceptkit.core.files import write_json
from conceptkit.core.resources import TEMPLATES
from conceptkit.core.settings import Settings, read_yaml
from conceptkit.core.tables import read_table, write_csv
from conceptkit.datasets.dataset import SYNTHETIC_MARKER, Dataset, fill_folder, locate_demo

SIZE = 200
SPEC = TEMPLATES / "demo" / "lesions.yaml"
_SIDE = 160

Effect = Literal[
    "bulges", "corners", "scallops", "spikes", "blur", "level", "patches", "behind", "collar", "specks", "skin"
]  # fmt: skip


class LesionConcept(Settings):
    """How often a descriptor occurs, and how it is drawn."""

    #: How often it is present, for each label.
    chance: list[float]
    #: What its presence and its absence add to the drawing.
    present: dict[Effect, float] = {}  # noqa: RUF012
    absent: dict[Effect, float] = {}  # noqa: RUF012
    #: Earlier concepts that rule it out.
    unless: list[str] = []  # noqa: RUF012


class LesionSpec(Settings):
    """What the generated lesions show."""

    format_version: Literal[1]
    #: Each label with its share of the lesions.
    labels: dict[str, float]
    concepts: dict[str, LesionConcept]


def load(folder: Path | None = None) -> Dataset:
    """The archive in `folder`, or else in the cache; it is generated on first use."""
    folder = folder or locate_demo("lesions", [SPEC, __file__])
    if not (folder / SYNTHETIC_MARKER).exists():
        write(folder)
    return Dataset("demo_lesions", read_table(folder / "archive.csv"), labels="generated")


def write(folder: Path, lesions: int = SIZE, seed: int = 0) -> None:
    """Write `images/`, `masks/` and `archive.csv` into a new or empty folder."""
    fill_folder(folder, partial(_generate, lesions=lesions, seed=seed))


def _generate(folder: Path, lesions: int, seed: int) -> None:
    spec, random = LesionSpec.parse(read_yaml(SPEC), SPEC), np.random.default_rng(seed)
    rows = []
    for number in range(1, lesions + 1):
        label = random.choice(len(spec.labels), p=list(spec.labels.values()))
        truth: dict[str, int] = {}
        effects: dict[Effect, float] = defaultdict(float)
        for name, drawn in spec.concepts.items():
            truth[name] = int(random.random() < drawn.chance[label] and not any(map(truth.get, drawn.unless)))
            for effect, strength in (drawn.present if truth[name] else drawn.absent).items():
                effects[effect] += strength * random.uniform(0.6, 1.2)
        id = f"lesion{number:03}"
        files = {"image": f"images/{id}.png", "mask": f"masks/{id}.png"}
        for file, pixels in zip(files.values(), _draw(effects, random), strict=True):
            (folder / file).parent.mkdir(exist_ok=True)
            Image.fromarray((255 * pixels.clip(0, 1)).astype(np.uint8)).save(folder / file)
        rows.append(
            {"id": id, "patient": id, **files, "label": list(spec.labels)[label], **truth, "synthetic": 1}
        )
    write_csv(pd.DataFrame(rows), folder / "archive.csv")
    write_json(folder / SYNTHETIC_MARKER, {"format_version": 1, "lesions": lesions, "seed": seed})


def _draw(effects: dict[Effect, float], random: np.random.Generator) -> tuple[NDArray[np.float64], ...]:
    """The image and its mask, in [0, 1]."""

    def noise(blur: float | tuple[float, float]) -> NDArray[np.float64]:
        field = gaussian_filter(random.normal(size=(_SIDE, _SIDE)), blur)
        return field / field.std()

    row, column = np.mgrid[:_SIDE, :_SIDE]
    size, (top, left) = random.uniform(18, 28), random.uniform([60, 60], [80, 100])
    y, x = (row - top) / (size * random.uniform(0.65, 0.95)), (column - left) / size
    angle = np.arctan2(y, x)

    def wave(count: int) -> NDArray[np.float64]:
        return np.sin(count * angle + random.uniform(0, 2 * np.pi))

    outline = (
        1
        + effects["bulges"] * (wave(3) + wave(4) / 2)
        + effects["corners"] * (0.5 - np.abs(wave(3)))
        + effects["scallops"] * np.abs(wave(7))
        + effects["spikes"] * wave(4) ** 24
    )
    radius = np.hypot(y, x) / outline
    mask = (radius <= 1).astype(float)
    inside = gaussian_filter(mask, 0.6 + effects["blur"])
    behind = gaussian_filter(np.maximum.accumulate(mask, axis=0) - mask, 3)
    tissue = (0.45 + 0.05 * noise((2, 12))) * (1 + effects["behind"] * behind)
    tissue += effects["collar"] * np.exp(-(((radius - 1.2) / 0.15) ** 2)) + 0.35 * (row < 5 + effects["skin"])
    lesion = 0.32 + effects["level"] + effects["patches"] * noise(3) + effects["specks"] * (noise(1) > 2.3)
    return (tissue * (1 - inside) + lesion * inside) * (1 + 0.18 * noise((0.6, 1.4))), mask
