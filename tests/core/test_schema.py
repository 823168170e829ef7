import random

import pytest

from conceptkit.core.errors import InputError
from conceptkit.core.schema import Concept, Schema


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


def random_concept(rng, name, depth=0):
    if depth < 2 and rng.random() < 0.3:
        return Concept(name=name, concepts=[random_concept(rng, f"{name}_{n}", depth + 1) for n in range(2)])

    def words():
        return rng.sample(["no", "007", "1.50", "null", "a: b", "*itis", "Ödem", "气胸", "#1", "a|b + c"], 2)

    def terms():
        return rng.choice([[], words(), {"en": words(), "no": words()}])

    kind, keys = rng.choice(
        [
            ("graded", {"anatomy": terms(), "weak_terms": terms(), "prompts": {"absent": terms()}}),
            ("presence", {"exclusions": terms()}),
            ("categorical", {"values": {word: terms() for word in words()}}),
            ("numerical", {"unit": "%"}),
            ("text", {"sections": terms()}),
        ]
    )
    return Concept(name=name, kind=kind, terms=terms(), visible=rng.choice([None, True, False]), **keys)


@pytest.mark.parametrize("seed", range(15))
def test_saving_and_loading_changes_nothing(tmp_path, seed):
    rng = random.Random(seed)
    schema = Schema(name="any", concepts=[random_concept(rng, f"c{n}") for n in range(4)])
    schema.save(tmp_path / "schema.yaml")
    assert Schema.load(tmp_path / "schema.yaml") == schema
