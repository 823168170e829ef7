import base64
import io
import logging
import stat

import pytest
from PIL import Image
from pydantic import BaseModel

from conceptkit.core.cache import Cache
from conceptkit.core.errors import InputError
from conceptkit.llm import Failed, LLMSettings, Request
from tests.llm.scripted import DROP, HANG, TRICKLE, Raw, Server, completion, question


class Echo(BaseModel):
    said: str


def echo(body):
    return completion({"said": question(body)})


def requests(*texts, **more):
    return [Request("Repeat it.", text, Echo, **more) for text in texts]


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CONCEPTKIT_CACHE", str(tmp_path / "cache"))


FAULTS = {
    "429": (Raw(429, "slow down", {"Retry-After": "0"}), "unreachable"),
    "500": (Raw(500, "oops"), "unreachable"),
    "hang": (HANG, "unreachable"),
    "endless whitespace": (TRICKLE, "unreachable"),
    "dropped": (DROP, "unreachable"),
    "dropped half-way": (Raw(200, '{"choices', {"Content-Length": 99}), "unreachable"),
    "cut off, though valid": (completion({"said": "a"}, "length"), "cut_off"),
    "aborted": (completion({"said": "a"}, "abort"), "invalid"),
    "empty": (completion(" \n"), "invalid"),
    "only reasoning": (completion(None), "invalid"),
    "unfinished thought": (completion('<think>{"said": "a"}'), "invalid"),
    "prose": (completion("SECRET is what you said."), "invalid"),
    "missing key": (completion({}), "invalid"),
    "extra key": (completion({"said": "a", "SECRET": 1}), "invalid"),
    "a web page": (Raw(200, "<html>"), "invalid"),
    "no choices": (Raw(200, {"choices": []}), "invalid"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_retried_within_bounds_and_never_becomes_a_result(name, caplog):
    fault, kind = FAULTS[name]
    seen = set()

    def script(body):
        is_first = question(body) not in seen
        seen.add(question(body))
        return fault if question(body) == "SECRET" or is_first else echo(body)

    caplog.set_level(logging.DEBUG)
    with Server(script) as server:
        client = server.client(timeout=0.5 if fault in (HANG, TRICKLE) else 60, retries=1, corrections=1)
        passing, lasting = client.ask(requests("once", "SECRET"))
        assert passing == Echo(said="once")
        assert lasting.kind == kind
        assert len(server.bodies) == 4
        assert "SECRET" not in lasting.reason + caplog.text + str(client.usage())

        server.script = echo
        assert server.client().ask(requests("once", "SECRET")) == [Echo(said="once"), Echo(said="SECRET")]
        assert len(server.bodies) == 5


@pytest.mark.parametrize(
    "wrapping",
    [
        "<think>Is it {x}?</think>\n%s",
        "Hm.</think>%s",
        "```json\n%s\n```",
        "<think></think>```\n%s```",
        " %s\n",
    ],
)
def test_reasoning_and_fences_are_taken_off(wrapping):
    assert requests("a")[0].accept(wrapping % '{"said": "a"}') == Echo(said="a")


def test_a_closing_tag_inside_an_answer_is_kept():
    assert requests("a")[0].accept('{"said": "a</think>b"}') == Echo(said="a</think>b")


def test_a_complaint_goes_back_with_more_effort_and_the_corrected_answer_is_cached():
    asked = requests("a", check=lambda answer: None if answer.said == "high" else "Try harder.")
    with Server(lambda body: completion({"said": body["reasoning_effort"]})) as server:
        first, second = server.client(), server.client()
        assert first.ask(asked) == second.ask(asked) == [Echo(said="high")]
    assert [body["reasoning_effort"] for body in server.bodies] == ["low", "medium", "high"]
    assert "Try harder." in server.bodies[1]["messages"][1]["content"]
    usage = {
        "model": "scripted",
        "requests": 3,
        "corrections": 2,
        "prompt_tokens": 300,
        "generated_tokens": 21,
    }
    assert usage.items() <= first.usage().items()
    assert {"requests": 0, "cached": 1}.items() <= second.usage().items()


def test_answers_keep_their_order_and_equal_requests_are_sent_once():
    texts = [str(number % 40) for number in range(100)]
    with Server(echo) as server:
        assert [answer.said for answer in server.client().ask(requests(*texts))] == texts
    assert len(server.bodies) == 40


def test_the_cache_follows_the_model_and_not_the_address():
    for root, sent in [("small", 1), ("small", 0), ("large", 1)]:
        with Server(echo, {"id": "default", "root": root}) as server:
            server.client().ask(requests("a"))
        assert len(server.bodies) == sent
    assert not any(path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO) for path in Cache().root.rglob("*"))


def test_the_body_has_only_what_every_server_takes():
    class Tags(BaseModel):
        title: set[str] = set()

    picture = Image.new("L", (3, 2), 9)
    body = Request("Tag it.", "This.", Tags, [picture]).body(LLMSettings(address="batch:unused"))
    assert set(body) == {
        "messages",
        "response_format",
        "temperature",
        "top_p",
        "max_tokens",
        "reasoning_effort",
    }
    assert body["response_format"]["json_schema"]["schema"] == {
        "type": "object",
        "properties": {"title": {"type": "array", "items": {"type": "string"}}},
        "required": ["title"],
        "additionalProperties": False,
    }
    url = body["messages"][1]["content"][0]["image_url"]["url"]
    assert Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).tobytes() == picture.tobytes()


@pytest.mark.parametrize(
    "address",
    [
        "http://me:SECRET@host/v1",
        "http://host/v1?key=SECRET",
        "http://a,me:SECRET@b",
        "me:SECRET@host",
        "hf:",
        [],
    ],
)
def test_a_bad_address_is_refused_without_being_repeated(address):
    with pytest.raises(InputError, match="address") as error:
        LLMSettings.parse({"address": address}, "--llm")
    assert "SECRET" not in str(error.value)


def test_a_failed_check_of_a_cached_answer_asks_again():
    with Server(echo) as server:
        server.client().ask(requests("a"))
        [answer] = server.client(corrections=0).ask(requests("a", check=lambda _: "No."))
    assert isinstance(answer, Failed)
    assert len(server.bodies) == 2


def test_a_token_is_kept_out_of_the_settings():
    with pytest.raises(InputError, match="HF_TOKEN") as error:
        LLMSettings.parse({"address": "vllm:model", "options": {"hf_token": "SECRET"}}, "--set")
    assert "SECRET" not in str(error.value)
