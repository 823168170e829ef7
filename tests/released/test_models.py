import json
from pathlib import Path

import pandas as pd
import pytest

import conceptkit as ck
from tests.released.recorded import assert_as_recorded

RADPRISM = ["radprism", "radprism-paper", "discover"]
MEDCBR = ["medcbr", "medcbr-whole", "medcbr-tuned", "medcbr-paper"]
MODELS = [*RADPRISM, "radprism-cls-probe", *MEDCBR]
FP32 = {"precision": "fp32"}
ROW = ["id", "concept"]


def load(folder):
    return ck.load(f"runs/{folder}", settings=FP32)


def images(run):
    return "lesions/new.csv" if run in MEDCBR else "chest/new.csv"


def check(run, *columns):
    assert_as_recorded(load(run).predict(images(run)), f"answers/{run}.csv", ROW, columns)


def explanations(run):
    """Each case's explanation of today beside the recorded one."""
    today = [one.model_dump(mode="json") for one in load(run).explain(images(run))]
    return zip(today, json.loads(Path(f"answers/{run}.explanations.json").read_text()), strict=True)


def of_calls(explanation, key):
    return {call["concept"]: call[key] for call in explanation["calls"]}


@pytest.mark.parametrize("run", MODELS)
def test_probabilities(run):
    check(run, "probability", "probe_probability", "contribution", "baseline")


@pytest.mark.parametrize("run", MEDCBR)
def test_calls(run):
    check(run, "present", "label")


@pytest.mark.parametrize("run", [*RADPRISM, "radprism-cls-probe"])
def test_the_recorded_threshold_is_the_screening_threshold(run):
    found, recorded = load(run).predict(images(run)), pd.read_csv(f"answers/{run}.csv")
    for prefix in ("", "probe_")[: 1 + ("probe_present" in recorded)]:
        # The release called an untrained concept present where its base rate was a half.
        is_trained = recorded["note"].isna()
        flagged = recorded[f"{prefix}present"] & is_trained
        likely = recorded[f"{prefix}probability"].ge(0.5) & is_trained
        present = flagged if run == "radprism-paper" else likely
        assert found[f"{prefix}present"].tolist() == present.tolist()
        assert (
            found[f"{prefix}status"].isin(["present", "uncertain"]).tolist() == (flagged | present).tolist()
        )


@pytest.mark.parametrize("run", RADPRISM)
def test_peaks(run):
    check(run, "x", "y")


@pytest.mark.parametrize("run", RADPRISM)
def test_descriptions(run):
    check(run, *(f"{column}_{rank}" for column in ("description", "status") for rank in (1, 2, 3)))


@pytest.mark.parametrize("run", RADPRISM)
def test_search(run):
    found = ck.search(f"runs/{run}", "left pleural effusion", top=5, settings=FP32)
    assert_as_recorded(found, f"answers/{run}.search.csv", "rank")


@pytest.mark.parametrize("run", ["radprism", "medcbr"])
def test_a_model_folder_alone(run):
    found = load(f"{run}/model").predict(images(run))
    assert_as_recorded(found, f"answers/{run}.csv", ROW, ["probability"])


@pytest.mark.parametrize("run", MEDCBR)
def test_probabilities_in_explanations(run):
    for today, recorded in explanations(run):
        assert of_calls(today, "probability") == pytest.approx(of_calls(recorded, "probability"), abs=2e-3)
        assert today["diagnosis"]["probability"] == pytest.approx(
            recorded["diagnosis"]["probability"], abs=2e-3
        )


@pytest.mark.parametrize("run", MEDCBR)
def test_calls_in_explanations(run):
    for today, recorded in explanations(run):
        assert of_calls(today, "status") == of_calls(recorded, "status")
        assert today["diagnosis"]["label"] == recorded["diagnosis"]["label"]


@pytest.mark.parametrize("run", MEDCBR)
def test_categories_in_explanations(run):
    for today, recorded in explanations(run):
        assert today["category"] == recorded["category"]
