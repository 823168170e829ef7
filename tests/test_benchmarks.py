import importlib
import json

import pytest

from benchmarks import NAMES
from benchmarks._size import Size


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_a_benchmark_runs_at_a_tiny_size_and_gives_figures(name):
    figures = importlib.import_module(f"benchmarks.{name}").run(None, Size.TINY)
    numbers = []
    json.loads(json.dumps(figures, allow_nan=False), parse_float=numbers.append)
    assert numbers
