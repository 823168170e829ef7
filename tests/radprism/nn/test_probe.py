import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from conceptkit.core.training.devices import Hardware
from conceptkit.core.training.loop import TrainingLoop
from conceptkit.radprism.data.batches import Batch
from conceptkit.radprism.network import Probe
from conceptkit.radprism.nn.probe import fit_probe
from conceptkit.radprism.settings import ProbeSettings


def test_the_baseline_probe_is_scikit_learns_logistic_regression():
    torch.manual_seed(0)
    features = torch.randn(600, 1, 20) * 3 + 5
    labels = (features[:, 0, :2] + torch.randn(600, 2) > torch.tensor([6, 10])).float()
    batches, probe = [Batch(features, None, None, labels, None, None)], Probe(2, 20)
    settings = ProbeSettings(tempering=0, variances=[0.01])
    fit_probe(
        probe,
        lambda tokens: tokens,
        labels,
        batches,
        batches,
        settings,
        TrainingLoop(Hardware("cpu", "fp32")),
    )
    for logits, truth in zip(probe(features).detach().T, labels.T, strict=True):
        reference = make_pipeline(StandardScaler(), LogisticRegression(alpha=100)).fit(features[:, 0], truth)
        np.testing.assert_allclose(logits, reference.decision_function(features[:, 0]), atol=0.02)
