"""What must hold for every metric, and for the smallest and most lopsided tables."""

import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from conceptkit.evaluation import registry
from conceptkit.evaluation.bootstrap import Scorer
from tests.evaluation.metrics.test_classification import REFERENCES, cases

registry.metrics_for([])
WEIGHTED = {name: metric for name, metric in registry._METRICS.items() if metric.takes_weights}
COUNT = 60
quickly = settings(derandomize=True, deadline=None, max_examples=40)


def column(name, random):
    """Made-up values of the kind that a column of this name holds."""
    if name in ("truth", "predicted", "flagged", "correct", "negatively_worded") or name.startswith("agrees"):
        return random.random(COUNT) < 0.4
    if name.endswith("_rating"):
        return random.choice(["correct", "partial", "incorrect", ""], COUNT)
    if name == "consistency":
        return random.choice(["consistent", "uncertain", "inconsistent"], COUNT)
    if name in ("ratings", "used"):
        return pd.Series(list(map(tuple, random.random((COUNT, 3)) < [0.02, 0.3, 0.6]))).to_numpy()
    if name in ("first", "second", "first_level", "second_level", "likert", "discovered", "matched", "keys"):
        return random.integers(4, size=COUNT)
    return random.random(COUNT).round(1)


@pytest.mark.parametrize("name", WEIGHTED)
def test_a_weight_is_a_repeated_case_and_the_order_of_cases_does_not_matter(name):
    metric = WEIGHTED[name]
    for seed in range(3):
        random = np.random.default_rng(seed)
        table = {name: column(name, random) for name in metric.columns}
        counts = random.poisson(1, COUNT)
        rows = random.permutation(np.repeat(np.arange(COUNT), counts))
        weighted = metric(table, counts[:, None].astype(np.float32))
        repeated = metric(
            {name: values[rows] for name, values in table.items()}, np.ones((len(rows), 1), np.float32)
        )
        assert np.isfinite(weighted).all()
        assert weighted == pytest.approx(repeated, abs=1e-5)


@quickly
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 4), st.booleans()), min_size=1, max_size=8))
def test_classification_equals_scikit_learn_or_is_undefined_for_want_of_a_class(rows):
    truth, quarters, predicted = map(np.array, zip(*rows, strict=True))
    table = {"truth": truth, "probability": quarters / 4, "predicted": predicted}
    needs_positive = {"auroc", "auprc", "balanced_accuracy", "f1", "sensitivity"}
    needs_negative = {"auroc", "auprc", "balanced_accuracy", "specificity"}
    for name, reference in REFERENCES.items():
        [value] = WEIGHTED[name](table, np.ones((len(rows), 1), np.float32))
        if (name in needs_positive and not truth.any()) or (name in needs_negative and truth.all()):
            assert np.isnan(value), name
        else:
            assert value == pytest.approx(reference(*table.values()), abs=1e-5), name


@quickly
@given(st.lists(st.tuples(st.integers(1, 5), st.integers(1, 5)), min_size=1, max_size=8))
def test_both_kappas_equal_scikit_learn(pairs):
    first, second = map(np.array, zip(*pairs, strict=True))
    table = {"first": first, "second": second, "first_level": first, "second_level": second}
    for name, costs in (("cohen_kappa", None), ("quadratic_kappa", "quadratic")):
        with warnings.catch_warnings(action="ignore"):
            expected = cohen_kappa_score(first, second, labels=range(1, 6), weights=costs)
        [value] = WEIGHTED[name](table, np.ones((len(pairs), 1), np.float32))
        assert value == pytest.approx(expected, abs=1e-5, nan_ok=True)


@pytest.mark.parametrize("seed", range(3))
def test_intervals_do_not_depend_on_the_order_of_rows(seed):
    table = pd.concat([cases(seed, 40, concept="a"), cases(seed + 9, 40, concept="b")])
    table["patient"] = table["id"].str[-1]
    scorer = Scorer("toy", "people", seed, replicates=50)
    ordered, shuffled = (
        {(one.metric, one.concept): (one.value, one.low, one.high) for one in scorer.score("mine", rows)}
        for rows in (table, table.sample(frac=1, random_state=seed))
    )
    assert ordered.keys() == shuffled.keys()
    assert all(shuffled[key] == pytest.approx(values, abs=1e-5) for key, values in ordered.items())
