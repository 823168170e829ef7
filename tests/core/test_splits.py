import numpy as np
import pandas as pd
import pytest

from conceptkit.core.archive import Archive
from conceptkit.core.errors import InputError
from conceptkit.core.splits import SplitSettings, make_splits
from conceptkit.core.tables import read_table


def archive(**columns):
    table = read_table(pd.DataFrame({"digest": range(len(columns["patient"]))} | columns))
    return Archive(table, table.frame, [])


def patients(part):
    return set(part.images["patient"])


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("folds", [1, 5])
def test_no_patient_or_image_is_in_two_parts(seed, folds):
    random = np.random.default_rng(seed)
    whole = archive(patient=random.integers(80, size=150), digest=random.integers(900, size=150))
    splits = make_splits(whole, SplitSettings(folds=folds), seed)
    for split in splits:
        assert all(map(len, split))
        for column in ("patient", "digest"):
            assert sum(part.images[column].nunique() for part in split) == whole.images[column].nunique()
    if folds > 1:
        assert sorted(row for split in splits for row in split.test.images.index) == list(whole.images.index)


def test_the_seed_decides_and_the_row_order_does_not():
    forward, backward = archive(patient=range(50)), archive(patient=range(49, -1, -1))
    tests = [
        patients(make_splits(rows, SplitSettings(), seed)[0].test)
        for rows, seed in [(forward, 0), (backward, 0), (forward, 1)]
    ]
    assert tests[0] == tests[1] != tests[2]


def test_strata_are_spread_over_the_folds():
    labels = np.arange(50) < 10
    for split in make_splits(archive(patient=range(50), label=labels), SplitSettings(folds=5), 0, labels):
        assert (split.test.cells("label") == "True").sum() == 2


@pytest.mark.parametrize("form", ["2020-01-{:02}", "{}.1.2020", "202001{:02}"])
def test_by_date_the_latest_patients_are_tested(form):
    dated = archive(patient=range(1, 21), date=[form.format(day) for day in range(1, 21)])
    [split] = make_splits(dated, SplitSettings(date_column="date"), 0)
    assert (patients(split.validation), patients(split.test)) == ({"17", "18"}, {"19", "20"})


def test_an_ambiguous_date_is_refused():
    with pytest.raises(InputError, match="row 1, column 'date'"):
        make_splits(
            archive(patient=range(20), date=["01/02/2020"] * 20), SplitSettings(date_column="date"), 0
        )


PARTS = ["Train"] * 16 + ["test"] * 4


def test_a_split_column_is_followed_and_validation_comes_from_training():
    [split] = make_splits(archive(patient=range(20), split=PARTS), SplitSettings(), 0)
    assert patients(split.test) == {"16", "17", "18", "19"}
    assert len(split.validation) == 2


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"patient": [*range(19), 0]}, "patient"),
        ({"patient": range(20), "digest": [*range(19), 0]}, "identical"),
    ],
)
def test_a_split_column_that_leaks_is_refused(columns, cause):
    with pytest.raises(InputError, match=f"row 20.*{cause}"):
        make_splits(archive(**columns, split=PARTS), SplitSettings(), 0)
