"""Filters and sort orders, against plain Python on the same cases."""

import random

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score

from conceptkit.review.lists import STATUS_NAMES, CaseFilter, CaseIndex


def test_any_filter_and_order_gives_what_a_plain_loop_gives():
    numbers, draw, concepts = np.random.default_rng(0), random.Random(0), ["b", "a", "c"]
    ids = pd.Series([f"e{number}" for number in range(60)])
    statuses = pd.DataFrame(numbers.integers(4, size=(60, 3)), ids, concepts)
    chances = pd.DataFrame(numbers.random((60, 3)), ids, concepts).where(numbers.random((60, 3)) < 0.9)
    against = chances.where(numbers.random((60, 3)) < 0.3)
    texts = pd.Series(numbers.choice(["left\n lung (x)", "right lung", ""], 60), ids, dtype=str)
    done, disputes = numbers.random(60) < 0.5, numbers.integers(3, size=60)
    index = CaseIndex(ids, ids, statuses, chances, against, texts)
    choices = {
        "search": [" LEFT lung", "(x", "e1"],
        "concept": concepts,
        "status": STATUS_NAMES,
        "lowest": [30],
        "highest": [70],
        "differs": ["model", "readers"],
        "done": ["yes", "no"],
    }

    def cells(item, wanted):
        return [
            name
            for name in ([wanted.concept] if wanted.concept else concepts)
            if wanted.status in ("", STATUS_NAMES[statuses[name].iloc[item]])
            and (
                wanted.highest - wanted.lowest == 100
                or wanted.lowest <= 100 * chances[name].iloc[item] <= wanted.highest
            )
            and (wanted.differs != "model" or pd.notna(against[name].iloc[item]))
            and (
                wanted.status
                or wanted.differs
                or wanted.highest - wanted.lowest < 100
                or not wanted.concept
                or statuses[name].iloc[item]
            )
        ]

    for _ in range(100):
        given = {name: draw.choice(choices[name]) for name in draw.sample(list(choices), draw.randrange(4))}
        wanted = CaseFilter(**given, sort=draw.choice(["probable", "improbable", "model", "readers"]))
        order, passes = index.select(numbers.permutation(60), wanted, done, disputes)
        expected = {
            item
            for item in range(60)
            if cells(item, wanted)
            and any(
                wanted.search.strip().lower() in " ".join(text.split())
                for text in (texts.iloc[item], ids[item])
            )
            and (wanted.differs != "readers" or disputes[item])
            and wanted.done in ("", "yes" if done[item] else "no")
        }
        assert set(order[passes]) == expected, wanted
        table = {"probable": chances, "improbable": -chances, "model": against}.get(wanted.sort)
        keys = [
            disputes[item] if table is None else table.fillna(-9).iloc[item][cells(item, wanted)].max()
            for item in order[passes]
        ]
        assert keys == sorted(keys, reverse=True), wanted


def test_stepping_through_what_is_not_done_skips_no_case(serve, known_run):
    app, seen = serve(known_run), []
    query = {"reader": app.enrol("A"), "search": "pneumothorax", "done": "no"}
    item = app.send("GET", f"{app.path('findings')}/queue", **query)[1]["item"]
    while item not in seen:
        seen.append(item)
        app.answer("findings", item)
        item = app.send("GET", f"{app.path('findings')}/queue", item=item, step=1, **query)[1]["item"]
    assert len(seen) == 5 and app.names("findings", search="pneumothorax", done="no") == []


def test_lists_are_sorted_by_status_concept_and_what_is_done(serve, known_run):
    app = serve(known_run)
    assert app.names("findings", concept="pneumothorax", sort="status") == [
        "found",
        "missed",
        "hedged",
        "invented",
        "doubtful",
    ]
    assert app.names("findings", order="Table order", sort="concept")[:4] == [
        "missed",
        "hedged",
        "found",
        "n000",
    ]
    app.answer("findings", "n000")
    assert app.names("findings", order="Table order", search="n00", sort="done")[::9] == ["n001", "n000"]


def test_the_runs_own_fusion_of_views_decides_what_is_disputed(serve, known_run):
    rows = [("found", 0.1, "absent"), ("missed", 0.1, "uncertain"), ("invented", 0.99, "")]
    fused = pd.DataFrame(rows, columns=["id", "probability", "status"]).assign(concept="pneumothorax")
    fused.to_csv(known_run / "examinations.csv", index=False)
    assert serve(known_run).names("disagreements") == ["found"]


def test_readers_are_compared_on_what_both_have_done(serve, known_run):
    app = serve(known_run)
    given = np.random.default_rng(0).choice(["correct", "incorrect"], (2, 13))
    for reader, own in zip("AB", given, strict=True):
        for item, level in enumerate(own):
            app.answer(
                "predictions",
                item,
                reader,
                done=item < 12 or reader == "B",
                ratings={"heart": {"label": level}},
            )
    differing = [f"n{item:03}" for item in np.flatnonzero(given[0, :12] != given[1, :12])]
    assert app.names("predictions", order="All images", differs="readers") == differing
    [row] = app.send("GET", f"{app.path('predictions')}/agreement", reader="A")[1]["questions"]
    assert (row["count"], row["same"]) == (12, 12 - len(differing))
    assert row["kappa"] == pytest.approx(cohen_kappa_score(*given[:, :12]))
    app.answer("predictions", differing[0], "B", done=False)
    assert app.names("predictions", order="All images", differs="readers") == differing[1:]

    app.answer("findings", "doubtful", "A")
    app.answer("findings", "doubtful", "B", findings=[{"concept": "heart", "status": "absent"}])
    pairs = app.send("GET", f"{app.path('findings', 'doubtful')}/differences", reader="A")[1]
    assert [(pair["mine"], pair["theirs"]) for pair in pairs] == [
        ("absent", "not mentioned"),
        ("not mentioned", "normal"),
    ]
