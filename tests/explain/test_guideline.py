import numpy as np
import pandas as pd
import pytest

from conceptkit import Concept, InputError, Schema
from conceptkit.explain.guideline import Guideline
from conceptkit.explain.sources import built_in_guideline, derive_guideline, load_guideline

ULTRASOUND = Schema.load("breast_ultrasound")


@pytest.mark.parametrize(("name", "count"), [("breast_ultrasound", 15), ("mammography", 31)])
def test_built_in_guidelines_cover_every_concept_and_survive_saving(tmp_path, name, count):
    schema = Schema.load(name)
    guideline = load_guideline(name, schema, ["Malignant", "benign"])
    alone = {next(iter(clause.when)) for clause in guideline.clauses if len(clause.when) == 1}
    assert len(schema.leaves) == count
    assert alone == {leaf.name for leaf in schema.leaves}
    guideline.save(tmp_path / "copy.yaml")
    assert load_guideline(tmp_path / "copy.yaml", schema) == guideline


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"clauses": [{"id": "A", "when": {"halos": "present"}, "text": "x"}]}, "Did you mean 'halo'"),
        (
            {"clauses": [{"id": "A", "when": {"halo": "present"}, "text": "x", "favours": "bad"}]},
            "'bad' is not",
        ),
        ({"clauses": [{"id": "A", "when": {"halo": "present"}, "text": "x"}] * 2}, "used twice"),
        ({"categories": [{"name": 1, "risk": [0, 0.5], "follow_up": "none"}]}, "from 0 up to 1"),
        ({"categories": [{"name": 1, "risk": [0, 1], "follow_up": "more"}]}, "'more' is not"),
        ({"clause": []}, "Did you mean 'clauses'"),
        ({"labels": ["cat", "dog"]}, "but the labels are a, b"),
    ],
)
def test_a_faulty_guideline_is_refused_with_its_place(change, message):
    data = {"name": "mine", "labels": ["a", "b"], "follow_ups": {"none": {"text": "Nothing."}}} | change
    with pytest.raises(InputError, match=message):
        load_guideline(Guideline.parse(data, "mine.yaml"), ULTRASOUND, ["a", "b"])


def test_no_stays_a_word_and_a_huge_text_is_refused(tmp_path):
    (path := tmp_path / "mine.yaml").write_text("name: off\nlabels: [no, yes]")
    assert list(load_guideline(path, ULTRASOUND).labels) == ["no", "yes"]
    (path := tmp_path / "long.txt").write_text("A halo is suspicious. " * 10_000)
    with pytest.raises(InputError, match="200,000 characters"):
        load_guideline(path, ULTRASOUND)


def test_a_built_in_guideline_is_not_applied_to_other_labels():
    assert built_in_guideline(ULTRASOUND, ["benign", "cancer"]).label_for("Cancer") == "malignant"
    assert built_in_guideline(ULTRASOUND, ["cyst", "fibroadenoma"]) is None


def test_plain_text_becomes_neutral_clauses_on_the_concepts_it_names(tmp_path):
    path = tmp_path / "ours.txt"
    path.write_text("Read twice.\n\nSpiculation is ominous. An irregular mass needs a needle.")
    clauses = load_guideline(path, ULTRASOUND).clauses
    assert [(clause.when, clause.text, clause.favours) for clause in clauses] == [
        ({"spiculated": "present"}, "Spiculation is ominous.", []),
        ({"regular_shape": "absent"}, "An irregular mass needs a needle.", []),
    ]
    with pytest.raises(InputError, match="names no concept"):
        load_guideline(path, Schema(name="knee", concepts=[Concept(name="effusion")]))


def test_a_derived_guideline_leans_only_where_the_data_do():
    labels = ["well"] * 20 + ["ill"] * 20
    concepts = pd.DataFrame({"fever": [0] * 19 + [1] * 17 + [np.nan] * 4, "hat": [0, 1] * 20, "never": 0})
    guideline = derive_guideline("mine", concepts, labels)
    fever, hat = guideline.clauses
    assert (guideline.origin, fever.favours, hat.favours) == ("derived", ["ill"], [])
    assert "100% of 16 ill cases and 5% of 20 well cases" in fever.text


def test_of_many_classes_a_mark_favours_those_that_mostly_show_it():
    guideline = derive_guideline("birds", pd.DataFrame({"crest": [1, 1, 1, 0, 1, 1]}), list("aabbcc"))
    assert guideline.clauses[0].favours == ["a", "c"]
