"""From labelled images to a calibrated model that knows which of its concepts can be trusted."""

import math
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import torch
from scipy.optimize import minimize_scalar
from torch import Tensor
from torch.nn.functional import cross_entropy, one_hot, pad

from conceptkit.core.training.callbacks import History
from conceptkit.core.training.devices import Hardware
from conceptkit.core.training.loop import TrainingLoop
from conceptkit.core.training.ranks import ALONE
from conceptkit.evaluation.decisions import DecisionRule, OperatingPoint, beats_chance
from conceptkit.explain.records import DIAGNOSIS
from conceptkit.medcbr.data.supervision import DiagnosisSupervision
from conceptkit.medcbr.data.training import TrainingData
from conceptkit.medcbr.model import MedCBRCard, MedCBRModel
from conceptkit.medcbr.module import MedCBR
from conceptkit.medcbr.nn.network import MedCBRNetwork
from conceptkit.medcbr.settings import MedCBRSettings

#: Once so many examinations have been held out, further inner folds would add little.
_ENOUGH_HELD_OUT = 2000
#: How far the log of a logit scale is expected to stray from 0. It steadies a fit on a few dozen cases.
_SCALE_SPREAD = 0.25


class _HeldOut(NamedTuple):
    """A trained network, and images that it has not seen."""

    network: MedCBRNetwork
    data: TrainingData
    history: History

    def truth(self, name: str) -> Tensor:
        return self.data.columns[name][self.data.first_views]

    def answers(self) -> tuple[Tensor, Tensor]:
        """Per examination, the concepts' probabilities and the classes' logits."""
        columns, rows = self.data.columns, self.data.first_views
        probabilities, terms = self.network(columns["features"], examination=columns["examination"])
        return probabilities[rows], terms.logits[rows]

    def concept_truth(self) -> Tensor:
        """NaN also for what this network could not learn."""
        return self.truth("concepts").where(self.network.learnt, torch.nan)


def fit(
    supervision: DiagnosisSupervision,
    settings: MedCBRSettings,
    train: pd.DataFrame,
    validation: pd.DataFrame,
    seed: int,
    loop: TrainingLoop,
) -> MedCBRModel:
    """Train, calibrate and set the thresholds. `train` and `validation` are rows of an archive's `images`."""
    featurizer, study = supervision.featurizers.get(settings), supervision.study

    def trained(data: TrainingData, unseen: TrainingData, *name: str) -> _HeldOut:
        torch.manual_seed(seed)
        network = supervision.network(data)
        return _HeldOut(network, unseen, _train(network, data, unseen, seed, loop.named(*name)))

    images = pd.concat([train, validation]) if settings.refits else train
    data = supervision.data(settings, featurizer, images, reports=True).with_own_focus(seed, loop.ranks)
    if settings.refits:
        # A validation set of a few dozen patients could show few concepts to beat chance.
        folds = [
            trained(data.subset(~held), data.subset(held), f"inner fold {number}")
            for number, held in enumerate(_inner_folds(data, seed), start=1)
        ]
        network = trained(data, data.subset(np.zeros(len(images), bool))).network
    else:
        unseen = supervision.data(settings, featurizer, validation).with_focus(data.focus)
        folds = [trained(data, unseen)]
        network = folds[0].network
        if network.tower:
            unseen.columns["features"] = featurizer.features(unseen.images, loop.ranks)
    network.logit_scale.copy_(_calibrate(folds))
    names = list(supervision.truth.concepts)
    card = MedCBRCard(
        settings=settings,
        fingerprint=featurizer.tokens.encoder.pretrained.fingerprint,
        classes=supervision.classes(settings),
        text_width=network.sizes["text_width"],
        outlined=featurizer.crops_lesions and any(lesion.is_outlined for lesion in images["lesion"]),
        rules=_rules(folds, data, names) if settings.thresholds == "robust" else {},
        history=folds[0].history,
        synthetic=study.synthetic,
    )
    guideline, client = supervision.guideline(settings, images), study.client and study.client.among(ALONE)
    return MedCBRModel(study.schema, guideline, card, network, featurizer, client)


def logit_scale(base: Tensor, scores: Tensor, truth: Tensor) -> float:
    """The factor on `scores` (cases, classes) under which `base + factor * scores` best predicts `truth`."""

    def cost(log_factor: float) -> float:
        surprise = cross_entropy(base + math.exp(log_factor) * scores, truth, reduction="sum")
        return float(surprise) + (log_factor / _SCALE_SPREAD) ** 2 / 2

    return math.exp(minimize_scalar(cost, bounds=(-4, 4), method="bounded").x)


def _inner_folds(data: TrainingData, seed: int) -> Iterator[np.ndarray]:
    """Masks of held-out images."""
    fold = data.folds(seed)
    for number in np.unique(fold):
        if (fold[data.first_views] < number).sum() < _ENOUGH_HELD_OUT:
            yield fold == number


def _train(
    network: MedCBRNetwork, train: TrainingData, validation: TrainingData, seed: int, loop: TrainingLoop
) -> History:
    """Train in place. The network ends the same on all ranks, with its heads on the CPU."""
    settings = network.settings

    def run(loop: TrainingLoop) -> tuple[History, dict[str, Any]]:
        held_out: Iterable[Any] = validation.batches(None, loop.ranks, network) if validation.views else []
        monitor = None if settings.refits else "validation_loss"
        with warnings.catch_warnings():
            # The last fit validates on nothing, and a tower stays in evaluation mode.
            warnings.filterwarnings("ignore", "Total length of `list`|.* in eval mode")
            batches = train.batches(seed, loop.ranks, network)
            return loop.fit(MedCBR.of(network), batches, held_out, settings, monitor), network.state_dict()

    if network.tower:
        history, _ = run(loop)
        network.zero_grad()
        network.cpu()
        network.tower.to(train.featurizer.tokens.hardware.device)
        train.featurizer.forget()
    else:
        # A few small matrices gain nothing from more ranks, from a GPU or from lower precision.
        alone = replace(loop, hardware=Hardware("cpu", "fp32"), ranks=ALONE)
        history, weights = loop.ranks.on_first(lambda: run(alone))
        network.load_state_dict(weights)
    network.eval()
    return history


@torch.no_grad()
def _calibrate(folds: Sequence[_HeldOut]) -> Tensor:
    """Fit one `logit_scale` for all folds: the concepts' first, since the diagnosis reads them."""
    scale = folds[0].network.logit_scale
    for fold in folds:
        fold.network.logit_scale = scale
    truth = torch.cat([fold.concept_truth() for fold in folds])
    known = truth.isfinite() & (folds[0].network.settings.head.concepts == "labels")
    if known.any():
        logits = torch.cat([fold.answers()[0] for fold in folds]).logit(1e-7)
        base = torch.cat([fold.network.prevalence.logit().expand(len(fold.data.views), -1) for fold in folds])
        prior, evidence = (pad(values[known][:, None], (1, 0)) for values in (base, logits - base))
        scale[0] = logit_scale(prior, evidence, truth[known].long())
    logits, base, label = _diagnoses(folds)
    scale[1] = logit_scale(base, logits - base, label)
    return scale


def _diagnoses(folds: Sequence[_HeldOut]) -> tuple[Tensor, Tensor, Tensor]:
    """Of all held-out examinations: the classes' logits, those of the base rates, and the true class."""
    base = [fold.network.class_shares.log().expand(len(fold.data.views), -1) for fold in folds]
    logits, label = [fold.answers()[1] for fold in folds], [fold.truth("label") for fold in folds]
    return torch.cat(logits), torch.cat(base), torch.cat(label)


@torch.no_grad()
def _rules(folds: Sequence[_HeldOut], train: TrainingData, names: Sequence[str]) -> dict[str, DecisionRule]:
    """How the probability of each concept, and of the diagnosis, becomes a status."""
    taught = {name: train.columns[name][train.first_views].numpy() for name in ("concepts", "label")}
    rules = {}
    if train.settings.head.concepts == "labels":
        probabilities = torch.cat([fold.answers()[0] for fold in folds]).double().numpy()
        truth = torch.cat([fold.concept_truth() for fold in folds]).numpy()
        columns = zip(names, probabilities.T, truth.T, taught["concepts"].T, strict=True)
        rules = {name: DecisionRule.fit(*own) for name, *own in columns}
    logits, base, label = _diagnoses(folds)
    if logits.shape[1] > 2:
        is_true = one_hot(label, logits.shape[1]).flatten().numpy() > 0
        is_shown = beats_chance(is_true, (logits.log_softmax(dim=1) - base).flatten().numpy())
        rule = DecisionRule(screening=0, present=0, skill="shown" if is_shown else "unproven")
        return rules | {DIAGNOSIS: rule}
    rule = DecisionRule.fit(logits.double().softmax(dim=1)[:, 1].numpy(), label.numpy(), taught["label"])
    wanted = train.settings.diagnosis_sensitivity or (0.95 if train.settings.region == "lesion" else 0.92)
    [moved] = OperatingPoint(sensitivity=wanted).apply({DIAGNOSIS: rule}).values()
    # However well the classes part, a risk above the average is never dismissed.
    screening = min(moved.screening, rule.prevalence or 0, 0.49)
    return rules | {DIAGNOSIS: rule.model_copy(update={"screening": screening})}
