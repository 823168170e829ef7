from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from conceptkit.cli.options import CLUSTER, LLM, TABLE, Out, finish, with_options


@with_options(*TABLE, "patient_column", *LLM, *CLUSTER, "preset")
def command(
    reports: Annotated[Path, Argument(help="A table of reports, or a folder of .txt files.")],
    out: Out = Path("runs/induce"),
    extend: Annotated[str | None, Option(help="Keep this schema's fields and add what it misses.")] = None,
    **options: Any,
) -> None:
    """Induce a reporting template, usable as a schema, from reports."""
    from conceptkit.workflows.induce import induce

    induce(reports, out, extend=extend, **options)
    finish(out)
