import pytest

from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.structuring.phrases import absence_sentences, prompts
from conceptkit.structuring.rule_reader import RuleReader
from conceptkit.structuring.text.identifiers import looks_identifying
from conceptkit.structuring.text.scope import side_of
from conceptkit.structuring.text.tokens import words

CHEST = Schema.load("chest_xray")


@pytest.mark.parametrize("language", ["en", "de", "fr", "zh"])
def test_the_reader_agrees_with_every_prompt_and_absence_sentence(language):
    reader = RuleReader(CHEST, language)
    misread = []
    for concept in CHEST.visible:
        denials = absence_sentences(concept, language)
        assert len(denials) >= 15
        for status, sentences in [("present", prompts(concept, language, "present")), ("absent", denials)]:
            assert len(sentences) >= 3
            for sentence in sentences:
                findings = reader.findings(Report("1", {"report": sentence}))
                if status not in {found.status for found in findings if found.concept == concept.name}:
                    misread.append((concept.name, status, sentence))
    assert not misread


def test_prompts_come_from_the_schema_or_the_name():
    stated = Concept(name="cyst", prompts={"present": {"en": ["A simple cyst."]}})
    assert prompts(stated, "en", "present") == ["A simple cyst."]
    assert prompts(stated, "en", "absent")[0] == "No cyst."
    assert prompts(Concept(name="épanchement"), "fr", "absent")[0] == "Pas d'épanchement."


@pytest.mark.parametrize(
    ("text", "language", "side"),
    [
        ("Small LEFT-sided effusion", "en", "left"),
        ("RLL opacity", "en", "right"),
        ("Left and right bases", "en", "both"),
        ("Bibasilar atelectasis", "en", "both"),
        ("Upright, bright cleft", "en", ""),
        ("Erguss rechtsbasal", "de", "right"),
        ("Épanchements bilatéraux", "fr", "both"),
        ("左侧气胸", "zh", "left"),
    ],
)
def test_side(text, language, side):
    assert side_of(text, language) == side


def test_words():
    assert words("Größe: 1,5cm; 气胸") == ["grosse", "1,5", "cm", "气", "胸"]


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        (
            "en",
            "in 2019|3/4/21|12/03|2021-03-04|in March|on May 5|3rd of May|in May|04-Mar-21|at 14:30",
        ),
        (
            "en",
            "MRN 8841|case 1234567|ref A-1234|call 555-0134|Dr. Roe|Mr Roe|XXXX opacity|[NAME]|___|a@b.org",
        ),
        ("en", "[**Name 12**]|a 54-year-old|on 3/4|ref 8841"),
        ("de", "vom 03.04.2021|vom 3.4. unverändert|seit Mai|Frau Muster|vom 03.04."),
        ("fr", "depuis août|Mme Untel|M. Untel|01 23 45 67 89"),
        ("zh", "3月4日复查|二〇二一年|王医生"),
    ],
)
def test_identifying(language, texts):
    assert [text for text in texts.split("|") if not looks_identifying(text, language)] == []


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        (
            "en",
            "1.5 cm|1.2 x 3.4 x 10.5 cm|the 6th rib|may be edema|T11-T12|L4/5|2000 ml|10-12 mm",
        ),
        ("en", "MR imaging|nodule of 1.5.|ribs 5-7|T11/12"),
        ("de", "Fraktur der 6. Rippe|1,5 cm"),
        ("zh", "结节约1.5厘米"),
    ],
)
def test_not_identifying(language, texts):
    assert [text for text in texts.split("|") if looks_identifying(text, language)] == []
