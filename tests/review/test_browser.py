"""Each flow as a reader goes through it, in headless Chromium."""

import shutil

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

import conceptkit as ck
from tests.review.conftest import REPORTS

pytestmark = pytest.mark.browser
expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    assert shutil.which("chromium"), "Install Chromium to run the browser tests."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser):
    """Opens an app under a name, and in the end checks that the page raised nothing and asked nobody else."""
    faults, pages = [], []

    def open_page(app, name="A"):
        page = browser.new_page(viewport={"width": 1440, "height": 860})
        pages.append(page)
        own = (app.server.origin, f"blob:{app.server.origin}", "data:")
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(app.server.url)
        reply(page, name)
        expect(page.locator("#reader")).to_have_text(name)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def reply(page, text):
    page.locator("dialog input").fill(text)
    press(page, "Enter")


def stored(page, app, kind, item, reader="A"):
    expect(page.locator("#saved")).to_have_text("All saved")
    return app.case(kind, item, reader)


def find(page, name):
    press(page, "/")
    page.keyboard.type(f"{name}\n")
    expect(page.locator("#find")).to_have_value("")  # Until the case has arrived, keys are ignored.
    expect(page.locator("#title")).to_have_text(name)


def show(page, tab):
    page.get_by_role("button", name=tab).click()
    expect(page.locator("#tabs [aria-current=true]")).to_have_text(tab)


def written(page):
    press(page, "e")
    path = page.locator("dialog code").first.inner_text()
    press(page, "Enter")
    return path


def test_findings_are_corrected_from_the_keyboard_and_come_back_as_a_file(serve, visit, reports_run):
    app = serve(reports_run)
    page = visit(app)
    expect(page.locator("#title")).to_have_text("hedged")
    press(page, "3", "ArrowDown", "0", "0", "z", "Enter")
    expect(page.locator("#count")).to_have_text("1 of 4 done")
    expect(page.locator("#title")).not_to_have_text("hedged")

    find(page, "plain")
    press(page, "ArrowDown", "Shift+ArrowRight", "ArrowLeft", "2", "a")
    reply(page, "atel")
    press(page, ",", "1")
    assert not stored(page, app, "findings", "plain")["done"]
    page.reload()
    expect(page.locator("#entries .begun")).to_have_text("plain")

    findings = pd.read_csv(written(page)).set_index("id")[["concept", "status", "text"]]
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
    page = visit(app, "<b>Zoë</b>")
    find(page, "=odd")
    assert page.locator(".text").text_content() == REPORTS["=odd"]
    assert page.locator("img, header b").count() == 0
    page.evaluate("find('heart is')")
    press(page, "s")
    first = stored(page, app, "findings", "=odd", "<b>Zoë</b>")["answer"]["findings"][0]
    assert (first["text"], first["start"]) == ("heart is", REPORTS["=odd"].index("heart is"))


def test_an_unsaved_answer_is_announced_and_holds_the_case_until_it_is_saved(serve, visit, reports_run):
    app = serve(reports_run)
    page = visit(app)
    store, away = reports_run / "ratings.sqlite", reports_run / "away"
    store.rename(away)
    press(page, "1")
    expect(page.locator("#saved")).to_contain_text("NOT SAVED")
    press(page, "n")
    expect(page.locator("#message")).to_contain_text("stays open")
    away.rename(store)
    assert stored(page, app, "findings", "hedged")["answer"]["findings"][0]["status"] == "absent"

    app.answer("findings", "hedged", findings=[])  # As if in another window.
    press(page, "2")
    expect(page.locator("dialog")).to_contain_text("another window")
    expect(page.locator(".finding")).to_have_count(0)


def test_predictions_are_rated_by_two_readers_and_scored(serve, visit, radprism_run):
    app = serve(radprism_run)
    page = visit(app)
    show(page, "Predictions")
    name = page.locator("#title").inner_text()
    first, second = (one["concept"] for one in app.case("predictions", name)["case"]["concepts"][:2])
    tint = page.locator(".tint")
    expect(tint).to_be_visible()
    drawn = tint.get_attribute("src")
    press(page, "o")
    expect(tint).to_be_hidden()
    press(page, "o", "1", "2", "t")
    reply(page, "My own words")
    expect(page.locator(".card.open q")).to_have_count(1)
    press(page, "3")
    expect(page.locator(".card.open q")).to_have_count(3)
    press(page, "3", "1")
    assert tint.get_attribute("src") != drawn
    press(page, "Space", "Enter")
    expect(page.locator("#message")).to_contain_text("without an answer")
    press(page, "Enter")
    expect(page.locator("#title")).not_to_have_text(name)
    described = {"text": "incorrect", "text_2": "incorrect", "text_3": "correct", "proposal": "My own words"}
    assert stored(page, app, "predictions", name)["answer"]["ratings"] == {
        first: {"label": "correct", "map": "partial", **described},
        second: {"label": "correct", "map": "correct", "text": "correct"},
    }

    page.locator("#reader").click()
    reply(page, "B")
    expect(page.locator("#reader")).to_have_text("B")
    expect(page.locator("#title")).to_have_text(name)
    expect(page.locator(".option[aria-pressed=true]")).to_have_count(0)
    page.get_by_role("group", name="Is the call right?").get_by_role("button", name="Incorrect").click()
    stored(page, app, "predictions", name, "B")
    metrics = ck.evaluate(radprism_run, settings={"replicates": 0}).set_index(["system", "metric", "concept"])
    assert metrics.loc[("all readers", "call_correct", first), "value"] == 0.5


def test_switching_a_concept_moves_the_diagnosis_and_the_rubric_is_stored(serve, visit, medcbr_run):
    app = serve(medcbr_run)
    page = visit(app)
    expect(page.locator(".box")).to_be_visible()
    assert "lesion0" not in page.content()
    case = app.case("explanations", "Case 1")["case"]
    weights = ck.load(medcbr_run).weights().abs()
    concept = weights[[call["concept"] for call in case["calls"] if call["status"] == "absent"]].idxmax()
    press(page, "s")
    reply(page, concept.replace("_", " "))
    narrative = page.locator(".trial .narrative")
    expect(narrative).to_be_visible()
    assert page.locator(".original .narrative").inner_text().split() == case["narrative"].split()
    assert "set by the reader" in narrative.inner_text()
    assert page.locator(".trial .verdict").inner_text() != page.locator(".original .verdict").inner_text()

    count = len(case["readings"])
    press(page, "2", *["1"] * (count - 1), "2", "2", "Enter")
    expect(page.locator("#title")).to_have_text("Case 2")
    assert stored(page, app, "explanations", "Case 1")["answer"]["switched"] == {concept: "present"}
    metrics = ck.evaluate(medcbr_run, settings={"replicates": 0}).set_index("metric")["value"]
    assert metrics.to_dict() == pytest.approx({"cints": (count - 1) / count, "cigs": 0.75, "bas": 0.8})


def test_a_template_is_edited_saved_and_rated(serve, visit, reports_run):
    app = serve(reports_run)
    page = visit(app)
    show(page, "Templates")
    edits = page.locator("h2", has_text="your edits")

    def edit(field, key, text=None):
        page.locator(".field .name").get_by_text(field, exact=True).click()
        press(page, key)
        if text:
            reply(page, text)

    steps = [
        ("fibrosis", "r", "scarred lung"),
        ("congestion", "m", "pulmonary edema"),
        ("fracture", "g", "trauma"),
    ]
    for count, step in enumerate([*steps, ("emphysema", "d"), ("airway", "d")], start=1):
        edit(*step)
        expect(edits).to_contain_text(f"edits: {count}")
    press(page, "z")
    edit("airway", "r", "pneumonia")
    expect(page.locator("#message")).to_contain_text("is taken")

    press(page, "ArrowRight", *"4" * 28, "Enter")
    expect(page.locator("#message")).to_contain_text("done and saved")
    groups = {leaf.name: above for above, leaf in ck.Schema.load(written(page)).walk()}
    assert {"scarred_lung", "airway"} <= set(groups) and not {"fibrosis", "congestion", "emphysema"} & set(
        groups
    )
    assert groups["fracture"] == ("trauma",)
    metrics = ck.evaluate(reports_run).set_index("concept")["value"]
    assert metrics[["structure", "usability", "impact"]].tolist() == [4, 3, 4]
