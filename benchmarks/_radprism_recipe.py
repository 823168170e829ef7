"""RadPRISM as its paper describes it, in plain PyTorch: what our training is timed against."""

import copy
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from conceptkit.core.parallel import prefetch
from conceptkit.core.training.loop import Schedule
from conceptkit.radprism.data.batches import NO_TEXT, Batch, Batches


class Head(nn.Module):
    """Its parts have the names of `CrossAttentionHead`'s, so that one can take the other's weights."""

    def __init__(self, concepts: int, image_width: int, text_width: int, width: int = 540) -> None:
        super().__init__()
        self.project = nn.Linear(image_width, width)
        self.concept_tokens = nn.Parameter(0.02 * torch.randn(concepts, width))
        self.norm = nn.LayerNorm(width)
        self.attention = nn.MultiheadAttention(width, 12, dropout=0.1, batch_first=True)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width)
        )
        self.text = nn.Sequential(nn.Linear(text_width, width), nn.Dropout(0.1))
        self.log_temperature = nn.Parameter(torch.full((concepts,), 0.07).log())

    def forward(self, tokens: Tensor) -> Tensor:
        patches = self.norm(self.project(tokens[:, 1:].float()))
        queries = self.concept_tokens.expand(len(tokens), -1, -1)
        features = queries + self.attention(self.norm(queries), patches, patches, need_weights=False)[0]
        return features + self.feed_forward(features)

    def embed_text(self, vectors: Tensor) -> Tensor:
        return functional.normalize(self.text(vectors), dim=-1)

    def loss(self, batch: Batch) -> Tensor:
        images, losses = functional.normalize(self(batch.tokens), dim=-1), []
        for concept, temperature in enumerate(self.log_temperature.exp().clamp(0.02, 0.12)):
            rows = batch.text_ids[:, concept] != NO_TEXT
            if rows.sum() > 1:
                logits = images[rows, concept] @ self.embed_text(batch.texts[rows, concept]).T / temperature
                own = torch.arange(len(logits), device=logits.device)
                losses.append(
                    (functional.cross_entropy(logits, own) + functional.cross_entropy(logits.T, own)) / 2
                )
        return torch.stack(losses).mean()

    def zero_shot(self, tokens: Tensor, prompts: Tensor) -> Tensor:
        """`prompts` as `RadPRISM` takes them."""
        embedded = self.embed_text(prompts) * prompts.any(dim=-1, keepdim=True)
        absent, present = functional.normalize(embedded.sum(dim=2), dim=-1).unbind(1)
        return (functional.normalize(self(tokens), dim=-1) * (present - absent)).sum(dim=-1)


class Probe(nn.Module):
    def __init__(self, head: Head, labels: Tensor) -> None:
        super().__init__()
        self.head = head.requires_grad_(False)
        self.linears = nn.ModuleList(nn.Linear(head.concept_tokens.shape[1], 1) for _ in labels.T)
        self.weights = nn.Buffer((((labels == 0).sum(dim=0) + 1) / ((labels == 1).sum(dim=0) + 1)) ** 0.7)

    def forward(self, tokens: Tensor) -> Tensor:
        features = self.head.eval()(tokens).unbind(1)
        return torch.cat([linear(own) for linear, own in zip(self.linears, features, strict=True)], dim=1)

    def loss(self, batch: Batch) -> Tensor:
        losses = functional.binary_cross_entropy_with_logits(
            self(batch.tokens), batch.labels.nan_to_num(), pos_weight=self.weights, reduction="none"
        )
        return losses[batch.labels.isfinite()].mean()


def encoded(data: Batches, random: np.random.Generator | None = None) -> Iterator[Batch]:
    """One pass, with every image decoded and encoded. With `random`, each is augmented anew."""
    source = data.source
    for rows in data.sampler:
        variants = random.integers(1, 2**62, len(rows)) if random else np.zeros(len(rows))
        pictures = [
            data.pictures[row]._replace(variant=int(one)) for row, one in zip(rows, variants, strict=True)
        ]
        pixels = torch.stack(list(prefetch(source.pixels, pictures)))
        tokens = torch.cat([source.encode(list(some)) for some in pixels.split(source.batch_size)])
        rest = (
            data.vectors[data.text_ids[rows]],
            data.text_ids[rows],
            data.labels[rows],
            data.sides[rows],
            data.examinations[rows],
        )
        yield Batch(tokens, *(part.to(tokens.device) for part in rest))


def train(model: Head | Probe, schedule: Schedule, training: Batches, validation: Batches) -> None:
    """Ends with the weights of the epoch whose validation loss was lowest."""
    trainable = [weight for weight in model.parameters() if weight.requires_grad]
    made = schedule.optimizers(trainable, schedule.epochs * len(training))
    optimizer, scheduler = made["optimizer"], made["lr_scheduler"]["scheduler"]
    random, epochs = np.random.default_rng(0), []
    for epoch in range(schedule.epochs):
        training.sampler.set_epoch(epoch)
        model.train()
        for batch in encoded(training, random):
            optimizer.zero_grad()
            with training.source.hardware.autocast():
                loss = model.loss(batch)
            loss.backward()
            nn.utils.clip_grad_norm_(trainable, 1.0)
            optimizer.step()
            scheduler.step()
        model.eval()
        with torch.no_grad():
            score = sum(float(model.loss(batch)) for batch in encoded(validation))
        epochs.append((score, copy.deepcopy(model.state_dict())))
    model.load_state_dict(min(epochs, key=lambda epoch: epoch[0])[1])
