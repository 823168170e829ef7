import random
import textwrap

import pytest

from conceptkit.core.reports import Report
from conceptkit.structuring.text.sentences import MAX_SENTENCE_CHARACTERS, Splitter


def split(text, language="en", column="report"):
    sentences = Splitter(language).sentences(Report("1", {column: text}))
    assert all(text[sentence.start : sentence.end] == sentence.text for sentence in sentences)
    return sentences


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "A 1.5 cm cyst.No mass.", ["A 1.5 cm cyst.", "No mass."]),
        ("en", "Scar vs. mass, e.g. a hamartoma. Stable.", ["Scar vs. mass, e.g. a hamartoma.", "Stable."]),
        ("en", "1. Cyst.\n2) Mass\n- stone", ["Cyst.", "Mass", "stone"]),
        ("en", "1. Cyst. 2. Mass.", ["Cyst.", "Mass."]),
        ("en", "Liver: normal\nSpleen: no", ["Liver: normal", "Spleen: no"]),
        ("en", "Cyst\rNo mass\rStone", ["Cyst", "No mass", "Stone"]),
        ("de", "Z. n. Fraktur der 6. Rippe. Kein Erguss.", ["Z. n. Fraktur der 6. Rippe.", "Kein Erguss."]),
        ("zh", "心影不大。未见气胸。", ["心影不大。", "未见气胸。"]),
    ],
)
def test_sentences(language, text, expected):
    assert [sentence.text for sentence in split(text, language)] == expected


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_hard_wrapping_changes_no_sentence(case, newline):
    pool = [
        "There is no focal consolidation, pleural effusion or pneumothorax.",
        "No displaced rib fracture is seen.",
        "The previously placed right Hickman line has been removed.",
        "Mild degenerative change.",
    ]
    rng = random.Random(0)
    for _ in range(40):
        sentences = [case(sentence) for sentence in rng.choices(pool, k=5)]
        text = newline.join(textwrap.wrap("FINDINGS: " + " ".join(sentences), rng.randrange(50, 90)))
        assert [" ".join(sentence.text.split()) for sentence in split(text)] == sentences


def test_only_findings_and_impression_describe_the_image():
    text = (
        "EXAM: CT\nHistory: pain.\nfever.\n**Findings:** Cyst.\nIMPRESSION\nBenign.\nRecommendations: none."
    )
    assert [sentence.text for sentence in split(text) if sentence.describes_image] == ["Cyst.", "Benign."]


def test_a_column_header_is_a_heading():
    sentences = split("Cough. Fever.", column="Clinical_History")
    assert [sentence.describes_image for sentence in sentences] == [False, False]


@pytest.mark.parametrize("piece", ["no mass or ", "x", "气"])
def test_endless_sentences_are_cut_without_loss(piece):
    sentences = split(piece * 3_000)
    assert max(len(sentence.text) for sentence in sentences) <= MAX_SENTENCE_CHARACTERS
    assert "".join(sentence.text for sentence in sentences).replace(" ", "") == piece.replace(" ", "") * 3_000
