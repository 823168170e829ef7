"""One headless browser for all tests: Chromium, or with REVIEW_BROWSER=firefox-esr that one."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)
PROGRAM = os.environ.get("REVIEW_BROWSER", "chromium")
IS_FIREFOX = "firefox" in PROGRAM


# Playwright holds an event loop, which must end before other tests start one.
@pytest.fixture(scope="module")
def context():
    """Shared, since each new one starts several processes. Each app has its own port, and so its own storage."""
    path = shutil.which(PROGRAM)
    assert path, f"Install {PROGRAM} to run the browser tests."
    with sync_playwright() as playwright:
        if IS_FIREFOX:  # An unpatched Firefox is driven by WebDriver BiDi.
            browser = playwright.firefox.launch(channel="moz-firefox", executable_path=path)
        else:
            browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        context = browser.new_context()
        context.new_page()  # It keeps the window open between tests.
        yield context


@pytest.fixture
def visit(context):
    """Opens an app under a name, and in the end checks that the page raised nothing and asked nobody else."""
    faults = []

    def open_page(app, tab=None, name="A", width=1440):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 860})
        own = (app.server.origin, f"blob:{app.server.origin}", "data:")
        page.on("pageerror", lambda error: is_harmless(error) or faults.append(error))
        page.on(
            "dialog",
            lambda dialog: dialog.accept() if dialog.type == "beforeunload" else faults.append(dialog),
        )
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(app.server.url)
        reply(page, name)
        expect(page.locator("#reader")).to_have_text(name)
        idle(page)
        if tab:
            show(page, tab)
        return page

    yield open_page
    for page in context.pages[1:]:
        page.close()
    assert not faults


def is_harmless(error):
    """Firefox also reports refusals that the page has shown, and a style that screenshots add."""
    return IS_FIREFOX and ("style-src-elem" in error.message or error.name == "Refusal")


def idle(page):
    """Until the case has arrived, it takes no keys or clicks."""
    expect(page.locator("#case")).to_have_attribute("aria-busy", "false")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def control(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def click(page, name, within="body"):
    control(page.locator(within), name).click()
    idle(page)


def reply(page, text):
    page.locator("dialog input").fill(text)
    press(page, "Enter")
    idle(page)


def pick(page, text):
    page.locator("dialog").get_by_role("option", name=text).first.click()


def stored(page, app, kind, item, reader="A"):
    idle(page)
    expect(page.locator("#saved")).to_have_text("All saved")
    return app.case(kind, item, reader)


def at(page, name):
    expect(page.locator("#title")).to_have_text(name)
    idle(page)


def find(page, name):
    press(page, "/")
    page.keyboard.type(f"{name}\n")
    at(page, name)


def narrow(page, **filters):
    for name, value in filters.items():
        page.locator(f"#filter [name={name}]").select_option(value)
        idle(page)


def show(page, tab):
    click(page, tab, "#tabs")
    expect(page.locator("#tabs [aria-current=true]")).to_have_text(tab)


def written(page, name="Export"):
    """The paths that the dialog names."""
    if name:
        click(page, name)
    expect(page.locator("dialog h2")).to_have_text("Written")
    paths = page.locator("dialog code").all_inner_texts()
    click(page, "Close")
    return paths


def field(page, name):
    """Make a row of the template's tree the current one."""
    page.locator(".field:not(.group) .name").get_by_text(name, exact=True).click()
