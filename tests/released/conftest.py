"""What release 0.1.0 stored must open, through the public interface, and give the answers recorded then."""

import shutil
from pathlib import Path

import pytest

V1 = Path(__file__).with_name("v1")


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    """Works in a copy of `v1/`, whose paths are relative to it."""
    monkeypatch.chdir(shutil.copytree(V1, tmp_path / "v1"))
