import json

import numpy as np
import pandas as pd
import pytest
from PIL import Image, ImageOps

import conceptkit as ck
from conceptkit.study.familiarity import NO_SUMMARY, UNFAMILIAR, Familiarity, describe_shift


def draw(random, count, kind=0):
    """Features that vary along a few directions, which each kind of image has of its own."""
    directions = np.random.default_rng(kind).normal(size=(4, 200))
    return (random.normal(size=(count, 4)) @ directions + random.normal(size=(count, 200))).astype("f4")


@pytest.mark.parametrize("seed", range(5))
def test_new_images_of_each_trained_kind_pass_and_others_do_not(seed, tmp_path):
    random = np.random.default_rng(seed)
    stray = draw(random, 1) + 9
    features = np.concatenate([draw(random, 200), draw(random, 60, kind=1), stray])
    Familiarity.fit(features, np.arange(len(features))).save(tmp_path)
    familiarity = Familiarity.load(tmp_path)
    for kind in (0, 1):
        assert familiarity.distance(draw(random, 200, kind)).max() < familiarity.limit
    assert np.median(familiarity.distance(draw(random, 50, kind=2))) > familiarity.limit
    assert familiarity.distance(stray) > familiarity.limit
    assert not describe_shift(pd.Series(familiarity.distance(draw(random, 50))))
    assert describe_shift(pd.Series(familiarity.distance(draw(random, 50) + 0.8)))


@pytest.fixture
def parts(chest_run):
    return pd.read_csv(chest_run / "splits.csv").groupby("split")


def test_unfamiliar_images_get_no_answer(cli, chest_run, chest_archive, parts, tmp_path):
    new = tmp_path / "new"
    new.mkdir()
    for number, name in enumerate(parts.get_group("test")["image"][:8]):
        (chest_archive / name).copy(new / f"chest{number}.png")
    chest = Image.open(new / "chest0.png").convert("L")
    noise = np.random.default_rng(0).integers(0, 256, (200, 200), np.uint8)
    strange = {
        "inverted": ImageOps.invert(chest),
        "turned": chest.rotate(90),
        "noise": Image.fromarray(noise),
    }
    for name, image in strange.items():
        image.save(new / f"{name}.png")
    assert cli("predict", chest_run, new, "--out", tmp_path / "out")[0] == 1
    failures = pd.read_csv(tmp_path / "out/failures.csv")
    assert dict(zip(failures["id"], failures["reason"], strict=True)) == dict.fromkeys(strange, UNFAMILIAR)
    assert pd.read_csv(tmp_path / "out/examinations.csv")["id"].nunique() == 8

    assert cli("predict", chest_run, new / "noise.png", "--out", tmp_path / "alone")[0] == 1
    assert pd.read_csv(tmp_path / "alone/predictions.csv").empty
    assert "unlike the training images: 1" in (tmp_path / "alone/report.html").read_text()

    model = (chest_run / "model").copy(tmp_path / "model")
    (model / "familiarity.safetensors").unlink()
    ck.predict(model, new / "noise.png", tmp_path / "old")
    assert NO_SUMMARY in json.loads((tmp_path / "old/run.json").read_text())["warnings"]


def test_predictions_mark_the_training_images(chest_run, chest_archive, parts):
    rows = parts.head(2)
    answers = ck.load(chest_run).predict([chest_archive / name for name in rows["image"]])
    assert answers.drop_duplicates("image")["trained_on"].tolist() == (rows["split"] != "test").tolist()
