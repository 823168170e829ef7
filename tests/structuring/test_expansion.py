import pytest

from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import STATUSES
from conceptkit.core.schema.mrrt_export import write_mrrt
from conceptkit.structuring.expansion import expand
from conceptkit.structuring.rule_reader import RuleReader
from conceptkit.structuring.vocabulary import load_vocabulary


def schema_of(*concepts, **keys):
    concepts = [{"name": concept} if isinstance(concept, str) else concept for concept in concepts]
    return Schema.load({"name": "test", "concepts": concepts, **keys})


def read(schema, text):
    findings = RuleReader(schema).findings(Report("1", {"report": text}))
    findings.sort(key=lambda finding: STATUSES.index(finding.status))
    return {finding.concept: finding.value or finding.status for finding in findings}


@pytest.mark.parametrize(
    ("name", "language", "text", "status"),
    [
        ("hemorrhage", "en", "Thin subdural haematoma on the left.", "present"),
        ("hemorrhage", "en", "Diffuse SAH.", "present"),
        ("hemorrhage", "en", "No epidural hematoma. There is subarachnoid blood.", "present"),
        ("hemorrhage", "en", "No SDH.", "absent"),
        ("subdural_hematoma", "en", "Subarachnoid hemorrhage.", None),
        ("mass", "en", "A frontal meningioma.", "present"),
        ("mass", "en", "There is local mass effect.", None),
        ("hydrocephalus", "en", "Mild ventriculomegaly.", "uncertain"),
        ("gallstone", "en", "Two calculi within the gallbladder.", "present"),
        ("gallstone", "en", "Two calculi within the kidney.", None),
        ("liver_mass", "en", "A large hepatic tumour.", "present"),
        ("liver_mass", "en", "Multifocal HCC.", "present"),
        ("liver_mass", "en", "A renal tumour.", None),
        ("ich", "en", "A subdural hematoma.", "present"),
        ("goiter", "en", "The thyroid gland is diffusely enlarged.", "present"),
        ("goiter", "en", "The thyroid gland is not enlarged.", "absent"),
        ("goiter", "en", "The thyroid is normal, and the heart is enlarged.", None),
        ("goiter", "de", "Die Schilddrüse ist vergrößert.", "present"),
        ("carotid_stenosis", "en", "70% narrowing of the proximal right ICA.", "present"),
        ("acl_tear", "en", "The anterior cruciate ligament is completely disrupted.", "present"),
        ("cholecystitis", "en", "Thick-walled gallbladder.", "uncertain"),
        ("hydrocephalus", "en", "Ex vacuo dilatation of the left lateral ventricle.", None),
        ("hydrocephalus", "en", "The left ventricle appears dilated.", None),
        ("free_fluid", "en", "Free dependent fluid.", "present"),
        ("glioma", "en", "A pilocytic astrocytoma.", "present"),
        ("glioblastoma", "en", "A pilocytic astrocytoma.", None),
        ("glioblastoma", "en", "Recurrent GBM.", "present"),
        ("crohn_disease", "en", "Ulcerative colitis.", None),
        ("pontine_infarct", "en", "An infarct in the left pons.", "present"),
        ("pontine_infarct", "en", "A thalamic infarct.", None),
        ("supraspinatus_tear", "en", "The supraspinatus is ruptured.", "present"),
        ("supraspinatus_tear", "en", "The subscapularis is ruptured.", None),
        ("mcl_injury", "en", "A sprain of the medial collateral ligament.", "present"),
        ("mcl_injury", "en", "A sprain of the lateral collateral ligament.", None),
        ("acute_infarct", "en", "An acute ischemic stroke.", "present"),
        ("liver_disease", "en", "The liver is cirrhotic.", "present"),
        ("liver_disease", "en", "Signs of chronic liver disease.", "present"),
        ("liver_disease", "en", "The liver is normal.", "absent"),
        ("spiculated", "en", "A mass with speculated margins.", "present"),
        ("pleural_effusion", "de", "Kein Pleuraerguss.", "absent"),
        ("spiculated", "en", "It is speculated that this is a scar.", None),
        ("mass", "fr", "Effet de masse sur le ventricule.", None),
        ("nodule", "de", "Mehrere Lymphknoten.", None),
        ("fracture", "de", "Leistenbruch rechts.", None),
        ("hernia", "de", "Leistenbruch rechts.", "present"),
        ("hernia", "fr", "Hernie discale L4-L5.", None),
        ("nodule", "zh", "坐骨结节显示。", None),
        ("gallstone", "fr", "Lithiase vésiculaire.", "present"),
        ("hepatic_steatosis", "zh", "中度脂肪肝。", "present"),
        ("脑出血", "zh", "左侧脑内血肿。", "present"),
    ],
)
def test_a_bare_name_finds_its_synonyms_and_kinds(name, language, text, status):
    assert read(schema_of(name, language=language), text).get(name) == status


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mixed fatty and glandular tissue, ACR C.", {"moderate_density": "present"}),
        ("Breast composition: ACR-B.", {"low_density": "present"}),
        ("Enlarged axillary lymph nodes. Axillary adenopathy.", {}),
        ("A small intramammary lymph node with a fatty hilum.", {"lymph_node": "present"}),
    ],
)
def test_the_mammography_schema_reads_density_and_nodes(text, expected):
    assert read(Schema.load("mammography"), text) == expected


def test_a_kind_counts_for_its_own_concept_and_the_broader_one():
    schema = schema_of("hemorrhage", "subdural_hematoma")
    assert read(schema, "Subdural hematoma.") == {"hemorrhage": "present", "subdural_hematoma": "present"}


def test_the_schema_has_the_last_word():
    schema = schema_of(
        {"name": "effusion", "exclusions": ["pleural effusion"]},
        {"name": "fracture", "weak_terms": ["compression deformity"]},
        {"name": "emphysema", "terms": ["hyperinflation"]},
    )
    assert read(schema, "Hydrothorax. Compression deformity. Hyperexpansion. Hyperinflation.") == {
        "fracture": "uncertain",
        "emphysema": "present",
    }


def test_values_get_the_words_of_the_property_that_fits():
    shape = {
        "name": "shape",
        "kind": "categorical",
        "describes": "nodule",
        "values": ["regular", "irregular"],
    }
    echo = shape | {"name": "echo", "values": ["hypoechoic", "hyperechoic"]}
    schema = schema_of("nodule", shape, echo, language="zh")
    assert read(schema, "低回声结节形态欠规整。") == {
        "nodule": "present",
        "shape": "irregular",
        "echo": "hypoechoic",
    }


def test_it_can_be_turned_off_and_stays_off(tmp_path):
    schema = schema_of("hemorrhage", vocabulary=False)
    schema.save(tmp_path / "off.yaml")
    write_mrrt(schema, tmp_path / "off.html")
    for file in ("off.yaml", "off.html"):
        assert read(Schema.load(tmp_path / file), "Subdural hematoma.") == {}


def test_any_entry_as_a_concept_finds_itself_in_a_valid_schema():
    names = [entry.name for entry in load_vocabulary().entries if entry.kind == "finding"][::7]
    schema = schema_of(*names)
    Schema.load(expand(schema, "en").model_dump())
    reader = RuleReader(schema)
    for name in names:
        assert name in {found.concept for found in reader.findings(Report("1", {"report": f"{name}."}))}


def test_an_organ_is_present_only_when_abnormal():
    schema = schema_of("liver")
    texts = ["The liver was imaged.", "Normal liver.", "Cirrhosis.", "A cyst in the liver.", "A renal cyst."]
    assert [read(schema, text).get("liver") for text in texts] == [None, "absent", "present", "present", None]


def test_a_schema_of_one_region_takes_no_kinds_from_another():
    for schema in (schema_of("infarct", name="head_ct"), schema_of("infarct", "hydrocephalus", "glioma")):
        assert (read(schema, "Old lacune."), read(schema, "Old MI.")) == ({"infarct": "present"}, {})
    assert read(schema_of("infarct"), "Old MI.") == {"infarct": "present"}


def test_in_its_own_region_a_finding_may_go_by_its_short_name():
    chest, abdomen = (schema_of("pleural_effusion", name=name) for name in ("chest", "abdomen"))
    assert read(chest, "Small left effusion.") == {"pleural_effusion": "present"}
    assert read(chest, "Pericardial effusion.") == read(abdomen, "Small effusion.") == {}
