import json
import shutil

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from pycocotools import mask as coco

from conceptkit.core.errors import InputError
from conceptkit.datasets.catalog import load_dataset
from conceptkit.structuring.mapping import Mapping

CLASSES = [*Mapping.load("chexpert").classes, "No Finding", "Lung Opacity", "Consolidation", "Pleural Other"]
MASK = np.asfortranarray(np.tri(6, 9, dtype=np.uint8))


@pytest.fixture
def download(tmp_path):
    (tmp_path / "CheXlocalize").mkdir()
    for part, prefix, patient in (("val", "CheXpert-v1.0/valid", "patient1"), ("test", "test", "patient2")):
        study = tmp_path / "CheXpert" / part / patient / "study1"
        study.mkdir(parents=True)
        files = ["view1_frontal.jpg", "view2_lateral.jpg"]
        for file in files:
            Image.new("L", (9, 6)).save(study / file)
        labels = dict.fromkeys(CLASSES, 0.0) | {"Lung Opacity": 1.0, "Edema": -1.0}
        paths = [f"{prefix}/{patient}/study1/{file}" for file in files]
        pd.DataFrame({"Path": paths, **labels}).to_csv(tmp_path / f"CheXpert/{part}_labels.csv", index=False)
        masks = {"Airspace Opacity": coco.encode(MASK), "Edema": coco.encode(MASK * 0)}
        text = json.dumps({f"{patient}_study1_view1_frontal": masks}, default=bytes.decode)
        (tmp_path / f"CheXlocalize/gt_segmentations_{part}.json").write_text(text)
    return tmp_path


def test_the_published_layout_gives_labels_and_regions(download):
    dataset = load_dataset("chexlocalize", download)
    frame, regions = dataset.table.frame, dataset.regions
    assert frame[["id", "view", "split", "Lung Opacity", "Fracture", "Edema"]].values.tolist() == [
        ["patient1_study1", "frontal", "validation", "1", "0", ""],
        ["patient1_study1", "lateral", "validation", "1", "0", ""],
        ["patient2_study1", "frontal", "test", "1", "0", ""],
        ["patient2_study1", "lateral", "test", "1", "0", ""],
    ]
    assert set(CLASSES) <= set(frame.columns)
    assert set(frame["image"]) == set(map(str, download.rglob("*.jpg")))
    assert regions.drop(columns="region").values.tolist() == [
        [frame["image"].iloc[0], "Lung Opacity", "patient1", "validation"],
        [frame["image"].iloc[2], "Lung Opacity", "patient2", "test"],
    ]
    assert np.array_equal(regions["region"][1].mask(9, 6), MASK)


def test_one_split_is_enough(download):
    shutil.rmtree(download / "CheXpert/test")
    (download / "CheXpert/test_labels.csv").unlink()
    assert set(load_dataset("chexlocalize", download).table.cells("split")) == {"validation"}


@pytest.mark.parametrize("file", ["CheXpert/test_labels.csv", "CheXlocalize/gt_segmentations_val.json"])
def test_a_missing_file_is_named(download, file):
    (download / file).unlink()
    with pytest.raises(InputError, match=f"{file}: not found.\nExpected"):
        load_dataset("chexlocalize", download)
