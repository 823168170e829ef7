"""Values to the text of a cell, and that text to numbers."""

import re
import unicodedata
from datetime import datetime
from typing import Any

import pandas as pd

#: Of a compressed table. A text file can hold no more cells than bytes.
MAX_CELLS = 20_000_000
#: How programs write a number that is missing.
NO_NUMBER = ("", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None")

# JSON and Python can hold these, but no file of results could.
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([., '’])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?")
_EITHER_WAY = r"[+-]?[1-9]\d{0,2}[.,]\d{3}"


def cell_text(value: Any) -> str:
    """A cell as a spreadsheet would show it."""
    if isinstance(value, str):
        return _UNWRITABLE.sub("\ufffd", value)
    if pd.isna(value) is True:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime) else str(value)


def as_text(frame: pd.DataFrame) -> pd.DataFrame:
    """A frame of text cells, with its rows numbered from 1."""
    text = frame.astype(object).map(cell_text).astype(object)
    return text.set_axis([str(header).strip() for header in frame.columns], axis=1).set_axis(
        range(1, len(frame) + 1)
    )


def as_numbers(cells: pd.Series) -> pd.Series:
    """NaN where a cell is no number. A lone point or comma is the decimal mark.

    >>> as_numbers(pd.Series(["1,5", "1.200,5", "1 300", "x"])).tolist()
    [1.5, 1200.5, 1300.0, nan]
    """

    def plain(cell: str) -> str:
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-")
        if (grouped := _GROUPED.fullmatch(cell)) and not re.fullmatch(_EITHER_WAY, cell):
            cell = cell.replace(grouped[1], "")
        return cell.replace(",", ".")

    numbers = pd.to_numeric(cells, errors="coerce").astype(float)
    rest = cells[numbers.isna() & (cells != "")]
    return numbers.fillna(pd.to_numeric(rest.map(plain), errors="coerce").astype(float))


def may_be_thousands(cells: pd.Series, decimal: str) -> pd.Series:
    """Cells such as 1,300, if neither the file's `decimal` mark nor another cell shows that to be 1.3."""
    marked = cells[[("," if decimal == "." else ".") in cell for cell in cells.tolist()]]
    doubtful = marked.str.fullmatch(_EITHER_WAY)
    settled = (marked[~doubtful].str.fullmatch(r"[+-]?\d*[.,]\d+")).any()
    return doubtful & (not settled)
