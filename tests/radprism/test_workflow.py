import json
import re
import shutil

import numpy as np
import pandas as pd
import pytest
import torch
from PIL import Image

import conceptkit as ck
from conceptkit.datasets.demo import chest as demo_chest
from tests.llm.scripted import Server, completion

QUICK = {"image.size": 56, "epochs": 1, "min_steps": 0, "replicates": 0, "inner_folds": 1}


def read(path):
    return pd.read_csv(path, dtype={"id": str}, keep_default_na=False)


def macro(run, metric, system="radprism", dataset="archive"):
    rows = json.loads((run / "metrics.json").read_text())
    wanted = {"metric": metric, "system": system, "dataset": dataset, "concept": "macro"}
    [row] = [row for row in rows if wanted.items() <= row.items()]
    return row["value"]


@pytest.fixture(scope="module")
def table(chest_archive):
    frame = read(chest_archive / "archive.csv")
    return frame.assign(image=[str(chest_archive / image) for image in frame["image"]])


@pytest.fixture(scope="module")
def held_out(table, chest_run):
    splits = read(chest_run / "splits.csv")
    return table[table["id"].isin(splits.loc[splits["split"] == "test", "id"])]


def test_the_model_learns_from_reports_alone(chest_run):
    assert macro(chest_run, "auroc") > 0.9
    assert macro(chest_run, "auroc", "radprism-probe") > 0.9
    assert macro(chest_run, "retrieval_at_1") > macro(chest_run, "retrieval_at_1", "random-span") + 0.2
    assert "archive[site=" in (chest_run / "metrics.json").read_text()


def test_what_may_be_shared_holds_no_report_text_and_loads_nothing(chest_run):
    spans = read(chest_run / "bank" / "spans.csv").query("source == 'report' and side != ''")["text"]
    assert len(spans)
    for path in [*(chest_run / "model").iterdir(), chest_run / "report.html", chest_run / "run.json"]:
        assert not any(span.encode() in path.read_bytes() for span in spans)
    for page in ("report.html", "cases.html"):
        html = (chest_run / page).read_text()
        assert "Synthetic data" in html
        assert not re.findall(r'(?:src|href)="(?!data:|(?:report|cases)\.html")', html)


def test_the_bank_holds_no_test_patients_spans(chest_run):
    splits, findings = read(chest_run / "splits.csv"), read(chest_run / "findings.csv")
    training = findings[findings["id"].isin(splits.loc[splits["split"] != "test", "id"])]
    assert set(read(chest_run / "bank" / "spans.csv").query("source == 'report'")["text"]) <= set(
        training["text"]
    )


def test_a_loaded_model_repeats_the_runs_test_predictions(chest_run, held_out):
    stored, again = read(chest_run / "predictions.csv"), ck.load(chest_run).predict(held_out)
    np.testing.assert_allclose(again["probability"], stored["probability"], atol=5e-3)
    assert (again["description_1"] == stored["description_1"]).mean() > 0.95


def test_a_shared_model_folder_predicts_without_descriptions(chest_run, held_out, tmp_path):
    shutil.copytree(chest_run / "model", tmp_path / "shared")
    predictions = ck.load(tmp_path / "shared").predict(held_out["image"].iloc[0])
    assert len(predictions) == 19
    assert "description_1" not in predictions


def test_a_larger_copy_gets_the_same_map_on_its_own_pixels(chest_run, held_out, tmp_path):
    path = held_out.query("pleural_effusion == 1")["image"].iloc[0]
    small = Image.open(path)
    small.resize((3 * small.width, 3 * small.height)).save(tmp_path / "large.png")
    model = ck.load(chest_run)
    peaks = (
        model.predict([path, tmp_path / "large.png"])
        .query("concept == 'pleural_effusion'")[["x", "y"]]
        .to_numpy()
    )
    np.testing.assert_allclose(peaks[1], 3 * peaks[0], atol=3)
    heat = model.maps(tmp_path / "large.png")["pleural_effusion"]
    assert heat.shape == (3 * small.height, 3 * small.width)
    np.testing.assert_allclose(np.unravel_index(heat.argmax(), heat.shape)[::-1], peaks[1], atol=3)


def test_predict_lists_what_failed_and_writes_the_rest(cli, chest_run, held_out, tmp_path):
    (tmp_path / "broken.png").write_text("no image")
    good = held_out.query("heart == 1")["image"].iloc[0]
    Image.new("L", (64, 64), 9).save(tmp_path / "blank.png")
    images = [good, "broken.png", good, "blank.png"]
    rows = {"id": ["../a", "b", "c", "d"], "image": images, "view": ["PA", "PA", "lateral", ""]}
    pd.DataFrame(rows).to_csv(tmp_path / "new.csv", index=False)
    out = tmp_path / "out"
    assert cli("predict", chest_run, tmp_path / "new.csv", "--out", out)[0] == 1
    assert read(out / "failures.csv")["id"].tolist() == ["b", "c", "d"]
    predictions = read(out / "predictions.csv")
    assert list(predictions.columns[:7]) == ["id", "image", "concept", "probability", "present", "x", "y"]
    overlays = {out / name for name in predictions.query("present")["overlay"]}
    assert overlays
    assert overlays == set(out.glob("maps/*/*.png"))
    assert read(out / "drafts.csv")["draft"].iloc[0]


def test_evaluating_on_the_training_table_leaves_out_its_patients(
    chest_run, chest_archive, table, held_out, tmp_path
):
    ck.evaluate(chest_run, chest_archive / "archive.csv", out=tmp_path, settings={"replicates": 0})
    assert macro(tmp_path, "auroc") == pytest.approx(macro(chest_run, "auroc"))
    with pytest.raises(ck.InputError, match="trained on every patient"):
        ck.evaluate(chest_run, table.drop(held_out.index))


def test_maps_beat_their_own_shuffle_on_new_patients(cli, chest_run, tmp_path):
    demo_chest.write(tmp_path / "new", examinations=40, seed=1)
    assert cli("evaluate", chest_run, tmp_path / "new" / "boxes.csv", "--out", tmp_path / "out")[0] == 0
    ours, shuffled = (
        macro(tmp_path / "out", "pointing_game", name, "boxes") for name in ("radprism", "radprism-shuffled")
    )
    assert ours > shuffled + 0.1


def test_another_vocabulary_is_scored_through_a_mapping(chest_run, held_out):
    external = held_out[["id", "image"]].assign(Cardiomegaly=held_out["heart"])
    metrics = ck.evaluate(chest_run, external, mapping="chexpert", settings={"replicates": 0})
    assert (
        metrics.query("system == 'radprism' and metric == 'auroc' and concept == 'Cardiomegaly'")[
            "value"
        ].item()
        > 0.9
    )


def test_search_finds_the_named_finding(cli, chest_run, table, tmp_path):
    matches = ck.search(chest_run, "small left effusion", tmp_path, top=5)
    assert table.set_index("id").loc[matches["id"], "pleural_effusion"].all()
    spans = read(chest_run / "findings.csv").query("concept == 'pleural_effusion' and status != 'absent'")
    assert not spans[spans["id"].isin(matches["id"])]["text"].str.contains("right", case=False).any()
    assert (tmp_path / "cases.html").read_text().count("<img") == 5
    status, printed = cli("search", chest_run, "a purple giraffe")
    assert status == 2
    assert "pleural_effusion" in printed


def test_findings_made_earlier_train_the_same_model_and_a_missing_image_is_listed(table, tiny_vit, tmp_path):
    rows = table.head(40).copy()
    rows.loc[0, "image"] = "gone.png"
    options = {"baselines": [], "settings": QUICK | {"image.name": tiny_vit, "precision": "bf16"}}
    direct = ck.train("radprism", rows, "chest_xray", tmp_path / "direct", **options)
    ck.structure(rows, "chest_xray", tmp_path / "read")
    later = ck.train(
        "radprism", rows[["id", "patient", "image"]], "chest_xray", findings=tmp_path / "read", **options
    )
    assert later.card.calibration == direct.card.calibration
    assert read(tmp_path / "direct" / "failures.csv")["image"].tolist() == ["gone.png"]


def test_the_kept_network_scores_within_the_range_that_calibrated_it(table, tiny_vit):
    # After so few steps scores still move fast, and a network that took more would saturate every probability.
    settings = QUICK | {"image.name": tiny_vit, "epochs": 6, "inner_folds": 4, "batch_size": 100}
    model = ck.train("radprism", table, "chest_xray", baselines=[], settings=settings)
    mean = model.predict(table).groupby("concept")["probability"].mean()
    common = {name: rule.prevalence for name, rule in model.rules.items() if (rule.prevalence or 0) > 0.1}
    assert len(common) > 3
    assert mean[list(common)].to_dict() == pytest.approx(common, abs=0.05)


def test_a_language_model_can_judge_consistency(chest_run, held_out, tmp_path):
    with Server(lambda body: completion({"consistency": "inconsistent"})) as server:
        options = {"llm": server.address, "settings": {"judge": True}}
        ck.predict(chest_run, held_out.head(2), tmp_path, **options)
        metrics = ck.evaluate(chest_run, held_out.drop(columns="report"), **options).set_index("metric")[
            "value"
        ]
    assert set(read(tmp_path / "predictions.csv").query("note == ''")["consistency"]) == {"inconsistent"}
    assert metrics["accuracy_when_consistent"].isna().all()
    assert metrics["accuracy_when_inconsistent"].notna().all()


def test_an_explanation_claims_no_detail_of_a_zero_shot_prompt(chest_run, held_out, tmp_path):
    ck.predict(chest_run, held_out, tmp_path, settings={"explain": True, "overlays": "none"})
    told = " ".join(pd.read_json(tmp_path / "explanations.jsonl", lines=True)["narrative"])
    assert "atelectasis (confidence" in told.lower()
    assert "basilar" not in told.lower()
    assert "superior vena cava" not in told


def test_training_needs_patients(table):
    with pytest.raises(ck.InputError, match="--patient-column id"):
        ck.train("radprism", table.drop(columns="patient"), "chest_xray")


def test_an_experiment_tests_every_image_once_per_seed(cli, table, tiny_vit, tmp_path):
    table.head(40).to_csv(tmp_path / "archive.csv", index=False)
    experiment = {
        "method": "radprism",
        "dataset": "archive.csv",
        "schema": "chest_xray",
        "seeds": [3, 4],
        "settings": QUICK | {"image.name": tiny_vit, "split.folds": 2},
        "systems": {
            "radprism": {"probe": None, "augmented_views": 1},
            "radprism-global": {"preset": "global"},
        },
    }
    (tmp_path / "mine.yaml").write_text(json.dumps(experiment))
    assert cli("run", tmp_path / "mine.yaml", "--out", tmp_path / "out")[0] == 0
    metrics = pd.read_json(tmp_path / "out" / "metrics.json").query(
        "concept == 'macro' and metric == 'auroc'"
    )
    assert set(metrics["seed"]) == {3, 4}
    assert set(metrics["system"]) == {"radprism", "radprism-global", "radprism minus radprism-global"}
    assert set(metrics["n"]) == {40}


def test_the_paper_preset_runs_on_tiny_models_of_its_architectures(table, tiny_vit, tmp_path):
    import transformers

    from conceptkit.core.encoders.hub import Pretrained
    from conceptkit.core.encoders.text import ENGLISH

    tokenizer = transformers.AutoTokenizer.from_pretrained(Pretrained.fetch(ENGLISH).folder)
    sizes = {
        "hidden_size": 32,
        "intermediate_size": 32,
        "num_attention_heads": 2,
        "num_key_value_heads": 1,
        "head_dim": 8,
    }
    qwen = transformers.Qwen3Model(
        transformers.Qwen3Config(vocab_size=len(tokenizer), num_hidden_layers=1, **sizes)
    )
    for part in (tokenizer, qwen):
        part.save_pretrained(tmp_path / "qwen")
    encoders = {
        "image.name": tiny_vit,
        "text.name": str(tmp_path / "qwen"),
        "text.dimensions": 16,
        "dimensions": 24,
    }
    settings = QUICK | encoders | {"epochs": 2, "learning_rate": 1, "probe.schedule.epochs": 2}
    model = ck.train(
        "radprism", table.head(40), "chest_xray", tmp_path / "out", preset="paper", settings=settings
    )
    temperatures = model.network.alignment.log_temperature.exp()
    assert 0.0199 < temperatures.min() < temperatures.max() < 0.1201
    systems = set(pd.read_json(tmp_path / "out" / "metrics.json")["system"])
    assert {"radprism-paper", "radprism-paper-probe", "radprism-paper-cls-probe"} <= systems
    images = table["image"].head(2).tolist()
    pd.testing.assert_frame_equal(ck.load(tmp_path / "out").predict(images), model.predict(images))


def test_an_encoder_with_other_weights_is_refused(chest_run, tiny_vit):
    with pytest.raises(ck.InputError, match="other weights"):
        ck.load(chest_run, settings={"image_encoder": tiny_vit})


def test_a_network_that_is_fine_tuned_on_the_same_labels_is_a_baseline(table, tmp_path):
    import transformers

    sizes = {"embedding_size": 8, "hidden_sizes": [16], "depths": [1], "layer_type": "basic"}
    torch.manual_seed(0)
    transformers.ResNetModel(transformers.ResNetConfig(**sizes)).save_pretrained(tmp_path / "resnet")
    settings = QUICK | {"image.name": str(tmp_path / "resnet"), "split.test": 0.3}
    tuned = {"preset": "resnet18", "learning_rate": 0.02, "augmented_views": 0}
    table.to_csv(tmp_path / "archive.csv", index=False)
    experiment = {"method": "radprism", "dataset": "archive.csv", "schema": "chest_xray"}
    del settings["epochs"]
    systems = {
        "frozen": {"preset": "cls-probe"},
        "tuned": tuned | {"epochs": 8},
        "still": tuned | {"learning_rate": 1e-9, "epochs": 1},
    }
    (tmp_path / "mine.yaml").write_text(json.dumps(experiment | {"settings": settings, "systems": systems}))
    ck.run(tmp_path / "mine.yaml", out=tmp_path / "out")
    assert macro(tmp_path / "out", "auroc", "tuned") > macro(tmp_path / "out", "auroc", "still") + 0.1
    with pytest.raises(ck.InputError, match="only to compare with"):
        ck.train("radprism", table, "chest_xray", settings={"variant": "fine-tuned"})


def test_a_concept_without_a_column_is_scored_against_the_reports(chest_run, held_out, tmp_path):
    ck.evaluate(
        chest_run, held_out.drop(columns="pleural_effusion"), out=tmp_path, settings={"replicates": 0}
    )
    others = (tmp_path / "report.html").read_text().split("The other concepts")[1].split("</table>")[0]
    assert "pleural effusion" in others
    assert f"{held_out['pleural_effusion'].astype(int).sum()} of {len(held_out)}" in others
