"""What the training loop adds to Lightning's: the best epoch kept, a log, repeatable dropout, and signals."""

import math
import signal
import threading
from typing import Any

import pytorch_lightning as pl
import torch
from pytorch_lightning.loggers import Logger

from conceptkit.core.progress import track

#: One entry per epoch, with whatever the module logged.
History = list[dict[str, float]]


class KeepBest(pl.Callback):
    """Records each epoch, and ends with the weights of the one where `monitor` was lowest."""

    def __init__(self, monitor: str | None, patience: int | None = None) -> None:
        self.monitor, self.patience = monitor, patience
        self.history: History = []
        self._best_epoch, self._best_value = 0, math.inf
        self._best_weights: dict[str, Any] = {}

    def on_train_start(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        epochs = (trainer.max_epochs or 0) - len(self.history)
        self._progress = track(range(epochs), "Training", epochs)

    def on_train_epoch_start(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        next(self._progress, None)

    def on_train_epoch_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        logged = {name: float(value) for name, value in trainer.callback_metrics.items()}
        self.history.append({name: value for name, value in logged.items() if math.isfinite(value)})
        if self.monitor and logged.get(self.monitor, math.inf) < self._best_value:
            self._best_epoch, self._best_value = trainer.current_epoch, logged[self.monitor]
            self._best_weights = {
                name: value.to("cpu", copy=True) for name, value in pl_module.state_dict().items()
            }
        elif (
            self._best_weights and self.patience and trainer.current_epoch - self._best_epoch >= self.patience
        ):
            trainer.should_stop = True

    def on_train_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        self._progress.close()

    def on_fit_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        if self._best_weights:
            pl_module.load_state_dict(self._best_weights)

    def state_dict(self) -> dict[str, Any]:
        return {"kept": (self.history, self._best_epoch, self._best_value, self._best_weights)}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self.history, self._best_epoch, self._best_value, self._best_weights = state_dict["kept"]


class SeedEachEpoch(pl.Callback):
    """Makes an epoch's dropout independent of the epochs before it, which a resumed run skips."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def on_train_batch_start(self, trainer: pl.Trainer, _: pl.LightningModule, __: Any, index: int) -> None:
        if index == 0:
            torch.manual_seed(hash((self.seed, trainer.current_epoch, trainer.global_rank)))


class KeepSigterm(pl.Callback):
    """Lightning would turn the signal into an exit with status 0, and a cancelled job would pass for done."""

    def __init__(self) -> None:
        self._handler = signal.getsignal(signal.SIGTERM)

    def on_train_start(self, *_: Any) -> None:
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, self._handler)

    def on_predict_start(self, *_: Any) -> None:
        self.on_train_start()


class LogEpochs(pl.Callback):
    """Passes each epoch's values to `logger` under `prefix`, since a run's many fits share one logger."""

    def __init__(self, logger: Logger, prefix: str) -> None:
        self.logger, self.prefix = logger, prefix

    def on_train_epoch_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        if trainer.is_global_zero:
            logged = {
                f"{self.prefix}{name}": float(value) for name, value in trainer.callback_metrics.items()
            }
            self.logger.log_metrics(logged, trainer.current_epoch)
            self.logger.save()
