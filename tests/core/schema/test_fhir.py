import json
import random

import pytest
from fhir.resources.R4B.questionnaire import Questionnaire
from fhir.resources.R4B.questionnaireresponse import QuestionnaireResponse

import conceptkit as ck
from conceptkit.core.schema.fhir import questionnaire
from tests.core.schema.test_schema import random_concept

NODULE = [
    {"name": "nodule", "codes": ["RADLEX:RID3875", "local"]},
    {"name": "nodule_side", "kind": "categorical", "values": ["left", "right"], "describes": "nodule"},
    {"name": "nodule_size", "kind": "numerical", "unit": "mm", "describes": "nodule"},
]
SCHEMA = ck.Schema(
    name="chest", concepts=[{"name": "lung", "concepts": NODULE}, {"name": "impression", "kind": "text"}]
)


def walk(items):
    for item in items:
        yield item
        yield from walk(item.get("item", []))


def check(form):
    """The library checks types and required keys; these are FHIR's rules que-1, -2, -5 and -12, which it skips."""
    Questionnaire.model_validate(form)
    links = [item["linkId"] for item in walk(form["item"])]
    assert len(set(links)) == len(links)
    for item in walk(form["item"]):
        assert (item["type"] == "group") == bool(item.get("item"))
        assert (item["type"] == "choice") == bool(item.get("answerOption"))
        assert all(one["question"] in links and item["enableBehavior"] for one in item.get("enableWhen", []))


@pytest.mark.parametrize("name", ["chest_xray", "mammography", "breast_ultrasound"])
def test_a_built_in_schema_is_a_valid_questionnaire_with_a_question_for_each_field(name):
    schema = ck.Schema.load(name)
    check(form := questionnaire(schema))
    assert {item["linkId"] for item in walk(form["item"]) if "item" not in item} == {
        leaf.name for leaf in schema.leaves
    }


def test_awkward_names_stay_valid():
    for rng in map(random.Random, range(20)):
        check(questionnaire(ck.Schema(name="t", concepts=[random_concept(rng, f"c{n}_") for n in range(4)])))


def test_each_lesion_is_one_repetition_and_what_is_unmentioned_has_no_answer(cli, tmp_path):
    SCHEMA.save(tmp_path / "s.yaml")
    (tmp_path / "r.csv").write_text(
        "id,report\n"
        "two,A 6 mm nodule in the left lung. A 1.2 cm nodule in the right lung. IMPRESSION: Two nodules.\n"
        "none,No left nodule.\n"
        "silent,The heart is normal.\n"
    )
    arguments = "--schema", tmp_path / "s.yaml", "--fhir", "--out", tmp_path / "out"
    assert cli("structure", tmp_path / "r.csv", *arguments)[0] == 0
    check(form := json.loads((tmp_path / "out" / "questionnaire.json").read_text()))
    items = {item["linkId"]: item for item in walk(form["item"])}
    assert items["nodule"]["code"] == [{"system": "http://radlex.org", "code": "RID3875"}]
    assert items["nodule.lesion"]["repeats"]
    answers = {}
    for response in map(json.loads, (tmp_path / "out" / "responses.ndjson").read_text().splitlines()):
        assert QuestionnaireResponse.model_validate(response).questionnaire == form["url"]
        answers[response["identifier"]["value"]] = said = []
        for item in walk(response.get("item", [])):
            for answer in item.get("answer", []):
                assert answer in items[item["linkId"]].get("answerOption", [answer])
                said.append(answer.get("valueCoding", {}).get("display") or next(iter(answer.values())))
            said += ["lesion"] * (item["linkId"] == "nodule.lesion")
    assert answers == {
        "two": ["present", "lesion", "left", 6, "lesion", "right", 12, "Two nodules."],
        "none": ["absent"],
        "silent": [],
    }
