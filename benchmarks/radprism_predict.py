"""`predict` on a folder against the bare encoder on tensors in memory, and its memory on ten times the images."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import torch

import conceptkit as ck
from benchmarks._shared import chest_table, seconds
from conceptkit.core.images import read_image

FEW, MANY, TRAINING = 64, 640, 200


def _predict(model: Path, images: Path, out: Path, *options: str) -> tuple[dict[str, float], float]:
    """The command's own timings, and its peak memory in MB."""
    command = [sys.executable, "-m", "conceptkit", "predict", str(model), str(images), "--out", str(out)]
    process = subprocess.Popen([*command, *options], stdout=subprocess.DEVNULL)
    peak = 0
    # A child's own rusage starts from its parent's peak, so the kernel's figure for the new program is polled.
    while process.poll() is None:
        status = Path(f"/proc/{process.pid}/status").read_text().split()
        peak = int(status[status.index("VmHWM:") + 1]) if "VmHWM:" in status else peak
        time.sleep(0.2)
    return json.loads((out / "run.json").read_text())["seconds"], peak / 1024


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
