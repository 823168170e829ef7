"""Left and right. Text encoders hardly tell them apart, so the side of a description is checked against the map."""

from functools import lru_cache

import numpy as np
import pandas as pd

from conceptkit.core.schema.findings import POSITIVE, deciding
from conceptkit.structuring.text.scope import side_of

SIGNS = {"left": 1, "right": -1}
#: A map leans to a side when that half holds this much more of it than the other.
_CLEAR_LEAN = 0.2
#: Standard errors by which maps and reports must agree before the maps are trusted with sides.
_CONVINCING = 3

# Every fold and system asks about the same spans.
cached_side = lru_cache(2**18)(side_of)


def stated_sides(findings: pd.DataFrame, language: str) -> pd.DataFrame:
    """`id`, `concept` and `side` for the positive findings whose spans name one."""
    positive = deciding(findings[findings["status"].isin(POSITIVE)])
    sided = positive[["id", "concept"]].assign(
        side=[cached_side(text, language) for text in positive["text"]]
    )
    sided = sided[sided["side"] != ""].drop_duplicates()
    sided.loc[sided.duplicated(["id", "concept"], keep=False), "side"] = "both"
    return sided.drop_duplicates()


def lean(maps: np.ndarray) -> np.ndarray:
    """For maps (..., rows, columns): 1 where one leans to the image's right, -1 to its left, else 0."""
    columns = maps.sum(axis=-2)
    halves = np.sign(np.arange(columns.shape[-1]) - (columns.shape[-1] - 1) / 2)
    balance = columns @ halves / (columns.sum(axis=-1) + 1e-12)
    return np.sign(balance) * (np.abs(balance) > _CLEAR_LEAN)


def orientation(leans: np.ndarray, signs: np.ndarray) -> int:
    """1 if what reports call left lies on the image's right, as on a radiograph; -1 if not; 0 if unclear.

    >>> orientation(np.array([1, -1] * 10), np.array([1, -1] * 10))
    1
    """
    votes = leans * signs
    return int(np.sign(votes.sum())) if abs(votes.sum()) > _CONVINCING * np.count_nonzero(votes) ** 0.5 else 0
