import json

import pandas as pd
import pytest

import conceptkit as ck
from conceptkit.core.runs.run import Run
from conceptkit.study.job import Job
from conceptkit.study.study import Study

TABLE = pd.DataFrame(
    {
        "report": ["Small effusion.", "No effusion.", "Large\neffusion.", "Clear lungs.", "Pneumothorax."]
        * 2,
        "effusion": [1, 0, 1, 0, 0] * 2,
        "pneumothorax": [0, 0, 0, 0, 1] * 2,
    }
)
SORTED = TABLE.sort_values("report")
QUICK = {"replicates": 0}


def schema(*names):
    return ck.Schema(name="chest", concepts=[ck.Concept(name=name) for name in names])


@pytest.fixture(params=["frame", "run", "run without digests", "lone file"])
def findings(request, tmp_path):
    frame = ck.structure(TABLE, schema("effusion"), tmp_path / "run")
    if request.param == "run without digests":
        (tmp_path / "run/digests.csv").unlink()
    if request.param == "lone file":
        return (tmp_path / "run/findings.csv").copy(tmp_path / "lone.csv")
    return frame if request.param == "frame" else tmp_path / "run"


def taken_over(table, findings, *concepts):
    return Study.of_table(Run("train", None, {}), Job(), table, schema(*concepts), findings).findings


def test_findings_never_land_on_other_reports(findings):
    assert len(taken_over(TABLE, findings, "effusion")) == 6
    for table in (SORTED, SORTED.assign(id=range(1, 11))):
        with pytest.raises(ck.InputError, match="not the ones that the findings were made from"):
            taken_over(table, findings, "effusion")
        with pytest.raises(ck.InputError, match="not the ones that the findings were made from"):
            ck.evaluate(findings, table)


def test_a_table_that_was_only_saved_again_is_accepted(findings):
    saved = TABLE.assign(id=range(1, 11), report=TABLE["report"].str.replace("\n", "\r\n") + " ")
    for table in (
        saved.sort_values("report"),
        saved.rename(columns={"report": "REPORT"}),
        saved[["id", "effusion"]],
    ):
        metrics = ck.evaluate(findings, table, settings=QUICK)
        assert set(metrics.query("metric == 'f1'")["value"]) == {1}


def test_an_addendum_is_noticed():
    findings = ck.structure(TABLE, schema("effusion"))
    with pytest.raises(ck.InputError, match="2 of its reports, the first with id '4'"):
        taken_over(TABLE.replace("Clear lungs.", "Clear lungs. Addendum: effusion."), findings, "effusion")


def test_two_readers_must_have_read_the_same_reports():
    with pytest.raises(ck.InputError, match="not the ones"):
        ck.evaluate(*(ck.structure(table, schema("effusion")) for table in (TABLE, SORTED)))


def test_a_concept_that_was_not_looked_for_is_not_negative(tmp_path):
    both, run = schema("effusion", "pneumothorax"), tmp_path / "run"
    ck.structure(TABLE, schema("effusion"), run)
    with pytest.raises(ck.InputError, match="lacks pneumothorax"):
        taken_over(TABLE, run, "effusion", "pneumothorax")
    for name, truth in {"labels": TABLE, "reader": ck.structure(TABLE, both)}.items():
        metrics = ck.evaluate(run, truth, schema=both, out=tmp_path / name, settings=QUICK)
        assert "pneumothorax" not in set(metrics["concept"])
        [warning] = json.loads((tmp_path / name / "run.json").read_text())["warnings"]
        assert warning.endswith("lacks them: pneumothorax.")
