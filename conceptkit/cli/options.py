"""The options that commands share, and the summary that they end with."""

import functools
import inspect
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from conceptkit.core.errors import InputError

Out = Annotated[Path, Option(help="The folder to write into.", metavar="DIR")]
SchemaName = Annotated[str, Option(help="A schema file, or a built-in name such as chest_xray.")]

_SHARED: dict[str, tuple[Any, Any]] = {
    "id_column": (str | None, Option(help="The column that names each examination.  [default: id]")),
    "patient_column": (str | None, Option(help="The column that names each patient.  [default: patient]")),
    "image_column": (str | None, Option(help="The column of image paths.  [default: image]")),
    "text_column": (list[str] | None, Option(help="A column of report text; repeatable.  [default: report]")),
    "encoding": (str | None, Option(help="The table's text encoding, where the guess is wrong.")),
    "dicom": (
        Path | None,
        Option(help="Join the table to these DICOM files by accession number.", metavar="DIR"),
    ),
    "accession_column": (
        str | None,
        Option(help="The column for --dicom.  [default: accession, or else the id]"),
    ),
    "language": (str | None, Option(help="The reports' language, where it is not the schema's.")),
    "llm": (
        list[str] | None,
        Option(help="http://HOST:PORT/v1 (repeatable), vllm:MODEL, hf:MODEL or batch:DIR."),
    ),
    "llm_model": (str | None, Option(help="Which model, if the server has several.")),
    "preset": (str | None, Option(help="default, accurate (a larger image encoder) or paper.")),
    "seed": (int | None, Option(help="Decides the split and the training.")),
    "by": (list[str] | None, Option(help="Also report metrics by this column; repeatable.")),
    "devices": (str | None, Option(help="GPUs or CPU processes on each machine, or auto.", metavar="N")),
    "nodes": (int | None, Option(help="Machines, each started by torchrun or srun.", metavar="N")),
    "strategy": (str | None, Option(help="Lightning's strategy for training on several.  [default: ddp]")),
    "overwrite": (bool, Option("--overwrite", help="Replace an earlier run in --out.")),
    "settings": (
        list[str] | None,
        Option("--set", help="Change any setting; repeatable.", metavar="KEY=VALUE"),
    ),
}
TABLE = ("id_column", "text_column", "encoding", "language")
IMAGES = ("image_column", "dicom", "accession_column")
LLM = ("llm", "llm_model")
CLUSTER = ("devices", "nodes", "strategy")

Command = Callable[..., None]


def with_options(*names: str, writes_run: bool = True) -> Callable[[Command], Command]:
    """Give a command the shared options `names`, `--set` and, if it writes a run, `--overwrite`."""
    shared = [*names, *["overwrite"] * writes_run, "settings"]

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def with_shared(**arguments: Any) -> None:
            arguments["settings"] = parse_pairs(arguments["settings"] or (), "--set")
            if "devices" in shared and not arguments["devices"] and _is_one_of_several():
                arguments["devices"] = "auto"
            command(
                **{
                    name: value
                    for name, value in arguments.items()
                    if name not in shared or value is not None
                }
            )

        own = [one for one in inspect.signature(command).parameters.values() if one.kind != one.VAR_KEYWORD]
        added = [
            inspect.Parameter(
                name,
                inspect.Parameter.KEYWORD_ONLY,
                default=False if _SHARED[name][0] is bool else None,
                annotation=Annotated[_SHARED[name]],
            )
            for name in shared
        ]
        with_shared.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        with_shared.__annotations__ = {one.name: one.annotation for one in [*own, *added]}
        return with_shared

    return decorate


def _is_one_of_several() -> bool:
    from conceptkit.core.training.cluster import launched

    return launched() is not None


def parse_pairs(pairs: Iterable[str], option: str) -> dict[str, Any]:
    """KEY=VALUE arguments, each value read as YAML."""
    from conceptkit.core.settings import parse_yaml

    parsed = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"{option} {pair}: no value. Write it as {option} KEY=VALUE.")
        parsed[key.strip()] = parse_yaml(value, f"{option} {key}")
    return parsed


def finish(out: Path) -> None:
    """Print the run's summary, and exit with 1 if any record failed."""
    from conceptkit.core.runs.run import read_record
    from conceptkit.core.training.ranks import Ranks

    if Ranks.of_process_group().rank:
        return
    record = read_record(out)
    typer.echo("\n".join(record["summary"]))
    typer.echo(f"Done in {record['seconds']['total']:.1f} s. Open {out / 'report.html'}")
    if record["failures"]:
        raise typer.Exit(1)
