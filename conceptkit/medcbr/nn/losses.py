"""The terms of MedCBR's objective."""

import torch
from torch import Tensor
from torch.nn import functional


def contrastive_loss(images: Tensor, texts: Tensor, temperature: float) -> Tensor:
    """Symmetric InfoNCE between paired rows (batch, width)."""
    logits = functional.normalize(images) @ functional.normalize(texts).T / temperature
    pairs = torch.arange(len(logits), device=logits.device)
    return (functional.cross_entropy(logits, pairs) + functional.cross_entropy(logits.T, pairs)) / 2


def concept_loss(logits: Tensor, truth: Tensor, shares: Tensor) -> Tensor:
    """Cross-entropy, averaged over concepts and by `shares` (batch,) over rows. NaN in `truth` adds nothing."""
    weights = truth.isfinite() * shares[:, None] / truth.shape[1]
    return functional.binary_cross_entropy_with_logits(logits, truth.nan_to_num(), weights, reduction="sum")


def similarity_loss(scores: Tensor, similarities: Tensor) -> Tensor:
    """The label-free bottleneck's: one minus the cosine, over the batch, of the centred and cubed columns."""
    ours, theirs = (
        functional.normalize(side - side.mean(dim=0), dim=0) ** 3 for side in (scores, similarities)
    )
    return 1 - functional.cosine_similarity(ours, theirs, dim=0).mean()
