"""The obvious alternative, as a baseline: fine-tune a whole image network on the reports' labels."""

from dataclasses import replace
from typing import Any

import pytorch_lightning as pl
import torch
from torch import Tensor

from conceptkit.core.encoders.image import ImageEncoder, ImageSettings
from conceptkit.core.encoders.tokens import ImageTokens
from conceptkit.core.images.augmentation import Augmentation
from conceptkit.core.towers import Towers
from conceptkit.core.training.loop import TrainingLoop
from conceptkit.core.training.ranks import Ranks
from conceptkit.core.training.sampling import joined
from conceptkit.radprism.data.batches import Batch, Batches
from conceptkit.radprism.network import Probe
from conceptkit.radprism.nn.losses import positive_weights, tempered_bce
from conceptkit.radprism.settings import RadPRISMSettings


class TunableTowers(Towers):
    """Gives out one image encoder of its own in torch, whose changing tokens are never cached."""

    def image(self, settings: ImageSettings, augmentation: Augmentation | None = None) -> ImageTokens:
        if not self._images:
            self._images["tunable"] = ImageEncoder(settings)
        return ImageTokens(self._images["tunable"], self.hardware, augmentation)


def fine_tune(
    probe: Probe, train: Batches, validation: Batches, settings: RadPRISMSettings, loop: TrainingLoop
) -> None:
    """Train `probe` and the encoder of `train` in place, and keep the epoch with the lowest validation loss."""
    assert settings.probe
    labels, encoder = train.labels[train.rows].T, train.source.encoder
    # Starting at the base rates spares the encoder a first push in which all images move alike.
    probe.bias.data = -(1 - settings.probe.tempering) * positive_weights(labels, 1).log()
    encoder.to(memory_format=torch.channels_last)  # Convolutions run faster so.
    module = _FineTuning(encoder, probe, positive_weights(labels, settings.probe.tempering), settings)
    loop.fit(module, replace(train, as_pixels=True), replace(validation, as_pixels=True), settings)
    encoder.to(loop.hardware.device)


class _FineTuning(pl.LightningModule):
    weights: Tensor

    def __init__(
        self, encoder: ImageEncoder, probe: Probe, weights: Tensor, settings: RadPRISMSettings
    ) -> None:
        super().__init__()
        self.encoder, self.probe, self.settings = encoder.requires_grad_(), probe, settings
        self.register_buffer("weights", weights)

    def training_step(self, batch: Batch, _: int) -> Tensor:
        ranks = Ranks.of(self.trainer)
        logits = joined(self.probe(self.encoder(batch.tokens)[:, :1]), ranks)
        return tempered_bce(logits.T, joined(batch.labels, ranks).T, self.weights)

    def validation_step(self, batch: Batch, index: int) -> None:
        self.log("validation_loss", self.training_step(batch, index), batch_size=1)

    def configure_optimizers(self) -> Any:
        return self.settings.optimizers(self.parameters(), self.trainer.estimated_stepping_batches)
