"""What the benchmarks have in common."""

import atexit
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING
from unittest.mock import patch

import pandas as pd

from benchmarks._size import Size
from conceptkit.core.cache import Cache
from conceptkit.core.reports import read_reports
from conceptkit.datasets.catalog import load_dataset, write_demo
from conceptkit.datasets.dataset import Dataset

if TYPE_CHECKING:
    from conceptkit.core.encoders.image import ImageSettings


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def clocks(work: Callable[[], object], count: int = 1) -> dict[str, float]:
    """Wall and CPU time for each of the `count` things in `work`. On a busy machine only the second counts."""
    began = time.process_time()
    return {"seconds": seconds(work) / count, "cpu_seconds": (time.process_time() - began) / count}


def bare_encoder(settings: ImageSettings, paths: Sequence[Path]) -> dict[str, float]:
    """The `clocks` of one image in torch, at the device's best precision and batch size, from memory."""
    import torch

    from conceptkit.core.images.decoding import read_image
    from conceptkit.core.towers import Towers
    from conceptkit.core.training.devices import Hardware

    source = Towers(Hardware.detect()._replace(runtime="torch")).image(settings)
    batches = torch.stack([source.fit(read_image(path)) for path in paths]).split(source.batch_size)
    source.encode(list(batches[0]))
    return clocks(lambda: [source.encode(list(batch)).sum().item() for batch in batches], len(paths))


@contextmanager
def cold_cache() -> Iterator[None]:
    """Use a cache that holds only the converted encoders, which a machine makes once and for all."""
    usual = Cache().root
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, CONCEPTKIT_CACHE=folder):
        copy_encoders(usual, Path(folder))
        yield
        copy_encoders(Path(folder), usual)


def copy_encoders(source: Path, target: Path) -> None:
    """Give the cache in `target` the converted encoders of that in `source`."""
    target.mkdir(0o700, parents=True, exist_ok=True)
    for graph in source.glob("*/runtime-*/graph.onnx"):
        if not (copy := target / graph.relative_to(source)).exists():
            shutil.copytree(graph.parent, copy.parent, dirs_exist_ok=True)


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
