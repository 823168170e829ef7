from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from conceptkit.cli.options import CLUSTER, IMAGES, LLM, TABLE, Out, finish, with_options


@with_options(*TABLE, "patient_column", *IMAGES, *LLM, *CLUSTER, "by")
def command(
    run: Annotated[str, Argument(help="A model, a schema, findings, predictions, or a run with ratings.")],
    table: Annotated[
        list[str] | None, Argument(help="The labels, boxes or reports. Further files to compare come first.")
    ] = None,
    out: Out = Path("runs/evaluate"),
    schema: Annotated[
        str | None, Option(help="Reads the table's reports, to score a file against them.")
    ] = None,
    mapping: Annotated[
        str | None, Option(help="The table uses another vocabulary: chexpert or a file.")
    ] = None,
    **options: Any,
) -> None:
    """Score a model, schema, findings or predictions, with intervals."""
    from conceptkit.workflows.evaluate import evaluate

    evaluate(run, *(table or ()), out=out, schema=schema, mapping=mapping, **options)
    finish(out)
