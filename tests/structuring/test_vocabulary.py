import re
from collections import Counter

import pytest

from conceptkit.core.resources import TEMPLATES
from conceptkit.core.yaml_text import read_yaml
from conceptkit.structuring.text.tokens import TOKEN
from conceptkit.structuring.vocabulary import Vocabulary, load_vocabulary

LANGUAGES = ("en", "de", "fr", "zh")
VOCABULARY = load_vocabulary()


def found(text, language="en"):
    return [entries[0].name for _, _, entries in VOCABULARY.find(TOKEN.findall(text), language)]


def test_no_entry_is_stated_twice():
    files = [read_yaml(path, as_text=True) for path in (TEMPLATES / "vocabulary").glob("*.yaml")]
    names = Counter(name for file in files for section in file.values() for name in section)
    assert names.most_common(1)[0][1] == 1


def test_every_key_is_known_and_every_link_leads_somewhere():
    lists = {"abbr", "misspelt", "not", "apart", "with", "short", "covers"}
    lists |= {*LANGUAGES, "codes", *(f"{code} {key}" for code in LANGUAGES[1:] for key in lists)}
    for entry in VOCABULARY.entries:
        assert set(entry.written) - lists <= {
            "is",
            "in",
            "of",
            "opposite",
            "suggests",
            "lasts",
            "values",
            "beside",
        }
        assert all(isinstance(entry.written[key], list) for key in lists & set(entry.written)), entry
        assert all(name in VOCABULARY for name in (*entry.suggests, *entry.describes)), entry
        assert entry.organ or not any(map(entry.words_with_organ, LANGUAGES)), entry
        assert not entry.organ or VOCABULARY[entry.organ].kind == "anatomy", entry
        assert entry.kind == "value" or {each.kind for each in VOCABULARY.broader(entry)} <= {entry.kind}
        assert all(re.fullmatch(r"(OIFM|GAMUTS|RADELEMENT):\w+", code) for code in entry.codes), entry


def test_what_an_entry_only_covers_has_no_entry_of_its_own():
    covered = [each.name for entry in VOCABULARY.entries for each in entry.covers]
    assert "glioblastoma" in covered
    assert [name for name in covered if name in VOCABULARY] == []


def test_opposites_name_each_other():
    for entry in VOCABULARY.entries:
        if entry.opposite:
            peers = (
                VOCABULARY[entry.broader[0]].values if entry.kind == "value" else [VOCABULARY[entry.opposite]]
            )
            assert [peer.opposite for peer in peers if peer.name == entry.opposite] == [entry.name]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_wording_is_plain_and_finds_its_entry(language):
    for entry in VOCABULARY.entries:
        for wording in (*entry.wordings(language), *entry.abbreviations(language)):
            assert wording and set("*|+_").isdisjoint(wording)
            assert entry in VOCABULARY.lookup(wording, language), wording


@pytest.mark.parametrize(
    ("phrase", "place"),
    [
        ("pneumothorax", ["chest", "pleura"]),
        ("hiatus hernia", ["chest", "mediastinum", "esophagus"]),
        ("cholelithiasis", ["abdomen", "biliary system", "gallbladder"]),
        ("lacunes", ["head", "brain"]),
        ("cyst", []),
    ],
)
def test_a_finding_lies_under_its_organ(phrase, place):
    [entry] = VOCABULARY.lookup(phrase, "en")
    assert [part.name for part in VOCABULARY.location(entry)] == place


def test_the_longest_wording_wins_and_exclusions_hold():
    assert found("Subdural hematomas with mass effect") == ["subdural hematoma", "mass effect"]
    assert "cerebral infarct" not in found("Normal stroke volume")
    assert found("结节形态欠规整，囊实性", "zh") == ["nodule", "shape", "irregular", "mixed"]


def test_an_ordinary_word_is_not_taken_for_a_term_with_its_stem():
    assert found("Tests were called for, calculated and collected, and met") == []
    assert found("Calculi, collections, testes; ileus, ileum") == [
        "stone",
        "fluid collection",
        "testis",
        "ileus",
        "small bowel",
    ]


def test_an_ambiguous_abbreviation_counts_only_in_capitals():
    assert found("No PE.") == ["pulmonary embolism"]
    assert found("Ms. Example, 30 ms") == []


def test_what_lasts_is_inherited_and_can_be_overruled():
    names = ["rib fracture", "sternotomy", "pacemaker", "thoracentesis", "pneumonia"]
    assert [VOCABULARY[name].lasts for name in names] == [True, True, True, False, False]


def test_a_property_describes_only_its_own_kinds():
    def properties(name):
        return {entry.name for entry in VOCABULARY.properties(VOCABULARY[name])}

    assert {"margin", "density", "side"} <= properties("fibroadenoma")
    assert "breast density" in properties("breast") - properties("mass")


def test_an_empty_vocabulary_knows_nothing():
    empty = Vocabulary([])
    assert (empty.lookup("mass", "en"), empty.find(["mass"], "en"), empty.words("en")) == ((), [], set())
