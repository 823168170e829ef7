import json

import pytest

from benchmarks import NAMES, run
from benchmarks._size import Size


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_a_benchmark_runs_at_a_tiny_size_and_gives_figures(name):
    figures = run(name, None, Size.TINY)
    numbers = []
    json.loads(json.dumps(figures, allow_nan=False), parse_float=numbers.append)
    assert numbers
