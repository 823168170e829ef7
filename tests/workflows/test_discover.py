import json
import re
import shutil

import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import conceptkit as ck
from conceptkit.core.reports import Report
from conceptkit.core.schema.findings import findings_frame
from conceptkit.core.settings import write_yaml
from conceptkit.radprism.workflow import pages as evidence
from conceptkit.radprism.workflow import results
from conceptkit.radprism.workflow.method import RadPRISMMethod
from conceptkit.report.page import Page
from conceptkit.structuring.rule_reader import RuleReader
from conceptkit.workflows.discover.descriptors import with_descriptors
from conceptkit.workflows.discover.selection import select

STAGES = ["induce", "structure", "radprism", "medcbr"]


def read(path):
    return pd.read_csv(path, dtype={"id": str, "patient": str}, keep_default_na=False)


def load(path):
    return json.loads(path.read_text())


def patients(run, part):
    splits = read(run / "splits.csv")
    return set(splits.loc[splits["split"] == part, "patient"])


@pytest.fixture(scope="module", autouse=True)
def no_pictures():
    """The stages' own plots and overlays are tested with their methods, and would take most of the time here."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Page, "figures", lambda *_: None)
        for name in ("add_concept_plot", "add_curves"):
            patch.setattr(results, name, lambda *_: None)
        patch.setattr(evidence, "add_worst_cases", lambda *_: None)
        yield


@pytest.fixture(scope="module")
def settings(tiny_vit):
    image = {"name": tiny_vit, "size": 28}
    return {
        "replicates": 0,
        "min_positives": 8,
        "radprism": {"image": image, "epochs": 1, "min_steps": 0, "probe": None, "inner_folds": 1},
        "medcbr": {"image": image, "epochs": 2, "refit": False},
    }


@pytest.fixture(scope="module")
def table(chest_archive, tmp_path_factory):
    """Only the test patients have a sternotomy, one patient has no report, and `pacemaker` is no label."""
    frame = read(chest_archive / "archive.csv")
    frame.loc[frame["patient"] == frame["patient"].unique()[1], "report"] = ""
    tested = frame["patient"].isin(frame["patient"].unique()[::3])
    path = tmp_path_factory.mktemp("discover") / "archive.csv"
    frame[["id", "patient"]].assign(
        image=[str(chest_archive / image) for image in frame["image"]],
        report=frame["report"].mask(tested, frame["report"] + " Median sternotomy is noted."),
        label=frame["pleural_effusion"].map({0: "routine", 1: "urgent"}),
        split=tested.map({True: "test", False: "train"}),
        pacemaker="ask cardiology",
    ).to_csv(path, index=False)
    return path


@pytest.fixture(scope="module")
def first(table, settings):
    ck.discover(table, table.parent / "run", settings=settings)
    return table.parent / "run"


@pytest.fixture
def run(first, tmp_path):
    return shutil.copytree(first, tmp_path / "run")


def test_no_test_patient_shapes_the_schema_and_every_stage_has_one_split(first, table):
    assert "pacemaker" in (first / "schema.yaml").read_text()
    assert "sternotomy" not in (first / "induce" / "schema.yaml").read_text()
    marked = read(table).query("split == 'test'")
    for stage in (".", "induce", "radprism", "medcbr"):
        assert patients(first / stage, "test") == set(marked["patient"])
        assert patients(first / stage, "train") == patients(first, "train")


def test_kept_concepts_have_the_support_and_are_ranked_by_their_auroc(first, table):
    names = [leaf.name for leaf in ck.Schema.load(first / "schema.yaml").leaves]
    assert len(names) < len(ck.Schema.load(first / "induce" / "schema.yaml").leaves)
    affirmed = read(first / "labels.csv").set_index("id")[names].isin(["present", "uncertain"])
    by_patient = affirmed.groupby(read(table).set_index("id")["patient"]).any()
    assert by_patient.loc[list(patients(first, "train"))].sum().min() >= 8

    expected = {
        name: roc_auc_score(affirmed.loc[rows["id"], name], rows["probability"])
        for name, rows in read(first / "examinations.csv").groupby("concept")
        if affirmed.loc[rows["id"], name].sum() >= 5
    }
    metrics = pd.DataFrame(load(first / "metrics.json")).query("system == 'radprism' and metric == 'auroc'")
    assert set(metrics["labels"]) == {"reports"}
    values = metrics.set_index("concept")["value"]
    assert values[list(expected)].to_dict() == pytest.approx(expected)
    page = (first / "report.html").read_text()
    shown = sorted(expected, key=lambda name: page.index(f"<strong>{name.replace('_', ' ')}</strong>"))
    assert len(shown) > 5
    assert values[shown].is_monotonic_decreasing


def test_the_diagnosis_is_not_explained_by_a_concept_that_restates_it(first):
    found, explaining = (
        {leaf.name for leaf in ck.load(run).schema.visible} for run in (first, first / "medcbr")
    )
    [restating] = found - explaining
    assert "effusion" in restating
    assert f"restate the label: {restating}." in " ".join(load(first / "run.json")["summary"])


def test_the_folder_predicts_explains_and_evaluates(first, table, tmp_path, cli):
    image = read(first / "predictions.csv").nlargest(1, "probability")["image"].item()
    assert cli("predict", first, image, "--explain", "--out", tmp_path / "findings")[0] == 0
    told = load(tmp_path / "findings" / "explanations.jsonl")
    flagged = read(tmp_path / "findings" / "predictions.csv").query("status != ''")["concept"]
    assert {call["concept"] for call in told["calls"]} == set(flagged) != set()
    assert told["faults"] == []

    assert cli("predict", first / "medcbr", image, "--explain", "--out", tmp_path / "diagnosis")[0] == 0
    told = load(tmp_path / "diagnosis" / "explanations.jsonl")
    assert told["diagnosis"]["label"] in ("routine", "urgent")
    assert told["guideline_origin"] == "derived"
    assert "derived from the training data" in (first / "report.html").read_text()

    scored = ck.evaluate(first, read(table).drop(columns="pacemaker"), settings={"replicates": 0})
    wanted = "system == 'radprism' and metric == 'auroc' and concept == 'macro'"
    own = pd.DataFrame(load(first / "metrics.json")).query(wanted)["value"].item()
    assert scored.query(wanted)["value"].item() == pytest.approx(own, abs=1e-3)


def test_a_comment_or_an_untrained_field_is_kept_and_trains_nothing(run, table, settings):
    path = run / "schema.yaml"
    path.write_text(edited := path.read_text() + "# Checked.\n")
    ck.discover(table, run, settings=settings)
    assert load(run / "run.json")["reused"] == STAGES[1:]

    path.write_text(edited := edited + "- {name: technique, kind: text}\n")
    model = ck.discover(table, run, settings=settings, overwrite=True)
    assert load(run / "run.json")["reused"] == STAGES[2:]
    assert path.read_text() == edited
    assert "technique" in read(run / "labels.csv")
    assert model.schema["technique"].kind == "text"


def test_an_interrupted_run_resumes_and_an_edit_never_tests_who_shaped_it(first, run, table, settings):
    path = run / "schema.yaml"
    path.write_text(path.read_text() + "- {name: sternotomy}\n")
    unsplit = read(table).drop(columns=["split", "label"])

    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(RadPRISMMethod, "run", interrupt)
        ck.discover(unsplit, run, settings=settings, overwrite=True)
    assert (run / "metrics.json").read_text() == (first / "metrics.json").read_text()

    model = ck.discover(unsplit, run, settings=settings, overwrite=True)
    assert load(run / "run.json")["reused"] == ["structure"]
    assert "sternotomy" in model.concepts
    assert patients(run, "test") == patients(first, "test")


def test_an_untouched_schema_follows_new_settings(first, run, table, settings):
    with pytest.raises(ck.InputError, match="other settings"):
        ck.discover(table, run, settings=settings | {"min_positives": 15})
    model = ck.discover(table, run, settings=settings | {"min_positives": 15, "medcbr": None}, overwrite=True)
    assert "diagnosis" not in {estimate["concept"] for estimate in load(run / "metrics.json")}
    assert set(model.concepts) < set(ck.load(first).concepts)


def test_attributes_rare_findings_and_names_of_columns_are_not_kept():
    side = {"name": "side", "kind": "categorical", "values": ["left"], "describes": "cyst"}
    groups = {"joint": [{"name": "cyst"}, side, {"name": "View"}], "bone": [{"name": "fracture"}]}
    concepts = [{"name": name, "concepts": leaves} for name, leaves in groups.items()]
    template = ck.Schema(name="knee", concepts=concepts)
    counts = pd.Series({"cyst": 5, "side": 9, "View": 7, "fracture": 4})
    kept = select(template, counts, 5, reserved=["view"])
    assert [(groups, leaf.name) for groups, leaf in kept.walk()] == [(("joint",), "cyst")]
    with pytest.raises(ck.InputError, match="for 8 training patients; the commonest has 7"):
        select(template, counts, 8)


def test_frequent_descriptors_become_concepts_that_are_read_where_their_value_was():
    attributes = {
        "margin": ["spiculated", "irregular", "obscured"],
        "shape": ["irregular"],
        "side": ["left", "right"],
    }
    leaves = [
        {"name": f"mass_{name}", "kind": "categorical", "values": values, "describes": "mass"}
        for name, values in attributes.items()
    ]
    template = ck.Schema(name="breast", concepts=[{"name": "mass"}, *leaves, {"name": "fracture"}])
    texts = 3 * ["Left mass with a spiculated margin.", "Right mass with irregular margins."]
    texts += 3 * ["Irregular fracture line. No mass."] + ["Mass with an obscured margin."]
    reports = [Report(str(number), {"report": text}) for number, text in enumerate(texts)]
    findings = findings_frame(RuleReader(template).stream(reports))
    schema, findings = with_descriptors(template, findings, reports, 3)
    assert [leaf.name for leaf in schema.visible] == [
        "mass",
        "spiculated_margin",
        "irregular_margin",
        "fracture",
    ]
    read = ck.structure(
        pd.DataFrame({"report": texts, "id": range(len(texts))}),
        select(schema, findings["concept"].value_counts(), 3),
    )
    ids = read[read["status"] == "present"].groupby("concept")["id"].agg(set)
    assert (ids["spiculated_margin"], ids["irregular_margin"]) == ({"0", "2", "4"}, {"1", "3", "5"})
    assert ids["mass"] == {"0", "1", "2", "3", "4", "5", "9"}


def test_no_surname_reaches_a_file_that_may_be_passed_on(table, settings, tmp_path):
    frame = read(table)
    endings = ["Signed: Okonjo", "Reviewed with Baker.", "Attending: Vasquith", "Ward: Thistlewood 4B"]
    frame["report"] += [f" {endings[number % 4]}" for number in range(len(frame))]
    ck.discover(frame, tmp_path, settings=settings)
    shared = [
        "**/model/*",
        "**/report.html",
        "**/metrics.json",
        "**/schema.yaml",
        "**/template.html",
        "**/bank/*",
    ]
    files = [path for pattern in shared for path in tmp_path.glob(pattern)]
    assert len(files) > 15
    for path in files:
        # Pictures are embedded as long runs of random letters.
        text = re.sub(rb"base64,[\w+/=]+", b"", path.read_bytes())
        assert not re.findall(rb"(?i)okonjo|baker|vasquith|thistlewood", text), path


def test_corrected_findings_are_not_replaced_unasked(run, table, settings):
    path = run / "findings.csv"
    path.write_text(corrected := path.read_text().replace("absent", "present", 1))
    with pytest.raises(ck.InputError, match=r"findings\.csv: was edited"):
        ck.discover(table, run, settings=settings)
    assert path.read_text() == corrected


@pytest.mark.parametrize(
    ("change", "arguments", "message"),
    [
        (lambda frame: frame.drop(columns="patient"), [], "--patient-column"),
        (lambda frame: frame.drop(columns="report"), [], "--text-column"),
        (lambda frame: frame.assign(split="train"), [], "there are none"),
        (lambda frame: frame.assign(label="same"), [], "medcbr=null"),
        (lambda frame: frame.drop(columns="label"), ["--guideline", "mammography"], "column 'label'"),
        (lambda frame: frame, ["--guideline", "missing.yaml"], "neither a file"),
        (lambda frame: frame, ["--set", "radprism.epoch=3"], "Did you mean 'epochs'"),
    ],
)
def test_a_wrong_call_is_refused_before_any_stage(table, tmp_path, cli, change, arguments, message):
    change(read(table)).to_csv(tmp_path / "table.csv", index=False)
    status, printed = cli("discover", tmp_path / "table.csv", "--out", tmp_path / "run", *arguments)
    assert status == 2
    assert message in printed
    assert not (tmp_path / "run").exists()


def test_folds_test_everyone_once_and_compare_on_the_same_patients(chest_archive, settings, tmp_path):
    plan = {"method": "discover", "dataset": str(chest_archive / "archive.csv"), "schema": "written.yaml"}
    concepts = [{"name": "heart", "terms": ["cardiomegaly"]}, {"name": "pneumothorax"}]
    write_yaml(tmp_path / "written.yaml", {"name": "written", "concepts": concepts})
    write_yaml(tmp_path / "plan.yaml", plan | {"settings": settings | {"split.folds": 2}})
    ck.run(tmp_path / "plan.yaml", out=(out := tmp_path / "run"))
    folds, truth = [out, out / "folds" / "2"], read(chest_archive / "archive.csv").set_index("id")
    assert sorted(one for fold in folds for one in patients(fold / "induce", "test")) == sorted(
        set(truth["patient"])
    )
    matched = load(out / "run.json")["matched"]
    assert [chosen["pneumothorax"] for chosen in matched] == ["pneumothorax"] * 2

    def pooled(stage, names):
        answers = [read(fold / stage / "examinations.csv") for fold in folds]
        rows = pd.concat(own[own["concept"] == name] for own, name in zip(answers, names, strict=True))
        assert sorted(rows["id"]) == sorted(truth.index)
        return roc_auc_score(truth.loc[rows["id"], "heart"], rows["probability"])

    own = pooled("radprism", [chosen["heart"] for chosen in matched])
    written = pooled("reference/radprism", ["heart"] * 2)
    metrics = pd.DataFrame(load(out / "metrics.json"))
    heart = metrics.query("dataset == 'archive' and metric == 'auroc' and concept == 'heart'")
    assert heart.set_index("system")["value"].to_dict() == pytest.approx(
        {"radprism": own, "radprism-written": written, "radprism minus radprism-written": own - written}
    )
    assert metrics.query("metric == 'concepts_seen'")["concept"].tolist() == ["further"]


def test_without_a_folder_it_returns_a_working_model_and_writes_nothing(
    table, settings, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    frame = read(table).head(40).drop(columns="label")
    model = ck.discover(frame, settings=settings | {"min_positives": 4})
    assert model.predict(frame["image"][0])["concept"].tolist() == model.concepts
    assert not any(tmp_path.iterdir())
