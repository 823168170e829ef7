import json

import pandas as pd
import pytest

import conceptkit as ck
from conceptkit.core.files import digest
from tests.astar.model import script
from tests.astar.on_ranks import FEW_ROWS, ROWS, reports
from tests.launching import on_two_nodes, start, wait
from tests.llm.scripted import Server

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def in_checkout_on_cpu(pytestconfig, monkeypatch):
    monkeypatch.chdir(pytestconfig.rootpath)
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")


def questions(server):
    return sorted(digest(body["messages"]) for body in server.bodies)


def read(path):
    return json.loads(path.read_text())


def test_two_devices_write_what_one_does(tmp_path):
    pd.DataFrame(ROWS).to_csv(table := tmp_path / "reports.csv", index=False)
    wait(start("-m", "conceptkit", "induce", table, "--devices", 2, "--out", tmp_path / "two"))
    ck.induce(table, tmp_path / "one")
    assert read(tmp_path / "two" / "run.json")["ranks"] == 2
    for name in ("schema.yaml", "stages/1-spans.json", "stages/6-outcomes.json", "cases.html"):
        assert (tmp_path / "two" / name).read_text() == (tmp_path / "one" / name).read_text()


def test_under_torchrun_a_server_and_a_batch_folder_get_the_requests_of_one_process(tmp_path):
    pd.DataFrame(FEW_ROWS).to_csv(table := tmp_path / "few.csv", index=False)
    with Server(script, {"id": "launched"}) as shared, Server(script, {"id": "not launched"}) as own:
        on_two_nodes("-m", "tests.astar.on_ranks", "launcher", tmp_path, shared.address)
        expected = ck.induce(table, llm=own.address)
    assert questions(shared) == questions(own)
    assert read(tmp_path / "llm" / "run.json")["llm"]["requests"] == len(own.bodies)
    for name in ("llm", "batched"):
        assert ck.Schema.load(tmp_path / name / "schema.yaml") == expected


def test_the_users_own_trainer_shards_the_lines(towers, tmp_path):
    with Server(script, {"id": "trained"}) as shared, Server(script, {"id": "not trained"}) as own:
        wait(start("-m", "tests.astar.on_ranks", "trainer", tmp_path, shared.address))
        expected = {
            "rules": ck.ASTAR(towers=towers).induce(reports(ROWS)),
            "few": ck.ASTAR(towers=towers).induce(reports(FEW_ROWS)),
            "llm": ck.ASTAR(client=own.client(), towers=towers).induce(reports(FEW_ROWS)),
        }
    assert questions(shared) == questions(own)
    first, second = (read(tmp_path / f"{rank}.json") for rank in "01")
    assert first["lines"] + second["lines"] == len(expected["rules"].pool.corpus.lines)
    assert first["lines"] > second["lines"] > 0
    for seen in (first, second):
        assert seen["usage"]["requests"] == len(own.bodies)
        for name, induction in expected.items():
            assert ck.Schema(**seen[name]) == induction.schema
