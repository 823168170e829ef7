"""`predict` on a folder against the bare encoder on tensors in memory, and its memory on ten times the images."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

import torch

import conceptkit as ck
from benchmarks._command import measure_command
from benchmarks._shared import chest_table, seconds
from benchmarks._size import Size
from conceptkit.core.images.decoding import read_image
from conceptkit.core.runs.run import read_record

TRAINING = 200


def _predict(
    size: Size, model: Path, images: Path, out: Path, *options: str
) -> tuple[dict[str, float], float]:
    """The command's own timings, and its peak memory in MB."""
    peak = measure_command(size, "predict", model, images, "--out", out, *options)["peak_megabytes"]
    return read_record(out)["seconds"], peak


def run(data: Path | None, size: Size) -> dict[str, Any]:
    few, many = size.pick((1, 2), (13, 128), (64, 640))
    table = chest_table(data, size, max(many, TRAINING))
    paths = [Path(table["image"].iloc[number % len(table)]) for number in range(many)]
    settings = {"replicates": 0} | size.pick({"image.size": 28, "min_steps": 0}, {}, {})
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        model = ck.train(
            "radprism", table.head(TRAINING), "chest_xray", folder / "run", baselines=[], settings=settings
        )
        measured = {}
        for count in (few, many):
            (images := folder / str(count)).mkdir()
            for number, path in enumerate(paths[:count]):
                shutil.copyfile(path, images / f"{number}{path.suffix}")
            measured[count] = _predict(size, folder / "run", images, folder / f"out-{count}")
        plain, _ = _predict(size, folder / "run", images, folder / "plain", "--set", "overlays=none")
    source = model.source
    batches = torch.stack([source.fit(read_image(path)) for path in paths]).split(source.batch_size)
    bare = seconds(lambda: [source.encode(batch).sum().item() for batch in batches])
    timings = measured[many][0]
    return {
        "images": many,
        "bare_encoder_seconds": bare,
        "predict_seconds": timings["Predicting"],
        "share_of_encoder_speed": bare / timings["Predicting"],
        "share_with_loading_the_model": bare / timings["total"],
        "share_without_overlay_files": bare / plain["Predicting"],
        "peak_megabytes": {count: memory for count, (_, memory) in measured.items()},
    }
