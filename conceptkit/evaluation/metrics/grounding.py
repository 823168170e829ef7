"""Whether a map points at the finding: for a model, and for two baselines that know nothing of the image.

Findings have usual places, so a map can score well without seeing anything. The baselines show how well:
the model's own maps dealt to the wrong images, and one fixed point per concept.
"""

from typing import Any

import numpy as np
import pandas as pd

from conceptkit.core.images.letterbox import Letterbox
from conceptkit.evaluation.registry import Array, mean_metrics

#: A map is cut at each of 0.00, 0.01, ..., 1.00 of its range.
THRESHOLDS = 101
_PRIOR_GRID = 64

mean_metrics(pointing_game="hit", dice="case_dice", iou="case_iou")


def grounding_cases(system: str, regions: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Cases per system, from `read_regions` rows joined with what the model made of each image.

    The added columns are `width`, `height`, the peak `x`, `y`, and optionally the `map` with its encoder's
    `size`. Where they are missing the case failed, and is a miss. Thresholds and fixed points come from the
    validation rows and the test rows are scored; with no such split, each half of the patients serves the other.
    """
    test, validation = regions["split"] == "test", regions["split"] == "validation"
    if test.any() and validation.any():
        rounds = [(validation, test)]
    else:
        regions = regions[test] if test.any() else regions
        half = pd.Series(pd.factorize(regions["patient"], sort=True)[0] % 2 == 0, regions.index)
        rounds = [(half, ~half), (~half, half)]
    parts: dict[str, list[pd.DataFrame]] = {system: [], f"{system}-shuffled": [], "fixed-point": []}
    for _, rows in regions.groupby("concept", sort=False):
        for tuning, scored in rounds:
            fitted_on, own = rows[tuning[rows.index]], rows[scored[rows.index]]
            if len(own):
                labels = own.filter(regex="^(id|concept|patient|by:.*)$")
                for frames, scores in zip(parts.values(), _scores(own, fitted_on), strict=True):
                    frames.append(labels.assign(**scores))
    return {name: pd.concat(frames).dropna(subset="hit") for name, frames in parts.items()}


def _scores(cases: pd.DataFrame, tuning: pd.DataFrame) -> list[dict[str, Array]]:
    """For one concept: the model's scores, its shuffled maps', and the fixed point's."""
    count = len(cases)
    peaks = (cases[["x", "y"]].to_numpy(float) + 0.5) / cases[["width", "height"]].to_numpy(float)
    points = np.vstack([peaks, fixed_point(tuning)])
    hits = np.array([_hits(case, points) for case in cases.itertuples()], float)
    own = hits.diagonal()
    # The mean over all other images is what a shuffle gives on average, without a shuffle's noise.
    shuffled = (hits[:, :count].sum(axis=1) - own) / (count - 1 or np.nan)
    scores = [{"hit": own}, {"hit": shuffled}, {"hit": hits[:, count]}]
    if "map" in cases:
        for score, shift in zip(scores, (0, 1), strict=False):
            cuts = (
                _curves(tuning, shift).mean(axis=0).argmax(axis=1) if len(tuning) else [THRESHOLDS // 2] * 2
            )
            score["case_dice"], score["case_iou"] = _curves(cases, shift)[:, [0, 1], cuts].T
    return scores


def fixed_point(cases: pd.DataFrame) -> Array:
    """The (x, y), as shares of width and height, that lies in the most regions."""
    from scipy.ndimage import gaussian_filter

    centres = (np.arange(_PRIOR_GRID) + 0.5) / _PRIOR_GRID
    points = np.stack(np.meshgrid(centres, centres), axis=-1).reshape(-1, 2)
    covered = sum((_hits(case, points) for case in cases.itertuples()), np.zeros(len(points)))
    if not covered.any():
        return np.array([0.5, 0.5])
    # The blur settles ties in the middle of a plateau.
    return points[gaussian_filter(covered.reshape(_PRIOR_GRID, _PRIOR_GRID), 1).argmax()]


def _hits(case: Any, points: Array) -> Array:
    """Which `points`, as shares of width and height, lie in the case's region."""
    hits = np.zeros(len(points), bool)
    if not np.isnan(case.width):
        inside = ((points >= 0) & (points < 1)).all(axis=1)
        x, y = (points[inside] * [case.width, case.height]).astype(int).T
        hits[inside] = case.region.mask(int(case.width), int(case.height))[y, x]
    return hits


def _curves(cases: pd.DataFrame, shift: int) -> Array:
    """(cases, 2, THRESHOLDS), each case given the map of the one `shift` rows before it."""
    curves = np.zeros((len(cases), 2, THRESHOLDS))
    maps = np.roll(cases["map"].to_numpy(), shift)
    for row, (case, grid) in enumerate(zip(cases.itertuples(), maps, strict=True)):
        if isinstance(grid, np.ndarray) and not np.isnan(case.size):
            width, height = int(case.width), int(case.height)
            heat = Letterbox(width, height, int(case.size)).restore(grid)
            curves[row] = overlap_curves(heat, case.region.mask(width, height))
    return curves


def overlap_curves(heat: Array, mask: Array) -> Array:
    """Dice and IoU with `mask` of the pixels at or above each threshold: (2, THRESHOLDS)."""
    level = ((heat - heat.min()) / (np.ptp(heat) or 1) * (THRESHOLDS - 1)).astype(np.intp)
    marked, shared = (
        np.bincount(levels, minlength=THRESHOLDS)[::-1].cumsum()[::-1]
        for levels in (level.ravel(), level[mask])
    )
    both = marked + mask.sum()
    return np.stack([2 * shared / np.maximum(both, 1), shared / np.maximum(both - shared, 1)])
