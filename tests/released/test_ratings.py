import json
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import pandas as pd
import pytest

import conceptkit as ck
from tests.released.recorded import assert_as_recorded

RATED = ["structure", "induce", "radprism", "medcbr"]


def get(app, path, **query):
    address, token = app.url.split("/?token=")
    request = Request(f"{address}{path}?{urlencode(query)}", headers={"Authorization": f"Bearer {token}"})
    with urlopen(request) as response:
        return json.load(response)


def views(app):
    return {view["kind"]: view["id"] for view in get(app, "/api/run")["views"]}


def holds(found, recorded):
    """Whether `found` equals `recorded`, but for added keys."""
    match recorded:
        case dict():
            return all(key in found and holds(found[key], value) for key, value in recorded.items())
        case list():
            return len(found) == len(recorded) and all(map(holds, found, recorded, strict=True))
    return found == recorded


@pytest.mark.parametrize("run", RATED)
def test_ratings_get_the_same_scores(run):
    scores = ck.evaluate(f"runs/{run}", settings={"replicates": 0})
    file, key = f"answers/{run}.ratings.csv", ["dataset", "system", "metric", "concept"]
    assert set(pd.read_csv(file)["dataset"]) <= set(scores["dataset"])
    assert_as_recorded(scores, file, key, ["value", "n"], "value.notna()")


@pytest.mark.parametrize("run", RATED)
def test_the_app_shows_each_reader_their_answers(run):
    with ck.review(f"runs/{run}") as app:
        ids = views(app)
        for given in json.loads(Path(f"answers/{run}.ratings.json").read_text()):
            case = get(app, f"/api/views/{ids[given['kind']]}/items/{given['item']}", reader=given["reader"])
            assert case["done"] and holds(case["answer"], given["answer"]), given


@pytest.mark.parametrize(
    ("run", "kinds"),
    [
        ("discover", {"findings", "predictions", "templates"}),
        ("predict", {"predictions", "explanations"}),
        ("predict-medcbr", {"explanations"}),
    ],
)
def test_the_app_opens_a_run_that_nobody_has_rated(run, kinds):
    with ck.review(f"runs/{run}") as app:
        assert kinds <= set(views(app))
