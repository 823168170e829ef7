"""`predict` on a folder against the bare encoder on tensors in memory, and its memory on ten times the images."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

import torch

import conceptkit as ck
from benchmarks._command import measure_command
from benchmarks._shared import chest_table, seconds
from conceptkit.core.images.decoding import read_image
from conceptkit.core.runs.run import read_record

FEW, MANY, TRAINING = 64, 640, 200


def _predict(model: Path, images: Path, out: Path, *options: str) -> tuple[dict[str, float], float]:
    """The command's own timings, and its peak memory in MB."""
    peak = measure_command("predict", model, images, "--out", out, *options)["peak_megabytes"]
    return read_record(out)["seconds"], peak


def run(data: Path | None) -> dict[str, Any]:
    table = chest_table(data, MANY)
    paths = [Path(table["image"].iloc[number % len(table)]) for number in range(MANY)]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        model = ck.train("radprism", table.head(TRAINING), "chest_xray", folder / "run", baselines=[])
        measured = {}
        for count in (FEW, MANY):
            (images := folder / str(count)).mkdir()
            for number, path in enumerate(paths[:count]):
                shutil.copyfile(path, images / f"{number}{path.suffix}")
            measured[count] = _predict(folder / "run", images, folder / f"out-{count}")
        plain, _ = _predict(folder / "run", images, folder / "plain", "--set", "overlays=none")
    source = model.source
    batches = torch.stack([source.fit(read_image(path)) for path in paths]).split(source.batch_size)
    bare = seconds(lambda: [source.encode(batch).sum().item() for batch in batches])
    timings = measured[MANY][0]
    return {
        "images": MANY,
        "bare_encoder_seconds": bare,
        "predict_seconds": timings["Predicting"],
        "share_of_encoder_speed": bare / timings["Predicting"],
        "share_with_loading_the_model": bare / timings["total"],
        "share_without_overlay_files": bare / plain["Predicting"],
        "peak_megabytes": {count: memory for count, (_, memory) in measured.items()},
    }
