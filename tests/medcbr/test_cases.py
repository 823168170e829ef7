import pandas as pd
import pytest

from conceptkit import InputError, Schema
from conceptkit.core.tables import read_table
from conceptkit.explain.sources import built_in_guideline
from conceptkit.medcbr.answers import read_corrections
from conceptkit.medcbr.data.enrichment import Annotated, Enricher, Written
from conceptkit.medcbr.data.tables import order_classes, read_labels

SCHEMA = Schema.load("breast_ultrasound")
GUIDELINE = built_in_guideline(SCHEMA)


def test_spellings_of_a_label_are_one_class_and_unknowns_are_none():
    table = read_table(
        pd.DataFrame({"id": list("abcdef"), "label": ["benign", " Benign", "benign", "N/A", "", "1.0"]})
    )
    assert read_labels(table, table.cells("id")).to_dict() == {
        "a": "benign",
        "b": "benign",
        "c": "benign",
        "f": "1",
    }


def test_views_of_one_id_must_agree():
    table = read_table(pd.DataFrame({"id": ["a", "a"], "label": ["benign", "malignant"]}))
    with pytest.raises(InputError, match="row 2, column 'label'"):
        read_labels(table, table.cells("id"))


@pytest.mark.parametrize(
    ("common", "rare", "guideline", "positive", "last"),
    [
        ("Cancer", "benign", GUIDELINE, None, "Cancer"),
        ("1", "0", None, None, "1"),
        ("well", "ill", None, None, "ill"),
        ("well", "ill", None, "Well", "well"),
    ],
)
def test_the_positive_class(common, rare, guideline, positive, last):
    assert order_classes(pd.Series([common, common, rare]), guideline, positive)[-1] == last


def test_a_correction_of_one_image_overrides_one_of_all():
    frame = read_corrections(
        ["b:Skin thickening=yes", "skin_thickening=absent"],
        pd.Series(["a", "b"]),
        ["halo", "skin_thickening"],
    )
    assert frame.fillna(-1).to_numpy().tolist() == [[-1, 0], [-1, 1]]


@pytest.mark.parametrize(
    ("corrections", "message"),
    [
        ({"halos": True}, "Did you mean 'halo'"),
        (["halo=maybe"], "CONCEPT=present"),
        (["z:halo=no"], "this id"),
        (["halo=1", "halo=0"], "contradicts"),
    ],
)
def test_wrong_corrections_are_refused(corrections, message):
    with pytest.raises(InputError, match=message):
        read_corrections(corrections, pd.Series(["a"]), ["halo"])


@pytest.mark.parametrize(
    ("report", "complaint"),
    [
        ("An irregular mass with a halo and shadowing, likely cancer.", None),
        ("An irregular, spiculated mass with a halo.", "affirms spiculated"),
        ("An irregular mass without a halo.", "denies halo"),
        ("An irregular mass.", "leaves out halo"),
        ("A benign mass with a halo.", "diagnosis is malignant"),
    ],
)
def test_a_report_is_checked_against_its_known_concepts(report, complaint):
    case = Annotated(
        None, {"halo": "present", "spiculated": "absent", "regular_shape": "absent"}, "malignant"
    )
    found = Enricher(SCHEMA, GUIDELINE).complaint(case, Written(report=report))
    assert complaint in found if complaint else found is None
