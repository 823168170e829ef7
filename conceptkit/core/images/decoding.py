"""Image files to pixels as a viewer would show them."""

import os
import re
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np
from PIL import Image, ImageFile, ImageOps, UnidentifiedImageError

from conceptkit.core.images.letterbox import Letterbox
from conceptkit.core.images.pixels import (
    MAX_PIXELS,
    ImageError,
    as_image,
    frame_index,
    may_be_dicom,
    refuse_too_large,
)

__all__ = [
    "MAX_PIXELS",
    "ImageError",
    "find_images",
    "mirrored_axes",
    "preview",
    "read_image",
    "split_frame",
    "stated_view",
]

#: Raised whenever the same file would give other pixels.
DECODING_VERSION = 3
FORMATS = ("PNG", "JPEG", "JPEG2000", "TIFF", "BMP", "WEBP", "PPM")
#: A file with one of these is meant as an image, so if it is none, that is a failure.
SUFFIXES = frozenset({".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp", ".dcm", ".dicom", ".ima"})

_TIFF_BITS, _TIFF_PHOTOMETRIC, _TIFF_PLANES, _ORIENTATION = 258, 262, 284, 274
_WHITE_IS_ZERO, _SEPARATE_PLANES = 0, 2


def split_frame(reference: str) -> tuple[Path, int | None]:
    """`loop.dcm#3` names the third frame of `loop.dcm`."""
    if (named := re.fullmatch(r"(.+)#(\d+)", reference)) and not Path(reference).exists():
        return Path(named[1]), int(named[2])
    return Path(reference), None


class FoundImages(NamedTuple):
    """What a search of a folder found."""

    images: list[Path]
    #: Every other file, and each folder that was not searched, with the reason.
    passed_over: dict[Path, str]


def find_images(folder: Path) -> FoundImages:
    """The image files at any depth, known by their content, whatever their names."""
    images, passed_over = [], {}

    def note_unreadable(error: OSError) -> None:
        passed_over[Path(error.filename)] = "a folder that cannot be read"

    for parent, children, names in os.walk(folder, onerror=note_unreadable):
        for path in (Path(parent, name) for name in [*children, *names]):
            if reason := _reason_to_pass_over(path, is_in_run="run.json" in names):
                passed_over[path] = reason
            elif not path.is_dir():
                images.append(path)
        children[:] = [name for name in children if Path(parent, name) not in passed_over]
    return FoundImages(sorted(images), dict(sorted(passed_over.items())))


def _reason_to_pass_over(path: Path, *, is_in_run: bool) -> str:
    if path.name.startswith("."):
        return "hidden"
    if path.is_dir():
        if path.is_symlink():
            return "a link to a folder"
        return "the maps of an earlier run" if is_in_run and path.name == "maps" else ""
    if path.name.upper() == "DICOMDIR":
        return "an index of DICOM files"
    return "" if path.suffix.lower() in SUFFIXES or _may_be_image(path) else "not an image in a known format"


def _may_be_image(path: Path) -> bool:
    if path.exists() and not path.is_file():  # Opening a pipe would wait for ever.
        return False
    try:
        with path.open("rb") as file:
            return may_be_dicom(file.read(132)) or _picture(file) is not None
    except Exception:  # It cannot be opened, or begins as an image and is damaged: reading it will say which.
        return True


def mirrored_axes(reference: str) -> tuple[int, ...]:
    """The axes along which `read_image` reverses a DICOM file's pixels: 0 for its rows, 1 for its columns.

    Boxes and masks are drawn on the pixels as stored, and must be reversed likewise.
    """
    path, frame = split_frame(reference)
    try:
        with path.open("rb") as file:
            if not may_be_dicom(file.read(132)):
                return ()
            from conceptkit.core.images import dicom

            return dicom.mirrored_axes(file, frame)
    except Exception:  # Reading the image will report it.
        return ()


def stated_view(reference: str) -> str:
    """The projection that a readable DICOM file names, or ""."""
    path, _ = split_frame(reference)
    with path.open("rb") as file:
        if _picture(file) is not None:
            return ""
    from conceptkit.core.images.dicom import read_tags

    return read_tags(path, ["ViewPosition"])["ViewPosition"]


def read_image(reference: str | Path, *, as_stored: bool = False) -> Image.Image:
    """An upright image: "RGB", or for grey "F", stretched to [0, 1] so that bit depth makes no difference.

    `as_stored` leaves a mirrored DICOM image mirrored.
    """
    path, frame = split_frame(str(reference))
    try:
        with path.open("rb") as file:
            if (picture := _picture(file)) is not None:
                return _decode(picture, file, frame)
            from conceptkit.core.images import dicom  # pydicom is slow to import.

            return dicom.decode(file, frame, as_stored)
    except ImageError:
        raise
    except FileNotFoundError:
        raise ImageError("no such file") from None
    except Image.DecompressionBombError:
        raise ImageError(f"its pixels are over the limit of {MAX_PIXELS:,}; scale it down") from None
    except Exception as error:  # Decoders raise all kinds of errors on damaged files.
        raise ImageError(f"not a readable image: {' '.join(str(error).split())}") from error


def preview(image: Image.Image, longest_side: int) -> Image.Image:
    """What `read_image` gave, in 8-bit colour and at most `longest_side` pixels long."""
    small = image.resize(Letterbox(*image.size, longest_side).shrunk(longest_side), reducing_gap=1)
    return (small.point(lambda value: value * 255) if small.mode == "F" else small).convert("RGB")


def _picture(file: IO[bytes]) -> ImageFile.ImageFile | None:
    """The file's header, or None for what may be DICOM: old archives hold such files without its mark."""
    file.seek(0)
    if file.read(132)[128:] == b"DICM":
        return None
    try:
        return Image.open(file, formats=FORMATS)
    except UnidentifiedImageError:
        return None


def _decode(image: ImageFile.ImageFile, file: IO[bytes], frame: int | None) -> Image.Image:
    # A camera's JPEG may carry a preview as a second frame.
    image.seek(frame_index(frame, 1 if image.format == "MPO" else getattr(image, "n_frames", 1)))
    refuse_too_large(*image.size)
    tags = getattr(image, "tag_v2", {})
    if image.mode in ("RGB", "RGBA") and (16 in tags.get(_TIFF_BITS, ()) or ";16B" in str(image.tile)):
        return _decode_deep_colour(image, file, tags.get(_TIFF_PLANES) == _SEPARATE_PLANES)
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode[0] in "IF" and tags.get(_TIFF_PHOTOMETRIC) == _WHITE_IS_ZERO:
        return as_image(np.asarray(image), lambda values: -values.astype(np.float32))
    if image.mode[0] not in "IF" and image.mode not in ("L", "RGB"):
        image.info.pop("transparency", None)
        return as_image(np.asarray(image.convert("L" if image.mode in ("1", "LA") else "RGB")))
    return as_image(np.asarray(image))


def _decode_deep_colour(image: Image.Image, file: IO[bytes], is_planar: bool) -> Image.Image:
    """Pillow keeps the upper 8 of 16 bits a channel, which leaves a 12-bit radiograph 16 shades."""
    import imagecodecs

    orientation = image.getexif().get(_ORIENTATION)
    file.seek(0)
    if image.format == "PNG":
        pixels = imagecodecs.png_decode(file.read())
    else:
        pixels = imagecodecs.tiff_decode(file.read(), index=image.tell())
    pixels = np.moveaxis(pixels, 0, -1) if is_planar else pixels
    decoded = as_image(pixels[..., :3] if pixels.shape[-1] > 2 else pixels[..., 0])
    decoded.getexif()[_ORIENTATION] = orientation or 1
    return ImageOps.exif_transpose(decoded)
