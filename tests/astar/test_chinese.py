import pytest

from benchmarks.astar_chinese import recovery, reports
from conceptkit.astar.module import ASTAR
from conceptkit.core.reports import Report
from conceptkit.structuring.rule_reader import RuleReader

TRAIN = reports("thyroid_ultrasound", 120)


def induce(towers, **settings):
    texts = [Report(row.id, {"report": row.report}) for row in TRAIN[["id", "report"]].itertuples()]
    return ASTAR(settings, "zh", towers=towers).induce(texts).schema


@pytest.fixture(scope="module")
def schema(towers):
    return induce(towers)


def test_no_field_is_a_scrap_or_a_doctor_and_an_operation_is_no_implant(schema):
    groups = {leaf.name: path for path, leaf in schema.walk()}
    assert min(map(len, groups)) > 1
    assert not any(name in schema.model_dump_json() for name in ("王伟", "李娜", "高峰", "白云"))
    assert [path for name, path in groups.items() if "切除" in name] == [("手术史",)]


def test_a_nodule_is_described_as_the_report_says(schema):
    text = "右叶大小如常，左叶可见一囊实性结节，边界欠清晰，形态欠规整。"
    found = RuleReader(schema).findings(Report("1", {"report": text}))
    values = {one.concept: one.value for one in found if one.value and one.concept.startswith("结节")}
    assert values == {"结节侧别": "左", "结节成分": "囊实性", "结节边界": "不清", "结节形态": "不规则"}


def test_a_finding_is_still_found_where_a_grade_parts_it_from_its_organ(towers):
    train, test = reports("abdominal_ultrasound", 40), reports("abdominal_ultrasound", 20, seed=1)
    texts = [Report(row.id, {"report": row.report}) for row in train[["id", "report"]].itertuples()]
    scores = recovery(ASTAR(language="zh", towers=towers).induce(texts).schema, train, test)
    assert scores["hydronephrosis=present"] == ("肾积水", 1)


def test_without_the_vocabulary_the_corpus_still_gives_the_nodule_and_its_attributes(towers):
    scores = recovery(induce(towers, vocabulary=False), TRAIN, reports("thyroid_ultrasound", 40, seed=1))
    for value in ("nodule=present", "shape=irregular", "margin=unclear", "composition=mixed"):
        assert scores[value][1] > 0.8, value
