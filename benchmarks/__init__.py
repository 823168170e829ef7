"""Each module here without a leading underscore is a benchmark: `run(data, size)` returns its figures."""

import importlib
import os
import pkgutil
from pathlib import Path
from typing import Any

from benchmarks._size import Size

NAMES = [name for _, name, _ in pkgutil.iter_modules(__path__) if name[0] != "_"]


def run(name: str, data: Path | None, size: Size) -> dict[str, Any]:
    """The figures of the benchmark called `name`."""
    return importlib.import_module(f"{__name__}.{name}").run(data, size)


def run_and_count(name: str, data: Path | None, size: Size) -> tuple[dict[str, Any], float]:
    """A benchmark's figures, and the CPU seconds of this process and of those that it started."""
    return run(name, data, size), round(sum(os.times()[:4]), 1)
