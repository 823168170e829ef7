"""Sharing work among processes that all run the same command.

Every rank makes the same calls in the same order. With one process each function here is a plain call, and
torch is not imported.
"""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

_alone = False


def rank() -> int:
    return group.get_rank() if (group := _group()) else 0


def count() -> int:
    return group.get_world_size() if (group := _group()) else 1


@contextmanager
def alone() -> Iterator[None]:
    """Within, this process acts as if there were no others."""
    global _alone
    before, _alone = _alone, True
    try:
        yield
    finally:
        _alone = before


def share(total: int) -> slice:
    """This rank's stretch of `total` things. The stretches follow each other, and some may be empty."""
    return slice(total * rank() // count(), total * (rank() + 1) // count())


def gather[R](work: Callable[[], R]) -> list[R]:
    """Run `work` alone on each rank, and give all of them every result. One rank's error is raised on all."""
    if count() == 1:
        return [work()]
    outcome: tuple[R | None, Exception | None]
    try:
        with alone():
            outcome = work(), None
    except Exception as error:
        outcome = None, error
    outcomes: list[Any] = [None] * count()
    _group().all_gather_object(outcomes, outcome)
    for _, raised in (outcome, *outcomes):
        if raised:
            raise raised
    return [result for result, _ in outcomes]


def spread[T, R](work: Callable[[Sequence[T]], Iterable[R]], items: Sequence[T]) -> list[R]:
    """What `work(items)` gives, with each rank doing its share. `items` must be the same on all."""
    own = items[share(len(items))]
    return list(chain.from_iterable(gather(lambda: list(work(own)) if len(own) else [])))


def on_first[R](work: Callable[[], R]) -> R:
    """Run `work` on the first rank only, while the others wait for its result."""
    is_first = rank() == 0
    return gather(lambda: work() if is_first else None)[0]  # type: ignore[return-value]


def _group() -> Any:
    distributed = sys.modules.get("torch.distributed")
    joined = not _alone and distributed and distributed.is_available() and distributed.is_initialized()
    return distributed if joined else None
