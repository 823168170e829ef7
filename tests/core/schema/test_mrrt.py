from xml.etree import ElementTree

import pytest

from conceptkit.core.errors import InputError
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.schema.mrrt import write_mrrt
from conceptkit.structuring.rule_reader import RuleReader

KNEE = """<!DOCTYPE html><html><head><meta name="dcterms.title" content="MR Knee">
<meta name="dcterms.language" content="en-GB"></head><body><script>var a = "<input>";</script>
<section data-section-name="History"><header>History</header><p><textarea name="k_1"></textarea></p></section>
<section data-section-name="Findings"><header>Findings</header>
<p><label for="a">Effusion:&nbsp;</label><select id="a">
<option>-</option><option value="yes">yes</option><option>no</option></select>
<p><label>Meniscus:</label><select name="k_2">
<option name="Torn" value="Torn">There is a tear.</option><option>Intact</option></select></p>
<table><tr><td>Cyst</td><td><input type="number" data-field-units="mm" name="k_3"></td></tr></table>
<p><input type="checkbox" id="b"><label for="b">Bruise</label><input type="hidden" name="x"><input type="button">
<p><label><input type="radio" name="Side" value="left">left</label>
<label><input type="radio" name="Side" value="right">right</label></p>
<section><header>Ligaments</header><p><label for="c">ACL</label><input id="c" type="text" value="Normal.">
<label for="d">ACL</label><input id="d" type="date"></p></section></section></body></html>"""


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "t.html").write_text(text, encoding)
    return Schema.load(tmp_path / "t.html")


def test_each_kind_of_control_becomes_a_field(tmp_path):
    schema = load(tmp_path, KNEE)
    assert (schema.name, schema.language) == ("mr_knee", "en")
    assert [(*path, leaf.name, leaf.kind) for path, leaf in schema.walk()] == [
        ("history", "text"),
        ("findings", "effusion", "graded"),
        ("findings", "meniscus", "categorical"),
        ("findings", "cyst", "numerical"),
        ("findings", "bruise", "graded"),
        ("findings", "side", "categorical"),
        ("findings", "ligaments", "acl", "text"),
        ("findings", "ligaments", "acl_2", "text"),
    ]
    assert schema["meniscus"].values == {"Torn": ["There is a tear"], "Intact": []}
    assert list(schema["side"].values) == ["left", "right"]


def test_an_imported_template_reads_reports(tmp_path):
    found = RuleReader(load(tmp_path, KNEE)).findings(Report("1", {"report": "No effusion. A 2 cm cyst."}))
    assert [(one.concept, one.status, one.value) for one in found] == [
        ("effusion", "absent", ""),
        ("cyst", "present", "20"),
    ]


@pytest.mark.parametrize("name", ["chest_xray", "mammography", "breast_ultrasound"])
def test_an_export_is_well_formed_and_reads_back_whole(tmp_path, name):
    write_mrrt(Schema.load(name), tmp_path / "t.html")
    page = ElementTree.parse(tmp_path / "t.html")
    assert page.find(".//meta[@name='dcterms.type']").get("content") == "IMAGE_REPORT_TEMPLATE"
    assert Schema.load(tmp_path / "t.html") == Schema.load(name)


def test_markup_in_a_schema_stays_text(tmp_path):
    field = Concept(name="<b>侧别</b>", kind="categorical", values=['"><script>alert(1)</script>', "左"])
    write_mrrt(Schema(name="t", concepts=[field]), tmp_path / "t.html")
    assert "<script>alert" not in (tmp_path / "t.html").read_text("utf-8")
    assert Schema.load(tmp_path / "t.html").concepts == [field]


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    text = KNEE.replace("Bruise", "Knochenmarködem, größer")
    assert load(tmp_path, text.replace("\n", "\r\n"), "utf-16") == load(tmp_path, text)


@pytest.mark.parametrize(
    "text", ["", "<html><body><p>Not found</p></body></html>", "<form><input name='q'></form>"]
)
def test_another_page_is_refused_by_name(tmp_path, text):
    with pytest.raises(InputError, match=r"t\.html: .*MRRT"):
        load(tmp_path, text)
