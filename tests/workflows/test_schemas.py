import pytest

import conceptkit as ck
from conceptkit.core.resources import TEMPLATES
from conceptkit.core.schema.mrrt_export import write_mrrt


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_starter_reads_reports_as_its_comments_say(cli, tmp_path):
    assert cli("schema", "new", "mine/knee.yaml")[0] == 0
    reports = ["Meniscus tear. Trace joint fluid.", "No meniscus tear. Pleural effusion.", "A 2 cm cyst."]
    (tmp_path / "reports.csv").write_text(
        "\n".join(["id,text", *(f"{n},{one}" for n, one in enumerate(reports))])
    )
    status, printed = cli("schema", "check", "mine/knee.yaml", "reports.csv", "--text-column", "text")
    rows = [line.split() for line in printed.splitlines()]
    assert status == 0
    assert ["meniscus_tear", "1", "0", "1", "1"] in rows
    assert ["joint_effusion", "1", "0", "0", "2"] in rows
    assert "Never found: acl, prosthesis." in printed
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mine", "reports.csv"]


def test_a_copy_keeps_its_comments_and_nothing_is_overwritten(cli, tmp_path):
    original = (TEMPLATES / "schemas" / "chest_xray.yaml").read_bytes()
    assert cli("schema", "new", "chest.yaml", "--like", "chest_xray")[0] == 0
    status, printed = cli("schema", "new", "chest.yaml")
    assert (status, (tmp_path / "chest.yaml").read_bytes()) == (2, original)
    assert "already exists" in printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["new", "chest_xray"], ".yaml"),
        (["new", "a.yaml", "--like", "chest-xray"], "Did you mean 'chest_xray'"),
        (["new", "a.yaml", "reports.csv"], "schema check"),
        (["show", "absent.yaml"], "absent.yaml"),
    ],
)
def test_a_wrong_call_writes_nothing(cli, tmp_path, arguments, cause):
    status, printed = cli("schema", *arguments)
    assert (status, cause in printed, list(tmp_path.iterdir())) == (2, True, [])


def test_a_fault_is_named_with_its_file_and_place(cli, tmp_path):
    (tmp_path / "knee.yaml").write_text("name: knee\nconcepts:\n  - name: tear\n    term: [rupture]\n")
    status, printed = cli("schema", "check", "knee.yaml")
    assert status == 2
    assert all(part in printed for part in ("knee.yaml", "'tear'", "Did you mean 'terms'"))


def test_the_tree_shows_groups_kinds_and_values(tmp_path):
    side = {"name": "side", "kind": "categorical", "describes": "tear", "values": ["left", "right"]}
    concepts = [
        {"name": "menisci", "concepts": [{"name": "tear", "terms": list("abcdef")}, side]},
        {"name": "cyst"},
    ]
    (tmp_path / "run" / "model").mkdir(parents=True)
    ck.Schema.load({"name": "knee", "concepts": concepts}).save("run/model/schema.yaml")
    assert ck.schema_tree("run").splitlines() == [
        "knee (en)",
        "|-- menisci",
        "|   |-- tear  [graded]  a, b, c, d and 2 more",
        "|   `-- side  [categorical of tear]  left, right",
        "`-- cyst  [graded]",
    ]


def test_an_mrrt_template_is_shown_and_becomes_yaml(cli, tmp_path):
    schema = ck.Schema.load("breast_ultrasound")
    write_mrrt(schema, tmp_path / "template.html")
    status, printed = cli("schema", "show", "template.html")
    assert status == 0
    assert all(f"-- {leaf.name}  [" in printed for leaf in schema.leaves)
    assert cli("schema", "new", "mine.yaml", "--like", "template.html")[0] == 0
    assert ck.Schema.load("mine.yaml") == ck.Schema.load("template.html")


def test_show_says_what_the_vocabulary_added(cli, tmp_path):
    (tmp_path / "head.yaml").write_text("name: head\nconcepts: [{name: hemorrhage}]")
    assert "SAH" in cli("schema", "show", "head.yaml")[1]
    (tmp_path / "head.yaml").write_text("name: head\nvocabulary: false\nconcepts: [{name: hemorrhage}]")
    assert "vocabulary" not in cli("schema", "show", "head.yaml")[1]
