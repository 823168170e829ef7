import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from scipy.stats import mannwhitneyu

from conceptkit import InputError
from conceptkit.evaluation.bootstrap import Scorer
from conceptkit.evaluation.decisions import DecisionRule, OperatingPoint, beats_chance, decide
from conceptkit.report.concepts import add_concept_table, worst_first
from conceptkit.report.page import Page
from conceptkit.study.scoring import classification_cases


def cohort(prevalence, size=20_000, seed=0):
    """Two normal distributions 1.5 apart, with the exact probabilities for a prevalence of 0.1."""
    random = np.random.default_rng(seed)
    truth = random.random(size) < prevalence
    score = random.normal(1.5 * truth)
    probability = expit(1.5 * score - 1.125 + logit(0.1))
    return pd.DataFrame({"concept": "a", "probability": probability, "truth": truth})


def fitted(cases, **options):
    truth = cases["truth"].to_numpy(float)
    return {"a": DecisionRule.fit(cases["probability"].to_numpy(), truth, truth, **options)}


@pytest.mark.parametrize("prevalence", [None, 0.02, 0.4])
@pytest.mark.parametrize("sensitivity", [0.7, {"a": 0.95}])
def test_new_cases_get_the_sensitivity_and_prevalence_asked_for(sensitivity, prevalence):
    rules = OperatingPoint(sensitivity=sensitivity, prevalence=prevalence).apply(fitted(cohort(0.1)))
    new = decide(cohort(prevalence or 0.1, 100_000, seed=1), rules)
    wanted = 0.95 if isinstance(sensitivity, dict) else sensitivity
    assert (new.query("truth")["status"] != "absent").mean() > wanted - 0.03
    assert (new.query("not truth")["status"] == "absent").mean() > 0.4
    assert new["probability"].mean() == pytest.approx(prevalence or 0.1, rel=0.08)
    assert new.query("present")["truth"].mean() > 0.5


def test_the_test_of_chance_is_mann_whitneys():
    random = np.random.default_rng(0)
    for _ in range(50):
        truth = np.arange(60) < 9
        scores = random.normal(0.6 * truth)
        test = mannwhitneyu(scores[truth], scores[~truth], False, "greater", method="asymptotic")
        assert beats_chance(truth, scores) == (test.pvalue < 0.025)


@pytest.mark.parametrize(
    ("change", "reason"), [({"probability": 0.9}, "chance"), ({"truth": False}, "base rate")]
)
def test_a_concept_without_skill_gets_no_call(change, reason):
    cases = cohort(0.1, 500).assign(**change)
    decided = decide(cases, fitted(cases))
    assert set(decided["status"]) == {""}
    assert not decided["present"].any()
    assert decided["note"].str.contains(reason).all()


def test_the_papers_threshold_has_no_uncertain_band():
    cases = cohort(0.1)
    decided = decide(cases, fitted(cases, youden=True))
    assert set(decided["status"]) == {"present", "absent"}
    assert decided.query("present")["probability"].min() == pytest.approx(0.1, abs=0.03)


def test_a_point_that_cannot_be_reached_is_refused():
    with pytest.raises(InputError, match="no concept 'b'"):
        OperatingPoint(prevalence={"b": 0.1}).apply(fitted(cohort(0.1, 500)))
    with pytest.raises(InputError, match="Train it again"):
        OperatingPoint(sensitivity=0.9).apply({"a": DecisionRule(screening=0.1)})


def scored_cases():
    rules = {"a": DecisionRule(screening=0.2), "b": DecisionRule(screening=0.5, skill="untrained")}
    rows = {"concept": "a", "probability": [0.8, 0.3, 0.1, 0.02, 0.6, 0.25, 0.01], "truth": np.arange(7) < 4}
    cases = decide(pd.DataFrame(rows), rules)
    labels = pd.DataFrame({"a": cases.pop("truth").to_numpy(), "b": False}, list("pqrstuv"))
    both = pd.concat([cases, decide(cases.assign(concept="b"), rules)]).assign(id=[*labels.index] * 2)
    return classification_cases(both, labels, labels.assign(patient=labels.index)[["patient"]]), rules


def test_the_concept_table_gives_both_thresholds_and_names_the_untrained():
    (cases, rules), page = scored_cases(), Page("")
    estimates = Scorer("toy", "people", replicates=0).score("mine", cases)
    assert {one.concept for one in estimates} == {"a", "macro"}
    add_concept_table(page, estimates, cases, rules)
    first, last = page.sections[0]["rows"]
    assert first == ["a", "4 of 7", "0.583", "0.250", "0.500", "0.500", "0.500", ""]
    assert (last[0], last[-1]) == ("b", "no call: not trained")


def test_errors_come_first_and_the_rest_is_counted():
    shown, note = worst_first(scored_cases()[0], 4)
    assert shown["outcome"].tolist() == ["missed", "false alarm", "missed", "found"]
    assert shown["patient"].tolist() == list("strq")
    assert "3 of the 3 errors; 3 cases are left out" in note
