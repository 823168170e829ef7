"""MedCBR's training step with both CLIP towers tuned, against the paper's plain step in fp32.

Both sides start from the same random weights and see the same decoded batches and reports, tokenised beforehand.
On a GPU the model is OpenCLIP's ViT-L/14. Elsewhere it is a small one, which shows only that the two sides agree.
"""

import copy
import json
import tempfile
import time
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import open_clip
import pytorch_lightning as pl
import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, normalize
from torch.utils.data import DataLoader

from benchmarks._shared import demo
from benchmarks._size import Size
from conceptkit.core.runs.run import Run
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.training.devices import Hardware
from conceptkit.core.training.loop import TrainingLoop
from conceptkit.medcbr.data.supervision import DiagnosisSupervision
from conceptkit.medcbr.data.training import PixelBatches
from conceptkit.medcbr.module import MedCBR
from conceptkit.medcbr.nn.network import Batch, MedCBRNetwork
from conceptkit.medcbr.nn.towers import Clip
from conceptkit.medcbr.settings import MedCBRSettings
from conceptkit.study.job import Job, preset
from conceptkit.study.study import Study

SMALL = {
    "embed_dim": 64,
    "vision_cfg": {"image_size": 112, "patch_size": 14, "layers": 4, "width": 128},
    "text_cfg": {"layers": 2, "width": 96, "heads": 2},
}


class Curve(pl.Callback):
    """Each step's loss, and the time of the steps after the warm-up. It waits for the GPU only at their ends."""

    def __init__(self, steps: int) -> None:
        self.warm_up = steps // 4
        self.steps, self.losses, self._times = steps, list[Tensor](), [time.perf_counter()]

    def note(self, loss: Tensor) -> None:
        self.losses.append(loss.detach())
        if len(self.losses) in (self.warm_up, self.steps):
            if loss.is_cuda:
                torch.cuda.synchronize()
            self._times.append(time.perf_counter())

    def on_train_batch_end(
        self, trainer: pl.Trainer, module: pl.LightningModule, outputs: Any, *_: Any
    ) -> None:
        self.note(outputs["loss"])

    def figures(self) -> dict[str, float]:
        began, warm, ended = self._times
        return {
            "seconds_per_step": (ended - warm) / (self.steps - self.warm_up),
            "warm_up_seconds": warm - began,
            "first_loss": float(self.losses[0]),
            "last_loss": float(self.losses[-1]),
        }


class Paper(nn.Module):
    """The paper's model, with the first weights of `ours`."""

    def __init__(self, ours: MedCBRNetwork, tower: Clip) -> None:
        super().__init__()
        self.weights, width = ours.settings.losses, tower.width
        self.clip, self.mean, self.std = copy.deepcopy(tower.clip), tower.mean, tower.std
        self.classifier = nn.Linear(width, 2)
        self.classifier.load_state_dict({"weight": ours.diagnosis.residual.T, "bias": ours.diagnosis.bias})
        self.adapters, fused = nn.ModuleList(), ours.adapters.state_dict()
        for concept, bias in enumerate(ours.concept_bias):
            rows = slice(concept * width, (concept + 1) * width)
            first = {f"0.{name}": fused[f"hidden.{name}"][rows] for name in ("weight", "bias")}
            self.adapters.append(nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, 1)))
            self.adapters[-1].load_state_dict(
                first | {"2.weight": fused["weight"][[concept]], "2.bias": bias[None]}
            )

    def forward(
        self, pixels: Tensor, tokens: Tensor, concepts: Tensor, label: Tensor, pieces: list[int]
    ) -> Tensor:
        images = self.clip.encode_image((pixels - self.mean) / self.std)
        texts = torch.stack(
            [own.mean(dim=0) for own in normalize(self.clip.encode_text(tokens)).split(pieces)]
        )
        logits = normalize(images) @ normalize(texts).T / self.weights.temperature
        pairs = torch.arange(len(logits), device=logits.device)
        scores = torch.cat([adapter(images) for adapter in self.adapters], dim=1)
        return (
            self.weights.contrast * (cross_entropy(logits, pairs) + cross_entropy(logits.T, pairs)) / 2
            + self.weights.diagnosis * cross_entropy(self.classifier(images), label)
            + self.weights.concepts * binary_cross_entropy_with_logits(scores, concepts)
        )


def run(data: Path | None, size: Size) -> dict[str, Any]:
    hardware = Hardware.detect()
    on_gpu = hardware.device == "cuda"
    config: Any = open_clip.get_model_config("ViT-L-14") if on_gpu else SMALL
    with tempfile.TemporaryDirectory() as folder:
        torch.manual_seed(0)
        save_file(open_clip.CLIP(**config).state_dict(), Path(folder, "open_clip_model.safetensors"))
        Path(folder, "open_clip_config.json").write_text(json.dumps({"model_cfg": config}))
        changes = {"region": "lesion", "image.name": folder, "image.size": config["vision_cfg"]["image_size"]}
        module, loader = _prepare(MedCBRSettings().updated(preset("medcbr", "paper")).updated(changes), size)
    batches: Any = []
    rows = []
    for epoch in range(size.pick(4, 4, 8 if on_gpu else 4)):
        loader.sampler.set_epoch(epoch)
        batches += loader
        rows += list(loader.sampler)
    reports = [[loader.data.reports[row] for row in own] for own in rows]
    plain = _plain(module.network, batches, reports, hardware.device)
    results: dict[str, Any] = {
        "model": "ViT-L/14"
        if on_gpu
        else "a small ViT, since there is no GPU; the ratio says nothing about one",
        "device": torch.cuda.get_device_name() if on_gpu else hardware.device,
        "precision": hardware.precision,
        "text_pieces_per_step": sum(len(report) for own in reports for report in own) / len(batches),
        "distinct_text_pieces_per_step": sum(len(batch["reports"].tokens) for batch in batches)
        / len(batches),
        "plain": plain.figures(),
    }
    warnings.filterwarnings("ignore", ".* in eval mode|You defined a `validation_step`")
    for name in ["ours", "ours_compiled"][: 1 + on_gpu]:
        ours = copy.deepcopy(module)
        ours.settings = ours.settings.updated({"image.compile": name == "ours_compiled"})
        curve = Curve(len(batches))
        TrainingLoop(hardware).trainer(max_epochs=1, limit_val_batches=0, callbacks=[curve]).fit(
            ours.train(), DataLoader(batches, None)
        )
        results[name] = curve.figures() | {
            "ratio": plain.figures()["seconds_per_step"] / curve.figures()["seconds_per_step"],
            "largest_loss_gap": float((torch.stack(curve.losses) - torch.stack(plain.losses)).abs().max()),
        }
    return results


def _prepare(settings: MedCBRSettings, size: Size) -> tuple[MedCBR, PixelBatches]:
    """The module, and batches of generated lesions with the embedded writer's reports."""
    dataset, schema = demo("demo_lesions", size), Schema.load("breast_ultrasound")
    study = Study(Run("train", None, {}), Job(), dataset, schema)
    supervision = DiagnosisSupervision(study)
    images = supervision.truth.usable(study, study.archive, crops_lesions=True).images[
        : size.pick(4, 48, 192)
    ]
    data = supervision.data(settings, supervision.featurizers.get(settings), images, reports=True)
    loader = data.batches(seed=0)
    assert isinstance(loader, PixelBatches)
    sizes = data.featurizer.width, len(schema.visible), 2, data.featurizer.width
    return MedCBR(settings, *sizes, data.featurizer.tokens.encoder), loader


def _plain(ours: MedCBRNetwork, batches: Sequence[Batch], reports: Sequence[Any], device: str) -> Curve:
    assert isinstance(ours.tower, Clip)
    model = Paper(ours, ours.tower).to(device).train()
    schedule = ours.settings.optimizers(model.parameters(), len(batches))
    optimizer, scheduler = schedule["optimizer"], schedule["lr_scheduler"]["scheduler"]
    tokens = [torch.tensor([piece for report in own for piece in report]) for own in reports]
    tokens = [own.pin_memory() if device == "cuda" else own for own in tokens]
    curve = Curve(len(batches))
    for batch, own, own_tokens in zip(batches, reports, tokens, strict=True):
        inputs = batch["pixels"], own_tokens, batch["concepts"], batch["label"]
        loss = model(*(one.to(device, non_blocking=device == "cuda") for one in inputs), list(map(len, own)))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        scheduler.step()
        curve.note(loss)
    return curve
