"""Run the benchmarks and write their figures as JSON."""

import importlib
import json
import os
import pkgutil
import platform
from pathlib import Path
from typing import Annotated

import typer

import benchmarks
from conceptkit.core.files import write_json
from conceptkit.core.training.devices import Hardware


def main(
    names: Annotated[list[str] | None, typer.Argument(help="Only these benchmarks.")] = None,
    data: Annotated[
        Path | None, typer.Option(help="A folder with openi/ in it. Else input is generated.")
    ] = None,
    out: Path = Path("runs/bench.json"),
) -> None:
    machine = {"system": platform.platform(), "cores": os.cpu_count(), **Hardware.detect()._asdict()}
    results: dict[str, object] = {"machine": machine}
    out.parent.mkdir(parents=True, exist_ok=True)
    for name in names or [name for _, name, _ in pkgutil.iter_modules(benchmarks.__path__) if name[0] != "_"]:
        results[name] = importlib.import_module(f"benchmarks.{name}").run(data)
        typer.echo(f"{name}: {json.dumps(results[name], indent=1)}")
        write_json(out, results)


typer.run(main)
