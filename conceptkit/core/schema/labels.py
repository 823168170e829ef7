"""Binary labels, as 1, 0 or NaN for unknown: from a table's cells, or from the findings of reports."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from conceptkit.core.schema.concepts import Concept
from conceptkit.core.schema.findings import POSITIVE, STATUSES, status_table
from conceptkit.core.tables import Table

# CheXpert writes -1 for uncertain.
_YES = ["1", "-1", "yes", "y", "true", "positive", "ja", "wahr", "oui", "vrai", *POSITIVE]
_NO = ["0", "no", "n", "false", "negative", "nein", "falsch", "non", "faux", "absent"]
_MEANINGS = (
    dict.fromkeys(_YES, 1.0) | dict.fromkeys(_NO, 0.0) | dict.fromkeys(["", "na", "n/a", "nan"], np.nan)
)


def _words(table: Table, column: str) -> pd.Series:
    """Spreadsheets dress a 1 as 1.00 or 1E+00, and East Asian keyboards as a full-width digit."""
    words = table.cells(column).str.normalize("NFKC").str.lower()
    return words.str.replace(r"(?<=\d)([.,]0+)?(e\+0+)?$", "", regex=True)


def is_label_column(table: Table, column: str) -> bool:
    """Whether every cell is empty or a word for yes or no."""
    return bool(_words(table, column).isin(list(_MEANINGS)).all())


def holds_statuses(table: Table, columns: Sequence[str]) -> bool:
    """Whether `columns` are written as in `labels.csv`, where an empty cell is an unmentioned concept."""
    words = {word for column in columns for word in _words(table, column).unique()} - {""}
    return bool(words) and words <= set(STATUSES)


def yes_or_no(table: Table, column: str) -> pd.Series:
    """A column of labels as 1, 0 or NaN. Any other word is refused."""
    words = _words(table, column)
    table.refuse(~words.isin(list(_MEANINGS)), column, "is not a label. Write 1 or 0, or leave it empty.")
    return words.map(_MEANINGS).astype(float)


def table_labels(table: Table, ids: pd.Series, concepts: Iterable[str]) -> pd.DataFrame:
    """Ids by those `concepts` that have a column. An examination is positive if any of its views is."""
    labels = pd.DataFrame({name: yes_or_no(table, name) for name in concepts if name in table}, ids.index)
    return labels.groupby(ids, sort=False).max()


def rarest_positive(labels: pd.DataFrame) -> pd.Series:
    """Strata that spread rare concepts evenly over a split: per row, 0 or the higher, the rarer its rarest.

    >>> rarest_positive(pd.DataFrame({"common": [1, 1, 0], "rare": [0, 1, 0]})).tolist()
    [1, 2, 0]
    """
    rarity = labels.sum().rank(method="first", ascending=False)
    return (labels.fillna(0) * rarity).max(axis=1).fillna(0).astype(int)


def report_labels(
    findings: pd.DataFrame, ids: Sequence[str], concepts: Sequence[Concept], *, mask_unmentioned: bool = False
) -> pd.DataFrame:
    """`ids` by `concepts`. Uncertain is positive. Unmentioned is negative, and for devices always so."""
    statuses = status_table(findings, ids, [concept.name for concept in concepts])
    maskable = np.array([mask_unmentioned and concept.kind != "presence" for concept in concepts])
    return statuses.isin(POSITIVE).astype(float).mask((statuses == "") & maskable)
