from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from conceptkit.cli.options import CLUSTER, IMAGES, LLM, TABLE, Out, SchemaName, finish, with_options


@with_options(*TABLE, "patient_column", *IMAGES, *LLM, *CLUSTER, "preset", "seed", "by")
def command(
    method: Annotated[str, Argument(help="radprism or medcbr.")],
    table: Annotated[Path, Argument(help="A table with one row per image.")],
    schema: SchemaName,
    out: Out = Path("runs/train"),
    findings: Annotated[Path | None, Option(help="Findings made earlier, in place of the reports.")] = None,
    baseline: Annotated[
        list[str] | None, Option(help="A preset to compare with, or none; repeatable.")
    ] = None,
    guideline: Annotated[str | None, Option(help="MedCBR: a guideline file or built-in name.")] = None,
    logger: Annotated[str | None, Option(help="Log losses into --out/logs: csv or tensorboard.")] = None,
    **options: Any,
) -> None:
    """Train a model and test it on held-out patients."""
    from conceptkit.workflows.train import train

    if guideline:
        options["settings"]["guideline"] = guideline
    baselines = [name for name in baseline if name != "none"] if baseline else None
    train(method, table, schema, out, findings=findings, baselines=baselines, logger=logger, **options)
    finish(out)
