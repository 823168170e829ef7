"""One quiet Lightning loop for every method: a schedule, validation each epoch, and the best weights kept."""

import logging
import math
import os
import signal
import threading
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pytorch_lightning as pl
import torch
from pydantic import Field

from conceptkit.core.progress import track
from conceptkit.core.settings import Settings
from conceptkit.core.training import checkpoints, cluster, ranks
from conceptkit.core.training.devices import Hardware
from conceptkit.core.training.launchers import environment

#: One entry per epoch, with whatever the module logged.
History = list[dict[str, float]]


class Schedule(Settings):
    """AdamW with a linear warm-up and cosine decay."""

    epochs: int = Field(gt=0)
    #: Of all ranks together, so that their number does not change the result.
    batch_size: int = Field(gt=0)
    learning_rate: float = Field(gt=0)
    weight_decay: float = Field(default=0, ge=0)
    #: On a small archive the warm-up is cut to a tenth of all steps.
    warmup_steps: int = Field(default=1000, ge=0)
    gradient_clip: float | None = 1.0
    #: Stop after this many epochs without a better validation score.
    patience: int | None = None

    def optimizers(self, parameters: Iterable[Any], steps: float, *, fused: bool = False) -> Any:
        """What `LightningModule.configure_optimizers` returns. `parameters` may be parameter groups."""
        optimizer = torch.optim.AdamW(
            parameters, self.learning_rate, weight_decay=self.weight_decay, fused=fused, foreach=not fused
        )
        # Lightning refuses to clip the gradients of an optimizer that offers to unscale them, even under bf16.
        vars(optimizer).pop("_step_supports_amp_scaling", None)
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


def make_trainer(hardware: Hardware, callbacks: Iterable[pl.Callback] = (), **options: Any) -> pl.Trainer:
    """A Trainer on all ranks that writes no files and prints nothing."""
    for name in ("pytorch_lightning", "lightning_fabric"):
        logging.getLogger(name).setLevel(logging.ERROR)
    # Batches are read ahead by threads, and every rank logs values of the whole batch.
    for advice in ("does not have many workers", "LeafSpec", "sync_dist=True", "`srun` command is available"):
        warnings.filterwarnings("ignore", f".*{advice}.*")
    together = ranks.count() > 1
    layout = cluster.layout() if together else cluster.Layout(strategy="auto")
    return pl.Trainer(
        accelerator=hardware.device,
        devices=[torch.cuda.current_device()]
        if hardware.device == "cuda" and not together
        else layout.devices,
        num_nodes=layout.nodes,
        strategy=layout.strategy,
        plugins=[checkpoints.Files(), environment(launched=together and cluster.launched() is not None)],
        callbacks=[KeepSigterm(), *callbacks],
        # Under Slurm, Lightning resumes from any checkpoint of its own that it finds there.
        default_root_dir=Path(os.devnull, "nowhere"),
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
    """Train `module` in place. With no `monitor`, the last epoch's weights stay.

    On several ranks each passes its share of every batch, and the module logs values of the whole batch.
    """
    progress, seed = checkpoints.Progress(module), torch.initial_seed()
    if earlier := progress.result():
        module.load_state_dict(earlier["weights"])
        history = earlier["history"]
    else:
        best = KeepBest(monitor, schedule.patience)
        trainer = make_trainer(
            hardware,
            max_epochs=schedule.epochs,
            gradient_clip_val=schedule.gradient_clip,
            callbacks=[SeedEachEpoch(seed), best, progress],
        )
        trainer.fit(module.train(), train, validation, ckpt_path=progress.checkpoint())
        history = best.history
        progress.finish({"weights": module.state_dict(), "history": history})
    torch.manual_seed(seed)
    module.eval()
    return history
