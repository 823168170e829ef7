"""Concept recovery: how well single induced fields stand in for concepts that people labelled."""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from conceptkit.core.schema.findings import POSITIVE


def candidates(findings: pd.DataFrame, ids: Sequence[str], categorical: Collection[str]) -> pd.DataFrame:
    """Rows `ids`; a column of booleans for each field, and each `field=value` of the `categorical` ones.

    The values of other fields are a patient's own words or numbers.
    """
    positive = findings[findings["status"].isin(POSITIVE)]
    valued = positive[(positive["value"] != "") & positive["concept"].isin(categorical)]
    names = pd.concat([positive["concept"], valued["concept"] + "=" + valued["value"]], ignore_index=True)
    owners = pd.concat([positive["id"], valued["id"]], ignore_index=True)
    return pd.crosstab(owners, names).reindex(ids, fill_value=0) > 0


def best_candidates(stated: pd.DataFrame, labels: pd.DataFrame) -> dict[str, str]:
    """For each concept of `labels` (1, 0 or NaN), the column of `stated` with the best F1 on those rows."""
    chosen = {}
    for concept, column in labels.items():
        truth = column.dropna().astype(bool)
        said = stated.loc[truth.index].to_numpy()
        if truth.any() and said.size:
            f1 = 2 * said[truth.to_numpy()].sum(axis=0) / (truth.sum() + said.sum(axis=0))
            chosen[concept] = stated.columns[int(np.argmax(f1))]
    return chosen
