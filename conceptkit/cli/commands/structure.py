from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from conceptkit.cli.options import CLUSTER, LLM, TABLE, Out, SchemaName, finish, with_options


@with_options(*TABLE, *LLM, *CLUSTER, "preset")
def command(
    reports: Annotated[Path, Argument(help="A table of reports, or a folder of .txt files.")],
    schema: SchemaName,
    out: Out = Path("runs/structure"),
    mapping: Annotated[
        str | None, Option(help="Also write labels in another vocabulary: chexpert or a file.")
    ] = None,
    **options: Any,
) -> None:
    """Read reports along a schema into findings and labels."""
    from conceptkit.workflows.structure import structure

    structure(reports, schema, out, mapping=mapping, **options)
    finish(out)
