"""DICOM files, with or without a file header: their tags, and their pixels as a viewer would show them."""

import warnings
import zlib
from functools import partial
from pathlib import Path
from typing import IO, Any

import numpy as np
import pydicom
from PIL import Image
from pydicom import Dataset, uid
from pydicom.filereader import read_dataset, read_preamble
from pydicom.pixels import apply_color_lut, pixel_array

from conceptkit.core.images import codecs, greyscale
from conceptkit.core.images.pixels import (
    MAX_PIXELS,
    ImageError,
    as_image,
    frame_index,
    may_be_dicom,
    refuse_too_large,
)

MAX_INFLATED_BYTES = 4 * MAX_PIXELS

#: Where an enhanced file keeps the tags that others have at their top.
_FRAME_GROUPS = (
    "PixelValueTransformationSequence",
    "FrameVOILUTSequence",
    "PatientOrientationInFrameSequence",
)
#: The code for postero-anterior that the standard gave before it changed to SNOMED CT.
_RETIRED_VIEW_CODES = {"R-10214": "272479007"}


def read_tags(path: Path, keywords: list[str]) -> dict[str, str]:
    """Each tag's text without its padding, or "". The pixels are not read."""
    with path.open("rb") as file:
        dataset = _read(file, stop_before_pixels=True, specific_tags=[*keywords, "ViewCodeSequence"])
    tags = {keyword: str(dataset.get(keyword) or "").strip(" \0") for keyword in keywords}
    # Newer equipment states the view only as a code.
    if tags.get("ViewPosition") == "" and (codes := dataset.get("ViewCodeSequence")):
        tags["ViewPosition"] = _view_name(codes[0])
    return tags


def _view_name(coded: Dataset) -> str:
    """The standard's English name, since the one in the file is in the language of the hospital."""
    from pydicom.sr.codedict import Code, codes  # Its tables are slow to import.

    value = str(coded.get("CodeValue") or "").strip()
    value = _RETIRED_VIEW_CODES.get(value, value)
    stated = Code(value, "SCT" if value.isdigit() else "SRT", "")
    views = [*codes.CID4010.concepts.values(), *codes.CID4014.concepts.values()]
    return next(
        (view.meaning for view in views if view == stated), str(coded.get("CodeMeaning") or "").strip()
    )


def mirrored_axes(file: IO[bytes], frame: int | None) -> tuple[int, ...]:
    """The axes along which `decode` reverses the stored pixels."""
    return _mirrored_axes(partial(_tag, _read(file, stop_before_pixels=True), (frame or 1) - 1))


def _mirrored_axes(tag: greyscale.Tags) -> tuple[int, ...]:
    """A frontal view is shown head up, with the patient's left on the right. Other planes have no one rule."""
    stated = tag("PatientOrientation") or ""
    directions = "".join(one[:1] for one in ([] if isinstance(stated, str) else stated)).upper()
    return {"RF": (1,), "LH": (0,), "RH": (0, 1)}.get(directions, ())


def decode(file: IO[bytes], frame: int | None, as_stored: bool = False) -> Image.Image:
    """One frame, numbered from 1, as `read_image` gives it."""
    dataset = _read(file)
    if "Rows" not in dataset:
        raise ImageError("a DICOM file without pixels")
    refuse_too_large(dataset.Columns, dataset.Rows)
    implicit, little_endian = dataset.original_encoding
    if "TransferSyntaxUID" not in dataset.file_meta:
        explicit = uid.ExplicitVRLittleEndian if little_endian else uid.ExplicitVRBigEndian
        dataset.file_meta.TransferSyntaxUID = uid.ImplicitVRLittleEndian if implicit else explicit
    count = int(dataset.get("NumberOfFrames") or 1)
    index = frame_index(frame, count)
    tag = partial(_tag, dataset, index)
    if dataset.file_meta.TransferSyntaxUID in codecs.SYNTAXES:
        pixels = codecs.decompress(dataset, index, count)
    else:
        pixels = pixel_array(dataset, index=index)
    pixels = np.flip(pixels, () if as_stored else _mirrored_axes(tag))
    if dataset.PhotometricInterpretation == "PALETTE COLOR":
        return as_image(apply_color_lut(pixels, dataset)[..., :3])
    if pixels.ndim == 3:
        return as_image(pixels)
    shown = partial(greyscale.brightness, tag=tag, little_endian=bool(little_endian))
    return as_image(pixels, shown, greyscale.padding(tag, pixels.dtype))


def _tag(dataset: Dataset, frame: int, keyword: str) -> Any:
    """What the frame itself states, or else what all frames share. An empty tag is as good as none."""
    own = (dataset.get("PerFrameFunctionalGroupsSequence") or [])[frame : frame + 1]
    groups = [*own, *(dataset.get("SharedFunctionalGroupsSequence") or [])]
    items = [item for group in groups for name in _FRAME_GROUPS for item in group.get(name) or []]
    stated = (item[keyword] for item in [*items, dataset] if keyword in item)
    return next((element.value for element in stated if not element.is_empty), None)


def _read(file: IO[bytes], **options: Any) -> pydicom.FileDataset:
    # pydicom warns of each departure from the standard that it gets over, and quotes the patient's data.
    warnings.filterwarnings("ignore", category=UserWarning, module=r"pydicom\.")
    file.seek(0)
    start = file.read(1024)
    if not may_be_dicom(start):
        known = "not a PNG, JPEG, TIFF or DICOM image of a kind that can be read; save it as PNG"
        raise ImageError(known if start else "the file is empty")
    if uid.DeflatedExplicitVRLittleEndian.encode() in start:
        _refuse_deflate_bomb(file)
    file.seek(0)
    return pydicom.dcmread(file, force=True, **options)


def _refuse_deflate_bomb(file: Any) -> None:
    """pydicom inflates such a file whole, even for one tag."""
    file.seek(0)
    read_preamble(file, force=True)
    meta = read_dataset(file, False, True, stop_when=lambda tag, *_: tag.group != 2)
    if meta.get("TransferSyntaxUID") != uid.DeflatedExplicitVRLittleEndian:
        return
    inflater, size = zlib.decompressobj(-zlib.MAX_WBITS), 0
    while not inflater.eof and (block := file.read(8192)):
        size += len(inflater.decompress(block))
        if size > MAX_INFLATED_BYTES:
            raise ImageError(f"unpacks to over the limit of {MAX_INFLATED_BYTES:,} bytes; scale it down")
