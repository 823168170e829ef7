"""Comparison with the tables in `v1/answers/`, by column name, so that added rows and columns pass."""

import io

import pandas as pd


def assert_as_recorded(found, file, key, columns=None, where=None):
    """Every recorded row, or each that the query `where` picks, is in `found` with the same `columns`."""
    recorded = pd.read_csv(file)
    recorded = (recorded.query(where) if where else recorded).set_index(key)
    recorded = recorded if columns is None else recorded.filter(columns)
    assert recorded.size
    # Both sides pass through CSV, so that empty cells and types agree.
    found = pd.read_csv(io.StringIO(found.to_csv(index=False))).set_index(key)
    pd.testing.assert_frame_equal(
        found.loc[recorded.index, recorded.columns], recorded, check_dtype=False, atol=2e-3
    )
