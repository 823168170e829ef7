import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest, norm

from conceptkit.evaluation.bootstrap import Scorer

SCORER = Scorer("d", "people", replicates=200)


def table(**columns):
    frame = pd.DataFrame(columns).assign(concept="a")
    return frame.assign(id=frame.index, patient=frame.index)


def separated(positives, count=100):
    truth = np.arange(count) < positives
    return table(truth=truth, probability=0.1 + 0.8 * truth, predicted=truth)


@pytest.mark.parametrize(
    ("name", "patients"),
    [
        ("auroc", 2),
        ("auprc", 2),
        ("sensitivity", 2),
        ("ppv", 2),
        ("f1", 2),
        ("specificity", 98),
        ("accuracy", 100),
    ],
)
def test_a_perfect_score_gets_the_exact_interval_of_the_patients_behind_it(name, patients):
    exact = binomtest(patients, patients).proportion_ci()
    for estimate in SCORER.score("s", separated(2), [name]):
        assert (estimate.low, estimate.high) == pytest.approx(tuple(exact), abs=1e-5)


def test_a_patients_repeated_cases_count_once():
    [estimate, _] = SCORER.score("s", pd.concat([separated(2)] * 9), ["sensitivity"])
    assert estimate.low == pytest.approx(binomtest(2, 2).proportion_ci().low)


def test_other_families_are_widened_too():
    missed = SCORER.score("s", table(hit=[0.0, 0.0, 0.0, np.nan]), ["pointing_game"])[0]
    assert (missed.low, missed.high) == pytest.approx(tuple(binomtest(0, 3).proportion_ci()))
    statuses = ["present"] * 2 + ["absent"] * 50
    assert SCORER.score("s", table(first=statuses, second=statuses), ["cohen_kappa"])[0].low < 0.2


@pytest.mark.parametrize("positives", [2, 5, 6, 30])
def test_a_difference_is_clear_of_zero_only_where_the_sign_test_allows(positives):
    better = separated(positives)
    [gain, _] = SCORER.compare(("a", "b"), (better, better.assign(predicted=False)), ["sensitivity"])
    assert (gain.low > 0) == (binomtest(positives, positives).pvalue < 0.05)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(0, 2**16), st.integers(1, 150))
def test_no_interval_excludes_its_value_or_leaves_the_metrics_range(seed, count):
    random = np.random.default_rng(seed)
    probability = random.random(count)
    cases = table(
        truth=random.random(count) < probability, probability=probability, predicted=probability > 0.5
    )
    cases["concept"] = random.choice(list("abc"), count)
    for one in Scorer("d", "people", replicates=30).score("s", cases):
        assert one.low is None or -1e-6 <= one.low <= one.value <= one.high <= 1 + 1e-6, one


@pytest.mark.parametrize("positives", [2, 8, 40])
def test_intervals_hold_the_true_auroc(positives):
    random, truth, held = np.random.default_rng(0), np.arange(120) < positives, []
    for _ in range(100):
        scores = random.normal(size=120) + truth * norm.ppf(0.9) * 2**0.5
        one = SCORER.score("s", table(truth=truth, probability=norm.cdf(scores)), ["auroc"])[0]
        held.append(one.low <= 0.9 <= one.high)
    assert np.mean(held) >= 0.88
