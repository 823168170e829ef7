import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conceptkit.astar.corpus.lines import Line
from conceptkit.astar.rules.extractor import RuleExtractor
from conceptkit.astar.rules.wording import InductionWords


def extracted(text, language="en"):
    return RuleExtractor(language).extract([Line(text, "description")])[0]


def said(text, language="en"):
    return {(span.entity, span.attribute, span.value) for span, _ in extracted(text, language)}


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "en",
            "No hepatic or renal cyst.",
            {("cyst", "presence", "absent"), ("renal cyst", "presence", "absent")},
        ),
        (
            "en",
            "The liver and spleen are normal.",
            {("liver", "appearance", "normal"), ("spleen", "appearance", "normal")},
        ),
        ("en", "The spleen is enlarged.", {("enlarged + spleen", "presence", "present")}),
        ("en", "Predominantly fibro fatty.", set()),
        ("en", "Possible meniscal tear.", {("meniscal tear", "presence", "uncertain")}),
        (
            "en",
            "Mild left hydronephrosis.",
            {
                ("hydronephrosis", "presence", "present"),
                ("hydronephrosis", "severity", "mild"),
                ("hydronephrosis", "side", "left"),
            },
        ),
        (
            "en",
            "Fractures of the fifth and sixth ribs.",
            {("fractures", "presence", "present"), ("fractures", "location", "ribs")},
        ),
        ("en", "PI-RADS 4", {("pi-rads", "category", "4")}),
        ("en", "COPD.", {("copd", "presence", "present")}),
        ("en", "Evaluate for appendicitis.", set()),
        ("en", "Discussed with Dr. Lopez.", set()),
        (
            "fr",
            "Pas d'ascite ni de pneumopéritoine.",
            {("ascite", "presence", "absent"), ("pneumopéritoine", "presence", "absent")},
        ),
        ("fr", "Foie de taille normale.", {("foie", "size", "normal")}),
        ("de", "Zyste der Leber.", {("zyste", "presence", "present"), ("zyste", "location", "leber")}),
        ("de", "Kein Gelenkerguss.", {("gelenkerguss", "presence", "absent")}),
        ("de", "Die Milz ist vergrößert.", {("vergrößert + milz", "presence", "present")}),
        ("zh", "脾脏增大，未见结石。", {("脾脏增大", "presence", "present"), ("结石", "presence", "absent")}),
    ],
)
def test_a_sentence_gives_these_statements_and_no_others(language, text, expected):
    assert said(text, language) == expected


def test_a_number_is_abstracted_and_converted():
    [(span, amount)] = [found for found in extracted("A 1.5 cm cyst in the kidney.") if found.amount]
    assert (span.structure, span.substructure, span.value, span.role, amount) == (
        "kidney",
        "cyst",
        "<NUM> mm",
        "measurement",
        15,
    )


PIECES = [
    "no",
    "left",
    "cyst",
    "of",
    "in",
    "the",
    "is",
    "and",
    "normal",
    "size",
    "upper",
    "pole",
    "XXXX",
    "3",
    "mm",
    ",",
    ":",
    "-",
    "(",
    "de",
    "pas",
    "肝",
    "未见",
    "叶",
    "ACR",
    "B",
    "renal",
]


@pytest.mark.parametrize("language", InductionWords.codes())
@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12), st.sampled_from([" ", ""]))
def test_any_string_of_words_gives_spans_with_an_entity_and_a_value(language, pieces, gap):
    assert all(span.entity and span.value for span, _ in extracted(gap.join(pieces), language))
