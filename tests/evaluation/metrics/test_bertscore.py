import numpy as np
import pytest

from conceptkit.evaluation.metrics.bertscore import TokenEncoder, bertscores

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.fixture(scope="module")
def encoder():
    return TokenEncoder(ENCODER)


def test_scores_equal_those_of_the_authors_package(encoder):
    candidates = ["No fluid in the pleural space.", "A rib is broken."]
    references = ["There is no effusion.", "Old rib fracture."]
    # From bert_score.score(candidates, references, model_type=ENCODER, num_layers=6), version 0.3.13.
    expected = [[0.450045, 0.766957], [0.480441, 0.720599], [0.464747, 0.743055]]
    np.testing.assert_allclose(bertscores(candidates, references, encoder), expected, atol=1e-4)


def test_equal_texts_score_one_and_an_empty_side_zero(encoder):
    scores = bertscores(
        ["未见气胸。", "", "A mass.", "\u200b"], ["未见气胸。", "A mass.", " ", "A mass."], encoder
    )
    np.testing.assert_array_equal(scores.f1, [1, 0, 0, 0])


def test_the_ending_of_a_long_text_counts(encoder):
    start = "The lungs are clear. " * 110
    scores = bertscores([start + "A rib is broken.", start + "No more."], ["A rib is broken."] * 2, encoder)
    assert scores.recall[0] > scores.recall[1] + 0.2
