from enum import StrEnum
from typing import Annotated

from typer import Argument, Option, echo


class Action(StrEnum):
    show = "show"
    clear = "clear"


def command(
    action: Annotated[Action, Argument()] = Action.show,
    kind: Annotated[str | None, Option(help="Only entries of this kind, as `show` lists them.")] = None,
) -> None:
    """Show or clear the cache of embeddings and language-model answers."""
    from conceptkit.core.cache import Cache

    cache = Cache()
    if action is Action.clear:
        echo(f"Freed {cache.clear(kind) / 1e6:,.1f} MB in {cache.root}")
        return
    stores = [usage for usage in cache.usage() if kind in (None, usage.kind)]
    echo(f"{cache.root}: {sum(usage.bytes for usage in stores) / 1e6:,.1f} MB. CONCEPTKIT_CACHE moves it.")
    for usage in stores:
        made_with = " ".join(
            str(usage.recipe[key]) for key in ("model", "size", "precision") if key in usage.recipe
        )
        echo(f"  {usage.kind:<12}{usage.entries:>10,} entries{usage.bytes / 1e6:>10,.1f} MB  {made_with}")
