"""The images that a user asks a model about: files, folders or a table."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from conceptkit.core.archive import list_images
from conceptkit.core.errors import InputError
from conceptkit.core.files import PathLike
from conceptkit.core.images.decoding import find_images, split_frame
from conceptkit.core.regions import BOX_COLUMNS
from conceptkit.core.reports import Columns

type Images = PathLike | pd.DataFrame | Iterable[PathLike]

TABLE_SUFFIXES = frozenset({".csv", ".tsv", ".xlsx", ".xlsm", ".parquet", ".jsonl", ".ndjson"})


class Listing(NamedTuple):
    """The images that a user named, before any is opened."""

    #: `id`, `view`, `image`, `path` and, where a table has them, `mask` and a box. A file's id is its name.
    images: pd.DataFrame
    #: The rows, files and folders that were left out, by reason.
    skipped: Mapping[str, list[str]]


def gather_images(sources: Images, columns: Columns | None = None) -> Listing:
    """The images in files, folders and tables. None is decoded."""
    columns = columns or Columns()
    is_one = isinstance(sources, str | pd.DataFrame) or not isinstance(sources, Iterable)
    several: Any = [sources] if is_one else sources
    listed = []
    skipped: defaultdict[str, list[str]] = defaultdict(list)
    files: list[Path] = []
    for source in several:
        if isinstance(source, pd.DataFrame) or Path(source).suffix.lower() in TABLE_SUFFIXES:
            table = columns.read(source)
            for reason, names in table.skipped.items():
                skipped[reason] += names
            rows = list_images(table, columns)
            if all(column in table for column in BOX_COLUMNS):
                rows = rows.assign(**{column: table.numbers(column).astype(object) for column in BOX_COLUMNS})
            listed.append(rows.assign(mask=table.paths("mask")) if "mask" in table else rows)
        elif Path(source).is_dir():
            found = find_images(Path(source))
            files += found.images
            for path, reason in found.passed_over.items():
                skipped[reason].append(str(path))
        else:
            files.append(Path(source))
    if files:
        listed.append(_list_files(list(dict.fromkeys(files))))
    if not listed:
        raise InputError(f"{sources}: no images found. Name image files, a folder of them, or a table.")
    return Listing(pd.concat(listed, ignore_index=True).fillna(""), skipped)


def _list_files(files: list[Path]) -> pd.DataFrame:
    images = pd.Series(list(map(str, files)))
    # A DICOM's name is often its UID, whose last number is no suffix.
    names = pd.Series([file.stem if file.suffix[1:].isalpha() else file.name for file in files])
    if len(files) == 1 and not split_frame(images[0])[0].exists():
        raise InputError(f"{files[0]}: no such file or folder. Check the path.")
    return pd.DataFrame(
        {
            "id": names.mask(names.duplicated(keep=False), images),
            "view": "",
            "image": images,
            "path": [str(file.absolute()) for file in files],
        }
    )
