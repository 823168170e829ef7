import numpy as np
import pandas as pd

from conceptkit import Concept, Schema
from conceptkit.radprism.data.supervision import coverage_weights, impute, supervise
from conceptkit.radprism.settings import Imputation

PATHOLOGIES = [Concept(name=name) for name in ("effusion", "edema", "nodule")]
SCHEMA = Schema(
    name="s",
    concepts=[
        Concept(name="drain", kind="presence"),
        Concept(name="heart"),
        Concept(name="lung", concepts=PATHOLOGIES),
    ],
)


def findings(*rows):
    return pd.DataFrame(rows, columns=["id", "concept", "status", "text"])


def test_only_the_winning_status_gives_the_text():
    found = findings(
        ("a", "effusion", "absent", "No left effusion"),
        ("a", "effusion", "present", "Right effusion"),
        ("a", "effusion", "present", "It has grown"),
    )
    texts, labels = supervise(found, ["a", "b"], SCHEMA, mask_unmentioned=True)
    assert texts["effusion"].tolist() == ["Right effusion. It has grown", ""]
    np.testing.assert_array_equal(labels[["effusion", "drain"]], [[1, 0], [np.nan, 0]])


def test_imputation_needs_a_thorough_report_and_never_outnumbers_real_text():
    thorough = [(id, name, "absent", f"No {name}") for id in "abcdef" for name in ("effusion", "edema")]
    found = findings(*thorough, ("g", "nodule", "present", "A nodule"), ("g", "drain", "present", "A drain"))
    before = supervise(found, list("abcdefgh"), SCHEMA, mask_unmentioned=True)
    texts, labels = impute(before, SCHEMA, Imputation(share=1), seed=0)
    np.testing.assert_array_equal(labels["nodule"], [0] * 6 + [1, np.nan])
    assert labels["heart"].isna().all()
    assert (texts[["nodule", "drain"]] != "").sum().tolist() == [2, 2]
    assert before.labels["nodule"].isna().sum() == 7


def test_coverage_weights_lift_only_concepts_below_the_target():
    has_text = np.random.default_rng(0).random((2000, 2)) < [0.01, 0.5]
    weights = coverage_weights(has_text, target=0.1)
    assert 0.08 < np.average(has_text[:, 0], weights=weights) <= 0.1
    assert set(weights[~has_text[:, 0]]) == {1}
