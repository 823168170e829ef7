import json
import subprocess
import sys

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


@pytest.mark.slow
def test_the_command_writes_a_benchmarks_figures_and_its_cost(pytestconfig, tmp_path):
    command = ["-m", "benchmarks", "bootstrap", "--size=tiny", f"--out={tmp_path}/bench.json"]
    subprocess.run([sys.executable, *command], cwd=pytestconfig.rootpath, check=True)
    written = json.loads((tmp_path / "bench.json").read_text())
    assert written["bootstrap"]["ratio"] > 0 and written["cpu_seconds"]["bootstrap"] > 0
