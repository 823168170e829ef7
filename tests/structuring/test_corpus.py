import pytest

from conceptkit.core.errors import InputError
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Schema
from conceptkit.structuring.corpus import read_corpus
from conceptkit.structuring.rule_reader import RuleReader

CHEST = Schema.load("chest_xray")
ENGLISH = "The heart is normal. No pneumothorax."
GERMAN = "Herz normal groß. Kein Pneumothorax, kein Erguss."
DUTCH = "Normaal hart. Geen pneumothorax, geen pleuravocht. Heldere longvelden, slanke hili, bot intact."


def check(texts, language="en"):
    reports = [Report(str(number), {"notes": text}) for number, text in enumerate(texts)]
    schema = CHEST.model_copy(update={"language": language})
    return read_corpus(RuleReader(schema), reports, schema, "table").findings


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ([GERMAN] * 30, "look German.*--language de"),
        (["Kein Pneumothorax."], "--language de"),
        ([ENGLISH] * 30 + [GERMAN] * 10, "25%.*apart.*--language de"),
        (["Pas de pneumothorax."] * 3, "--language fr"),
        (["未见气胸。"] * 3, "--language zh"),
        ([DUTCH] * 30, "does not look like English"),
        ([f"scan{number}.png" for number in range(30)], "'notes'.*--text-column"),
        (["Findings: The ligaments are intact. Impression: No tear."] * 30, "0 of 30.*`terms`"),
    ],
)
def test_refuses_with_the_cause(texts, cause):
    with pytest.raises(InputError, match=cause):
        check(texts)


@pytest.mark.parametrize(
    ("texts", "language", "count"),
    [
        (["No acute disease.", "Normal.", ""], "en", 0),
        (["Cardiomegaly."] * 30, "en", 30),
        (["Normal chest."] * 29 + [ENGLISH], "en", 2),
        ([GERMAN] * 30, "de", 90),
    ],
)
def test_lets_short_and_normal_reports_pass(texts, language, count):
    assert len(check(texts, language)) == count


def set_aside(texts, language="en"):
    reports = [Report(text, {"notes": text}) for text in texts]
    schema = CHEST.model_copy(update={"language": language})
    reading = read_corpus(RuleReader(schema), reports, schema, "table")
    assert set(reading.findings["id"]) <= set(reading.ids)
    return [text for text in texts if text not in reading.ids]


@pytest.mark.parametrize(
    ("language", "unreadable", "normal"),
    [
        (
            "en",
            [
                "See prior report.",
                "Report pending. Evaluate for pneumonia.",
                "INDICATION: Pneumonia. FINDINGS: To follow.",
                "HISTORY: Cough.",
                "No interval change.",
                "The patient did not attend.",
                "Chest PA and lateral.",
                "Без pneumothorax, лёгкие чистые.",
            ],
            [
                "Normal.",
                "Clear lungs.",
                "Nil acute.",
                "Faint enhancement.",
                "No abnormality, see prior report.",
                ENGLISH,
            ],
        ),
        ("de", ["Siehe Vorbefund.", "Befund folgt."], ["Ohne Befund.", GERMAN]),
        ("fr", ["Compte rendu en attente."], ["Examen normal."]),
        ("zh", ["报告待出。"], ["心肺未见异常。"]),
    ],
)
def test_what_cannot_be_read_does_not_pass_for_normal(language, unreadable, normal):
    assert set_aside([*unreadable, *normal], language) == unreadable


def test_a_schema_names_its_own_headings_and_skipped_text_is_counted():
    text = "Ward note: Pneumonia.\nFindings: Emphysema."
    schema = CHEST.model_copy(update={"headings": {"context": ["Ward note"]}})
    reading = read_corpus(RuleReader(schema), [Report("1", {"notes": text})], schema, "table")
    assert (reading.findings["concept"].tolist(), reading.skipped_share) == (["emphysema"], 0.5)
    assert check([text])["concept"].tolist() == ["pneumonia", "emphysema"]
