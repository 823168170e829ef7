"""The server: its guards, what it stores, and what becomes of that when the run changes."""

import json
import random
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pandas as pd
import pytest

import conceptkit as ck
from conceptkit.core.runs.ratings import Ratings
from conceptkit.review.session import Session
from tests.review.conftest import REPORTS, send


def test_only_the_page_with_the_token_is_answered(serve, reports_run):
    app = serve(reports_run)
    origin = app.server.origin
    assert app.server.socket.getsockname()[0] == "127.0.0.1"
    for method, path in [("GET", "/"), ("GET", app.path("findings", 0)), ("POST", "/api/readers")]:
        for headers, status in [
            ({"Authorization": None}, 401),
            ({"Authorization": "Bearer wröng"}, 401),
            ({"Host": "review.example"}, 403),
            ({"Host": "localhost.review.example"}, 403),
            ({"Origin": "http://review.example"}, 403),
            ({"Origin": "http://127.0.0.1:1"}, 403),
            ({"Origin": "null"}, 403),
        ]:
            assert app.send(method, path, {"name": "Intruder"}, headers)[0] == status
    assert app.send("GET", "/api/run", headers={"Origin": origin})[1]["readers"] == []
    assert app.send("GET", "/", headers={"Authorization": None}, token=app.server.token)[0] == 200
    assert app.send("POST", "/api/readers", headers={"Content-Length": str(10**8)})[0] == 413


def test_no_request_reaches_a_file_by_its_name(serve, reports_run):
    app = serve(reports_run)
    assert app.send("GET", "/static/app.js")[0] == 200
    outside = ["/static/../scales.yaml", "/static/%2e%2e/scales.yaml", f"/static/{reports_run}/findings.csv"]
    for path in [*outside, "/ratings.sqlite", "/docs", app.path("findings", -1), app.path("findings", 4)]:
        assert app.send("GET", path, reader=app.enrol("A"))[0] == 404
    reader = "../../out"
    app.answer("findings", "plain", reader)
    written = app.send("POST", f"{app.path('findings')}/export", reader=reader)[1]
    assert all(path.startswith(f"{reports_run}/review/") and ".." not in path for path in written.values())
    assert not (reports_run / "ratings.sqlite").stat().st_mode & 0o077


def test_an_answer_survives_a_kill(reports_run):
    command = [sys.executable, "-m", "conceptkit", "review", str(reports_run)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().split()[-1]
            output = send(url, "GET", "/api/run")[1]["views"][0]["id"]
            send(url, "POST", "/api/readers", {"name": "A"})
            body = {"revision": 1, "done": True, "answer": {"findings": []}}
            assert send(url, "PUT", f"/api/views/{output}/items/2", body, reader="A")[0] == 204
        finally:
            process.kill()
    assert Ratings(reports_run / "ratings.sqlite").answers(output) == [("A", 2, 1, True, {"findings": []})]


def test_readers_are_kept_apart_and_a_stale_window_overwrites_nothing(serve, reports_run):
    app = serve(reports_run)
    assert {app.enrol(name) for name in ("Zoë  K", " zoë k", "Zoe\u0308 K")} == {"Zoë K"}
    assert app.send("POST", "/api/readers", {"name": " "})[0] == 422
    original = app.case("findings", "plain", "B")["answer"]
    body = {"revision": 1, "done": True, "answer": {"findings": []}}
    for sent, status in [(body, 204), (body, 204), (body | {"answer": original}, 409)]:
        assert app.send("PUT", app.path("findings", "plain"), sent, reader="Zoë K")[0] == status
    assert app.case("findings", "plain", "Zoë K")["answer"] == {"findings": []}
    assert app.case("findings", "plain", "B")["answer"] == original != {"findings": []}


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("findings", {"findings": [{"concept": "unknown", "status": "present"}]}),
        ("findings", {"findings": [{"concept": "heart", "status": "maybe"}]}),
        (
            "findings",
            {"findings": [{"concept": "heart", "status": "present", "column": "report", "end": 999}]},
        ),
        ("templates", {"ratings": {"ease": 6}}),
        ("templates", {"edits": [{"action": "drop", "path": ["nothing"]}]}),
    ],
)
def test_a_wrong_answer_is_refused_and_not_stored(serve, reports_run, kind, changes):
    app = serve(reports_run)
    assert app.answer(kind, 0, **changes)[0] == 422
    assert app.case(kind, 0)["revision"] == 0


def test_ratings_outlive_an_overwrite_and_stay_with_what_was_rated(serve, structured, reports_run, tmp_path):
    serve(reports_run).answer("findings", "plain", findings=[])
    ck.structure(structured / "reports.csv", "chest_xray", reports_run, overwrite=True)
    assert serve(reports_run).case("findings", "plain")["done"]

    changed = REPORTS | {"plain": "A large pneumothorax."}
    pd.DataFrame(changed.items(), columns=["id", "report"]).to_csv(tmp_path / "new.csv", index=False)
    ck.structure(tmp_path / "new.csv", "chest_xray", reports_run, overwrite=True)
    app = serve(reports_run)
    assert app.case("findings", "plain")["revision"] == 0
    assert "kept apart" in app.session.notices[0]
    app.answer("findings", "hedged")
    metrics = ck.evaluate(reports_run, settings={"replicates": 0}).query("concept == 'macro'")
    assert metrics["dataset"].nunique() == 2 and set(metrics["n"]) == {1}


def test_corrections_are_read_by_evaluate_and_train(serve, released, tiny_vit, tmp_path):
    radprism_run = released / "radprism"
    app = serve(radprism_run)
    names = app.view("findings").names
    fracture = {"concept": "fracture", "status": "present", "column": "report", "start": 0, "end": 4}
    app.answer("findings", 0, findings=[fracture])
    app.answer("findings", 1, findings=[])
    app.answer("findings", 2, done=False, findings=[fracture])
    everything, confirmed = app.send("POST", f"{app.path('findings')}/export", reader="A")[1].values()

    agreement = ck.evaluate(radprism_run / "findings.csv", confirmed, settings={"replicates": 0})
    assert set(agreement["n"]) == {2}
    settings = {"image.name": tiny_vit, "image.size": 56, "replicates": 0, "min_steps": 1, "variant": "cls"}
    ck.train(
        "radprism",
        "chest/archive.csv",
        "chest_xray",
        tmp_path / "again",
        findings=everything,
        baselines=[],
        settings=settings,
    )
    before, after = (
        pd.read_csv(run / "labels.csv", index_col="id") for run in (radprism_run, tmp_path / "again")
    )
    assert after.index[after["fracture"] == "present"].tolist() == [names[0], names[2]]
    assert after.loc[names[1]].isna().all()
    pd.testing.assert_frame_equal(after[3:], before[3:], check_dtype=False)


def test_a_moved_table_is_asked_for_and_a_changed_one_refused(structured, tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    shutil.copy(structured / "reports.csv", "here.csv")
    ck.structure("here.csv", "chest_xray", "run")
    monkeypatch.chdir(structured)
    assert not Session.open(tmp_path / "run").notices

    moved = (tmp_path / "here.csv").rename(tmp_path / "there.csv")
    assert "--table" in Session.open(tmp_path / "run").notices[0]
    assert not Session.open(tmp_path / "run", moved).notices
    moved.write_bytes(moved.read_bytes().replace(b"Small left", b"Large right"))
    status, printed = cli("review", tmp_path / "run", "--table", moved)
    assert status == 2 and "'plain' has changed" in printed


def test_findings_are_shown_without_their_schema(structured, tmp_path):
    (tmp_path / "own.yaml").write_text("name: own\nconcepts:\n  - name: pneumothorax\n  - name: pneumonia\n")
    ck.structure(structured / "reports.csv", tmp_path / "own.yaml", tmp_path / "run")
    (tmp_path / "own.yaml").unlink()
    [view] = Session.open(tmp_path / "run").views.values()
    assert "schema has moved" in view.notices[0]
    assert view.names[view.queues["Least certain first"][0]] == "hedged"


def test_wrong_calls_name_their_cause(cli, reports_run, tmp_path):
    assert "run.json" in cli("review", tmp_path)[1]
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, printed = cli("review", reports_run, "--port", taken.getsockname()[1])
    assert status == 2 and "--port" in printed
    store = reports_run / "ratings.sqlite"
    with pytest.raises(ck.InputError, match="nothing is rated"):
        ck.evaluate(store)
    with closing(sqlite3.connect(store)) as database:
        database.execute("PRAGMA user_version = 99")
    assert "Upgrade" in cli("review", reports_run)[1]
    store.write_text("Some other file.")
    assert cli("review", reports_run)[0] == 2 and store.read_text() == "Some other file."


def test_the_stages_of_a_run_share_its_ratings(serve, reports_run):
    whole = reports_run.parent / "whole"
    for stage in ("one", "copy"):
        shutil.copytree(reports_run, whole / stage)
    (whole / "run.json").write_text('{"command": "discover"}')
    app = serve(whole)
    assert [view.kind for view in app.session.views.values()] == ["findings", "templates"]
    app.answer("findings", "plain")
    assert serve(whole / "one").case("findings", "plain")["done"]


def test_only_the_runs_two_pages_are_served_and_only_with_the_token(serve, reports_run):
    app = serve(reports_run)
    for token, name, status in [
        (app.server.token, "cases.html", 200),
        ("wrong", "cases.html", 401),
        (app.server.token, "labels.csv", 404),
    ]:
        assert app.send("GET", f"/pages/{token}/{name}", headers={"Authorization": None})[0] == status


def test_undo_takes_back_any_series_of_steps_in_reverse(serve, reports_run):
    app, draw = serve(reports_run), random.Random(0)

    def state():
        return [(case["answer"], case["done"]) for case in (app.case("findings", item) for item in range(2))]

    app.answer("findings", 0, "B", findings=[])
    states = [state()]
    for _ in range(20):
        if draw.random() < 0.6:
            findings = [{"concept": "heart", "status": "present"}] * draw.randrange(3)
            app.answer("findings", draw.randrange(2), done=draw.random() < 0.5, findings=findings)
            states.append(state())
        else:
            assert app.send("POST", f"{app.path('findings')}/undo", reader="A")[0] == (
                200 if states[1:] else 422
            )
            states = states[:-1] or states
            assert state() == states[-1]
    assert app.case("findings", 0, "B")["answer"] == {"findings": []}


def test_a_runs_tables_are_read_as_a_spreadsheet_saves_them(serve, reports_run):
    expected = serve(reports_run).case("findings", "=odd")
    for name in ("findings.csv", "labels.csv"):
        table = pd.read_csv(reports_run / name, dtype=str, keep_default_na=False)
        table.to_csv(reports_run / name, sep=";", encoding="utf-8-sig", index=False)
    assert serve(reports_run).case("findings", "=odd") == expected


def test_each_kind_of_examination_has_its_template_pages_and_warnings(serve, released):
    kind = shutil.copytree(released / "induce", released / "knee").rename(released / "induce/knee")
    ck.Schema.load({"name": "knee", "concepts": [{"name": "tear"}]}).save(kind / "schema.yaml")
    record = json.loads((kind / "run.json").read_text())
    (kind / "run.json").write_text(json.dumps(record | {"warnings": ["Few reports."], "failures": 2}))
    run = serve(released / "induce").send("GET", "/api/run")[1]
    assert [view["pages"][0] for view in run["views"]] == ["report.html", "knee/report.html"]
    assert run["warnings"][0] == "Few reports." and "not shown: 2" in run["warnings"][1]
    assert serve(kind).session.ratings.path == released / "induce/ratings.sqlite"


def test_labels_saved_from_a_spreadsheet_mean_the_same_or_are_named(reports_run):
    def statuses():
        return next(iter(Session.open(reports_run).views.values())).index.statuses.tolist()

    clean, text = statuses(), (file := reports_run / "labels.csv").read_text(encoding="utf-8-sig")
    for saved in (
        text.replace("id,", "ID,", 1).replace("present", "Present "),
        text.replace("\n", ",\n"),
        text + ("," * text.split("\n")[0].count(",") + "\n") * 2,
    ):
        file.write_text(saved)
        assert statuses() == clean
    file.write_text(text.replace("uncertain", "maybe"))
    assert "'maybe' in column 'pneumonia'" in Session.open(reports_run).notices[0]
