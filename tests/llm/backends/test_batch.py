import pytest

from conceptkit.core.errors import AwaitingAnswersError, InputError
from conceptkit.llm import Client, LLMSettings
from tests.llm.scripted import Raw, answer_batch, completion, question
from tests.llm.test_client import Echo, echo, requests


def ask(folder, *texts):
    return Client(LLMSettings(address=f"batch:{folder}", model="mine")).ask(requests(*texts))


def export(folder, *texts):
    with pytest.raises(AwaitingAnswersError, match="vllm run-batch"):
        ask(folder, *texts)


def test_each_round_exports_only_what_is_still_open(tmp_path):
    folder, texts = tmp_path / "batch", ["good", "prose", "error", "long", "good"]
    faults = {"prose": completion("Sure!"), "error": Raw(500), "long": Raw(400, "maximum context length")}
    export(folder, *texts)
    first = answer_batch(folder, lambda body: faults.get(question(body)) or echo(body))
    assert [(line["method"], line["url"], line["body"]["model"]) for line in first] == [
        ("POST", "/v1/chat/completions", "mine")
    ] * 4
    assert (folder.stat().st_mode & 0o777, (folder / "requests.jsonl").stat().st_mode & 0o777) == (
        0o700,
        0o600,
    )

    export(folder, *texts)
    second = answer_batch(folder, echo)
    efforts = {question(line["body"]): line["body"]["reasoning_effort"] for line in second}
    assert efforts == {"error": "low", "prose": "medium"}
    answers = ask(folder, *texts)
    assert answers.pop(3).kind == "too_long"
    assert [answer.said for answer in answers] == ["good", "prose", "error", "good"]


def test_a_newer_answer_replaces_an_older_one(tmp_path):
    export(tmp_path, "a")
    for said in ("old", "new"):
        answer_batch(tmp_path, lambda _, said=said: completion({"said": said}))
        assert ask(tmp_path, "a") == [Echo(said=said)]
    (tmp_path / "answers.jsonl").unlink()
    assert ask(tmp_path, "a") == [Echo(said="new")]


def test_a_line_cut_short_by_a_killed_job_is_asked_again(tmp_path):
    export(tmp_path, "a", "b")
    answer_batch(tmp_path, echo)
    answers = tmp_path / "answers.jsonl"
    answers.write_text(answers.read_text()[:-20])
    export(tmp_path, "a", "b")
    assert len(answer_batch(tmp_path, echo)) == 1
    assert ask(tmp_path, "a", "b") == [Echo(said="a"), Echo(said="b")]


def test_another_file_in_place_of_the_answers_is_refused(tmp_path):
    export(tmp_path, "a")
    (tmp_path / "requests.jsonl").rename(tmp_path / "answers.jsonl")
    with pytest.raises(InputError, match=r"answers\.jsonl, line 1: not a batch answer"):
        ask(tmp_path, "a")
