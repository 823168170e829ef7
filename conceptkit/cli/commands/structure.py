import gc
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
    # Reading makes millions of small objects and no cycles, so those are looked for less often.
    gc.set_threshold(100_000)
    from conceptkit.workflows.structure import structure

    structure(reports, schema, out, mapping=mapping, **options)
    finish(out)
