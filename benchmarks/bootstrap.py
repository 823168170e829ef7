"""1,000 bootstrap replicates of AUROC and AUPRC at the size of the paper's test set, against scikit-learn."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score, roc_auc_score

from benchmarks._shared import seconds
from benchmarks._size import Size
from conceptkit.evaluation.bootstrap import Scorer

CONCEPTS = 19


def run(data: Path | None, size: Size) -> dict[str, Any]:
    count, replicates = size.pick((200, 20), (32_560, 1_000), (32_560, 1_000))
    # The loop's replicates all cost the same, so some are timed and the time is scaled up.
    timed = size.pick(1, 10, 100)
    random = np.random.default_rng(0)
    truth = random.random((CONCEPTS, count)) < np.linspace(0.02, 0.4, CONCEPTS)[:, None]
    scores = 1 / (1 + np.exp(-random.normal(truth * 1.5)))
    cases = pd.DataFrame(
        {
            "concept": np.repeat([f"concept {number}" for number in range(CONCEPTS)], count),
            "patient": np.tile(np.arange(count).astype(str), CONCEPTS),
            "truth": truth.ravel(),
            "probability": scores.ravel(),
        }
    )

    def loop() -> None:
        for _ in range(timed):
            rows = random.integers(count, size=count)
            for labels, values in zip(truth[:, rows], scores[:, rows], strict=True):
                roc_auc_score(labels, values)
                average_precision_score(labels, values)

    ours = seconds(
        lambda: Scorer("generated", "generated", replicates=replicates).score("s", cases, ["auroc", "auprc"])
    )
    theirs = seconds(loop) * replicates / timed
    return {
        "seconds": ours,
        "scikit_learn_seconds": theirs,
        "loop_replicates_timed": timed,
        "ratio": theirs / ours,
    }
