import json

import pandas as pd
import pytest

import conceptkit as ck
from conceptkit.workflows.diff import diff
from tests.astar.corpora import abdomen
from tests.astar.model import answer, script
from tests.llm.scripted import Server, completion, question


@pytest.fixture
def table(tmp_path):
    rows = abdomen(60)
    rows[0]["report"] += " No vantongeren sign."
    pd.DataFrame(rows).rename(columns={"kidneys": "hydronephrosis"}).to_csv(
        tmp_path / "abdomen.csv", index=False
    )
    return tmp_path / "abdomen.csv"


def metrics(folder):
    records = json.loads((folder / "metrics.json").read_text())
    own = [one for one in records if one["concept"] == "macro" and one["dataset"] == records[0]["dataset"]]
    return {(one["system"], one["metric"]): one["value"] for one in own}


def test_structure_accepts_both_forms_of_the_template_and_shared_files_quote_no_report(cli, table, tmp_path):
    out = tmp_path / "out"
    assert cli("induce", table, "--out", out)[0] == 0
    findings = ck.structure(["Moderate left hydronephrosis."], out / "schema.yaml")
    assert ("hydronephrosis_side", "left") in set(zip(findings["concept"], findings["value"], strict=True))
    assert diff(out, out / "template.html").empty
    for name in (
        "schema.yaml",
        "template.html",
        "template.schema.json",
        "questionnaire.json",
        "report.html",
        "run.json",
    ):
        assert "vantongeren" not in (out / name).read_text("utf-8").lower()
    assert "vantongeren" in (out / "stages" / "1-spans.json").read_text("utf-8")


def test_the_language_is_recognised_and_a_wrong_or_unknown_one_refused():
    with pytest.raises(ck.InputError, match="--language fr"):
        ck.induce([row["report"] for row in abdomen(20, "fr")], language="en")
    with pytest.raises(ck.InputError, match="cannot tell the language"):
        ck.induce([f"Wątroba niepowiększona, torbiel {size} mm." for size in range(20)])
    with pytest.raises(ck.InputError, match="--llm"):
        ck.induce([f"Wątroba niepowiększona, torbiel {size} mm." for size in range(20)], language="pl")


def test_batch_files_take_six_rounds(cli, table, tmp_path):
    rounds = 0
    while (
        status := cli("induce", table, "--llm", f"batch:{tmp_path / 'b'}", "--out", tmp_path / "out")[0]
    ) == 3:
        requests = map(json.loads, (tmp_path / "b" / "requests.jsonl").read_text().splitlines())
        replies = [
            {"custom_id": one["custom_id"], "response": {"body": completion(answer(one["body"])).content}}
            for one in requests
        ]
        (tmp_path / "b" / "answers.jsonl").write_text("\n".join(map(json.dumps, replies)))
        rounds += 1
    assert (status, rounds) == (0, 6)


def test_an_experiment_scores_held_out_reports_against_a_baseline(cli, table, tmp_path):
    ck.Schema(name="small", concepts=[ck.Concept(name="hydronephrosis")]).save(tmp_path / "small.yaml")
    scoring = {"baselines": ["small.yaml", "missing.html"], "scaling": True, "other_corpus": str(table)}
    plan = {
        "method": "astar",
        "dataset": "abdomen.csv",
        "schema": "small.yaml",
        "settings": {"split": {"test": 0.3}, "scoring": scoring, "replicates": 10},
    }
    (tmp_path / "plan.yaml").write_text(json.dumps(plan))
    status, printed = cli("run", tmp_path / "plan.yaml", "--out", tmp_path / "out")
    found = metrics(tmp_path / "out")
    assert status == 0
    assert "Not run: diagnostic fidelity" in printed
    assert "Not run: the comparison with missing.html" in printed
    assert found["astar", "recovery_f1"] == 1
    for metric in ("key_coverage", "rouge_l", "chrf", "bertscore"):
        assert found["astar-structured", metric] > found["small", metric]
    assert set(pd.read_json(tmp_path / "out" / "metrics.json")["dataset"]) == {"abdomen", "abdomen-other"}
    assert ("astar-n32", "key_tail_ratio") in found
    assert ck.Schema.load(tmp_path / "out" / "schema.yaml")["ascites"].support <= 42


def test_a_judge_adds_diagnostic_fidelity_and_sees_only_field_values(tmp_path):
    schema = ck.Schema(name="fluid", concepts=[ck.Concept(name="ascites")])
    reports = ["FINDINGS: There is ascites. The liver is normal. IMPRESSION: Cirrhosis."]
    with Server(script, {"id": "judge"}) as server:
        settings = {"scoring.judge.address": server.address, "scoring.bertscore": False, "replicates": 0}
        ck.evaluate(schema, reports, out=tmp_path, settings=settings)
    found = metrics(tmp_path)
    assert [found["fluid", name] for name in ("key_coverage", "pda", "kfp", "ca")] == pytest.approx(
        [0.5, 0.8, 0.5, 1]
    )
    writing = [question(body) for body in server.bodies if "filled fields" in body["messages"][0]["content"]]
    assert writing == ["ascites: present"] * 2


def test_diff_names_each_kind_of_change(cli, tmp_path):
    side = {"name": "side", "kind": "categorical"}
    old = [
        {"name": "cyst", "terms": ["cyst"]},
        {"name": "stone", "terms": ["stone", "calculus"]},
        {"name": "mass"},
        side | {"values": ["left"]},
    ]
    new = [
        {"name": "kidney", "concepts": [{"name": "cyst", "terms": ["cystic lesion"]}]},
        {"name": "calculus", "terms": ["stone", "calculus"]},
        {"name": "stent", "kind": "presence"},
        side | {"values": ["left", "right"]},
    ]
    for name, concepts in (("old", old), ("new", new)):
        ck.Schema(name=name, concepts=concepts).save(tmp_path / f"{name}.yaml")
    status, printed = cli("diff", tmp_path / "old.yaml", tmp_path / "new.yaml")
    assert status == 0
    assert [" ".join(line.split()) for line in printed.splitlines()] == [
        "moved cyst: / to /kidney",
        "terms cyst: +cystic lesion, -cyst",
        "renamed stone: calculus",
        "removed mass",
        "values side: +right",
        "added stent: under /",
        "Differences: 6.",
    ]
