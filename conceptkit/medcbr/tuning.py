"""An image encoder whose weights learn, and with a CLIP its text tower."""

import torch
from torch import Tensor

from conceptkit.core.encoders.image import ImageEncoder
from conceptkit.core.errors import InputError
from conceptkit.medcbr.clip import Clip
from conceptkit.medcbr.settings import MedCBRSettings


def tunable_tower(settings: MedCBRSettings) -> ImageEncoder:
    """A copy of its own of the pretrained encoder, with `image.tune` of it open to learning."""
    tower, tune = (Clip if settings.image.clip else ImageEncoder)(settings.encoder), settings.image.tune
    if tune != "all" and not tower.blocks:
        raise InputError(f"{settings.image.name} has no transformer blocks. Set image.tune to 0 or all.")
    for part in [tower] if tune == "all" else tower.blocks[-tune:]:
        part.requires_grad_(True)
    return tower


def encode(tower: ImageEncoder, pixels: Tensor) -> Tensor:
    """`tower(pixels)`, also for a rank with no share of a batch: it still owes the others its gradients."""
    return tower(pixels) if len(pixels) else tower(pixels.new_zeros(1, *pixels.shape[1:]))[:0]


def freeze_unused(tower: ImageEncoder, with_texts: bool) -> None:
    """Freeze what no output depends on, such as a mask token: ranks would wait for its gradient in vain."""
    size = tower.settings.size
    total = tower(tower.mean.new_zeros(1, 3, size, size)).sum()
    if with_texts and isinstance(tower, Clip):
        total = total + tower.encode_texts(tower.pack([])).sum()
    if learning := [weight for weight in tower.parameters() if weight.requires_grad]:
        for weight, gradient in zip(
            learning, torch.autograd.grad(total, learning, allow_unused=True), strict=True
        ):
            weight.requires_grad_(gradient is not None)


def compile_blocks(tower: ImageEncoder) -> None:
    """The blocks are alike, so one compilation serves them all. Hooks on them stay outside of it."""
    for block in tower.blocks:
        block.forward = torch.compile(block.forward)
