import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd
import pytest
import torch
from PIL import Image, ImageDraw

import conceptkit as ck
from conceptkit.core.images.letterbox import Letterbox
from conceptkit.core.images.pixels import as_image
from conceptkit.core.images.resampling import Extent, letterboxed
from conceptkit.medcbr.data import measurements
from conceptkit.medcbr.data.lesions import LesionRegion
from conceptkit.medcbr.export.lesions import Outline, measure
from conceptkit.study.export import STATUSES, as_shown
from conceptkit.study.familiarity import Familiarity

FP32 = {"precision": "fp32"}
#: A program that has never heard of conceptkit.
PROGRAM = """
import json, sys
sys.modules["conceptkit"] = sys.modules["torch"] = None
import numpy as np, onnxruntime
from PIL import Image
session = onnxruntime.InferenceSession("model.onnx")
inputs = {"pixels": np.asarray(Image.open(sys.argv[1]).convert("RGB"), np.float32)}
if len(session.get_inputs()) > 1:
    inputs["mask"] = np.asarray(Image.open(sys.argv[2]).convert("L"), np.float32)
outputs = {one.name: value.tolist() for one, value in zip(session.get_outputs(), session.run(None, inputs))}
print(json.dumps(outputs | {"concepts": json.loads(session.get_modelmeta().custom_metadata_map["concepts"])}))
"""


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """Small models of every kind."""
    monkeypatch.chdir(shutil.copytree(Path(__file__).parents[1] / "released/v1", tmp_path / "v1"))


def case_for(run):
    """One image that is not square, and its mask."""
    folder = "lesions" if "medcbr" in run else "chest"
    case = pd.read_csv(f"{folder}/new.csv").head(1)
    for column in {"image", "mask"} & set(case):
        Image.open(f"{folder}/{case.at[0, column]}").resize((150, 110), 0).save(f"{column}.png")
        case[column] = f"{column}.png"
    return case


def familiarity_around(model, case):
    """As if trained on images near this one, and that image's distance. The stored models have none."""
    seen = []
    with mock.patch.object(model, "familiar", lambda images, features, _: seen.append(features) or images):
        model.predict(case)
    noise = np.random.default_rng(0).standard_normal((30, seen[0].size), np.float32)
    familiarity = Familiarity.fit(seen[0] + 0.1 + noise, np.arange(30))
    return familiarity, familiarity.distance(seen[0])[0]


def assert_same_answers(outputs, rows):
    assert list(outputs["concepts"]) == rows["concept"].tolist()
    np.testing.assert_allclose(outputs["probabilities"], rows["probability"], atol=3e-3)
    assert [[*STATUSES, ""][status] for status in outputs["statuses"]] == rows["status"].tolist()


@pytest.mark.slow
@pytest.mark.parametrize("run", ["runs/medcbr", "runs/radprism"])
def test_the_file_gives_the_models_answers_without_conceptkit(stored, cli, run):
    pytest.importorskip("onnxruntime", reason="It has no build for this Python.")
    case, model = case_for(run), ck.load(run, settings=FP32)
    familiarity, distance = familiarity_around(model, case)
    familiarity.save(Path(run, "model"))
    assert cli("export", run) == (0, "Wrote model.onnx\n")
    outputs = json.loads(subprocess.check_output([sys.executable, "-c", PROGRAM, "image.png", "mask.png"]))
    assert_same_answers(outputs, model.predict(case))
    assert (outputs["familiar"], outputs["distance"]) == (True, pytest.approx(distance, abs=0.05))
    if "radprism" in run:
        expected = np.stack(list(model.maps("image.png").values()))
        found = [Image.fromarray(np.float32(one)).resize((150, 110), 2) for one in outputs["maps"]]
        np.testing.assert_allclose(found, expected, atol=0.05 * expected.max())
    assert str(Path(ck.__file__).parent).encode() not in Path("model.onnx").read_bytes()
    status, printed = cli("export", run)
    assert (status, "--overwrite" in printed) == (2, True)


@pytest.mark.parametrize(
    "run",
    [
        "medcbr",
        "medcbr-whole",
        "medcbr-tuned",
        "medcbr-paper",
        "radprism",
        "radprism-paper",
        "radprism-cls-probe",
    ],
)
def test_every_variant_has_a_graph_with_its_answers(stored, run):
    case, model = case_for(run), ck.load(f"runs/{run}", settings=FP32)
    module = model.exportable()
    inputs = [
        Image.open("image.png").convert("RGB"),
        *([Image.open("mask.png")] if module.takes_mask else []),
    ]
    inputs = [torch.tensor(np.asarray(one, np.float32)) for one in inputs]
    with torch.no_grad():
        assert_same_answers(module.metadata | module(*inputs), model.predict(case))
        familiarity, distance = familiarity_around(model, case)
        model.familiarity = replace(familiarity, limit=distance - 0.1)
        withheld = model.exportable()(*inputs)
    assert (withheld["familiar"], withheld["distance"]) == (False, pytest.approx(distance, abs=0.05))
    assert withheld["probabilities"].isnan().all() and (withheld["statuses"] == -1).all()


@pytest.mark.parametrize("shape", [(31, 17), (64, 64), (500, 333), (3, 401)])
@pytest.mark.parametrize("is_grey", [True, False])
def test_preprocessing_is_pillows_at_any_size(shape, is_grey):
    stored = np.random.default_rng(0).integers(60, 200, (*shape, 1 if is_grey else 3), np.uint8)
    stored = np.broadcast_to(stored, (*shape, 3)).copy()
    pixels = as_shown(torch.tensor(stored).float())
    found = letterboxed(pixels, Extent.whole(pixels, 0), Extent.whole(pixels, 1), 28)
    expected = Letterbox(*shape[::-1], 28).fit(as_image(stored))
    np.testing.assert_allclose(found, expected, atol=1e-4 if is_grey else 2 / 255)


@pytest.mark.parametrize(("centre", "radius"), [((150, 110), 23), ((60, 190), 55), ((160, 100), 95)])
def test_a_lesions_zones_and_measurements_are_scipys(tmp_path, centre, radius):
    random, angles = np.random.default_rng(radius), np.linspace(0, 2 * np.pi, 11, endpoint=False)
    corners = centre + (radius * random.uniform(0.6, 1, 11) * [np.cos(angles), np.sin(angles)]).T
    ImageDraw.Draw(mask := Image.new("L", (320, 230))).polygon(corners.ravel().tolist(), 255)
    mask.save(tmp_path / "mask.png")
    image = as_image(random.integers(0, 128, (230, 320), np.uint8) + np.asarray(mask) // 3)
    lesion = LesionRegion.from_mask(str(tmp_path / "mask.png"), image.size)
    outline = Outline(torch.tensor(np.asarray(mask)))
    np.testing.assert_array_equal(outline.zones(1.3, 64), lesion.zones(1.3, 64))
    found = measure(torch.tensor(np.asarray(image))[..., None].repeat(1, 1, 3), outline)
    np.testing.assert_allclose(found, measurements.measure(image, lesion), atol=2e-3)
