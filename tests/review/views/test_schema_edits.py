import random
from itertools import batched

import pytest

import conceptkit as ck
from conceptkit.review.views.schema_edits import Edit, edited

SIDE = {"name": "side", "kind": "categorical", "values": ["left", "right"], "describes": "effusion"}
SCHEMA = ck.Schema(
    name="knee",
    concepts=[
        {"name": "joint", "concepts": [{"name": "effusion", "terms": {"de": ["Erguss"]}}, SIDE]},
        {"name": "fluid", "terms": ["hydrops"]},
        {"name": "bone", "concepts": [{"name": "fracture"}]},
    ],
)


def edit(action, path, to=""):
    return edited(SCHEMA, [Edit(action=action, path=path.split("/"), to=to.split("/") if to else [])])


def read(schema, text):
    return set(map(tuple, ck.structure([text], schema)[["concept", "value"]].to_numpy()))


def test_a_renamed_or_merged_field_reads_what_it_read_and_keeps_its_attributes():
    renamed = edit("rename", "joint/effusion", "swollen joint")
    assert read(renamed, "Left effusion.") == {("swollen_joint", ""), ("side", "left")}
    merged = edit("merge", "joint/effusion", "fluid")
    assert (
        read(merged, "Left effusion.") == read(merged, "Left hydrops.") == {("fluid", ""), ("side", "left")}
    )
    assert "Erguss" in merged["fluid"].terms["de"]


def test_attributes_and_empty_groups_go_with_their_field():
    assert [node.name for node in edit("drop", "joint/effusion").concepts] == ["fluid", "bone"]
    moved = edit("move", "bone/fracture", "joint/recent injury")
    assert [above for above, leaf in moved.walk() if leaf.name == "fracture"] == [("joint", "recent_injury")]
    assert len(moved.concepts) == 2


@pytest.mark.parametrize(
    ("action", "path", "to", "complaint"),
    [
        ("rename", "fluid", "fracture", "is taken"),
        ("rename", "fluid", "id", "reserved"),
        ("merge", "joint/side", "fluid", "differ in 'kind'"),
        ("merge", "fluid", "fluid", "another field"),
        ("move", "joint", "joint/inner", "into itself"),
        ("move", "bone", "fluid", "not a group"),
    ],
)
def test_an_edit_that_would_break_the_schema_is_refused(action, path, to, complaint):
    with pytest.raises(ck.InputError, match=complaint):
        edit(action, path, to)


def test_no_series_of_moves_and_renames_loses_a_field():
    draw, schema, accepted = random.Random(0), ck.Schema.load("chest_xray"), 0
    count = len(schema.leaves)
    for _ in range(60):
        paths = [[*above, leaf.name] for above, leaf in schema.walk()]
        path, other = (one[: draw.randint(1, len(one))] for one in draw.sample(paths, 2))
        action, to = draw.choice(
            [("move", other[:-1]), ("move", other), ("rename", [f"name{draw.randrange(9)}"])]
        )
        try:
            schema = edited(schema, [Edit(action=action, path=path, to=to)])
        except ck.InputError:
            continue
        accepted += 1
        assert len(schema.leaves) == count
    assert accepted > 20


def test_edits_neither_invent_nor_erase_findings():
    concepts = [
        {"name": "liver", "anatomy": ["liver"]},
        {"name": "effusion", "exclusions": ["pericardial effusion"]},
        {"name": "pericardial_effusion"},
    ]
    schema = ck.Schema(name="s", concepts=concepts)
    rename = Edit(action="rename", path=["liver"], to=["hepar"])
    schema = edited(schema, [rename, Edit(action="merge", path=["pericardial_effusion"], to=["effusion"])])
    findings = ck.structure(["The liver is seen.", "Small pericardial effusion."], schema)
    assert findings[["id", "concept"]].to_numpy().tolist() == [["2", "effusion"]]


def test_attributes_stay_beside_their_field_and_under_its_name_through_any_edits():
    def with_attributes(name, values):
        side = SIDE | {"name": f"{name}_side", "describes": name, "values": values}
        return [{"name": name}, side, {"name": f"{name}_size", "kind": "numerical", "describes": name}]

    groups = [
        {"name": f"group{n}", "concepts": with_attributes(f"field{n}", ["left", f"side{n}"])}
        for n in range(5)
    ]
    draw, schema = random.Random(0), ck.Schema(name="s", concepts=groups)
    for step, action in enumerate(["move", "rename", "merge"] * 4):
        one, other = draw.sample(
            [[*above, leaf.name] for above, leaf in schema.walk() if not leaf.describes], 2
        )
        to = {"move": other[:-1], "rename": [f"name {step}"], "merge": other[-1:]}[action]
        schema = edited(schema, [Edit(action=action, path=one, to=to, with_attributes=True)])
        for (above, field), *attributes in batched(schema.walk(), 3):
            expected = [(above, f"{field.name}_{what}", field.name) for what in ("side", "size")]
            assert [(place, leaf.name, leaf.describes) for place, leaf in attributes] == expected
    assert len(schema.leaves) == 3 and len(schema.leaves[1].values) == 6
