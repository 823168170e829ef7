"""How soon the review app answers on a run of 100,000 reports, in which a reader has done 5,000."""

import json
import sqlite3
import tempfile
import threading
from collections import defaultdict
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from time import perf_counter, process_time
from typing import Any
from urllib.parse import urlencode

import numpy as np
import pandas as pd

import conceptkit as ck
from benchmarks._shared import chest_table
from benchmarks._size import Size
from conceptkit.review.server import ReviewServer
from conceptkit.review.session import Session
from conceptkit.review.views.base import View

_READER = "reader"


def run(data: Path | None, size: Size) -> dict[str, Any]:
    distinct = chest_table(data, size, 1_000).drop_duplicates("id").query("report != ''")
    reports = size.pick(100, 10_000, 100_000)
    with tempfile.TemporaryDirectory() as scratch:
        folder = _large_run(distinct, reports, Path(scratch))
        began = process_time()
        session = Session.open(folder)
        results: dict[str, Any] = {"reports": reports, "start_cpu_seconds": process_time() - began}
        server = ReviewServer(session)
        thread = threading.Thread(target=server.serve_forever)
        thread.start()
        try:
            for view in list(session.views.values())[:2]:
                results[f"{view.kind}_milliseconds"] = _browse(
                    server, session, view, reports // 20, size.pick(2, 30, 100)
                )
        finally:
            server.should_exit = True
            thread.join()
    return results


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
    rows.assign(probability=probability, present=probability > 0.8).to_csv(
        run / "predictions.csv", index=False
    )
    return run


def _browse(
    server: ReviewServer, session: Session, view: View, done: int, pages: int
) -> dict[str, dict[str, float]]:
    """Open, save and find cases all over the longest list. Times are by the clock, and in CPU time."""
    order, items = max(view.queues.items(), key=lambda queue: len(queue[1]))
    session.ratings.enrol(_READER)
    # In one transaction: a commit for each would take minutes on a slow disk.
    with closing(sqlite3.connect(session.ratings.path)) as database, database:
        database.executemany(
            "INSERT INTO answers (output, reader, item, revision, done, answer) VALUES (?, ?, ?, 1, 1, '{}')",
            [(view.output.id, _READER, item) for item in items[:done].tolist()],
        )
    connection = HTTPConnection(server.origin.removeprefix("http://"))
    headers = {"Authorization": f"Bearer {server.token}", "Content-Type": "application/json"}
    times: dict[str, list[tuple[float, float]]] = defaultdict(list)

    def ask(name: str, path: str, body: object = None, **query: object) -> bytes:
        address = f"/api/views/{view.output.id}/{path}?{urlencode({'reader': _READER, **query})}"
        clock, cpu = perf_counter(), process_time()
        connection.request("PUT" if body else "GET", address, json.dumps(body) if body else None, headers)
        response = connection.getresponse()
        content = response.read()
        times[name].append((1000 * (perf_counter() - clock), 1000 * (process_time() - cpu)))
        assert response.status < 300, content
        return content

    for position in np.random.default_rng(0).choice(np.arange(done, len(items)), pages, replace=False):
        item = int(items[position])
        ask("list", "queue", order=order, position=position)
        answer = json.loads(ask("case", f"items/{item}"))["answer"]
        if view.kind == "predictions":
            ask("image", f"items/{item}/image")
        ask("save", f"items/{item}", {"revision": 1, "done": True, "answer": answer})
        ask("find", "queue", order=order, find=view.names[item])
    connection.close()
    return {name: _summary(*np.transpose(pairs)) for name, pairs in times.items()}


def _summary(clock: np.ndarray, cpu: np.ndarray) -> dict[str, float]:
    return {"median": float(np.median(clock)), "slowest": float(clock.max()), "slowest_cpu": float(cpu.max())}
