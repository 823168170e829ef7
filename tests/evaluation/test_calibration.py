import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import roc_curve

from conceptkit.evaluation.calibration import Calibration
from conceptkit.evaluation.decisions import youden_threshold


def sample(count, seed, intercept=-1.0):
    random = np.random.default_rng(seed)
    scores = random.normal(5, 0.1, (count, 1))
    probability = expit(20 * (scores - 5) + intercept)
    return scores, (random.random((count, 1)) < probability).astype(float), probability


def test_true_probabilities_are_recovered():
    scores, truth, probability = sample(4000, 0)
    calibration = Calibration.fit(scores, truth, sample(4000, 1)[1])
    np.testing.assert_allclose(calibration.probabilities(scores), probability, atol=0.03)


def test_findings_that_reports_pass_over_lower_the_highest_probabilities():
    scores, truth, probability = sample(8000, 0)
    truth *= np.random.default_rng(1).random(truth.shape) < 0.6
    found = Calibration.fit(scores, truth, truth).probabilities(scores)
    np.testing.assert_allclose(found, 0.6 * probability, atol=0.04)


def test_a_concept_without_validation_positives_keeps_its_ranking_and_prevalence():
    scores, training = sample(100, 0)[0], sample(3000, 1, intercept=-6)[1]
    probability = Calibration.fit(scores, np.zeros((100, 1)), training).probabilities(scores)
    assert (probability.argsort(axis=0) == scores.argsort(axis=0)).all()
    assert probability.mean() == pytest.approx(training.mean(), rel=0.3)


def test_a_concept_never_affirmed_in_training_keeps_its_base_rate():
    scores, truth, _ = sample(100, 0)
    calibration = Calibration.fit(scores, truth, np.zeros((500, 1)))
    assert not calibration.learnt.any()
    assert calibration.probabilities(scores).max() < 0.01


@pytest.mark.parametrize("seed", range(5))
def test_the_threshold_reaches_the_roc_curves_best_j(seed):
    scores, truth, _ = sample(80, seed)
    scores, truth = scores[:, 0].round(2), truth[:, 0] == 1
    flagged = scores >= youden_threshold(truth, scores)
    false_alarms, hits, _ = roc_curve(truth, scores)
    assert flagged[truth].mean() - flagged[~truth].mean() == pytest.approx((hits - false_alarms).max())
