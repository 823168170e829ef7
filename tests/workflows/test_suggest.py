import re

import pandas as pd
import pytest

import conceptkit as ck
from tests.llm.scripted import answer_batch, completion, question

TEXTS = [
    "Small zorbule.",
    "No zorbule.",
    "Left effusion.",
    "A large zorbule.",
    "Clear lungs.",
    "A zorbule is seen.",
]
POSITIVE = [1, 0, 1, 1, 0, 1]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ids = [f"{number:03}" for number in range(12)]
    pd.DataFrame({"id": ids, "report": TEXTS * 2}).to_csv("reports.csv", index=False)
    pd.DataFrame({"id": ids, "effusion": POSITIVE * 2}).to_csv("truth.csv", index=False)
    (tmp_path / "bare.yaml").write_text("name: bare\nconcepts: [{name: effusion}, {name: lungs}]")
    (tmp_path / "full.yaml").write_text(
        "name: full\nconcepts: [{name: effusion, terms: [zorbule]}, {name: x}]"
    )


@pytest.mark.parametrize("source", ["right", "right/findings.csv", "right/labels.csv", "truth.csv"])
def test_the_new_schema_reproduces_the_findings(cli, source):
    ck.structure("reports.csv", "full.yaml", "right")
    status, printed = cli("schema", "suggest", "bare.yaml", "reports.csv", "--findings", source)
    assert status == 0, printed
    assert "+ terms: zorbule" in printed
    assert "Small zorbule." in printed
    assert ["effusion", "8", "0.400", "1.000"] in [line.split() for line in printed.splitlines()]
    schema = ck.Schema.load("bare.suggested.yaml")
    assert (schema["effusion"].terms, schema["lungs"]) == (["zorbule"], ck.Concept(name="lungs"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "needs reports"),
        (["reports.csv", "--out", "bare.yaml"], "already exists"),
        (["reports.csv", "--out", "folder"], ".yaml"),
        (["reports.csv", "--findings", "reports.csv"], "label none"),
        (["reports.csv", "--findings", "absent.csv"], "absent.csv"),
        (["reports.csv", "--findings", "truth.csv", "--llm", "batch:batch"], "one of them"),
    ],
)
def test_a_wrong_call_changes_nothing(cli, tmp_path, arguments, cause):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status, printed = cli("schema", "suggest", "bare.yaml", *arguments)
    assert (status, cause in printed) == (2, True), printed
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_findings_of_other_reports_are_refused():
    ck.structure(TEXTS, "full.yaml", "right")
    with pytest.raises(ck.InputError, match="not the ones"):
        ck.suggest_schema("bare.yaml", TEXTS[::-1], findings="right")


def test_labelled_ids_without_a_report_are_counted(cli):
    pd.DataFrame({"id": ["010", "2", "3"], "effusion": [0, 1, 1]}).to_csv("some.csv", index=False)
    printed = cli("schema", "suggest", "bare.yaml", "reports.csv", "--findings", "some.csv")[1]
    assert "2 of 3 labelled ids match no report" in printed


def test_a_language_model_reads_only_a_sample_and_teaches_the_rules(tmp_path):
    def model(body):
        lines = re.findall(r"^(\d+) (?!No)(.*)", question(body), re.MULTILINE)
        return completion(
            {"found": [f"{number} effusion present" for number, text in lines if "zorbule" in text]}
        )

    reports = [f"{text} Image {number}." for number, text in enumerate(TEXTS * 10)]
    options = {"llm": "batch:batch", "llm_model": "scripted", "settings": {"sample": 20}}
    with pytest.raises(ck.AwaitingAnswersError):
        ck.suggest_schema("bare.yaml", reports, "taught.yaml", **options)
    assert len(answer_batch(tmp_path / "batch", model)) < len(reports) / 2
    proposal = ck.suggest_schema("bare.yaml", reports, "taught.yaml", **options)
    assert [(each.phrase, each.reports) for each in proposal.suggestions] == [("zorbule", 40)]
    assert ck.Schema.load("taught.yaml") == proposal.schema


def test_diff_lists_the_labels_that_changed(cli):
    ck.structure("reports.csv", "bare.yaml", "old")
    ck.structure(pd.read_csv("reports.csv", dtype=str).head(5), "full.yaml", "new")
    changes = ck.diff("old", "new")
    assert changes.head(4).values.tolist() == [
        ["000", "effusion", "unmentioned", "present", "Small zorbule"],
        ["001", "effusion", "unmentioned", "absent", "No zorbule"],
        ["003", "effusion", "unmentioned", "present", "A large zorbule"],
        ["004", "lungs", "absent", "not in schema", "Clear lungs"],
    ]
    assert changes["new"][4:].tolist() == ["not read"] * 7
    assert "000 effusion: unmentioned -> present (Small zorbule)" in cli("diff", "old", "new")[1]
    assert cli("diff", "old", "new", "--out", "changes.csv")[0] == 0
    assert (
        pd.read_csv("changes.csv", dtype=str, keep_default_na=False).values.tolist()
        == changes.values.tolist()
    )
    assert cli("diff", "old", "old/labels.csv")[1].strip() == "Reports whose labels changed: 0."
    assert cli("diff", "old", "bare.yaml")[0] == 2


def test_diff_sees_a_changed_value():
    size = {"name": "cyst_size", "kind": "numerical", "unit": "mm"}
    for run, unit in {"old": "mm", "new": "cm"}.items():
        ck.structure(
            ["A 2 cm cyst."], ck.Schema.load({"name": "s", "concepts": [size | {"unit": unit}]}), run
        )
    assert ck.diff("old", "new")[["old", "new"]].values.tolist() == [["present: 20", "present: 2"]]
