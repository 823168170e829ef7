"""The data sets by name: what `templates/datasets/catalog.yaml` says of each, and its adapter."""

import importlib
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Literal

from conceptkit.core.errors import InputError, suggest
from conceptkit.core.files import PathLike
from conceptkit.core.resources import TEMPLATES
from conceptkit.core.settings import Settings, read_yaml

if TYPE_CHECKING:
    from conceptkit.datasets.dataset import Dataset


class DatasetInfo(Settings):
    """What `conceptkit data NAME` says of a data set."""

    contents: str
    #: What its folder holds.
    layout: list[str]
    #: Where to get it. One that has no source is generated.
    source: str = ""
    terms: str = ""
    credit: str = ""


class Catalog(Settings):
    """The file `catalog.yaml`."""

    format_version: Literal[1]
    datasets: dict[str, DatasetInfo]


@cache
def entries() -> dict[str, DatasetInfo]:
    """Every known data set, by name."""
    path = TEMPLATES / "datasets" / "catalog.yaml"
    return Catalog.parse(read_yaml(path), path).datasets


def dataset_names() -> list[str]:
    """The names that `load_dataset` takes."""
    return list(entries())


def entry(name: str) -> DatasetInfo:
    """One data set's description. An unknown name is an `InputError` that suggests the nearest."""
    if name not in entries():
        raise InputError(f"No data set is called {name!r}. {suggest(name, entries())}")
    return entries()[name]


def load_dataset(name: str, folder: PathLike | None = None) -> Dataset:
    """Read a public data set, or a generated one.

    Args:
        name: One that `conceptkit data` lists, such as "openi".
        folder: Where its download was unpacked. A generated data set needs none, and is made on first use.

    Returns:
        The data set. Every function that takes a table takes its `table`.

    Example::

        openi = ck.load_dataset("openi", "downloads/openi")
        print(len(openi.table), openi.skipped)
    """
    known = entry(name)
    if not known.source:
        return _adapter(name).load(None if folder is None else Path(folder))
    if folder is None:
        raise InputError(
            f"Data set {name!r} is not shipped. `conceptkit data {name}` says where to get it; "
            "pass its folder with --data DIR (DATA=DIR with make)."
        )
    if not Path(folder).is_dir():
        raise InputError(f"{folder}: no such folder. Name the one that the download unpacked to.")
    try:
        return _adapter(name).load(Path(folder))
    except InputError as error:
        raise InputError(f"{error}\n{_expected(name)}") from error


def check_dataset(name: str, folder: PathLike) -> Dataset:
    """As `load_dataset`, but it also refuses a folder that lacks images or masks which its tables name."""
    dataset = load_dataset(name, folder)
    table = dataset.table
    for column in filter(table.__contains__, ("image", "mask")):
        named = [Path(path) for path in table.paths(column) if path]
        if missing := [path for path in named if not path.is_file()]:
            raise InputError(
                f"{folder}: {len(missing):,} of {len(named):,} {column}s are missing, such as {missing[0]}."
                f"\n{_expected(name)}"
            )
        if not named:
            use = " The reports alone will do for ASTAR." if dataset.columns.has_text(table) else ""
            raise InputError(
                f"{folder}: {len(table):,} rows are here, but no {column}s.{use}\n{_expected(name)}"
            )
    return dataset


def write_demo(folder: PathLike, name: str = "demo_chest", size: int | None = None, seed: int = 0) -> Path:
    """Generate a synthetic archive to try the methods on.

    Args:
        folder: A new or empty folder.
        name: "demo_chest", radiographs with reports, or "demo_lesions", ultrasound lesions with labels.
        size: The number of examinations; by default 320 and 200.
        seed: Decides the contents.

    Returns:
        The path of the archive's table.

    Example::

        findings = ck.structure(ck.write_demo("demo", size=40), "chest_xray")
    """
    if entry(name).source:
        raise InputError(f"{name!r} is not generated. `conceptkit data {name}` says where to get it.")
    adapter = _adapter(name)
    size = adapter.SIZE if size is None else size
    if size < 1:
        raise InputError(f"A demo archive needs at least one examination, not {size}.")
    adapter.write(Path(folder), size, seed)
    return Path(folder) / "archive.csv"


def _adapter(name: str) -> ModuleType:
    return importlib.import_module(f"{__package__}.{name.replace('demo_', 'demo.')}")


def _expected(name: str) -> str:
    return "\n  ".join(["Expected in the folder:", *entry(name).layout])
