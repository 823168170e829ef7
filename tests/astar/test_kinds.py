import json

import pandas as pd
import pytest

import conceptkit as ck
from benchmarks.astar_chinese import KINDS, reports
from conceptkit.astar.corpus.kinds import find_kinds
from conceptkit.core.reports import Report
from tests.astar.corpora import abdomen

KNEE = "FINDINGS: {} medial meniscal tear. The cruciate ligaments are intact. Baker cyst of {} mm."


@pytest.fixture
def archive(tmp_path):
    rows = [{"id": row["id"], "report": row["report"], "exam": "US abdomen"} for row in abdomen(30)]
    rows += [
        {
            "id": f"k{n}",
            "report": KNEE.format(["No", "Small"][n % 2], n + 5),
            "exam": ["MR Knee", "mr/knee"][n % 2],
        }
        for n in range(14)
    ]
    rows += [{"id": "odd", "report": "The orbits are normal. No retinal detachment.", "exam": "../CT orbit"}]
    pd.DataFrame(rows).to_csv(tmp_path / "archive.csv", index=False)
    return tmp_path / "archive.csv"


@pytest.mark.parametrize(
    ("option", "folders"), [((), ("abdomen", "knee")), (("--kind-column", "exam"), ("us_abdomen", "mr_knee"))]
)
def test_each_kind_with_enough_reports_gets_a_template_of_its_own(cli, archive, tmp_path, option, folders):
    out = tmp_path / "out"
    assert cli("induce", archive, *option, "--out", out)[0] == 0
    went = pd.read_csv(out / "kinds.csv", dtype=str, keep_default_na=False)["folder"]
    assert went.tolist() == [folders[0]] * 30 + [folders[1]] * 14 + [""]
    belly, knee, whole = (
        {leaf.name for leaf in ck.Schema.load(out / name / "schema.yaml").leaves} for name in (*folders, "")
    )
    assert "gallstone" in belly - knee
    assert "meniscal_tear" in knee - belly
    assert {"gallstone", "meniscal_tear"} <= whole
    assert "several kinds" in json.loads((out / "run.json").read_text())["warnings"][0]
    assert ck.diff(out / folders[1], out / folders[1] / "template.html").empty


def test_a_missing_kind_column_is_refused_by_name(cli, archive, tmp_path):
    status, printed = cli("induce", archive, "--kind-column", "modality", "--out", tmp_path / "out")
    assert status == 2
    assert "modality" in printed
    with pytest.raises(ck.InputError, match="Name a folder"):
        ck.induce(archive, kind_column="exam")


def test_chinese_reports_are_parted_by_organ_whatever_their_style_and_order():
    table = pd.concat([reports(kind, 30).assign(organ=kind.split("_")[0]) for kind in KINDS])
    archive = [Report(row.id, {"report": row.report}) for row in table[["id", "report"]].itertuples()]
    kinds = find_kinds(archive, "zh", 10)
    pairs = set(zip(table["organ"], table["id"].map(kinds), strict=True))
    assert len(pairs) == len(set(kinds.values())) == table["organ"].nunique()
    assert find_kinds(archive[::-1], "zh", 10) == kinds
