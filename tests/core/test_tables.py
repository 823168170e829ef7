import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conceptkit.core.errors import InputError
from conceptkit.core.reports import MAX_REPORT_CHARACTERS, Columns, read_reports
from conceptkit.core.tables import read_table, write_csv

ROWS = [["007", "Kein Erguss, Größe 1,5 cm; stabil."], ["08", "None"], ["1e3", 'NA\n"zweite" Zeile']]
FRAME = pd.DataFrame(ROWS, columns=["id", "report"])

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
        (b"id,report\n1," + b"x " * MAX_REPORT_CHARACTERS, "longer than"),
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


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.text("=+-@'\",;|\t\r\n a1é肺", max_size=8), min_size=1, max_size=6))
def test_written_text_runs_no_formula_and_reads_back(tmp_path_factory, texts):
    path = tmp_path_factory.mktemp("table") / "t.csv"
    write_csv(pd.DataFrame({"id": "x", "concept": "c", "text": texts}), path)
    table = read_table(path)
    assert not any(cell.startswith(("=", "@")) for cell in table.frame["text"])
    assert table.unescaped().frame["text"].tolist() == texts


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
