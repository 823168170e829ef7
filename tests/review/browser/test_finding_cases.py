"""Reaching the cases that matter, in a run whose errors are known."""

import pandas as pd
import pytest
from playwright.sync_api import expect

import conceptkit as ck
from tests.review.browser.conftest import (
    at,
    click,
    narrow,
    show,
    written,
)

pytestmark = pytest.mark.browser


def listed(page):
    return page.locator(".entry b")


def test_lists_are_searched_filtered_and_kept_in_the_address(serve, visit, known_run):
    page = visit(serve(known_run))
    expect(listed(page)).to_have_count(50)
    for count in (100, 120):
        listed(page).last.scroll_into_view_if_needed()
        expect(listed(page)).to_have_count(count)
    page.locator("#find").press_sequentially("small apical")
    expect(listed(page)).to_have_text(["found"])
    expect(page.locator(".entry q")).to_contain_text("apical pneumothorax")
    expect(page.locator("#find")).to_be_focused()
    page.locator("#find").fill("no such words")
    click(page, "Clear filter", "main")

    show(page, "Predictions")
    narrow(page, differs="model")
    expect(listed(page)).to_have_text(["missed", "invented", "unspoken", "doubtful"])
    expect(page.locator(".entry").first).to_contain_text("pneumothorax: model says absent, 1%")
    narrow(page, concept="pneumothorax", status="present")
    page.get_by_label("Lowest probability").fill("80")
    expect(listed(page)).to_have_text(["invented", "unspoken"])
    click(page, "Next")
    at(page, "unspoken")
    page.reload()
    at(page, "unspoken")
    expect(listed(page)).to_have_text(["invented", "unspoken"])
    expect(page.locator("[name=concept]")).to_have_value("pneumothorax")
    page.evaluate("history.back()")
    at(page, "invented")

    page.get_by_role("link", name="Report").click()
    page.get_by_role("link", name="cases.html").first.click()
    expect(page.locator("h1")).to_have_text("Findings in their reports")
    page.get_by_role("link", name="Back to the review app").click()
    at(page, "invented")


def test_confident_disagreements_are_settled_and_mend_the_labels(serve, visit, known_run):
    app = serve(known_run)
    page = visit(app, "Disagreements")
    expect(listed(page)).to_have_text(["missed", "invented", "unspoken"])
    expect(page.locator("mark")).to_have_text("Large right pneumothorax")
    expect(page.locator(".frame.loaded")).to_be_in_viewport()
    for verdict in ("The label", "Cannot tell", "The model"):
        click(page, verdict)
        click(page, "Done")
    expect(page.locator("#message")).to_contain_text("done and saved")
    _, findings = written(page)
    before, after = (
        pd.read_csv(path, index_col="id")
        for path in (known_run / "labels.csv", findings.replace("findings.csv", "labels.csv"))
    )
    before.loc["unspoken", "pneumothorax"] = "present"
    pd.testing.assert_frame_equal(after, before)
    metrics = ck.evaluate(known_run, settings={"replicates": 0}).set_index(["metric", "concept"])
    assert metrics.loc[("model_right", "macro"), ["value", "n"]].tolist() == [0.5, 2]


def test_readers_see_where_they_differ_once_they_have_finished(serve, visit, known_run):
    app = serve(known_run)
    for name, verdict in [("missed", "report"), ("invented", "model"), ("unspoken", "report")]:
        app.answer("disagreements", name, "B", verdicts={"pneumothorax": verdict})
    page = visit(app, "Disagreements")
    click(page, "Agreement")
    expect(page.locator("dialog")).to_contain_text("not finished")
    click(page, "Cancel")
    for _ in range(3):
        click(page, "The label")
        click(page, "Done")
    click(page, "Agreement")
    expect(page.locator("dialog")).to_contain_text("the same answer in 2 of 3 (67%)")
    click(page, "See the 1 case where you differ")
    expect(listed(page)).to_have_text(["invented"])
    expect(page.locator("#differences")).to_contain_text("You: The label. B: The model.")


def test_corrections_lead_to_suggested_terms_and_a_new_schema(serve, visit, tmp_path):
    sites = ["left", "right", "upper", "lower"]
    reports = [f"There is a {site} hydrarthrosis." for site in sites] + ["No effusion.", "A small effusion."]
    pd.DataFrame({"report": reports}).rename_axis("id").to_csv(tmp_path / "knees.csv")
    concepts = [{"name": "effusion"}, {"name": "tear"}]
    ck.Schema.load({"name": "knee", "vocabulary": False, "concepts": concepts}).save(tmp_path / "knee.yaml")
    ck.structure(tmp_path / "knees.csv", tmp_path / "knee.yaml", tmp_path / "run")
    app = serve(tmp_path / "run")
    for id in "012":
        span = {"column": "report", "start": reports[int(id)].index("hyd"), "end": len(reports[int(id)]) - 1}
        app.answer("findings", id, findings=[{"concept": "effusion", "status": "present", **span}])
    app.answer("templates", 0, edits=[{"action": "rename", "path": ["effusion"], "to": ["fluid"]}])
    page = visit(app)
    click(page, "Suggest terms")
    expect(page.locator("dialog")).to_contain_text("the 3 reports that you have corrected")
    page.get_by_role("checkbox", name="hydrarthrosis").check()
    schema, *_ = written(page, "Save new schema")
    assert ck.check_schema(schema, reports).loc["fluid", ["present", "absent"]].tolist() == [5, 1]
