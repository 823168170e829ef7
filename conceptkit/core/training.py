"""One quiet Lightning loop for every method: a schedule, validation each epoch, and the best weights kept."""

import copy
import logging
import math
import warnings
from collections.abc import Iterable
from typing import Any

import pytorch_lightning as pl
import torch
from pydantic import Field

from conceptkit.core.devices import Hardware
from conceptkit.core.progress import track
from conceptkit.core.settings import Settings

#: One entry per epoch, with whatever the module logged.
History = list[dict[str, float]]


class Schedule(Settings):
    """AdamW with a linear warm-up and cosine decay."""

    epochs: int = Field(gt=0)
    batch_size: int = Field(gt=0)
    learning_rate: float = Field(gt=0)
    weight_decay: float = Field(default=0, ge=0)
    #: On a small archive the warm-up is cut to a tenth of all steps.
    warmup_steps: int = Field(default=1000, ge=0)
    gradient_clip: float | None = 1.0
    #: Stop after this many epochs without a better validation score.
    patience: int | None = None

    def optimizers(self, parameters: Iterable[Any], steps: float) -> Any:
        """What `LightningModule.configure_optimizers` returns. `parameters` may be parameter groups."""
        optimizer = torch.optim.AdamW(
            parameters, self.learning_rate, weight_decay=self.weight_decay, foreach=True
        )
        warmup = max(1, min(self.warmup_steps, steps / 10))

        def factor(step: int) -> float:
            if step + 1 < warmup:
                return (step + 1) / warmup
            return (1 + math.cos(math.pi * max(0, step - warmup) / max(1, steps - warmup))) / 2

        scheduler = torch.optim.lr_scheduler.LambdaLR(optimizer, factor)
        return {"optimizer": optimizer, "lr_scheduler": {"scheduler": scheduler, "interval": "step"}}


class KeepBest(pl.Callback):
    """Records each epoch, and ends with the weights of the one where `monitor` was lowest."""

    def __init__(self, monitor: str | None, patience: int | None = None) -> None:
        self.monitor, self.patience = monitor, patience
        self.history: History = []
        self._best_epoch, self._best_value = 0, math.inf
        self._best_weights: dict[str, Any] = {}

    def on_fit_start(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        epochs = trainer.max_epochs or 0
        self._progress = track(range(epochs), "Training", epochs)

    def on_train_epoch_start(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        next(self._progress, None)

    def on_train_epoch_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        logged = {name: float(value) for name, value in trainer.callback_metrics.items()}
        self.history.append({name: value for name, value in logged.items() if math.isfinite(value)})
        if self.monitor and logged.get(self.monitor, math.inf) < self._best_value:
            self._best_epoch, self._best_value = trainer.current_epoch, logged[self.monitor]
            self._best_weights = copy.deepcopy(pl_module.state_dict())
        elif (
            self._best_weights and self.patience and trainer.current_epoch - self._best_epoch >= self.patience
        ):
            trainer.should_stop = True

    def on_fit_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        self._progress.close()
        if self._best_weights:
            pl_module.load_state_dict(self._best_weights)


def make_trainer(hardware: Hardware, **options: Any) -> pl.Trainer:
    """A Trainer that writes no files and prints nothing."""
    for name in ("pytorch_lightning", "lightning_fabric"):
        logging.getLogger(name).setLevel(logging.ERROR)
    # Batches are slices of a memory map, which worker processes would only copy.
    warnings.filterwarnings("ignore", ".*does not have many workers.*")
    warnings.filterwarnings("ignore", ".*LeafSpec.*")
    return pl.Trainer(
        accelerator=hardware.device,
        devices=1,
        precision="bf16-mixed" if hardware.precision == "bf16" else "32-true",
        logger=False,
        enable_checkpointing=False,
        enable_model_summary=False,
        enable_progress_bar=False,
        num_sanity_val_steps=0,
        **options,
    )


def fit(
    module: pl.LightningModule,
    train: Iterable[Any],
    validation: Iterable[Any],
    schedule: Schedule,
    hardware: Hardware,
    monitor: str | None = "validation_loss",
) -> History:
    """Train `module` in place. With no `monitor`, the last epoch's weights stay."""
    best = KeepBest(monitor, schedule.patience)
    trainer = make_trainer(
        hardware, max_epochs=schedule.epochs, gradient_clip_val=schedule.gradient_clip, callbacks=[best]
    )
    trainer.fit(module.train(), train, validation)
    module.eval()
    return best.history
