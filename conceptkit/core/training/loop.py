"""One quiet Lightning loop for every method: a schedule, validation each epoch, and the best weights kept."""

import logging
import math
import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import torch
from pydantic import Field

from conceptkit.core.settings import Settings
from conceptkit.core.training import cluster
from conceptkit.core.training.devices import Hardware
from conceptkit.core.training.ranks import ALONE, Ranks

# Lightning takes seconds to import, and a stored model needs only its `Schedule` from here.
if TYPE_CHECKING:
    import pytorch_lightning as pl
    from pytorch_lightning.loggers import Logger

    from conceptkit.core.training.callbacks import History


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


@dataclass(frozen=True)
class TrainingLoop:
    """Where modules train, and where their progress and their log go."""

    hardware: Hardware
    ranks: Ranks = ALONE
    #: The folder that lets a killed run resume, and a JSON value that stands for the run's inputs.
    progress: Path | None = None
    inputs: object = None
    logger: Logger | None = None
    #: Tells this fit from the run's others, in checkpoints and in the log.
    name: tuple[str, ...] = ()

    def named(self, *parts: str) -> Self:
        """The same loop for a further fit, such as that of a probe."""
        return replace(self, name=(*self.name, *parts))

    def trainer(self, callbacks: Iterable[pl.Callback] = (), **options: Any) -> pl.Trainer:
        """A Trainer on all ranks that writes no files and prints nothing."""
        import pytorch_lightning as pl

        from conceptkit.core.training import checkpoints
        from conceptkit.core.training.callbacks import KeepSigterm
        from conceptkit.core.training.launchers import environment

        for name in ("pytorch_lightning", "lightning_fabric"):
            logging.getLogger(name).setLevel(logging.ERROR)
        # Batches are read ahead by threads, and every rank logs values of the whole batch.
        for advice in (
            "does not have many workers",
            "LeafSpec",
            "sync_dist=True",
            "`srun` command is available",
        ):
            warnings.filterwarnings("ignore", f".*{advice}.*")
        hardware, ranks = self.hardware, self.ranks
        is_one_card = hardware.device == "cuda" and ranks.count == 1
        return pl.Trainer(
            accelerator=hardware.device,
            devices=[torch.cuda.current_device()] if is_one_card else ranks.devices,
            num_nodes=ranks.nodes,
            strategy=ranks.strategy,
            plugins=[checkpoints.Files(), environment(launched=ranks.count > 1 and bool(cluster.launched()))],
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
        self,
        module: pl.LightningModule,
        train: Iterable[Any],
        validation: Iterable[Any],
        schedule: Schedule,
        monitor: str | None = "validation_loss",
    ) -> History:
        """Train `module` in place. With no `monitor`, the last epoch's weights stay.

        On several ranks each passes its share of every batch, and the module logs values of the whole batch.
        """
        from conceptkit.core.training import checkpoints
        from conceptkit.core.training.callbacks import KeepBest, LogEpochs, SeedEachEpoch

        progress = checkpoints.Progress(module, self.progress, [self.inputs, self.name], self.ranks)
        seed = torch.initial_seed()
        if earlier := progress.result():
            module.load_state_dict(earlier["weights"])
            history = earlier["history"]
        else:
            best = KeepBest(monitor, schedule.patience)
            logs = [LogEpochs(self.logger, "/".join([*self.name, ""]))] if self.logger else []
            trainer = self.trainer(
                [SeedEachEpoch(seed), best, progress, *logs],
                max_epochs=schedule.epochs,
                gradient_clip_val=schedule.gradient_clip,
            )
            trainer.fit(module.train(), train, validation, ckpt_path=progress.checkpoint())
            history = best.history
            progress.finish({"weights": module.state_dict(), "history": history})
        torch.manual_seed(seed)
        module.eval()
        return history
