import json
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pytest

import conceptkit as ck
from tests.released.recorded import assert_as_recorded

NO_INTERVALS = {"replicates": 0}


@pytest.mark.parametrize(
    ("name", "subject"),
    [("findings", "runs/structure/findings.csv"), ("predictions", "runs/predict/predictions.csv")],
)
def test_stored_answers_get_the_same_scores(name, subject):
    # Patients that a model has seen may be left out of its scores, so the predictions are taken from their run.
    subject = Path(subject).rename(f"{name}.csv") if name == "predictions" else subject
    scores = ck.evaluate(subject, "chest/archive.csv", settings=NO_INTERVALS)
    # The release also scored untrained concepts, so its means are no reference for predictions.
    trained = "concept != 'macro'" if name == "predictions" else None
    assert_as_recorded(scores, f"answers/{name}.scores.csv", ["metric", "concept"], ["value", "n"], trained)


def test_stored_findings_train_a_model(cli):
    settings = {"image.name": "encoders/vit", "image.size": 56, "text.name": "encoders/text", "replicates": 0}
    changes = [f"--set={key}={value}" for key, value in (settings | {"min_steps": 0, "epochs": 1}).items()]
    call = "train radprism chest/archive.csv --schema chest_xray --findings runs/structure"
    status, printed = cli(*call.split(), "--baseline=none", "--out=new", *changes)
    assert status == 0, printed
    assert_as_recorded(
        pd.read_csv("new/labels.csv"), "runs/structure/labels.csv", "id", ["heart", "pneumonia"]
    )


@pytest.mark.parametrize("run", ["induce", "discover"])
def test_an_induced_schema_keeps_its_fields_and_reads_as_it_did(run):
    schema = ck.Schema.load(f"runs/{run}/schema.yaml")
    if run == "induce":
        recorded = json.loads(Path("answers/induce.leaves.json").read_text())
        assert {leaf.name: list(leaf.terms) for leaf in schema.leaves} == recorded
    findings = ck.structure(["Small left pleural effusion."], schema)
    assert any("effusion" in concept for concept in findings.query("status == 'present'")["concept"])


def lines(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def test_a_batch_folders_answers_are_kept_and_never_asked_for_again():
    """An answer belongs to its request, so only a request that has changed since may be exported anew."""
    answered, kept = lines("batch/requests.jsonl"), lines("batch/answered/00001.jsonl")
    findings = None
    with suppress(ck.AwaitingAnswersError):
        findings = ck.structure("reports.csv", "chest_xray", llm="batch:batch", llm_model="scripted")
    assert lines("batch/answered/00001.jsonl") == kept
    if findings is None:
        asked = [request["body"]["messages"] for request in lines("batch/requests.jsonl")]
        assert not any(request["body"]["messages"] in asked for request in answered)
    else:
        assert_as_recorded(findings, "answers/batch.csv", ["id", "concept"])
