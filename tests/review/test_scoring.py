"""`evaluate` on ratings, against figures worked out directly and by other libraries."""

import json

import krippendorff
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score

import conceptkit as ck
from conceptkit.core.runs.ratings import Answer, Output, Ratings
from conceptkit.review.views.base import scales


def store(path, kind, shown, answers):
    """`answers` holds each reader's, item by item."""
    ratings, output = Ratings.create(path), Output("0" * 32, kind, "run", {"synthetic": False})
    for reader, own in answers.items():
        for item, content in enumerate(own):
            about = {"id": f"case{item}", "patient": f"p{item}", **shown}
            ratings.add(output, about, Answer(reader, item, 1, True, content))
    return path


def values(*sources, **options):
    metrics = ck.evaluate(*sources, settings={"replicates": 20}, **options)
    return metrics.set_index(["system", "metric", "concept"])["value"]


def test_ratings_of_predictions_give_shares_and_agreement(tmp_path):
    maps = np.random.default_rng(0).choice(["correct", "partial", "incorrect"], (3, 12))
    texts = [
        {"text": "correct"},
        {"text": "partial", "text_3": "correct"},
        dict.fromkeys(["text", "text_2", "text_3"], "incorrect"),
        {"proposal": "=1+1"},
    ]
    answers = {
        reader: [
            {"ratings": {"heart": {"map": str(level), **text}}}
            for level, text in zip(own, texts * 3, strict=True)
        ]
        for reader, own in zip("ABC", maps, strict=True)
    }
    shown = {"concepts": {"heart": {"consistency": "consistent"}}}
    found = values(store(tmp_path / "all.sqlite", "predictions", shown, answers), out=tmp_path / "out")
    expected = {
        ("all readers", "map_correct", "heart"): (maps == "correct").mean(),
        ("reader B", "map_partial", "macro"): (maps[1] == "partial").mean(),
        ("all readers", "description_correct", "heart"): 1 / 3,
        ("all readers", "description_correct_at_3", "heart"): 2 / 3,
        ("all readers", "accuracy_when_consistent", "top_3"): 2 / 3,
        ("reader A vs reader C", "cohen_kappa", "map"): cohen_kappa_score(maps[0], maps[2]),
        ("all readers", "krippendorff_alpha", "map"): krippendorff.alpha(
            maps, level_of_measurement="nominal"
        ),
    }
    assert found[list(expected)].tolist() == pytest.approx(list(expected.values()))
    assert ("all readers", "call_correct", "heart") not in found
    assert "'=1+1" in pd.read_csv(tmp_path / "out/answers.csv")["answer"].tolist()
    assert "case0" not in (tmp_path / "out/report.html").read_text()

    apart = [
        store(tmp_path / f"{name}.sqlite", "predictions", shown, {name: own}) for name, own in answers.items()
    ]
    pd.testing.assert_series_equal(values(*apart), found)
    with pytest.raises(ck.InputError, match="rated the same case"):
        values(tmp_path / "all.sqlite", apart[0])


def test_the_rubric_counts_what_was_rated(tmp_path):
    own = [
        {"interpretation": {"a": True, "b": False}, "integration": 0.25, "assignment": 1},
        {"interpretation": {"a": True}, "integration": 1, "assignment": None},
    ]
    file = store(tmp_path / "ratings.sqlite", "explanations", {"readings": ["a", "b"]}, {"A": own, "B": own})
    found = values(tmp_path, file)
    assert [found["all readers", name, "macro"] for name in ("cints", "cigs", "bas")] == [0.5, 0.625, 1]
    assert found["reader A vs reader B", "cohen_kappa", "interpretation"] == 1


def test_negative_statements_are_scored_in_reverse(serve, reports_run):
    dimensions = {
        one["id"]: [item["id"] for item in one["items"]] for one in scales()["templates"]["dimensions"]
    }
    assert list(map(len, dimensions.values())) == [12, 10, 6]
    items = [id for ids in dimensions.values() for id in ids]
    given = np.random.default_rng(0).integers(1, 6, (2, 28))
    app = serve(reports_run)
    for reader, own in zip("AB", given, strict=True):
        app.answer("templates", 0, reader, ratings=dict(zip(items, own.tolist(), strict=True)))
    scored = given.copy()
    scored[:, 13:22:2] = 6 - given[:, 13:22:2]  # Every second item of the usability scale.
    found = values(reports_run)
    assert found["reader B", "likert_mean", "usability"] == pytest.approx(scored[1, 12:22].mean())
    assert found["all readers", "likert_mean", "impact"] == pytest.approx(scored[:, 22:].mean())
    assert found["reader A", "likert_mean", "usability.complexity"] == 6 - given[0, 13]
    reference = cohen_kappa_score(*scored, weights="quadratic", labels=range(1, 6))
    assert found["reader A vs reader B", "quadratic_kappa", "all items"] == pytest.approx(reference)


def test_only_confirmed_reports_count_towards_agreement(serve, reports_run, cli, tmp_path):
    app = serve(reports_run)
    for reader in "AB":
        app.answer("findings", "hedged", reader)
        app.answer("findings", "=odd", reader)
    app.answer("findings", "plain", "A", findings=[])
    app.answer("findings", "last", "A", done=False, findings=[])
    status, _ = cli("evaluate", reports_run, reports_run / "ratings.sqlite", "--out", tmp_path / "out")
    metrics = pd.DataFrame(json.loads((tmp_path / "out/metrics.json").read_text()))
    found = metrics.query("concept == 'pneumothorax'").set_index(["system", "metric"])
    reference = cohen_kappa_score(["present", "", "absent"], ["present", "", ""])
    assert status == 0
    assert found.loc[("run vs reader A", "cohen_kappa"), ["value", "n"]].tolist() == pytest.approx(
        [reference, 3]
    )
    assert found.loc[("all readers", "gwet_ac1"), ["value", "n"]].tolist() == [1, 2]


def test_the_study_sample_is_scored_apart_from_the_hardest_reports(serve, reports_run, monkeypatch):
    monkeypatch.setitem(scales()["findings"], "sample", 2)
    app = serve(reports_run)
    sample = app.view("findings").queues["Study sample"].tolist()
    for item in range(4):
        app.answer("findings", item, **{} if item in sample else {"findings": []})
    metrics = ck.evaluate(reports_run).query("concept == 'macro' and metric == 'cohen_kappa'")
    [(whole, everything), (part, sampled)] = metrics[["value", "n"]].to_numpy()
    assert (everything, sampled, part) == (4, 2, 1) and whole < 1
