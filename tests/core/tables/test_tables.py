import csv
import math
import os

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conceptkit.core.errors import InputError
from conceptkit.core.reports import Columns, read_reports
from conceptkit.core.schema.findings import Finding, findings_frame, read_findings
from conceptkit.core.tables import read_table, write_csv

ROWS = [["007", "Kein Erguss, Größe 1,5 cm; stabil."], ["08", "None"], ["1e3", 'NA\n"zweite" Zeile']]
FRAME = pd.DataFrame(ROWS, columns=["id", "report"])


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def saved(tmp_path, text, name="t.csv"):
    (tmp_path / name).write_bytes(text.encode())
    return read_table(tmp_path / name)


WRITERS = {
    "plain.csv": lambda path: FRAME.to_csv(path, index=False),
    "tabs.tsv": lambda path: FRAME.to_csv(path, index=False, sep="\t"),
    "excel.csv": lambda path: FRAME.to_csv(
        path, index=False, sep=";", encoding="cp1252", lineterminator="\r\n"
    ),
    "bom.csv": lambda path: FRAME.to_csv(path, index=False, encoding="utf-8-sig"),
    "unicode.txt": lambda path: FRAME.to_csv(path, index=False, sep="\t", encoding="utf-16"),
    "title.csv": lambda path: path.write_bytes(f"Export, March\n\n{FRAME.to_csv(index=False)},\n".encode()),
    "headers.csv": lambda path: FRAME.set_axis([" ID", "Report "], axis=1).to_csv(path, index=False),
    "quoted.csv": lambda path: FRAME.to_csv(path, index=False, quoting=csv.QUOTE_ALL, sep="|"),
    "hinted.csv": lambda path: path.write_bytes(f"sep=;\n{FRAME.to_csv(index=False, sep=';')}".encode()),
    "joined.csv": lambda path: path.write_bytes(
        b"".join(part.to_csv(index=False).encode("utf-8-sig") for part in (FRAME[:1], FRAME[1:]))
    ),
    "guarded.csv": lambda path: FRAME.assign(id='="' + FRAME["id"] + '"').to_csv(path, index=False),
    "covered.xlsx": lambda path: workbook(path, cover=[["Export", "March"]], data=[["id", "report"], *ROWS]),
    "sheet.xlsx": lambda path: FRAME.to_excel(path, index=False, startrow=2),
    "columns.parquet": lambda path: FRAME.to_parquet(path),
    "lines.jsonl": lambda path: FRAME.to_json(path, orient="records", lines=True),
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_way_of_saving_gives_the_same_reports(tmp_path, name):
    WRITERS[name](tmp_path / name)
    reports = read_reports(read_table(tmp_path / name), Columns())
    assert [[report.id, report.text] for report in reports] == ROWS


def test_a_folder_of_text_files_is_a_table(tmp_path):
    (tmp_path / "001.txt").write_text("Voë Bömô-Vuçvütô", encoding="utf-8")
    assert read_table(tmp_path).frame.to_numpy().tolist() == [["001", "Voë Bömô-Vuçvütô"]]


def test_whole_numbers_with_gaps_stay_whole():
    assert read_table(pd.DataFrame({"id": [7, None]})).cells("id").tolist() == ["7", ""]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"id,reprot\n1,a\n", r"t\.csv: no column 'report'. Did you mean 'reprot'\?.*--text-column"),
        (b"id,report\n1,a\n1,b\n", r"t\.csv, row 3: id '1' came earlier with different text"),
        (b"id,report\n1,a\n,b\n", r"row 3, column 'id': the cell is empty"),
        (b"id,report\n", "no usable rows"),
        (b"id,report\n1,\n", "no usable rows"),
        (b"", "the file is empty"),
        (b'id,report\n1,"open\n2,b\n', "row 2.*quotation mark"),
        (b"id,report\n1,a\n2,b\n3,c, d\n", "row 4: 3 cells under 2 headers"),
        (b"id,report\n1,cut\nshort\n2,b\n", "row 3.*line break"),
        (b"id,report\n1,a\0b\n", "not text"),
        (b"id,report\n1,a\n(1 row)\n", "row 3.*footer"),
    ],
    ids=range(11),
)
def test_bad_tables_are_refused_with_the_place(tmp_path, content, message):
    (tmp_path / "t.csv").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_reports(Columns().read(tmp_path / "t.csv"), Columns())


def test_views_of_one_examination_share_its_report():
    table = read_table(pd.DataFrame({"id": ["a", "a", "a"], "report": ["", "Clear.", "Clear."]}))
    assert [report.text for report in read_reports(table, Columns())] == ["Clear."]


TEXT = st.text("=+-@'\",;|\t\r\n \x0c\x85\u2028\ufeffae1.é肺😀", max_size=8) | st.sampled_from(
    ["NA", "-1", "'-1"]
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(TEXT, TEXT), min_size=1, max_size=6))
def test_findings_run_no_formula_and_read_back_exactly(tmp_path_factory, texts):
    path = tmp_path_factory.mktemp("table") / "findings.csv"
    written = findings_frame(
        Finding(f"={n}", "@c", "present", value, text, "+report", n, 1000 + n)
        for n, (value, text) in enumerate(texts)
    )
    write_csv(written, path)
    with path.open(encoding="utf-8", newline="") as file:
        for cell in (cell for row in csv.reader(file) for cell in row):
            assert not cell.startswith(("=", "+", "-", "@", "\t", "\r")) or math.isfinite(float(cell))
    assert read_findings(path).to_numpy().tolist() == written.to_numpy().tolist()


def test_written_slices_are_one_table_to_pandas(tmp_path, monkeypatch):
    monkeypatch.setattr("conceptkit.core.tables._ROWS_AT_ONCE", 2)
    frame = pd.DataFrame(
        {"a": [-0.5, None, 1e-7], "b": [True, False, True], "c": ["x,y", None, "z"], "d": [1, -2, 3]}
    )
    write_csv(frame, tmp_path / "t.csv")
    write_csv(frame, tmp_path / "t.csv", append=True)
    pd.testing.assert_frame_equal(
        pd.read_csv(tmp_path / "t.csv"), pd.concat([frame, frame], ignore_index=True)
    )


def test_what_no_file_can_hold_is_replaced_in_its_place(tmp_path):
    table = saved(tmp_path, '{"id": 1.10, "report": "a\\u0000b\\ud83d"}\r{"id": 2.0}', "t.jsonl")
    assert table.frame.to_numpy().tolist() == [["1.10", "a\ufffdb\ufffd"], ["2", ""]]


@pytest.mark.parametrize("report", ['"Mass" is stable.', '"Unclosed', 'A 5" scar'])
def test_a_database_export_has_no_quoting(tmp_path, report):
    assert saved(tmp_path, f"id\treport\n1\t{report}\n2\tb\n").cells("report").tolist() == [report, "b"]


def test_prose_does_not_decide_the_separator(tmp_path):
    assert saved(tmp_path, "id;report\n1;a, b, c\n2;d, e, f\n").cells("report").tolist() == [
        "a, b, c",
        "d, e, f",
    ]
    assert saved(tmp_path, "report,size (mm; longest)\na; b,1\n").cells("report").tolist() == ["a; b"]
    assert saved(tmp_path, 'id, report\n1, "a; b, c"\n').frame["report"].tolist() == ["a; b, c"]


def test_a_report_that_excel_took_for_a_formula_is_kept(tmp_path):
    path = workbook(tmp_path / "t.xlsx", data=[["report"], ["=== Clear. ==="]])
    assert read_table(path).cells("report").tolist() == ["=== Clear. ==="]


def test_rows_on_a_second_sheet_are_not_lost_silently(tmp_path):
    path = workbook(tmp_path / "t.xlsx", a=[["report"], ["x"]], b=[["report"], ["y"]])
    with pytest.raises(InputError, match="sheets 'a' and 'b'"):
        read_table(path)


@pytest.mark.parametrize(
    ("separator", "cells", "expected"),
    [
        (",", ["1.017", "1,200.5", "1 300", "１２"], [1.017, 1200.5, 1300, 12]),
        (";", ["1,017", "1.200,5", "1'300", "−2"], [1.017, 1200.5, 1300, -2]),
        (";", ["1.017", "0.5"], [1.017, 0.5]),
        ("\t", ["1,017", "12,5"], [1.017, 12.5]),
        (",", ["NA", "", "3"], [-1, -1, 3]),
        (",", ["1,017", "0.5"], None),
        (";", ["1.017", "0,5"], None),
    ],
)
def test_numbers_are_read_as_meant_or_refused(tmp_path, separator, cells, expected):
    table = saved(tmp_path, pd.DataFrame({"id": "a", "x": cells}).to_csv(index=False, sep=separator))
    if expected:
        assert table.numbers("x").fillna(-1).tolist() == expected
    else:
        with pytest.raises(InputError, match=r"row 2.*thousands"):
            table.numbers("x")


def test_ids_and_patients_that_became_floats_are_whole_again(tmp_path):
    table = saved(tmp_path, "id,patient,version\n1.0,7,1.0\n2.0,7.0,1.1\n")
    assert Columns().ids(table).tolist() == ["1", "2"]
    assert Columns().patients(table).tolist() == ["7", "7"]
    assert table.filled("version").tolist() == ["1.0", "1.1"]


@pytest.mark.skipif(os.name == "nt", reason="there a drive is a place")
def test_windows_paths_are_followed_or_named_as_the_cause(tmp_path):
    assert saved(tmp_path, "image\n.\\a\\b.png\n").paths("image").tolist() == [str(tmp_path / "a/b.png")]
    with pytest.raises(InputError, match=r"row 2.*Windows drive"):
        saved(tmp_path, "image\nD:\\a\\b.png\n").paths("image")


def test_an_encoding_can_be_named(tmp_path):
    (tmp_path / "t.csv").write_text("id,report\n1,未见气胸\n", "gbk")
    assert read_table(tmp_path / "t.csv", "gbk").cells("report").tolist() == ["未见气胸"]


def test_under_a_lone_header_separators_are_text(tmp_path):
    (tmp_path / "t.csv").write_text('Report\na; b\nc; d, e\n"f, g"\n')
    assert read_table(tmp_path / "t.csv").cells("report").tolist() == ["a; b", "c; d, e", "f, g"]


def test_excels_escaped_carriage_return_is_one(tmp_path):
    pd.DataFrame({"report": ["a_x000D_\nb"]}).to_excel(tmp_path / "t.xlsx", index=False)
    assert read_table(tmp_path / "t.xlsx").cells("report").tolist() == ["a\r\nb"]


def test_python_objects_keep_their_ids_and_a_report_is_not_echoed():
    assert read_table(FRAME.set_index("id")).cells("id").tolist() == FRAME["id"].tolist()
    assert len(read_table(FRAME["report"])) == 3
    with pytest.raises(InputError, match=r"^This looks like a report"):
        read_table("No effusion. " * 50)
