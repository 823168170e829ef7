"""Each view as a reader goes through it."""

import io

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

import conceptkit as ck
from conceptkit.explain.records import Reasoning
from tests.llm.scripted import Server, completion
from tests.review.browser.conftest import (
    at,
    click,
    field,
    find,
    idle,
    press,
    reply,
    show,
    stored,
    written,
)
from tests.review.conftest import REPORTS

pytestmark = pytest.mark.browser


def test_findings_are_corrected_from_the_keyboard_and_come_back_as_a_file(serve, visit, reports_run):
    app = serve(reports_run)
    page = visit(app)
    expect(page.locator("#title")).to_have_text("hedged")
    press(page, "3", "ArrowDown", "0", "0", "z", "Enter")
    expect(page.locator("#count")).to_have_text("1 of 4 cases done")
    expect(page.locator("#title")).not_to_have_text("hedged")

    find(page, "plain")
    press(page, "ArrowDown", "Shift+ArrowRight", "ArrowLeft", "2", "a")
    reply(page, "atel")
    reply(page, "small left")
    press(page, ",", "1")
    assert not stored(page, app, "findings", "plain")["done"]
    page.reload()
    expect(page.locator("#entries .begun b")).to_have_text("plain")

    findings = pd.read_csv(written(page)[0]).set_index("id")[["concept", "status", "text"]]
    assert findings.loc["hedged"].to_numpy()[:, :2].tolist() == [
        ["pneumonia", "present"],
        ["pneumothorax", "present"],
    ]
    assert findings.loc["plain"].to_numpy().tolist()[1:] == [
        ["pleural_effusion", "uncertain", "left pleural"],
        ["atelectasis", "absent", "No pneumothorax."],
    ]


def test_a_report_stays_text_and_a_selection_is_counted_in_characters(serve, visit, reports_run):
    app = serve(reports_run)
    page = visit(app, name="<b>Zoë</b>")
    find(page, "=odd")
    assert page.locator(".text").text_content() == REPORTS["=odd"]
    assert page.locator("img, header b").count() == 0
    page.evaluate("find('heart is')")
    press(page, "s")
    first = stored(page, app, "findings", "=odd", "<b>Zoë</b>")["answer"]["findings"][0]
    assert (first["text"], first["start"]) == ("heart is", REPORTS["=odd"].index("heart is"))


def test_predictions_are_rated_with_the_mouse_and_an_absent_finding_has_no_map(serve, visit, released):
    app = serve(released / "radprism")
    page = visit(app, "Predictions")
    name = page.locator("#title").inner_text()
    calls = app.case("predictions", name)["case"]["concepts"]
    expect(page.locator(".tint")).to_be_visible()
    click(page, "Overlay")
    expect(page.locator(".tint")).to_be_hidden()
    click(page, "Overlay")
    click(page, "Write a better description")
    reply(page, "My own words")
    for answer in ("Correct", "Partly", "Incorrect", "Incorrect", "Correct"):
        click(page, answer, ".question.current")
    click(page, "All correct")
    page.locator(".call").nth(1).click()
    click(page, "Clear", ".question.current")

    assert calls[-1]["status"] == "absent"
    page.locator(".call").last.click()
    expect(page.locator(".tint, .peak")).to_have_count(0)
    expect(page.get_by_role("group", name="Does the map")).to_have_count(0)
    click(page, "Done")
    expect(page.locator("#message")).to_contain_text("without an answer")
    click(page, "Done")
    click(page, "Previous")
    at(page, name)
    first, second = stored(page, app, "predictions", name)["answer"]["ratings"].values()
    described = {"text": "incorrect", "text_2": "incorrect", "text_3": "correct", "proposal": "My own words"}
    assert first == {"label": "correct", "map": "partial", **described}
    assert second["text"] == "correct" and "label" not in second

    page.locator("#reader").click()
    reply(page, "B")
    expect(page.locator("#reader")).to_have_text("B")
    expect(page.locator(".question [aria-pressed=true]")).to_have_count(0)


def test_cases_open_and_are_saved_while_the_model_is_busy(serve, visit, released):
    app = serve(released / "radprism")
    with app.view("predictions").predictions.lock:
        page = visit(app, "Predictions")
        for _ in range(7):  # A browser has six connections.
            click(page, "Next")
        press(page, "1")
        assert stored(page, app, "predictions", page.locator("#title").inner_text())["answer"]["ratings"]
    expect(page.locator(".caption")).not_to_contain_text("Drawing", timeout=120_000)  # It may import torch.


def test_dicom_views_are_shown_together_and_the_wheel_zooms_at_the_pointer(serve, visit, known_run):
    page = visit(serve(known_run), "Predictions")
    page.locator("#find").fill("found")
    at(page, "found · frontal")
    expect(page.locator(".caption")).to_have_text(["frontal, the image to rate", "lateral, other view"])
    expect(page.locator(".call", has_text="heart").locator(".pill")).to_have_text("normal")
    expect(page.locator(".fused")).to_have_text("All views together: present, 80%")
    frames = page.locator(".frame.loaded")
    expect(frames).to_have_count(2)

    def corners(frame):
        """The grey at the upper right, upper left and lower left."""
        pixels = np.asarray(
            Image.open(io.BytesIO(frame.screenshot())).convert("L").resize((8, 8), Image.NEAREST),
            int,
        )
        return pixels[[2, 2, 5], [5, 2, 2]]

    for frame in frames.all():
        assert corners(frame) == pytest.approx([0, 85, 255], abs=6)
    click(page, "Invert")
    assert corners(frames.first) == pytest.approx([255, 170, 0], abs=6)
    click(page, "Reset")
    page.get_by_label("brightness").fill("2")
    assert corners(frames.first) == pytest.approx([0, 170, 255], abs=12)

    before = frames.first.bounding_box()
    x, y = round(before["x"] + before["width"] / 4), round(before["y"] + before["height"] / 4)
    page.mouse.move(x, y)
    page.mouse.wheel(0, -500)
    expect(frames.first).not_to_have_css("transform", "matrix(1, 0, 0, 1, 0, 0)")
    after = frames.first.bounding_box()
    assert after["width"] > 1.2 * before["width"]
    assert [(x - after["x"]) / after["width"], (y - after["y"]) / after["height"]] == pytest.approx(
        [0.25, 0.25], abs=0.01
    )


def test_after_cross_validation_a_switch_shows_both_verdicts_and_the_rubric_is_stored(
    serve, visit, medcbr_run
):
    app = serve(medcbr_run)
    page = visit(app, width=768)
    expect(page.locator("#notices")).to_contain_text("this case's fold")
    expect(page.locator(".box").first).to_be_visible()
    assert "lesion0" not in page.content()
    expect(page.locator(".categories")).to_contain_text("probably benign")
    case = app.case("explanations", "Case 1")["case"]
    weights = ck.load(medcbr_run).weights().abs()
    concept = weights[[call["concept"] for call in case["calls"] if call["status"] == "absent"]].idxmax()
    page.locator(".switches").get_by_role("button", name=concept.replace("_", " ")).first.click()
    expect(page.locator(".trial .narrative")).to_contain_text("set by the reader")
    assert page.locator(".original .narrative").inner_text().split() == case["narrative"].split()
    for verdict in (".original .verdict", ".trial .verdict"):
        expect(page.locator(verdict)).to_be_in_viewport(ratio=1)

    count = len(case["readings"])
    press(page, "2", *["1"] * (count - 1), "2", "2", "Enter")
    at(page, "Case 2")
    assert stored(page, app, "explanations", "Case 1")["answer"]["switched"] == {concept: "present"}
    metrics = ck.evaluate(medcbr_run, settings={"replicates": 0}).set_index("metric")["value"]
    assert metrics.to_dict() == pytest.approx({"cints": (count - 1) / count, "cigs": 0.75, "bas": 0.8})


def test_a_language_models_narrative_is_the_one_that_is_rated(serve, visit, released):
    table = pd.read_csv("lesions/new.csv").head(1)
    table.to_csv("lesions/one.csv", index=False)
    [own] = ck.load(released / "medcbr").explain("lesions/one.csv")
    said = own.model_dump(include=set(Reasoning.model_fields)) | {
        "narrative": f"<i>In short:</i> {own.narrative}"
    }
    with Server(lambda _: completion(said)) as model:
        ck.predict(
            released / "medcbr",
            "lesions/one.csv",
            released / "told",
            llm=model.address,
            settings={"explain": True},
        )
    app = serve(released / "told")
    page = visit(app)
    expect(page.locator(".original .narrative")).to_contain_text("<i>In short:</i>")
    expect(page.locator(".story")).to_contain_text("A language model wrote this.")
    press(page, "1")
    stored(page, app, "explanations", 0)
    [shown] = app.session.ratings.shown(app.view("explanations").output.id).values()
    assert shown["narrative"] == said["narrative"]


def test_a_template_is_edited_saved_and_rated_from_the_keyboard(serve, visit, reports_run):
    page = visit(serve(reports_run), "Templates")
    steps = [
        ("fibrosis", "r", "scarred lung"),
        ("congestion", "m", "pulmonary edema"),
        ("emphysema", "d", None),
        ("airway", "r", "pneumonia"),
    ]
    for name, key, text in steps:
        field(page, name)
        press(page, key)
        reply(page, text) if text else idle(page)
    expect(page.locator("#message")).to_contain_text("is taken")
    press(page, "ArrowRight", *"4" * 28, "Enter")
    expect(page.locator("#message")).to_contain_text("done and saved")
    idle(page)
    press(page, "e")
    names = {leaf.name for leaf in ck.Schema.load(written(page, None)[0]).leaves}
    assert {"scarred_lung", "airway"} <= names and not {"fibrosis", "congestion", "emphysema"} & names
    metrics = ck.evaluate(reports_run).set_index("concept")["value"]
    assert metrics[["structure", "usability", "impact"]].tolist() == [4, 3, 4]


# The text of every visible element whose contrast is under WCAG's 4.5, or that sticks out at the side.
FAULTS = """() => {
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (layers) => {
    for (const colour of ["#000", ...layers]) Object.assign(pixel, { fillStyle: colour }).fillRect(0, 0, 1, 1);
    const linear = [...pixel.getImageData(0, 0, 1, 1).data].map((byte) => byte / 255)
      .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2];
  };
  const grounds = (one) => (one ? [...grounds(one.parentElement), getComputedStyle(one).backgroundColor] : []);
  const hasText = (one) => [...one.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  return [...document.body.querySelectorAll("*")].filter((one) => hasText(one) && one.checkVisibility())
  .filter((one) => {
    const { color, opacity } = getComputedStyle(one);
    const pair = [luminance(grounds(one)), luminance([...grounds(one), color])].map((value) => value + 0.05);
    return Math.max(...pair) / Math.min(...pair) < 4.5 || opacity < 1
      || one.getBoundingClientRect().right > innerWidth;
  }).map((one) => one.textContent);
}"""


def test_every_view_fits_768_pixels_with_enough_contrast(serve, visit, known_run, released):
    for run, tabs in [
        (known_run, ["Findings", "Predictions", "Disagreements", "Templates"]),
        (released / "predict", ["Explanations"]),
    ]:
        page = visit(serve(run), width=768)
        for tab in tabs:
            show(page, tab)
            press(page, "1", "/")
            assert page.evaluate(FAULTS) == []
            if tab not in ("Findings", "Templates"):
                expect(page.locator(".frame.loaded")).to_be_visible()
                assert page.locator(".pictures").bounding_box()["width"] >= 380
