"""The views of a model's outputs, against the model itself."""

import base64
import io
import json
import shutil

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import conceptkit as ck
from conceptkit.review.views.sampling import quota_sample


def test_a_sample_holds_its_quotas_and_only_eligible_items():
    random = np.random.default_rng(0)
    for _ in range(20):
        eligible = random.random(2000) < 0.7
        strata = [random.random(2000) < share for share in (0.001, 0.004, 0.02, 0.9)]
        sample = quota_sample(eligible, [(members, 4) for members in strata], 30)
        assert len(set(sample)) == 30 and eligible[sample].all()
        assert all(members[sample].sum() >= min(4, (members & eligible).sum()) for members in strata)


def test_the_map_is_the_models_own_and_a_replaced_image_is_not_shown(
    serve, radprism_run, trained_radprism, tmp_path
):
    data = shutil.copytree(trained_radprism / "data", tmp_path / "data")
    app = serve(radprism_run, table=data / "archive.csv")
    images = app.view("predictions").images["path"]
    concept = app.case("predictions", 0)["case"]["concepts"][0]["concept"]
    drawn = app.send("GET", f"{app.path('predictions', 0)}/overlays")[1]["maps"][concept]["tint"]
    alpha = Image.open(io.BytesIO(base64.b64decode(drawn.split(",")[1]))).getchannel("A")
    reference = Image.fromarray(ck.load(radprism_run).maps(images[0])[concept]).resize(alpha.size)
    assert np.corrcoef(np.ravel(alpha), np.ravel(reference))[0, 1] > 0.99
    assert (
        Image.open(io.BytesIO(app.send("GET", f"{app.path('predictions', 0)}/image")[1])).size
        == Image.open(images[0]).size
    )

    shutil.copy(images[0], images[1])
    for part in ("image", "overlays"):
        status, refusal = app.send("GET", f"{app.path('predictions', 1)}/{part}")
        assert status == 422 and "no longer" in refusal["detail"]


def test_predictions_for_new_files_are_explained_and_outlive_their_model(
    serve, radprism_run, trained_radprism, tmp_path
):
    files = sorted((trained_radprism / "data/images").iterdir())[:2]
    ck.predict(radprism_run, files, tmp_path / "new", settings={"explain": True})
    app = serve(tmp_path / "new")
    assert app.send("GET", f"{app.path('predictions', 1)}/overlays")[1]["maps"]
    calls = app.case("explanations", 0)["case"]["calls"]
    switched = {call["concept"]: "absent" for call in calls} | {calls[0]["concept"]: "present"}
    tried = app.send("POST", f"{app.path('explanations', 0)}/trial", {"switched": switched})[1]
    assert {call["concept"]: call["status"] for call in tried["after"]["calls"]} == switched

    shutil.rmtree(radprism_run)
    view = serve(tmp_path / "new").view("predictions")
    assert not view.setup()["has_maps"] and "has moved" in view.notices[0] and view.image(0)


def test_a_switch_gives_what_predict_gives_and_the_truth_stays_hidden(serve, medcbr_run, trained_medcbr):
    app = serve(medcbr_run)
    stored = app.case("explanations", 3)
    queue = app.send("GET", f"{app.path('explanations')}/queue", reader="A", order="All cases")[1]
    assert "lesion0" not in json.dumps([stored, queue, app.send("GET", "/api/run")[1]])

    concept = next(call["concept"] for call in stored["case"]["calls"] if call["status"] == "absent")
    tried = app.send("POST", f"{app.path('explanations', 3)}/trial", {"switched": {concept: "present"}})[1]
    data, id = trained_medcbr / "data", app.view("explanations").identity(3)["id"]
    row = pd.read_csv(data / "archive.csv").set_index("id").loc[[id]]
    row = row.assign(**{name: str(data / row[name].item()) for name in ("image", "mask")})
    [expected] = ck.load(medcbr_run).explain(row, {concept: "present"})
    assert tried["after"]["narrative"] == expected.narrative != stored["case"]["narrative"]
    assert tried["after"]["diagnosis"]["probability"] == pytest.approx(
        expected.diagnosis.probability, abs=1e-5
    )
    assert tried["before"]["narrative"] == stored["case"]["narrative"]
    assert app.answer("explanations", 3, integration=0.5)[0] == 422
