"""Ways in which a reader could lose work, or put it in the wrong place."""

from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

import conceptkit as ck
from tests.review.browser.conftest import (
    IS_FIREFOX,
    at,
    click,
    control,
    field,
    find,
    idle,
    pick,
    press,
    reply,
    show,
    stored,
    written,
)

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("way", ["pasted", "another tab", "this tab"])
def test_changes_made_while_the_server_is_down_are_saved_once_it_is_back(serve, visit, reports_run, way):
    app = serve(reports_run)
    page, port = visit(app), app.server.socket.getsockname()[1]
    app.stop()
    press(page, "1", "ArrowDown", "2", "n")
    expect(page.locator("#trouble")).to_contain_text(f"--port {port}")
    expect(page.locator("#message")).to_contain_text("stays open")
    app = serve(reports_run, port=port)
    if way == "pasted":
        click(page, "Paste the new address")
        reply(page, app.server.url)
    elif way == "another tab":
        visit(app, name="B")
    else:
        page.goto(app.server.url)
    findings = stored(page, app, "findings", "hedged")["answer"]["findings"]
    assert [one["status"] for one in findings[:2]] == ["absent", "uncertain"]
    page.reload()
    at(page, "hedged")


def test_a_file_that_cannot_be_written_holds_the_case_and_a_stale_window_is_told(serve, visit, reports_run):
    app = serve(reports_run)
    page = visit(app)
    store, away = reports_run / "ratings.sqlite", reports_run / "away"
    store.rename(away)
    press(page, "1")
    expect(page.locator("#saved")).to_contain_text("NOT SAVED")
    away.rename(store)
    assert stored(page, app, "findings", "hedged")["answer"]["findings"][0]["status"] == "absent"

    app.answer("findings", "hedged", findings=[])  # As if in another window.
    press(page, "2")
    expect(page.locator("dialog")).to_contain_text("another window")
    expect(page.locator(".finding")).to_have_count(0)


def test_undo_outlasts_a_reload_done_and_another_case(serve, visit, reports_run):
    app = serve(reports_run)
    page = visit(app, "Templates")
    fields = page.locator(".field:not(.group)")
    count = fields.count()
    page.locator(".group .name").get_by_text("lung", exact=True).click()
    click(page, "Drop")
    stored(page, app, "templates", 0)
    page.reload()
    expect(fields).to_have_count(count - 5)
    click(page, "Undo")
    expect(fields).to_have_count(count)
    expect(page.locator(".field.current .name")).to_have_text("lung")

    show(page, "Findings")
    original = app.case("findings", "hedged")["answer"]
    press(page, "0", "Enter")
    expect(page.locator("#count")).to_contain_text("1 of 4")
    idle(page)
    press(page, "z", "z", "z")
    expect(page.locator("#message")).to_have_text("There is nothing to undo.")
    at(page, "hedged")
    case = stored(page, app, "findings", "hedged")
    assert (case["answer"], case["done"]) == (original, False)
    expect(page.locator("#state")).to_have_text("new")


def test_an_answer_after_undo_replaces_the_undone_one(serve, visit, released):
    app = serve(released / "radprism")
    page = visit(app, "Predictions")
    expect(page.locator(".tint")).to_be_visible()
    name, concept = (
        page.locator("#title").inner_text(),
        page.locator(".open b").inner_text().replace(" ", "_"),
    )
    press(page, "1", "1", "1", "z", "3")
    expect(page.locator(".card.open q")).to_have_count(3)
    ratings = stored(page, app, "predictions", name)["answer"]["ratings"]
    assert ratings == {concept: {"label": "correct", "map": "correct", "text": "incorrect"}}


def test_a_double_click_is_one_action(serve, visit, known_run):
    app = serve(known_run)
    page = visit(app)

    def twice(button):
        if IS_FIREFOX:  # It counts clicks by the clock, so a busy machine could not pause between them.
            button.dblclick()
            idle(page)
            return
        # With a pause, in which the next row or case takes the place of this one.
        box = button.bounding_box()
        page.mouse.move(box["x"] + box["width"] - 8, box["y"] + 8)
        for count in (1, 2):
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
            idle(page)

    find(page, "missed")
    twice(control(page, "Remove").first)
    assert len(stored(page, app, "findings", "missed")["answer"]["findings"]) == 1
    click(page, "Clear filter")
    twice(control(page, "Confirm"))
    expect(page.locator("#count")).to_contain_text("1 of 120")
    show(page, "Disagreements")
    click(page, "The label")
    twice(control(page, "Done"))
    expect(page.locator("#count")).to_contain_text("1 of 3")
    expect(page.locator("#message")).to_be_hidden()
    show(page, "Templates")
    field(page, "airway")
    twice(control(page, "Drop"))
    assert len(stored(page, app, "templates", 0)["answer"]["edits"]) == 1


def test_typing_after_a_slash_searches_the_template(serve, visit, reports_run):
    app = serve(reports_run)
    page = visit(app, "Templates")
    page.keyboard.type("/nodule")
    expect(page.locator(".field .name")).to_have_text(["lung", "mass lesion"])
    assert stored(page, app, "templates", 0)["revision"] == 0 and not (reports_run / "review").exists()


def test_nothing_is_chosen_for_the_reader(serve, visit, reports_run):
    app = serve(reports_run)
    page = visit(app)
    find(page, "last")
    click(page, "Add a finding")
    click(page, "OK")
    expect(page.locator("dialog")).to_contain_text("Choose one")
    reply(page, "cardiomegaly")
    expect(page.locator("dialog h2")).to_have_text("Which sentence states heart?")
    pick(page, "A pacemaker")
    click(page, "Add a finding")
    reply(page, "nodule")
    expect(page.locator("dialog h2")).to_have_text("Which sentence states mass lesion?")
    click(page, "Cancel")
    added = stored(page, app, "findings", "last")["answer"]["findings"][2:]
    assert [(one["concept"], one["text"]) for one in added] == [("heart", "A pacemaker is in place.")]

    show(page, "Templates")
    field(page, "fibrosis")
    click(page, "Merge")
    click(page, "OK")
    expect(page.locator("dialog")).to_contain_text("Choose one")
    click(page, "Cancel")
    for name, typed in [("fibrosis", "pleu"), ("fracture", "trauma")]:
        field(page, name)
        click(page, "Move")
        reply(page, typed)
    edits = stored(page, app, "templates", 0)["answer"]["edits"]
    assert [(edit["action"], edit["to"]) for edit in edits] == [("move", ["pleura"]), ("move", ["trauma"])]


def test_a_measurement_must_be_a_number(serve, visit, tmp_path):
    schema = {"name": "lung", "concepts": [{"name": "diameter", "kind": "numerical", "unit": "mm"}]}
    ck.Schema.load(schema).save(tmp_path / "lung.yaml")
    pd.DataFrame({"report": ["The diameter is 5 mm."]}).to_csv(tmp_path / "reports.csv", index=False)
    ck.structure(tmp_path / "reports.csv", tmp_path / "lung.yaml", tmp_path / "run")
    page = visit(app := serve(tmp_path / "run"))
    click(page, "Change value")
    reply(page, "1.2 cm")
    expect(page.locator("dialog")).to_contain_text("A number alone, in mm")
    reply(page, "12,5")
    expect(page.locator(".finding b")).to_have_text("diameter: 12.5 mm")
    assert stored(page, app, "findings", 0)["answer"]["findings"][0]["value"] == "12.5"


def test_attributes_follow_their_field(serve, visit, released):
    page = visit(serve(released / "induce"))
    for name, action, typed in [
        ("effusion", "Rename", "fluid"),
        ("fluid", "Move", "pleura"),
        ("consolidation", "Merge", "atelectasis"),
    ]:
        field(page, name)
        click(page, action)
        reply(page, typed)
    schema = ck.Schema.load(written(page, "Save schema")[0])
    assert [leaf.name for above, leaf in schema.walk() if above == ("pleura",)] == [
        "fluid",
        "fluid_side",
        "fluid_size",
    ]
    attributes = [leaf.name for leaf in schema.leaves if leaf.describes == "atelectasis"]
    assert attributes == ["atelectasis_location", "atelectasis_side"]


def test_the_files_match_the_screen(serve, visit, known_run):
    page = visit(serve(known_run))
    find(page, "found")
    click(page, "Confirm")
    _, confirmed = written(page)
    click(page, "Reopen")
    click(page, "Start: next")
    words = page.locator(".finding.current .detail").inner_text()
    [everything] = written(page)
    assert not Path(confirmed).parent.exists()
    labels = pd.read_csv(Path(everything).with_name("labels.csv"), index_col="id")
    assert labels.at["found", "comparison.value"] == words == "study of last May."


def test_unanswered_questions_do_not_count(serve, visit, known_run):
    app = serve(known_run)
    page = visit(app, "Predictions")
    control(page.get_by_role("group", name="Does this describe"), "Partly").click()
    stored(page, app, "predictions", 0)
    metrics = ck.evaluate(known_run, settings={"replicates": 0}).query("concept == 'macro'")
    found = metrics.set_index("metric")[["value", "n"]].T.to_dict("list")
    assert found == {"description_correct": [0, 1], "description_partial": [1, 1]}
