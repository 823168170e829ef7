import imagecodecs
import numpy as np
import pydicom
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image
from pydicom import uid

from conceptkit.core.images.decoding import ImageError, find_images, read_image, stated_view
from conceptkit.core.images.letterbox import Letterbox
from tests.core.dicoms import dicom

GREY = np.random.default_rng(0).integers(0, 256, (64, 48)).astype(np.uint8)
GREY[0, :2] = 0, 255
COLOUR = np.zeros((16, 16, 3), np.uint8) + np.uint8([200, 90, 30])


def headerless(path):
    dicom(path, GREY)
    pydicom.dcmwrite(path, pydicom.Dataset(dict(pydicom.dcmread(path))), implicit_vr=True, little_endian=True)


def rotated(path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(GREY)).save(path, exif=exif)


WIDE = GREY.astype(np.uint16)
TWINS = {
    "8.png": lambda path: Image.fromarray(GREY).save(path),
    "16.png": lambda path: Image.fromarray(WIDE * 257).save(path),
    "12.tif": lambda path: Image.fromarray(WIDE * 16).save(path),
    "12.pgm": lambda path: Image.fromarray(WIDE * 16).save(path),
    "12_rgb.png": lambda path: path.write_bytes(imagecodecs.png_encode(np.dstack([WIDE * 16] * 3))),
    "12_rgb.tif": lambda path: path.write_bytes(
        imagecodecs.tiff_encode(np.dstack([WIDE * 16] * 3), photometric="rgb")
    ),
    "12_alpha.png": lambda path: path.write_bytes(imagecodecs.png_encode(np.dstack([WIDE * 16, WIDE]))),
    "rgba.png": lambda path: Image.fromarray(GREY).convert("RGBA").save(path),
    "palette.png": lambda path: Image.fromarray(GREY).convert("P").save(path),
    "rotated.png": rotated,
    "rotated.tif": rotated,
    "alpha.png": lambda path: Image.fromarray(GREY).convert("LA").save(path),
    "big_endian.tif": lambda path: Image.fromarray((WIDE * 200).astype(">u2")).save(path),
    "float.tif": lambda path: Image.fromarray(GREY / np.float32(7)).save(path),
    "signed.dcm": lambda path: dicom(path, GREY.astype(np.int16) * 100 - 9000),
    "plain.dcm": lambda path: dicom(path, WIDE),
    "inverted.dcm": lambda path: dicom(path, 255 - WIDE, "MONOCHROME1"),
    "rescaled.dcm": lambda path: dicom(path, 255 - WIDE, RescaleSlope=-2, RescaleIntercept=600),
    "rle.dcm": lambda path: dicom(path, WIDE, compression=uid.RLELossless),
    "jpeg2000.dcm": lambda path: dicom(path, WIDE, compression=uid.JPEG2000Lossless),
    "jpegls.dcm": lambda path: dicom(path, WIDE, compression=uid.JPEGLSLossless),
    "headerless": headerless,
}


@pytest.mark.parametrize("name", TWINS)
def test_every_encoding_of_a_grey_image_reads_the_same(tmp_path, name):
    TWINS[name](tmp_path / name)
    assert find_images(tmp_path).images == [tmp_path / name]
    np.testing.assert_allclose(read_image(tmp_path / name), GREY / 255, atol=1e-6)


@pytest.mark.parametrize(("syntax", "kind"), [(uid.JPEGBaseline8Bit, "JPEG"), (uid.JPEG2000, "JPEG2000")])
def test_a_lossy_dicom_reads_as_the_picture_inside_it(tmp_path, syntax, kind):
    picture = tmp_path / "inside"
    Image.fromarray(GREY).save(picture, kind, irreversible=True, no_jp2=True)
    dicom(tmp_path / "a.dcm", GREY)
    dataset = pydicom.dcmread(tmp_path / "a.dcm")
    dataset.file_meta.TransferSyntaxUID = syntax
    dataset.PixelData = pydicom.encaps.encapsulate([picture.read_bytes()])
    dataset.save_as(tmp_path / "a.dcm")
    np.testing.assert_allclose(
        read_image(tmp_path / "a.dcm"), np.asarray(Image.open(picture)) / 255, atol=0.02
    )


def test_the_window_is_applied(tmp_path):
    dicom(tmp_path / "a.dcm", WIDE, WindowCenter=100.5, WindowWidth=101)
    np.testing.assert_allclose(read_image(tmp_path / "a.dcm"), ((GREY - 50.0) / 100).clip(0, 1), atol=1e-4)


def test_a_dicom_states_its_view(tmp_path):
    dicom(tmp_path / "a.dcm", GREY, ViewPosition="LL")
    assert stated_view(str(tmp_path / "a.dcm")) == "LL"


def test_ybr_becomes_rgb(tmp_path):
    dicom(tmp_path / "a.dcm", np.asarray(Image.fromarray(COLOUR).convert("YCbCr")), "YBR_FULL")
    np.testing.assert_allclose(read_image(tmp_path / "a.dcm"), COLOUR, atol=3)


def test_an_ultrasound_frame_with_halved_chroma_keeps_its_colours(tmp_path):
    picture = COLOUR.copy()
    picture[:, 8:] = 20, 60, 220
    pairs = np.asarray(Image.fromarray(picture).convert("YCbCr")).reshape(16, 8, 6)
    stored = pairs[..., [0, 3, 1, 2]].tobytes()  # Two brightnesses, then the colour that they share.
    dicom(tmp_path / "a.dcm", picture, "RGB", PhotometricInterpretation="YBR_FULL_422", PixelData=stored)
    np.testing.assert_allclose(read_image(tmp_path / "a.dcm"), picture, atol=3)


@pytest.mark.parametrize("mode", ["RGBA", "P"])
def test_transparency_and_palettes_keep_their_colours(tmp_path, mode):
    image = Image.fromarray(COLOUR).convert(mode, palette=Image.Palette.ADAPTIVE)
    image.save(tmp_path / "a.png", **({"transparency": b"\x80"} if mode == "P" else {}))
    np.testing.assert_array_equal(read_image(tmp_path / "a.png"), COLOUR)


def test_a_photograph_is_turned_upright(tmp_path):
    picture = np.zeros((32, 16, 3), np.uint8)
    picture[:8] = 200, 90, 30
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(picture)).save(tmp_path / "a.jpg", exif=exif, quality=100, subsampling=0)
    np.testing.assert_allclose(read_image(tmp_path / "a.jpg"), picture, atol=3)


def test_sixteen_bits_keep_every_grey_level(tmp_path):
    levels = np.arange(1 << 16, dtype=np.uint16).reshape(128, 512)
    Image.fromarray(levels).save(tmp_path / "a.png")
    np.testing.assert_allclose(read_image(tmp_path / "a.png"), levels / 65535, atol=1e-7)


def test_a_multi_frame_file_needs_its_frame_named(tmp_path):
    dicom(tmp_path / "loop.dcm", np.stack([255 - GREY, GREY]))
    for reference in ("loop.dcm", "loop.dcm#0", "loop.dcm#3"):
        with pytest.raises(ImageError, match="2 frames"):
            read_image(tmp_path / reference)
    np.testing.assert_allclose(read_image(tmp_path / "loop.dcm#2"), GREY / 255, atol=1e-6)


@pytest.mark.parametrize("keep", [0, 20, 1000])
@pytest.mark.parametrize("name", ["8.png", "plain.dcm"])
def test_a_cut_off_file_is_an_image_error(tmp_path, name, keep):
    TWINS[name](path := tmp_path / name)
    path.write_bytes(path.read_bytes()[:keep])
    with pytest.raises(ImageError):
        read_image(path)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.integers(300, 1100), st.integers(300, 1100), st.floats(0.2, 0.8), st.floats(0.2, 0.8))
@example(700, 1100, 0.25, 0.75)
def test_a_spot_comes_back_to_its_own_pixels(width, height, across, down):
    x, y = int(across * width), int(down * height)
    spot = np.exp(-((np.arange(width) - x) ** 2 + (np.arange(height)[:, None] - y) ** 2) / 800)
    letterbox = Letterbox(width, height, 224)
    square = letterbox.fit(Image.fromarray(spot.astype(np.float32)))[0]
    pixel = max(width, height) / 224
    np.testing.assert_allclose(letterbox.peaks(square[None])[0], [x, y], atol=pixel)
    np.testing.assert_allclose(letterbox.restore(square), spot, atol=0.05)


def test_a_peak_is_never_in_the_padding():
    grid = np.zeros((1, 8, 8))
    grid[0, 0, 0], grid[0, 4, 4] = 9, 1
    assert Letterbox(200, 800, 224).peaks(grid).tolist() == [[150, 450]]
