"""Run the benchmarks and write their figures as JSON. One that fails does not stop the others."""

import multiprocessing
import os
import platform
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from json import dumps
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import NAMES, run_and_count
from benchmarks._size import Size
from conceptkit.core.errors import suggest
from conceptkit.core.files import write_json
from conceptkit.core.training.devices import Hardware


def main(
    names: Annotated[list[str] | None, typer.Argument(help="Only these benchmarks.")] = None,
    data: Annotated[
        Path | None,
        typer.Option(
            help="A folder with openi/ in it. Else input is generated.", exists=True, resolve_path=True
        ),
    ] = None,
    size: Size = Size.FULL,
    out: Path = Path("runs/bench.json"),
) -> None:
    for name in set(names or ()).difference(NAMES):
        raise typer.BadParameter(f"No benchmark is called {name!r}. {suggest(name, NAMES)}")
    machine = {"system": platform.platform(), "cores": os.process_cpu_count(), **Hardware.detect()._asdict()}
    seconds, cpu_seconds, failed = dict[str, float](), dict[str, float](), list[str]()
    results: dict[str, object] = {"machine": machine, "size": size, "failed": failed}
    results |= {"seconds": seconds, "cpu_seconds": cpu_seconds}
    out.parent.mkdir(parents=True, exist_ok=True)
    # Each gets a process of its own, so that none inherits another's memory, threads or loaded models.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["pytorch_lightning"])
    for name in names or NAMES:
        began = time.perf_counter()
        try:
            with ProcessPoolExecutor(1, context) as process:
                results[name], cpu_seconds[name] = process.submit(run_and_count, name, data, size).result()
            typer.echo(f"{name}: {dumps(results[name], indent=1)}")
        except Exception:
            traceback.print_exc()
            failed.append(name)
        seconds[name] = round(time.perf_counter() - began, 1)
        write_json(out, results)
    typer.echo(f"Took {sum(seconds.values()):.0f} s and wrote {out}. Failed: {', '.join(failed) or 'none'}.")
    raise typer.Exit(bool(failed))


if __name__ == "__main__":
    typer.run(main)
