from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from conceptkit.cli.options import CLUSTER, IMAGES, LLM, TABLE, Out, finish, with_options


@with_options(*TABLE, "patient_column", *IMAGES, *LLM, *CLUSTER, "preset", "seed", "by")
def command(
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
    from conceptkit.workflows.discover import discover

    discover(table, out, guideline=guideline, **options)
    finish(out)
