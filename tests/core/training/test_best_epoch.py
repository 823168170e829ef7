import pytest
import pytorch_lightning as pl
import torch

from conceptkit.core.training.devices import Hardware
from conceptkit.core.training.loop import Schedule, TrainingLoop

LOSSES = [5.0, 2.0, 3.0, 4.0, 1.0, 6.0]


class Counter(pl.LightningModule):
    """Its one weight counts the epochs, and its validation loss follows a script."""

    def __init__(self):
        super().__init__()
        self.epochs = torch.nn.Parameter(torch.zeros(()))

    def training_step(self, *_):
        return -self.epochs

    def validation_step(self, *_):
        self.log("validation_loss", LOSSES[self.current_epoch], batch_size=1)

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), 1.0)


@pytest.mark.parametrize(
    ("monitor", "patience", "run", "kept"),
    [
        (None, None, 6, 6),
        ("validation_loss", None, 6, 5),
        ("validation_loss", 2, 4, 2),
        ("validation_loss", 3, 6, 5),
    ],
)
def test_the_best_epoch_is_restored_and_patience_ends_the_search(monitor, patience, run, kept):
    module, batches = Counter(), [torch.zeros(1)]
    schedule = Schedule(epochs=6, batch_size=1, learning_rate=1, patience=patience, gradient_clip=None)
    history = TrainingLoop(Hardware("cpu", "fp32")).fit(module, batches, batches, schedule, monitor)
    assert [epoch["validation_loss"] for epoch in history] == LOSSES[:run]
    assert module.epochs.item() == kept
