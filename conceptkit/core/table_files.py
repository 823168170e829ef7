"""Tables as people save them, to frames of text cells indexed by the row that a spreadsheet shows."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain, islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.files import open_text, read_text

MAX_TITLE_ROWS = 20

#: Whether a cell holds the name of a column that the caller expects.
IsHeader = Callable[[str], bool]

_SEPARATORS = "\t;|,"
# Under a lone header, commas and semicolons are part of the text.
_NO_SEPARATOR = "\x1f"
_ROWS_AT_ONCE = 10_000


def read_file(path: Path, encoding: str | None, is_header: IsHeader) -> pd.DataFrame:
    if path.is_dir():
        return _text_files(path, encoding)
    try:
        match path.suffix.lower():
            case ".parquet":
                return as_text(pd.read_parquet(path, dtype_backend="numpy_nullable"))
            case ".jsonl" | ".ndjson":
                return _json_lines(path, encoding)
            case ".xlsx" | ".xlsm":
                return _under_header(_sheet_rows(path), path, is_header)
            case ".xls" | ".ods" | ".numbers" | ".json":
                raise InputError(f"{path}: this format is not read. Save it as CSV, xlsx or JSON Lines.")
            case _:
                return _delimited(path, encoding, is_header)
    except InputError:
        raise
    except (ValueError, OSError, KeyError, BadZipFile) as error:
        raise InputError(f"{path}: not a readable {path.suffix} table ({error}). Save it again.") from error


def as_text(frame: pd.DataFrame) -> pd.DataFrame:
    text = frame.astype(object).map(_cell_text).astype(object)
    return text.set_axis([str(header).strip() for header in frame.columns], axis=1).set_axis(
        range(1, len(frame) + 1)
    )


def _cell_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if pd.isna(value) is True:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime) else str(value)


def _text_files(folder: Path, encoding: str | None) -> pd.DataFrame:
    files = sorted(file for file in folder.rglob("[!.]*") if file.suffix.lower() == ".txt")
    if not files:
        raise InputError(f"{folder}: no .txt reports in this folder. Name a table, or the folder with them.")
    ids = [file.relative_to(folder).with_suffix("").as_posix() for file in files]
    return as_text(pd.DataFrame({"id": ids, "report": [read_text(file, encoding) for file in files]}))


def _json_lines(path: Path, encoding: str | None) -> pd.DataFrame:
    records = []
    for number, line in enumerate(read_text(path, encoding).split("\n"), start=1):
        try:
            records.append({**json.loads(line)} if line.strip() else None)
        except (ValueError, TypeError) as error:
            raise InputError(f"{path}, line {number}: not a JSON object. Write one object a line.") from error
    return as_text(pd.DataFrame(list(filter(None, records)), dtype=object))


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


class _QuotingError(InputError):
    pass


def _delimited(path: Path, encoding: str | None, is_header: IsHeader) -> pd.DataFrame:
    with open_text(path, encoding) as file:
        separator = _separator(list(islice(filter(str.strip, file), MAX_TITLE_ROWS + 1)), is_header)

        def rows(quote: str | None) -> Iterator[list[str]]:
            file.seek(0)
            csv.field_size_limit(2**31 - 1)
            reader = csv.reader(file, delimiter=separator, quotechar=quote, strict=True)
            number = 1
            try:
                for row in reader:
                    yield row
                    number += 1
            except csv.Error as error:
                raise _QuotingError(
                    f"{path}, row {number}: {error}. Close or double the quotation mark."
                ) from error

        try:
            return _under_header(rows('"'), path, is_header)
        except _QuotingError:
            if separator not in ("\t", "|"):
                raise
        # Spreadsheets quote such files, but databases do not, and then a quotation mark is only text.
        return _under_header(rows(None), path, is_header)


def _separator(lines: list[str], is_header: IsHeader) -> str:
    """That of the header line: the prose below it is full of commas and semicolons."""
    pieces = [re.split(f"[{_SEPARATORS}]", line.replace('"', "")) for line in lines]
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    try:
        return sniffer.sniff(lines[_header_position(pieces, is_header)][:2_000], _SEPARATORS).delimiter
    except (csv.Error, IndexError):
        return _NO_SEPARATOR


def _header_position(rows: Sequence[list[str]], is_header: IsHeader) -> int:
    def likeness(position: int) -> tuple[int, bool]:
        cells = [cell for cell in rows[position] if cell.strip()]
        return sum(map(is_header, set(cells))), len(cells) > 1

    return max(range(len(rows)), key=likeness, default=0)


def _under_header(rows: Iterable[list[str]], path: Path, is_header: IsHeader) -> pd.DataFrame:
    filled = ((number, row) for number, row in enumerate(rows, start=1) if any(map(str.strip, row)))
    top = list(islice(filled, MAX_TITLE_ROWS + 1))
    if not top:
        raise InputError(f"{path}: the file is empty. It needs a header and at least one row.")
    start = _header_position([row for _, row in top], is_header)
    header = [cell.strip() for cell in top[start][1]]
    width = len(header)

    def fitted(number: int, row: list[str]) -> list[str]:
        if any(map(str.strip, row[width:])) or len(row) == 1:
            raise InputError(
                f"{path}, row {number}: {len(row)} cells under {width} headers. "
                "Put quotation marks around text that holds the separator or a line break."
            )
        return row[:width] + [""] * (width - len(row))

    numbers, blocks = [np.empty(0, int)], [np.empty(0, object)]
    body = chain(top[start + 1 :], filled)
    while True:
        cells: list[str] = []
        kept = []
        for number, row in islice(body, _ROWS_AT_ONCE):
            cells += row if len(row) == width else fitted(number, row)
            kept.append(number)
        if not kept:
            break
        # Cells that repeat, such as concepts and statuses, share one string.
        shared: dict[str, str] = {}
        blocks.append(np.fromiter(map(shared.setdefault, cells, cells), object, len(cells)))
        numbers.append(np.array(kept))
    return pd.DataFrame(
        np.concatenate(blocks).reshape(-1, width), np.concatenate(numbers), header, dtype=object, copy=False
    )
