"""How long a fresh process takes for the smallest jobs: the median of several, after one to warm up."""

import os
import statistics
import tempfile
from pathlib import Path
from typing import Any
from unittest import mock

from benchmarks._command import measure_python
from benchmarks._size import Size


def _median(size: Size, *arguments: str | Path) -> dict[str, float]:
    _, *runs = (measure_python(size, *arguments) for _ in range(1 + size.pick(1, 3, 7)))
    return {name: statistics.median(one[name] for one in runs) for name in runs[0]}


def run(data: Path | None, size: Size) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as name:
        table, out = Path(name) / "report.csv", Path(name) / "out"
        table.write_text('id,report\n1,"No pneumothorax, but a small left effusion."\n')
        structure = ["structure", str(table), "--schema=chest_xray", f"--out={out}", "--overwrite"]
        # An installed package has its bytecode, even where a checkout is set to keep none.
        with mock.patch.dict(os.environ, PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=name):
            return {
                "bare_python": _median(size, "-c", "pass"),
                "import": _median(size, "-c", "import conceptkit"),
                "help": _median(size, "-m", "conceptkit", "--help"),
                "structure_one_report": _median(size, "-m", "conceptkit", *structure),
            }
