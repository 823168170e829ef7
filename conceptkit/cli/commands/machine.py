"""The commands that prepare a machine: its data sets, its cache and its checks."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option, echo

from conceptkit.cli.options import LLM, with_options


def data(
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


class CacheAction(StrEnum):
    """What `conceptkit cache` can do."""

    show = "show"
    clear = "clear"


def cache(
    action: Annotated[CacheAction, Argument()] = CacheAction.show,
    kind: Annotated[str | None, Option(help="Only entries of this kind, as `show` lists them.")] = None,
) -> None:
    """Show or clear the cache of embeddings and language-model answers."""
    from conceptkit.core.cache import Cache

    cache = Cache()
    if action is CacheAction.clear:
        echo(f"Freed {cache.clear(kind) / 1e6:,.1f} MB in {cache.root}")
        return
    stores = [usage for usage in cache.usage() if kind in (None, usage.kind)]
    echo(f"{cache.root}: {sum(usage.bytes for usage in stores) / 1e6:,.1f} MB. CONCEPTKIT_CACHE moves it.")
    for usage in stores:
        made_with = " ".join(
            str(usage.recipe[key]) for key in ("model", "size", "precision") if key in usage.recipe
        )
        echo(f"  {usage.kind:<12}{usage.entries:>10,} entries{usage.bytes / 1e6:>10,.1f} MB  {made_with}")


@with_options(*LLM, writes_run=False)
def doctor(**options: Any) -> None:
    """Check the device, the cache and, with --llm, the language model."""
    from conceptkit.study.job import resolve
    from conceptkit.workflows.doctor import doctor

    job, _ = resolve(options)  # type: ignore[arg-type]
    checks = doctor(job.reader.llm)
    for name, ok, detail in checks:
        echo(f"{'ok' if ok else 'FAILED':<8}{name:<22}{detail}")
    if not all(check.ok for check in checks):
        raise Exit(1)
