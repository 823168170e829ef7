import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from pycocotools import mask as coco

from conceptkit.core.errors import InputError
from conceptkit.core.regions import COLUMNS, Box, read_regions, read_segmentations

HEADER = "image,concept,x,y,width,height,patient,split\n"
KEY = "patient7_study1_view1_frontal"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def block(rows=slice(2, 6), columns=slice(8, 14), shape=(10, 16)):
    mask = np.zeros(shape, dtype=bool)
    mask[rows, columns] = True
    return mask


def rle(mask):
    encoded = coco.encode(np.asfortranarray(mask, dtype=np.uint8))
    return {"size": encoded["size"], "counts": encoded["counts"].decode()}


def test_boxes_of_one_image_and_concept_are_united(tmp_path):
    rows = "a.png,c,1,2,3,4,007,Val\nb.png,c,0,0,2,2,,\na.png,c,8,2,6,4,007,val\na.png,d,,,,,007,val\n"
    regions = read_regions(write(tmp_path / "boxes.csv", HEADER + rows))
    a, b = str(tmp_path / "a.png"), str(tmp_path / "b.png")
    assert list(regions.columns) == COLUMNS
    assert regions[COLUMNS[:4]].to_numpy().tolist() == [[a, "c", "007", "validation"], [b, "c", b, ""]]
    assert np.array_equal(regions["region"][0].mask(16, 10), block() | block(columns=slice(1, 4)))


def test_decimal_commas_frames_and_own_output_give_the_same_regions(tmp_path):
    saved = write(tmp_path / "boxes.csv", "Image;Concept;X;Y;Width;Height\na.png;c;7,8;2,2;6,1;3,9\n")
    frame = pd.DataFrame(
        [{"image": str(tmp_path / "a.png"), "concept": "c", "x": 7.8, "y": 2.2, "width": 6.1, "height": 3.9}]
    )
    for source in (saved, frame, read_regions(saved)):
        ((image, concept, _, _, region),) = read_regions(source).itertuples(index=False)
        assert (image, concept) == (str(tmp_path / "a.png"), "c")
        assert np.array_equal(region.mask(16, 10), block())


def test_whole_pixel_boxes_cover_what_pycocotools_covers():
    rng = np.random.default_rng(0)
    for box in rng.integers([0, 0, 1, 1], [25, 15, 20, 18], size=(50, 4)).astype(float):
        expected = coco.decode(coco.frPyObjects(box[None], 24, 36))[..., 0]
        assert np.array_equal(Box(*box).mask(36, 24), expected)


def test_a_box_is_clipped_at_the_edge_and_never_vanishes():
    assert np.array_equal(Box(-1, -1, 4, 3).mask(16, 10), block(slice(2), slice(3)))
    assert np.argwhere(Box(5.1, 2.1, 0.2, 0.2).mask(16, 10)).tolist() == [[2, 5]]


def test_a_box_for_a_larger_image_is_refused_by_row(tmp_path):
    regions = read_regions(write(tmp_path / "boxes.csv", HEADER + "a.png,c,600,20,40,40,p,test\n"))
    with pytest.raises(InputError, match=r"boxes\.csv, row 2: the box lies outside"):
        regions["region"][0].mask(512, 512)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a.png,c,1,,3,4,p,test", "row 2, column 'y'.*empty"),
        ("a.png,c,1,2,0,4,p,test", "column 'width'.*above zero"),
        ("a.png,c,left,2,3,4,p,test", "not a number"),
        (",c,1,2,3,4,p,test", "column 'image'.*empty"),
        ("a.png,c,0.1,0.2,0.3,0.4,p,test", "fractions"),
        ("a.png,c,1,2,3,4,p,holdout", "not a part"),
        ("a.png,c,1,2,3,4,p,test\nb.png,c,1,2,3,4,p,validation", "row 3, column 'split'"),
        ("a.png,c,1,2,3,4,p,test\na.png,d,1,2,3,4,q,test", "row 3, column 'patient'"),
        ("a.png,c,,,,,p,test", "no regions"),
        ("", "no regions"),
    ],
)
def test_faulty_boxes_are_refused(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        read_regions(write(tmp_path / "boxes.csv", HEADER + rows))


@pytest.mark.parametrize(
    ("name", "pixels"),
    [
        ("bits.png", block()),
        ("ones.png", block().astype(np.uint8)),
        ("labels.png", (block() + 8 * block(rows=3)).astype(np.uint8)),
        ("deep.tif", block().astype(np.uint16) * 40_000),
        ("red.png", block()[..., None] * np.uint8([200, 0, 0])),
        ("lossy.jpg", block().astype(np.uint8) * 255),
    ],
)
def test_mask_images_are_read_and_empty_ones_dropped(tmp_path, name, pixels):
    Image.fromarray(pixels).save(tmp_path / name)
    Image.new("L", (16, 10)).save(tmp_path / "empty.png")
    table = write(
        tmp_path / "masks.csv", f"image,concept,mask\na.png,c,{name}\nb.png,c,empty.png\nc.png,c,\n"
    )
    (region,) = read_regions(table)["region"]
    assert np.array_equal(region.mask(16, 10), block())
    assert np.array_equal(region.mask(48, 20), np.kron(block(), np.ones((2, 3))))
    assert np.array_equal(region.mask(8, 5), block()[::2, ::2])


def test_a_missing_mask_is_refused_by_row(tmp_path):
    with pytest.raises(InputError, match=r"row 2, column 'mask'.*no such file"):
        read_regions(write(tmp_path / "masks.csv", "image,concept,mask\na.png,c,gone.png\n"))


@pytest.mark.parametrize(
    ("image", "folder"),
    [
        (f"masks/{KEY}.png", None),
        ("masks/val/patient7/study1/view1_frontal.jpg", None),
        ("CheXpert/val/patient7/study1/view1_frontal.jpg", None),
        (f"elsewhere/{KEY}.jpg", "elsewhere"),
    ],
)
def test_run_length_masks_find_their_images(tmp_path, image, folder):
    write(tmp_path / image, "")
    stored = {KEY: {"Edema": rle(block()), "Fracture": rle(block() & False)}, "lost": {"Edema": rle(block())}}
    path = write(tmp_path / "masks" / "gt.json", json.dumps(stored))
    found, lost = read_regions(path, folder and tmp_path / folder).itertuples(index=False)
    assert found[:4] == (str(tmp_path / image), "Edema", "patient7", "")
    assert np.array_equal(found.region.mask(16, 10), block())
    assert lost.image.endswith("lost.jpg")


def test_contours_are_filled(tmp_path):
    drawn = {KEY: {"img_size": [10, 16], "Edema": [[[1, 2], [12, 2], [12, 4], [1, 4]]], "Lung Lesion": []}}
    (tmp_path / "drawn.json").write_text(json.dumps(drawn))
    [(name, region)] = read_segmentations(tmp_path / "drawn.json")[KEY].items()
    expected = np.zeros((10, 16), bool)
    expected[2:5, 1:13] = True
    assert name == "Edema" and (region.mask(16, 10) == expected).all()


@pytest.mark.parametrize(
    ("stored", "message"),
    [
        ({KEY: {"img_size": [10, 16], "Edema": [[[1, 2]]]}}, f"{KEY}, Edema, 0"),
        ({KEY: {"img_size": [10**5, 10**5]}}, "over the limit"),
        ({KEY: {"Edema": {"size": [10, 16]}}}, f"{KEY}, Edema, counts"),
        ([1, 2], "Expected"),
        ({"other": {"Edema": rle(block())}}, "none of its images"),
        ({KEY: {"Edema": rle(block()) | {"size": [10**5, 10**5]}}}, "over the limit"),
        ({KEY: {"Edema": rle(block()) | {"size": [5, 8]}}}, "do not add up"),
        ({KEY: {"Edema": rle(block()) | {"size": [20, 32]}}}, "do not add up"),
    ],
)
def test_faulty_json_is_refused(tmp_path, stored, message):
    write(tmp_path / f"{KEY}.png", "")
    with pytest.raises(InputError, match=message):
        read_regions(write(tmp_path / "gt.json", json.dumps(stored)))["region"][0].mask(16, 10)


def test_a_key_with_two_images_is_refused(tmp_path):
    write(tmp_path / f"{KEY}.png", "")
    write(tmp_path / "overlays" / f"{KEY}.png", "")
    with pytest.raises(InputError, match="could be"):
        read_regions(write(tmp_path / "gt.json", json.dumps({KEY: {"Edema": rle(block())}})))


def test_regions_and_the_demo_load_without_torch():
    code = (
        "import sys, conceptkit.core.regions, conceptkit.datasets.demo.chest; print('torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
