"""The command that opens the review app."""

import gc
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option


def review(
    run: Annotated[
        Path, Argument(help="The folder that structure, induce, train, run, predict or discover wrote.")
    ],
    table: Annotated[Path | None, Option(help="The run's table, if it has moved.")] = None,
    data: Annotated[Path | None, Option(help="The folder of the run's data set, if it has moved.")] = None,
    port: Annotated[
        int,
        Option(help="The port on 127.0.0.1.  [default: any free one]", min=0, max=65535, show_default=False),
    ] = 0,
) -> None:
    """Correct and rate a run's findings, predictions, explanations or template in a browser."""
    from conceptkit.review.server import ReviewServer
    from conceptkit.review.session import Session

    session = Session.open(run, table, data)
    server = ReviewServer(session, port)
    for notice in session.all_notices:
        typer.echo(notice, err=True)
    typer.echo(f"Open {server.url}")
    typer.echo(f"Each answer is saved at once in {session.ratings.path}. Press Ctrl+C to stop.")
    # A run is millions of objects, and one pass of the collector over them would hold up a page.
    gc.freeze()
    with suppress(KeyboardInterrupt):
        server.serve_forever()
