import pytest

from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.lesions import lesion_table
from conceptkit.structuring.rule_reader import RuleReader

MARGIN = {"name": "margin", "kind": "categorical", "describes": "nodule", "values": ["smooth", "irregular"]}
SIDE = {"name": "side", "kind": "categorical", "describes": "nodule", "values": ["left", "right"]}
NODULES = Schema.model_validate({"name": "nodules", "concepts": [{"name": "nodule"}, MARGIN, SIDE]})
READER = RuleReader(NODULES)


def lesions(text, reader=READER):
    found = reader.lesions(Report("1", {"report": text}))
    assert all(text[lesion.start : lesion.end] == lesion.text for lesion in found)
    assert [lesion.lesion for lesion in found] == list(range(1, len(found) + 1))
    return found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "A 6 mm nodule in the right apex and a 12 x 9 mm nodule in the left lower lobe. "
            "IMPRESSION: Two nodules, the larger 12 mm.",
            [("right", "right apex", 6), ("left", "left lower lobe", 12)],
        ),
        (
            "Two nodules measuring 4 mm and 7 mm in the right lower lobe.",
            [("right", "right lower lobe", 4), ("right", "right lower lobe", 7)],
        ),
        (
            "Nodules in both lungs. The largest, in the lingula on the left, is 9 mm.",
            [("left", "lingula", 9)],
        ),
        ("Two 5 mm nodules.", [("", "", 5), ("", "", 5)]),
        ("A 4 mm nodule on the left and another of 9 mm on the right.", [("left", "", 4), ("right", "", 9)]),
        ("The 8 mm left nodule has resolved. New 5 mm right nodule.", [("right", "", 5)]),
        ("A left nodule now measures 11 mm, previously 7 mm. No other nodules.", [("left", "", 11)]),
        ("A 9 mm nodule in the upper quadrant, reaching to the nipple.", [("", "upper quadrant", 9)]),
        ("Right 7 mm nodule.\nADDENDUM: The nodule is a nipple shadow.", []),
        ("HISTORY: 7 mm nodule.\nFINDINGS: No nodule.", []),
    ],
)
def test_each_lesion_has_its_own_side_place_and_size(text, expected):
    assert [(lesion.side, lesion.place, lesion.size_mm) for lesion in lesions(text)] == expected


def test_a_thyroid_nodule_has_what_its_score_needs():
    first, second = lesions(
        "Right lobe: 1.4 cm solid hypoechoic nodule, taller than wide, with punctate echogenic foci. "
        "Its margin is irregular. A second nodule in the isthmus measures 8 mm and is spongiform."
    )
    assert first.descriptors == {
        "composition": "solid",
        "echogenic foci": "punctate echogenic foci",
        "echogenicity": "hypoechoic",
        "margin": "irregular",
        "orientation": "not parallel",
    }
    assert (second.place, second.size_mm, second.descriptors) == ("isthmus", 8, {"composition": "spongiform"})


def test_chinese_lesions_stay_apart():
    schema = Schema.model_validate({"name": "thyroid", "language": "zh", "concepts": [{"name": "nodule"}]})
    text = "右叶见一低回声结节，大小约1.2×0.8cm，边界不清；左叶见一囊性结节，大小约0.5×0.3cm，边界清晰。"
    assert [
        (row.side, row.size_mm, row.descriptors["margin"]) for row in lesions(text, RuleReader(schema))
    ] == [
        ("right", 12, "indistinct"),
        ("left", 5, "circumscribed"),
    ]


def test_an_interpretation_is_no_second_lesion_and_takes_no_descriptor():
    text = "An opacity with spiculated margin in the inner and outer quadrant suggests a malignant lesion."
    [lesion] = lesions(text, RuleReader(Schema.load("mammography")))
    assert (lesion.place, lesion.descriptors) == ("inner and outer quadrant", {"margin": "spiculated"})


def test_a_named_margin_stays_with_its_lesion():
    text = "A well-defined opacity with spiculated margins in the outer quadrant causing distortion."
    assert lesions(text, RuleReader(Schema.load("mammography")))[0].descriptors == {"margin": "spiculated"}


def test_the_table_has_a_column_for_each_attribute():
    table = lesion_table(lesions("Smooth RUL nodule. Irregular LLL nodule."), NODULES)
    assert table[["margin.value", "side.value"]].values.tolist() == [
        ["smooth", "right"],
        ["irregular", "left"],
    ]
