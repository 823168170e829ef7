"""The LightningModule."""

from typing import Any

import pytorch_lightning as pl
import torch
from torch import Tensor, nn
from torch.nn import functional

from conceptkit.core.training.ranks import ALONE, Ranks
from conceptkit.core.training.sampling import joined
from conceptkit.radprism.data.batches import NO_TEXT, Batch
from conceptkit.radprism.nn import losses
from conceptkit.radprism.nn.cross_attention import CrossAttentionHead
from conceptkit.radprism.nn.pooling import PoolingHead
from conceptkit.radprism.settings import RadPRISMSettings

_HEADS: dict[str, type[PoolingHead | CrossAttentionHead]] = {
    "pooling": PoolingHead,
    "cross-attention": CrossAttentionHead,
}
#: The wording's weight beside the status, and how far positives are balanced against negatives.
_WORDING_WEIGHT, _TEMPERING = 0.3, 0.5


class RadPRISM(pl.LightningModule):
    """Aligns each concept's view of an image with that concept's text. Both encoders stay outside, frozen.

    `prompts` (concepts, 2, count, text width) embeds sentences that deny and then affirm each concept, padded
    with zeros. It trains on `Batch`es under any single-device or DDP Trainer; `fitting.prepare` makes both.
    """

    prompts: Tensor
    borrowing: Tensor
    positive_weight: Tensor

    def __init__(self, prompts: Tensor, image_width: int, settings: RadPRISMSettings | None = None) -> None:
        super().__init__()
        self.settings = settings = settings or RadPRISMSettings()
        concepts = len(prompts)
        queries = concepts if settings.variant == "concepts" else 1
        self.head = _HEADS[settings.head](queries, image_width, prompts.shape[-1], settings)
        self.log_temperature = nn.Parameter(
            torch.full((queries,), settings.temperature).log(),
            requires_grad=bool(settings.temperature_bounds),
        )
        self.register_buffer("prompts", prompts)
        self.register_buffer("borrowing", torch.eye(concepts))
        self.register_buffer("positive_weight", torch.ones(concepts))

    def adapt(self, labels: Tensor) -> None:
        """Take the class balance and the co-occurrence of the training `labels` (samples, concepts)."""
        self.borrowing = losses.borrowing(labels.T)
        self.positive_weight = losses.positive_weights(self._targets(labels.T), _TEMPERING)

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """Tokens (batch, 1 + patches, width) to unit embeddings and features, (batch, concepts, dimensions)."""
        embeddings, features = self.head(tokens[:, 1:])
        return embeddings.expand(-1, len(self.prompts), -1), features.expand(-1, len(self.prompts), -1)

    def directions(self) -> Tensor:
        """Each concept's affirming prototype minus its denying one: (concepts, dimensions)."""
        embedded = self.head.embed_text(self.prompts.flatten(1, 2)).unflatten(1, (2, -1))
        prototypes = functional.normalize(
            (embedded * self.prompts.any(dim=-1, keepdim=True)).sum(dim=2), dim=-1
        )
        return prototypes[:, 1] - prototypes[:, 0]

    def zero_shot(self, embeddings: Tensor) -> Tensor:
        """The difference of the cosines to the two prototypes: (batch, concepts)."""
        return (embeddings * self.directions()).sum(dim=-1)

    def maps(self, tokens: Tensor) -> Tensor:
        """(batch, concepts, rows, columns) over the encoder's square."""
        maps = self.head.maps(tokens[:, 1:], self.directions()).expand(-1, len(self.prompts), -1)
        return maps.unflatten(-1, (round(maps.shape[-1] ** 0.5), -1))

    def loss(self, batch: Batch, ranks: Ranks = ALONE) -> Tensor:
        """On several ranks, each passes its share of the batch and gets the loss of the whole."""
        images = joined(self.head(batch.tokens[:, 1:])[0], ranks).transpose(0, 1)
        texts = joined(self.head.embed_text(batch.texts.transpose(0, 1)).transpose(0, 1), ranks).transpose(
            0, 1
        )
        text_ids = joined(batch.text_ids, ranks).T
        has_text, temperature = text_ids != NO_TEXT, self.log_temperature.exp()
        if self.settings.loss == "infonce":
            return losses.infonce(images, texts, has_text, temperature)

        # Images and spans both lie on their status's side of the prototypes; an unmentioned concept has no
        # span, and its image is drawn to the denying prompts. The wording then orders each side.
        labels, directions = (
            joined(batch.labels, ranks).T,
            self.directions()[..., None] / temperature[:, None, None],
        )
        span_labels = labels.masked_fill(~has_text, torch.nan)
        weights = torch.where(labels == 1, self.positive_weight[:, None], 1)
        return (
            losses.tempered_bce((images @ directions)[..., 0], self._targets(labels), self.positive_weight)
            + losses.tempered_bce((texts @ directions)[..., 0], span_labels, self.positive_weight)
            + _WORDING_WEIGHT
            * (losses.wording_contrast(images, texts, text_ids, temperature) * weights).mean()
        )

    def training_step(self, batch: Batch, _: int) -> Tensor:
        loss = self.loss(batch, Ranks.of(self.trainer))
        self.log("training_loss", loss, on_step=False, on_epoch=True, batch_size=1)
        return loss

    def validation_step(self, batch: Batch, _: int) -> None:
        # Batches count alike, since weighing them by this rank's share would make the ranks disagree.
        self.log("validation_loss", self.loss(batch, Ranks.of(self.trainer)), batch_size=1)

    def on_train_batch_end(self, *_: Any) -> None:
        # Clamping the parameter, not its use, lets a temperature leave a bound again.
        if self.settings.temperature_bounds:
            self.log_temperature.data.clamp_(*torch.tensor(self.settings.temperature_bounds).log().tolist())

    def configure_optimizers(self) -> Any:
        trainable = [parameter for parameter in self.parameters() if parameter.requires_grad]
        return self.settings.optimizers(trainable, self.trainer.estimated_stepping_batches)

    def _targets(self, labels: Tensor) -> Tensor:
        return (self.borrowing @ labels.nan_to_num()).clamp(max=1).masked_fill(labels.isnan(), torch.nan)
