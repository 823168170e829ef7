from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, echo

from conceptkit.cli.options import with_options


@with_options()
def command(
    run: Annotated[Path, Argument(help="A RadPRISM training run.")],
    query: Annotated[str, Argument(help='What to look for, such as "small left effusion".')],
    top: Annotated[int, Option(min=1, help="How many images to list.")] = 10,
    concept: Annotated[str | None, Option(help="Search in this concept, whatever the query names.")] = None,
    out: Annotated[
        Path | None, Option(help="Also write the matches and their overlays.", metavar="DIR")
    ] = None,
    **options: Any,
) -> None:
    """Rank the images of a run's archive for free text."""
    from conceptkit.radprism.workflow.search import search

    echo(search(run, query, out, top=top, concept=concept, **options).round(2).to_string(index=False))
    if out:
        echo(f"Open {out / 'cases.html'}")
