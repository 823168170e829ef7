import numpy as np
import pytest
from PIL import Image, ImageDraw

from conceptkit.core.images.decoding import ImageError
from conceptkit.medcbr.data.lesions import LesionRegion
from conceptkit.medcbr.data.measurements import NAMES, OUTLINE, measure

SIZE = (120, 100)


def drawn(shape="ellipse", where=(30, 20, 69, 39), mode="L", fill=255):
    mask = Image.new(mode, SIZE)
    getattr(ImageDraw.Draw(mask), shape)(where, fill=fill)
    return mask


def lesion_of(mask, tmp_path, name="mask.png"):
    mask.save(tmp_path / name)
    return LesionRegion.from_mask(str(tmp_path / name), SIZE)


@pytest.mark.parametrize(
    ("mask", "name"),
    [
        (drawn(fill=1), "ones.png"),
        (drawn(mode="1", fill=1), "bits.png"),
        (drawn(mode="RGB", fill=(0, 0, 128)), "blue.png"),
        (drawn().resize((240, 200), Image.Resampling.NEAREST), "large.tif"),
        (drawn(), "lossy.jpg"),
    ],
)
def test_a_mask_gives_the_same_lesion_however_it_was_saved(tmp_path, mask, name):
    assert lesion_of(mask, tmp_path, name).box == (30, 20, 70, 40)


def test_a_stray_speck_and_an_unfilled_outline_change_nothing(tmp_path):
    mask = Image.new("L", SIZE)
    ImageDraw.Draw(mask).ellipse((30, 20, 69, 39), outline=255)
    mask.putpixel((110, 90), 255)
    assert lesion_of(mask, tmp_path).key == lesion_of(drawn(), tmp_path).key


@pytest.mark.parametrize(
    ("mask", "message"),
    [
        (drawn(fill=0), "marks nothing"),
        (drawn().point(lambda v: 255 - v), "white on black"),
        (drawn().crop((0, 0, 80, 100)), "80 x 100"),
    ],
)
def test_unusable_masks_are_refused(tmp_path, mask, message):
    with pytest.raises(ImageError, match=message):
        lesion_of(mask, tmp_path)


@pytest.mark.parametrize(
    "box", [(0.2, 0.2, 0.4, 0.4), (300, 10, 20, 20), (30, 30, -20, 20), (-1e6, 0, 2e6, 20)]
)
def test_unusable_boxes_are_refused(box):
    with pytest.raises(ImageError):
        LesionRegion.from_box(box, SIZE)


def test_zones_lie_inside_on_and_below_the_lesion():
    lesion = LesionRegion.from_box((30, 20, 40, 20), SIZE)
    inside, rim, behind = lesion.zones(2, 80)
    assert lesion.crop(2) == (10, -10, 90, 70)
    assert inside.sum() == pytest.approx(np.pi * 20 * 10, rel=0.05)
    assert (rim[40, 40], rim[30, 40], behind[70, 40], behind[10, 40], behind[70, 5]) == (0, 1, 1, 0, 0)


def test_measurements_tell_a_star_from_an_ellipse_and_see_a_shadow(tmp_path):
    pixels = np.full(SIZE[::-1], 0.6, np.float32)
    pixels[30:, 30:70] = 0.2
    turn = np.arange(16) * np.pi / 8
    star = (np.c_[np.cos(turn), np.sin(turn)] * np.tile([18, 8], 8)[:, None] + [50, 30]).ravel().tolist()
    lesions = (
        lesion_of(drawn(), tmp_path),
        lesion_of(drawn("polygon", star), tmp_path),
        LesionRegion.from_box((30, 20, 40, 20), SIZE),
    )
    smooth, spiky, boxed = (
        dict(zip(NAMES, measure(Image.fromarray(pixels), one), strict=True)) for one in lesions
    )
    assert all(spiky[name] > smooth[name] and np.isnan(boxed[name]) for name in OUTLINE)
    assert smooth["height_to_width"] == pytest.approx(np.log(0.5))
    assert smooth["behind_to_beside"] == pytest.approx(-0.4)
