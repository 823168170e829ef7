"""Against the server in $CONCEPTKIT_TEST_LLM. Its model is tiny, so no test depends on a right answer."""

import os

import pytest

from conceptkit.llm import Client, LLMSettings, Request
from tests.llm.backends.test_hf import Colour, check_structure

pytestmark = pytest.mark.server


@pytest.fixture
def address():
    return os.environ["CONCEPTKIT_TEST_LLM"]


def test_structure_runs_through_it_and_a_rerun_is_free(cli, tmp_path, address):
    check_structure(cli, tmp_path, address)


def test_it_enforces_schemas(address):
    [answer] = Client(LLMSettings(address=address)).ask([Request("Write a poem.", "On the sea.", Colour)])
    assert isinstance(answer, Colour)


def test_nothing_truncated_becomes_a_result(address):
    long, short = (Request("Name the colour.", text, Colour) for text in ("Grass. " * 1500, "Grass."))
    assert Client(LLMSettings(address=address)).ask([long])[0].kind == "too_long"
    assert Client(LLMSettings(address=address, max_tokens=2)).ask([short])[0].kind == "cut_off"
