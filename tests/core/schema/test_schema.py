import random

import pytest

from conceptkit.core.errors import InputError
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.schema.mrrt_export import write_mrrt


@pytest.mark.parametrize(
    ("concept", "message"),
    [
        ("{name: cyst, term: [a]}", "concept 'cyst'.*'term'.*Did you mean 'terms'"),
        ("{name: cyst, kind: binary}", "concept 'cyst', key 'kind'"),
        ("{name: cyst, kind: categorical}", "concept 'cyst'.*'values' is missing"),
        ("{name: cyst, values: [a]}", "concept 'cyst'.*'values' needs"),
        ("{name: cyst, unit: mm}", "concept 'cyst'.*'unit' needs"),
        ("{name: cyst, sections: [a]}", "concept 'cyst'.*'sections' needs"),
        ("{name: cyst, kind: presence, anatomy: [a]}", "concept 'cyst'.*'anatomy' needs"),
        ("{name: cyst, terms: ['']}", "concept 'cyst', key 'terms"),
        ("{name: cyst, terms: {english: [a]}}", "concept 'cyst', key 'terms'.*not a language code"),
        (
            "{name: cyst, exclusions: [" + "a|b " * 20 + "]}",
            "concept 'cyst', key 'exclusions'.*1,000 phrases",
        ),
        ("{name: liver, terms: [a], concepts: [{name: cyst}]}", "concept 'liver'.*'terms' belongs on a leaf"),
        ("{name: liver, concepts: [{name: cyst, kind: size}]}", "concept 'cyst', key 'kind'"),
        ("{name: cyst}, {name: cyst}", "concept 'cyst', key 'name': used 2 times"),
        ("{name: size, kind: numerical, describes: cist}, {name: cyst}", "'size', key 'describes'.*'cyst'"),
        ("{name: size, kind: numerical, range: [9, 1]}", "concept 'size'.*'range'"),
        ("{name: id}", "concept 'id'.*reserved"),
        ("{kind: text}", "key 'concepts.1.name'"),
    ],
)
def test_errors_name_the_file_concept_and_key(tmp_path, concept, message):
    path = tmp_path / "mine.yaml"
    path.write_text(f"name: mine\nconcepts: [{concept}]\n")
    with pytest.raises(InputError, match=f"mine.yaml.*{message}"):
        Schema.load(path)


def test_chest_schema_has_nineteen_image_concepts_and_six_other_fields():
    schema = Schema.load("chest_xray")
    assert (len(schema.visible), len(schema.leaves)) == (19, 25)
    assert sum(concept.kind == "presence" for concept in schema.visible) == 6
    assert all(concept.description for concept in schema.leaves)


def test_unknown_names_get_a_suggestion():
    with pytest.raises(InputError, match="Did you mean 'chest_xray'"):
        Schema.load("chest-xray")
    with pytest.raises(InputError, match="Did you mean 'fracture'"):
        Schema.load("chest_xray")["fractures"]


@pytest.mark.parametrize(
    "term", ["no", "off", "true", "null", "1.0", "1.10", "007", "1e3", "2024-03-31", "12:30"]
)
def test_a_term_stays_the_word_that_was_typed(tmp_path, term):
    (tmp_path / "s.yaml").write_text(
        "name: a\nconcepts:\n"
        f"- {{name: b, kind: categorical, terms: [{term}], values: {{{term}: }}, visible: false}}"
    )
    leaf = Schema.load(tmp_path / "s.yaml")["b"]
    assert (leaf.terms, leaf.values, leaf.visible) == ([term], {term: []}, False)


def test_a_key_left_empty_or_null_is_unset(tmp_path):
    (tmp_path / "s.yaml").write_text(
        "name:\xa0a\ndescription:\nconcepts: [{name: b, terms: , range: null, unit: null}]"
    )
    assert Schema.load(tmp_path / "s.yaml") == Schema(name="a", concepts=[Concept(name="b")])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no keys"),
        ("name: ä\nconcepts:\n\t- name: b", "line 3.*not tabs"),
        ("name: a\nname: b", "line 2.*duplicate key 'name'"),
        ("name: !!python/name:os.getcwd", "line 1: not valid YAML"),
        (
            "name: a\nconcepts:\n- name: b\n  terms: cyst, mass",
            r"concept 'b', key 'terms'.*\[first, second\]",
        ),
        ("name: a\nconcepts: [{name: b, concepts: [{name: c, prompts: {ABSENT: d}}]}]", "'c'.*mean 'absent'"),
    ],
)
def test_a_fault_in_the_file_is_named(tmp_path, text, message):
    (tmp_path / "s.yaml").write_text(text, "utf-8")
    with pytest.raises(InputError, match=rf"s\.yaml.*{message}"):
        Schema.load(tmp_path / "s.yaml")


AWKWARD = [
    "no",
    "007",
    "1.50",
    "null",
    "~",
    "<<",
    "=1+1",
    "a: b",
    "*itis",
    "Ödem",
    "气胸",
    "#1",
    "a|b + c",
    "'",
    '"',
]
AWKWARD += [
    "</select>",
    "<script>",
    "&amp;",
    "a\tb",
    "a\r\nb",
    "a\x0cb",
    "a\x85b",
    "a\xa0b",
    "a  b",
    "\ufffe",
    "😀",
]


def random_concept(rng, name, depth=0):
    named = {"name": name + rng.choice(AWKWARD), "description": rng.choice(["", *AWKWARD])}
    if depth < 2 and rng.random() < 0.3:
        return Concept(**named, concepts=[random_concept(rng, f"{name}{n}_", depth + 1) for n in range(2)])

    def words():
        return rng.sample(AWKWARD, 2)

    def terms():
        return rng.choice([[], words(), {"en": words(), "no": words()}])

    kind, keys = rng.choice(
        [
            ("graded", {"anatomy": terms(), "weak_terms": terms(), "prompts": {"absent": terms()}}),
            ("presence", {"exclusions": terms()}),
            ("categorical", {"values": {word: terms() for word in words()}}),
            ("numerical", {"unit": rng.choice(AWKWARD), "range": (1e-7, 1e20)}),
            ("text", {"sections": terms(), "support": 3}),
        ]
    )
    return Concept(**named, kind=kind, terms=terms(), visible=rng.choice([None, True, False]), **keys)


@pytest.mark.parametrize(("name", "save"), [("s.yaml", Schema.save), ("s.html", write_mrrt)])
def test_saving_and_loading_changes_nothing(tmp_path, name, save):
    for rng in map(random.Random, range(60)):
        schema = Schema(
            name=rng.choice(AWKWARD),
            description=rng.choice(AWKWARD),
            language=rng.choice(["no", "en-gb"]),
            concepts=[random_concept(rng, f"c{n}_") for n in range(4)],
        )
        save(schema, tmp_path / name)
        assert Schema.load(tmp_path / name) == schema
