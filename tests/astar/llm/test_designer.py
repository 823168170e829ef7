import pytest

from conceptkit.astar.module import ASTAR
from conceptkit.core.reports import Report
from conceptkit.llm import render
from tests.astar.corpora import abdomen
from tests.astar.model import script
from tests.llm.scripted import Server, completion


def induce(towers, script, texts, name):
    reports = [Report(str(number), {"report": text}) for number, text in enumerate(texts)]
    with Server(script, {"id": name}) as server:
        return ASTAR(client=server.client(), towers=towers).induce(reports), server.bodies


TEXTS = [row["report"] for row in abdomen(60)]


@pytest.fixture(scope="module")
def induction(towers):
    return induce(towers, script, TEXTS, "plain")[0]


def test_each_judgement_reaches_the_schema(induction):
    schema = induction.schema
    groups = {leaf.name: path for path, leaf in schema.walk()}
    assert (groups["liver"], groups["ascites"], groups["hydronephrosis_side"]) == (
        ("abdomen", "organs"),
        ("fluid",),
        ("kidneys",),
    )
    assert schema["hydronephrosis_severity"].values == {"slight": ["mild"], "moderate": []}
    assert schema["cyst_measurement"].unit == "mm"
    outcomes = {outcome.slot: (outcome.reason, outcome.into) for outcome in induction.outcomes}
    assert outcomes["spleen"] == ("dropped from the tree", "")
    assert outcomes["gallstones"] == ("merged", "gallstone")
    assert not induction.failures


def test_a_term_that_no_report_holds_is_left_out(induction):
    assert induction.schema["ascites"].terms == ["ascites"]


def test_a_name_from_one_report_is_kept_out_even_if_the_model_writes_it(towers):
    def naming(body):
        reply = script(body)
        message = reply.content["choices"][0]["message"]
        message["content"] = message["content"].replace(
            '"subject": "ascites"', '"subject": "ascites of Brandauer"'
        )
        return reply

    induction, _ = induce(towers, naming, [*TEXTS, "The liver of Brandauer is normal."], "naming")
    assert "brandauer" not in induction.schema.model_dump_json()
    assert ("ascites_of_brandauer", "its name may identify someone") in {
        outcome[::2] for outcome in induction.outcomes
    }


def test_prompts_do_not_grow_with_the_corpus(towers):
    names = [f"{a}{b}{c}{a}itis" for a in "bdfgklmnpr" for b in "aeiou" for c in "bdfgklmnpr"]
    texts = [f"There is no evidence of {name}." for name in names]
    _, bodies = induce(towers, script, TEXTS + texts, "many")
    longest = max(sum(len(message["content"]) for message in body["messages"]) for body in bodies)
    assert longest < 7_000 < len("".join(texts)) / 2


def test_a_failed_request_is_listed_and_loses_no_slot(towers, induction):
    def failing(body):
        return completion("") if body["messages"][0]["content"] == render("induce_values") else script(body)

    partial, _ = induce(towers, failing, TEXTS, "failing")
    assert [failure.reason for failure in partial.failures] == ["Merging values: the answer was empty"]
    assert partial.slots.keys() == induction.slots.keys()
