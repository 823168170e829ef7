import json
import socket
import threading

import pytest

import conceptkit as ck
from conceptkit.core.errors import InputError
from conceptkit.llm import Client, LLMSettings
from tests.llm.scripted import DROP, HANG, Raw, Server, completion, question
from tests.llm.test_client import echo, own_cache, requests  # noqa: F401

TEXTS = list(map(str, range(60)))


def client(*servers, **changes):
    return Client(LLMSettings(address=[server.address for server in servers], backoff=0, **changes))


def said(answers):
    return [answer.said for answer in answers]


def test_each_server_is_kept_full_and_each_request_sent_once():
    together = threading.Barrier(6)

    def script(body):
        together.wait(30)
        return echo(body)

    with Server(script) as first, Server(script) as second:
        assert said(client(first, second, concurrency=3).ask(requests(*TEXTS))) == TEXTS
    assert len(first.bodies) == len(second.bodies) == 30


def test_a_slow_server_gets_less():
    rest_is_done = threading.Event()

    def slowly(body):
        rest_is_done.wait(30)
        return echo(body)

    def quickly(body):
        if len(fast.bodies) == len(TEXTS) - 2:
            rest_is_done.set()
        return echo(body)

    with Server(slowly) as slow, Server(quickly) as fast:
        assert said(client(slow, fast, concurrency=2).ask(requests(*TEXTS))) == TEXTS
    assert len(slow.bodies) == 2


@pytest.mark.parametrize("fault", [DROP, HANG, Raw(503, "SECRET")])
def test_the_others_take_over_from_a_server_that_dies(fault, caplog):
    with Server(lambda body: echo(body) if len(dying.bodies) < 5 else fault) as dying, Server(echo) as other:
        asking = client(dying, other, concurrency=1, retries=0, timeout=1 if fault == HANG else 60)
        assert said(asking.ask(requests(*TEXTS))) == TEXTS
    assert (len(dying.bodies), len(other.bodies)) == (5, len(TEXTS) - 4)
    assert caplog.text.count(dying.address) == 1
    assert "SECRET" not in caplog.text


def test_a_server_that_is_back_is_used_again_unless_its_model_has_changed(monkeypatch):
    monkeypatch.setattr("conceptkit.llm.backends.servers.CHECK_SECONDS", 0.01)
    is_back = threading.Event()

    def flaky(body):
        if len(restarted.bodies) == 1:
            return DROP
        is_back.set()
        return echo(body)

    def steady(body):
        is_back.wait(0.05)
        return echo(body)

    with Server(flaky) as restarted, Server(steady) as other:
        asking = client(restarted, other, concurrency=1)
        assert said(asking.ask(requests(*TEXTS))) == TEXTS
        assert is_back.is_set()

        is_back.clear()
        restarted.bodies.clear()
        restarted.pages["/v1/models"] = Raw(200, {"data": [{"id": "scripted", "root": "larger"}]})
        with pytest.raises(InputError, match="another model"):
            asking.ask(requests(*(f"new {text}" for text in TEXTS)))
    assert not restarted.bodies


@pytest.mark.parametrize("card", [{"id": "other", "root": "small"}, {"id": "default", "root": "large"}])
def test_servers_of_different_models_are_refused_before_any_text_is_sent(card):
    with Server(echo, {"id": "default", "root": "small"}) as first, Server(echo, card) as second:
        with pytest.raises(InputError, match=f"{second.address} serves another model .* {first.address}"):
            client(first, second).ask(requests("a"))
        assert not first.bodies + second.bodies


def test_ollama_servers_are_compared_by_their_weights_and_not_by_the_day_they_got_them():
    cards = [{"id": "smol:latest", "owned_by": "library", "created": day} for day in (1, 2)]
    with Server(echo, cards[0]) as first, Server(echo, cards[1]) as second:
        for server in (first, second):
            server.pages["/api/tags"] = Raw(200, {"models": [{"name": "smol:latest", "digest": "same"}]})
        assert said(client(first, second).ask(requests("a"))) == ["a"]
        second.pages["/api/tags"] = Raw(200, {"models": [{"name": "smol:latest", "digest": "other"}]})
        with pytest.raises(InputError, match="digest"):
            client(first, second).ask(requests("a"))


def test_a_server_that_is_down_at_the_start_is_named():
    with Server(echo) as server, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        down = f"http://127.0.0.1:{closed.getsockname()[1]}/v1"
        with pytest.raises(InputError, match=f"^{down}: the connection") as error:
            Client(LLMSettings(address=[server.address, down])).ask(requests("a"))
    assert server.address not in str(error.value)


def test_every_way_to_name_several_servers_shares_the_answers_of_one(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("CONCEPTKIT_LLM_API_KEY", "SECRET")
    (table := tmp_path / "reports.csv").write_text("report\nAn effusion.\nA large effusion.\n")
    found = completion({"found": ["1 pleural_effusion present"]})
    with Server(lambda _: found) as first, Server(lambda _: found) as second:
        one, two = first.address, second.address
        expected = ck.structure(table, "chest_xray", llm=one)
        assert ck.structure(table, "chest_xray", llm=[one, two]).equals(expected)
        for options in (
            ["--llm", one, "--llm", two],
            ["--llm", f"{one}, {two},{one}/"],
            ["--set", f"reader.llm.address=['{one}', '{two}']"],
        ):
            status, printed = cli(
                "structure", table, "--schema=chest_xray", "--out", tmp_path / "out", "--overwrite", *options
            )
            record = (tmp_path / "out" / "run.json").read_text()
            assert (status, json.loads(record)["settings"]["reader"]["llm"]["address"]) == (0, f"{one},{two}")
            assert "SECRET" not in record + printed
    assert len({question(body) for body in first.bodies}) == len(first.bodies + second.bodies) == 2


@pytest.mark.parametrize(
    "address", [["http://a", "hf:b"], ["batch:a", "http://b"], "vllm:a,vllm:b", "hf:a, https://b"]
)
def test_only_servers_can_be_combined(address):
    with pytest.raises(InputError, match="can be combined"):
        LLMSettings.parse({"address": address}, "--llm")


def test_a_folder_may_have_a_comma_in_its_name():
    assert LLMSettings(address=["batch:jobs, May"]).target == "jobs, May"
