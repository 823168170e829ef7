"""Tells frontal from lateral chest radiographs, for data sets that do not state the view."""

from pathlib import Path

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter1d

SIDE = 48
#: Chosen on the even-numbered Open-I reports; docs/results.md has the errors on the odd-numbered ones.
FRONTAL_SCORE = 2.0


def looks_frontal(path: Path) -> bool:
    """An unreadable file passes, so that it is listed as a failure where the images are read."""
    try:
        with Image.open(path) as image:
            return frontal_score(image) >= FRONTAL_SCORE
    except OSError:
        return True


def frontal_score(image: Image.Image) -> float:
    """High where the upper chest is its own mirror image and has a bright column between two dark ones."""
    pixels = np.asarray(image.convert("F").resize((SIDE, SIDE), Image.Resampling.BOX))
    # Slow changes across the image come from the exposure, not from the anatomy.
    detail = (pixels - gaussian_filter1d(pixels, 5, axis=1))[4:28]
    profile = pixels[8:26].mean(axis=0) / (pixels.std() + 1e-6)

    def symmetry(axis: int) -> float:
        left, right = detail[:, axis - 18 : axis], detail[:, axis : axis + 18][:, ::-1]
        left, right = left - left.mean(), right - right.mean()
        return float((left * right).sum() / (np.linalg.norm(left) * np.linalg.norm(right) + 1e-6))

    def ridge(axis: int) -> float:
        lungs = max(profile[axis - 13 : axis - 6].mean(), profile[axis + 6 : axis + 13].mean())
        return float(profile[axis - 2 : axis + 2].mean() - lungs)

    axes = range(19, 30)
    return 2 * max(map(symmetry, axes)) + max(map(ridge, axes))
