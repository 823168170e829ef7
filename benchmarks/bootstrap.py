"""1,000 bootstrap replicates of AUROC and AUPRC at the size of the paper's test set, against scikit-learn."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score, roc_auc_score

from benchmarks._shared import seconds
from conceptkit.evaluation.bootstrap import Scorer

CASES, CONCEPTS, REPLICATES = 32_560, 19, 1_000
#: The loop's replicates all cost the same, so some are timed and the time is scaled up.
LOOP_REPLICATES = 100


def run(data: Path | None) -> dict[str, Any]:
    random = np.random.default_rng(0)
    truth = random.random((CONCEPTS, CASES)) < np.linspace(0.02, 0.4, CONCEPTS)[:, None]
    scores = 1 / (1 + np.exp(-random.normal(truth * 1.5)))
    cases = pd.DataFrame(
        {
            "concept": np.repeat([f"concept {number}" for number in range(CONCEPTS)], CASES),
            "patient": np.tile(np.arange(CASES).astype(str), CONCEPTS),
            "truth": truth.ravel(),
            "probability": scores.ravel(),
        }
    )

    def loop() -> None:
        for _ in range(LOOP_REPLICATES):
            rows = random.integers(CASES, size=CASES)
            for labels, values in zip(truth[:, rows], scores[:, rows], strict=True):
                roc_auc_score(labels, values)
                average_precision_score(labels, values)

    ours = seconds(
        lambda: Scorer("generated", "generated", replicates=REPLICATES).score("s", cases, ["auroc", "auprc"])
    )
    theirs = seconds(loop) * REPLICATES / LOOP_REPLICATES
    return {
        "seconds": ours,
        "scikit_learn_seconds": theirs,
        "loop_replicates_timed": LOOP_REPLICATES,
        "ratio": theirs / ours,
    }
