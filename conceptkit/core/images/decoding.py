"""Image files to pixels as a viewer would show them."""

import os
import re
from pathlib import Path
from typing import IO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from conceptkit.core.images.letterbox import Letterbox
from conceptkit.core.images.pixels import MAX_PIXELS, ImageError, as_image, frame_index, refuse_too_large

__all__ = ["MAX_PIXELS", "ImageError", "find_images", "preview", "read_image", "split_frame", "stated_view"]

FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "WEBP")
SUFFIXES = frozenset({".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp", ".dcm", ".dicom", ".ima"})

_TIFF_PHOTOMETRIC, _WHITE_IS_ZERO = 262, 0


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
    with path.open("rb") as file:
        if _picture(file) is not None:
            return ""
    from conceptkit.core.images.dicom import read_tags

    return read_tags(path, ["ViewPosition"])["ViewPosition"]


def read_image(reference: str | Path) -> Image.Image:
    """An upright image: "RGB", or for grey "F", stretched to [0, 1] so that bit depth makes no difference."""
    path, frame = split_frame(str(reference))
    try:
        with path.open("rb") as file:
            if (picture := _picture(file)) is not None:
                return _decode(picture, frame)
            from conceptkit.core.images import dicom  # pydicom is slow to import.

            return dicom.decode(file, frame)
    except ImageError:
        raise
    except FileNotFoundError:
        raise ImageError("no such file") from None
    except Image.DecompressionBombError:
        raise ImageError(f"its pixels are over the limit of {MAX_PIXELS:,}; scale it down") from None
    except Exception as error:  # Decoders raise all kinds of errors on damaged files.
        raise ImageError(f"not a readable image: {str(error).partition(chr(10))[0]}") from error


def preview(image: Image.Image, longest_side: int) -> Image.Image:
    """What `read_image` gave, in 8-bit colour and at most `longest_side` pixels long."""
    small = image.resize(Letterbox(*image.size, longest_side).shrunk(longest_side), reducing_gap=2)
    return (small.point(lambda value: value * 255) if small.mode == "F" else small).convert("RGB")


def _picture(file: IO[bytes]) -> Image.Image | None:
    """The file's header, or None for what may be DICOM: old archives hold such files without its mark."""
    if file.read(132)[128:] == b"DICM":
        return None
    try:
        return Image.open(file, formats=FORMATS)
    except UnidentifiedImageError:
        return None


def _decode(image: Image.Image, frame: int | None) -> Image.Image:
    # A camera's JPEG may carry a preview as a second frame.
    image.seek(frame_index(frame, 1 if image.format == "MPO" else getattr(image, "n_frames", 1)))
    refuse_too_large(*image.size)
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode[0] in "IF" and getattr(image, "tag_v2", {}).get(_TIFF_PHOTOMETRIC) == _WHITE_IS_ZERO:
        return as_image(np.asarray(image), lambda values: -values.astype(np.float32))
    if image.mode[0] not in "IF" and image.mode not in ("L", "RGB"):
        image.info.pop("transparency", None)
        image = image.convert("L" if image.mode in ("1", "LA") else "RGB")
    return as_image(np.asarray(image))
