"""Run by test_ranks.py as each of two ranks. Every check compares with what one process gives."""

import copy

import pytest
import pytorch_lightning as pl
import torch
from torch.nn.parallel import DistributedDataParallel

from conceptkit.core.errors import InputError
from conceptkit.core.training.cluster import Cluster, join
from conceptkit.core.training.sampling import Sampler
from conceptkit.radprism.data.batches import NO_TEXT, Batch
from conceptkit.radprism.module import RadPRISM
from conceptkit.radprism.network import Alignment
from conceptkit.radprism.settings import RadPRISMSettings

PAPER = {"head": "cross-attention", "dimensions": 24, "loss": "infonce", "temperature_bounds": [0.02, 0.3]}


class Loss(pl.LightningModule):
    def __init__(self, module):
        super().__init__()
        self.inner = module

    def forward(self, batch):
        return self.inner.loss(batch, ranks)


def check_loss_and_gradients(changes, size):
    torch.manual_seed(size)
    one = RadPRISM.of(Alignment(torch.randn(3, 2, 2, 8), 16, RadPRISMSettings().updated(changes))).eval()
    for parameter in one.parameters():
        parameter.data += 0.1 * torch.randn_like(parameter)
    two = copy.deepcopy(one)
    labels = torch.randint(3, (size, 3)).float()
    ids = torch.randint(NO_TEXT, 4, (size, 3))
    labels, examinations = labels.masked_fill(labels == 2, torch.nan), torch.arange(size) // 2
    batch = Batch(
        torch.randn(size, 65, 16), torch.randn(size, 3, 8), ids, labels, 2 * labels - 1, examinations
    )
    expected = one.loss(batch)
    expected.backward()
    parallel = DistributedDataParallel(Loss(two))
    loss = parallel(Batch(*(part[ranks.share(size)] for part in batch)))
    loss.backward()
    torch.testing.assert_close(loss, expected)
    assert size == 1 or any(weight.grad.abs().max() > 1e-3 for weight in one.alignment.head.parameters())
    for ours, theirs in zip(two.parameters(), one.parameters(), strict=True):
        torch.testing.assert_close(ours.grad, theirs.grad, atol=1e-5, rtol=1e-4)


def refuse(rank):
    if rank == 1:
        raise InputError("seen by one rank")


if __name__ == "__main__":
    ranks = join(Cluster())
    assert ranks.count == 2
    for changes in ({}, PAPER):
        for size in (8, 7, 1):
            check_loss_and_gradients(changes, size)

    assert ranks.spread(lambda some: [2 * number for number in some], range(499)) == list(range(0, 998, 2))
    own = [row for batch in Sampler(499, 64, seed=3) for row in batch.tolist()]
    assert len(own) < 260
    assert sorted(row for rows in ranks.gather(lambda: own) for row in rows) == list(range(499))
    rank = ranks.rank
    with pytest.raises(InputError, match="seen by one rank"):
        ranks.gather(lambda: refuse(rank))
    print("all checks passed")
