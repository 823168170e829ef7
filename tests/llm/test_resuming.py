import resource

import pytest

import conceptkit as ck
from conceptkit.core.tables import read_table
from tests.launching import start, wait
from tests.llm.scripted import HANG, Server, completion, question
from tests.llm.test_client import echo, own_cache, requests  # noqa: F401


def test_a_full_disk_leaves_the_answers_so_far_readable(tmp_path):
    texts = [f"text {number:02}" for number in range(40)]
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with Server(echo) as server:
        client = server.client(concurrency=1)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
        try:
            with pytest.raises(OSError, match="too large"):
                client.ask(requests(*texts))
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        [log] = tmp_path.rglob("*.jsonl")
        *whole, torn = log.read_text().split("\n")[1:]
        assert not torn.endswith('"}')

        # The same writer goes on after the torn line, once there is room.
        client.ask(requests("later"))
        client = server.client()
        assert [answer.said for answer in client.ask(requests(*texts, "later"))] == [*texts, "later"]
    assert client.usage()["cached"] == len(whole) + 1 > 10


def read(body):
    return completion({"found": [f"1 fracture {'absent' if '1' in question(body)[-5:] else 'present'}"]})


@pytest.mark.slow
def test_a_killed_command_asks_only_what_is_missing_and_finds_the_same(tmp_path, monkeypatch):
    table, out = tmp_path / "reports.csv", tmp_path / "out"
    table.write_text("\n".join(["report", *(f"A fracture of rib {number}." for number in range(40))]))

    def kill_half_way(body):
        if len(server.bodies) <= 20:
            return read(body)
        process.kill()
        return HANG

    with Server(kill_half_way) as server:
        command = ["-m", "conceptkit", "structure", table, "--schema=chest_xray", "--out", out]
        command += ["--llm", server.address, "--set", "reader.llm.concurrency=1"]
        wait(process := start(*command), status=-9)
        assert not (out / "findings.csv").exists()
        stored = sum(log.read_text().count('"}') for log in tmp_path.glob("cache/**/*.jsonl"))
        assert 18 <= stored <= 20

        server.script, server.bodies = read, []
        wait(start(*command))
        assert len(server.bodies) == 40 - stored

        monkeypatch.setenv("CONCEPTKIT_CACHE", str(tmp_path / "fresh"))
        ck.structure(table, "chest_xray", out=tmp_path / "whole", llm=server.address)
    assert (out / "findings.csv").read_text() == (tmp_path / "whole" / "findings.csv").read_text()
    assert set(read_table(out / "findings.csv").cells("status")) == {"present", "absent"}
