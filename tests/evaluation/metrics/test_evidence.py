import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency

from conceptkit.evaluation.bootstrap import Scorer

SCORER = Scorer("d", "people", replicates=0)


def values(**columns):
    frame = pd.DataFrame(columns).assign(concept="c")
    estimates = SCORER.score("s", frame.assign(patient=frame.index.astype(str)))
    return {estimate.metric: estimate.value for estimate in estimates}


def test_always_retrieving_a_denial_scores_one_half():
    truth = np.arange(10) < 2
    scores = values(truth=truth, agrees_at_1=~truth, side_at_1=[1, 0, *[np.nan] * 8])
    assert scores == {
        "retrieval_at_1_positive": 0,
        "retrieval_at_1_negative": 1,
        "retrieval_at_1": 0.5,
        "retrieval_side_at_1": 0.5,
    }


def test_p_values_are_holm_corrected_chi_square_tests():
    right = {"consistent": 90, "uncertain": 80, "inconsistent": 55}
    flag = np.repeat(list(right), 100)
    scores = values(correct=np.concatenate([np.arange(100) < count for count in right.values()]), flag=flag)

    def raw(first, second):
        return chi2_contingency(
            [[right[name], 100 - right[name]] for name in (first, second)], correction=False
        ).pvalue

    assert scores["p_consistent_vs_inconsistent"] == pytest.approx(3 * raw("consistent", "inconsistent"))
    assert scores["p_uncertain_vs_inconsistent"] == pytest.approx(2 * raw("uncertain", "inconsistent"))
    assert scores["p_consistent_vs_uncertain"] == pytest.approx(raw("consistent", "uncertain"))
