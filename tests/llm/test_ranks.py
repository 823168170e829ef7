import json
import threading
from collections import Counter

import pytest

from tests.launching import start, wait
from tests.llm.scripted import Raw, Server, completion, question
from tests.llm.test_client import echo, own_cache, requests  # noqa: F401

pytestmark = pytest.mark.slow


def test_two_ranks_ask_each_thing_once_and_end_alike(tmp_path, monkeypatch, pytestconfig):
    from tests.llm.on_ranks import TEXTS

    monkeypatch.chdir(pytestconfig.rootpath)
    places, together = threading.Semaphore(4), threading.Barrier(4)

    def script(body):
        if not places.acquire(blocking=False):
            return Raw(400)
        # Each rank has two in flight, so only both together get past this.
        if len(server.bodies) <= 4:
            together.wait(60)
        places.release()
        return {"refused": Raw(400), "prose": completion("Sure!")}.get(question(body)) or echo(body)

    with Server(script) as server:
        wait(*(start("-m", "tests.llm.on_ranks", rank, tmp_path, server.address) for rank in "01"))
        later = ["of rank 0", "of rank 1", "0", "13", "new"]
        assert Counter(map(question, server.bodies)) == dict.fromkeys(TEXTS + later, 1) | {"prose": 2}

        alone = server.client()
        alone.ask(requests(*TEXTS[1:-1], *later))
        assert alone.usage()["requests"] == 0

    for rank in "01":
        seen = json.loads((tmp_path / f"{rank}.json").read_text())
        assert seen["first"] == ["refused", *TEXTS[1:-1], "invalid"]
        assert (seen["second"], seen["batch"]) == (later, list("abcd"))
        usage = {"requests": 17, "corrections": 1, "cached": 0, "failed": 2, "prompt_tokens": 1600}
        assert usage.items() <= seen["usage"].items()
        assert {"requests": 20, "cached": 4}.items() <= seen["later usage"].items()
    assert not (tmp_path / "batch1").exists()
