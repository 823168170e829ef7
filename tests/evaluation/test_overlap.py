import pandas as pd
import pytest
from rouge_score.rouge_scorer import RougeScorer

from conceptkit.evaluation.bootstrap import Scorer
from conceptkit.evaluation.overlap import overlap


@pytest.mark.parametrize("text", ["No joint effusion.", "Épanchement modéré.", "双侧侧脑室未见扩张。"])
def test_equal_texts_score_one_in_any_script(text):
    assert {name: scores[0] for name, scores in overlap([text], [text]).items()} == pytest.approx(
        {"rouge_1": 1, "rouge_2": 1, "rouge_l": 1, "chrf": 1}
    )


def test_english_scores_are_those_of_rouge_scores_own_tokenizer():
    written, original = "The liver is normal. No T2-bright cyst.", "No cyst; the liver appears normal."
    expected = RougeScorer(["rouge1", "rouge2", "rougeL"]).score(original, written)
    found = overlap([written], [original])
    assert [found[name][0] for name in ("rouge_1", "rouge_2", "rouge_l")] == [
        score.fmeasure for score in expected.values()
    ]


def test_chinese_is_compared_by_character():
    assert overlap(["肝脏正常"], ["脾脏正常"])["rouge_l"][0] == 0.75


def test_the_tail_is_the_share_of_reports_under_one_half():
    cases = pd.DataFrame({"concept": "t", "patient": list("abcd"), "rouge_l": [0.2, 0.5, 0.9, 1.0]})
    values = {one.metric: one.value for one in Scorer("toy", "reports", replicates=0).score("t", cases)}
    assert values == pytest.approx({"rouge_l": 0.65, "report_tail_ratio": 0.25})
