import random

import pandas as pd
import pytest

from benchmarks import explanation_faults
from conceptkit import Schema
from conceptkit.explain.assessment import Assessment
from conceptkit.explain.explainer import Explainer
from conceptkit.explain.records import Call, Diagnosis, Evidence, Reasoning, read_evidence
from conceptkit.explain.rubric import automatic_ratings
from conceptkit.explain.sources import built_in_guideline
from tests.llm.scripted import Server, completion

SCHEMA = Schema.load("breast_ultrasound")
GUIDELINE = built_in_guideline(SCHEMA)
EXPLAINER = Explainer(SCHEMA, GUIDELINE)


def evidence(label, probability, schema=SCHEMA, **given):
    values = {leaf.name: 0.1 for leaf in schema.visible} | given
    calls = [
        Call(concept=name, probability=p, status="present" if p >= 0.5 else "absent")
        for name, p in values.items()
    ]
    return Evidence(calls=calls, diagnosis=label and Diagnosis(label=label, probability=probability))


SPICULATED = evidence("malignant", 0.8, spiculated=0.9, regular_shape=0.3)
SOUND = (
    "The model predicts malignancy (80%). Spicules (90%) favour cancer [US-7], as does the irregular shape (70%). "
    "There is no halo. This is BI-RADS 4C, so biopsy is advised."
)


@pytest.mark.parametrize(
    ("risk", "category", "follow_up"),
    [(0.001, "2", "routine"), (0.02, "3", "short_interval"), (0.021, "4A", "biopsy"), (0.3, "4B", "biopsy")],
)
def test_the_category_follows_the_risk(risk, category, follow_up):
    [told] = EXPLAINER.explain([evidence("benign", 1 - risk, regular_shape=0.9, circumscribed=0.9)])
    assert (told.category, told.follow_up, told.agreement) == (category, follow_up, "agree")


def test_suspicious_findings_overrule_a_benign_diagnosis_openly():
    [told] = EXPLAINER.explain([evidence("benign", 0.999, spiculated=0.9, regular_shape=0.3)])
    assert (told.category, told.agreement, told.conflicts) == (
        "4C",
        "disagree",
        ["spiculated", "regular_shape"],
    )
    assert "the findings disagree with the prediction" in told.narrative
    assert "The shape is irregular (confidence 70%)" in told.narrative


@pytest.mark.parametrize("name", ["breast_ultrasound", "mammography", "chest_xray"])
def test_the_engine_passes_the_verifier_on_any_evidence(name):
    schema, draw = Schema.load(name), random.Random(0)
    guideline = built_in_guideline(schema)
    cases = [
        evidence(
            guideline and draw.choice(["benign", "malignant"]),
            draw.uniform(0.5, 1),
            schema,
            **{leaf.name: draw.random() ** 2 for leaf in schema.visible},
        )
        for _ in range(25)
    ]
    for case in cases:
        draw.choice(case.calls).corrected = True
    assert [told.faults for told in Explainer(schema, guideline).explain(cases)] == [[]] * 25


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("", "", None),
        ("no halo", "a bright rim", "invented"),
        ("no halo", "axillary adenopathy", "invented"),
        ("Spicules (90%) favour cancer [US-7], as does", "It lacks spicules. Note", "polarity"),
        ("irregular shape (70%)", "oval shape (70%)", "invented"),
        ("(70%)", "(30%)", "confidence"),
        ("US-7", "US-77", "citation"),
        ("US-7", "US-14", "citation"),
        ("favour cancer", "favour a benign mass", "leaning"),
        ("predicts malignancy", "predicts benignity", "diagnosis"),
        ("4C", "4A", "category"),
        ("biopsy is advised", "biopsy is not needed", "follow_up"),
    ],
)
def test_the_verifier_names_a_narratives_fault(old, new, kind):
    [told] = EXPLAINER.explain([SPICULATED])
    faults = EXPLAINER.verifier.faults(
        told.model_copy(update={"narrative": SOUND.replace(old, new)}), SPICULATED
    )
    assert kind in [fault.kind for fault in faults] if kind else not faults


def test_a_narrative_may_not_hide_a_disagreement():
    case = evidence("benign", 0.8, spiculated=0.9)
    [told] = EXPLAINER.explain([case])
    told.narrative = (
        told.narrative.replace("disagree", "agree").partition("Against")[0] + "BI-RADS 4C. Biopsy."
    )
    assert [fault.kind for fault in EXPLAINER.verifier.faults(told, case)] == ["conflict"]


def test_planted_faults_are_caught_and_sound_paraphrases_pass():
    results = explanation_faults.summarise(
        explanation_faults.trials(explanation_faults.BOOKS / "held_out.yaml", 20)
    )
    assert results["main_faults_caught"] >= 0.98
    assert results["rejected"]["sound paraphrased"] == results["rejected"]["sound embedded"] == 0


@pytest.mark.parametrize(("mends", "author"), [(True, "llm"), (False, "fallback")])
def test_a_faulty_answer_is_asked_for_again_and_then_replaced(monkeypatch, tmp_path, mends, author):
    monkeypatch.setenv("CONCEPTKIT_CACHE", str(tmp_path))
    [embedded] = EXPLAINER.explain([SPICULATED])

    def script(body):
        was_told = "affirms halo" in body["messages"][-1]["content"]
        narrative = SOUND if was_told and mends else SOUND.replace("no halo", "a halo")
        return completion(embedded.model_dump(include=set(Reasoning.model_fields)) | {"narrative": narrative})

    with Server(script) as server:
        [told] = Explainer(SCHEMA, GUIDELINE, server.client()).explain([SPICULATED])
    assert (told.author, told.faults, len(server.bodies)) == (author, [], 2 if mends else 3)
    assert told.narrative == (SOUND if mends else embedded.narrative)
    assert mends or "halo" in told.rejected
    assert "[US-7] When spiculated is present" in server.bodies[0]["messages"][0]["content"]


def test_automatic_ratings_follow_the_rubric():
    [told], case = EXPLAINER.explain([SPICULATED]), Assessment(SPICULATED, GUIDELINE)
    told.readings[0].stance, told.conflicts, told.category = "opposes", ["spiculated"], "5"
    assert list(automatic_ratings(told, case).values()) == [0.5, 0.75, 0.8]
    told.agreement, told.category = "disagree", "3"
    assert list(automatic_ratings(told, case).values()) == [0.5, 0, 0]


def test_predictions_without_a_diagnosis_are_explained_by_the_schema():
    rows = {"concept": ["pneumothorax", "heart"], "probability": [0.3, 0.4], "present": [True, False]}
    [told] = Explainer(Schema.load("chest_xray")).explain(
        read_evidence(pd.DataFrame(rows).assign(id="1", image="a"))
    )
    assert [(reading.concept, reading.confidence) for reading in told.readings] == [("pneumothorax", 0.3)]
    assert (told.category, told.guideline_origin, told.faults) == (None, "schema", [])
