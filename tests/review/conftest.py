import json
import shutil
import threading
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import pandas as pd
import pytest

import conceptkit as ck
from conceptkit.datasets.demo import lesions as demo_lesions
from conceptkit.review.server import ReviewServer
from conceptkit.review.session import Session
from tests.core.dicoms import dicom

REPORTS = {
    "plain": "No pneumothorax. Small left pleural effusion.",
    "=odd": "🙂 <img src=x onerror=alert(1)> No pleural effusion.\r\nThe heart is enlarged.",
    "hedged": "Possible pneumonia. No pneumothorax. There is a small apical pneumothorax.",
    "last": "No pneumonia. A pacemaker is in place.",
}


class App:
    """A real server on a run, and a client that has its token."""

    def __init__(self, run, port=0, **moved):
        self.session = Session.open(run, **moved)
        self.server = ReviewServer(self.session, port)
        self.thread = threading.Thread(target=self.server.serve_forever)
        self.thread.start()

    def stop(self):
        self.server.should_exit = True
        self.thread.join()

    def send(self, method, path, body=None, headers=None, **query):
        return send(self.server.url, method, path, body, headers, **query)

    def view(self, kind):
        return next(view for view in self.session.views.values() if view.kind == kind)

    def path(self, kind, item=None):
        view = self.view(kind)
        number = list(view.names).index(item) if isinstance(item, str) else item
        return f"/api/views/{view.output.id}" + ("" if item is None else f"/items/{number}")

    def names(self, kind, reader="A", **query):
        """The names in the first part of a list."""
        status, page = self.send("GET", f"{self.path(kind)}/queue", reader=self.enrol(reader), **query)
        assert status == 200, page
        return [entry["name"] for entry in page["entries"]]

    def image(self, kind, number):
        return f"{self.path(kind)}/images/{number}"

    def enrol(self, name):
        return self.send("POST", "/api/readers", {"name": name})[1]["name"]

    def case(self, kind, item, reader="A"):
        return self.send("GET", self.path(kind, item), reader=self.enrol(reader))[1]

    def answer(self, kind, item, reader="A", done=True, **changes):
        stored = self.case(kind, item, reader)
        body = {"revision": stored["revision"] + 1, "done": done, "answer": stored["answer"] | changes}
        return self.send("PUT", self.path(kind, item), body, reader=reader)


def send(url, method, path, body=None, headers=None, **query):
    """The status and the content. A header given as None is left out."""
    address, token = url.removeprefix("http://").split("/?token=")
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"} | (headers or {})
    connection = HTTPConnection(address)
    stated = {name: value for name, value in headers.items() if value is not None}
    connection.request(
        method, f"{path}?{urlencode(query)}", None if body is None else json.dumps(body), stated
    )
    response = connection.getresponse()
    content = response.read()
    connection.close()
    is_json = response.getheader("Content-Type") == "application/json" and content
    return response.status, json.loads(content) if is_json else content


@pytest.fixture
def serve():
    started = []

    def start(run, **moved):
        started.append(App(run, **moved))
        return started[-1]

    yield start
    for app in started:
        app.server.should_exit = True
    for app in started:
        app.stop()


def fresh(run, tmp_path):
    return shutil.copytree(run, tmp_path / "run")


@pytest.fixture(scope="session")
def structured(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    pd.DataFrame(REPORTS.items(), columns=["id", "report"]).to_csv(folder / "reports.csv", index=False)
    ck.structure(folder / "reports.csv", "chest_xray", folder / "run")
    return folder


@pytest.fixture
def reports_run(structured, tmp_path):
    return fresh(structured / "run", tmp_path)


#: By id: the report, and the model's probability of pneumothorax. All other examinations are rightly normal.
KNOWN = {
    "missed": ("Large right pneumothorax. The heart is normal.", 0.01),
    "invented": ("No pneumothorax. The heart is normal.", 0.95),
    "unspoken": ("The heart is normal.", 0.85),
    "doubtful": ("No pneumothorax.", 0.6),
    "hedged": ("Possible pneumothorax.", 0.02),
    "found": ("Comparison: the study of last May.\nSmall\napical pneumothorax.", 0.9),
}


@pytest.fixture(scope="session")
def known_errors(tmp_path_factory):
    """A run of 120 examinations in DICOM files, with predictions written by hand. "found" has two views."""
    folder = tmp_path_factory.mktemp("known")
    # Bright on the left and in the lower half. The lateral view is stored inverted, and is narrower.
    pixels = np.add.outer(np.repeat([0, 2000], 32), np.repeat([1000, 0], 32)).astype(np.uint16)
    dicom(folder / "frontal.dcm", pixels)
    dicom(folder / "lateral.dcm", 3000 - pixels[:, 16:48], "MONOCHROME1")
    cases = {
        f"n{number:03}": ("The lungs are clear. The heart is normal.", 0.03) for number in range(114)
    } | KNOWN
    rows = pd.DataFrame(
        [(id, *case, "frontal") for id, case in cases.items()], columns=["id", "report", "p", "view"]
    )
    rows = pd.concat([rows, rows.tail(1).assign(view="lateral", p=0.7)])
    rows["image"] = rows["view"] + ".dcm"
    rows.drop(columns="p").to_csv(folder / "archive.csv", index=False)
    ck.structure(folder / "archive.csv", "chest_xray", folder / "run")
    described = {f"description_{number}": f"Sentence {number}." for number in (1, 2, 3)}
    calls = pd.concat(
        [
            rows.assign(concept="pneumothorax", probability=rows["p"]),
            rows.assign(concept="heart", probability=0.04),
        ]
    )
    calls = calls[["id", "image", "concept", "probability"]].assign(
        present=calls["probability"] > 0.5, **described
    )
    calls.assign(status=np.where(calls["present"], "present", "absent")).to_csv(
        folder / "run/predictions.csv", index=False
    )
    return folder


@pytest.fixture
def known_run(known_errors, tmp_path):
    return fresh(known_errors / "run", tmp_path)


@pytest.fixture
def released(tmp_path, monkeypatch):
    """The runs that the first release stored, without their ratings. Their models are trained already."""
    ignored = shutil.ignore_patterns("ratings.sqlite", "discover")
    monkeypatch.chdir(
        shutil.copytree(Path(__file__).parents[1] / "released/v1", tmp_path / "v1", ignore=ignored)
    )
    return tmp_path / "v1/runs"


@pytest.fixture(scope="session")
def trained_medcbr(tmp_path_factory, tiny_vit):
    folder = tmp_path_factory.mktemp("medcbr")
    demo_lesions.write(folder / "data", lesions=30)
    settings = {"image.name": tiny_vit, "image.size": 28, "split.folds": 2, "replicates": 0}
    settings |= {"lesion.copies": 0, "losses.contrast": 0, "epochs": 2}
    table = folder / "data/archive.csv"
    ck.train("medcbr", table, "breast_ultrasound", folder / "run", baselines=[], settings=settings)
    return folder


@pytest.fixture
def medcbr_run(trained_medcbr, tmp_path):
    return fresh(trained_medcbr / "run", tmp_path)
