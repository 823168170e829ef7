"""Open-I, the Indiana University chest X-ray collection (Demner-Fushman et al., JAMIA 2016)."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
import pandas as pd
from PIL import Image
from scipy.ndimage import gaussian_filter1d

from conceptkit.core.errors import InputError
from conceptkit.core.reports import Columns
from conceptkit.core.resources import TEMPLATES
from conceptkit.core.settings import Settings, read_yaml
from conceptkit.core.tables import Table, read_table
from conceptkit.datasets.dataset import Dataset

REPORTS, PROJECTIONS = "indiana_reports.csv", "indiana_projections.csv"
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg")
_THUMBNAIL = 48
#: Chosen on the even-numbered Open-I reports; docs/results.md has the errors on the odd-numbered ones.
FRONTAL_SCORE = 2.0


class CodePattern(Settings):
    """Regular expressions for the codes that make a concept positive, or leave it unscored."""

    positive: str
    unscored: str | None = None


class Coding(Settings):
    """How a report's MeSH codes become the truth about each concept."""

    format_version: int
    unindexed: str
    concepts: dict[str, CodePattern]

    def truth(self, codes: list[str]) -> dict[str, str]:
        """Each concept's cell for a report with these MeSH codes: 1, 0, or empty where it is unscored."""

        def coded(pattern: str | None) -> bool:
            return pattern is not None and any(re.search(pattern, code.strip(), re.I) for code in codes)

        unindexed = coded(self.unindexed)
        return {
            name: "1" if coded(rule.positive) else "" if unindexed or coded(rule.unscored) else "0"
            for name, rule in self.concepts.items()
        }


class CodedReport(NamedTuple):
    """One report, with its MeSH codes and its images."""

    uid: str
    findings: str
    impression: str
    codes: list[str]
    #: Each listed image's file name, and whether it is frontal (None where no file says).
    images: dict[str, bool | None]


def load(folder: Path) -> Dataset:
    """One row per frontal image. A report without one keeps a row with an empty `image`."""
    rules = TEMPLATES / "datasets" / "openi.yaml"
    coding = Coding.parse(read_yaml(rules), rules)
    files = _image_files(folder)
    skipped: defaultdict[str, list[str]] = defaultdict(list)
    rows = []
    for study in _studies(folder):
        if not (study.findings + study.impression).strip():
            skipped["reports without text"].append(study.uid)
            continue
        images = _frontal_images(study, files, skipped)
        shared = {"findings": study.findings, "impression": study.impression, **coding.truth(study.codes)}
        rows += [
            {"id": study.uid, "patient": study.uid, "image": image, "view": image and "frontal", **shared}
            for image in images or [""]
        ]
    if not rows:
        raise InputError(f"{folder}: no Open-I reports with text here.")
    table = Table(read_table(pd.DataFrame(rows)).frame, f"Open-I ({folder})", folder)
    return Dataset("openi", table, Columns(text=["findings", "impression"]), left_out=skipped)


def _image_key(name: str) -> str:
    """The original's CXR1_1_IM-0001-3001.png is 1_IM-0001-3001.dcm.png in the two-CSV layout."""
    return re.sub(r"^(?:CXR)?(\d+_)\1?", r"\1", name.partition(".")[0])


def _below(folder: Path, pattern: str) -> Iterator[Path]:
    """Matches in `folder` and two levels below, the nearest first."""
    # One pattern per depth, since a recursive one does not follow a linked images/ folder.
    return (path for depth in range(3) for path in sorted(folder.resolve().glob("*/" * depth + pattern)))


def _image_files(folder: Path) -> dict[str, Path]:
    found = _below(folder, "*_IM-*")
    return {_image_key(path.name): path for path in found if path.suffix.lower() in IMAGE_SUFFIXES}


def _frontal_images(
    study: CodedReport, files: dict[str, Path], skipped: defaultdict[str, list[str]]
) -> list[str]:
    images = []
    for name, frontal in study.images.items():
        path = files.get(_image_key(name))
        if path is None:
            skipped["missing images"].append(name)
        elif looks_frontal(path) if frontal is None else frontal:
            images.append(str(path))
        else:
            skipped["images that are not frontal"].append(name)
    return images


def _studies(folder: Path) -> Iterator[CodedReport]:
    listed: defaultdict[str, dict[str, bool | None]] = defaultdict(dict)
    if projections := next(_below(folder, PROJECTIONS), None):
        table = read_table(projections, headers=["uid", "filename", "projection"])
        views = table.filled("projection").str.lower()
        table.refuse(~views.isin(["frontal", "lateral"]), "projection", "is neither Frontal nor Lateral.")
        for uid, name, view in zip(table.filled("uid"), table.filled("filename"), views, strict=True):
            listed[uid][name] = view == "frontal"
    if listed and (texts := next(_below(folder, REPORTS), None)):
        table = read_table(texts, headers=["uid", "findings", "impression"])
        uids = table.filled("uid")
        table.refuse(uids.duplicated(), "uid", "came earlier. Keep one row for each report.")
        cells = (table.cells(column) for column in ("findings", "impression", "MeSH"))
        for uid, findings, impression, codes in zip(uids, *cells, strict=True):
            yield CodedReport(uid, findings, impression, codes.split(";"), listed[uid])
        return
    stated = {_image_key(name): frontal for images in listed.values() for name, frontal in images.items()}
    reports = {path.stem: path for path in _below(folder, "*.xml")}
    for number in sorted(filter(str.isdecimal, reports), key=int):
        yield _read_xml(reports[number], stated)


def _read_xml(path: Path, frontal: dict[str, bool | None]) -> CodedReport:
    try:
        root = ElementTree.parse(path).getroot()
    except (ElementTree.ParseError, OSError) as error:
        raise InputError(f"{path}: not readable as XML ({error}). Download it again.") from error
    if root.tag != "eCitation":
        raise InputError(f"{path}: not an Open-I report.")
    names = [image.get("id", "") for image in root.iter("parentImage")]
    return CodedReport(
        uid=path.stem,
        findings=root.findtext(".//AbstractText[@Label='FINDINGS']", "").strip(),
        impression=root.findtext(".//AbstractText[@Label='IMPRESSION']", "").strip(),
        codes=[code.text or "" for code in root.iterfind("MeSH/major")],
        images={name: frontal.get(_image_key(name)) for name in names},
    )


def looks_frontal(path: Path) -> bool:
    """Guess the view, where no table states it. An unreadable file passes, to be listed as a failure later."""
    try:
        with Image.open(path) as image:
            return frontal_score(image) >= FRONTAL_SCORE
    except OSError:
        return True


def frontal_score(image: Image.Image) -> float:
    """High where the upper chest is its own mirror image and has a bright column between two dark ones."""
    pixels = np.asarray(image.convert("F").resize((_THUMBNAIL, _THUMBNAIL), Image.Resampling.BOX))
    # Slow changes across the image come from the exposure, not from the anatomy.
    detail = (pixels - gaussian_filter1d(pixels, 5, axis=1))[4:28]
    profile = pixels[8:26].mean(axis=0) / (pixels.std() + 1e-6)

    def symmetry(axis: int) -> float:
        left, right = detail[:, axis - 18 : axis], detail[:, axis : axis + 18][:, ::-1]
        left, right = left - left.mean(), right - right.mean()
        return float((left * right).sum() / (np.linalg.norm(left) * np.linalg.norm(right) + 1e-6))

    def ridge(axis: int) -> float:
        lungs = max(profile[axis - 13 : axis - 6].mean(), profile[axis + 6 : axis + 13].mean())
        return float(profile[axis - 2 : axis + 2].mean() - lungs)

    axes = range(19, 30)
    return 2 * max(map(symmetry, axes)) + max(map(ridge, axes))
