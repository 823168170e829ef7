"""The commands that train models."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import conceptkit as ck
from conceptkit.cli.options import CLUSTER, IMAGES, LLM, TABLE, Out, SchemaName, finish, with_options


@with_options(*TABLE, "patient_column", *IMAGES, *LLM, *CLUSTER, "preset", "seed", "by")
def train(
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
    if guideline:
        options["settings"]["guideline"] = guideline
    baselines = [name for name in baseline if name != "none"] if baseline else None
    ck.train(method, table, schema, out, findings=findings, baselines=baselines, logger=logger, **options)
    finish(out)


@with_options(*LLM, *CLUSTER, "preset", "seed", "by")
def run(
    experiment: Annotated[
        str, Argument(help="An experiment file, or a built-in name such as radprism-demo.")
    ],
    data: Annotated[Path | None, Option(help="The data set's folder.", metavar="DIR")] = None,
    out: Annotated[
        Path | None, Option(help="The folder to write into.  [default: runs/NAME]", metavar="DIR")
    ] = None,
    model: Annotated[
        Path | None, Option(help="Score this trained run on the data set; train nothing.")
    ] = None,
    **options: Any,
) -> None:
    """Run every system, seed and fold of an experiment."""
    out = out or Path("runs") / Path(experiment).stem
    ck.run(experiment, data, out, model=model, **options)
    finish(out)


@with_options(*TABLE, "patient_column", *IMAGES, *LLM, *CLUSTER, "preset", "seed", "by")
def discover(
    table: Annotated[Path, Argument(help="A table with one row per image, and its report.")],
    out: Out = Path("runs/discover"),
    guideline: Annotated[
        str | None, Option(help="Explain the column `label` by this guideline, not a derived one.")
    ] = None,
    **options: Any,
) -> None:
    """Find concepts in reports and train a model to see them, with no schema and no labels.

    Run it again to resume, or after editing DIR/schema.yaml.
    """
    ck.discover(table, out, guideline=guideline, **options)
    finish(out)
