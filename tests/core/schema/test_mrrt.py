from xml.etree import ElementTree

import pytest

from conceptkit.core.errors import InputError
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.schema.mrrt_export import write_mrrt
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


def test_codes_point_to_their_field_and_a_lesions_attributes_stand_in_a_section_that_repeats(tmp_path):
    side = Concept(name="cyst_side", kind="categorical", values=["left", "right"], describes="cyst")
    fields = [
        Concept(name="kidney", anatomy=["kidney"]),
        Concept(name="cyst", codes=["RADLEX:RID3890"]),
        side,
    ]
    schema = Schema(name="t", concepts=[Concept(name="kidneys", concepts=fields)])
    write_mrrt(schema, tmp_path / "t.html")
    page = ElementTree.parse(tmp_path / "t.html")
    entry = page.find(".//coded_content/entry")
    assert entry.get("origtxt") == page.find(".//select[@name='cyst']").get("id")
    assert entry.find("term/code").attrib == {"meaning": "cyst", "value": "RID3890", "scheme": "RADLEX"}
    assert page.find(".//coding_scheme").get("designator") == "2.16.840.1.113883.6.256"
    assert [label.text for label in page.findall(".//section[@data-repeatable]//label")] == ["Side:"]
    assert page.find(".//select[@name='kidney']/option[@value='present']").text == "abnormal"
    assert Schema.load(tmp_path / "t.html") == schema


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


def section(*parts, name="Findings"):
    return f"<html><body><section><header>{name}</header>{''.join(parts)}</section></body></html>"


def tick(label):
    return f'<p><label for="a">{label}</label><input type="checkbox" id="a"></p>'


@pytest.mark.parametrize("attribute", ["multiple", 'multiple="multiple"'])
def test_each_option_of_a_multiple_choice_is_a_field(tmp_path, attribute):
    options = "<option>None</option><option>Effusion</option><option>Loose body</option>"
    schema = load(tmp_path, section(f"<p><label>Joint:</label><select {attribute}>{options}</select></p>"))
    assert [(*path, leaf.name, leaf.kind) for path, leaf in schema.walk()] == [
        ("findings", "joint", "effusion", "graded"),
        ("findings", "joint", "loose_body", "graded"),
    ]
    found = RuleReader(schema).findings(Report("1", {"report": "Effusion and a loose body."}))
    assert [(one.concept, one.status) for one in found] == [
        ("effusion", "present"),
        ("loose_body", "present"),
    ]


@pytest.mark.parametrize("source", ["2.25.7.html", "2.25.7", "https://example.org/templates/2.25.7.html"])
def test_a_sub_template_is_read_in_its_place_with_its_own_labels(tmp_path, source):
    (tmp_path / "2.25.7.html").write_text(section(tick("Nodule"), name="Lungs"))
    schema = load(tmp_path, section(f'<embed src="{source}" type="text/html">', tick("Hernia")))
    assert [(*path, leaf.name) for path, leaf in schema.walk()] == [
        ("findings", "lungs", "nodule"),
        ("findings", "hernia"),
    ]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("lungs.html", "'lungs.html', which is missing"),
        ("../up.html", "missing"),
        ("t.html", "embeds itself"),
    ],
)
def test_a_sub_template_that_cannot_be_read_is_named(tmp_path, source, message):
    (tmp_path / "up.html").write_text(section(tick("Nodule")))
    (tmp_path / "in").mkdir()
    with pytest.raises(InputError, match=message):
        load(tmp_path / "in", section(tick("Hernia"), f'<embed src="{source}"/>'))


def test_sub_templates_count_towards_the_limit(tmp_path):
    (tmp_path / "a.html").write_text(section('<embed src="b.html"/>' * 100))
    (tmp_path / "b.html").write_text(section("<input type='hidden'>" * 100, tick("Nodule")))
    with pytest.raises(InputError, match="over the limit of 4,000"):
        load(tmp_path, section('<embed src="a.html"/>' * 100))
