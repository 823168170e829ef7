"""Reading text, writing whole files or none, and naming content by its hash."""

import hashlib
import io
import json
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import xxhash

from conceptkit.core.errors import InputError

PathLike = str | os.PathLike[str]


def read_text(path: Path, encoding: str | None = None, *, max_bytes: int | None = None) -> str:
    """A user's text file in UTF-8, UTF-16 or Windows-1252, with its line ends as they are."""
    try:
        if max_bytes and path.stat().st_size > max_bytes:
            raise InputError(f"{path}: over the limit of {max_bytes:,} bytes. Split or shorten it.")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path.") from error
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (LookupError, UnicodeError) as error:
            raise InputError(f"{path}: cannot be read as {encoding}. Name another --encoding.") from error
    # A fixed order and no guessing: statistics mistake short UTF-8 files for other encodings.
    marked = [
        name
        for name in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
        if data.startswith("\ufeff".encode(name))
    ]
    text = None
    for name in marked or ["utf-8", "cp1252"]:
        with suppress(UnicodeError):
            text = data.decode(name).removeprefix("\ufeff")
            break
    if text is None or "\0" in text:
        raise InputError(
            f"{path}: holds NUL bytes or is not text in a known encoding. Save it as UTF-8, or pass --encoding."
        )
    return text


def open_text(path: Path, encoding: str | None = None) -> IO[str]:
    """`read_text`, line by line. It is held as UTF-8, since a StringIO takes four bytes a character."""
    return io.TextIOWrapper(io.BytesIO(read_text(path, encoding).encode()), "utf-8", newline="")


@contextmanager
def atomic_write(path: Path) -> Iterator[IO[bytes]]:
    """Open an owner-only file that appears under its name only once it is complete."""
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        with os.fdopen(os.open(partial, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_json(path: Path, value: object) -> None:
    """Write `value` as readable UTF-8 JSON."""
    text = json.dumps(value, indent=1, ensure_ascii=False, allow_nan=False, default=str)
    path.write_text(text + "\n", encoding="utf-8")


def digest(value: object) -> str:
    """32 hex digits that stand for bytes or for any JSON value."""
    if not isinstance(value, bytes):
        value = json.dumps(value, sort_keys=True, default=str).encode()
    return xxhash.xxh3_128_hexdigest(value)


def file_digest(path: Path) -> str:
    """As `digest`, for a file's content."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, xxhash.xxh3_128).hexdigest()
