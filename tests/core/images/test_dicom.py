import os

import imagecodecs
import numpy as np
import pandas as pd
import pydicom
import pytest
from PIL import Image
from pydicom import Dataset, uid

from conceptkit.core.archive import canonical_view
from conceptkit.core.images import codecs
from conceptkit.core.images.decoding import ImageError, find_images, read_image, stated_view
from conceptkit.core.regions import read_regions
from tests.core.dicoms import dicom

#: Every value from 0 to 1023 once.
RAMP = np.random.default_rng(0).permutation(1024).reshape(32, 32).astype(np.uint16)
SHOWN = RAMP / 1023
#: A window from 200 to 600.
WINDOW = {"WindowCenter": 400.5, "WindowWidth": 401}
WINDOWED = ((RAMP - 200.0) / 400).clip(0, 1)
CURVE = np.rint(255 * np.sqrt(np.arange(1024) / 1023)).astype(np.uint8)


def item(**tags):
    dataset = Dataset()
    dataset.update(tags)
    return dataset


def table(data, first=0, bits=8, count=1024):
    lookup = Dataset()
    lookup.add_new("LUTDescriptor", "US", [count, first, bits])
    lookup.add_new("LUTData", "OW" if isinstance(data, bytes) else "US", data)
    return [lookup]


@pytest.fixture
def read(tmp_path):
    def read(pixels, photometric="MONOCHROME2", frame="", **tags):
        dicom(tmp_path / "a.dcm", np.ascontiguousarray(pixels), photometric, **tags)
        return np.asarray(read_image(tmp_path / f"a.dcm{frame}"))

    return read


def close(actual, expected):
    np.testing.assert_allclose(actual, expected, atol=1e-4)


def test_a_window_after_a_negative_slope_is_not_inverted(read):
    close(read(1023 - RAMP, RescaleSlope=-1, RescaleIntercept=1023, **WINDOW), WINDOWED)


@pytest.mark.parametrize(
    "data", [CURVE.astype("<u2").tobytes(), CURVE.tolist(), CURVE.tobytes(), CURVE.view("<u2").tolist()]
)
@pytest.mark.parametrize("sequence", ["VOILUTSequence", "ModalityLUTSequence"])
def test_a_long_table_of_bytes_is_applied_however_it_is_packed(read, sequence, data):
    close(read(RAMP, **{sequence: table(data)}), CURVE[RAMP] / 255)


def test_a_table_may_start_below_zero(read):
    lookup = table(CURVE.tobytes(), first=65536 - 500)
    close(read(RAMP, RescaleSlope=1, RescaleIntercept=-500, VOILUTSequence=lookup), CURVE[RAMP] / 255)


@pytest.mark.parametrize(
    "tags",
    [
        {"RescaleSlope": None, "RescaleIntercept": None},
        {"RescaleSlope": 1, "RescaleIntercept": None},
        {"VOILUTFunction": ""},
        {"VOILUTSequence": [Dataset()]},
        {"PresentationLUTShape": "", "PatientOrientation": ""},
    ],
)
def test_an_empty_tag_is_as_good_as_none(read, tags):
    close(read(RAMP, **WINDOW, **tags), WINDOWED)


@pytest.mark.parametrize("photometric", ["MONOCHROME1", "MONOCHROME2"])
@pytest.mark.parametrize(
    ("dtype", "value", "stated"), [("i2", -2000, "SS"), ("i2", -2000, "US"), ("u2", 9000, "US")]
)
def test_padding_is_black_and_outside_the_range(tmp_path, photometric, dtype, value, stated):
    stored = (1023 - RAMP if photometric == "MONOCHROME1" else RAMP).astype(dtype)
    dicom(tmp_path / "a.dcm", np.pad(stored, 2, constant_values=value), photometric)
    dataset = pydicom.dcmread(tmp_path / "a.dcm")
    dataset.add_new("PixelPaddingValue", stated, value % 65536 if stated == "US" else value)
    dataset.save_as(tmp_path / "a.dcm")
    close(read_image(tmp_path / "a.dcm"), np.pad(SHOWN, 2))


def test_padding_may_be_a_range(read):
    stored = np.pad(RAMP + 100, 1, constant_values=((3, 7), (0, 5)))
    close(read(stored, PixelPaddingValue=0, PixelPaddingRangeLimit=7), np.pad(SHOWN, 1))


def test_an_enhanced_file_has_each_frames_own_window_and_the_shared_slope(read):
    frames = [item(FrameVOILUTSequence=[item(**WINDOW)]), item(FrameVOILUTSequence=[item(WindowCenter=1)])]
    shared = [item(PixelValueTransformationSequence=[item(RescaleSlope=0.5, RescaleIntercept=0)])]
    tags = {"PerFrameFunctionalGroupsSequence": frames, "SharedFunctionalGroupsSequence": shared}
    close(read(np.stack([2 * RAMP] * 2), frame="#1", **tags), WINDOWED)
    close(read(np.stack([2 * RAMP] * 2), frame="#2", **tags), SHOWN)


@pytest.mark.parametrize(
    ("photometric", "shape", "inverted"),
    [
        ("MONOCHROME2", "IDENTITY", False),
        ("MONOCHROME2", "INVERSE", True),
        ("MONOCHROME1", "INVERSE", True),
        ("MONOCHROME1", "IDENTITY", True),
    ],
)
def test_an_image_is_inverted_once_at_most(read, photometric, shape, inverted):
    close(read(RAMP, photometric, PresentationLUTShape=shape), 1 - SHOWN if inverted else SHOWN)


@pytest.mark.parametrize(
    ("orientation", "axes"),
    [("L F", ()), ("R F", 1), ("RA FP", 1), ("L H", 0), ("R H", (0, 1)), ("P F", ()), ("A R", ())],
)
def test_a_frontal_view_is_shown_with_the_patients_left_on_the_right(read, orientation, axes):
    close(read(np.flip(RAMP, axes), PatientOrientation=orientation.split()), SHOWN)


def test_a_box_stays_on_what_it_was_drawn_around(read, tmp_path):
    stored = np.zeros((8, 10), np.uint8)
    stored[1:3, 2:5] = 9
    shown = read(stored, PatientOrientation=["R", "F"])
    boxes = {"image": [str(tmp_path / "a.dcm")], "concept": "mass", "x": 2, "y": 1, "width": 3, "height": 2}
    np.testing.assert_array_equal(read_regions(pd.DataFrame(boxes))["region"][0].mask(10, 8), shown > 0)


@pytest.mark.parametrize(
    ("value", "meaning", "view"),
    [
        ("272479007", "postéro-antérieure", "frontal"),
        ("R-10214", "后前位", "frontal"),
        ("R-10236", "linksseitlich", "lateral"),
        ("399368009", "schräg", "mlo"),
        ("LOCAL7", "Swimmers", "swimmers"),
    ],
)
def test_a_view_is_known_by_its_code(read, tmp_path, value, meaning, view):
    coded = [item(CodeValue=value, CodeMeaning=meaning)]
    read(RAMP, SpecificCharacterSet="ISO_IR 192", ViewCodeSequence=coded)
    assert canonical_view(stated_view(str(tmp_path / "a.dcm"))) == view


def encapsulated(path, stream, syntax):
    dicom(path, RAMP, BitsStored=12, HighBit=11)
    dataset = pydicom.dcmread(path)
    dataset.file_meta.TransferSyntaxUID = syntax
    dataset.PixelData = pydicom.encaps.encapsulate([bytes(stream)])
    dataset.save_as(path)
    return path


STREAMS = {
    uid.JPEGExtended12Bit: imagecodecs.jpeg8_encode(RAMP, 100, bitspersample=12),
    uid.JPEGLosslessSV1: imagecodecs.jpeg8_encode(RAMP, lossless=True, bitspersample=12),
    uid.JPEGLSLossless: imagecodecs.jpegls_encode(RAMP),
    uid.JPEG2000Lossless: imagecodecs.jpeg2k_encode(RAMP, codecformat="J2K"),
    uid.HTJ2KLossless: imagecodecs.htj2k_encode(RAMP, reversible=True),
}


@pytest.mark.parametrize("syntax", STREAMS)
def test_a_compressed_image_decodes_whole_or_not_at_all(tmp_path, syntax):
    stream = STREAMS[syntax]
    np.testing.assert_allclose(read_image(encapsulated(tmp_path / "a", stream, syntax)), SHOWN, atol=0.004)
    with pytest.raises(ImageError):
        read_image(encapsulated(tmp_path / "b", stream[: len(stream) * 3 // 4], syntax))


def test_a_stream_that_aborts_a_decoder_is_one_failure_with_its_cause(tmp_path):
    stream = bytearray(STREAMS[uid.JPEGLosslessSV1])
    stream[stream.index(b"\xff\xc3") + 4] = 17
    with pytest.raises(ImageError, match=r"JPEG Lossless.*precision"):
        read_image(encapsulated(tmp_path / "a", stream, uid.JPEGLosslessSV1))


def test_gdcm_is_tried_where_imagecodecs_fails(tmp_path, monkeypatch):
    pytest.importorskip("gdcm")
    monkeypatch.setattr(codecs.imagecodecs, "jpeg8_decode", None)
    close(read_image(encapsulated(tmp_path / "a", STREAMS[uid.JPEGLosslessSV1], uid.JPEGLosslessSV1)), SHOWN)


def test_images_are_found_by_content_and_the_rest_is_listed(tmp_path):
    for name in ("c.img", "d.dic", "Chest P.A", "DICOMDIR", "._c.img"):
        dicom(tmp_path / name, RAMP)
    Image.fromarray(RAMP.astype(np.uint8)).save(tmp_path / "e.jfif", "JPEG")
    Image.fromarray(RAMP).save(tmp_path / "f.jp2")
    for name in ("notes.txt", "README", "damaged.png"):
        (tmp_path / name).write_text("text")
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "link").symlink_to(tmp_path)
    images, passed_over = find_images(tmp_path)
    assert [path.name for path in images] == ["Chest P.A", "c.img", "d.dic", "damaged.png", "e.jfif", "f.jp2"]
    assert {path.name for path in passed_over} == {
        "DICOMDIR",
        "._c.img",
        "notes.txt",
        "README",
        "pipe",
        "link",
    }
    close(read_image(tmp_path / "f.jp2"), SHOWN)
