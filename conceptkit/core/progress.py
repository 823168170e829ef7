"""Progress on standard error. Messages never hold a patient's text."""

import logging
import time
from collections.abc import Generator, Iterable

from rich.console import Console
from rich.progress import track as show_bar

log = logging.getLogger("conceptkit")
console = Console(stderr=True)

_SECONDS_BETWEEN_LINES = 30


def track[T](items: Iterable[T], description: str, total: int) -> Generator[T]:
    """Yield `items` under a bar in a terminal, or with an occasional line in a log."""
    if console.is_terminal and log.isEnabledFor(logging.INFO):
        yield from show_bar(items, description, total, console=console, transient=True)
        return
    last = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - last > _SECONDS_BETWEEN_LINES:
            log.info("%s: %d%%", description, 100 * done // total)
            last = time.monotonic()
        yield item
