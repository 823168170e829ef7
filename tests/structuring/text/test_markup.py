import html
import random

import pytest

from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Schema
from conceptkit.structuring.rule_reader import RuleReader

READER = RuleReader(Schema.load("chest_xray"))
LINES = [
    "No pneumothorax",
    "Small left effusion",
    "The heart is normal",
    "Possible atelectasis & scarring",
    "Nodule of <5 mm",
    "No rib fracture or edema",
]
EXPORTS = {
    "html": lambda lines: "".join(f"<p>{html.escape(line).replace(' ', '&nbsp;')}</p>" for line in lines),
    "escaped html": lambda lines: html.escape("<br>".join(map(html.escape, lines))),
    "rtf": lambda lines: "{\\rtf1\\ansi{\\fonttbl{\\f0 Arial;}}\\f0 " + "\\par ".join(lines) + "}",
    "hl7": lambda lines: "~".join(lines).replace("&", "\\T\\"),
    "hl7 breaks": "\\.br\\".join,
    "excel": "_x000D_\n".join,
    "spaces": "    ".join,
}


def read(text):
    findings = READER.findings(Report("1", {"report": text}))
    assert all(text[found.start : found.end] == found.text != "" for found in findings)
    return [(found.concept, found.status) for found in findings]


@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_reads_like_its_plain_text(export):
    rng = random.Random(0)
    for _ in range(20):
        lines = rng.sample(LINES, 4)
        assert read(EXPORTS[export](lines)) == read(".\n".join(lines))


def test_a_span_covers_the_markup_inside_it():
    [found] = READER.findings(Report("1", {"report": "<p>No&nbsp;<b>pneumo</b>thorax.</p>"}))
    assert (found.status, found.text) == ("absent", "No&nbsp;<b>pneumo</b>thorax")


def test_broken_markup_keeps_spans_exact():
    pieces = [
        "{\\rtf1",
        "}",
        "{",
        "\\par ",
        "\\'e",
        "\\u-5?",
        "<b",
        "<p>",
        "</",
        "<!--",
        "&",
        "&#",
        "amp;",
        "~",
    ]
    pieces += [
        "[x]",
        "[ ]",
        "☐",
        "○",
        "●",
        ":",
        "?",
        "\n",
        "   ",
        ".....",
        "no ",
        "yes ",
        "it ",
        "one ",
        "effusion ",
    ]
    pieces += ["ADDENDUM", "FINAL ", "Dx:", "FINDINGS:", "nodule ", "is ", "resolved", "未见异常", ",", "."]
    rng = random.Random(0)
    assert sum(len(read("".join(rng.choices(pieces, k=12)))) for _ in range(1_500)) > 100
