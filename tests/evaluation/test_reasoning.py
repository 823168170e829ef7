import numpy as np
import pandas as pd
import pytest

from conceptkit.evaluation.bootstrap import Scorer


def test_ratings_are_averaged_over_those_given_and_named_by_their_source():
    ratings = {
        "interpretation": [1, 0.5, 0],
        "integration": [0.75, 0.25, np.nan],
        "checked_assignment": [1, 0.8, 0],
    }
    cases = pd.DataFrame(ratings).assign(concept="category", patient=list("abc"))
    values = {one.metric: one.value for one in Scorer("study", "people", replicates=10).score("mine", cases)}
    assert values == pytest.approx({"cints": 0.5, "cigs": 0.5, "automatic_bas": 0.6})
