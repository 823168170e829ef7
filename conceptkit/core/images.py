"""Image files to pixels as a viewer would show them."""

import os
import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from conceptkit.core.errors import InputError
from conceptkit.core.letterbox import Letterbox

MAX_PIXELS = 80_000_000
FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "WEBP")
SUFFIXES = frozenset({".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp", ".dcm", ".dicom", ".ima"})

_TIFF_PHOTOMETRIC, _WHITE_IS_ZERO = 262, 0


class ImageError(InputError):
    """One image cannot be used. Commands list it in `failures.csv` and go on."""


def split_frame(reference: str) -> tuple[Path, int | None]:
    """`loop.dcm#3` names the third frame of `loop.dcm`."""
    if (named := re.fullmatch(r"(.+)#(\d+)", reference)) and not Path(reference).exists():
        return Path(named[1]), int(named[2])
    return Path(reference), None


def find_images(folder: Path) -> list[Path]:
    """Image files at any depth, but for our own overlays. A DICOM file often has no suffix, or a number."""
    found = []
    for parent, children, names in os.walk(folder):
        children[:] = [
            name for name in children if name[0] != "." and not ("run.json" in names and name == "maps")
        ]
        found += [Path(parent, name) for name in names if name[0] != "." and name != "DICOMDIR"]
    return sorted(
        path for path in found if path.suffix.lower() in SUFFIXES or re.fullmatch(r"(\.\d+)?", path.suffix)
    )


def stated_view(reference: str) -> str:
    """The projection that a readable DICOM file names, or ""."""
    path, _ = split_frame(reference)
    if not _is_dicom(path):
        return ""
    import pydicom

    return str(pydicom.dcmread(path, stop_before_pixels=True).get("ViewPosition") or "")


def read_image(reference: str | Path) -> Image.Image:
    """An upright image: "RGB", or for grey "F", stretched to [0, 1] so that bit depth makes no difference."""
    path, frame = split_frame(str(reference))
    try:
        pixels = _decode(path, frame)
    except ImageError:
        raise
    except FileNotFoundError:
        raise ImageError("no such file") from None
    except Exception as error:  # Decoders raise all kinds of errors on damaged files.
        raise ImageError(f"not a readable image: {str(error).partition(chr(10))[0]}") from error
    if pixels.ndim == 3:
        if (pixels[..., 1:] != pixels[..., :1]).any():
            return Image.fromarray(pixels if pixels.dtype == np.uint8 else np.uint8(255 * _stretch(pixels)))
        pixels = pixels[..., 0]
    return Image.fromarray(_stretch(pixels))


def preview(image: Image.Image, longest_side: int) -> Image.Image:
    """What `read_image` gave, in 8-bit colour and at most `longest_side` pixels long."""
    small = image.resize(Letterbox(*image.size, longest_side).shrunk(longest_side), reducing_gap=2)
    return (small.point(lambda value: value * 255) if small.mode == "F" else small).convert("RGB")


def _stretch(pixels: NDArray[Any]) -> NDArray[np.float32]:
    values = pixels.astype(np.float32)
    low, high = values.min(), values.max()
    if not np.isfinite(high - low):
        raise ImageError("some pixels are not finite numbers")
    values -= low
    values /= (high - low) or 1
    return values


def _is_dicom(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(132)[128:] == b"DICM"


def _decode(path: Path, frame: int | None) -> NDArray[Any]:
    if _is_dicom(path):
        return _decode_dicom(path, frame)
    try:
        image = Image.open(path, formats=FORMATS)
    except UnidentifiedImageError:
        return _decode_dicom(path, frame)  # Old archives hold DICOM files without a file header.
    with image:
        _refuse_too_large(*image.size)
        # A camera's JPEG may carry a preview as a second frame.
        image.seek(_frame_index(frame, 1 if image.format == "MPO" else getattr(image, "n_frames", 1)))
        upright = ImageOps.exif_transpose(image)
        if upright.mode[0] in "IF":
            inverted = getattr(image, "tag_v2", {}).get(_TIFF_PHOTOMETRIC) == _WHITE_IS_ZERO
            return np.asarray(upright, np.float32) * (-1 if inverted else 1)
        return np.asarray(upright) if upright.mode == "L" else np.asarray(upright.convert("RGBA"))[..., :3]


def _decode_dicom(path: Path, frame: int | None) -> NDArray[Any]:
    import pydicom
    from pydicom import pixels as dicom

    dataset = pydicom.dcmread(path, force=True)
    if "Rows" not in dataset:
        raise ImageError("not a PNG, JPEG, TIFF or DICOM image")
    _refuse_too_large(dataset.Columns, dataset.Rows)
    if "TransferSyntaxUID" not in dataset.file_meta:
        implicit, _ = dataset.original_encoding
        uid = pydicom.uid
        dataset.file_meta.TransferSyntaxUID = (
            uid.ImplicitVRLittleEndian if implicit else uid.ExplicitVRLittleEndian
        )
    index = _frame_index(frame, int(dataset.get("NumberOfFrames") or 1))
    pixels = dicom.pixel_array(dataset, index=index)
    if dataset.PhotometricInterpretation == "PALETTE COLOR":
        return dicom.apply_color_lut(pixels, dataset)[..., :3]
    if pixels.ndim == 3:
        return pixels
    pixels = dicom.apply_modality_lut(pixels, dataset)
    if dataset.get("VOILUTSequence"):
        pixels = dicom.apply_voi(np.rint(pixels).astype(np.int64), dataset)
    elif dataset.get("WindowWidth") and dataset.get("WindowCenter") is not None:
        pixels = dicom.apply_windowing(pixels, dataset)
    return pixels.astype(np.float32) * (-1 if dataset.PhotometricInterpretation == "MONOCHROME1" else 1)


def _frame_index(frame: int | None, count: int) -> int:
    if (frame is None and count > 1) or (frame is not None and not 1 <= frame <= count):
        raise ImageError(f"the file has {count} frames; name one by adding #1 to #{count} to its path")
    return (frame or 1) - 1


def _refuse_too_large(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise ImageError(f"{width} x {height} pixels is over the limit of {MAX_PIXELS:,}; scale it down")
