import stat
from functools import partial
from typing import get_args

import numpy as np
import pytest
from PIL import Image

from conceptkit.core.cache import Cache
from conceptkit.core.errors import InputError
from conceptkit.core.regions import read_regions
from conceptkit.core.schema.concepts import Schema
from conceptkit.datasets.catalog import load_dataset
from conceptkit.datasets.demo import chest as demo_chest
from conceptkit.datasets.demo import phantom


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    demo_chest.write(folder, examinations=40)
    return load_dataset("demo_chest", folder)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def test_truth_columns_and_boxes_agree(demo):
    frame, images = demo.table.frame, demo.table.paths("image")
    concepts = [leaf.name for leaf in Schema.load("chest_xray").visible if leaf.name in demo.table]
    assert (demo.labels, len(frame), frame["patient"].nunique(), len(concepts)) == ("generated", 40, 30, 8)
    regions = read_regions(demo.regions)
    positives = {(image, name) for name in concepts for image in images[frame[name] == "1"]}
    assert set(zip(regions["image"], regions["concept"], strict=True)) == positives
    for box in demo.regions.itertuples():
        with Image.open(box.image) as image:
            assert box.x + box.width <= image.width
            assert box.y + box.height <= image.height


def test_the_patients_left_is_the_images_right(demo):
    reports = dict(zip(demo.table.paths("image"), demo.table.cells("report"), strict=True))
    sides = set()
    for box in demo.regions[demo.regions["concept"] == "pneumothorax"].itertuples():
        said = " ".join(part for part in reports[box.image].lower().split(".") if "pneumothorax" in part)
        with Image.open(box.image) as image:
            side, other = ("left", "right") if box.x + box.width / 2 > image.width / 2 else ("right", "left")
        assert side in said
        assert other not in said
        sides.add(side)
    assert sides == {"left", "right"}


@pytest.mark.parametrize("shape", get_args(phantom.Shape))
def test_a_mark_changes_the_pixels_in_its_box(shape):
    anatomy = phantom.Anatomy.sample(np.random.default_rng(0))
    plain, _ = phantom.draw(anatomy, {}, 1, np.random.default_rng(1))
    marked, boxes = phantom.draw(anatomy, {"m": phantom.Mark(shape, 1, 0, 0.5)}, 1, np.random.default_rng(1))
    changed = abs(np.asarray(marked, float) - np.asarray(plain, float)) > 25
    x, y, width, height = boxes["m"]
    inside = changed[y : y + height, x : x + width].sum()
    assert inside > max(100, 0.4 * changed.sum())


def test_the_seed_decides_every_byte(tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        demo_chest.write(tmp_path / name, examinations=3, seed=seed)
    assert contents(tmp_path / "a") == contents(tmp_path / "b") != contents(tmp_path / "c")


def test_without_a_folder_it_is_generated_once_in_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CONCEPTKIT_CACHE", str(tmp_path))
    monkeypatch.setattr(demo_chest, "write", partial(demo_chest.write, examinations=3))
    folder = load_dataset("demo_chest").table.folder
    assert folder.is_relative_to(tmp_path)
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert len(load_dataset("demo_chest").table) == 3
    Cache().clear()
    assert not folder.exists()


def test_someones_own_archive_is_neither_overwritten_nor_called_synthetic(tmp_path):
    (tmp_path / "archive.csv").write_text("id,report\n1,Mine.\n")
    with pytest.raises(InputError, match="holds other files"):
        load_dataset("demo_chest", tmp_path)
    assert list(contents(tmp_path).values()) == [b"id,report\n1,Mine.\n"]


def test_an_interrupted_write_leaves_nothing(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(demo_chest, "write_csv", interrupt)
    with pytest.raises(KeyboardInterrupt):
        demo_chest.write(tmp_path / "demo", examinations=2)
    assert not list(tmp_path.iterdir())
