from typing import Literal

import pytest
from PIL import Image
from pydantic import BaseModel

from conceptkit.core.cache import Cache
from conceptkit.core.errors import InputError
from conceptkit.core.reports import Report
from conceptkit.core.schema import Concept, Schema
from conceptkit.llm import Client, LLMSettings, Request
from conceptkit.structuring.llm_reader import LLMReader

pytestmark = pytest.mark.slow
TEXT_MODEL = "hf:HuggingFaceTB/SmolLM2-135M-Instruct"
VISION_MODEL = "hf:HuggingFaceTB/SmolVLM-256M-Instruct"


class Colour(BaseModel):
    colour: Literal["red", "green", "blue"]


class Count(BaseModel):
    is_odd: bool
    digit: Literal[1, 2, 3]


def client(folder, address=TEXT_MODEL, **settings):
    return Client(LLMSettings(address=address, corrections=0, **settings), Cache(folder))


def test_a_batch_with_several_schemas_equals_its_requests_one_by_one(tmp_path):
    requests = [
        Request("Name the colour.", "Grass in spring, after a week of rain.", Colour),
        Request("Write a poem.", "Two.", Count),
        Request("Name the colour.", "Blood.", Colour),
    ]
    together = client(tmp_path / "a").ask(requests)
    assert [type(answer) for answer in together] == [Colour, Count, Colour]
    assert together == client(tmp_path / "b", batch_size=1).ask(requests)


def test_nothing_truncated_becomes_a_result(tmp_path):
    requests = [Request("Name the colour.", text, Colour) for text in ("Grass. " * 99, "Grass.")]
    answers = client(tmp_path, context_tokens=64, max_tokens=2).ask(requests)
    assert [answer.kind for answer in answers] == ["too_long", "cut_off"]


def test_the_reader_gets_verbatim_spans(tmp_path):
    schema = Schema(name="knee", concepts=[Concept(name="effusion")])
    text = "A large effusion."
    findings, failures = LLMReader(schema, client(tmp_path, max_tokens=150), "paper").read(
        [Report("1", {"report": text})]
    )
    assert all(text[found.start : found.end] == found.text for found in findings)
    assert all("fit the input" in failure.reason for failure in failures)


def test_a_vision_model_is_given_each_requests_own_image(tmp_path):
    colours = ["red", "blue"]
    requests = [
        Request("Look.", "What colour is it?", Colour, [Image.new("RGB", (64, 48), c)]) for c in colours
    ]
    answers = client(tmp_path, VISION_MODEL, options={"do_image_splitting": False}).ask(requests)
    assert [type(answer) for answer in answers] == [Colour, Colour]
    assert answers[0] != answers[1]
    with pytest.raises(InputError, match="cannot see images"):
        client(tmp_path).ask(requests)
