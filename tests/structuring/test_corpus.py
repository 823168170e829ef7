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
