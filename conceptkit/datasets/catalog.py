"""Finds a data set's adapter by name: a public module of this package with a `load(folder)` function."""

import importlib
import pkgutil
from pathlib import Path

from conceptkit.core.errors import InputError, suggest
from conceptkit.datasets.dataset import Dataset

_NOT_ADAPTERS = ("catalog", "dataset")


def dataset_names() -> list[str]:
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    return [name for _, name, _ in modules if name not in _NOT_ADAPTERS and not name.startswith("_")]


def load_dataset(name: str, folder: Path | None = None) -> Dataset:
    """Read the data set in `folder`. Only an adapter that states `GENERATED = True` needs no folder."""
    if name not in dataset_names():
        raise InputError(f"No data set is called {name!r}. {suggest(name, dataset_names())}")
    adapter = importlib.import_module(f"conceptkit.datasets.{name}")
    if not getattr(adapter, "GENERATED", False):
        if folder is None:
            raise InputError(
                f"Data set {name!r} is not shipped. Download it and pass its folder with --data DIR "
                "(DATA=DIR with make)."
            )
        if not folder.is_dir():
            raise InputError(f"{folder}: no such folder. Check --data (DATA= with make).")
    return adapter.load(folder)
