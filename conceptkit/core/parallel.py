"""Working ahead of a consumer in threads: decoders release the interpreter lock."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import batched

_THREADS = min(16, os.process_cpu_count() or 1)


def compute_threads() -> int:
    """The cores that this process may use. Launchers share a machine's out by `OMP_NUM_THREADS`."""
    stated = os.environ.get("OMP_NUM_THREADS", "")
    return (int(stated) if stated.isdecimal() else 0) or os.process_cpu_count() or 1


def prefetch[T, R](function: Callable[[T], R], items: Iterable[T], ahead: int = 64) -> Iterator[R]:
    """`map(function, items)` in order, with at most `ahead` results waiting in memory."""
    with ThreadPoolExecutor(_THREADS) as pool:
        waiting: deque[Future[R]] = deque()
        for item in items:
            waiting.append(pool.submit(function, item))
            if len(waiting) > ahead:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def in_bursts[T, R](function: Callable[[T], R], items: Iterable[T], size: int = 32) -> Iterator[R]:
    """As `prefetch`, but the threads rest while the consumer works.

    For one that needs all cores itself: its threads wait for each other, so one that is held up stalls them all.
    """
    with ThreadPoolExecutor(_THREADS) as pool:
        for some in batched(items, size):
            yield from list(pool.map(function, some))
