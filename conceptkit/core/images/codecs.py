"""Compressed DICOM frames to stored pixel values. This module is a decoder plugin of pydicom."""

import io
import pickle
import re
import subprocess
import sys
from functools import cache
from importlib.util import find_spec
from typing import Any

import imagecodecs
import numpy as np
from numpy.typing import NDArray
from pydicom import Dataset, uid
from pydicom.encaps import get_frame
from pydicom.pixels.decoders.base import Decoder, DecodeRunner

from conceptkit.core.images.pixels import ImageError, refuse_too_large

_JPEG_2000 = tuple(uid.JPEG2000TransferSyntaxes)
SYNTAXES = (*uid.JPEGTransferSyntaxes, *uid.JPEGLSTransferSyntaxes, *_JPEG_2000)

# Where the streams of JPEG 2000, and of JPEG and JPEG-LS, state their own two sides.
_STATED_SIZE = re.compile(
    rb"\xff\x4f\xff\x51.{4}(.{4})(.{4})|\xff[\xc0-\xc3\xf7]\x00[\x0b\x11].(..)(..)", re.DOTALL
)
_START_OF_SCAN, _END_OF_IMAGE = b"\xff\xda", b"\xff\xd9"
_OTHER_DECODERS = """
import io, pickle, sys, numpy, pydicom.pixels
dataset, index = pickle.load(sys.stdin.buffer)
numpy.save(saved := io.BytesIO(), pydicom.pixels.pixel_array(dataset, index=index))
sys.stdout.buffer.write(saved.getvalue())
"""
_PATIENCE_SECONDS = 120


def decompress(dataset: Dataset, index: int, frames: int) -> NDArray[Any]:
    """Frame `index` of a file in one of `SYNTAXES`: (rows, columns) or, in RGB, (rows, columns, 3)."""
    syntax = dataset.file_meta.TransferSyntaxUID
    stream = get_frame(dataset.PixelData, index, number_of_frames=frames)
    # These decoders believe the stream, not the tags.
    if stated := _STATED_SIZE.search(stream):
        refuse_too_large(*(int.from_bytes(side) for side in stated.groups() if side))
    # libjpeg fills what is missing with grey.
    if syntax not in _JPEG_2000 and _END_OF_IMAGE not in stream[max(0, stream.rfind(_START_OF_SCAN)) :]:
        raise ImageError("its compressed pixels are cut off; export it again")
    try:
        return _decoder(syntax).as_array(dataset, index=index, as_rgb=True)[0]  # type: ignore[arg-type]
    except RuntimeError as error:
        # The other decoders would pass a JPEG 2000 stream that is cut off for a blurred whole one.
        if syntax not in _JPEG_2000 and (pixels := _try_other_decoders(dataset, index)) is not None:
            return pixels
        cause = str(error).partition("imagecodecs: ")[2] or str(error)
        untried = "" if find_spec("gdcm") else "; the further decoders GDCM and pyjpegls need Python 3.14"
        raise ImageError(f"its pixels ({syntax.name}) cannot be decoded: {cause}{untried}") from error


def _try_other_decoders(dataset: Dataset, index: int) -> NDArray[Any] | None:
    """GDCM knows the faults of some old scanners, but a damaged stream can abort it, so it runs apart."""
    command = [sys.executable, "-P", "-c", _OTHER_DECODERS]
    try:
        done = subprocess.run(
            command, input=pickle.dumps((dataset, index)), capture_output=True, timeout=_PATIENCE_SECONDS
        )
    except subprocess.TimeoutExpired:
        return None
    return None if done.returncode else np.load(io.BytesIO(done.stdout))


@cache
def _decoder(syntax: uid.UID) -> Decoder:
    decoder = Decoder(syntax)
    decoder.add_plugin("imagecodecs", (__name__, "decode_frame"))
    return decoder


def is_available(syntax: str) -> bool:
    """What pydicom asks of a plugin."""
    return syntax in SYNTAXES


def decode_frame(stream: bytes, runner: DecodeRunner) -> bytes:
    """One frame's samples, pixel by pixel. pydicom then corrects their sign and converts their colours."""
    if runner.transfer_syntax in _JPEG_2000:
        pixels = imagecodecs.jpeg2k_decode(stream, planar=False)
        if runner.photometric_interpretation in ("YBR_ICT", "YBR_RCT"):
            runner.set_option("photometric_interpretation", "RGB")
    elif runner.transfer_syntax in uid.JPEGLSTransferSyntaxes:
        pixels = imagecodecs.jpegls_decode(stream, planar=False)
    else:
        # Naming the same space on both sides leaves the colours as they are stored.
        space = "RGB" if runner.samples_per_pixel == 3 else None
        pixels = imagecodecs.jpeg8_decode(stream, colorspace=space, outcolorspace=space)
    if pixels.shape[:2] != (runner.rows, runner.columns):
        raise ValueError(f"they are {pixels.shape[1]} x {pixels.shape[0]}, which is not what the tags say")
    runner.set_option("planar_configuration", 0)
    runner.set_option("bits_allocated", 8 * pixels.itemsize)
    return pixels.tobytes()
