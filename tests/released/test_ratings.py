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
    same = "value.notna() and metric != 'description_correct_at_3' and concept != 'top_3'"
    assert_as_recorded(scores, file, key, ["value"], same)
    assert_as_recorded(
        scores, file, key, ["n"], f"{same} and (concept != 'macro' or system.str.contains(' vs '))"
    )


def test_the_two_scores_that_have_changed_count_the_answers_given():
    """The first release took a skipped description for a wrong one, and counted cases in a mean's `n`."""
    given = json.loads(Path("answers/radprism.ratings.json").read_text())
    rated = [
        one for case in given if case["kind"] == "predictions" for one in case["answer"]["ratings"].values()
    ]
    assert not any("text_2" in one for one in rated)
    scores = ck.evaluate("runs/radprism", settings={"replicates": 0})
    counts = scores.query("system == 'all readers' and concept == 'macro'").set_index("metric")["n"]
    assert counts["call_correct"] == len(rated)
    assert counts["description_correct_at_3"] == sum(one["text"] == "correct" for one in rated)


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
