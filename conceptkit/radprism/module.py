"""RadPRISM's training as a LightningModule."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any, Self

import pytorch_lightning as pl
import torch
from torch import Tensor

from conceptkit.core.errors import InputError
from conceptkit.core.training.ranks import ALONE, Ranks
from conceptkit.core.training.sampling import joined
from conceptkit.radprism.data.batches import NO_TEXT, Batch
from conceptkit.radprism.network import Alignment
from conceptkit.radprism.nn import losses
from conceptkit.radprism.nn.fusion import fuse_views
from conceptkit.radprism.settings import RadPRISMSettings

#: The weights of the wording and of the side beside the status.
_WORDING_WEIGHT, _SIDE_WEIGHT = 0.3, 1.0
#: How far positives are balanced against negatives.
_TEMPERING = 0.5


class RadPRISM(pl.LightningModule):
    """Aligns each concept's view of an image with what reports say about that concept.

    Both encoders stay outside it, frozen. It takes its sizes from the `RadPRISMDataModule` that it is first
    fitted on, and runs under any single-device or DDP Trainer.

    Args:
        settings: `RadPRISMSettings`, or changes to the defaults such as `{"learning_rate": 3e-4}`.
        image_width: The width of the image encoder's tokens. Checkpoints fill it in.
        prompt_shape: The shape of `Alignment.prompts`. Checkpoints fill it in.

    Returns:
        From `Trainer.predict`, per batch: uncalibrated zero-shot `scores` and the log-odds of the left side
        in `sides`, both (images, concepts); `embeddings` (images, concepts, dimensions); and `maps`
        (images, concepts, rows, columns).

    Example::

        data, module = conceptkit.RadPRISMDataModule("archive.csv", "chest_xray"), conceptkit.RadPRISM()
        trainer = pytorch_lightning.Trainer(max_epochs=6)
        trainer.fit(module, data)
        scores = trainer.predict(module, data)[0]["scores"]
    """

    alignment: Alignment

    def __init__(
        self,
        settings: RadPRISMSettings | Mapping[str, Any] | None = None,
        image_width: int | None = None,
        prompt_shape: Sequence[int] | None = None,
    ) -> None:
        super().__init__()
        self.settings = (
            settings
            if isinstance(settings, RadPRISMSettings)
            else RadPRISMSettings().updated(settings, "settings")
        )
        self.save_hyperparameters({"settings": self.settings.model_dump(mode="json")})
        if image_width and prompt_shape:
            self._hold(Alignment(torch.zeros(*prompt_shape), image_width, self.settings))

    @classmethod
    def of(cls, alignment: Alignment) -> Self:
        """A module that trains `alignment` in place."""
        module = cls(alignment.settings)
        module._hold(alignment)
        return module

    def _hold(self, alignment: Alignment) -> None:
        self.alignment, self.settings = alignment, alignment.settings
        # Plain values, so that a checkpoint loads with `weights_only`.
        self.save_hyperparameters(
            {
                "settings": self.settings.model_dump(mode="json"),
                "image_width": alignment.image_width,
                "prompt_shape": list(alignment.prompts.shape),
            }
        )

    def setup(self, stage: str) -> None:
        if hasattr(self, "alignment"):
            return
        untrained = getattr(getattr(self.trainer, "datamodule", None), "module", None)
        if not isinstance(untrained, RadPRISM):
            raise InputError("A new RadPRISM takes its sizes from the data. Pass a RadPRISMDataModule.")
        self._hold(copy.deepcopy(untrained.alignment))

    def adapt(self, labels: Tensor) -> None:
        """Take the class balance and the co-occurrence of the training `labels` (samples, concepts)."""
        self.alignment.borrowing = losses.borrowing(labels.T)
        self.alignment.positive_weight = losses.positive_weights(self._targets(labels.T), _TEMPERING)

    def forward(self, tokens: Tensor) -> dict[str, Tensor]:
        """What `Trainer.predict` gives, for the image encoder's tokens (batch, 1 + patches, width)."""
        embeddings, _, sides = self.alignment(tokens)
        scores, maps = self.alignment.zero_shot(embeddings), self.alignment.maps(tokens)
        return {"scores": scores, "sides": sides, "embeddings": embeddings, "maps": maps}

    def loss(self, batch: Batch, ranks: Ranks = ALONE) -> Tensor:
        """On several ranks, each passes its share of the batch and gets the loss of the whole."""
        alignment = self.alignment
        embeddings, _, contrast = alignment.head(batch.tokens[:, 1:])
        embedded_texts = alignment.head.embed_text(batch.texts.transpose(0, 1)).transpose(0, 1)
        images, texts = (joined(own, ranks).transpose(0, 1) for own in (embeddings, embedded_texts))
        text_ids = joined(batch.text_ids, ranks).T
        has_text, temperature = text_ids != NO_TEXT, alignment.log_temperature.exp()
        if self.settings.loss == "infonce":
            return losses.infonce(images, texts, has_text, temperature)

        # Examinations and spans both lie on their status's side of the prototypes; an unmentioned concept has
        # no span, and its images are drawn to the denying prompts. The wording then orders each side.
        labels, balance = joined(batch.labels, ranks).T, alignment.positive_weight
        directions = alignment.directions()[..., None] / temperature[:, None, None]
        logits, sides = (
            (one @ directions)[..., 0].T for one in (images, joined(contrast, ranks).transpose(0, 1))
        )
        fused = fuse_views(logits, sides, joined(batch.examinations, ranks))
        span_labels = labels.masked_fill(~has_text, torch.nan)
        wording = losses.wording_contrast(images, texts, text_ids, temperature)
        return (
            losses.tempered_bce(fused.logits.T, self._targets(labels[:, fused.rows]), balance)
            + losses.tempered_bce((texts @ directions)[..., 0], span_labels, balance)
            + _WORDING_WEIGHT * (wording * torch.where(labels == 1, balance[:, None], 1)).mean()
            + _SIDE_WEIGHT * losses.side_bce(fused.sides.T, joined(batch.sides, ranks)[fused.rows].T, balance)
        )

    def training_step(self, batch: Batch, _: int) -> Tensor:
        loss = self.loss(batch, Ranks.of(self.trainer))
        self.log("training_loss", loss, on_step=False, on_epoch=True, batch_size=1)
        return loss

    def validation_step(self, batch: Batch, _: int) -> None:
        # Batches count alike, since weighing them by this rank's share would make the ranks disagree.
        self.log("validation_loss", self.loss(batch, Ranks.of(self.trainer)), batch_size=1)

    def test_step(self, batch: Batch, _: int) -> None:
        self.log("test_loss", self.loss(batch, Ranks.of(self.trainer)), batch_size=1)

    def predict_step(self, batch: Batch, _: int) -> dict[str, Tensor]:
        return self.forward(batch.tokens)

    def on_train_batch_end(self, *_: Any) -> None:
        # Clamping the parameter, not its use, lets a temperature leave a bound again.
        if bounds := self.settings.temperature_bounds:
            self.alignment.log_temperature.data.clamp_(*torch.tensor(bounds).log().tolist())

    def configure_optimizers(self) -> Any:
        trainable = [parameter for parameter in self.parameters() if parameter.requires_grad]
        return self.settings.optimizers(trainable, self.trainer.estimated_stepping_batches)

    def _targets(self, labels: Tensor) -> Tensor:
        soft = (self.alignment.borrowing @ labels.nan_to_num()).clamp(max=1)
        return soft.masked_fill(labels.isnan(), torch.nan)
