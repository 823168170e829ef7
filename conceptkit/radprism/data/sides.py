"""Left and right: the sides that reports state, and when the model's own are good enough to be given."""

from functools import lru_cache

import numpy as np
import pandas as pd

from conceptkit.core.schema.findings import POSITIVE, deciding
from conceptkit.structuring.text.scope import side_of

SIGNS = {"left": 1, "right": -1, "both": 0}
#: The share of validation's sides that must be right.
_MIN_ACCURACY = 0.8
#: By how many standard errors: at some cut, for the concept to get sides at all, and at the cut that is used.
_MARGIN_OF_SKILL, _MARGIN_OF_CUT = 1.0, 0.5
_MIN_CASES = 10
#: A map leans to a side when that half holds this much more of it than the other.
_CLEAR_LEAN = 0.2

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


def side_threshold(scores: np.ndarray, stated: np.ndarray) -> float | None:
    """The least confidence from which the sign of `scores` is the `stated` side 4 times in 5, if there is one.

    Both are (cases,), of patients that the model was not trained on. Only one-sided findings count.

    >>> side_threshold(np.arange(1.0, 31), np.ones(30)), side_threshold(np.arange(1.0, 31), -np.ones(30))
    (1.0, None)
    """
    one_sided = np.abs(stated) == 1
    order = np.argsort(-np.abs(scores[one_sided]), kind="stable")
    scores, stated = scores[one_sided][order], stated[one_sided][order]
    count = np.arange(1, len(scores) + 1)
    accuracy = np.cumsum(np.sign(scores) == stated) / count
    margin = (accuracy - _MIN_ACCURACY) / np.sqrt(_MIN_ACCURACY * (1 - _MIN_ACCURACY) / count)
    margin[count < _MIN_CASES] = -np.inf
    # The lowest cut that just passes would be chosen for its luck, and fall short on new cases.
    return float(abs(scores[margin >= _MARGIN_OF_CUT][-1])) if (margin >= _MARGIN_OF_SKILL).any() else None


def lean(maps: np.ndarray) -> np.ndarray:
    """For maps (..., rows, columns): 1 where one leans to the image's right, -1 to its left, else 0.

    A model of format 1 learnt no sides, and chooses its descriptions by this.
    """
    columns = maps.sum(axis=-2)
    halves = np.sign(np.arange(columns.shape[-1]) - (columns.shape[-1] - 1) / 2)
    balance = columns @ halves / (columns.sum(axis=-1) + 1e-12)
    return np.sign(balance) * (np.abs(balance) > _CLEAR_LEAN)
