"""What the image benchmarks have in common."""

import time
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from conceptkit.core.reports import read_reports
from conceptkit.datasets.catalog import load_dataset


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def chest_table(data: Path | None, count: int) -> pd.DataFrame:
    """The first `count` images of Open-I or of the demo, with `id`, `patient` and `report`."""
    dataset = load_dataset("openi", data / "openi") if data else load_dataset("demo_chest")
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
