"""Minibatches that are the same however many ranks share them, and whichever epoch training resumes at."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, distributed

from conceptkit.core.training.ranks import Ranks


@dataclass
class Sampler:
    """This rank's rows of each batch. With a `seed`, every epoch has an order of its own.

    Lightning sets the epoch on a loader's `sampler`.
    """

    rows: int
    #: Of all ranks together.
    batch_size: int
    seed: int | None = None
    #: Draw rows in proportion to these, with replacement.
    weights: np.ndarray | None = None
    epoch: int = 0
    #: Who shares each batch. Unless given, the processes that a Trainer has started.
    ranks: Ranks | None = None

    def set_epoch(self, epoch: int) -> None:
        self.epoch = epoch

    def __len__(self) -> int:
        return max(1, min(-(-self.rows // self.batch_size), self.rows // 2))

    def __iter__(self) -> Iterator[np.ndarray]:
        order = np.arange(self.rows)
        if self.seed is not None:
            random = np.random.default_rng([self.seed, self.epoch])
            chances = None if self.weights is None else self.weights / self.weights.sum()
            order = random.choice(order, self.rows, replace=chances is not None, p=chances)
        ranks = self.ranks or Ranks.of_process_group()
        # Batches of nearly equal size: a last one of two images would be a poor contrast and a noisy step.
        return (batch[ranks.share(len(batch))] for batch in np.array_split(order, len(self)))


def joined(own: Tensor, ranks: Ranks) -> Tensor:
    """All ranks' rows of a batch, (batch, ...), in order. Ranks may hold different numbers of rows, or none.

    If every rank computes one loss from joined tensors, the averaged gradients are those of a single process.
    """
    count = ranks.count
    if count == 1:
        return own
    counted = torch.zeros(count, dtype=torch.long, device=own.device)
    counted[ranks.rank] = len(own)
    distributed.all_reduce(counted)
    sizes = counted.tolist()
    padded = own.new_zeros(max(sizes), *own.shape[1:])
    padded[: len(own)] = own.detach()
    received = [torch.empty_like(padded) for _ in range(count)]
    distributed.all_gather(received, padded)
    parts = [part[:size] for part, size in zip(received, sizes, strict=True)]
    parts[ranks.rank] = own = own.view_as(own)
    if own.requires_grad:
        # Only this rank has these rows' gradient, and the averaging over ranks is about to divide it.
        own.register_hook(lambda gradient: gradient * count)
    return torch.cat(parts)
