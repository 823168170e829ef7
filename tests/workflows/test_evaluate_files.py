import base64

import numpy as np
import pandas as pd
import pytest
from lxml import etree, html
from PIL import Image
from sklearn.metrics import roc_auc_score

import conceptkit as ck

FEW = {"settings": {"replicates": 20}}


def value(metrics, metric, concept="macro", **where):
    for column, wanted in (where | {"metric": metric, "concept": concept}).items():
        metrics = metrics[metrics[column] == wanted]
    return metrics["value"].item()


def test_any_tools_predictions_are_joined_by_id_and_compared(tmp_path):
    random = np.random.default_rng(0)
    ids, truth = [f"{number:03}" for number in range(40)], random.random(40) < 0.4
    scores = {"ours": (truth + random.random(40) * 2) / 3, "theirs": random.random(40)}
    for name, score in scores.items():
        frame = pd.DataFrame({"id": ids, "concept": "heart", "probability": score})
        frame.sample(frac=1, random_state=0).to_csv(
            tmp_path / f"{name}.csv", index=False, sep=";", decimal=","
        )
    table = pd.DataFrame({"id": ids, "Heart": [*np.where(truth, "Yes", "no")[:-1], ""]})
    metrics = ck.evaluate(tmp_path / "ours.csv", tmp_path / "theirs.csv", table, out=tmp_path / "out", **FEW)
    ours, theirs = (roc_auc_score(truth[:-1], score[:-1]) for score in scores.values())
    assert value(metrics, "auroc", system="ours") == pytest.approx(ours)
    assert value(metrics, "auroc", system="ours minus theirs") == pytest.approx(ours - theirs)
    assert set(metrics["labels"]) == {"people"}


def test_findings_are_scored_with_uncertain_as_positive_and_unmentioned_as_negative():
    findings = ck.structure(
        ["Possible effusion.", "No effusion.", "Heart is normal.", "Effusion."], "chest_xray"
    )
    metrics = ck.evaluate(findings, pd.DataFrame({"pleural_effusion": [1, 0, 1, 0]}), **FEW)
    assert (value(metrics, "sensitivity"), value(metrics, "specificity")) == (0.5, 0.5)


def test_two_findings_files_give_agreement(cli, tmp_path):
    for name, terms in {"a": [], "b": ["zorbule"]}.items():
        schema = ck.Schema(name=name, concepts=[ck.Concept(name="effusion", terms=terms)])
        reports = ["Effusion.", "No effusion.", "Effusion.", "Zorbule. No pneumonia."]
        ck.structure(reports, schema, tmp_path / name)
    files = [tmp_path / name / "findings.csv" for name in "ab"]
    assert cli("evaluate", *files, "--out", tmp_path / "out")[0] == 0
    assert value(pd.read_json(tmp_path / "out" / "metrics.json"), "cohen_kappa") == pytest.approx(5 / 9)


def test_peaks_are_scored_against_boxes_and_a_missing_one_is_a_miss(tmp_path):
    names = [f"{number}.png" for number in range(4)]
    for number, name in enumerate(names):
        Image.new("L", (70, 110 + number)).save(tmp_path / name)
    box = {"concept": "heart", "x": 10, "y": 80, "width": 20, "height": 20}
    pd.DataFrame({"image": names} | box).to_csv(tmp_path / "boxes.csv", index=False)
    peaks = pd.DataFrame(
        {"image": [f"elsewhere/{name}" for name in names[:3]], "concept": "heart", "x": [15, 15, 60], "y": 90}
    )
    metrics = ck.evaluate(peaks, tmp_path / "boxes.csv", **FEW)
    assert value(metrics, "pointing_game", system="table") == 0.5
    assert value(metrics, "pointing_game", system="fixed-point") == 1


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"probability": [7]}, "not between 0 and 1"),
        ({"id": ["z"]}, "none of its ids"),
        ({"concept": ["q"]}, "nothing to score"),
    ],
)
def test_predictions_that_do_not_fit_are_refused(columns, message):
    predictions = pd.DataFrame({"id": ["a"], "concept": ["heart"], "probability": [0.5]} | columns)
    with pytest.raises(ck.InputError, match=message):
        ck.evaluate(predictions, pd.DataFrame({"id": ["a"], "heart": [1]}))


def test_a_concept_that_the_reader_never_found_is_missed(tmp_path):
    table = pd.DataFrame(
        {"impression": ["Cardiomegaly.", "Normal heart."], "heart": [1, 0], "fracture": [1, 0]}
    )
    ck.structure(table, "chest_xray", tmp_path, text_column="impression")
    assert value(ck.evaluate(tmp_path, table, text_column="impression", **FEW), "f1") == 0.5


def test_findings_of_a_part_of_the_table_are_not_taken_for_all_of_it():
    findings = pd.DataFrame({"id": ["1"], "concept": "heart", "status": "present"})
    with pytest.raises(ck.InputError, match="only 1 of the 5"):
        ck.evaluate(findings, pd.DataFrame({"heart": [1, 1, 0, 1, 0]}))


def test_without_ids_rows_are_joined_by_image_and_only_test_rows_count():
    images = ["a.png", "b.png", "c.png", "d.png"]
    answers = pd.DataFrame(
        {"id": [1, 2, 3, 4], "image": images, "concept": "heart", "probability": [0.9, 0.1, 0, 1]}
    )
    truth = pd.DataFrame(
        {"image": images, "heart": [1, 0, 1, 0], "split": ["test", "test", "train", "train"]}
    )
    assert value(ck.evaluate(answers, truth[::-1], **FEW), "auroc") == 1


def test_a_list_of_detections_alone_is_refused():
    with pytest.raises(ck.InputError, match="a row per concept"):
        ck.evaluate(
            pd.DataFrame({"id": ["1"], "concept": "heart", "present": 1}), pd.DataFrame({"heart": [1, 1, 0]})
        )


def test_among_statuses_an_empty_cell_is_unmentioned():
    answers = pd.DataFrame({"id": ["1", "2", "3"], "concept": "heart", "present": [1, 1, 0]})
    assert (
        value(ck.evaluate(answers, pd.DataFrame({"heart": ["present", "", "absent"]}), **FEW), "specificity")
        == 0.5
    )


def test_markup_in_names_stays_text_in_the_page_and_its_plots(tmp_path):
    name, site = "<img src=x onerror=alert(1)>", "</td><script>alert(2)</script>"
    table = pd.DataFrame({"id": list("abcd"), name: [1, 0, 1, 0], "site": site})
    predictions = pd.DataFrame({"id": list("abcd"), "concept": name, "probability": [0.9, 0.2, 0.6, 0.7]})
    ck.evaluate(predictions, table, out=tmp_path / "out", by="site", settings={"replicates": 0})
    page = html.parse(tmp_path / "out" / "report.html").getroot()
    assert site in page.text_content() and not page.xpath("//script | //*[@onerror]")
    plots = [etree.fromstring(base64.b64decode(source.split(",")[1])) for source in page.xpath("//img/@src")]
    assert any(name in "".join(plot.itertext()) for plot in plots)


ANSWERS = pd.DataFrame(
    {"id": list("abcdef"), "concept": "mass", "probability": [0.9, 0.1, 0.8, 0.3, 0.2, 0.6]}
)
TRUTH = pd.DataFrame({"id": list("abcdef"), "patient": list("pqprst"), "mass": [1, 0, 1, 0, 1, 0]})


def auroc(answers, **options):
    metrics = ck.evaluate(answers, TRUTH, settings={"replicates": 0}, **options)
    return metrics.query("metric == 'auroc' and concept == 'mass'")["value"].item()


def test_a_repeated_row_counts_once_and_a_conflicting_one_is_refused():
    assert auroc(pd.concat([ANSWERS, ANSWERS.head(1)])) == pytest.approx(7 / 9)
    with pytest.raises(ck.InputError, match=r"row 7.*another answer"):
        auroc(pd.concat([ANSWERS, ANSWERS.head(1).assign(concept="Mass", probability=0.2)]))


def test_a_file_with_only_a_header_is_refused(tmp_path):
    (tmp_path / "empty.csv").write_text("id,concept,probability\n")
    with pytest.raises(ck.InputError, match="no rows"):
        auroc(tmp_path / "empty.csv")


def test_patients_that_the_model_was_trained_on_are_left_out(tmp_path):
    assert auroc(ANSWERS.assign(trained_on=[1, 0, 0, 0, 0, 0]), out=tmp_path) == pytest.approx(1 / 3)
    assert pd.read_csv(tmp_path / "skipped.csv")["name"].tolist() == ["a", "c"]
    assert "Skipped 2: examinations of patients" in (tmp_path / "report.html").read_text()
    with pytest.raises(ck.InputError, match="every patient"):
        auroc(ANSWERS.assign(trained_on=1))


def test_an_option_without_effect_is_refused(chest_run):
    with pytest.raises(ck.InputError, match="--language would have no effect"):
        auroc(ANSWERS, language="de")
    with pytest.raises(ck.InputError, match="--schema would have no effect"):
        auroc(chest_run, schema="chest_xray")
