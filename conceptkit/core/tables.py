"""Users' tables, read with every cell as text, and our own, written safely for spreadsheets."""

import csv
import io
import json
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, TypeAlias
from zipfile import BadZipFile

import clevercsv
import pandas as pd

from conceptkit.core.errors import InputError, suggest
from conceptkit.core.files import PathLike, read_text

TableLike: TypeAlias = PathLike | pd.DataFrame | Iterable[str]

USUAL_HEADERS = ("id", "report", "image", "patient", "concept", "label")
MAX_TITLE_ROWS = 20
# Under a lone header, commas and semicolons are part of the text.
_NO_SEPARATOR = "\x1f"
# Text that a spreadsheet would run as a formula. Signed numbers are harmless and stay numbers.
_FORMULA = r"'*(?![+-]?\d+\.?\d*$)[=+\-@\t\r]"


def header_key(name: str) -> str:
    """Headers match whatever their letter case and spacing."""
    return re.sub(r"[\s_-]+", "_", name.strip().casefold())


@dataclass(frozen=True)
class Table:
    """Text cells ("" where empty) under the user's headers, indexed by the row a spreadsheet shows."""

    frame: pd.DataFrame
    #: How messages refer to it.
    name: str = "table"
    #: Where relative paths in its cells start.
    folder: Path = Path()

    def __len__(self) -> int:
        return len(self.frame)

    def __contains__(self, column: str) -> bool:
        return any(header_key(header) == header_key(column) for header in self.frame.columns)

    def header(self, column: str, option: str = "") -> str:
        """The table's own spelling of `column`; `option` is how the user names another."""
        matches = [header for header in self.frame.columns if header_key(header) == header_key(column)]
        if len(matches) > 1:
            raise InputError(f"{self.name}: {len(matches)} columns are called {column!r}. Rename one.")
        if not matches:
            fix = f" Name the right one with {option}." if option else ""
            raise InputError(f"{self.name}: no column {column!r}. {suggest(column, self.frame.columns)}{fix}")
        return matches[0]

    def cells(self, column: str, option: str = "") -> pd.Series:
        """A column of short values such as ids, without the spaces around them."""
        return self.frame[self.header(column, option)].str.strip()

    def filled(self, column: str, option: str = "") -> pd.Series:
        """As `cells`, for a column that every row must fill."""
        cells = self.cells(column, option)
        self.refuse(cells == "", column, "is empty. Fill it in or remove the row.")
        return cells

    def numbers(self, column: str) -> pd.Series:
        """A numeric column, with a decimal point or comma; NaN where empty."""
        cells = self.cells(column)
        numbers = pd.to_numeric(cells.str.replace(",", "."), errors="coerce").astype(float)
        self.refuse(~(numbers.abs() < float("inf")) & (cells != ""), column, "is not a number. Correct it.")
        return numbers

    def paths(self, column: str) -> pd.Series:
        """Absolute paths, from cells written on any system; "" where empty."""
        folder = self.folder.resolve()
        return self.cells(column).map(lambda cell: cell and str(folder / cell.replace("\\", "/")))

    def refuse(self, wrong: pd.Series, column: str, complaint: str) -> None:
        """Raise for the first row where `wrong` holds, naming its place and its value."""
        if wrong.any():
            row = wrong.idxmax()
            value = self.cells(column)[row]
            shown = repr(value[:60]) if value else "the cell"
            raise InputError(f"{self.name}, row {row}, column {self.header(column)!r}: {shown} {complaint}")

    def unescaped(self) -> "Table":
        """Undo what `write_csv` did to text that looks like a formula."""
        frame = self.frame.replace(re.compile(f"^'(?={_FORMULA})"), "", regex=True)
        return Table(frame, self.name, self.folder)


def read_table(
    source: "Table | TableLike", encoding: str | None = None, headers: Iterable[str] = ()
) -> Table:
    """Read CSV, TSV, xlsx, Parquet, JSON Lines, a folder of `.txt` reports, a DataFrame or a list of reports.

    `headers` are names to expect, beside the usual ones: they tell the header row from a title above it.
    """
    if isinstance(source, Table):
        return source
    if isinstance(source, pd.DataFrame):
        named = [name for name in source.index.names if name and name not in source.columns]
        return Table(_as_text(source.reset_index(named) if named else source), "DataFrame")
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        if not os.path.exists(path):  # noqa: PTH110 - unlike Path.exists, this never raises
            if "\n" in str(path) or len(path.name) > 100:
                raise InputError("This looks like a report, not a path. Pass reports as a list.")
            raise InputError(f"{path}: no such file. Check the path.")
        return Table(_read_file(path, encoding, headers), str(path), path.parent)
    if not isinstance(source, Iterable) or isinstance(source, Mapping):
        raise InputError(
            f"A {type(source).__name__} is no table. Pass a path, a DataFrame or a list of reports."
        )
    return Table(_as_text(pd.DataFrame({"report": list(source)})), "list of reports")


def _read_file(path: Path, encoding: str | None, headers: Iterable[str]) -> pd.DataFrame:
    if path.is_dir():
        files = sorted(file for file in path.rglob("[!.]*") if file.suffix.lower() == ".txt")
        if not files:
            raise InputError(
                f"{path}: no .txt reports in this folder. Name a table, or the folder with them."
            )
        ids = [file.relative_to(path).with_suffix("").as_posix() for file in files]
        return _as_text(pd.DataFrame({"id": ids, "report": [read_text(file, encoding) for file in files]}))
    expected = {header_key(header) for header in (*USUAL_HEADERS, *headers)}
    try:
        match path.suffix.lower():
            case ".parquet":
                return _as_text(pd.read_parquet(path, dtype_backend="numpy_nullable"))
            case ".jsonl" | ".ndjson":
                return _as_text(_json_lines(path, encoding))
            case ".xlsx" | ".xlsm":
                return _under_header(_sheet_rows(path), path, expected)
            case ".xls" | ".ods" | ".numbers" | ".json":
                raise InputError(f"{path}: this format is not read. Save it as CSV, xlsx or JSON Lines.")
            case _:
                return _under_header(_delimited_rows(path, encoding, expected), path, expected)
    except InputError:
        raise
    except (ValueError, OSError, KeyError, BadZipFile) as error:
        raise InputError(f"{path}: not a readable {path.suffix} table ({error}). Save it again.") from error


def _delimited_rows(path: Path, encoding: str | None, expected: set[str]) -> list[list[str]]:
    text = read_text(path, encoding)
    sample = text[:20_000]
    if header_key(sample.partition("\n")[0].strip('"\r')) in expected:
        delimiter = _NO_SEPARATOR
    else:
        dialect = clevercsv.Detector().detect(sample, delimiters=[",", ";", "\t", "|"])
        delimiter = (dialect and dialect.delimiter) or ","
    csv.field_size_limit(2**31 - 1)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    rows: list[list[str]] = []
    try:
        rows.extend(reader)
    except csv.Error as error:
        raise InputError(
            f"{path}, row {len(rows) + 1}: {error}. Close or double the quotation mark."
        ) from error
    return rows


def _sheet_rows(path: Path) -> list[list[str]]:
    import openpyxl
    from openpyxl.utils.escape import unescape

    def shown(cell: Any) -> str:
        # An id typed as 007 is stored as 7 with the format 000.
        if isinstance(cell.value, int) and re.fullmatch("0+", cell.number_format):
            return str(cell.value).zfill(len(cell.number_format))
        return unescape(_cell_text(cell.value))

    with path.open("rb") as file:
        sheet = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets[0]
        sheet.reset_dimensions()
        rows = [list(map(shown, row)) for row in sheet.iter_rows()]
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]


def _json_lines(path: Path, encoding: str | None) -> pd.DataFrame:
    records = []
    for number, line in enumerate(read_text(path, encoding).split("\n"), start=1):
        try:
            records.append({**json.loads(line)} if line.strip() else None)
        except (ValueError, TypeError) as error:
            raise InputError(f"{path}, line {number}: not a JSON object. Write one object a line.") from error
    return pd.DataFrame(list(filter(None, records)), dtype=object)


def _under_header(rows: list[list[str]], path: Path, expected: set[str]) -> pd.DataFrame:
    numbered = [(number, row) for number, row in enumerate(rows, start=1) if "".join(row).strip()]
    if not numbered:
        raise InputError(f"{path}: the file is empty. It needs a header and at least one row.")

    def header_likeness(position: int) -> tuple[int, bool]:
        cells = [header_key(cell) for cell in numbered[position][1] if cell.strip()]
        return len(expected.intersection(cells)), len(cells) > 1

    start = max(range(min(len(numbered), MAX_TITLE_ROWS + 1)), key=header_likeness)
    header, body = [cell.strip() for cell in numbered[start][1]], numbered[start + 1 :]
    width = len(header)
    for number, row in body:
        if "".join(row[width:]).strip() or len(row) == 1 < width:
            raise InputError(
                f"{path}, row {number}: {len(row)} cells under {width} headers. "
                "Put quotation marks around text that holds the separator or a line break."
            )
    cells = [row[:width] + [""] * (width - len(row)) for _, row in body]
    return pd.DataFrame(cells, index=[number for number, _ in body], columns=header, dtype=object)


def _cell_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if pd.isna(value) is True:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime) else str(value)


def _as_text(frame: pd.DataFrame) -> pd.DataFrame:
    text = frame.astype(object).map(_cell_text).astype(object)
    return text.set_axis([str(header).strip() for header in frame.columns], axis=1).set_axis(
        range(1, len(frame) + 1)
    )


def write_csv(frame: pd.DataFrame, path: Path, *, append: bool = False) -> None:
    """UTF-8 CSV in which text that would run as a formula is led by an apostrophe."""
    formula = re.compile(_FORMULA)

    def escape(cell: Any) -> Any:
        return f"'{cell}" if isinstance(cell, str) and formula.match(cell) else cell

    safe = frame.apply(lambda cells: cells if cells.dtype.kind in "biuf" else cells.map(escape))
    safe.rename(columns=escape).to_csv(
        path, index=False, mode="a" if append else "w", header=not append, lineterminator="\r\n"
    )
