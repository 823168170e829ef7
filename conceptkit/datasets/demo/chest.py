"""A generated archive of phantom chest radiographs with reports, patients and boxes. None of it is real."""

from collections.abc import Sequence
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
from pydantic import Field

from conceptkit.core.files import write_json
from conceptkit.core.regions import BOX_COLUMNS
from conceptkit.core.resources import TEMPLATES
from conceptkit.core.settings import Settings, read_yaml
from conceptkit.core.tables import read_table, write_csv
from conceptkit.datasets.dataset import SYNTHETIC_MARKER, Dataset, fill_folder, locate_demo
from conceptkit.datasets.demo import phantom
from conceptkit.datasets.demo.phantom import Anatomy, Mark, Shape

SIZE = 320
FORMAT_VERSION = 1
SPEC = TEMPLATES / "demo" / "chest.yaml"


class ChestConcept(Settings):
    """How often a finding occurs, how it is drawn, and how reports word each status."""

    shape: Shape
    prevalence: float
    #: Whether it is the same in all of a patient's examinations.
    lasting: bool = False
    left_share: float = 0.5
    levels: tuple[float, float] = (0, 1)
    #: How often a report says so when it is absent.
    denied_share: float = 0.5
    present: list[str]
    uncertain: list[str] = Field(default_factory=list)
    absent: list[str] = Field(default_factory=list)


class ChestSpec(Settings):
    """What the archive shows and how its reports are worded."""

    format_version: int
    sites: dict[str, float]
    sides: tuple[str, str]
    zones: list[str]
    sizes: list[str]
    layouts: list[str]
    indications: list[str]
    comparisons: list[str]
    normal_impressions: list[str]
    asides: list[str]
    concepts: dict[str, ChestConcept]


def load(folder: Path | None = None) -> Dataset:
    """The archive in `folder`, or else in the cache; it is generated on first use."""
    if folder is None:
        folder = locate_demo("chest", [SPEC, __file__, phantom.__file__])
    if not (folder / SYNTHETIC_MARKER).exists():
        write(folder)
    table, listed = read_table(folder / "archive.csv"), read_table(folder / "boxes.csv")
    boxes = pd.DataFrame(
        {"image": listed.paths("image"), "concept": listed.cells("concept")}
        | {column: listed.numbers(column) for column in BOX_COLUMNS}
        | {"patient": listed.cells("patient")}
    )
    return Dataset("demo_chest", table, labels="generated", regions=boxes.reset_index(drop=True))


def write(folder: Path, examinations: int = SIZE, seed: int = 0) -> None:
    """Write `images/`, `archive.csv` and `boxes.csv` into a new or empty folder: all of them or nothing."""
    fill_folder(folder, lambda partial: _generate(partial, examinations, seed))


def _generate(folder: Path, examinations: int, seed: int) -> None:
    spec = ChestSpec.parse(read_yaml(SPEC), SPEC)
    rng = np.random.default_rng(seed)
    patients = [
        (Anatomy.sample(rng), _marks(spec, rng, lasting=True)) for _ in range(-(-examinations * 3 // 4))
    ]
    returning = rng.integers(len(patients), size=examinations - len(patients))
    visits = rng.permutation(np.concatenate([np.arange(len(patients)), returning]))
    days = np.sort(rng.choice(max(730, examinations), examinations, replace=False))
    (folder / "images").mkdir()
    rows, boxes = [], []
    for number, (index, day) in enumerate(zip(visits, days, strict=True), start=1):
        anatomy, lasting = patients[index]
        marks = phantom.unhidden(lasting | _marks(spec, rng, lasting=False))
        site = _pick(list(spec.sites), rng)
        image, places = phantom.draw(anatomy, marks, spec.sites[site], rng)
        id, patient = f"E{number:04}", f"P{index + 1:04}"
        path = f"images/{id}.png"
        image.save(folder / path, compress_level=1)
        rows.append(
            {"id": id, "patient": patient, "image": path, "report": _report(spec, marks, rng)}
            | {"view": "frontal", "date": str(date(2020, 1, 1) + timedelta(int(day))), "site": site}
            | {name: str(int(name in marks)) for name in spec.concepts}
        )
        boxes += [(path, name, *box, patient) for name, box in places.items()]
    write_csv(pd.DataFrame(rows), folder / "archive.csv")
    write_csv(
        pd.DataFrame(boxes, columns=["image", "concept", *BOX_COLUMNS, "patient"]), folder / "boxes.csv"
    )
    write_json(
        folder / SYNTHETIC_MARKER,
        {"format_version": FORMAT_VERSION, "examinations": examinations, "seed": seed},
    )


def _marks(spec: ChestSpec, rng: np.random.Generator, *, lasting: bool) -> dict[str, Mark]:
    return {
        name: Mark(
            concept.shape,
            side=1 if rng.random() < concept.left_share else -1,
            size=rng.random(),
            level=rng.uniform(*concept.levels),
        )
        for name, concept in spec.concepts.items()
        if concept.lasting == lasting and rng.random() < concept.prevalence
    }


def _report(spec: ChestSpec, marks: dict[str, Mark], rng: np.random.Generator) -> str:
    findings, impression = [_pick(spec.asides, rng)], []
    for name, concept in spec.concepts.items():
        if name in marks:
            hedged = concept.uncertain and marks[name].size < 0.3 and rng.random() < 0.5
            wordings = rng.permutation(concept.uncertain if hedged else concept.present)
            findings.append(_sentence(wordings[0], marks[name], spec))
            impression.append(_sentence(wordings[-1], marks[name], spec))
        elif concept.absent and rng.random() < concept.denied_share:
            findings.append(_pick(concept.absent, rng))
    return _pick(spec.layouts, rng).format(
        indication=_pick(spec.indications, rng),
        comparison=_pick(spec.comparisons, rng),
        findings=" ".join(rng.permutation(findings)),
        impression=" ".join(impression[:2]) or _pick(spec.normal_impressions, rng),
    )


def _sentence(wording: str, mark: Mark, spec: ChestSpec) -> str:
    text = wording.format(
        side=spec.sides[mark.side > 0],
        zone=spec.zones[int(mark.level * len(spec.zones))],
        size=spec.sizes[int(mark.size * len(spec.sizes))],
        mm=round(25 + 22 * mark.size),
    )
    return text[0].upper() + text[1:]


def _pick(choices: Sequence[str], rng: np.random.Generator) -> str:
    return choices[int(rng.integers(len(choices)))]
