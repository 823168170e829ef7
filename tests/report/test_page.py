import base64

import pytest
from lxml import html

from conceptkit.report import plots
from conceptkit.report.page import Page


@pytest.mark.parametrize(
    "names", [["report.html", "cases.html"], ["cases.html", "report.html"], ["report.html"]]
)
def test_a_page_links_to_the_other_only_where_it_exists(tmp_path, names):
    for name in names:
        Page("<nav></nav>").write(tmp_path / name)
    for name in names:
        page = html.parse(tmp_path / name)
        assert page.xpath("//a/@href") == [other for other in names if other != name]
        assert page.xpath("//h1/text()") == ["<nav></nav>"]


@pytest.mark.parametrize("label", ["侧脑室", "फेफड़ा", "رئة", "$5 and $6"])
def test_a_label_in_any_script_is_drawn_as_text_without_a_warning(label):
    page = Page("")
    page.figures("", {"plot": plots.new_axes(plots.literal(label), "")[0]})
    assert label in base64.b64decode(page.sections[0]["figures"]["plot"].partition(",")[2]).decode()
