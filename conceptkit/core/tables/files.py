"""Tables as people save them, to frames of text cells indexed by the row that a spreadsheet shows."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import batched, chain, islice
from pathlib import Path

import numpy as np
import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.files import open_text, read_text
from conceptkit.core.tables.cells import MAX_CELLS, as_text

MAX_COLUMNS = 5_000
MAX_REPORT_CHARACTERS = 100_000
MAX_TITLE_ROWS = 20

#: Whether a cell holds the name of a column that the caller expects.
IsHeader = Callable[[str], bool]

_SEPARATORS = "\t;|,"
# Under a lone header, commas and semicolons are part of the text.
_NO_SEPARATOR = "\x1f"
_SNIFFED_CHARACTERS = 2_000
_ROWS_AT_ONCE = 2_000


def read_file(path: Path, encoding: str | None, is_header: IsHeader) -> tuple[pd.DataFrame, str]:
    """The cells, and the decimal mark that such a file has as a rule."""
    if path.is_dir():
        return _text_files(path, encoding), "."
    match path.suffix.lower():
        case ".parquet":
            return _parquet(path), "."
        case ".jsonl" | ".ndjson":
            return _json_lines(path, encoding), "."
        case ".xlsx" | ".xlsm":
            return _workbook(path, is_header), "."
        case ".xls" | ".xlsb" | ".ods" | ".numbers" | ".json" | ".xml" | ".gz" | ".zip" | ".docx" | ".pdf":
            raise InputError(f"{path}: this format is not read. Save it as CSV, xlsx or JSON Lines.")
        case _:
            return _delimited(path, encoding, is_header)


def _text_files(folder: Path, encoding: str | None) -> pd.DataFrame:
    files = sorted(file for file in folder.rglob("[!.]*") if file.suffix.lower() == ".txt")
    if not files:
        raise InputError(f"{folder}: no .txt reports in this folder. Name a table, or the folder with them.")
    ids = [file.relative_to(folder).with_suffix("").as_posix() for file in files]
    reports = [read_text(file, encoding, max_bytes=4 * MAX_REPORT_CHARACTERS) for file in files]
    return as_text(pd.DataFrame({"id": ids, "report": reports}))


def _parquet(path: Path) -> pd.DataFrame:
    from pyarrow import ArrowException, parquet

    try:
        stated = parquet.read_metadata(path)
        if stated.num_rows * stated.num_columns > MAX_CELLS:
            raise InputError(
                f"{path}: holds over the limit of {MAX_CELLS:,} cells. Save fewer columns, or as CSV."
            )
        return as_text(pd.read_parquet(path, dtype_backend="numpy_nullable"))
    except (ArrowException, OSError) as error:
        raise InputError(f"{path}: not a readable Parquet table ({error}). Save it again.") from error


def _json_lines(path: Path, encoding: str | None) -> pd.DataFrame:
    records = {}
    for number, line in enumerate(open_text(path, encoding), start=1):
        try:
            if line.strip():
                # As text, an id such as 1.10 keeps its digits.
                records[number] = {**json.loads(line, parse_float=lambda text: text.removesuffix(".0"))}
        except (ValueError, TypeError, RecursionError) as error:
            raise InputError(f"{path}, line {number}: not a JSON object. Write one object a line.") from error
    _refuse_too_wide(path, len(set(chain.from_iterable(records.values()))))
    return as_text(pd.DataFrame(list(records.values()), dtype=object)).set_axis(list(records))


def _workbook(path: Path, is_header: IsHeader) -> pd.DataFrame:
    """The sheet with the most expected headers: the first is often a cover or a legend."""
    from conceptkit.core.tables.workbooks import read_sheets  # openpyxl is slow to import.

    sheets = read_sheets(path)
    tops = {title: list(islice(filter(None, rows), MAX_TITLE_ROWS + 1)) for title, rows in sheets.items()}
    headers = {title: top[_header_position(top, is_header)] for title, top in tops.items()}
    titles = list(headers)
    chosen = titles[_header_position(list(headers.values()), is_header)] if titles else ""
    if twins := [title for title in titles if title != chosen and headers[title] == headers[chosen]]:
        raise InputError(
            f"{path}: sheets {chosen!r} and {twins[0]!r} have the same headers. Put all rows on one, or hide one."
        )
    # A note beside the table is no fault here, since no separator can have gone astray.
    width = len(headers.get(chosen, ()))
    return _under_header(((row + [""] * width)[:width] for row in sheets.get(chosen, ())), path, is_header)


def _refuse_too_wide(path: Path, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"{path}: {columns:,} columns, over the limit of {MAX_COLUMNS:,}. Remove some.")


class _QuotingError(InputError):
    pass


def _delimited(path: Path, encoding: str | None, is_header: IsHeader) -> tuple[pd.DataFrame, str]:
    file = open_text(path, encoding)
    separator, spaced = _dialect(list(islice(filter(str.strip, file), MAX_TITLE_ROWS + 1)), is_header)
    decimal = "," if separator == ";" else "."

    def rows(quote: str | None) -> Iterator[list[str]]:
        file.seek(0)
        csv.field_size_limit(2**31 - 1)
        number = 1
        try:
            for row in csv.reader(
                file, delimiter=separator, quotechar=quote, skipinitialspace=spaced, strict=True
            ):
                yield row
                number += 1
        except csv.Error as error:
            raise _QuotingError(
                f"{path}, row {number}: {error}. Close or double the quotation mark."
            ) from error

    try:
        return _under_header(rows('"'), path, is_header), decimal
    except _QuotingError:
        if separator not in ("\t", "|"):
            raise
    # Spreadsheets quote such files, but databases do not, and then a quotation mark is only text.
    return _under_header(rows(None), path, is_header), decimal


def _dialect(lines: list[str], is_header: IsHeader) -> tuple[str, bool]:
    """The separator, and whether a space follows it. Only the header tells: prose is full of commas."""
    # A header may list things in brackets, as in "size (mm; longest)".
    lines = [re.sub(r"\([^()]*\)", "()", line[:_SNIFFED_CHARACTERS]) for line in lines]
    pieces = [re.split(f"[{_SEPARATORS}]", line.replace('"', "")) for line in lines]
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    try:
        dialect = sniffer.sniff(lines[_header_position(pieces, is_header)], _SEPARATORS)
    except csv.Error, IndexError:
        return _NO_SEPARATOR, False
    return dialect.delimiter, dialect.skipinitialspace


def _header_position(rows: Sequence[list[str]], is_header: IsHeader) -> int:
    def likeness(position: int) -> tuple[int, bool]:
        cells = [cell for cell in rows[position][:MAX_COLUMNS] if cell.strip()]
        return sum(map(is_header, set(cells))), len(cells) > 1

    return max(range(len(rows)), key=likeness, default=0)


def _under_header(rows: Iterable[list[str]], path: Path, is_header: IsHeader) -> pd.DataFrame:
    filled = ((number, row) for number, row in enumerate(rows, start=1) if any(map(str.strip, row)))
    top = list(islice(filled, MAX_TITLE_ROWS + 1))
    if not top:
        raise InputError(f"{path}: the file is empty. It needs a header and at least one row.")
    start = _header_position([row for _, row in top], is_header)
    header = top[start][1]
    width = len(header)
    _refuse_too_wide(path, width)

    def fitted(number: int, row: list[str]) -> list[str]:
        if any(map(str.strip, row[width:])) or len(row) == 1:
            raise InputError(
                f"{path}, row {number}: {len(row)} cells under {width} headers. Put quotation marks around "
                "text that holds the separator or a line break, and remove any footer."
            )
        return row[:width] + [""] * (width - len(row))

    # Exports that were joined end to end repeat their header, and perhaps its byte-order mark.
    repeats = (header, ["\ufeff" + header[0], *header[1:]])
    body = (numbered for numbered in chain(top[start + 1 :], filled) if numbered[1] not in repeats)
    numbers, blocks = [np.empty(0, int)], [np.empty(0, object)]
    for batch in batched(body, _ROWS_AT_ONCE):
        cells = [
            cell for number, row in batch for cell in (row if len(row) == width else fitted(number, row))
        ]
        # Cells that repeat, such as concepts and statuses, share one string.
        shared: dict[str, str] = {}
        blocks.append(np.fromiter(map(shared.setdefault, cells, cells, strict=False), object, len(cells)))
        numbers.append(np.array([number for number, _ in batch]))
    names = [cell.strip() for cell in header]
    return pd.DataFrame(
        np.concatenate(blocks).reshape(-1, width), np.concatenate(numbers), names, dtype=object, copy=False
    )
