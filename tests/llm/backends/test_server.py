import socket
import threading

import pytest

from conceptkit.core.errors import InputError
from conceptkit.llm import Client, LLMSettings
from conceptkit.llm.backends.servers import FAILURES_IN_A_ROW
from tests.llm.scripted import DROP, Raw, Server, completion, question
from tests.llm.test_client import Echo, echo, own_cache, requests  # noqa: F401

VLLM_TOO_LONG = Raw(400, {"error": {"message": "This model's maximum context length is 2048 tokens."}})
LLAMA_TOO_LONG = Raw(400, {"error": {"message": "request (9 tokens) exceeds the available context size"}})


def test_concurrency_is_reached_and_not_exceeded():
    slots, together = threading.Semaphore(4), threading.Barrier(4)

    def script(body):
        if not slots.acquire(blocking=False):
            return Raw(400)
        together.wait(30)
        slots.release()
        return echo(body)

    with Server(script) as server:
        answers = server.client(concurrency=4).ask(requests(*"abcdefghijkl"))
    assert [answer.said for answer in answers] == list("abcdefghijkl")


@pytest.mark.parametrize(
    ("asked", "pause"),
    [("30", 30), ("25.0", 25), ("Fri, 01 Jan 2100 00:00:00 GMT", 60), ("nan", 4), ("soon", 4)],
)
def test_pauses_double_and_heed_retry_after(monkeypatch, asked, pause):
    pauses, responses = [], iter([Raw(503), Raw(503), Raw(429, "", {"Retry-After": asked}), Raw(503)])

    async def sleep(seconds):
        pauses.append(seconds)

    monkeypatch.setattr("conceptkit.llm.backends.servers.asyncio.sleep", sleep)
    monkeypatch.setattr("conceptkit.llm.backends.servers.random.uniform", lambda low, high: high)
    with Server(lambda body: next(responses, echo(body))) as server:
        assert server.client(backoff=1).ask(requests("a")) == [Echo(said="a")]
    assert list(filter(None, pauses)) == [1, 2, pause, 8]


def test_a_server_that_has_died_is_not_tried_for_every_request():
    with Server(lambda _: DROP) as server:
        answers = server.client(concurrency=1, retries=0).ask(requests(*map(str, range(200))))
    assert {answer.kind for answer in answers} == {"unreachable"}
    assert len(server.bodies) == FAILURES_IN_A_ROW


def test_reasoning_effort_is_dropped_for_a_model_that_does_not_reason():
    refusal = Raw(400, {"error": {"message": '"smol" does not support thinking'}})
    with Server(lambda body: refusal if "reasoning_effort" in body else echo(body)) as server:
        assert server.client(concurrency=1).ask(requests("a", "b")) == [Echo(said="a"), Echo(said="b")]
    assert len(server.bodies) == 3


def test_an_allowance_above_the_context_is_dropped():
    with Server(lambda body: VLLM_TOO_LONG if "max_tokens" in body else echo(body)) as server:
        assert server.client().ask(requests("a")) == [Echo(said="a")]


@pytest.mark.parametrize(
    ("response", "kind", "named"),
    [
        (VLLM_TOO_LONG, "too_long", "context"),
        (LLAMA_TOO_LONG, "too_long", "context"),
        (Raw(500, "invalid JSON schema in format"), "refused", "JSON schema"),
        (Raw(400, "Grammar error: SECRET"), "refused", "JSON schema"),
        (Raw(400, "Cannot take SECRET"), "refused", "HTTP 400"),
    ],
)
def test_refusals_are_named_in_our_own_words(response, kind, named):
    with Server(lambda _: response) as server:
        [failed] = server.client().ask(requests("SECRET"))
    assert failed.kind == kind
    assert named in failed.reason
    assert "SECRET" not in failed.reason


@pytest.mark.parametrize(
    ("context", "is_stated", "kept"),
    [(3000, True, 3000), (2048, False, 2048), (3000, True, 1502), (2048, False, 1027)],
)
def test_a_prompt_truncated_in_silence_is_found_out(context, is_stated, kept):
    def script(body):
        length = sum(len(message["content"]) for message in body["messages"])
        return completion({"said": "ok"}, prompt_tokens=length if length < context else kept)

    whole = "a" * ((1024 if kept == context else kept) - len("Repeat it."))
    with Server(script) as server:
        if is_stated:
            server.pages["/api/ps"] = Raw(200, {"models": [{"name": "scripted", "context_length": context}]})
        for _ in range(2):  # The second time from the cache, where it may have gone.
            suspect_but_whole, truncated = server.client().ask(requests(whole, "a" * 5000))
            assert (suspect_but_whole, truncated.kind) == (Echo(said="ok"), "too_long")


def test_parameters_that_a_reasoning_model_refuses_are_renamed_or_dropped():
    refusals = {
        "max_tokens": "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
        "temperature": "Unsupported value: 'temperature' does not support 0 with this model.",
        "top_p": "Unsupported parameter: 'top_p' is not supported with this model.",
    }

    def script(body):
        refused = [Raw(400, {"error": {"message": text}}) for key, text in refusals.items() if key in body]
        return refused[0] if refused else echo(body)

    with Server(script) as server:
        assert server.client(concurrency=1).ask(requests("a", "b")) == [Echo(said="a"), Echo(said="b")]
    assert len(server.bodies) == 5
    assert (server.bodies[-1]["max_completion_tokens"], server.bodies[-1]["reasoning_effort"]) == (
        4000,
        "low",
    )


def test_a_server_whose_slots_share_too_little_context_gets_fewer_requests_at_once():
    room, full = threading.Lock(), Raw(500, {"error": {"message": "Context size has been exceeded."}})
    was_full = threading.Event()

    def script(body):
        if not room.acquire(blocking=False):
            was_full.set()
            return full
        was_full.wait(30)
        room.release()
        return echo(body)

    with Server(script) as server:
        answers = server.client(concurrency=6, retries=0).ask(requests(*"abcdefghijkl"))
        assert [answer.said for answer in answers] == list("abcdefghijkl")
        server.script = lambda _: full
        assert server.client().ask(requests("z"))[0].kind == "unreachable"


@pytest.mark.parametrize("sign", ["a dropped connection", "the answer's model", "none"])
def test_a_lone_server_that_changes_its_model_gets_no_answer_cached_under_the_old_one(sign):
    def script(body):
        if question(body) == "b" and server.pages["/v1/models"] == old:
            server.pages["/v1/models"] = new
            if sign == "a dropped connection":
                return DROP
        name = "old" if server.pages["/v1/models"] == old else "new"
        return Raw(200, completion({"said": name}).content | ({"model": name} if "model" in sign else {}))

    old, new = (Raw(200, {"data": [{"id": "default", "root": root}]}) for root in ("small", "large"))
    with Server(script) as server:
        server.pages["/v1/models"] = old
        client = server.client(concurrency=1)
        client.ask(requests("a"))
        if sign == "none":
            server.pages["/v1/models"] = new
        with pytest.raises(InputError, match="another model"):
            client.ask(requests("b"))
        server.pages["/v1/models"], server.script = old, lambda _: completion({"said": "old"})
        assert server.client().ask(requests("b")) == [Echo(said="old")]


def test_only_our_key_is_sent_and_only_to_the_given_address(monkeypatch):
    with Server(echo) as server, Server(echo) as other:
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY", "OPENAI_BASE_URL"):
            monkeypatch.setenv(name, other.address)
        for name in ("NO_PROXY", "no_proxy", "CONCEPTKIT_LLM_API_KEY"):
            monkeypatch.delenv(name, raising=False)
        for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
            monkeypatch.setenv(name, "theirs")
        monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Key: theirs\nAuthorization: theirs\nHost: theirs")
        server.client().ask(requests("a"))
        assert not any("theirs" in str(headers) or "Authorization" in headers for headers in server.headers)

        monkeypatch.setenv("CONCEPTKIT_LLM_API_KEY", "ours\n")
        server.client().ask(requests("b"))
        assert server.headers[-1]["Authorization"] == "Bearer ours"

        server.script = lambda _: Raw(307, "", {"Location": f"{other.address}/chat/completions"})
        with pytest.raises(InputError, match="Redirects are not followed"):
            server.client().ask(requests(*map(str, range(200))))
    assert not other.headers


@pytest.mark.parametrize(
    ("listing", "model", "message"),
    [
        (Raw(200, {"data": [{"id": "qwen"}]}), "qwn", "Did you mean 'qwen'"),
        (Raw(200, {"data": [{"id": "a"}, {"id": "b"}]}), None, "--llm-model. Choose from: a, b"),
        (Raw(200, {"data": None}), None, "has no model"),
        (Raw(200, "<html>"), None, "no list of models"),
        (Raw(401), None, "CONCEPTKIT_LLM_API_KEY"),
        (Raw(404), None, "ends in /v1"),
    ],
)
def test_a_wrong_server_or_model_is_refused_before_any_text_is_sent(listing, model, message):
    with Server(echo) as server, pytest.raises(InputError, match=message):
        server.pages["/v1/models"] = listing
        server.client(model=model).ask(requests("a"))
    assert not server.bodies


def test_a_closed_port_is_refused():
    with (
        socket.socket() as closed,
        pytest.raises(InputError, match=r"connection to the server failed.*server runs"),
    ):
        closed.bind(("127.0.0.1", 0))
        Client(LLMSettings(address=f"http://127.0.0.1:{closed.getsockname()[1]}")).ask(requests("a"))


def test_an_interrupt_stops_the_sending():
    def interrupt(_):
        raise KeyboardInterrupt

    with Server(echo) as server, pytest.raises(KeyboardInterrupt):
        server.client(concurrency=2).ask(requests(*map(str, range(500)), check=interrupt))
    assert len({question(body) for body in server.bodies}) < 10
    assert not [thread for thread in threading.enumerate() if thread.name == "conceptkit-llm"]
