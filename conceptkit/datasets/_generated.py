"""Keeping a generated archive on disk."""

import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from conceptkit.core.cache import Cache
from conceptkit.core.errors import InputError
from conceptkit.core.files import PathLike, file_digest
from conceptkit.datasets.dataset import SYNTHETIC_MARKER


def locate_demo(name: str, sources: Iterable[PathLike]) -> Path:
    """A folder in the cache that changes with the files that make the archive."""
    return Cache().arrays("demo", {"sources": [file_digest(Path(path)) for path in sources]}).folder / name


def write_demo(folder: Path, generate: Callable[[Path], None]) -> None:
    """Have `generate` fill a new or empty folder, completely or not at all. It must write `SYNTHETIC_MARKER`."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(
            f"{folder}: holds other files. The demo archive needs a new or empty folder; to read a real data "
            "set from this one, name the data set (DATASET= with make)."
        )
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, suffix=".partial") as scratch:
        partial = Path(scratch) / "archive"
        partial.mkdir(0o700)
        generate(partial)
        try:
            partial.replace(folder)
        except OSError:
            # Another process may have finished the same archive first.
            if not (folder / SYNTHETIC_MARKER).exists():
                raise
