"""Whether a model answers alike, whichever runtime encoded its images in training and in use."""

import tempfile
from itertools import product
from pathlib import Path
from typing import Any

import pandas as pd

import conceptkit as ck
from benchmarks._shared import chest_table
from benchmarks._size import Size

#: The values of `precision`. The first is int8 on a CPU.
PRECISIONS = ("auto", "fp32")


def run(data: Path | None, size: Size) -> dict[str, Any]:
    table = chest_table(data, size, size.pick(40, 160, 1600))
    is_trained = table["patient"].factorize()[0] % 2 == 0
    changes = size.pick({"image.size": 112, "min_steps": 0}, {}, {})
    # A tiny run checks this code, and need not convert a second graph.
    precisions = PRECISIONS[: size.pick(1, 2, 2)]
    results: dict[str, Any] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for trained, used in product(precisions, repeat=2):
            model, out = Path(scratch, trained), Path(scratch, f"{trained}-{used}")
            if not model.exists():
                settings = {"precision": trained, "replicates": 0, **changes}
                ck.train("radprism", table[is_trained], "chest_xray", model, baselines=[], settings=settings)
            metrics = ck.evaluate(
                model, table[~is_trained], out=out, settings={"precision": used, "replicates": 0}
            )
            rows = pd.read_csv(out / "predictions.csv").dropna(subset="status")
            first = pd.read_csv(Path(scratch, f"{trained}-auto", "predictions.csv")).loc[rows.index]
            moved = (rows["probability"] - first["probability"]).abs()
            auroc = metrics.query("metric == 'auroc' and value == value").drop_duplicates("concept")
            results[f"trained {trained}, used {used}"] = {
                "auroc": dict(zip(auroc["concept"], auroc["value"].round(4), strict=True)),
                "probabilities_moved": moved.quantile([0.5, 0.99, 1]).fillna(0).to_dict(),
                "statuses_changed": int((rows["status"] != first["status"]).sum()),
                "statuses": len(rows),
            }
    return results
