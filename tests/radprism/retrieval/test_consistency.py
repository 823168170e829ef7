import pandas as pd

from conceptkit import Schema
from conceptkit.core.cache import Cache
from conceptkit.llm import Client, LLMSettings
from conceptkit.radprism.retrieval.consistency import judge_consistency
from tests.llm.scripted import Server, completion, question


def script(body):
    if "garbled" in question(body):
        return completion("I cannot say.")
    return completion(
        {"consistency": "consistent" if "Decision: present" in question(body) else "inconsistent"}
    )


def test_each_distinct_question_is_asked_once_and_no_answer_is_no_flag(tmp_path):
    rows = [
        ("present", "Large heart"),
        ("absent", "Large heart"),
        ("present", "Large heart"),
        ("present", ""),
        ("present", "garbled"),
    ]
    predictions = pd.DataFrame(rows, columns=["status", "description_1"]).assign(
        id=list("abcde"), image="", concept="heart"
    )
    with Server(script) as server:
        client = Client(LLMSettings(address=server.address, corrections=0), Cache(tmp_path))
        flags, failures = judge_consistency(predictions, Schema.load("chest_xray"), client)
    assert flags.tolist() == ["consistent", "inconsistent", "consistent", "", ""]
    assert [failure.id for failure in failures] == ["e"]
    assert client.usage()["requests"] == 3
