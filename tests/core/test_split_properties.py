import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from conceptkit.core.archive import Archive
from conceptkit.core.splits import SplitSettings, make_splits
from conceptkit.core.tables import read_table


def rows_of(seed):
    """Returning patients, images that patients share, equal dates, and a few rows marked extra."""
    random = np.random.default_rng(seed)
    count = int(random.integers(60, 120))
    columns = {
        "id": np.arange(count),
        "patient": random.integers(count, size=count),
        "digest": random.integers(8 * count, size=count),
        "label": random.choice(["rare", "common"], count, p=[0.15, 0.85]),
        "date": [f"2020-01-0{day}" for day in random.integers(1, 6, size=count)],
        "split": random.choice(["", "extra"], count, p=[0.95, 0.05]),
    }
    return pd.DataFrame(columns)


def split(rows, how, seed, stratified):
    table = read_table(rows)
    return make_splits(Archive(table, table.frame, []), how, seed, rows["label"] if stratified else None)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    st.integers(0, 10_000),
    st.builds(
        SplitSettings,
        validation=st.floats(0.01, 0.4),
        test=st.floats(0.01, 0.5),
        folds=st.sampled_from([1, 2, 5]),
        date_column=st.sampled_from([None, "date"]),
    ),
    st.booleans(),
)
def test_parts_share_no_patient_or_image_and_ignore_the_order_of_rows(seed, how, stratified):
    rows = rows_of(seed)
    folds = split(rows, how, seed, stratified)
    shuffled = split(rows.sample(frac=1, random_state=seed), how, seed, stratified)
    for fold, again in zip(folds, shuffled, strict=True):
        assert [set(part.images["id"]) for part in fold] == [set(part.images["id"]) for part in again]
        assert all(map(len, fold))
        for column in ("id", "patient", "digest"):
            assert sum(part.images[column].nunique() for part in fold) == rows[column].nunique()
        assert "extra" not in {*fold.validation.images["split"], *fold.test.images["split"]}
    tested = [id for fold in folds for id in fold.test.images["id"]]
    assert len(tested) == len(set(tested))
