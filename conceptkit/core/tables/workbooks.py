"""The cells of an xlsx file, as its spreadsheet shows them."""

import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.utils.escape import unescape

from conceptkit.core.errors import InputError
from conceptkit.core.tables.cells import MAX_CELLS, cell_text

MAX_UNPACKED_BYTES = 1_000_000_000
MAX_ROWS = 1 << 20


def read_sheets(path: Path) -> dict[str, list[list[str]]]:
    """The rows of each sheet that is not hidden, up to their last filled cell."""
    try:
        with ZipFile(path) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{path}: unpacks to over the limit of {MAX_UNPACKED_BYTES:,} bytes. Save it as CSV."
            )
        # openpyxl warns of every style and extension that it does not know.
        with warnings.catch_warnings(action="ignore"):
            return _shown_sheets(path)
    except InputError:
        raise
    except Exception as error:  # A damaged file fails in the zip, the XML or the workbook's own rules.
        raise InputError(
            f"{path}: not a readable workbook ({error}). Save it again, without a password."
        ) from error


def _shown_sheets(path: Path) -> dict[str, list[list[str]]]:
    sheets: dict[str, list[list[str]]] = {}
    formulas = set()
    for title, cell in _filled_cells(path, results=False):
        rows = sheets.setdefault(title, [])
        rows += [[] for _ in range(cell.row - len(rows))]
        rows[-1] += [*[""] * (cell.column - len(rows[-1]) - 1), _shown(cell)]
        if cell.data_type == "f":
            formulas.add((title, cell.row, cell.column))
    # A formula without a result is a report that begins with = or -, and stays as it was typed.
    for title, cell in _filled_cells(path, results=True) if formulas else ():
        if (title, cell.row, cell.column) in formulas and cell.value != "#NAME?":
            sheets[title][cell.row - 1][cell.column - 1] = _shown(cell)
    return sheets


def _filled_cells(path: Path, *, results: bool) -> Iterator[tuple[str, Any]]:
    spanned = 0
    with path.open("rb") as file:
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=results).worksheets:
            sheet.reset_dimensions()
            for number, row in enumerate(sheet.iter_rows() if sheet.sheet_state == "visible" else ()):
                spanned += len(row)
                if spanned > MAX_CELLS or number == MAX_ROWS:
                    raise InputError(
                        f"{path}: spans over the limit of {MAX_CELLS:,} cells or {MAX_ROWS:,} rows. Save it as CSV."
                    )
                # A formula whose result is "" has no value, but the type "str".
                yield from [
                    (sheet.title, cell) for cell in row if cell.value is not None or cell.data_type == "str"
                ]


def _shown(cell: Any) -> str:
    # An id typed as 007 is stored as 7 with the format 000.
    if isinstance(cell.value, int) and re.fullmatch("0+", cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))
    return unescape(cell_text(cell.value))
