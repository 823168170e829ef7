import random
import re

import pytest

from conceptkit import Concept, Schema
from conceptkit.core.reports import Report
from conceptkit.core.schema.findings import findings_frame, status_table
from conceptkit.structuring.drafts import Conclusion, DraftWriter
from conceptkit.structuring.rule_reader import RuleReader

KNEE = Schema(name="knee", concepts=[Concept(name="joint_effusion"), Concept(name="acl", anatomy=["ACL"])])
SCHEMAS = [
    *(Schema.load("chest_xray").model_copy(update={"language": code}) for code in ("en", "de", "fr", "zh")),
    Schema.load("mammography"),
    Schema.load("breast_ultrasound"),
    KNEE,
]


@pytest.mark.parametrize("schema", SCHEMAS, ids=lambda schema: f"{schema.name}-{schema.language}")
def test_reading_a_draft_gives_its_statuses_back(schema):
    writer, reader, draw = DraftWriter(schema), RuleReader(schema), random.Random(0)
    names = [leaf.name for leaf in schema.visible]
    for _ in range(40):
        statuses = draw.choices(["present", "uncertain", "absent", ""], k=len(names))
        draft = writer.write(
            Conclusion(name, status, draw.random() ** 3 / 2, draw.choice(["", "left", "right", "both"]))
            for name, status in zip(names, statuses, strict=True)
        )
        read = status_table(findings_frame(reader.findings(Report("1", {"report": draft}))), ["1"], names)
        assert read.loc["1"].to_dict() == dict(zip(names, statuses, strict=True)), draft
        assert not re.search(r"\d", re.sub(r"\([\d.]+%\)", "", draft))


def test_an_organ_is_not_called_normal_beside_a_finding_in_it():
    writer = DraftWriter(Schema.load("chest_xray"))
    normal = Conclusion("bones_other", "absent", 0.1)
    assert writer.write([normal]).startswith("Normal")
    assert writer.write([normal, Conclusion("fracture", "present", 0.8)]).startswith(
        "Fracture. Otherwise normal"
    )
