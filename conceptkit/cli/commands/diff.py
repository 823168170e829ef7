"""The command that compares two runs or two schemas."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from conceptkit.core.errors import InputError


def diff(
    old: Annotated[
        str, Argument(help="A `structure` run, or a schema: a file, a run's folder or a built-in name.")
    ],
    new: Annotated[str, Argument(help="The run or schema to compare it with.")],
    out: Annotated[
        Path | None, Option(help="Write the list to this new CSV file instead.", metavar="FILE")
    ] = None,
) -> None:
    """List the reports whose labels differ between two runs, or what differs between two schemas."""
    from conceptkit.core.tables import write_csv
    from conceptkit.workflows.diff import diff

    if out and out.exists():
        raise InputError(f"{out}: already exists, and is left as it is. Choose another name.")
    changes = diff(old, new)
    if out:
        out.parent.mkdir(parents=True, exist_ok=True)
        write_csv(changes, out)
    if "field" in changes:
        for field, change, detail in () if out else changes.itertuples(index=False):
            echo(f"{change:<10} {field}{': ' * bool(field and detail)}{detail}")
        echo(f"Differences: {len(changes)}.")
        return
    for id, concept, before, after, text in () if out else changes.itertuples(index=False):
        line = " ".join(f"{id} {concept}: {before} -> {after} {text and f'({text})'}".split())
        echo("".join(filter(str.isprintable, line)))
    counts = changes["concept"][changes["concept"] != ""].value_counts()
    if len(counts):
        echo("By concept: " + ", ".join(f"{concept} {count:,}" for concept, count in counts.items()) + ".")
    echo(f"Reports whose labels changed: {changes['id'].nunique():,}.")
