"""The commands that read reports."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import conceptkit as ck
from conceptkit.cli.options import CLUSTER, LLM, TABLE, Out, SchemaName, finish, with_options


@with_options(*TABLE, *LLM, *CLUSTER, "preset")
def structure(
    reports: Annotated[Path, Argument(help="A table of reports, or a folder of .txt files.")],
    schema: SchemaName,
    out: Out = Path("runs/structure"),
    mapping: Annotated[
        str | None, Option(help="Also write labels in another vocabulary: chexpert or a file.")
    ] = None,
    fhir: Annotated[
        bool, Option("--fhir", help="Also write each report as a FHIR QuestionnaireResponse.")
    ] = False,
    **options: Any,
) -> None:
    """Read reports along a schema into findings and labels."""
    ck.structure(reports, schema, out, mapping=mapping, fhir=fhir, **options)
    finish(out)


@with_options(*TABLE, "patient_column", *LLM, *CLUSTER, "preset")
def induce(
    reports: Annotated[Path, Argument(help="A table of reports, or a folder of .txt files.")],
    out: Out = Path("runs/induce"),
    extend: Annotated[str | None, Option(help="Keep this schema's fields and add what it misses.")] = None,
    kind_column: Annotated[
        str | None, Option(help="The column with the kind of examination. Each kind gets a template.")
    ] = None,
    **options: Any,
) -> None:
    """Induce a reporting template, usable as a schema, from reports."""
    ck.induce(reports, out, extend=extend, kind_column=kind_column, **options)
    finish(out)
