import pytest

from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Schema
from conceptkit.llm import LLMSettings
from conceptkit.structuring.rule_reader import RuleReader
from conceptkit.workflows.doctor import doctor
from tests.llm.scripted import Raw, Server, completion, question

RULES = RuleReader(Schema.load("chest_xray"))


def model(status=None):
    def script(body):
        if "check" in body["response_format"]["json_schema"]["schema"]["properties"]:
            return completion({"check": "enforced"})
        findings = RULES.findings(Report("", {"report": question(body).partition("\n1 ")[2]}))
        return completion({"found": [f"1 {found.concept} {status or found.status}" for found in findings]})

    return script


@pytest.mark.parametrize(
    ("script", "failing", "detail"),
    [
        (model(), [], "6 of 6"),
        (model("present"), ["negations and hedges"], "should be absent, but was present"),
        (lambda _: completion("It is blue."), ["JSON schemas", "negations and hedges"], "not JSON"),
        (lambda _: Raw(401), ["model"], "CONCEPTKIT_LLM_API_KEY"),
        (lambda _: Raw(503), ["model"], "HTTP 503"),
    ],
)
def test_a_servers_faults_are_named(script, failing, detail):
    with Server(script) as server:
        checks = [check for check in doctor(server.settings()) if check.name != "cache"]
    assert [check.name for check in checks if not check.ok] == failing
    assert detail in checks[-1].detail


def test_a_cache_that_cannot_be_written_or_is_open_to_others_fails(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    (tmp_path / "v1").mkdir()
    (tmp_path / "v1").chmod(0o755)
    for root, advice in [(tmp_path / "file" / "cache", "CONCEPTKIT_CACHE"), (tmp_path, "chmod 700")]:
        monkeypatch.setenv("CONCEPTKIT_CACHE", str(root))
        [failed] = [check for check in doctor() if not check.ok]
        assert advice in failed.detail


def test_a_batch_folder_is_left_alone(tmp_path):
    assert "not checked" in doctor(LLMSettings(address=f"batch:{tmp_path / 'batch'}"))[-1].detail
    assert not (tmp_path / "batch").exists()


def test_the_command_exits_with_1_if_a_check_fails(cli):
    with Server(model("present")) as server:
        status, printed = cli("doctor", "--llm", server.address)
    assert status == 1
    assert "FAILED  negations and hedges" in printed
    assert "ok      JSON schemas" in printed
