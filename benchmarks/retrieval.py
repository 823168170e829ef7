"""Three descriptions per concept for one image, from a bank of 500,000 spans."""

from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import pandas as pd

from benchmarks._shared import seconds
from conceptkit.radprism.bank import Bank

SPANS, CONCEPTS, IMAGES = 500_000, 19, 21


def _milliseconds(dimensions: int) -> float:
    random = np.random.default_rng(0)
    names = [f"concept_{number}" for number in range(CONCEPTS)]
    spans = pd.DataFrame(
        {"concept": np.sort(random.choice(names, SPANS)), "text": np.arange(SPANS).astype(str)}
    )
    embeddings = random.standard_normal((SPANS, dimensions), np.float32)
    halves = random.integers(-1, 2, SPANS, np.int8)
    bank = Bank(spans, embeddings, np.zeros((CONCEPTS, dimensions), np.float32), halves)

    def describe() -> object:
        image = random.standard_normal((1, CONCEPTS, dimensions), np.float32)
        return spans.iloc[bank.nearest(names, image, random.integers(-1, 2, (1, CONCEPTS)), 3).ravel()]

    return 1000 * median(seconds(describe) for _ in range(IMAGES))


def run(data: Path | None) -> dict[str, Any]:
    return {
        "spans": SPANS,
        "default_milliseconds": _milliseconds(16),
        "paper_milliseconds": _milliseconds(540),
    }
