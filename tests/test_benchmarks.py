import importlib
import pkgutil

import pytest

import benchmarks

NAMES = [name for _, name, _ in pkgutil.iter_modules(benchmarks.__path__) if name[0] != "_"]


@pytest.mark.parametrize("name", NAMES)
def test_a_benchmark_can_be_started(name):
    assert callable(importlib.import_module(f"benchmarks.{name}").run)
