import json
import re
import shutil

import numpy as np
import pandas as pd
import pytest
import torch
from PIL import Image
from safetensors.torch import load_file
from scipy.special import logit
from sklearn.metrics import roc_auc_score

import conceptkit as ck
from conceptkit.core.resources import EXPERIMENTS
from conceptkit.core.runs.run import read_record
from conceptkit.core.settings import read_yaml, write_yaml
from conceptkit.core.training import checkpoints
from conceptkit.datasets.demo import lesions as demo_lesions
from conceptkit.medcbr.module import MedCBR
from conceptkit.study import model as shared_model
from conceptkit.study.job import Job
from conceptkit.workflows.methods import method
from tests.launching import on_two_nodes
from tests.llm.scripted import Server, completion

SCHEMA = ck.Schema.load("breast_ultrasound")
CONCEPTS = [leaf.name for leaf in SCHEMA.leaves]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lesions")
    demo_lesions.write(folder, lesions=40)
    rows = pd.read_csv(folder / "archive.csv")
    return rows.assign(
        **{column: [str(folder / file) for file in rows[column]] for column in ("image", "mask")}
    )


@pytest.fixture(scope="module")
def small(clip):
    towers = {"image.name": str(clip), "image.size": 32, "text.name": str(clip)}
    return towers | {"epochs": 2, "replicates": 10, "split.test": 0.3, "lesion.copies": 0}


@pytest.fixture(scope="module")
def quick(small):
    return small | {"passes": 1, "lesion.measurements": 0}


@pytest.fixture(scope="module")
def run(tmp_path_factory, table, small):
    out = tmp_path_factory.mktemp("run")
    ck.train("medcbr", table, SCHEMA, out, settings=small | {"lesion.copies": 1})
    return out


def diagnoses(predictions):
    return predictions[predictions["concept"] == "diagnosis"].set_index("id")


def metrics(out):
    return pd.read_json(out / "metrics.json").set_index(["system", "concept", "metric"]).sort_index()["value"]


def assert_same_results(one, two):
    assert read_record(one)["files"] == read_record(two)["files"]
    readers = {
        "predictions.csv": pd.read_csv,
        "examinations.csv": pd.read_csv,
        "failures.csv": pd.read_csv,
        # Unlike a ranking's metrics, this one moves no more than the probabilities do.
        "metrics.json": lambda path: pd.read_json(path).query("metric == 'brier'"),
        "explanations.jsonl": lambda path: pd.read_json(path, lines=True)[["id", "narrative"]],
    }
    for name in readers.keys() & read_record(one)["files"]:
        pd.testing.assert_frame_equal(readers[name](one / name), readers[name](two / name), atol=1e-4)


def experiment(folder, table, systems, settings, **options):
    table.to_csv(folder / "table.csv", index=False)
    variants = {"medcbr": {}} | {name: {"preset": name} for name in systems}
    plan = {"method": "medcbr", "dataset": "table.csv", "schema": SCHEMA.name, "systems": variants}
    write_yaml(folder / "plan.yaml", plan)
    return ck.run(folder / "plan.yaml", out=folder / "out", settings=settings, **options)


def test_metrics_are_those_of_the_saved_models_predictions(run, table):
    written = pd.read_csv(run / "predictions.csv")
    tested = table.set_index("id").loc[diagnoses(written).index]
    again = ck.load(run).predict(tested.reset_index())
    np.testing.assert_allclose(again["probability"], written["probability"], atol=1e-3)
    by_concept = written.pivot(index="id", columns="concept", values="probability").loc[tested.index]
    areas = [
        roc_auc_score(tested[name], by_concept[name])
        for name in CONCEPTS
        if name in by_concept and tested[name].nunique() == 2
    ]
    values = metrics(run)["medcbr"]
    assert values["diagnosis", "auroc"] == pytest.approx(
        roc_auc_score(tested["label"], by_concept["diagnosis"])
    )
    assert values["macro", "auroc"] == pytest.approx(np.mean(areas), abs=1e-3)
    assert values["macro", "auroc"] > 0.7
    assert "lesion0" not in (run / "report.html").read_text()


def test_the_diagnosis_is_the_sum_of_its_terms(run, table):
    predictions = ck.load(run).predict(table[:4])
    total = predictions.groupby("id")[["contribution", "baseline"]].sum().sum(axis=1)
    np.testing.assert_allclose(total, logit(diagnoses(predictions)["probability"]), atol=1e-4)


def test_a_correction_changes_the_diagnosis_and_its_explanation(run, table, tmp_path, cli):
    table[:2].assign(id=["a.1", "b"]).to_csv(tmp_path / "new.csv", index=False)
    told = {}
    for status in ("present", "absent"):
        options = ["--explain", "--correct", f"a.1:spiculated={status}", "--out", tmp_path / status]
        assert cli("predict", run, tmp_path / "new.csv", *options)[0] == 0
        told[status] = json.loads((tmp_path / status / "explanations.jsonl").read_text().splitlines()[0])
    higher, lower = (
        diagnoses(pd.read_csv(tmp_path / status / "predictions.csv"))["probability"] for status in told
    )
    assert higher["a.1"] > lower["a.1"] and higher["b"] == lower["b"]
    assert "Spiculated margin (set by the reader)" in told["present"]["narrative"]
    assert "is not spiculated (set by the reader)" in told["absent"]["narrative"]
    assert told["present"]["faults"] == told["absent"]["faults"] == []


def test_the_views_of_an_examination_get_one_diagnosis_and_one_narrative(run, table, tmp_path):
    benign, malignant = (table[table["label"] == name] for name in ("benign", "malignant"))
    # The views of "many" and of "copies" are not adjacent.
    rows = pd.concat([benign[:1], benign[1:12], malignant[:1], benign[:1], malignant[1:2]])
    rows = rows.assign(id=["copies", *["many"] * 11, "one", "copies", "many"])
    ck.predict(run, rows, tmp_path, settings={"explain": True})
    images, fused = (
        diagnoses(pd.read_csv(tmp_path / f"{name}.csv")) for name in ("predictions", "examinations")
    )
    lines = pd.read_json(tmp_path / "explanations.jsonl", lines=True)
    assert list(fused.index) == list(lines["id"]) == ["copies", "many", "one"] and len(images) == 15
    assert [one["label"] for one in lines["diagnosis"]] == list(fused["label"])
    alone = images["probability"].groupby("id")
    for name in ("copies", "one"):
        assert fused["probability"][name] == pytest.approx(alone.first()[name], abs=1e-5)
    views, together = (
        pd.read_csv(tmp_path / f"{name}.csv").query("id == 'many' and concept == 'halo'")["probability"]
        for name in ("predictions", "examinations")
    )
    assert logit(views).mean() < logit(together.item()) < logit(views).max()
    assert (tmp_path / "cases.html").read_text().count("data:image") == 15


def test_label_status_category_and_advice_agree_under_any_corrections(run, table):
    model, random = ck.load(run), np.random.default_rng(0)
    rows = table[:20]
    correct = [
        f"{id}:{name}={random.choice(['present', 'absent'])}"
        for id in rows["id"]
        for name in random.choice(model.concepts, random.integers(8), replace=False)
    ]
    answers = model.predict_examinations(rows, correct=correct)
    verdicts, told = diagnoses(answers), model.explain(rows, correct)
    total = answers.groupby("id")[["contribution", "baseline"]].sum().sum(axis=1)
    np.testing.assert_allclose(total, logit(verdicts["probability"]), atol=1e-4)
    assert [one.diagnosis.label for one in told] == list(verdicts["label"])
    assert [one.follow_up == "biopsy" for one in told] == list(verdicts["status"] != "absent")
    assert [one.category in ("4C", "5") for one in told] == list(verdicts["label"] == "malignant")
    assert not any(one.faults for one in told)


def test_suspicious_concepts_make_any_case_malignant(run, table):
    suspicious = {"regular_shape": "absent", "spiculated": "present"}
    assert set(diagnoses(ck.load(run).predict(table[:12], correct=suspicious))["label"]) == {"malignant"}


def test_a_user_sets_the_sensitivity_and_the_prevalence(run, table, tmp_path):
    def answers(name, **settings):
        ck.predict(run, table[:16], tmp_path / name, settings=settings)
        return pd.read_csv(tmp_path / name / "examinations.csv")

    usual, rare, keen = answers("a"), answers("b", prevalence=0.01), answers("c", sensitivity=0.999)
    is_concept = usual["concept"] != "diagnosis"
    pd.testing.assert_series_equal(usual["probability"][is_concept], rare["probability"][is_concept])
    assert (diagnoses(rare)["probability"] <= diagnoses(usual)["probability"]).all()
    assert (diagnoses(rare)["probability"] < diagnoses(usual)["probability"] / 5).any()
    assert keen["present"].equals(usual["present"])
    assert (keen["status"] == "uncertain").sum() > (usual["status"] == "uncertain").sum()


def test_what_is_no_better_than_chance_gets_no_call_and_is_named(table, quick, tmp_path):
    # Every image occurs with both labels, so nothing can be learnt about them.
    rows = pd.concat(
        [table[:12].assign(label=name, halo=halo) for halo, name in enumerate(["benign", "malignant"])]
    )
    rows = rows.assign(id=range(24), cystic=0)
    model = ck.train("medcbr", rows, SCHEMA, tmp_path, baselines=[], settings=quick)
    answers = model.predict(table[:1]).set_index("concept").loc[["diagnosis", "halo"]]
    assert (
        set(answers["status"]) == {""}
        and not answers["present"].any()
        and answers["label"]["diagnosis"] == ""
    )
    [told] = model.explain(table[:1])
    assert (told.diagnosis, told.category, told.faults) == (None, None, [])
    assert "gives no diagnosis" in told.narrative and "halo" in told.withheld and "cystic" in told.untaught
    page = (tmp_path / "report.html").read_text()
    assert re.search("beat chance: diagnosis, [^.]*halo", page) and re.search(
        "negative cases: [^.]*cystic", page
    )


def test_the_cases_page_shows_the_truth_and_leads_with_the_worst_error(run, table, tmp_path):
    tested = diagnoses(pd.read_csv(run / "examinations.csv"))
    surest = tested["probability"].idxmax()
    ck.evaluate(run, table.assign(label=table["label"].mask(table["id"] == surest, "benign")), out=tmp_path)
    page = (tmp_path / "cases.html").read_text()
    first = page.split("<article>")[1]
    assert surest in first and "truth: benign (false alarm)" in first and "0 cases are left out" in page


def test_a_cancer_that_is_only_doubted_is_not_shown_as_found(run, table, tmp_path):
    tested = diagnoses(pd.read_csv(run / "examinations.csv"))
    doubted = tested.index[tested["status"] == "uncertain"][0]
    labels = table["label"].mask(table["id"] == doubted, "malignant")
    ck.evaluate(run, table.assign(label=labels), out=tmp_path)
    head, *cards = (tmp_path / "cases.html").read_text().split("<article>")
    [card] = [one for one in cards if doubted in one]
    assert "truth: malignant (only not ruled out)" in card and "does not count as an error" in head


def test_a_model_of_whole_images_keeps_its_focus_when_loaded_and_exported(table, quick, tmp_path):
    rows, settings = table.drop(columns="mask"), quick | {"precision": "fp32"}
    ck.train("medcbr", rows, SCHEMA, tmp_path, baselines=[], settings=settings)
    written, model = (
        pd.read_csv(tmp_path / "predictions.csv"),
        ck.load(tmp_path, settings={"precision": "fp32"}),
    )
    own = written[written["id"] == written["id"][0]]
    case = rows[rows["id"] == written["id"][0]]
    np.testing.assert_allclose(model.predict(case)["probability"], own["probability"], atol=1e-3)
    pixels = torch.tensor(np.asarray(Image.open(case["image"].item()).convert("RGB"), np.float32))
    with torch.no_grad():
        np.testing.assert_allclose(model.exportable()(pixels)["probabilities"], own["probability"], atol=3e-3)
    model.network.focus.weight.zero_()
    assert not np.allclose(model.predict(case)["probability"], own["probability"], atol=3e-3)


def test_a_lesion_model_needs_a_mask_or_a_box(run, table, tmp_path, cli, caplog):
    status, printed = cli("predict", run, table["image"][0], "--out", tmp_path / "bare")
    assert status == 2 and "no mask or box" in printed
    rows = table[:2].assign(mask="", x=[50, None], y=[50, None], width=[40, None], height=[30, None])
    predictions = ck.load(run).predict(rows)
    assert list(diagnoses(predictions).index) == ["lesion001"]
    assert "1 images are left out; the first: no mask or box" in caplog.text


def test_evaluate_scores_only_patients_the_model_never_saw(run, table):
    values = ck.evaluate(run, table, settings={"replicates": 0}).set_index(["system", "concept", "metric"])[
        "value"
    ]
    for system in ("medcbr", "medcbr-corrected"):
        assert values[system, "diagnosis", "auroc"] == pytest.approx(
            metrics(run)[system, "diagnosis", "auroc"]
        )


def test_evaluate_scores_only_the_rows_marked_test(run, table, tmp_path):
    marked = table.assign(split=np.where(np.arange(len(table)) < 12, "test", "train"))
    ck.evaluate(shutil.copytree(run / "model", tmp_path / "model"), marked, out=tmp_path / "out")
    assert set(pd.read_csv(tmp_path / "out" / "predictions.csv")["id"]) == set(table["id"][:12])


def test_concepts_from_reports_and_many_classes_get_a_derived_guideline(table, quick, tmp_path):
    report = np.where(table["halo"], "There is a halo.", "No halo is seen in the image.")
    rows = table[["id", "patient", "image"]].assign(
        report=report, label=np.where(table["halo"], "ring", np.where(table["cystic"], "sac", "lump"))
    )
    model = ck.train("medcbr", rows, SCHEMA, tmp_path, baselines=[], settings=quick)
    [told] = ck.load(tmp_path).explain(table["image"][0], correct={"halo": "present"})
    assert (model.concepts, model.guideline.clauses[0].favours) == (["halo"], ["ring"])
    assert (told.guideline_origin, told.category, told.faults) == ("derived", None, [])
    assert ("medcbr", "diagnosis", "accuracy") in metrics(tmp_path)
    assert set(pd.read_csv(tmp_path / "findings.csv")["id"]) <= set(
        pd.read_csv(tmp_path / "labels.csv")["id"]
    )


def test_without_any_concept_label_only_the_diagnosis_is_predicted(table, quick):
    model = ck.train("medcbr", table.drop(columns=CONCEPTS), SCHEMA, baselines=[], settings=quick)
    assert list(model.predict(table[:1])["concept"]) == ["diagnosis"]
    assert model.explain(table[:1])[0].faults == []


@pytest.mark.parametrize(
    ("preset", "tune", "tuned"),
    [
        ("paper", "all", {"visual.conv1", "transformer.resblocks.0.mlp.c_fc"}),
        ("default", 1, {"transformer.resblocks.1.mlp.c_fc"}),
    ],
)
def test_tuning_changes_the_chosen_weights_and_the_model_reloads(
    table, clip, quick, tmp_path, preset, tune, tuned
):
    settings = quick | {"image.tune": tune, "epochs": 1, "lesion.depths": [1]}
    model = ck.train("medcbr", table[:16], SCHEMA, tmp_path, baselines=[], preset=preset, settings=settings)
    before, after = (
        load_file(clip / "open_clip_model.safetensors"),
        load_file(tmp_path / "model/weights.safetensors"),
    )
    after = {
        name.replace("tower.clip.", "").replace("tower.model.", "visual."): one
        for name, one in after.items()
        if name.startswith("tower.")
    }
    changed = {
        name.removesuffix(".weight")
        for name in before
        if name in after and not before[name].equal(after[name])
    }
    if preset == "default":
        assert all(name.startswith("visual.transformer.resblocks.1.") for name in changed)
        changed = {name.removeprefix("visual.") for name in changed}
    assert tuned <= changed
    pd.testing.assert_frame_equal(ck.load(tmp_path).predict(table[:2]), model.predict(table[:2]), atol=1e-3)


def test_interrupted_tuning_resumes_and_ends_with_the_same_weights(table, quick, tmp_path, monkeypatch):
    def train(out):
        settings = quick | {"epochs": 3, "batch_size": 6, "image.learning_rate": 1e-3}
        ck.train("medcbr", table[:16], SCHEMA, out, baselines=[], preset="paper", settings=settings)
        return load_file(out / "model/weights.safetensors")

    def begin_epoch(module):
        epochs.append(module.current_epoch)
        if epochs == [0, 1, 2, 0, 1, 2]:
            raise MemoryError

    epochs = []
    monkeypatch.setattr(checkpoints, "SECONDS_WORTH_SAVING", 0)
    monkeypatch.setattr(MedCBR, "on_train_epoch_start", begin_epoch)
    # The last epoch is kept, or else the weights would say nothing about it.
    monkeypatch.setattr(MedCBR, "validation_step", lambda *_: None)
    uninterrupted = train(tmp_path / "whole")
    with pytest.raises(MemoryError):
        train(tmp_path / "broken")
    torch.testing.assert_close(train(tmp_path / "broken"), uninterrupted, atol=0, rtol=0)
    assert epochs[6:] == [2]


def test_chunks_give_the_files_of_one_pass_even_where_one_is_unusable(run, table, tmp_path, cli, monkeypatch):
    table[:7].assign(mask=["", "", *table["mask"][2:7]]).to_csv(tmp_path / "new.csv", index=False)
    options = [run, tmp_path / "new.csv", "--explain", "--correct", "lesion006:halo=yes", "--out"]
    assert cli("predict", *options, tmp_path / "one")[0] == 1
    monkeypatch.setitem(shared_model._EXAMINATIONS_AT_ONCE, "cpu", 2)
    assert cli("predict", *options, tmp_path / "four")[0] == 1
    assert_same_results(tmp_path / "one", tmp_path / "four")
    assert (tmp_path / "one/report.html").read_text() == (tmp_path / "four/report.html").read_text()
    assert (tmp_path / "four/cases.html").read_text().count("data:image") == 5


@pytest.mark.slow
def test_every_command_gives_on_two_nodes_what_it_gives_alone(table, small, tmp_path, cli, monkeypatch):
    table.assign(mask=["", *table["mask"][1:]]).to_csv(data := tmp_path / "table.csv", index=False)
    tuned = {"image.tune": 1, "passes": 1, "batch_size": 7, "learning_rate": 0.01}
    systems = {
        "medcbr": {},
        "paper": {"preset": "paper", "batch_size": 5},
        "tuned": tuned | {"lesion.depths": [1]},
    }
    plan = {"method": "medcbr", "dataset": data.name, "schema": SCHEMA.name, "systems": systems}
    write_yaml(tmp_path / "plan.yaml", plan)
    changes = [f"--set={key}={value}" for key, value in small.items()]

    def commands(out):
        calls = {
            "train": ["medcbr", data, "--schema", SCHEMA.name, *changes],
            "predict": [out / "train", data, "--explain", "--correct", "lesion040:halo=yes"],
            "evaluate": [out / "train", data, "--set=replicates=10"],
            "run": [tmp_path / "plan.yaml", *changes, "--set=split.folds=2"],
        }
        return [list(map(str, [name, *call, "--out", out / name])) for name, call in calls.items()]

    assert [cli(*command)[0] for command in commands(tmp_path / "one")] == [1] * 4  # One lesion has no mask.
    (tmp_path / "all.py").write_text(
        "from contextlib import suppress\nfrom conceptkit.cli.main import main\n"
        f"for command in {commands(tmp_path / 'two')}:\n    with suppress(SystemExit):\n        main(command)\n"
    )
    monkeypatch.setenv("CONCEPTKIT_CACHE", str(tmp_path / "cache"))
    printed = on_two_nodes(tmp_path / "all.py")
    for name in ("train", "predict", "evaluate", "run"):
        assert (tmp_path / "two" / name).exists() and read_record(tmp_path / "two" / name)["ranks"] == 2, (
            printed
        )
        assert_same_results(tmp_path / "one" / name, tmp_path / "two" / name)


def test_every_comparison_runs_or_says_why_not(table, quick, tmp_path):
    systems = ["encoder", "bottleneck-text", "cbm", "pcbm-h", "label-free", "adacbm", "readers", "zero-shot"]
    rows = table.assign(category=np.where(table["label"] == "malignant", "4", "3"))
    experiment(tmp_path, rows, systems, quick)
    values = metrics(tmp_path / "out")
    assert all(0 <= values[name, "diagnosis", "auroc"] <= 1 for name in systems[:-1])
    assert values["readers", "category", "f1"] == 1
    assert ("encoder", "macro", "auroc") not in values and (
        "cbm-corrected-40",
        "diagnosis",
        "auroc",
    ) in values
    assert list(json.loads((tmp_path / "out/run.json").read_text())["not_run"]) == ["zero-shot"]


def test_a_language_model_writes_for_training_rows_only_and_is_scored_on_test_rows(table, quick, tmp_path):
    def script(body):
        asked = body["response_format"]["json_schema"]["schema"]["properties"]
        if "report" in asked:
            findings = body["messages"][-1]["content"][-1]["text"].partition("What the guideline")[0]
            return completion({"report": "A mass." if "halo" in findings else findings})
        if "label" in asked:
            return completion({"label": "malignant", "probability": 0.9})
        empty = dict.fromkeys(["readings", "combinations", "conflicts"], ())
        return completion(
            empty | {"agreement": "agree", "category": "2", "follow_up": "routine", "narrative": "Fine."}
        )

    with Server(script) as server:
        settings = quick | {"thresholds": "fixed"}  # So few lesions could show no concept to beat chance.
        experiment(tmp_path, table[:16], ["zero-shot", "no-guideline"], settings, llm=server.address)
    values, record = metrics(tmp_path / "out"), json.loads((tmp_path / "out/run.json").read_text())
    trained = table[:16][~table["id"][:16].isin(pd.read_csv(tmp_path / "out/predictions.csv")["id"])]
    assert record["reports"] == {
        "llm": (trained["halo"] == 0).sum(),
        "fallback": trained["halo"].sum(),
        "faulty": 0,
    }
    assert (
        values["zero-shot", "diagnosis", "sensitivity"],
        values["no-guideline", "category", "sensitivity"],
    ) == (1, 0)
    assert (
        values["medcbr", "category", "automatic_cints"],
        values["no-guideline", "category", "automatic_cints"],
    ) == (1, 0)


@pytest.mark.parametrize("preset", ["default", "accurate", "paper"])
def test_shipped_experiments_name_distinct_systems(preset):
    plans = [read_yaml(path) for path in EXPERIMENTS.glob("medcbr-*.yaml")]
    variants = {name: own or {} for plan in plans for name, own in plan["systems"].items()}
    systems = method("medcbr").systems(Job(preset=preset), variants, {}, "experiments")
    assert len({system.model_dump_json() for system in systems.values()}) == len(variants) == 21
