"""MedCBR under any Lightning Trainer."""

from collections.abc import Mapping
from typing import Any, Self

import pytorch_lightning as pl
import torch
from torch import Tensor

from conceptkit.core.encoders.image import ImageEncoder
from conceptkit.core.errors import InputError
from conceptkit.core.training.ranks import ALONE, Ranks
from conceptkit.core.training.sampling import joined
from conceptkit.medcbr.nn import towers
from conceptkit.medcbr.nn.heads import Terms
from conceptkit.medcbr.nn.network import Batch, MedCBRNetwork
from conceptkit.medcbr.nn.pooling import full_precision, pool
from conceptkit.medcbr.settings import MedCBRSettings

_AFTER_TOWERS = ("standardised", "label", "concepts", "text", "examination")


class MedCBR(pl.LightningModule):
    """Learns concepts and a diagnosis from image features, and aligns the features with reports.

    With a `MedCBRDataModule` it takes its sizes and base rates from the data. With loaders of your own, pass
    the sizes, call `prepare`, and yield dicts with one row per image:

    - `features` (batch, width); or, for a tower that is tuned, what `Featurizer.pixels` returns and
      `measurements`. In training, `standardised` features in their place spare that work on every step
    - `label` (batch,), class numbers
    - `concepts` (batch, concepts): 1, 0, or NaN where unknown
    - optionally `examination` (batch,): adjacent images with the same number are views of one examination
    - optionally `text` (batch, text_width), the reports' embeddings; or, for a CLIP whose text tower is
      tuned, `reports` as its `pack` returns them
    - in prediction, optionally `corrections`, shaped as `concepts`

    `Trainer.predict` gives the probabilities `concepts` (batch, concepts) and `diagnosis` (batch, classes).
    On several ranks each passes its share of a batch, which may be empty. The towers see the shares, and the
    heads and losses the whole batch.

    Args:
        settings: A `MedCBRSettings`, or changes to the defaults.
        width, concepts, classes, text_width, patch_width: The sizes, where no DataModule gives them.
        tower: The encoder to tune under `image.tune`, if not the one that the settings name.

    Example::

        trainer.fit(conceptkit.MedCBR(), conceptkit.MedCBRDataModule("lesions.csv", "breast_ultrasound"))
    """

    network: MedCBRNetwork

    def __init__(
        self,
        settings: MedCBRSettings | Mapping[str, Any] | None = None,
        width: int = 0,
        concepts: int = 0,
        classes: int = 0,
        text_width: int = 384,
        tower: ImageEncoder | None = None,
        patch_width: int = 0,
    ) -> None:
        super().__init__()
        self.settings = (
            settings if isinstance(settings, MedCBRSettings) else MedCBRSettings().updated(settings)
        )
        if width:
            tower = tower or (towers.tunable_tower(self.settings) if self.settings.image.tune else None)
            self._adopt(
                MedCBRNetwork(self.settings, width, concepts, classes, text_width, tower, patch_width)
            )

    @classmethod
    def of(cls, network: MedCBRNetwork) -> Self:
        """The module that trains this network in place."""
        module = cls(network.settings)
        module._adopt(network)
        return module

    def prepare(self, features: Tensor, concepts: Tensor, label: Tensor, measured: int = 0) -> None:
        """Take the training set's size, base rates and feature statistics. A DataModule does this itself."""
        self.network.prepare(features, concepts, label, measured)

    def forward(
        self, features: Tensor, corrections: Tensor | None = None, examination: Tensor | None = None
    ) -> tuple[Tensor, Terms]:
        """Concept probabilities (batch, concepts), and the terms of the diagnosis."""
        return self.network(features, corrections, examination)

    def whole(self, batch: Batch, ranks: Ranks = ALONE) -> Batch:
        """All ranks' shares of a batch, after the towers."""
        own = {name: batch[name] for name in _AFTER_TOWERS if name in batch}
        if "reports" in batch and isinstance(self.network.tower, towers.Clip):
            own["text"] = self.network.tower.encode_texts(batch["reports"])
        if "standardised" not in own:
            features = self._features(batch)
            with full_precision(features):
                own["standardised"] = self.network.standardise(features)
        return {name: joined(values, ranks) for name, values in own.items()}

    def setup(self, stage: str) -> None:
        if not hasattr(self, "network"):
            data: Any = getattr(self.trainer, "datamodule", None)
            if not hasattr(data, "new_network"):
                raise InputError(
                    "MedCBR needs a MedCBRDataModule, or else `width`, `concepts` and `classes`."
                )
            self._adopt(data.new_network())
        if (tower := self.network.tower) and stage == "fit":
            towers.freeze_unused(tower, with_texts=self.settings.losses.contrast > 0)
            if self.settings.image.compile:
                towers.compile_blocks(tower)

    def training_step(self, batch: Batch, index: int) -> Tensor:
        whole = self.whole(batch, Ranks.of(self.trainer))
        loss = self._weighted_loss(whole)
        if (index + 1) % self.settings.passes == 0:  # Logging costs as much as a step of the heads.
            self._log_loss("training_loss", loss, whole)
        if "text" not in whole and self.trainer.world_size > 1:  # Ranks wait for every weight's gradient.
            loss = loss + 0 * sum(weight.sum() for weight in self.network.to_text.parameters())
        return loss + self.network.penalty()

    def validation_step(self, batch: Batch, index: int) -> None:
        whole = self.whole(batch, Ranks.of(self.trainer))
        self._log_loss("validation_loss", self._weighted_loss(whole), whole)

    def predict_step(self, batch: Batch, index: int) -> dict[str, Tensor]:
        concepts, terms = self(self._features(batch), batch.get("corrections"), batch.get("examination"))
        return {"concepts": concepts, "diagnosis": terms.logits.softmax(dim=1)}

    def on_train_batch_end(self, *_: Any) -> None:
        self.network.diagnosis.obey_guideline()

    def configure_optimizers(self) -> Any:
        learning = {name: one for name, one in self.network.named_parameters() if one.requires_grad}
        tower = [learning.pop(name) for name in list(learning) if name.startswith("tower.")]
        groups = [
            {"params": list(learning.values())},
            {"params": tower, "lr": self.settings.image.learning_rate},
        ]
        return self.settings.optimizers(groups, self.trainer.estimated_stepping_batches, fused=True)

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        """What the priors need beside the weights, so that training can go on from the checkpoint."""
        checkpoint["prior"] = self.network.cases, self.network.diagnosis.expected

    def on_load_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        self.network.cases, expected = checkpoint["prior"]
        self.network.diagnosis.expected.copy_(expected)

    def _adopt(self, network: MedCBRNetwork) -> None:
        self.network, self.settings = network, network.settings
        # Plain values, so that a checkpoint loads with `weights_only`.
        self.save_hyperparameters({"settings": self.settings.model_dump(mode="json")} | network.sizes)

    def _features(self, batch: Batch) -> Tensor:
        if (tower := self.network.tower) is None or "features" in batch:
            return batch["features"]
        pooled = pool(towers.encode(tower, batch["pixels"]), batch["weights"], self.settings.view.spread)
        return torch.cat([pooled, batch["measurements"]], dim=1)

    def _weighted_loss(self, whole: Batch) -> Tensor:
        # The heads are cheap, and the contrast magnifies rounding.
        with full_precision(whole["standardised"]):
            losses = self.network.losses(whole)
        return torch.stack(
            [getattr(self.settings.losses, name) * loss for name, loss in losses.items()]
        ).sum()

    def _log_loss(self, name: str, loss: Tensor, whole: Batch) -> None:
        self.log(name, loss, on_step=False, on_epoch=True, batch_size=len(whole["label"]))
