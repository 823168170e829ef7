from typing import Annotated

import typer
from typer import Argument


def diff(
    old: Annotated[str, Argument(help="A schema: a YAML or MRRT file, a run's folder, or a built-in name.")],
    new: Annotated[str, Argument(help="The schema to compare it with.")],
) -> None:
    """List the fields, terms and values in which two schemas differ."""
    from conceptkit.workflows.diff import diff

    changes = diff(old, new)
    for field, change, detail in changes.itertuples(index=False):
        typer.echo(f"{change:<10} {field}{': ' * bool(field and detail)}{detail}")
    typer.echo(f"Differences: {len(changes)}.")
