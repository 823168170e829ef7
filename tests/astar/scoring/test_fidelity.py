import pandas as pd
import pytest

from conceptkit.astar.rules.extractor import RuleExtractor
from conceptkit.astar.scoring.fidelity import FidelityScorer, cases_of
from conceptkit.astar.scoring.matching import RuleMatcher
from conceptkit.astar.scoring.reconstruction import RuleWriter
from conceptkit.astar.scoring.recovery import best_candidates, candidates
from conceptkit.core.encoders.text import TextSettings
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.structuring.rule_reader import RuleReader

TEXT = "FINDINGS: The liver is normal. Mild left hydronephrosis. No ascites. IMPRESSION: Ureteric calculus."
FIELDS = [
    Concept(name="liver", anatomy=["liver"]),
    Concept(name="hydronephrosis"),
    Concept(name="side", kind="categorical", values=["left", "right"], describes="hydronephrosis"),
    Concept(name="calculus"),
]


def score(towers, concepts):
    cases = cases_of([Report("1", {"report": TEXT})], "en")

    matcher = RuleMatcher("en", towers.text(TextSettings(), "en"))
    examination = FidelityScorer(cases, RuleExtractor("en"), matcher, RuleReader, RuleWriter("en"))
    return {
        name: frame.iloc[0]
        for name, frame in examination.score({"t": Schema(name="t", concepts=concepts)}).items()
    }


def test_a_key_is_covered_only_by_a_field_for_its_attribute(towers):
    case = score(towers, FIELDS)["t"]
    # Liver, hydronephrosis and its side have fields; its severity and the ascites have none.
    assert (case["matched"], case["keys"]) == (3, 5)
    assert case["used"].tolist() == [True, True, True, False]


def test_the_round_trip_uses_field_values_and_never_the_impression(towers):
    assert score(towers, FIELDS)["t"]["written"] == "The liver is normal. Left hydronephrosis."


def test_copying_scores_nothing_without_free_text(towers):
    cases = score(towers, [Concept(name="findings", kind="text")])
    assert cases["t"]["rouge_l"] == pytest.approx(1)
    assert cases["t-structured"]["rouge_l"] == cases["t-structured"]["matched"] == 0


def test_a_sentence_passed_off_as_a_value_is_free_text(towers):
    sentence = "the liver is normal in every way that matters"
    field = Concept(name="organ", kind="categorical", values={sentence: ["liver is normal"]})
    cases = score(towers, [field])
    assert "matters" in cases["t"]["written"]
    assert "matters" not in cases["t-structured"]["written"]


def test_recovery_picks_the_field_or_value_with_the_best_f1():
    rows = [
        ("1", "cyst", "present", ""),
        ("2", "cyst", "present", ""),
        ("3", "cyst", "absent", ""),
        ("1", "side", "present", "left"),
        ("2", "side", "present", "right"),
    ]
    rows += [("1", "history", "present", "Fell off a roof")]
    stated = candidates(
        pd.DataFrame(rows, columns=["id", "concept", "status", "value"]), list("1234"), ["side"]
    )
    assert not any("roof" in name for name in stated.columns)
    stated = stated.drop(columns="history")
    labels = pd.DataFrame(
        {"any": [1, 1, 0, None], "leftward": [1, 0, 0, 0], "never": [0, 0, 0, 0]}, list("1234")
    )
    assert best_candidates(stated, labels) == {"any": "cyst", "leftward": "side=left"}
