"""Training that goes on where a killed run stopped."""

import time
from pathlib import Path
from typing import Any

import pytorch_lightning as pl
import torch
from pytorch_lightning.plugins.io import CheckpointIO

from conceptkit.core.files import atomic_write, digest
from conceptkit.core.progress import log
from conceptkit.core.training.ranks import Ranks

#: Less training than this is done again sooner than saved.
SECONDS_WORTH_SAVING = 20.0


class Files(CheckpointIO):
    """Whole files or none, and tensors and plain values only: loading one runs no code."""

    def save_checkpoint(self, checkpoint: dict[str, Any], path: Any, storage_options: Any = None) -> None:
        try:
            Path(path).parent.mkdir(0o700, parents=True, exist_ok=True)
            with atomic_write(Path(path)) as file:
                torch.save(checkpoint, file)
        except OSError, RuntimeError:  # torch reports a full disk as either.
            log.warning("There is no room in %s to save the progress of training.", Path(path).parent)

    def load_checkpoint(
        self, path: Any, map_location: Any = None, weights_only: Any = None
    ) -> dict[str, Any]:
        return torch.load(path, "cpu", weights_only=True)

    def remove_checkpoint(self, path: Any) -> None:
        Path(path).unlink(missing_ok=True)


class Progress(pl.Callback):
    """Saves one `fit` after an epoch now and then, and its result at the end."""

    def __init__(self, module: pl.LightningModule, folder: Path | None, key: object, ranks: Ranks) -> None:
        """`key` is a JSON value that stands for the fit's inputs. Without `folder` nothing is saved."""
        self._ranks = ranks
        self._running = self._finished = None
        if folder:
            # The first weights reflect the encoders, whose folders may have changed under the same name.
            weights = [digest(_bytes(tensor)) for tensor in module.state_dict().values()]
            name = ranks.on_first(lambda: digest([key, weights]))
            self._running, self._finished = folder / f"{name}.ckpt", folder / f"{name}.done"
        self._began = self._saved = time.monotonic()

    def checkpoint(self) -> Path | None:
        """Where an earlier attempt got to."""
        return self._existing(self._running)

    def result(self) -> dict[str, Any] | None:
        """What an earlier attempt passed to `finish`."""
        return Files().load_checkpoint(path) if (path := self._existing(self._finished)) else None

    def on_train_epoch_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        if (
            self._running
            and not trainer.should_stop
            and self._ranks.on_first(lambda: _is_long_ago(self._saved))
        ):
            trainer.save_checkpoint(self._running)
            self._saved = time.monotonic()

    def finish(self, result: dict[str, Any]) -> None:
        if self._running and self._ranks.is_first and (_is_long_ago(self._began) or self._running.exists()):
            Files().save_checkpoint(result, self._finished)
            Files().remove_checkpoint(self._running)

    def _existing(self, path: Path | None) -> Path | None:
        return path if path and self._ranks.on_first(path.exists) else None


def _is_long_ago(moment: float) -> bool:
    return time.monotonic() - moment >= SECONDS_WORTH_SAVING


def _bytes(tensor: torch.Tensor) -> bytes:
    return tensor.detach().cpu().flatten().contiguous().view(torch.uint8).numpy().tobytes()
