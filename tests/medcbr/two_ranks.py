"""Run as two ranks, given the folders of tiny encoders: a user's own DDP Trainer against one process."""

import os
import sys

import pytorch_lightning as pl
import torch
from lightning_fabric.plugins.environments import LightningEnvironment
from torch.utils.data import DataLoader

from conceptkit.core.encoders.tokens import ImageTokens
from conceptkit.core.training.devices import Hardware
from conceptkit.medcbr.data.features import Featurizer
from conceptkit.medcbr.module import MedCBR
from conceptkit.medcbr.nn.towers import tunable_tower
from conceptkit.medcbr.settings import MedCBRSettings
from conceptkit.study.job import preset

REPORTS = ["A halo.", "An irregular mass with shadowing. " * 9, "A halo.", "Benign!", "A cyst of the breast."]


def example(changes, encoder, with_text=True):
    """A module with random heads, and a function from a slice to those rows of one batch of five."""
    changes = {"image.name": str(encoder), "image.size": 32} | changes
    settings = MedCBRSettings().updated(preset("medcbr", changes.pop("preset", "default"))).updated(changes)
    tower = tunable_tower(settings) if settings.image.tune else None
    width = Featurizer(settings, ImageTokens(tower, Hardware("cpu", "fp32"))).width if tower else 16
    torch.manual_seed(0)
    module = MedCBR(settings, width, 3, 2, 16, tower)
    for name, weight in module.network.named_parameters():
        if not name.startswith("tower."):
            torch.nn.init.normal_(weight, std=0.3)
    concepts = torch.tensor([[1, 0, 1], [0, 0, 1], [torch.nan, 1, 0], [1, 1, torch.nan], [0, 1, 0]])
    batch = {"label": torch.tensor([0, 1, 1, 0, 1]), "concepts": concepts}
    batch["examination"] = torch.tensor([4, 2, 2, 0, 1])
    if settings.head.concepts != "labels":
        batch["concepts"] = torch.rand(5, 3)
    if tower:
        weights = torch.rand(5, 1, 1, 1 + tower.grid**2).softmax(dim=-1)
        batch |= {"pixels": torch.rand(5, 3, 32, 32), "weights": weights, "measurements": torch.empty(5, 0)}
    else:
        batch["features"] = torch.randn(5, width)
    reads_reports = tower and settings.image.clip
    if with_text and not reads_reports:
        batch["text"] = torch.randn(5, 16)

    def share(rows):
        own = {name: values[rows] for name, values in batch.items()}
        return (
            own | {"reports": tower.pack(tower.tokenise(REPORTS[rows]))}
            if with_text and reads_reports
            else own
        )

    return module, share


class Watch(pl.Callback):
    """Notes each step's loss, gradients and buffers. The weights stay, since Adam magnifies rounding."""

    def __init__(self):
        self.steps = []

    def on_before_backward(self, trainer, module, loss):
        self.steps.append(
            {"loss": loss.detach(), **{name: one.clone() for name, one in module.named_buffers()}}
        )

    def on_before_optimizer_step(self, trainer, module, optimizer):
        for name, weight in module.named_parameters():
            self.steps[-1][name] = torch.zeros_like(weight) if weight.grad is None else weight.grad
        module.zero_grad()


def watched(module, batches, **layout):
    watch = Watch()
    quiet = dict.fromkeys(
        ["logger", "enable_checkpointing", "enable_progress_bar", "enable_model_summary"], False
    )
    trainer = pl.Trainer(accelerator="cpu", max_epochs=1, callbacks=[watch], **layout, **quiet)
    trainer.fit(module.train(), DataLoader(batches, None), DataLoader(batches, None))
    return [*watch.steps, dict(trainer.callback_metrics)]


def main(clip, vit, convolutional):
    bare = {"whole.scales": [1], "whole.pooling": ["mean"], "image.tune": "all"}
    cases = [
        ({}, clip),
        ({}, clip, False),
        ({"preset": "pcbm-h"}, clip, False),
        ({"preset": "label-free"}, clip, False),
        ({"preset": "paper"}, clip),
        ({"preset": "paper", "losses.contrast": 0}, clip, False),
        (bare | {"whole.depths": [0.5]}, vit),
        (bare, convolutional),
    ]
    own = int(os.environ["SLURM_PROCID"])
    for case in cases:
        print(case)
        module, share = example(*case)
        # Uneven shares, and an empty one on each rank.
        shares = [share([slice(cut), slice(cut, None)][own]) for cut in (2, 0, 5, 4)]
        together = watched(module, shares, devices=2, strategy="ddp", use_distributed_sampler=False)
        assert torch.distributed.get_world_size() == 2
        module, share = example(*case)
        alone = watched(
            module, [share(slice(None))] * len(shares), devices=1, plugins=[LightningEnvironment()]
        )
        torch.testing.assert_close(together, alone, atol=1e-4, rtol=1e-3)
    print("all checks passed")


if __name__ == "__main__":
    main(*sys.argv[1:])
