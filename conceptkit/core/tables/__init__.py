"""Users' tables, read with every cell as text, and our own, written safely for spreadsheets."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from conceptkit.core.errors import InputError, suggest
from conceptkit.core.files import PathLike
from conceptkit.core.tables.cells import NO_NUMBER, as_numbers, as_text, may_be_thousands
from conceptkit.core.tables.files import read_file

type TableLike = PathLike | pd.DataFrame | Iterable[str]

USUAL_HEADERS = ("id", "report", "image", "patient", "concept", "label")
# Text that a spreadsheet would run as a formula. Signed numbers are harmless and stay numbers.
_FORMULA = r"^'*[=+\-@\t\r]"
_NUMBER = r"[+-][0-9]+\.?[0-9]*(e[+-][0-9]+)?"
_ROWS_AT_ONCE = 50_000


def row_names(numbers: Iterable[object]) -> list[str]:
    """How `skipped.csv` lists rows of a table."""
    return [f"row {number}" for number in numbers]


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
    #: The decimal mark to assume where a number does not show it.
    decimal: str = "."
    #: What reading left out, by reason: the rows or files.
    skipped: Mapping[str, list[str]] = field(default_factory=dict)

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
            fix = f"Name the right one with {option}" if option else f"Rename the right one to {column!r}"
            raise InputError(
                f"{self.name}: no column {column!r}. {suggest(column, self.frame.columns)} {fix}."
            )
        return matches[0]

    def cells(self, column: str, option: str = "") -> pd.Series:
        """A column of short values such as ids, without the spaces around them."""
        return self.frame[self.header(column, option)].str.strip()

    def filled(self, column: str, option: str = "") -> pd.Series:
        """As `cells`, for a column that every row must fill."""
        cells = self.cells(column, option)
        self.refuse(cells == "", column, "is empty. Fill it in or remove the row.")
        # Exports guard ids from spreadsheets as ="007", and turn whole numbers into 7.0.
        for dressed in (r'="(.+)"', r"(\d+)\.0"):
            if len(cells) and all(re.fullmatch(dressed, cell) for cell in cells):
                return cells.str.replace(dressed, r"\1", regex=True)
        return cells

    def numbers(self, column: str) -> pd.Series:
        """A numeric column, with a decimal point or comma; NaN where empty."""
        cells = self.cells(column)
        numbers = as_numbers(cells)
        wrong = ~(numbers.abs() < float("inf")) & ~cells.isin(NO_NUMBER)
        self.refuse(wrong, column, "is not a number. Correct it.")
        self.refuse(
            may_be_thousands(cells, self.decimal),
            column,
            "could be a decimal or a number of thousands. Save the column without thousands separators.",
        )
        return numbers

    def paths(self, column: str) -> pd.Series:
        """Absolute paths, from cells written on any system; "" where empty."""
        cells = self.cells(column).map(lambda cell: cell.strip('"').replace("\\", "/")).astype(object)
        if os.name != "nt":
            fix = "is on a Windows drive. Write it relative to the table, or as this machine names it."
            self.refuse(cells.str.match("[A-Za-z]:/"), column, fix)
        folder = self.folder.resolve()
        return cells.map(lambda cell: cell and str(folder / cell))

    def refuse(self, wrong: pd.Series, column: str, complaint: str) -> None:
        """Raise for the first row where `wrong` holds, naming its place and its value."""
        if wrong.any():
            row = wrong.idxmax()
            value = self.cells(column)[row]
            shown = repr(value[:60]) if value else "the cell"
            raise InputError(f"{self.name}, row {row}, column {self.header(column)!r}: {shown} {complaint}")

    def unescaped(self) -> Table:
        """Undo what `write_csv` did to text that looks like a formula."""
        cells = self.frame.to_numpy(object, copy=True)
        led = cells.astype("U1") == "'"
        cells[led] = [cell[1:] if re.match(_FORMULA, cell) else cell for cell in cells[led]]
        frame = pd.DataFrame(cells, self.frame.index, self.frame.columns, dtype=object, copy=False)
        return replace(self, frame=frame)


def read_table(source: Table | TableLike, encoding: str | None = None, headers: Iterable[str] = ()) -> Table:
    """Read CSV, TSV, xlsx, Parquet, JSON Lines, a folder of `.txt` reports, a DataFrame or a list of reports.

    `headers` are names to expect, beside the usual ones: they tell the header row from a title above it.
    """
    if isinstance(source, Table):
        return source
    if isinstance(source, pd.DataFrame):
        named = [name for name in source.index.names if name and name not in source.columns]
        return Table(as_text(source.reset_index(named) if named else source), "DataFrame")
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        if not os.path.exists(path):  # noqa: PTH110 - unlike Path.exists, this never raises
            if "\n" in str(path) or len(path.name) > 100:
                raise InputError("This looks like a report, not a path. Pass reports as a list.")
            raise InputError(f"{path}: no such file. Check the path.")
        expected = {header_key(header) for header in (*USUAL_HEADERS, *headers)}
        frame, decimal = read_file(path, encoding, lambda cell: header_key(cell) in expected)
        return Table(frame, str(path), path.parent, decimal)
    if not isinstance(source, Iterable) or isinstance(source, Mapping):
        raise InputError(
            f"A {type(source).__name__} is no table. Pass a path, a DataFrame or a list of reports."
        )
    return Table(as_text(pd.DataFrame({"report": list(source)})), "list of reports")


def write_csv(frame: pd.DataFrame, path: Path, *, append: bool = False) -> None:
    """UTF-8 CSV in which text that would run as a formula is led by an apostrophe."""
    with path.open("ab" if append else "wb") as file:
        if not append:
            file.write(_lines(pd.DataFrame([frame.columns], dtype=object)))
        for start in range(0, len(frame), _ROWS_AT_ONCE):
            file.write(_lines(frame.iloc[start : start + _ROWS_AT_ONCE]))


def _lines(frame: pd.DataFrame) -> bytes:
    # Arrow's own writer would quote every word, and that of pandas takes several times as long.
    rows = pc.binary_join_element_wise(*(_fields(cells) for _, cells in frame.items()), ",")
    return ("\r\n".join(rows.to_pylist()) + "\r\n").encode()


def _fields(cells: pd.Series) -> pa.Array:
    if cells.dtype.kind in "iuf":
        return pa.array(cells).cast(pa.string()).fill_null("")
    text = pa.array(cells.astype("string[pyarrow]")).cast(pa.string()).fill_null("")
    runs = pc.match_substring_regex(text, _FORMULA)
    if pc.any(runs).as_py():
        runs = pc.and_not(runs, pc.match_substring_regex(text, f"^{_NUMBER}$"))
        text = pc.if_else(runs, pc.binary_join_element_wise("'", text, ""), text)
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(text, '"', '""'), '"', "")
    return pc.if_else(pc.match_substring_regex(text, r'[",\r\n]'), quoted, text)
