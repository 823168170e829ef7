import numpy as np
import pandas as pd
import pytest

from conceptkit.core.errors import InputError
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.tables import write_csv
from conceptkit.structuring.mapping import Mapping

SCHEMA = Schema(name="letters", concepts=[Concept(name=name) for name in ("alpha", "beta", "gamma")])
MAPPING = Mapping(name="m", classes={"Either": ["alpha", "beta"], "Second": "beta", "Third": ["gamma"]})


def test_the_chexpert_mapping_fits_the_chest_schema():
    mapping = Mapping.load("chexpert", Schema.load("chest_xray"))
    assert len(mapping.classes) == 10
    assert mapping.one_to_one == {
        "Cardiomegaly": "heart",
        "Enlarged Cardiomediastinum": "mediastinum",
        "Atelectasis": "atelectasis",
        "Pneumothorax": "pneumothorax",
        "Pleural Effusion": "pleural_effusion",
        "Lung Lesion": "mass_lesion",
    }


def test_one_to_one_defaults_to_classes_with_a_concept_to_themselves():
    mapping = Mapping(
        name="m", classes={"A": "alpha", "B": "beta", "Twin": "beta", "Both": ["alpha", "gamma"]}
    )
    assert mapping.one_to_one == {"A": "alpha"}


def test_scores_keep_the_row_of_the_most_probable_concept():
    rng = np.random.default_rng(0)
    cases = [(f"e{n // 2}", f"{n}.png") for n in range(20)]
    rows = [
        (*case, name, rng.random(), rng.random()) for case in cases for name in ("alpha", "beta", "other")
    ]
    predictions = pd.DataFrame(rows, columns=["id", "image", "concept", "probability", "x"])
    expected = [
        (*case, name, *max(row[3:] for row in rows if row[:2] == case and row[2] in MAPPING.classes[name]))
        for case in cases
        for name in ("Either", "Second")
    ]
    assert list(MAPPING.scores(predictions).itertuples(index=False, name=None)) == expected


def test_a_class_is_present_when_a_less_probable_concept_passes_its_threshold():
    predictions = pd.DataFrame(
        {"id": "e", "concept": ["alpha", "beta", "gamma"], "probability": [0.4, 0.1, np.nan]}
    ).assign(present=[False, True, False])
    scores = MAPPING.scores(predictions).set_index("concept")
    assert scores["present"].to_dict() == {"Either": True, "Second": True, "Third": False}
    assert scores["probability"]["Either"] == 0.4


def test_predictions_of_another_schema_are_refused():
    with pytest.raises(InputError, match="none of the predicted concepts"):
        MAPPING.scores(pd.DataFrame({"id": ["e"], "concept": ["other"], "probability": [0.5]}))


def test_the_labeler_table_codes_the_strongest_status(tmp_path):
    findings = pd.DataFrame(
        [
            ("1", "alpha", "present"),
            ("1", "beta", "absent"),
            ("2", "alpha", "absent"),
            ("2", "beta", "uncertain"),
            ("3", "other", "present"),
        ],
        columns=["id", "concept", "status"],
    )
    write_csv(MAPPING.labeler_table(findings, ["2", "1", "3"]), tmp_path / "labels.csv")
    lines = (tmp_path / "labels.csv").read_text().splitlines()
    assert lines == ["id,Either,Second,Third", "2,-1,-1,", "1,1,0,", "3,,,"]
    assert MAPPING.labeler_table(findings[:0], ["1"]).drop(columns="id").isna().all(axis=None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("classes: {A: [alpah]}", "class 'A'.*no concept 'alpah'. Did you mean 'alpha'"),
        ("classes: {A: []}", "key 'classes.A'"),
        ("classes: {id: alpha}", "reserved"),
        ("clases: {A: alpha}", "Did you mean 'classes'"),
        ("classes: {A: alpha}\ngrounding: [B]", "'B' is not a class"),
        ("classes: {A: [alpha, beta]}\ngrounding: [A]", "exactly one concept"),
        ("classes: {A: alpha}\nformat_version: 2", "format_version"),
    ],
)
def test_faulty_mappings_are_refused(tmp_path, text, message):
    path = tmp_path / "mine.yaml"
    path.write_text(f"name: mine\n{text}")
    with pytest.raises(InputError, match=f"mine.yaml.*{message}"):
        Mapping.load(path, SCHEMA)
