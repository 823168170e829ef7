"""The concept model: one embedding, trained by reports, concepts and diagnoses together."""

from collections.abc import Mapping
from typing import Any, Self

import pytorch_lightning as pl
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize

from conceptkit.core.encoders.image import ImageEncoder
from conceptkit.core.training.ranks import ALONE, Ranks
from conceptkit.core.training.sampling import joined
from conceptkit.medcbr.nn import towers as tuning
from conceptkit.medcbr.nn.heads import Adapters, DiagnosisHead, Standardiser, Terms, gaussian_penalty
from conceptkit.medcbr.nn.losses import concept_loss, contrastive_loss, similarity_loss
from conceptkit.medcbr.nn.pooling import full_precision, pool
from conceptkit.medcbr.nn.towers import Clip
from conceptkit.medcbr.settings import MedCBRSettings

Batch = Mapping[str, Any]

# The shared layer has many more weights than a head, so it takes smaller steps and a tighter prior.
_SHARED_STEP, _SHARED_VARIANCE = 0.03, 0.02


class MedCBR(pl.LightningModule):
    """Call `prepare` with the training set, then fit it under any Trainer. A batch is a dict:

    - `features` (batch, width); or, for a `tower` that is tuned, what `Featurizer.pixels` returns and
      `measurements`. In training, `standardised` features in their place spare that work on every step
    - `label` (batch,), class numbers
    - `concepts` (batch, concepts): 1, 0, or NaN where unknown
    - optionally `text` (batch, text_width), the reports' embeddings; or, for a CLIP whose text tower is
      tuned, `reports` as its `pack` returns them
    - in prediction, optionally `corrections`, shaped as `concepts`

    On several ranks each passes its share of a batch, which may be empty. The towers see the shares, and the
    heads and losses the whole batch.
    """

    prevalence: Tensor
    class_shares: Tensor
    #: Which concepts training saw both present and absent. The others are never predicted.
    learnt: Tensor
    #: Of the concepts and of the diagnosis, fitted on validation data.
    sharpness: Tensor

    def __init__(
        self,
        settings: MedCBRSettings,
        width: int,
        concepts: int,
        classes: int,
        text_width: int = 384,
        tower: ImageEncoder | None = None,
    ) -> None:
        super().__init__()
        self.settings, self.tower, self.cases = settings, tower, 1
        head = settings.head
        inner = min(width, head.components or width)
        self.standardiser = Standardiser(width, inner) if head.components else None
        self.shared = nn.Parameter(torch.zeros(inner, inner)) if head.shared else None
        in_joint_space = settings.image.clip and not head.components and width == text_width
        self.to_text = nn.Identity() if in_joint_space else nn.Linear(inner, text_width, bias=False)
        self.adapters = (
            Adapters(inner, concepts)
            if head.adapters == "two_layer"
            else nn.Linear(inner, concepts, bias=False)
        )
        self.concept_bias = nn.Parameter(torch.zeros(concepts))
        self.reads_scores = head.coupling == "post_hoc" or head.concepts != "labels"
        self.score_norm = nn.BatchNorm1d(concepts, affine=False, momentum=0.5) if self.reads_scores else None
        self.diagnosis = DiagnosisHead(head, inner, concepts, classes)
        self.register_buffer("prevalence", torch.full((concepts,), 0.5))
        self.register_buffer("class_shares", torch.full((classes,), 1 / classes))
        self.register_buffer("learnt", torch.ones(concepts, dtype=torch.bool))
        self.register_buffer("sharpness", torch.ones(2))

    def prepare(self, features: Tensor, concepts: Tensor, label: Tensor, measured: int = 0) -> None:
        """Take the training set's size and base rates, and for `head.components` its feature statistics."""
        self.cases = len(label)
        if self.standardiser:
            self.standardiser.fit(features, measured, self.settings.view.measurements)
        counts = label.bincount(minlength=len(self.class_shares)) + 0.5
        self.class_shares.copy_(counts / counts.sum())
        if self.settings.head.concepts == "labels":
            present, known = concepts.nansum(dim=0), concepts.isfinite().sum(dim=0)
            self.prevalence.copy_((present + 0.5) / (known + 1))
            self.learnt.copy_((present > 0) & (present < known) & (self.settings.losses.concepts > 0))
        self.diagnosis.allowed &= self.learnt[:, None]

    def forward(self, features: Tensor, corrections: Tensor | None = None) -> tuple[Tensor, Terms]:
        """Concept probabilities (batch, concepts) and the diagnosis, with `corrections` where not NaN."""
        embedding = self.embed(features)
        scores = self.concept_scores(embedding)
        probabilities = (self.prevalence.logit() + self.sharpness[0] * scores).sigmoid()
        if corrections is not None:
            probabilities = corrections.where(corrections.isfinite(), probabilities)
        deviations = self.score_norm(scores) if self.score_norm else probabilities - self.prevalence
        baseline, *others = (self.sharpness[1] * term for term in self.diagnosis(deviations, embedding))
        return probabilities, Terms(baseline + self.class_shares.log(), *others)

    def standardise(self, features: Tensor) -> Tensor:
        """The fixed part of `embed`."""
        standardised = self.standardiser(features) if self.standardiser else features.nan_to_num()
        return normalize(standardised) if self.settings.head.concepts == "text" else standardised

    def embed(self, features: Tensor) -> Tensor:
        return self._adapt(self.standardise(features))

    def concept_scores(self, embedding: Tensor) -> Tensor:
        """Log-odds above those of each concept's prevalence."""
        return self.adapters(embedding) + self.concept_bias

    def whole(self, batch: Batch, ranks: Ranks = ALONE) -> Batch:
        """All ranks' shares after the towers: `standardised`, `label`, `concepts` and any `text`."""
        own = {name: batch[name] for name in ("standardised", "label", "concepts", "text") if name in batch}
        if "reports" in batch and isinstance(self.tower, Clip):
            own["text"] = self.tower.encode_texts(batch["reports"])
        if "standardised" not in own:
            features = self._features(batch)
            with full_precision(features):
                own["standardised"] = self.standardise(features)
        return {name: joined(values, ranks) for name, values in own.items()}

    def losses(self, whole: Batch) -> dict[str, Tensor]:
        """The unweighted terms, by the names of their weights."""
        embedding = self._adapt(whole["standardised"])
        scores = self.concept_scores(embedding)
        logits = scores + self.prevalence.logit()
        losses = {"diagnosis": self._diagnosis_loss(whole, embedding, scores, logits.sigmoid())}
        if self.settings.head.concepts == "labels":
            losses["concepts"] = concept_loss(logits, whole["concepts"])
        elif self.settings.head.concepts == "similarity":
            losses["concepts"] = similarity_loss(scores, whole["concepts"])
        if "text" in whole:
            temperature = self.settings.losses.temperature
            losses["contrast"] = contrastive_loss(self.to_text(embedding), whole["text"], temperature)
        return losses

    def penalty(self) -> Tensor:
        """The priors on the weights, per training case: they matter less as the data grow."""
        head, weights = self.settings.head, self.settings.losses
        adapters = sum(
            gaussian_penalty(weight, head.concept_variance) for weight in self.adapters.parameters()
        )
        total = weights.diagnosis * self.diagnosis.penalty() + weights.concepts * adapters / len(self.learnt)
        if self.shared is not None:
            total = total + gaussian_penalty(_SHARED_STEP * self.shared, _SHARED_VARIANCE)
        return total / self.cases + head.sparsity * self.diagnosis.weight.abs().sum()

    def train(self, mode: bool = True) -> Self:
        """A tower keeps its batch statistics and drops nothing, so that its output is the same on any share."""
        super().train(mode)
        if self.tower:
            self.tower.eval()
        return self

    def setup(self, stage: str) -> None:
        if self.tower and stage == "fit":
            tuning.freeze_unused(self.tower, with_texts=self.settings.losses.contrast > 0)
            if self.settings.image.compile:
                tuning.compile_blocks(self.tower)

    def training_step(self, batch: Batch, index: int) -> Tensor:
        whole = self.whole(batch, Ranks.of(self.trainer))
        loss = self._weighted_loss(whole)
        if (index + 1) % self.settings.passes == 0:  # Logging costs as much as a step of the heads.
            self._log_loss("training_loss", loss, whole)
        if "text" not in whole and self.trainer.world_size > 1:  # Ranks wait for every weight's gradient.
            loss = loss + 0 * sum(weight.sum() for weight in self.to_text.parameters())
        return loss + self.penalty()

    def validation_step(self, batch: Batch, index: int) -> None:
        whole = self.whole(batch, Ranks.of(self.trainer))
        self._log_loss("validation_loss", self._weighted_loss(whole), whole)

    def predict_step(self, batch: Batch, index: int) -> dict[str, Tensor]:
        concepts, terms = self(self._features(batch), batch.get("corrections"))
        return {"concepts": concepts, "diagnosis": terms.logits.softmax(dim=1)}

    def on_train_batch_end(self, *_: Any) -> None:
        self.diagnosis.obey_guideline()

    def configure_optimizers(self) -> Any:
        learning = {name: weight for name, weight in self.named_parameters() if weight.requires_grad}
        tower = [learning.pop(name) for name in list(learning) if name.startswith("tower.")]
        groups = [
            {"params": list(learning.values())},
            {"params": tower, "lr": self.settings.image.learning_rate},
        ]
        return self.settings.schedule.optimizers(groups, self.trainer.estimated_stepping_batches, fused=True)

    def _adapt(self, standardised: Tensor) -> Tensor:
        return (
            standardised
            if self.shared is None
            else standardised + _SHARED_STEP * (standardised @ self.shared)
        )

    def _features(self, batch: Batch) -> Tensor:
        if self.tower is None or "features" in batch:
            return batch["features"]
        pooled = pool(tuning.encode(self.tower, batch["pixels"]), batch["weights"], self.settings.view.spread)
        return torch.cat([pooled, batch["measurements"]], dim=1)

    def _diagnosis_loss(self, whole: Batch, embedding: Tensor, scores: Tensor, predicted: Tensor) -> Tensor:
        head, label = self.settings.head, whole["label"]
        residual = self.diagnosis.image_term(embedding)

        def bottleneck(deviations: Tensor) -> Tensor:
            return self.class_shares.log() + self.diagnosis.concept_term(deviations)

        if self.score_norm:
            logits = bottleneck(self.score_norm(scores.detach() if head.coupling == "post_hoc" else scores))
            if head.coupling == "post_hoc" and head.diagnosis == "sum":
                return cross_entropy(logits, label) + cross_entropy(logits.detach() + residual, label)
            return cross_entropy(logits + residual, label)
        corrected = whole["concepts"].where(whole["concepts"].isfinite(), predicted.detach())
        inputs = {"true": [corrected], "joint": [predicted], "both": [corrected, predicted]}[head.coupling]
        return torch.stack(
            [cross_entropy(bottleneck(one - self.prevalence) + residual, label) for one in inputs]
        ).mean()

    def _weighted_loss(self, whole: Batch) -> Tensor:
        # The heads are cheap, and the contrast magnifies rounding.
        with full_precision(whole["standardised"]):
            losses = self.losses(whole)
        return torch.stack(
            [getattr(self.settings.losses, name) * loss for name, loss in losses.items()]
        ).sum()

    def _log_loss(self, name: str, loss: Tensor, whole: Batch) -> None:
        self.log(name, loss, on_step=False, on_epoch=True, batch_size=len(whole["label"]))
