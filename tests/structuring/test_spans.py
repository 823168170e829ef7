"""Properties of spans and offsets, on seeded jumbles of cues, terms and awkward characters."""

import random
import unicodedata

import pandas as pd
import pytest

import conceptkit as ck
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Schema, in_language
from conceptkit.core.schema.findings import read_findings
from conceptkit.structuring.rule_reader import RuleReader
from conceptkit.structuring.text.language import load_language
from conceptkit.structuring.text.lexicon import plain_terms

AWKWARD = [
    *".,:;?()/，。：İßẞﬁŉ=\"'🫁𝐀𠀀\u0301\u00ad\u200b\u200f\ufeff\u00a0\t\r\n\x0c\x1c\x85\u2028",
    *["\r\n", "\n\n", "<br>", "</p>", "\\n", "e.g.", "1.", "- ", "3,5 cm", "2 x 14 mm", "٣", "²", "لا"],
]
READERS = [*(("chest_xray", code) for code in ("en", "de", "fr", "zh")), ("mammography", "en")]


def jumbles(schema, language, count, seed=0):
    rng, cues = random.Random(seed), load_language(language)
    listed = [terms for leaf in schema.leaves for terms in (leaf.terms, leaf.anatomy, list(leaf.values))]
    pools = [
        plain_terms(term for terms in listed for term in in_language(terms, language)),
        *[plain_terms(phrases[0] for phrases in cues.cues.values() if phrases)] * 2,
        [f"{heading}:" for headings in cues.headings.values() for heading in plain_terms(headings)],
        AWKWARD,
        [chr(rng.choice([rng.randrange(1, 0xD800), rng.randrange(0xE000, 0x30000)])) for _ in range(99)],
    ]

    def cell():
        pieces = [rng.choice(pool) for pool in rng.choices(pools, [8, 4, 4, 1, 6, 1], k=rng.randrange(30))]
        text = "".join(piece + rng.choice(["", " ", " ", " "]) for piece in pieces)
        return unicodedata.normalize(rng.choice(["NFC", "NFD"]), rng.choice([str, str, str.upper])(text))

    return [Report(str(number), {"report": cell(), "impression": cell()}) for number in range(count)]


@pytest.fixture(scope="module", params=READERS, ids="-".join)
def reader(request):
    name, language = request.param
    return RuleReader(Schema.load(name), language)


def test_every_span_and_sentence_is_the_text_at_its_offsets(reader):
    reports = jumbles(reader.schema, reader.language, 150)
    assert len(reader.read(reports).findings) > len(reports)
    for report in reports:
        doubted = [doubt.sentence for doubt in reader.doubts(report)]
        for span in [*reader.findings(report), *reader.splitter.sentences(report), *doubted]:
            assert 0 <= span.start < span.end <= len(report.texts[span.column])
            assert report.texts[span.column][span.start : span.end] == span.text == span.text.strip()


def test_order_batches_and_memory_change_nothing(reader):
    reports = jumbles(reader.schema, reader.language, 40, seed=1)
    # Each sentence comes again at another offset, and under another heading.
    reports += [Report(f"{id}b", {"history": f"  {texts['report']}"}) for id, texts in reports]
    together = RuleReader(reader.schema, reader.language).read(reports).findings
    forgetful = RuleReader(reader.schema, reader.language, remembered=0)
    shuffled = random.Random(0).sample(reports, len(reports))
    apart = {report.id: forgetful.read([report]).findings for report in shuffled}
    assert together == [finding for report in reports for finding in apart[report.id]]


@pytest.mark.parametrize(
    "variant",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: f"\ufeff🫁\n\n{text}",
    ],
    ids=["crlf", "combining marks", "astral"],
)
@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "History: edema.\nFindings:\nNo effusion or\npneumothorax.\nPossible œdema"),
        ("de", "Befund:\nHerz vergrößert.\nKein Lungenödem.\nTrachealkanüle in situ"),
        ("fr", "Résultats :\nPas d'épanchement pleural.\nEmphysème. Cardiomégalie"),
        ("zh", "未见气胸。\n左侧胸腔积液。\n心影增大"),
    ],
)
def test_how_text_is_stored_moves_spans_and_changes_no_finding(language, text, variant):
    reader = RuleReader(Schema.load("chest_xray"), language)
    plain, varied = (reader.findings(Report("1", {"report": cell})) for cell in (text, variant(text)))

    def gist(findings):
        return [(one.concept, one.status, unicodedata.normalize("NFC", one.text).split()) for one in findings]

    assert len(plain) >= 3
    assert gist(varied) == gist(plain)


def test_offsets_hold_from_the_users_file_to_findings_csv(tmp_path):
    reports = jumbles(Schema.load("chest_xray"), "en", 100, seed=2)
    cells = {id: f"The heart is normal and there is no mass.\r\n{texts['report']}" for id, texts in reports}
    table = pd.DataFrame({"id": list(cells), "report": list(cells.values())})
    table.to_csv(tmp_path / "reports.csv", index=False, lineterminator="\r\n")
    returned = ck.structure(tmp_path / "reports.csv", "chest_xray", tmp_path / "out")
    written = read_findings(tmp_path / "out/findings.csv")
    assert len(written) > 3 * len(cells)
    assert written.to_numpy().tolist() == returned.to_numpy().tolist()
    assert all(cells[one.id][one.start : one.end] == one.text for one in written.itertuples())
