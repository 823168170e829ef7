"""Sharing work among processes that all run the same command.

A function that takes `ranks` must be called by all of them, in the same order. With `ALONE` each method
here is a plain call, and torch is not imported.
"""

import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from pytorch_lightning import Trainer


@dataclass(frozen=True)
class Ranks:
    """This process's place among those that work together."""

    rank: int = 0
    count: int = 1
    nodes: int = 1
    #: Lightning's name for how training is spread.
    strategy: str = "auto"

    @classmethod
    def of(cls, trainer: Trainer) -> Self:
        """The processes of a Trainer that has started."""
        return cls(trainer.global_rank, trainer.world_size, trainer.num_nodes)

    @classmethod
    def of_process_group(cls) -> Self:
        """The processes of torch's default group, or this one alone if there is none."""
        group = sys.modules.get("torch.distributed")
        is_joined = group and group.is_available() and group.is_initialized()
        return cls(group.get_rank(), group.get_world_size()) if group and is_joined else cls()

    @property
    def is_first(self) -> bool:
        return self.rank == 0

    @property
    def devices(self) -> int:
        """Processes on each machine."""
        return self.count // self.nodes

    def share(self, total: int) -> slice:
        """This rank's stretch of `total` things. The stretches follow each other, and some may be empty."""
        return slice(total * self.rank // self.count, total * (self.rank + 1) // self.count)

    def gather[R](self, work: Callable[[], R]) -> list[R]:
        """Run `work` on each rank, and give all of them every result. One rank's error is raised on all.

        `work` is a rank's own, so it must not use these ranks itself.
        """
        if self.count == 1:
            return [work()]
        from torch.distributed import all_gather_object

        outcome: tuple[R | None, Exception | None]
        try:
            outcome = work(), None
        except Exception as error:
            outcome = None, error
        outcomes: list[Any] = [None] * self.count
        all_gather_object(outcomes, outcome)
        for _, raised in (outcome, *outcomes):
            if raised:
                raise raised
        return [result for result, _ in outcomes]

    def spread[T, R](self, work: Callable[[Sequence[T]], Iterable[R]], items: Sequence[T]) -> list[R]:
        """What `work(items)` gives, with each rank doing its share. `items` must be the same on all."""
        own = items[self.share(len(items))]
        return list(chain.from_iterable(self.gather(lambda: list(work(own)) if len(own) else [])))

    def on_first[R](self, work: Callable[[], R]) -> R:
        """Run `work` on the first rank only, while the others wait for its result."""
        return self.gather(lambda: [work()] if self.is_first else [])[0][0]


#: One process, whatever others there may be.
ALONE = Ranks()
