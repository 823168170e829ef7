import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as reference
from sklearn.calibration import calibration_curve
from sklearn.metrics import roc_auc_score

from conceptkit.evaluation import registry
from conceptkit.evaluation.bootstrap import Scorer
from conceptkit.evaluation.metrics.classification import concepts_seen


def calibration_gap(truth, probability, _):
    observed, predicted = calibration_curve(truth, probability, n_bins=10, strategy="uniform")
    counts = np.unique(np.searchsorted(np.linspace(0, 1, 11)[1:-1], probability), return_counts=True)[1]
    return np.average(np.abs(observed - predicted), weights=counts)


REFERENCES = {
    "auroc": lambda truth, probability, _: reference.roc_auc_score(truth, probability),
    "auprc": lambda truth, probability, _: reference.average_precision_score(truth, probability),
    "f1": lambda truth, _, predicted: reference.f1_score(truth, predicted),
    "sensitivity": lambda truth, _, predicted: reference.recall_score(truth, predicted),
    "specificity": lambda truth, _, predicted: reference.recall_score(~truth, ~predicted),
    "balanced_accuracy": lambda truth, _, predicted: reference.balanced_accuracy_score(truth, predicted),
    "accuracy": lambda truth, _, predicted: reference.accuracy_score(truth, predicted),
    "brier": lambda truth, probability, _: reference.brier_score_loss(truth, probability),
    "calibration_error": calibration_gap,
}


def cases(seed=0, count=200, decimals=1, concept="a", noise=0.3):
    random = np.random.default_rng(seed)
    truth = random.random(count) < 0.3
    probability = (0.3 + 0.4 * truth + random.normal(0, noise, count)).clip(0, 1).round(decimals)
    ids = np.arange(count).astype(str)
    columns = {"truth": truth, "probability": probability, "predicted": probability > 0.5}
    return pd.DataFrame({"id": ids, "patient": ids, "concept": concept} | columns)


def by_concept(estimates):
    return {estimate.concept: estimate for estimate in estimates}


@pytest.mark.parametrize("name", REFERENCES)
@pytest.mark.parametrize(("seed", "decimals"), [(0, 0), (1, 1), (2, 6)])
def test_weighted_metrics_equal_scikit_learn_on_the_resample(name, seed, decimals):
    frame = cases(seed, decimals=decimals)
    weights = np.random.default_rng(seed).poisson(1, (len(frame), 70)).astype(np.float32)
    [metric] = registry.metrics_for(frame.columns, [name])
    values = metric({column: frame[column].to_numpy() for column in metric.columns}, weights)
    for replicate in (0, 69):
        resample = frame.loc[frame.index.repeat(weights[:, replicate].astype(int))]
        expected = REFERENCES[name](
            *(resample[column].to_numpy() for column in ("truth", "probability", "predicted"))
        )
        assert values[replicate] == pytest.approx(expected, abs=1e-5)


def test_the_interval_agrees_with_scipys_bootstrap():
    from scipy.stats import bootstrap

    frame = cases()
    ours = Scorer("d", "people", replicates=4000).score("s", frame, ["accuracy"])[0]
    correct = (frame["truth"] == frame["predicted"]).to_numpy()
    theirs = bootstrap((correct,), np.mean, method="percentile", random_state=0).confidence_interval
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs), abs=0.011)


def test_repeating_a_patients_cases_does_not_narrow_the_interval():
    scorer = Scorer("d", "people", replicates=200)
    once, often = (scorer.score("s", pd.concat([cases()] * copies), ["auroc"])[0] for copies in (1, 5))
    assert (often.low, often.high) == pytest.approx((once.low, once.high), abs=1e-5)


@pytest.mark.parametrize("only", [True, False])
@pytest.mark.parametrize("name", ["auroc", "auprc", "balanced_accuracy"])
def test_a_concept_with_one_class_is_null_and_out_of_the_mean(name, only):
    frame = pd.concat([cases(), cases(concept="b").assign(truth=only)])
    estimates = by_concept(Scorer("d", "people", replicates=20).score("s", frame, [name]))
    assert estimates["b"].value is None
    assert estimates["macro"].value == estimates["a"].value


def test_a_difference_is_paired():
    scorer, first = Scorer("d", "people", replicates=200), cases(decimals=6)
    second = first.assign(probability=first["probability"] ** 2).sample(frac=1, random_state=0)
    difference = scorer.compare(("a", "b"), (first, second), ["auroc"])[0]
    assert difference.system == "a minus b"
    assert (difference.low, difference.high) == pytest.approx((0, 0), abs=1e-6)


def test_subgroups_are_scored_on_their_own_cases():
    frame = cases().assign(**{"by:site": ["A", "B"] * 100})
    estimates = Scorer("d", "people", replicates=0, by=["site"]).score("s", frame, ["auroc"])
    [site] = [one for one in estimates if (one.subgroup, one.concept) == ("site=B", "a")]
    assert site.value == pytest.approx(
        reference.roc_auc_score(frame["truth"][1::2], frame["probability"][1::2])
    )
    assert (site.dataset, site.n) == ("d[site=B]", 100)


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
