"""Whether a map points at the finding. Each case brings its own `hit`, `case_dice` and `case_iou`."""

import numpy as np

from conceptkit.evaluation.registry import Array, metric, weighted_mean

#: A map is cut at each of 0.00, 0.01, ..., 1.00 of its range.
THRESHOLDS = 101


@metric
def pointing_game(hit: Array, weights: Array) -> Array:
    return weighted_mean(hit, weights)


@metric
def dice(case_dice: Array, weights: Array) -> Array:
    return weighted_mean(case_dice, weights)


@metric
def iou(case_iou: Array, weights: Array) -> Array:
    return weighted_mean(case_iou, weights)


def overlap_curves(heat: Array, mask: Array) -> Array:
    """Dice and IoU with `mask` of the pixels at or above each threshold: (2, THRESHOLDS)."""
    level = ((heat - heat.min()) / (np.ptp(heat) or 1) * (THRESHOLDS - 1)).astype(np.intp)
    marked, shared = (
        np.bincount(levels, minlength=THRESHOLDS)[::-1].cumsum()[::-1]
        for levels in (level.ravel(), level[mask])
    )
    both = marked + mask.sum()
    return np.stack([2 * shared / np.maximum(both, 1), shared / np.maximum(both - shared, 1)])
