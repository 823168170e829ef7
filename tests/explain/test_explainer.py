import random
import re

import pandas as pd
import pytest

import conceptkit as ck
from benchmarks import explanation_faults
from conceptkit import Guideline, Schema
from conceptkit.explain.assessment import Assessment
from conceptkit.explain.explainer import Explainer
from conceptkit.explain.records import Call, Diagnosis, Evidence, Reasoning, read_evidence
from conceptkit.explain.sources import built_in_guideline
from conceptkit.explain.verifier import automatic_ratings
from tests.llm.scripted import Server, completion

SCHEMA = Schema.load("breast_ultrasound")
GUIDELINE = built_in_guideline(SCHEMA)
EXPLAINER = Explainer(SCHEMA, GUIDELINE)


def status(probability):
    return "present" if probability >= 0.5 else "uncertain" if probability > 0.35 else "absent"


def evidence(label, probability, schema=SCHEMA, uncertain=None, **given):
    values = {leaf.name: 0.1 for leaf in schema.visible} | given
    calls = [
        Call(concept=name, probability=p, status=status(p)) for name, p in values.items() if p is not None
    ]
    diagnosis = label and Diagnosis(label=label, probability=probability, uncertain=uncertain)
    return Evidence(calls=calls, diagnosis=diagnosis)


def random_cases(schema, count, with_diagnosis=True):
    """Few findings or many, with concepts that are corrected, untaught and withheld."""
    draw, cases = random.Random(0), []
    for _ in range(count):
        label, rarity = (
            draw.choice(["benign", "malignant"]) if with_diagnosis else None,
            draw.choice([2, 9, 60]),
        )
        given = {
            leaf.name: None if draw.random() < 0.1 else draw.random() ** rarity for leaf in schema.visible
        }
        uncertain = draw.choice([None, True, False]) if label == "benign" else None
        case = evidence(label, 1 - draw.random() ** 3 / 2, schema, uncertain, **given)
        case.withheld = [name for name, value in given.items() if value is None][:1]
        if (call := draw.choice(case.calls)).status != "uncertain":
            call.corrected = True
        cases.append(case)
    return cases


SPICULATED = evidence("malignant", 0.8, spiculated=0.9, regular_shape=0.3)
SOUND = (
    "The model predicts malignancy (80%). Spicules (90%) favour cancer [US-7], as does the irregular shape (70%). "
    "There is no halo. This is BI-RADS 4C, so biopsy is advised."
)


MAMMOGRAPHY = Schema.load("mammography")
MAMMOGRAMS = Explainer(MAMMOGRAPHY, built_in_guideline(MAMMOGRAPHY))


@pytest.mark.parametrize(
    ("found", "uncertain", "category", "follow_up"),
    [
        ([], False, "1", "routine"),
        (["high_density"], False, "1", "routine"),
        (["vascular", "lymph_node"], False, "2", "routine"),
        (["regular_shape", "circumscribed"], False, "3", "short_interval"),
        (["regular_shape", "circumscribed"], True, "4A", "biopsy"),
        (["amorphous"], False, "4B", "biopsy"),
    ],
)
def test_at_one_risk_the_category_follows_the_findings(found, uncertain, category, follow_up):
    [told] = MAMMOGRAMS.explain(
        [evidence("benign", 0.96, MAMMOGRAPHY, uncertain, **dict.fromkeys(found, 0.9))]
    )
    assert (told.category, told.follow_up, told.faults) == (category, follow_up, [])


@pytest.mark.parametrize(("risk", "category"), [(0.01, "low"), (0.1, "middle"), (0.3, "high")])
def test_where_no_clause_tells_categories_apart_the_risk_does(risk, category):
    ranges = {"low": [0, 0.05], "middle": [0.05, 0.2], "high": [0.2, 1]}
    guideline = Guideline(
        name="own",
        labels=["benign", "malignant"],
        categories=[
            {"name": name, "risk": edges, "follow_up": "any", "positive": name == "high"}
            for name, edges in ranges.items()
        ],
        follow_ups={"any": {"text": "Ask."}},
    )
    assert Assessment(evidence("benign", 1 - risk), guideline).category.name == category


def test_the_diagnosis_follows_findings_that_demand_a_high_category():
    [told] = EXPLAINER.explain([evidence("benign", 0.86, spiculated=0.9, regular_shape=0.3)])
    assert (told.diagnosis.label, told.category, told.conflicts) == ("malignant", "4C", [])
    assert "The findings set this risk" in told.narrative
    assert "The shape is irregular (confidence 70%)" in told.narrative


def test_a_suspicion_without_a_concept_and_concepts_never_taught_are_named():
    case = evidence("malignant", 0.7, MAMMOGRAPHY, pleomorphic=None, asymmetry=None, spiculated=None)
    case.withheld = ["spiculated"]
    [told] = MAMMOGRAMS.explain([case])
    assert (told.category, told.follow_up, told.untaught) == ("4C", "biopsy", ["pleomorphic", "asymmetry"])
    assert "finds no concept that speaks for it, so the advice follows the diagnosis" in told.narrative
    assert re.search("never taught to look for pleomorphic[a-z ]* or asymmetry", told.narrative)
    assert "cannot reliably check for spiculated" in told.narrative


@pytest.mark.parametrize("explainer", [EXPLAINER, MAMMOGRAMS], ids=["ultrasound", "mammography"])
def test_label_category_and_advice_never_contradict_each_other(explainer):
    guideline, seen = explainer.guideline, set()
    for case in random_cases(explainer.schema, 400):
        assessed = Assessment(case, guideline)
        diagnosis, category = assessed.diagnosis, assessed.category
        seen.add(category.name)
        assert diagnosis.probability >= 0.5
        assert (category.follow_up == "biopsy") == (diagnosis.label == "malignant" or diagnosis.uncertain)
        assert (diagnosis.label == "malignant") == (category.name in ("4C", "5"))
        for clause in assessed.clauses.values():
            assert category.name >= (clause.at_least or "")
    assert seen >= {"2", "3", "4A", "4B", "4C", "5"}


@pytest.mark.parametrize("name", ["breast_ultrasound", "mammography", "chest_xray"])
def test_the_engine_passes_the_verifier_on_any_evidence(name):
    schema = Schema.load(name)
    guideline = built_in_guideline(schema)
    told = Explainer(schema, guideline).explain(random_cases(schema, 40, guideline is not None))
    assert [(one.narrative, one.faults) for one in told if one.faults] == []


def test_a_narrative_without_a_guideline_reads_back_to_the_models_statuses():
    schema = Schema.load("chest_xray")
    cases = random_cases(schema, 20, with_diagnosis=False)
    narratives = [told.narrative for told in Explainer(schema).explain(cases)]
    findings = ck.structure(pd.DataFrame({"id": range(len(cases)), "report": narratives}), schema)
    for number, case in enumerate(cases):
        own = findings[findings["id"] == str(number)]
        assert set(zip(own["concept"], own["status"], strict=True)) == set(case.statuses.items()), narratives[
            number
        ]
        assert own["concept"][own["status"] == "absent"].is_unique
        assert (
            own["start"][own["status"] == "uncertain"].nunique() <= 1
            or narratives[number].count("Possibl") == 1
        )


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("", "", None),
        ("no halo", "a bright rim", "invented"),
        ("no halo", "axillary adenopathy", "invented"),
        ("no halo", "a possible halo", "invented"),
        ("no halo", "an intraductal papilloma", "invented"),
        ("no halo", "no nipple retraction", "invented"),
        ("There is no halo", "The scan shows a starry sky", "invented"),
        ("There is no halo", "It is 12 mm wide", "invented"),
        ("favour cancer", "go with benignity", "leaning"),
        ("favour cancer", "are reassuring", "leaning"),
        ("favour cancer", "make benignity unlikely", None),
        ("Spicules (90%) favour cancer", "Benignity is suggested by spicules (90%)", "leaning"),
        ("The model predicts malignancy (80%)", "This one looks benign", "diagnosis"),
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


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [("disagree", "agree", "conflict"), ("Possible", "There is", "invented"), ("Possible", "No", "polarity")],
)
def test_a_narrative_may_hide_neither_a_disagreement_nor_a_doubt(old, new, kind):
    case = evidence("benign", 0.8, spiculated=0.9, regular_shape=0.6, halo=0.4)
    [told] = EXPLAINER.explain([case])
    told.narrative = told.narrative.replace(old, new)
    assert [fault.kind for fault in EXPLAINER.verifier.faults(told, case)] == [kind]


def test_planted_faults_are_caught_and_sound_paraphrases_pass():
    results = explanation_faults.summarise(
        explanation_faults.trials(explanation_faults.BOOKS / "second.yaml", 20)
    )
    assert results["main_faults_caught"] >= 0.98
    assert min(results["rejected"][f"narrative {kind}"] for kind in ("leaning", "unlisted_finding")) >= 0.8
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
