"""Files to cached tokens, checks and hashes included, against the bare encoder on tensors in memory."""

import tempfile
from collections.abc import Callable
from itertools import batched
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pydicom
import torch
import transformers
from PIL import Image

from benchmarks._shared import chest_table, seconds
from benchmarks._size import Size
from conceptkit.core.archive import Encoding, read_archive
from conceptkit.core.cache import Cache
from conceptkit.core.encoders.image import ImageSettings
from conceptkit.core.images.decoding import read_image
from conceptkit.core.reports import Columns
from conceptkit.core.tables import read_table
from conceptkit.core.towers import Towers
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


def _shares(settings: ImageSettings, files: dict[str, list[Path]], scratch: Path) -> dict[str, float]:
    source = Towers(cache=Cache(scratch)).image(settings)
    pixels = [source.fit(read_image(path)) for path in next(iter(files.values()))]

    def bare() -> float:
        return seconds(
            lambda: [source.encode(batch).sum().item() for batch in batched(pixels, source.batch_size)]
        )

    def from_files(paths: list[Path]) -> float:
        table = read_table(pd.DataFrame({"id": map(str, paths), "image": map(str, paths)}))
        encoding = Encoding([source], table.cells("id"))
        return seconds(lambda: read_archive(table, Columns(patient="id"), Cache(scratch), encoding))

    source.encode(pixels[: source.batch_size])
    before, taken = bare(), {name: from_files(paths) for name, paths in files.items()}
    alone = (before + bare()) / 2
    shares = {name: alone / own for name, own in taken.items()}
    return {"images": len(pixels), "bare_images_per_second": len(pixels) / alone} | shares


def run(data: Path | None, size: Size) -> dict[str, Any]:
    few, many = size.pick((1, 1), (2, 32), (512, 1024) if torch.cuda.is_available() else (8, 128))
    with tempfile.TemporaryDirectory() as scratch:
        folder, sources = Path(scratch), chest_table(data, size, many)["image"]
        files = {name: [folder / f"{name}-{number}" for number in range(len(sources))] for name in FORMATS}
        for name, paths in files.items():
            for source, path in zip(sources, paths, strict=True):
                FORMATS[name](source, path)
        shape = {"num_hidden_layers": 1, "hidden_size": 24} if size is Size.TINY else {}
        transformers.Dinov2Model(transformers.Dinov2Config(image_size=518, **shape)).save_pretrained(
            folder / "vit-b"
        )
        papers = ImageSettings(name=str(folder / "vit-b"), size=518)
        return {
            "default": _shares(RadPRISMSettings().image, files, folder / "cache-default"),
            "random_vit_b_at_518_px": _shares(
                papers, {name: files[name][:few] for name in files}, folder / "cache-papers"
            ),
        }
