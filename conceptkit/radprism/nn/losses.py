"""Alignment losses. Embeddings are unit vectors (concepts, batch, dimensions); the rest is (concepts, batch)."""

import torch
from torch import Tensor
from torch.nn import functional

from conceptkit.radprism.data.batches import NO_TEXT

# Finite, so that a row with nothing left in it gives no NaN gradient.
_EXCLUDED = -1e4


def infonce(images: Tensor, texts: Tensor, has_text: Tensor, temperature: Tensor) -> Tensor:
    """The paper's loss: symmetric InfoNCE per concept, among the samples that have a text for it.

    A concept with fewer than two texts in the batch leaves the mean.
    """
    logits = (images @ texts.mT).float() / temperature[:, None, None]
    logits = logits.masked_fill(~(has_text[:, :, None] & has_text[:, None]), _EXCLUDED)
    both_ways = (logits.logsumexp(dim=1) + logits.logsumexp(dim=2)) / 2 - logits.diagonal(dim1=1, dim2=2)
    counts = has_text.sum(dim=1)
    per_concept = (both_ways * has_text).sum(dim=1) / counts.clamp(min=1)
    return (per_concept * (counts > 1)).sum() / (counts > 1).sum().clamp(min=1)


def wording_contrast(images: Tensor, texts: Tensor, text_ids: Tensor, temperature: Tensor) -> Tensor:
    """Per sample, how badly an image picks its own text from the batch. Copies of that text count as its own."""
    has_text = text_ids != NO_TEXT
    logits = ((images @ texts.mT).float() / temperature[:, None, None]).masked_fill(
        ~has_text[:, None], _EXCLUDED
    )
    own = logits.masked_fill(text_ids[:, :, None] != text_ids[:, None], _EXCLUDED)
    return (logits.logsumexp(dim=2) - own.logsumexp(dim=2)) * has_text


def tempered_bce(logits: Tensor, labels: Tensor, positive_weight: Tensor) -> Tensor:
    """Cross-entropy over the labels that are not NaN, with every concept counting the same."""
    known = labels.isfinite()
    losses = functional.binary_cross_entropy_with_logits(
        logits.float(), labels.nan_to_num(), pos_weight=positive_weight[:, None], reduction="none"
    )
    counts = known.sum(dim=1)
    return ((losses * known).sum(dim=1) / counts.clamp(min=1)).sum() / (counts > 0).sum().clamp(min=1)


def side_bce(logits: Tensor, sides: Tensor, positive_weight: Tensor) -> Tensor:
    """Cross-entropy of left (1) against right (-1). `sides` is 0 for both, and NaN where none is stated.

    A stated side weighs as much as a positive label does in `tempered_bce`.
    """
    losses = functional.binary_cross_entropy_with_logits(
        logits.float(), (sides.nan_to_num() + 1) / 2, reduction="none"
    )
    return (losses * sides.isfinite() * positive_weight[:, None]).mean()


def positive_weights(labels: Tensor, tempering: float) -> Tensor:
    """((negatives + 1) / (positives + 1)) ** tempering, for `labels` (concepts, samples)."""
    return (((1 - labels).nansum(dim=1) + 1) / (labels.nansum(dim=1) + 1)) ** tempering


def borrowing(labels: Tensor) -> Tensor:
    """(concepts, concepts), such that `(borrowing @ labels).clamp(max=1)` are soft targets.

    A concept's target rises with the concepts it occurs with, by the slope of their regression. That lends a
    rare concept the cases of common ones.
    """
    known = labels.nan_to_num()
    deviation = known.std(dim=1) + 1e-3
    correlation = torch.atleast_2d(torch.cov(known / deviation[:, None])).clamp(min=0).fill_diagonal_(1)
    return correlation * deviation[:, None] / deviation
