"""Vision models of three libraries behind one call: pixels in, a summary token and patch tokens out."""

import inspect
import logging
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from conceptkit.core.encoders.hub import Pretrained
from conceptkit.core.errors import InputError

#: Parts that checkpoints often lack, and that no token depends on.
_UNUSED = ("pooler", "mask_token", "num_batches_tracked")


class Backbone(NamedTuple):
    """A loaded vision model, how to call it, and the statistics of its input."""

    model: nn.Module
    #: The model and normalised pixels to tokens (batch, count, width) or a map (batch, width, rows, columns).
    run: Callable[[nn.Module, Tensor], Tensor]
    mean: tuple[float, ...]
    std: tuple[float, ...]


def load_backbone(pretrained: Pretrained, size: int) -> Backbone:
    """The vision model in `pretrained`, for images of `size` by `size` pixels."""
    loaders = {"transformers": _from_transformers, "timm": _from_timm, "open_clip": _from_open_clip}
    return loaders[pretrained.library](pretrained, size)


def load_open_clip(pretrained: Pretrained, **options: Any) -> Any:
    """Both towers. Left to itself, open_clip asks the hub about a text tower from transformers on every load."""
    import open_clip

    if text := pretrained.clip_text_config():
        options["text_cfg"] = text
    logging.getLogger("open_clip").setLevel(logging.ERROR)  # It would warn of random weights.
    model = open_clip.create_model(f"local-dir:{pretrained.folder}", load_weights=False, **options)
    # Among several files, open_clip might choose another than the one that was hashed and vetted.
    open_clip.load_checkpoint(model, str(pretrained.weights[0]))
    return model


def load_transformers(pretrained: Pretrained, architecture: str = "AutoModel", **options: Any) -> Any:
    """A model by a class of transformers, in fp32 unless `dtype` is given. Missing weights are refused."""
    import transformers

    transformers.logging.disable_progress_bar()
    transformers.logging.set_verbosity_error()
    model, report = getattr(transformers, architecture).from_pretrained(
        pretrained.folder,
        trust_remote_code=False,
        output_loading_info=True,
        **{"dtype": torch.float32} | options,
    )
    if missing := sorted(key for key in report["missing_keys"] if not any(part in key for part in _UNUSED)):
        raise InputError(
            f"{pretrained.name} lacks {len(missing)} of the weights of a {type(model).__name__}, such as "
            f"{missing[0]!r}, which would be random. Name a folder whose weights belong to its config.json."
        )
    return model


def as_tokens(output: Tensor) -> Tensor:
    """(batch, 1 + patches, width), led by the class token or else the mean patch. Registers are dropped."""
    if output.ndim == 4:
        output = output.flatten(2).transpose(1, 2)
    patches = math.isqrt(output.shape[1]) ** 2
    summary = output[:, :1] if patches < output.shape[1] else output.mean(dim=1, keepdim=True)
    return torch.cat([summary, output[:, -patches:]], dim=1)


def _from_transformers(pretrained: Pretrained, size: int) -> Backbone:
    model = load_transformers(pretrained)
    model = getattr(model, "vision_model", model)
    model.pooler = nn.Identity() if getattr(model, "pooler", None) else None  # Unused, and often untrained.
    parameters = inspect.signature(model.forward).parameters
    options = {"interpolate_pos_encoding": True} if "interpolate_pos_encoding" in parameters else {}
    if is_masked := hasattr(model.config, "mask_ratio") and "noise" in parameters:
        model.config.mask_ratio = 0.0

    def run(model: nn.Module, pixels: Tensor) -> Tensor:
        if not is_masked:
            return model(pixel_values=pixels, **options).last_hidden_state
        # A masked autoencoder sorts its patches by noise, so rising noise keeps their order.
        order = torch.arange((size // patch) ** 2, device=pixels.device).expand(len(pixels), -1)
        return model(pixel_values=pixels, noise=order.float(), **options).last_hidden_state

    patch = model.config.patch_size if is_masked else 1
    return Backbone(model, run, *pretrained.statistics)


def _from_timm(pretrained: Pretrained, size: int) -> Backbone:
    import timm

    model = timm.create_model(f"local-dir:{pretrained.folder}", pretrained=True)
    if hasattr(model, "set_input_size"):
        model.set_input_size(img_size=(size, size))
    return Backbone(model, _run_timm, model.pretrained_cfg["mean"], model.pretrained_cfg["std"])


def _run_timm(model: nn.Module, pixels: Tensor) -> Tensor:
    features = model.forward_features(pixels)  # type: ignore[operator]
    return features.permute(0, 3, 1, 2) if getattr(model, "output_fmt", None) == "NHWC" else features


def _from_open_clip(pretrained: Pretrained, size: int) -> Backbone:
    tower = load_open_clip(pretrained, force_image_size=size).visual
    statistics = tower.preprocess_cfg["mean"], tower.preprocess_cfg["std"]
    if hasattr(tower, "trunk"):
        return Backbone(tower.trunk, _run_timm, *statistics)
    return Backbone(tower, _run_open_clip, *statistics)


def _run_open_clip(tower: nn.Module, pixels: Tensor) -> Tensor:
    options = {"output_fmt": "NLC", "output_extra_tokens": True} if hasattr(tower, "transformer") else {}
    output = tower.forward_intermediates(  # type: ignore[operator]
        pixels, indices=1, normalize_intermediates=True, intermediates_only=True, **options
    )
    return torch.cat([*output.get("image_intermediates_prefix", []), *output["image_intermediates"]], dim=1)
