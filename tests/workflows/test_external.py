import json

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from pycocotools import mask as coco

import conceptkit as ck
from conceptkit.datasets.demo import chest as demo_chest
from conceptkit.structuring.mapping import Mapping

CLASSES = [*Mapping.load("chexpert").classes, "No Finding", "Lung Opacity", "Consolidation", "Pleural Other"]


@pytest.fixture(scope="module")
def download(tmp_path_factory):
    """New phantoms in CheXlocalize's layout, with their effusions as its masks."""
    root = tmp_path_factory.mktemp("chexlocalize")
    demo_chest.write(root / "demo", examinations=40, seed=2)
    archive = pd.read_csv(root / "demo" / "archive.csv")
    boxes = pd.read_csv(root / "demo" / "boxes.csv").query("concept == 'pleural_effusion'")
    (root / "CheXlocalize").mkdir()
    for part, rows in (("val", archive[:14]), ("test", archive[14:])):
        labels, masks = [], {}
        for row in rows.itertuples():
            path = f"{part}/patient{row.Index}/study1/view1_frontal.jpg"
            (root / "CheXpert" / path).parent.mkdir(parents=True)
            image = Image.open(root / "demo" / row.image)
            image.save(root / "CheXpert" / path, quality=95)
            mask = np.zeros(image.size[::-1], np.uint8, order="F")
            for box in boxes[boxes["image"] == row.image].itertuples():
                mask[int(box.y) : int(box.y + box.height), int(box.x) : int(box.x + box.width)] = 1
            masks[f"patient{row.Index}_study1_view1_frontal"] = {"Pleural Effusion": coco.encode(mask)}
            labels.append(
                {"Path": path} | dict.fromkeys(CLASSES, 0) | {"Pleural Effusion": row.pleural_effusion}
            )
        pd.DataFrame(labels).to_csv(root / "CheXpert" / f"{part}_labels.csv", index=False)
        text = json.dumps(masks, default=bytes.decode)
        (root / "CheXlocalize" / f"gt_segmentations_{part}.json").write_text(text)
    return root


def effusion(metrics, metric):
    return metrics.query("system == 'radprism' and concept == 'Pleural Effusion' and metric == @metric").iloc[
        0
    ]


def test_the_chexlocalize_experiment_scores_a_trained_model_on_the_test_part(
    cli, chest_run, download, tmp_path
):
    arguments = ["--data", download, "--model", chest_run, "--out", tmp_path, "--set", "replicates=0"]
    assert cli("run", "radprism-chexlocalize", *arguments)[0] == 0
    metrics = pd.read_json(tmp_path / "metrics.json")
    assert effusion(metrics, "auroc")["n"] == 26
    assert effusion(metrics, "auroc")["value"] > 0.8
    assert effusion(metrics, "dice")["value"] > 0.2


def test_the_segmentations_alone_are_enough_for_grounding(chest_run, download):
    truth = download / "CheXlocalize" / "gt_segmentations_test.json"
    metrics = ck.evaluate(chest_run, truth, mapping="chexpert", settings={"replicates": 0})
    assert effusion(metrics, "dice")["value"] > 0.2
