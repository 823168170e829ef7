"""One training step of the head at the paper's shapes, against `nn.MultiheadAttention` and a loop over concepts."""

from pathlib import Path
from typing import Any

import torch

from benchmarks._radprism_recipe import Head
from benchmarks._shared import seconds
from benchmarks._size import Size
from conceptkit.core.training.devices import Hardware
from conceptkit.radprism.data.batches import NO_TEXT, Batch
from conceptkit.radprism.module import RadPRISM
from conceptkit.radprism.network import Alignment
from conceptkit.radprism.settings import RadPRISMSettings
from conceptkit.study.job import preset

WIDTH, CONCEPTS = 768, 19
STEPS = 3


def _step_seconds(model: Head | RadPRISM, batch: Batch, hardware: Hardware) -> float:
    optimizer = torch.optim.AdamW([weight for weight in model.train().parameters() if weight.requires_grad])

    def step() -> float:
        optimizer.zero_grad()
        with hardware.autocast():
            loss = model.loss(batch)
        loss.backward()
        optimizer.step()
        return float(next(model.parameters()).detach().sum())  # Waits for a GPU.

    return min(seconds(step) for _ in range(STEPS))


def run(data: Path | None, size: Size) -> dict[str, Any]:
    hardware = Hardware.detect()
    count, patches = size.pick((4, 64), (32, 1369), (256, 1369))
    torch.manual_seed(0)
    with torch.device(hardware.device):
        ids = torch.randint(10**6, (count, CONCEPTS)).masked_fill(torch.rand(count, CONCEPTS) < 0.6, NO_TEXT)
        batch = Batch(
            torch.randn(count, 1 + patches, WIDTH).half(),
            torch.randn(count, CONCEPTS, WIDTH),
            ids,
            (torch.rand(count, CONCEPTS) < 0.2).float(),
            torch.full((count, CONCEPTS), torch.nan),
            torch.arange(count),
        )
        prompts = torch.randn(CONCEPTS, 2, 4, WIDTH)
        reference = Head(CONCEPTS, WIDTH, WIDTH)
        paper = RadPRISM.of(
            Alignment(prompts, WIDTH, RadPRISMSettings().updated(preset("radprism", "paper")))
        )
        default = RadPRISM.of(Alignment(prompts, WIDTH, RadPRISMSettings()))
    reference.load_state_dict(
        paper.alignment.head.state_dict() | {"log_temperature": paper.alignment.log_temperature}
    )

    few = Batch(*(part[:16] for part in batch))
    losses = [model.eval().loss(few) for model in (reference, paper)]
    expected, got = (
        torch.autograd.grad(loss, head.get_parameter("project.weight"))[0]
        for loss, head in zip(losses, (reference, paper.alignment.head), strict=True)
    )
    plain, same, ours = (_step_seconds(model, batch, hardware) for model in (reference, paper, default))
    return {
        "reference_seconds": plain,
        "default_head": {"seconds": ours, "ratio": plain / ours},
        "paper_head": {
            "seconds": same,
            "ratio": plain / same,
            "loss_difference": abs(losses[0] - losses[1]).item(),
            "relative_gradient_difference": ((got - expected).norm() / expected.norm()).item(),
        },
    }
