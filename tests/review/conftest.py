import json
import shutil
import threading
from http.client import HTTPConnection
from urllib.parse import urlencode

import pandas as pd
import pytest

import conceptkit as ck
from conceptkit.datasets import demo_chest, demo_lesions
from conceptkit.review.server import Server
from conceptkit.review.session import Session

REPORTS = {
    "plain": "No pneumothorax. Small left pleural effusion.",
    "=odd": "🙂 <img src=x onerror=alert(1)> No pleural effusion.\r\nThe heart is enlarged.",
    "hedged": "Possible pneumonia. No pneumothorax. There is a small apical pneumothorax.",
    "last": "No pneumonia. A pacemaker is in place.",
}


class App:
    """A real server on a run, and a client that has its token."""

    def __init__(self, run, **moved):
        self.session = Session.open(run, **moved)
        self.server = Server(self.session)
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


@pytest.fixture(scope="session")
def trained_radprism(tmp_path_factory, tiny_vit):
    folder = tmp_path_factory.mktemp("radprism")
    demo_chest.write(folder / "data", examinations=40, seed=0)
    settings = {"image.name": tiny_vit, "image.size": 56, "split.test": 0.25, "replicates": 0, "min_steps": 4}
    ck.train(
        "radprism", folder / "data/archive.csv", "chest_xray", folder / "run", baselines=[], settings=settings
    )
    return folder


@pytest.fixture
def radprism_run(trained_radprism, tmp_path):
    return fresh(trained_radprism / "run", tmp_path)


@pytest.fixture(scope="session")
def trained_medcbr(tmp_path_factory, tiny_vit):
    folder = tmp_path_factory.mktemp("medcbr")
    demo_lesions.write(folder / "data", lesions=30)
    settings = {"image.name": tiny_vit, "image.size": 28, "split.test": 0.3, "replicates": 0}
    settings |= {"lesion.copies": 0, "losses.contrast": 0, "epochs": 2}
    table = folder / "data/archive.csv"
    ck.train("medcbr", table, "breast_ultrasound", folder / "run", baselines=[], settings=settings)
    return folder


@pytest.fixture
def medcbr_run(trained_medcbr, tmp_path):
    return fresh(trained_medcbr / "run", tmp_path)
