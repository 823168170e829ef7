"""DICOM files, with or without a file header: their tags, and their pixels as a viewer would show them."""

import re
import zlib
from pathlib import Path
from typing import IO, Any

import numpy as np
import pydicom
from numpy.typing import NDArray
from PIL import Image
from pydicom import pixels as transforms
from pydicom import uid
from pydicom.encaps import get_frame
from pydicom.filereader import read_dataset, read_preamble

from conceptkit.core.images.pixels import MAX_PIXELS, ImageError, as_image, frame_index, refuse_too_large

MAX_INFLATED_BYTES = 4 * MAX_PIXELS

# How a file without the mark "DICM" begins.
_FIRST_GROUPS = (b"\x02\x00", b"\x08\x00", b"\x00\x08")
# Where the streams of JPEG 2000, and of JPEG and JPEG-LS, state their own two sides.
_STATED_SIZE = re.compile(
    rb"\xff\x4f\xff\x51.{4}(.{4})(.{4})|\xff[\xc0-\xc3\xf7]\x00[\x0b\x11].(..)(..)", re.DOTALL
)


def read_tags(path: Path, keywords: list[str]) -> dict[str, str]:
    """Each tag's text without its padding, or "". The pixels are not read."""
    with path.open("rb") as file:
        dataset = _read(file, stop_before_pixels=True, specific_tags=[*keywords, "ViewCodeSequence"])
    # Newer equipment states the view only as a code.
    if not dataset.get("ViewPosition") and (codes := dataset.get("ViewCodeSequence")):
        dataset.add_new("ViewPosition", "UT", codes[0].get("CodeMeaning"))
    return {keyword: str(dataset.get(keyword) or "").strip(" \0") for keyword in keywords}


def decode(file: IO[bytes], frame: int | None) -> Image.Image:
    dataset = _read(file)
    if "Rows" not in dataset:
        raise ImageError("a DICOM file without pixels")
    refuse_too_large(dataset.Columns, dataset.Rows)
    if "TransferSyntaxUID" not in dataset.file_meta:
        implicit, _ = dataset.original_encoding
        dataset.file_meta.TransferSyntaxUID = (
            uid.ImplicitVRLittleEndian if implicit else uid.ExplicitVRLittleEndian
        )
    count = int(dataset.get("NumberOfFrames") or 1)
    index = frame_index(frame, count)
    if dataset.file_meta.TransferSyntaxUID in (
        *uid.JPEGTransferSyntaxes,
        *uid.JPEGLSTransferSyntaxes,
        *uid.JPEG2000TransferSyntaxes,
    ):
        # These decoders believe the stream, not the tags.
        stream = get_frame(dataset.PixelData, index, number_of_frames=count)
        if stated := _STATED_SIZE.search(stream):
            refuse_too_large(*(int.from_bytes(side) for side in stated.groups() if side))
    pixels = transforms.pixel_array(dataset, index=index)
    if dataset.PhotometricInterpretation == "PALETTE COLOR":
        return as_image(transforms.apply_color_lut(pixels, dataset)[..., :3])
    return as_image(pixels) if pixels.ndim == 3 else as_image(pixels, lambda values: _shown(values, dataset))


def _shown(values: NDArray[Any], dataset: pydicom.Dataset) -> NDArray[Any]:
    values = transforms.apply_modality_lut(values, dataset)
    if dataset.get("VOILUTSequence"):
        values = transforms.apply_voi(np.rint(values).astype(np.int64), dataset)
    elif dataset.get("WindowWidth") and dataset.get("WindowCenter") is not None:
        values = transforms.apply_windowing(values, dataset)
    return values.astype(np.float32) * (-1 if dataset.PhotometricInterpretation == "MONOCHROME1" else 1)


def _read(file: IO[bytes], **options: Any) -> pydicom.FileDataset:
    file.seek(0)
    start = file.read(1024)
    if start[128:132] != b"DICM" and start[:2] not in _FIRST_GROUPS:
        raise ImageError("not a PNG, JPEG, TIFF or DICOM image")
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
