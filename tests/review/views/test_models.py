"""The views of a model's outputs, against the model itself."""

import base64
import io
import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import conceptkit as ck
from conceptkit.review.sampling import quota_sample


def test_a_sample_holds_its_quotas_and_only_eligible_items():
    random = np.random.default_rng(0)
    for _ in range(20):
        eligible = random.random(2000) < 0.7
        strata = [random.random(2000) < share for share in (0.001, 0.004, 0.02, 0.9)]
        sample = quota_sample(eligible, [(members, 4) for members in strata], 30)
        assert len(set(sample)) == 30 and eligible[sample].all()
        assert all(members[sample].sum() >= min(4, (members & eligible).sum()) for members in strata)


def test_the_map_is_the_models_own_and_a_replaced_image_is_not_shown(serve, released):
    app = serve(released / "radprism")
    images = app.view("predictions").predictions.images["path"]
    maps = app.send("GET", f"{app.image('predictions', 0)}/overlays")[1]["maps"]
    calls = app.case("predictions", 0)["case"]["concepts"]
    assert set(maps) == {call["concept"] for call in calls if call["status"] != "absent"}
    concept = calls[0]["concept"]
    alpha = Image.open(io.BytesIO(base64.b64decode(maps[concept]["tint"].split(",")[1]))).getchannel("A")
    reference = Image.fromarray(ck.load(released / "radprism").maps(images[0])[concept]).resize(alpha.size)
    assert np.corrcoef(np.ravel(alpha), np.ravel(reference))[0, 1] > 0.99
    with Image.open(images[0]) as original:
        assert Image.open(io.BytesIO(app.send("GET", app.image("predictions", 0))[1])).size == original.size

    shutil.copy(images[0], images[1])
    for part in ("", "/overlays"):
        status, refusal = app.send("GET", app.image("predictions", 1) + part)
        assert status == 422 and "no longer" in refusal["detail"]


def test_predictions_for_new_files_are_explained_and_outlive_their_model(serve, released, tmp_path):
    files = sorted(Path("chest/images").iterdir())[:2]
    ck.predict(released / "radprism", files, tmp_path / "new", settings={"explain": True})
    app = serve(tmp_path / "new")
    assert app.send("GET", f"{app.image('predictions', 1)}/overlays")[1]["maps"]
    calls = app.case("explanations", 0)["case"]["calls"]
    switched = {call["concept"]: "absent" for call in calls} | {calls[0]["concept"]: "present"}
    tried = app.send("POST", f"{app.path('explanations', 0)}/trial", {"switched": switched})[1]
    assert {call["concept"]: call["status"] for call in tried["after"]["calls"]} == switched

    shutil.rmtree(released / "radprism")
    app = serve(tmp_path / "new")
    view = app.view("predictions")
    assert not view.setup()["has_maps"] and "has moved" in view.notices[0]
    assert app.send("GET", app.image("predictions", 0))[0] == 200


def test_a_switch_gives_what_predict_gives_and_the_truth_stays_hidden(serve, medcbr_run, trained_medcbr):
    app = serve(medcbr_run)
    stored = app.case("explanations", 3)
    queue = app.send("GET", f"{app.path('explanations')}/queue", reader="A", order="All cases")[1]
    assert "lesion0" not in json.dumps([stored, queue, app.send("GET", "/api/run")[1]])
    assert app.names("explanations", search="lesion") == app.names("explanations", differs="model") == []

    concept = next(call["concept"] for call in stored["case"]["calls"] if call["status"] == "absent")
    tried = app.send("POST", f"{app.path('explanations', 3)}/trial", {"switched": {concept: "present"}})[1]
    data, id = trained_medcbr / "data", app.view("explanations").shown(3)["id"]
    row = pd.read_csv(data / "archive.csv").set_index("id").loc[[id]]
    row = row.assign(**{name: str(data / row[name].item()) for name in ("image", "mask")})
    [expected] = ck.load(medcbr_run).explain(row, {concept: "present"})
    assert tried["after"]["narrative"] == expected.narrative != stored["case"]["narrative"]
    assert tried["after"]["diagnosis"]["probability"] == pytest.approx(
        expected.diagnosis.probability, abs=1e-5
    )
    assert tried["before"]["narrative"] == ck.load(medcbr_run).explain(row)[0].narrative
    assert app.answer("explanations", 3, integration=0.5)[0] == 422


def test_a_switch_works_at_the_runs_prevalence_and_sets_what_the_model_cannot_tell(
    serve, medcbr_run, trained_medcbr, tmp_path
):
    card = json.loads((file := medcbr_run / "model/model.json").read_text())
    rules = card.get("card", card)["rules"]
    rules["diagnosis"]["skill"], rules["spiculated"]["skill"] = "shown", "unproven"
    file.write_text(json.dumps(card))
    data, options = trained_medcbr / "data", {"prevalence": 0.02}
    row = pd.read_csv(data / "archive.csv").head(1)
    row.assign(**{name: str(data / row[name].item()) for name in ("image", "mask")}).to_csv(
        tmp_path / "one.csv"
    )
    ck.predict(medcbr_run, tmp_path / "one.csv", tmp_path / "plain", settings=options)
    switched = {"spiculated": "absent"}
    ck.predict(medcbr_run, tmp_path / "one.csv", tmp_path / "set", settings=options | {"correct": switched})

    app = serve(tmp_path / "plain")
    case = app.case("explanations", 0)["case"]
    assert "spiculated" in case["withheld"]
    tried = app.send("POST", f"{app.path('explanations', 0)}/trial", {"switched": switched})[1]
    expected = serve(tmp_path / "set").case("explanations", 0)["case"]
    for found, wanted in [(tried["before"], case), (tried["after"], expected)]:
        assert found["diagnosis"]["probability"] == pytest.approx(
            wanted["diagnosis"]["probability"], abs=1e-4
        )
        assert found["narrative"] == wanted["narrative"]


def test_confident_wrong_diagnoses_are_queued_and_never_become_findings(serve, released):
    rows = pd.read_csv(path := released / "medcbr/predictions.csv", dtype=str, keep_default_na=False)
    truth = pd.read_csv("lesions/archive.csv", index_col="id")["label"]
    diagnoses = rows[rows["concept"] == "diagnosis"]
    malignant = diagnoses.index[diagnoses["id"].map(truth) == "malignant"]
    benign = diagnoses.index.difference(malignant)
    rows.loc[malignant, ["label", "present", "probability"]] = "malignant", "True", "0.9"
    rows.loc[benign, ["label", "present", "probability"]] = "benign", "False", "0.1"
    rows.loc[malignant[0], ["label", "present", "probability"]] = "benign", "False", "0.001"
    rows.loc[benign[:2], ["label", "present", "probability"]] = [
        ["malignant", "True", "0.998"],
        ["malignant", "True", "0.6"],
    ]
    rows.to_csv(path, index=False)
    app = serve(released / "medcbr")
    missed, invented = rows["id"][[malignant[0], benign[0]]]
    assert app.names("disagreements", concept="diagnosis") == [missed, invented]
    assert app.case("disagreements", missed)["case"]["disputes"][0] == {
        "concept": "diagnosis",
        "is_diagnosis": True,
        "status": "benign",
        "probability": 0.999,
        "label": "malignant",
    }
    app.answer("disagreements", missed, verdicts={"diagnosis": "model"})
    [file] = app.send("POST", f"{app.path('disagreements')}/export", reader="A")[1].values()
    assert pd.read_csv(file).iloc[0, [0, 1, -1]].tolist() == [missed, "diagnosis", "model"]
