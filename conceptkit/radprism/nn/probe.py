"""Linear probes on frozen features: one per concept, with the paper's tempered and masked loss."""

import copy
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pytorch_lightning as pl
import torch
from torch import Tensor

from conceptkit.core.training.loop import TrainingLoop
from conceptkit.core.training.ranks import Ranks
from conceptkit.core.training.sampling import joined
from conceptkit.evaluation.metrics.classification import auprc, auroc
from conceptkit.radprism.data.batches import Batch
from conceptkit.radprism.network import Probe
from conceptkit.radprism.nn.losses import positive_weights, tempered_bce
from conceptkit.radprism.settings import ProbeSettings

#: Tokens to (batch, concepts, width), or to (batch, 1, width) where all concepts read the same vector.
Features = Callable[[Tensor], Tensor]


def fit_probe(
    probe: Probe,
    features: Features,
    labels: Tensor,
    train: Iterable[Batch],
    validation: Iterable[Batch],
    settings: ProbeSettings,
    loop: TrainingLoop,
) -> None:
    """Train `probe` in place. `labels` (samples, concepts) are those of `train`."""
    weights = positive_weights(labels.T, settings.tempering)
    if settings.schedule:
        loop.fit(
            _ProbeModule(probe, features, weights, settings),
            train,
            validation,
            settings.schedule,
            "shortfall",
        )
    else:
        trained, held_out = (_collect(features, batches, loop.ranks) for batches in (train, validation))
        _solve(probe, trained, held_out, weights, settings.variances)


def _collect(features: Features, batches: Iterable[Batch], ranks: Ranks) -> tuple[Tensor, Tensor]:
    parts = [(joined(features(batch.tokens), ranks).cpu(), joined(batch.labels, ranks)) for batch in batches]
    vectors, labels = map(torch.cat, zip(*parts, strict=True))
    return vectors, labels


def _solve(
    probe: Probe,
    train: tuple[Tensor, Tensor],
    validation: tuple[Tensor, Tensor],
    weights: Tensor,
    variances: list[float],
) -> None:
    """Solve for each variance, smallest first and from the last solution, and keep the best on validation."""
    features, labels = train
    mean, deviation = features.mean(dim=0), features.std(dim=0) + 1e-6
    standard = (features - mean) / deviation
    candidates = []
    for variance in sorted(variances):
        penalty = 1 / (2 * variance * len(features))
        optimizer = torch.optim.LBFGS(
            probe.parameters(), max_iter=60, history_size=10, line_search_fn="strong_wolfe"
        )

        def cost(penalty: float = penalty) -> Tensor:
            probe.zero_grad()
            loss = (
                tempered_bce(probe(standard).T, labels.T, weights)
                + penalty * probe.weight.square().sum(1).mean()
            )
            loss.backward()
            return loss

        optimizer.step(cost)
        # With the standardisation folded in, the probe reads features as they come.
        candidate = copy.deepcopy(probe).requires_grad_(False)
        candidate.weight.div_(deviation)
        candidate.bias.sub_((candidate.weight * mean).sum(dim=1))
        candidates.append(candidate)
    best = max(candidates, key=lambda candidate: _macro(auroc, candidate(validation[0]), validation[1]))
    probe.load_state_dict(best.state_dict())


class _ProbeModule(pl.LightningModule):
    """The paper's way: minibatches, and the epoch with the best macro AUPRC."""

    def __init__(self, probe: Probe, features: Features, weights: Tensor, settings: ProbeSettings) -> None:
        super().__init__()
        self.probe, self.features, self.weights, self.settings = probe, features, weights, settings
        self._validated: list[tuple[Tensor, Tensor]] = []

    def training_step(self, batch: Batch, _: int) -> Tensor:
        logits, labels = self._logits(batch)
        return tempered_bce(logits.T, labels.T, self.weights.to(self.device))

    def validation_step(self, batch: Batch, _: int) -> None:
        self._validated.append(self._logits(batch))

    def _logits(self, batch: Batch) -> tuple[Tensor, Tensor]:
        ranks = Ranks.of(self.trainer)
        return joined(self.probe(self.features(batch.tokens)), ranks), joined(batch.labels, ranks)

    def on_validation_epoch_end(self) -> None:
        logits, labels = map(torch.cat, zip(*self._validated, strict=True))
        self._validated.clear()
        self.log("shortfall", 1 - _macro(auprc, logits, labels))

    def configure_optimizers(self) -> Any:
        assert self.settings.schedule
        return self.settings.schedule.optimizers(
            self.probe.parameters(), self.trainer.estimated_stepping_batches
        )


def _macro(metric: Callable[..., np.ndarray], logits: Tensor, labels: Tensor) -> float:
    values = []
    for scores, truth in zip(logits.float().cpu().numpy().T, labels.cpu().numpy().T, strict=True):
        known = np.isfinite(truth)
        if len(set(truth[known])) == 2:
            values.append(metric(truth[known] == 1, scores[known], np.ones((known.sum(), 1)))[0])
    return float(np.mean(values)) if values else 0.0
