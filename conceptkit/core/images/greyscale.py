"""From a DICOM image's stored values to brightness, by the standard's steps (PS3.3, section C.11)."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydicom import Dataset
from pydicom.pixels import apply_windowing

#: A tag's value for the frame at hand, or None where it is missing or empty.
type Tags = Callable[[str], Any]

_WINDOW_TAGS = ("WindowCenter", "WindowWidth", "VOILUTFunction")


def brightness(stored: NDArray[Any], tag: Tags, little_endian: bool) -> NDArray[np.float32]:
    """Higher is brighter, on no particular scale."""
    slope, intercept = float(tag("RescaleSlope") or 1), float(tag("RescaleIntercept") or 0)
    signed = stored.dtype.kind == "i"
    if table := _table(tag("ModalityLUTSequence")):
        values, signed = _look_up(stored, table, signed, little_endian), False
    else:
        values, signed = stored.astype(np.float64) * slope + intercept, signed or min(slope, intercept) < 0
    if table := _table(tag("VOILUTSequence")):
        values = _look_up(values, table, signed, little_endian)
    elif tag("WindowCenter") is not None and np.ravel(tag("WindowWidth") or 0)[0] > 0:
        values = apply_windowing(values, _window(tag, slope, intercept))
    # Both tags describe the same one inversion. IDENTITY beside MONOCHROME1 is a common fault of the writer.
    inverted = tag("PhotometricInterpretation") == "MONOCHROME1" or tag("PresentationLUTShape") == "INVERSE"
    return values.astype(np.float32) * (-1 if inverted else 1)


def padding(tag: Tags, dtype: np.dtype[Any]) -> tuple[int, int] | None:
    """The lowest and highest stored value that stands for no image, as around a round field of view."""
    if (value := tag("PixelPaddingValue")) is None or dtype.kind not in "iu":
        return None
    limit = tag("PixelPaddingRangeLimit")
    # Writers often give the tag the wrong sign: 63536 for -2000.
    ends = np.array([value, value if limit is None else limit]).astype(f"{dtype.kind}2")
    return int(ends.min()), int(ends.max())


def _window(tag: Tags, slope: float, intercept: float) -> Dataset:
    """pydicom scales its output by the slope, which would invert the image if it were negative."""
    window = Dataset()
    for name in _WINDOW_TAGS:
        if (stated := tag(name)) is not None:
            setattr(window, name, stated)
    window.PhotometricInterpretation, window.BitsStored = "MONOCHROME2", tag("BitsStored") or 32
    window.PixelRepresentation = tag("PixelRepresentation") or 0
    window.RescaleSlope, window.RescaleIntercept = abs(slope), intercept
    if _table(tables := tag("ModalityLUTSequence")):
        window.ModalityLUTSequence = tables
    if np.ravel(window.WindowWidth)[0] < 1 and "VOILUTFunction" not in window:
        window.VOILUTFunction = "LINEAR_EXACT"
    return window


def _table(sequence: list[Dataset] | None) -> Dataset | None:
    return next((item for item in sequence or () if item.get("LUTDescriptor") and item.get("LUTData")), None)


def _look_up(values: NDArray[Any], table: Dataset, signed: bool, little_endian: bool) -> NDArray[Any]:
    count, first, _ = table.LUTDescriptor
    count, first = count % 2**16 or 2**16, int(np.array(first).astype("i2" if signed else "u2"))
    if isinstance(table.LUTData, bytes):
        entries = np.frombuffer(table.LUTData, "<u2" if little_endian else ">u2", len(table.LUTData) // 2)
    else:
        entries = np.array(table.LUTData).astype("u2")
    if len(entries) == (count + 1) // 2:  # Entries of 8 bits may be packed two to a word.
        entries = entries.astype("<u2").view("u1")
    return entries[:count].take(np.rint(values).astype(np.int64) - first, mode="clip")
