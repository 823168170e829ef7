"""CheXlocalize: CheXpert's validation and test images with radiologists' labels and segmentations."""

from pathlib import Path

import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.regions import COLUMNS, chexpert_key, read_regions, read_segmentations
from conceptkit.core.resources import TEMPLATES
from conceptkit.core.settings import Settings, read_yaml
from conceptkit.core.tables import read_table
from conceptkit.datasets.dataset import Dataset

SPLITS = {"val": "validation", "test": "test"}
# The tables' paths begin with folders that the download does not have; only the end is the same.
_PATH_END = r"(?P<patient>patient\d+)/(?P<study>study\d+)/(?P<file>view\d+_(?P<view>[a-z]+)\.\w+)$"


class ClassNames(Settings):
    """The file `chexlocalize.yaml`: CheXpert's classes, and what the segmentations call them."""

    format_version: int
    classes: list[str]
    segmentation_names: dict[str, str]


def load(folder: Path) -> Dataset:
    """One row per image, frontal or lateral. A download with only one of the two splits is read too."""
    path = TEMPLATES / "datasets" / "chexlocalize.yaml"
    vocabulary = ClassNames.parse(read_yaml(path), path)
    images, regions = [], []
    for part, split in SPLITS.items():
        labels, pictures = folder / "CheXpert" / f"{part}_labels.csv", folder / "CheXpert" / part
        masks = folder / "CheXlocalize" / f"gt_segmentations_{part}.json"
        missing = [path for path in (labels, pictures, masks) if not path.exists()]
        if labels in missing and pictures in missing:
            continue
        if missing:
            raise InputError(f"{missing[0]}: not found.")
        rows = _labelled_images(labels, pictures.resolve(), vocabulary.classes).assign(split=split)
        images.append(rows)
        regions.append(_regions(masks, rows, vocabulary.segmentation_names))
    if not images:
        raise InputError(f"{folder}: not a CheXlocalize download.")
    return Dataset.of_rows(
        "chexlocalize", pd.concat(images), folder, regions=read_regions(pd.concat(regions))
    )


def _labelled_images(labels: Path, pictures: Path, classes: list[str]) -> pd.DataFrame:
    table = read_table(labels, headers=["Path", *classes])
    named = table.filled("Path").str.replace("\\", "/").str.extract(_PATH_END)
    table.refuse(named["file"].isna(), "Path", "is not the path of a CheXpert image.")
    files = named[["patient", "study", "file"]].itertuples(index=False)
    rows = pd.DataFrame({"id": named["patient"] + "_" + named["study"], "patient": named["patient"]})
    rows = rows.assign(image=[str(pictures.joinpath(*parts)) for parts in files], view=named["view"])
    for name in classes:
        values = table.numbers(name)
        table.refuse(values.notna() & ~values.isin([1, 0, -1]), name, "is not a label. Write 1, 0 or -1.")
        rows[name] = values.map({1: "1", 0: "0"}).fillna("")
    return rows


def _regions(masks: Path, images: pd.DataFrame, names: dict[str, str]) -> pd.DataFrame:
    segmentations = read_segmentations(masks)
    return pd.DataFrame(
        [
            (image, names.get(name, name), patient, split, region)
            for image, patient, split in images[["image", "patient", "split"]].itertuples(index=False)
            for name, region in segmentations.get(chexpert_key(Path(image)), {}).items()
        ],
        columns=COLUMNS,
    )
