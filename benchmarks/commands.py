"""Time and peak memory of every command, from a cold cache, on 300, 3,000 and 30,000 examinations.

A tiny random image encoder stands in for the real one, whose cost is the same for every image and would hide
all others; BERTScore is left out for the same reason. Reports are Open-I's or the demo's, made distinct,
and images are noise.
"""

import random
import tempfile
from contextlib import chdir
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import transformers
from PIL import Image

from benchmarks._command import measure_command, measure_python
from benchmarks._shared import cold_cache
from benchmarks._size import Size
from benchmarks.structure_scale import distinct_reports, source_reports
from conceptkit.core.reports import Report

TINY = "--set=image.name=encoder --set=image.size=56"
COMMANDS = {
    "structure": "structure archive.csv --schema=chest_xray",
    "induce": "induce archive.csv",
    "train-radprism": f"train radprism archive.csv --schema=chest_xray {TINY}",
    "predict-radprism": "predict train-radprism archive.csv --set=overlays=none",
    "search": "search train-radprism effusion",
    "evaluate-predictions": "evaluate predict-radprism/predictions.csv structure/labels.csv",
    "evaluate-schema": "evaluate chest_xray archive.csv --set=scoring.bertscore=false",
    "train-medcbr": f"train medcbr archive.csv --schema=chest_xray --baseline=none {TINY}",
    "predict-medcbr": "predict train-medcbr archive.csv --explain",
    "discover": f"discover archive.csv --set=medcbr=null {TINY.replace('image.', 'radprism.image.')}",
}
#: The same work without the command line.
PYTHON = {
    "structure": "ck.structure('archive.csv', 'chest_xray')",
    "predict-radprism": "ck.load('train-radprism').predict('archive.csv')",
}


def write_archive(source: list[Report], count: int, folder: Path) -> None:
    config = transformers.Dinov2Config(
        hidden_size=24, num_hidden_layers=4, num_attention_heads=2, image_size=56
    )
    transformers.Dinov2Model(config).save_pretrained(folder / "encoder")
    (folder / "images").mkdir()
    noise, labels, rows = np.random.default_rng(0), random.Random(0), []
    for number, report in enumerate(distinct_reports(source, count, keep_stock=True)):
        Image.fromarray(noise.integers(0, 256, (64, 64), np.uint8)).save(
            folder / (image := f"images/{number}.png")
        )
        label = labels.choice(["benign", "malignant"])
        rows.append(
            {"id": report.id, "patient": number // 2, "image": image, "report": report.text, "label": label}
        )
    pd.DataFrame(rows).to_csv(folder / "archive.csv", index=False)


def measure(folder: Path, size: Size) -> dict[str, dict[str, float]]:
    results = {}
    with chdir(folder):
        for name, command in COMMANDS.items():
            with cold_cache():
                results[name] = measure_command(size, *command.split(), "--out", name)
        for name, call in PYTHON.items():
            results[f"{name}, from Python"] = measure_python(size, "-c", f"import conceptkit as ck; {call}")
    return results


def run(data: Path | None, size: Size) -> dict[str, Any]:
    source, by_size = source_reports(data, size), {}
    counts = size.pick((30,), (300,), (300, 3_000, 30_000))
    for count in counts:
        with tempfile.TemporaryDirectory() as folder:
            write_archive(source, count, Path(folder))
            by_size[count] = measure(Path(folder), size)
    return {name: {count: by_size[count][name] for count in counts} for name in by_size[counts[0]]}
