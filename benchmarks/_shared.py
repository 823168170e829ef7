"""What the benchmarks have in common."""

import atexit
import shutil
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

import pandas as pd

from benchmarks._size import Size
from conceptkit.core.reports import read_reports
from conceptkit.datasets.catalog import load_dataset, write_demo
from conceptkit.datasets.dataset import Dataset


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


@cache
def demo(name: str, size: Size) -> Dataset:
    """A generated data set: 40 examinations at the tiny size, and otherwise the usual one."""
    if size is not Size.TINY:
        return load_dataset(name)
    atexit.register(shutil.rmtree, folder := tempfile.mkdtemp())
    return load_dataset(name, write_demo(folder, name, 40).parent)


def chest(data: Path | None, size: Size) -> Dataset:
    """Open-I, or without `data` the demo."""
    return load_dataset("openi", data / "openi") if data else demo("demo_chest", size)


def chest_table(data: Path | None, size: Size, count: int) -> pd.DataFrame:
    """The first `count` images of Open-I or of the demo, with `id`, `patient` and `report`."""
    dataset = chest(data, size)
    table, columns = dataset.table, dataset.columns
    text_of = {report.id: report.text for report in read_reports(table, columns)}
    ids = columns.ids(table)
    rows = {
        "id": ids,
        "patient": columns.patients(table),
        "image": table.paths("image"),
        "report": ids.map(text_of),
    }
    return pd.DataFrame(rows).query("image != ''").head(count)
