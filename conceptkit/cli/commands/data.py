from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo


def command(
    name: Annotated[str | None, Argument(help="A data set. Without one, all are listed.")] = None,
    folder: Annotated[
        Path | None, Argument(help="A download to check or, for a demo, a new folder to write into.")
    ] = None,
    size: Annotated[int | None, Option(min=1, help="A demo's number of examinations.")] = None,
    seed: Annotated[int, Option(min=0, help="Decides a demo's contents.")] = 0,
) -> None:
    """Write a demo archive, or say where to get a public data set and check its folder."""
    from conceptkit.datasets import catalog

    if name is None:
        for known, entry in catalog.entries().items():
            echo(f"{known:<14}{entry.contents}")
        echo(
            "\n`conceptkit data NAME` says more. `conceptkit data NAME DIR` writes a demo or checks a download."
        )
        return
    entry = catalog.entry(name)
    if folder is None:
        facts = {"Get it at": entry.source, "Terms": entry.terms, "Credit": entry.credit}
        echo(entry.contents)
        for title, fact in [*facts.items(), ("Layout", f"\n{'':<11}".join(entry.layout))]:
            if fact:
                echo(f"{title:<11}{fact}")
        echo(f"\n`conceptkit data {name} DIR` {'checks your copy' if entry.source else 'writes it'}.")
    elif entry.source:
        dataset = catalog.check_dataset(name, folder)
        echo(f"{folder} has the right layout: {len(dataset.table):,} rows.")
        for reason, count in dataset.skipped.items():
            echo(f"Skipped {count:,}: {reason}.")
    else:
        echo(f"Wrote {catalog.write_demo(folder, name, size, seed)} and its images. All of it is synthetic.")
