import random

import pandas as pd
import pytest

from conceptkit.core.errors import InputError
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import POSITIVE
from conceptkit.structuring.rule_reader import RuleReader
from conceptkit.structuring.suggestions import Reference, Suggestion, apply, propose


def schema_of(*concepts, **keys):
    concepts = [{"name": concept} if isinstance(concept, str) else concept for concept in concepts]
    return Schema.load({"name": "test", "concepts": concepts, **keys})


def reports_of(texts):
    return [Report(str(number), {"report": text}) for number, text in enumerate(texts)]


def read(schema, text):
    findings = RuleReader(schema).findings(Report("1", {"report": text}))
    return {finding.value or finding.concept for finding in findings if finding.status in POSITIVE}


def proposed(proposal, recommended=True):
    return {(each.key, each.phrase) for each in proposal.suggestions if each.recommended == recommended}


def corpus(meanings, count=90):
    """Reports of three sentences each, and the findings that the sentences' `meanings` give them."""
    rng, texts, rows = random.Random(0), [], []
    for number in range(count):
        chosen = rng.sample(list(meanings), 3)
        texts.append(" ".join(chosen))
        rows += [(str(number), *meanings[text], text) for text in chosen if meanings[text]]
    return reports_of(texts), pd.DataFrame(rows, columns=["id", "concept", "status", "value", "text"])


FILLERS = dict.fromkeys(
    ["The lungs are clear.", "No fracture.", "Normal bones.", "Mild scoliosis.", "Stable."]
)
PRESENT = ("collection", "present", "")
MEANINGS = FILLERS | {
    "Small left effusion.": PRESENT,
    "There is a right zorbule.": PRESENT,
    "Large zorbule on the left.": PRESENT,
    "No zorbule.": None,
    "Small pericardial effusion.": None,
}
COLLECTION = schema_of({"name": "collection", "terms": ["effusion"]}, vocabulary=False)


@pytest.mark.parametrize("has_spans", [True, False])
def test_terms_and_exclusions_are_learned_and_carry_over(has_spans):
    reports, findings = corpus(MEANINGS)
    ids = [report.id for report in reports]
    findings = findings if has_spans else findings.drop(columns="text")
    proposal = propose(COLLECTION, reports, Reference.of_findings(findings, ids, ["collection"]))
    assert proposed(proposal) == {("terms", "zorbule"), ("exclusions", "pericardial effusion")}
    assert read(proposal.schema, "A new zorbule.") == {"collection"}
    truth = set(findings["id"])
    before = {report.id for report in reports if "effusion" in report.text}
    scores = proposal.scores.loc["collection"]
    assert scores["before"] == pytest.approx(2 * len(truth & before) / (len(truth) + len(before)))
    assert (scores["positives"], scores["after"]) == (len(truth), 1)
    [term] = [each for each in proposal.suggestions if each.phrase == "zorbule"]
    assert all("zorbule" in example for example in term.examples)
    assert 0 < term.reports <= sum("zorbule" in report.text for report in reports)


def test_what_is_only_memorised_scores_nothing_on_held_out_reports():
    words = [f"{first}{second}ule" for first in ("zor", "quil", "brak") for second in ("band", "tesk", "mov")]
    reports = reports_of([f"Small {word}." for word in words])
    rows = [(report.id, "collection", "present", report.text) for report in reports]
    findings = pd.DataFrame(rows, columns=["id", "concept", "status", "text"])
    proposal = propose(COLLECTION, reports, Reference.of_findings(findings, findings["id"], ["collection"]))
    assert proposed(proposal) == {("terms", word) for word in words}
    assert proposal.scores.loc["macro", "after"] == 0


def test_hints_and_values_are_learned():
    grade = {"name": "grade", "kind": "categorical", "values": ["dormant", "raging"]}
    meanings = FILLERS | {
        "Mild haziness.": ("collection", "uncertain", ""),
        "The scar is quiescent.": ("grade", "present", "dormant"),
    }
    reports, findings = corpus(meanings)
    reference = Reference.of_findings(findings, [report.id for report in reports], ["collection", "grade"])
    schema = propose(schema_of("collection", grade, vocabulary=False), reports, reference).schema
    assert schema["collection"].weak_terms == ["haziness"]
    assert read(schema, "Now quiescent.") == {"dormant"}


def test_a_colleague_who_is_always_called_never_becomes_a_term():
    texts = [f"Finding {number}. Discussed with Okonjo." for number in range(9)] + ["No effusion."] * 9
    labels = pd.DataFrame({"collection": [1] * 9 + [0] * 9}, map(str, range(18)))
    proposal = propose(COLLECTION, reports_of(texts), Reference.of_labels(labels))
    assert "okonjo" not in str([each.phrase for each in proposal.suggestions]).lower()


def test_a_corpus_alone_shows_slips_synonyms_and_other_meanings():
    schema = schema_of(
        {"name": "spiculated"}, {"name": "lung_nodule", "terms": ["nodule", "mass"]}, vocabulary=False
    )
    texts = ["A mass with speculated margins.", "Speculated lesion.", "Left thyroid nodule.", "Mass effect."]
    texts += ["A tumor.", "Reported in the billing module today."]
    proposal = propose(schema, reports_of(texts))
    assert proposed(proposal) == {
        ("terms", "speculated"),
        ("terms", "tumor"),
        ("exclusions", "thyroid nodule"),
        ("exclusions", "mass effect"),
    }
    assert (proposal.suggestions[0].reports, proposal.scores) == (2, None)
    assert proposed(propose(proposal.schema, reports_of(texts))) == set()


def test_a_guess_is_listed_and_not_applied():
    texts = ["Left zorbule. Small effusion."] * 8 + ["Left zorbule."] + ["No effusion."] * 20
    proposal = propose(COLLECTION, reports_of(texts))
    assert proposed(proposal, recommended=False) == {("weak_terms", "zorbule")}
    assert proposal.schema == COLLECTION


def test_labels_overrule_the_corpus():
    schema = schema_of("spiculated", vocabulary=False)
    reference = Reference.of_labels(pd.DataFrame({"spiculated": [0, 1]}, ["0", "1"]))
    assert propose(schema, reports_of(["Speculated lesion.", "Spiculated."]), reference).suggestions == []


def test_chinese_terms_are_learned():
    meanings = dict.fromkeys(["肝脏大小正常。", "未见积液。", "脾不大。", "未见彗核影。"])
    reports, findings = corpus(meanings | {"右叶可见彗核影。": PRESENT, "左侧见彗核影。": PRESENT}, 40)
    reference = Reference.of_findings(findings, [report.id for report in reports], ["collection"])
    schema = propose(schema_of("collection", language="zh"), reports, reference).schema
    assert (read(schema, "峡部见彗核影。"), read(schema, "右叶未见异常。")) == ({"collection"}, set())


def test_the_order_of_reports_does_not_matter():
    reports, findings = corpus(MEANINGS, 30)
    reference = Reference.of_findings(findings, [report.id for report in reports], ["collection"])
    first, second = (propose(COLLECTION, each, reference) for each in (reports, reports[::-1]))
    assert first.suggestions == second.suggestions


def test_labels_for_other_reports_are_refused():
    reference = Reference.of_labels(pd.DataFrame({"collection": [1]}, ["elsewhere"]))
    with pytest.raises(InputError, match="--id-column"):
        propose(COLLECTION, reports_of(["Effusion."]), reference)


def test_applying_keeps_other_languages_and_all_that_was_found():
    fluid = {"name": "fluid", "terms": {"en": ["water"], "de": ["Wasser"]}}
    schema = schema_of({"name": "group", "concepts": [fluid, {"name": "blue_spot"}]}, "zorbule")
    changes = [("fluid", "terms", "liquid"), ("blue_spot", "terms", "azure"), ("zorbule", "anatomy", "zorb")]
    changed = apply(schema, [Suggestion(*change) for change in changes])
    assert changed["fluid"].terms == {"en": ["water", "liquid"], "de": ["Wasser"]}
    assert read(changed, "The spot looks quite blue. A zorbule.") == {"blue_spot", "zorbule"}
