"""How soon the review app opens and answers on a run of 100,000 reports, of which two readers have done 5,000."""

import gc
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from time import perf_counter, process_time
from typing import Any
from urllib.parse import urlencode
from urllib.request import urlopen

import numpy as np
import pandas as pd

import conceptkit as ck
from benchmarks._shared import chest_table
from benchmarks._size import Size
from conceptkit.review.background import ReviewApp
from conceptkit.review.server import ReviewServer
from conceptkit.review.session import Session
from conceptkit.review.views.base import OutputView

_READERS = ("A", "B")
_WORDS = ["pneumothorax", "no acute", "granuloma", "right lower lobe", "4711", "e"]
_SORTS = ["concept", "status", "probable", "improbable", "model", "readers", "done"]


def run(data: Path | None, size: Size) -> dict[str, Any]:
    distinct = chest_table(data, size, 1_000).drop_duplicates("id").query("report != ''")
    reports = size.pick(100, 10_000, 100_000)
    with tempfile.TemporaryDirectory() as scratch:
        folder = _large_run(distinct, reports, Path(scratch))
        session = Session.open(folder)
        views = [view for view in session.views.values() if view.kind != "templates"]
        for view in views:
            _answer(session, view, min(reports // 20, len(view.names) // 4))
        results: dict[str, Any] = {"reports": reports, "open_seconds": _open(folder)}
        session = Session.open(folder)
        gc.freeze()  # As the command does.
        with ReviewApp(server := ReviewServer(session)):
            for view in views:
                results[f"{view.kind}_milliseconds"] = _browse(server, view, size.pick(2, 30, 42))
        gc.unfreeze()
    return results


def _open(folder: Path) -> dict[str, float]:
    """From starting the command until it has told the page what the run holds."""
    began, before = perf_counter(), os.times()
    command = [sys.executable, "-m", "conceptkit", "review", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            urlopen(server.stdout.readline().split()[-1].replace("/?", "/api/run?")).close()
        finally:
            clock = perf_counter() - began
            server.kill()
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return {"clock": round(clock, 2), "cpu": round(cpu, 2)}


def _large_run(distinct: pd.DataFrame, reports: int, folder: Path) -> Path:
    """Structure some reports, repeat them and their findings under new ids, and add random predictions."""
    table, run = folder / "reports.csv", folder / "run"
    distinct[["report", "image"]].assign(id=range(len(distinct))).to_csv(table, index=False)
    ck.structure(table, "chest_xray", run)
    for path in (table, run / "findings.csv", run / "labels.csv"):
        once = pd.read_csv(path, dtype=str, keep_default_na=False).astype({"id": int})
        rows = pd.concat(once.assign(id=once["id"] + first) for first in range(0, reports, len(distinct)))
        rows[rows["id"] < reports].to_csv(path, index=False)
    concepts = pd.DataFrame({"concept": [leaf.name for leaf in ck.Schema.load("chest_xray").visible]})
    rows = pd.read_csv(table, usecols=["id", "image"], nrows=reports // 5).merge(concepts, "cross")
    probability = np.random.default_rng(0).random(len(rows)).round(6)
    status = np.where(probability > 0.8, "present", "absent")
    rows.assign(probability=probability, present=probability > 0.8, status=status).to_csv(
        run / "predictions.csv", index=False
    )
    return run


def _answer(session: Session, view: OutputView, count: int) -> None:
    """Have both readers finish the first `count` items. They differ on every fifth."""
    concept = view.index.concepts[0]

    def answer(item: int, differs: bool) -> str:
        if view.kind == "findings":
            return json.dumps({"findings": view.blank(item)["findings"][differs:]})
        if view.kind == "predictions":
            return json.dumps({"ratings": {concept: {"label": "incorrect" if differs else "correct"}}})
        return json.dumps({"verdicts": {concept: "model" if differs else "report"}})

    rows = [
        (view.output.id, reader, item, answer(item, reader == "B" and item % 5 == 0))
        for reader in map(session.ratings.enrol, _READERS)
        for item in range(count)
    ]
    # In one transaction: a commit for each would take minutes on a slow disk.
    with closing(sqlite3.connect(session.ratings.path)) as database, database:
        database.executemany(
            "INSERT INTO answers (output, reader, item, revision, done, answer) VALUES (?, ?, ?, 1, 1, ?)",
            rows,
        )


def _browse(server: ReviewServer, view: OutputView, pages: int) -> dict[str, dict[str, float]]:
    """Open, save, filter and search all over the longest list. Times are by the clock, and in CPU time."""
    order = max(view.queues, key=lambda title: len(view.queues[title]))
    connection = HTTPConnection(server.origin.removeprefix("http://"))
    headers = {"Authorization": f"Bearer {server.token}", "Content-Type": "application/json"}
    times: dict[str, list[tuple[float, float]]] = defaultdict(list)

    def ask(name: str, path: str, body: object = None, **query: object) -> bytes:
        address = f"/api/views/{view.output.id}/{path}?{urlencode({'reader': 'A', 'order': order, **query})}"
        clock, cpu = perf_counter(), process_time()
        connection.request("PUT" if body else "GET", address, json.dumps(body) if body else None, headers)
        response = connection.getresponse()
        content = response.read()
        times[name].append((1000 * (perf_counter() - clock), 1000 * (process_time() - cpu)))
        assert response.status < 300, content
        return content

    random = np.random.default_rng(0)
    for page, item in enumerate(random.integers(len(view.names) // 2, len(view.names), pages).tolist()):
        ask("list", "queue", item=item)
        case = json.loads(ask("case", f"items/{item}"))
        for image in case["images"]:
            ask("image", f"images/{image['number']}")
        ask(
            "save",
            f"items/{item}",
            {"revision": case["revision"] + 1, "done": True, "answer": case["answer"]},
        )
        # Each search is new, so that none is answered from memory.
        ask("search", "queue", search=_WORDS[page % len(_WORDS)] + " " * page)
        concept = random.choice(view.index.concepts) if page % 2 else ""
        ask(
            "filter",
            "queue",
            concept=concept,
            status="present",
            lowest=50,
            differs="model",
            done="no",
            sort="model",
        )
        ask("sort", "queue", sort=_SORTS[page % len(_SORTS)])
        ask("readers_differ", "queue", differs="readers", sort="readers")
        ask("agreement", "agreement")
    connection.close()
    return {name: _summary(*np.transpose(pairs)) for name, pairs in times.items()}


def _summary(clock: np.ndarray, cpu: np.ndarray) -> dict[str, float]:
    figures = {
        "median": np.median(clock),
        "slowest": clock.max(),
        "median_cpu": np.median(cpu),
        "slowest_cpu": cpu.max(),
    }
    return {name: round(float(figure), 1) for name, figure in figures.items()}
