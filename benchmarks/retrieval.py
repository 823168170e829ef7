"""Three descriptions per concept for one image, from a bank of 500,000 spans."""

from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import pandas as pd

from benchmarks._shared import seconds
from benchmarks._size import Size
from conceptkit.radprism.retrieval.bank import Bank

CONCEPTS, IMAGES = 19, 21


def _milliseconds(count: int, dimensions: int) -> float:
    random = np.random.default_rng(0)
    names = [f"concept_{number}" for number in range(CONCEPTS)]
    spans = pd.DataFrame(
        {"concept": np.sort(random.choice(names, count)), "text": np.arange(count).astype(str)}
    )
    embeddings = random.standard_normal((count, dimensions), np.float32)
    halves = random.integers(-1, 2, count, np.int8)
    bank = Bank(spans, embeddings, np.zeros((CONCEPTS, dimensions), np.float32), halves)

    def describe() -> object:
        image = random.standard_normal((1, CONCEPTS, dimensions), np.float32)
        return spans.iloc[bank.nearest(names, image, random.integers(-1, 2, (1, CONCEPTS)), 3).ravel()]

    return 1000 * median(seconds(describe) for _ in range(IMAGES))


def run(data: Path | None, size: Size) -> dict[str, Any]:
    count = size.pick(500, 50_000, 500_000)
    return {
        "spans": count,
        "default_milliseconds": _milliseconds(count, 16),
        "paper_milliseconds": _milliseconds(count, 540),
    }
