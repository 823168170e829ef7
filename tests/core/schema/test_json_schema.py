from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.schema.json_schema import json_schema


def test_groups_are_objects_and_each_kind_has_its_type():
    fields = [
        Concept(name="cyst"),
        Concept(name="side", kind="categorical", values=["left", "right"]),
        Concept(name="size", kind="numerical", unit="mm"),
    ]
    schema = Schema(
        name="t", concepts=[Concept(name="kidney", concepts=fields), Concept(name="kidney", kind="text")]
    )
    top = json_schema(schema)["properties"]
    inner = top["kidney_group"]["properties"]
    assert top["kidney"]["type"] == "string"
    assert inner["cyst"]["enum"] == ["absent", "uncertain", "present"]
    assert inner["side"]["items"] == {"enum": ["left", "right"]}
    assert inner["size"] == {"title": "size (mm)", "type": "number"}
