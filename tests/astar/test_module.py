import random
import re

import pandas as pd
import pytest

import conceptkit as ck
from conceptkit.astar.module import ASTAR
from conceptkit.astar.settings import InductionSettings
from conceptkit.astar.template.slots import slug
from conceptkit.core.errors import InputError
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.schema.findings import POSITIVE
from conceptkit.core.training.devices import Hardware
from conceptkit.core.training.loop import TrainingLoop
from conceptkit.structuring.rule_reader import RuleReader
from tests.astar.corpora import abdomen


def reports_of(rows):
    return [Report(row["id"], {"report": row["report"]}) for row in rows]


def induce(towers, rows, language="en", settings=None, **options):
    return ASTAR(InductionSettings(**settings or {}), language, towers=towers).induce(
        reports_of(rows), **options
    )


def affirmed(schema, rows, field):
    findings = RuleReader(schema).read(reports_of(rows)).findings
    return {finding.id for finding in findings if finding.concept == field and finding.status in POSITIVE}


@pytest.fixture(scope="module")
def induction(towers):
    return induce(towers, abdomen(80))


def test_findings_stand_under_their_organ(induction):
    groups = {leaf.name: path for path, leaf in induction.schema.walk()}
    assert groups["gallstone"] == ("gallbladder",)
    assert groups["hydronephrosis"] == groups["renal_cyst"] == ("kidney",)
    assert groups["hepatic_cyst"] == groups["liver_lesion"] == ("liver",)


def test_kinds_values_and_units_fit(induction):
    schema = induction.schema
    assert list(schema["hydronephrosis_side"].values)[:2] == ["left", "right"]
    assert schema["hydronephrosis_side"].describes == "hydronephrosis"
    assert (schema["hepatic_cyst_measurement"].kind, schema["hepatic_cyst_measurement"].unit) == (
        "numerical",
        "mm",
    )
    assert schema["indication"].kind == schema["impression"].kind == "text"


def test_synonyms_are_together_and_opposites_apart(induction):
    assert "hepatomegaly" in induction.schema["liver"].terms
    assert set(induction.schema["liver_lesion_echogenicity"].values) == {"hypoechoic", "hyperechoic"}


@pytest.mark.parametrize(
    ("language", "fields"),
    [
        (
            "en",
            {
                "liver": "liver",
                "liver cyst": "hepatic_cyst",
                "gallbladder": "gallstone",
                "kidneys": "hydronephrosis",
                "ascites": "ascites",
            },
        ),
        (
            "fr",
            {
                "liver": "foie",
                "gallbladder": "lithiase_vésiculaire",
                "kidneys": "hydronéphrose",
                "ascites": "épanchement_péritonéal",
            },
        ),
        ("zh", {"spleen": "脾", "gallbladder": "胆囊结石", "kidneys": "肾囊肿", "ascites": "腹水"}),
    ],
)
def test_the_rule_reader_finds_the_truth_of_new_reports_with_the_induced_schema(towers, language, fields):
    schema, rows = induce(towers, abdomen(80, language), language).schema, abdomen(40, language, seed=1)
    for truth, field in fields.items():
        assert affirmed(schema, rows, field) == {row["id"] for row in rows if row[truth]}, field


def test_row_order_and_copies_change_nothing(towers, induction):
    rows = abdomen(80) + [row | {"id": "copy" + row["id"]} for row in abdomen(20)]
    random.Random(0).shuffle(rows)
    assert induce(towers, rows).schema == induction.schema


def test_every_slot_is_a_field_or_has_a_recorded_outcome(towers):
    induction = induce(towers, abdomen(80), settings={"max_fields": 12})
    assert len(induction.schema.leaves) <= 12
    proposed = {slot["name"] for slot in induction.stages["slots"]}
    assert proposed - induction.slots.keys() <= {outcome.slot for outcome in induction.outcomes}
    assert any(outcome.reason == "over max_fields" for outcome in induction.outcomes)


def with_sentence(rows, sentence, count):
    return [
        row | {"report": row["report"].replace("FINDINGS:", f"FINDINGS: {sentence}")} for row in rows[:count]
    ] + rows[count:]


def test_a_word_needs_several_patients_not_only_several_reports(towers):
    rows = with_sentence(abdomen(40), "No Zorblatt lesion. Small zorblattoma.", 8)
    assert "zorblatt" in induce(towers, rows).schema.model_dump_json()
    patients = {row["id"]: "one" if number < 8 else row["id"] for number, row in enumerate(rows)}
    assert "zorblatt" not in induce(towers, rows, patients=patients).schema.model_dump_json()


def test_a_signature_under_every_report_stays_out(towers):
    rows = [
        row | {"report": row["report"] + "\nQuentin Marlowe\nSigned by Dr. Okafor on 3 March 2021."}
        for row in abdomen(30)
    ]
    text = induce(towers, rows).schema.model_dump_json().lower()
    assert not any(word in text for word in ("quentin", "marlowe", "okafor", "march", "2021"))


@pytest.mark.parametrize("vocabulary", [True, False])
def test_no_form_of_signature_brings_a_surname_into_the_template(towers, vocabulary):
    forms = ["Signed: {}", "Radiologist: {}", "Attending: {}", "cc: {}", "Ward: {} 4B", "Reviewed with {}."]
    forms += ["Gallstones, shown to {}.", "{} has mild hydronephrosis.", "SIGNED: {}", "read by {}", "{}"]
    names = ["Okafor", "Lindqvist", "Baker", "Stone", "Nightingale", "Moreau", "Tanaka", "Kowalski"]
    names += ["HARPER", "fitzgerald", "Abernathy"]
    rows = abdomen(132)
    for number, row in enumerate(rows):
        row["report"] += "\n" + forms[number % len(forms)].format(names[number % len(forms)])
    induction = induce(towers, rows, settings={"vocabulary": vocabulary})
    words = set(re.findall("[a-z]+", induction.schema.model_dump_json().lower()))
    assert not words & set(map(str.lower, names))
    assert "Kowalski" in {one.word for one in induction.withheld}


def test_a_word_that_several_organs_share_needs_its_organ(induction):
    schema = induction.schema
    found = RuleReader(schema).findings(Report("1", {"report": "There is a cyst in the left kidney."}))
    assert {finding.concept for finding in found} == {"renal_cyst", "renal_cyst_side"}
    assert not RuleReader(schema).findings(Report("1", {"report": "There is a cyst in the pancreas."}))


def test_a_fields_commonest_term_comes_first(towers):
    rows = with_sentence(with_sentence(abdomen(40), "No nephrolithiasis.", 15)[::-1], "No kidney stone.", 4)
    assert induce(towers, rows).schema["kidney_stone"].terms == ["nephrolithiasis", "kidney stone"]


def test_rare_findings_beyond_the_limit_become_values_that_the_reader_fills(towers):
    rows = with_sentence(
        with_sentence(abdomen(60), "No splenic infarct.", 4)[::-1], "Splenic laceration is possible.", 4
    )
    schema = induce(towers, rows, settings={"max_fields": 16}).schema
    assert set(schema["spleen_other_findings"].values) == {"splenic infarct", "splenic laceration"}
    found = RuleReader(schema).findings(Report("1", {"report": "There is a splenic infarct."}))
    assert ("spleen_other_findings", "splenic infarct") in {
        (finding.concept, finding.value) for finding in found
    }


def test_extending_keeps_each_field_and_adds_only_what_is_missing(towers):
    kidney = Concept(name="urinary tract", concepts=[Concept(name="obstruction", terms=["hydronephrosis"])])
    base = Schema(name="mine", concepts=[kidney, Concept(name="fracture")])
    schema = induce(towers, abdomen(80), extend=base).schema
    groups = {leaf.name: path for path, leaf in schema.walk()}
    assert all(schema[leaf.name] == leaf for leaf in base.leaves)
    assert "hydronephrosis" not in groups
    assert schema["obstruction_side"].describes == "obstruction"
    assert groups["obstruction_side"] == groups["renal_cyst"] == ("urinary tract",)
    assert "gallstone" in groups


def test_too_few_reports_are_told_the_minimum(towers):
    with pytest.raises(InputError, match="at least 10"):
        induce(towers, abdomen(9))
    assert induce(towers, abdomen(10)).schema["ascites"].support == 10


def test_reports_with_nothing_in_common_are_refused(towers):
    rows = [{"id": str(n), "report": f"The {'bcdfghjklmnp'[n]}ork is normal."} for n in range(12)]
    with pytest.raises(InputError, match="No finding or structure recurs"):
        induce(towers, rows)


def test_a_reserved_name_is_not_used():
    assert Concept(name=slug("ID")).name == "id_finding"


def test_only_the_best_supported_subjects_are_compared(towers, induction, monkeypatch):
    monkeypatch.setattr("conceptkit.astar.rules.designer.MAX_SUBJECTS", 4)
    limited = induce(towers, abdomen(80))
    placed = limited.stages["tree"]["first_pass"]
    assert len(placed) == 4 < len(induction.stages["tree"]["first_pass"])
    assert limited.schema["ascites"].support == induction.schema["ascites"].support
    assert ("gallbladder", "too rare") in {(outcome.slot, outcome.reason) for outcome in limited.outcomes}


def test_a_checkpoint_restores_the_settings_and_a_data_module_gives_the_same_template(
    towers, induction, tmp_path
):
    data = ck.ASTARDataModule(pd.DataFrame(abdomen(80)))
    trainer = TrainingLoop(Hardware("cpu", "fp32")).trainer()
    [batch] = trainer.predict(ck.ASTAR({"max_fields": 119}), datamodule=data)
    assert [line for line, _ in batch] == data.corpus.lines
    trainer.save_checkpoint(tmp_path / "astar.ckpt")
    module = ck.ASTAR.load_from_checkpoint(tmp_path / "astar.ckpt", towers=towers)
    assert module.settings.max_fields == 119
    assert module.induce(data).schema == induction.schema
