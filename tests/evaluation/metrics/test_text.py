import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu import sentence_chrf

from conceptkit.evaluation.bootstrap import Scorer
from conceptkit.evaluation.metrics.text import overlap


@pytest.mark.parametrize("text", ["No joint effusion.", "Épanchement modéré.", "双侧侧脑室未见扩张。"])
def test_equal_texts_score_one_in_any_script(text):
    assert {name: scores[0] for name, scores in overlap([text], [text]).items()} == pytest.approx(
        {"rouge_1": 1, "rouge_2": 1, "rouge_l": 1, "chrf": 1}
    )


texts = st.lists(st.sampled_from(["No", "cyst.", "the", "liver", "T2-bright", "is", "a"]), max_size=80).map(
    " ".join
)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(texts, texts)
def test_english_scores_are_those_of_rouge_score_and_sacrebleu(written, original):
    rouge = RougeScorer(["rouge1", "rouge2", "rougeL"]).score(original, written)
    expected = [*(score.fmeasure for score in rouge.values()), sentence_chrf(written, [original]).score / 100]
    assert [scores[0] for scores in overlap([written], [original]).values()] == pytest.approx(expected)


def test_chinese_is_compared_by_character():
    assert overlap(["肝脏正常"], ["脾脏正常"])["rouge_l"][0] == 0.75


def test_the_tail_is_the_share_of_reports_under_one_half():
    cases = pd.DataFrame({"concept": "t", "patient": list("abcd"), "rouge_l": [0.2, 0.5, 0.9, 1.0]})
    values = {one.metric: one.value for one in Scorer("toy", "reports", replicates=0).score("t", cases)}
    assert values == pytest.approx({"rouge_l": 0.65, "report_tail_ratio": 0.25})


def test_ratings_are_averaged_over_those_given_and_named_by_their_source():
    ratings = {
        "interpretation": [1, 0.5, 0],
        "integration": [0.75, 0.25, np.nan],
        "checked_assignment": [1, 0.8, 0],
    }
    cases = pd.DataFrame(ratings).assign(concept="category", patient=list("abc"))
    values = {one.metric: one.value for one in Scorer("study", "people", replicates=10).score("mine", cases)}
    assert values == pytest.approx({"cints": 0.5, "cigs": 0.5, "automatic_bas": 0.6})


def values(**columns):
    cases = pd.DataFrame(columns).assign(concept="t", patient=lambda frame: frame.index)
    return {one.metric: one.value for one in Scorer("toy", "reports", replicates=20).score("t", cases)}


def test_case_coverage_averages_reports_and_key_coverage_keys():
    assert values(matched=[1, 2, 0], keys=[1, 8, 0]) == pytest.approx(
        {"case_coverage": 0.625, "key_coverage": 1 / 3}
    )


def test_the_key_tail_is_the_share_of_fields_that_under_one_report_in_a_hundred_needs():
    used = [np.array([True, report < 2, report < 1, False]) for report in range(200)]
    assert values(used=used) == {"key_tail_ratio": 0.5}


def test_a_report_without_a_mark_stays_out_of_the_mean():
    assert values(pda=[1, 0.6, np.nan]) == pytest.approx({"pda": 0.8})
