"""Run the benchmarks and write their figures as JSON."""

import importlib
import json
import os
import platform
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import NAMES
from benchmarks._size import Size
from conceptkit.core.files import write_json
from conceptkit.core.training.devices import Hardware


def main(
    names: Annotated[list[str] | None, typer.Argument(help="Only these benchmarks.")] = None,
    data: Annotated[
        Path | None, typer.Option(help="A folder with openi/ in it. Else input is generated.")
    ] = None,
    size: Size = Size.FULL,
    out: Path = Path("runs/bench.json"),
) -> None:
    machine = {"system": platform.platform(), "cores": os.cpu_count(), **Hardware.detect()._asdict()}
    results: dict[str, object] = {"machine": machine, "size": size}
    out.parent.mkdir(parents=True, exist_ok=True)
    for name in names or NAMES:
        results[name] = importlib.import_module(f"benchmarks.{name}").run(data, size)
        typer.echo(f"{name}: {json.dumps(results[name], indent=1)}")
        write_json(out, results)


typer.run(main)
