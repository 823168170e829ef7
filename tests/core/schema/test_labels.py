import numpy as np
import pandas as pd
import pytest

from conceptkit.core.errors import InputError
from conceptkit.core.schema.labels import yes_or_no
from conceptkit.core.tables import read_table


def labels(*cells):
    return yes_or_no(read_table(pd.DataFrame({"heart": cells})), "heart").tolist()


def test_a_label_means_the_same_however_it_was_saved():
    assert labels("1", "Yes", "TRUE", "1,00", "1.0E+00", "１", "-1.0", " WAHR") == [1] * 8
    assert labels("0", "no", "False", "0E+00", "0.0", "absent") == [0] * 6
    assert np.isnan(labels("", "NA", "n/a")).all()


@pytest.mark.parametrize("cell", ["10", "1E+01", "0.5", "maybe"])
def test_anything_else_is_refused_with_its_row(cell):
    with pytest.raises(InputError, match="row 2"):
        labels("1", cell)
