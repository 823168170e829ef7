import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from conceptkit.evaluation.discovery import concepts_seen


def test_concepts_seen_counts_as_scikit_learn_does_in_every_resample():
    random = np.random.default_rng(0)
    cases = pd.DataFrame({"discovered": np.arange(8).repeat(60), "truth": random.random(480) < 0.4})
    cases["probability"] = random.normal(size=480) + cases["truth"] * cases["discovered"] / 4
    weights = random.integers(0, 3, (480, 6)).astype(float)
    expected = [
        sum(
            roc_auc_score(own["truth"], own["probability"], sample_weight=column[own.index]) >= 0.75
            for _, own in cases.groupby("discovered")
        )
        for column in weights.T
    ]
    assert 0 < min(expected) < max(expected) < 8
    assert (
        concepts_seen(**{name: cases[name].to_numpy() for name in cases}, weights=weights).tolist()
        == expected
    )
