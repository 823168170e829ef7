"""Files to cached tokens, checks and hashes included, in the default runtime and in torch."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pydicom
import torch
from PIL import Image

from benchmarks._shared import bare_encoder, chest_table, clocks
from benchmarks._size import Size
from conceptkit.core.archive import Encoding, read_archive
from conceptkit.core.cache import Cache
from conceptkit.core.encoders.image import ImageSettings
from conceptkit.core.encoders.tokens import ImageTokens
from conceptkit.core.images.decoding import read_image
from conceptkit.core.reports import Columns
from conceptkit.core.tables import read_table
from conceptkit.core.towers import Towers
from conceptkit.core.training.devices import Hardware
from conceptkit.radprism.settings import RadPRISMSettings

DETECTOR = (2500, 2048)


def _radiograph(source: str, size: tuple[int, int], bits: int) -> np.ndarray:
    """Enlarged, and with a detector's noise, without which it would compress and decode too easily."""
    pixels = np.asarray(read_image(source).convert("F").resize(size, Image.Resampling.BICUBIC))
    noisy = pixels + 0.004 * np.random.default_rng(0).standard_normal(pixels.shape, np.float32)
    return (noisy.clip(0, 1) * (2**bits - 1)).astype(np.uint8 if bits == 8 else np.uint16)


def _dicom(source: str, path: Path) -> None:
    dataset = pydicom.Dataset()
    dataset.SOPClassUID = pydicom.uid.DigitalXRayImageStorageForPresentation
    dataset.set_pixel_data(_radiograph(source, DETECTOR, 12), "MONOCHROME2", 12)
    dataset.WindowCenter, dataset.WindowWidth = 2048, 4000
    dataset.save_as(path, enforce_file_format=True)


FORMATS: dict[str, Callable[[str, Path], None]] = {
    "dicom_2500x2048_12_bit": _dicom,
    "png_1024x1024_8_bit": lambda source, path: Image.fromarray(_radiograph(source, (1024, 1024), 8)).save(
        path, "PNG"
    ),
}


def _from_files(settings: ImageSettings, hardware: Hardware, paths: list[Path]) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        encoder, cache = Towers(hardware).image(settings).encoder, Cache(Path(scratch))
        source = ImageTokens(encoder, hardware, cache=cache)
        source.encode([source.fit(read_image(paths[0]))])
        table = read_table(pd.DataFrame({"id": map(str, paths), "image": map(str, paths)}))
        encoding = Encoding([source], table.cells("id"))
        return clocks(lambda: read_archive(table, Columns(patient="id"), cache, encoding), len(paths))


def run(data: Path | None, size: Size) -> dict[str, Any]:
    count = size.pick(1, 32, 1024 if torch.cuda.is_available() else 128)
    settings = RadPRISMSettings().image.updated(size.pick({"size": 112}, {}, {}))
    hardware, sources = Hardware.detect(), chest_table(data, size, count)["image"]
    results: dict[str, Any] = {"images": len(sources)}
    with tempfile.TemporaryDirectory() as scratch:
        for name, write in FORMATS.items():
            paths = [Path(scratch, f"{name}-{number}") for number in range(len(sources))]
            for source, path in zip(sources, paths, strict=True):
                write(source, path)
            own, in_torch = (
                _from_files(settings, one, paths) for one in (hardware, hardware._replace(runtime="torch"))
            )
            ratios = {clock: in_torch[clock] / taken for clock, taken in own.items()}
            results[name] = {"per_image": own, "in_torch": in_torch, "times_as_fast": ratios}
        return results | {"bare_torch_per_image": bare_encoder(settings, paths)}
