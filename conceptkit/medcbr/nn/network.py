"""The concept model: one embedding, from which concepts and the diagnosis are read."""

from collections.abc import Mapping
from typing import Any, Self

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize

from conceptkit.core.encoders.image import ImageEncoder
from conceptkit.medcbr.nn.focus import Focus
from conceptkit.medcbr.nn.heads import (
    Adapters,
    DiagnosisHead,
    Standardiser,
    Terms,
    count_views,
    fuse,
    gaussian_penalty,
)
from conceptkit.medcbr.nn.losses import concept_loss, contrastive_loss, similarity_loss
from conceptkit.medcbr.settings import MedCBRSettings

Batch = Mapping[str, Any]

# The shared layer has many more weights than a head, so it takes smaller steps and a tighter prior.
_SHARED_STEP, _SHARED_VARIANCE = 0.03, 0.02


class MedCBRNetwork(nn.Module):
    """From features of `width` to `concepts` and `classes`.

    It holds the `tower` only if that is tuned. With a `patch_width`, the features end in those of its `focus`.
    """

    prevalence: Tensor
    class_shares: Tensor
    #: Which concepts training saw both present and absent. The others are never predicted.
    learnt: Tensor
    #: Of the concepts and of the diagnosis, fitted on held-out patients.
    logit_scale: Tensor

    def __init__(
        self,
        settings: MedCBRSettings,
        width: int,
        concepts: int,
        classes: int,
        text_width: int = 384,
        tower: ImageEncoder | None = None,
        patch_width: int = 0,
    ) -> None:
        super().__init__()
        self.settings, self.tower, self.cases = settings, tower, 1
        self.sizes = {"width": width, "concepts": concepts, "classes": classes, "text_width": text_width}
        self.sizes["patch_width"] = patch_width
        self.focus = Focus(patch_width) if patch_width else None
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
        self.register_buffer("logit_scale", torch.ones(2))

    def prepare(self, features: Tensor, concepts: Tensor, label: Tensor, measured: int = 0) -> None:
        """Take the statistics of the images' `features`, and the number and base rates of the examinations."""
        self.cases = len(label)
        if self.standardiser:
            # The focus's score says most of what there is to say, so the heads are held tighter on the rest.
            weights = (0.5, 1) if self.focus else (1, self.settings.view.measurements)
            self.standardiser.fit(features, 1 if self.focus else measured, *weights)
        counts = label.bincount(minlength=len(self.class_shares)) + 0.5
        self.class_shares.copy_(counts / counts.sum())
        if self.settings.head.concepts == "labels":
            present, known = concepts.nansum(dim=0), concepts.isfinite().sum(dim=0)
            self.prevalence.copy_((present + 0.5) / (known + 1))
            self.learnt.copy_((present > 0) & (present < known) & (self.settings.losses.concepts > 0))
        self.diagnosis.allowed &= self.learnt[:, None]

    def forward(
        self, features: Tensor, corrections: Tensor | None = None, examination: Tensor | None = None
    ) -> tuple[Tensor, Terms]:
        """Concept probabilities (images, concepts) and the diagnosis, with `corrections` where not NaN.

        Adjacent images with the same number in `examination` are fused, and all get their examination's answer.
        """
        scores, residual = self.scores(self.embed(self.standardise(features)), examination)
        probabilities = (self.prevalence.logit() + self.logit_scale[0] * scores).sigmoid()
        if corrections is not None:
            probabilities = corrections.where(corrections.isfinite(), probabilities)
        deviations = self.score_norm(scores) if self.score_norm else probabilities - self.prevalence
        baseline, *others = (self.logit_scale[1] * term for term in self.diagnosis(deviations, residual))
        return probabilities, Terms(baseline + self.class_shares.log(), *others)

    def standardise(self, features: Tensor) -> Tensor:
        """The fixed step before `embed`, which training need not repeat."""
        standardised = self.standardiser(features) if self.standardiser else features.nan_to_num()
        return normalize(standardised) if self.settings.head.concepts == "text" else standardised

    def embed(self, standardised: Tensor) -> Tensor:
        """The embedding that all losses share."""
        if self.shared is None:
            return standardised
        return standardised + _SHARED_STEP * (standardised @ self.shared)

    def scores(self, embedding: Tensor, examination: Tensor | None) -> tuple[Tensor, Tensor]:
        """The concepts' log-odds above their prevalence, and the classes' residual logits, with views fused."""
        residual = self.diagnosis.image_term(embedding)
        # One view is enough to show a disease, while its absence must hold in all.
        reference = residual[:, :1] if residual.shape[1] == 2 else residual.mean(dim=1, keepdim=True)
        concepts = self.adapters(embedding) + self.concept_bias
        return fuse(concepts, examination), fuse(residual - reference, examination)

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        """The unweighted terms, by the names of their weights. Each examination counts once."""
        embedding, examination = self.embed(batch["standardised"]), batch.get("examination")
        scores, residual = self.scores(embedding, examination)
        shares = torch.ones_like(residual[:, 0]) if examination is None else 1 / count_views(examination)
        shares, logits = shares / shares.sum(), scores + self.prevalence.logit()
        losses = {"diagnosis": shares @ self._diagnosis_losses(batch, scores, residual, logits.sigmoid())}
        if self.settings.head.concepts == "labels":
            losses["concepts"] = concept_loss(logits, batch["concepts"], shares)
        elif self.settings.head.concepts == "similarity":
            losses["concepts"] = similarity_loss(scores, batch["concepts"])
        if "text" in batch:
            temperature = self.settings.losses.temperature
            losses["contrast"] = contrastive_loss(self.to_text(embedding), batch["text"], temperature)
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

    def _diagnosis_losses(self, batch: Batch, scores: Tensor, residual: Tensor, predicted: Tensor) -> Tensor:
        head = self.settings.head

        def bottleneck(deviations: Tensor) -> Tensor:
            return self.class_shares.log() + self.diagnosis.concept_term(deviations)

        def loss(logits: Tensor) -> Tensor:
            return cross_entropy(logits, batch["label"], reduction="none")

        if self.score_norm:
            logits = bottleneck(self.score_norm(scores.detach() if head.coupling == "post_hoc" else scores))
            if head.coupling == "post_hoc" and head.diagnosis == "sum":
                return loss(logits) + loss(logits.detach() + residual)
            return loss(logits + residual)
        corrected = batch["concepts"].where(batch["concepts"].isfinite(), predicted.detach())
        inputs = {"true": [corrected], "joint": [predicted], "both": [corrected, predicted]}[head.coupling]
        return torch.stack([loss(bottleneck(one - self.prevalence) + residual) for one in inputs]).mean(dim=0)
