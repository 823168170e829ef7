"""A pretrained image encoder with its preprocessing."""

import math
from collections.abc import Sequence
from typing import Annotated, Any

import torch
from pydantic import Field
from torch import Tensor, nn

from conceptkit.core.cache import Cache
from conceptkit.core.encoders.backbones import as_tokens, load_backbone
from conceptkit.core.encoders.hub import PREPROCESSOR, Pretrained
from conceptkit.core.encoders.runtime import Graph, cached_graph
from conceptkit.core.errors import InputError
from conceptkit.core.settings import Settings
from conceptkit.core.training.devices import Runtime


class ImageSettings(Settings):
    """Which image encoder to use, at what size, and where to read its tokens."""

    #: A hub name or a folder, saved by transformers, timm or open_clip.
    name: str = "facebook/dinov2-small"
    size: int = Field(default=224, ge=16, le=2048)
    #: Where tokens are read, as shares of a vision transformer's blocks; several are joined along the
    #: channels, and later blocks never run. Other architectures always give their last feature map.
    depths: list[Annotated[float, Field(gt=0, le=1)]] = Field(default=[1.0], min_length=1)
    #: Grey statistics in place of the model's own.
    mean: float | None = None
    std: float | None = Field(default=None, gt=0)


class ImageEncoder(nn.Module):
    """Pixels (batch, 3, size, size) in [0, 1] to tokens (batch, 1 + grid * grid, width), the summary first.

    It comes frozen. `blocks` lists a vision transformer's blocks, for callers that tune the last ones.
    """

    mean: Tensor
    std: Tensor
    #: What it computes in, where that is not up to the caller's autocast.
    precision: str | None = None

    def __init__(self, settings: ImageSettings) -> None:
        super().__init__()
        self.settings = settings
        self.pretrained = Pretrained.fetch(settings.name, PREPROCESSOR)
        try:
            backbone = load_backbone(self.pretrained, settings.size)
            self.model, self._run = backbone.model.eval().requires_grad_(False), backbone.run
            blocks, output = self._probe()
        except InputError:
            raise
        except (OSError, ValueError, TypeError, RuntimeError, AssertionError) as error:
            raise InputError(
                f"{settings.name} does not work as an image encoder at {settings.size} px ({error}). "
                "Check image.name and image.size."
            ) from error
        for name, own, given in (("mean", backbone.mean, settings.mean), ("std", backbone.std, settings.std)):
            self.register_buffer(name, torch.tensor(own if given is None else given).view(-1, 1, 1), False)
        wanted = [max(1, round(depth * len(blocks))) for depth in settings.depths]
        counts = sorted(set(wanted))
        #: For each of the settings' depths, the part of a token that is read there.
        self.parts = [counts.index(count) for count in wanted]
        #: After how many blocks each part of a token is read; None is the model's own output.
        self.taps = [count if count < len(blocks) else None for count in counts]
        del blocks[counts[-1] :]
        self.blocks = list(blocks)
        self.grid = math.isqrt(output.shape[1] - 1)
        self.width = output.shape[2] * len(self.taps)

    @property
    def recipes(self) -> list[dict[str, Any]]:
        """What decides each tap's tokens, for the cache."""
        shared = self.pretrained.recipe | self.settings.model_dump(exclude={"name", "depths"})
        return [shared | {"blocks": tap} for tap in self.taps]

    def at_depths(self, tokens: Tensor, depths: Sequence[float]) -> Tensor:
        """Of its `tokens`, those that an encoder with only these of its `depths` would give."""
        if set(depths) == set(self.settings.depths):
            return tokens
        parts = tokens.chunk(len(self.taps), dim=-1)
        chosen = {self.parts[self.settings.depths.index(depth)] for depth in depths}
        return torch.cat([parts[number] for number in sorted(chosen)], dim=-1)

    def forward(self, pixels: Tensor) -> Tensor:
        inner = [self.blocks[tap - 1] for tap in self.taps if tap]
        *outputs, last = self._outputs((pixels - self.mean) / self.std, inner)
        parts = [nn.functional.layer_norm(tokens, tokens.shape[-1:]) for tokens in outputs]
        return as_tokens(torch.cat([*parts, last] if None in self.taps else parts, dim=-1))

    def _outputs(self, pixels: Tensor, taps: list[nn.Module]) -> list[Tensor]:
        """What each module in `taps` put out, then the model's own output."""
        seen: list[Tensor] = []
        hooks = [
            tap.register_forward_hook(
                lambda _, __, out: seen.append(out[0] if isinstance(out, tuple) else out)
            )
            for tap in taps
        ]
        try:
            last = self._run(self.model, pixels)
        finally:
            for hook in hooks:
                hook.remove()
        return [*seen, last]

    def _probe(self) -> tuple[nn.ModuleList | nn.Sequential, Tensor]:
        """The stack of transformer blocks, empty for other architectures, and the tokens of some image."""
        stacks = [part for part in self.model.modules() if isinstance(part, nn.ModuleList | nn.Sequential)]
        stack = max(stacks, key=lambda stack: sum(weight.numel() for weight in stack.parameters()))
        size = self.settings.size
        ramp = torch.linspace(-1, 1, 3 * size * size).view(1, 3, size, size)
        *inner, last = self._outputs(ramp, list(stack))
        if not torch.allclose(last, self._run(self.model, ramp), atol=1e-3):
            raise ValueError("it gives other tokens on every call")
        keeps_shape = last.ndim == 3 and bool(inner) and all(output.shape == last.shape for output in inner)
        return stack if keeps_shape else nn.ModuleList(), as_tokens(last)


class OnnxImageEncoder(ImageEncoder):
    """The same tokens from ONNX Runtime, on the CPU. It has no torch `model` or `blocks` to tune.

    Images run one at a time on each core, so an image's tokens never depend on its batch.
    """

    def __init__(self, settings: ImageSettings, pretrained: Pretrained, graph: Graph) -> None:
        nn.Module.__init__(self)
        self.settings, self.pretrained, self._graph = settings, pretrained, graph
        for name, fact in graph.facts.items():
            setattr(self, name, fact)

    def forward(self, pixels: Tensor) -> Tensor:
        return torch.cat([torch.from_numpy(tokens) for tokens in self._graph.map(pixels.numpy()[:, None])])


def fastest_encoder(settings: ImageSettings, runtime: Runtime, cache: Cache) -> ImageEncoder:
    """A frozen encoder in `runtime`, or in torch if it cannot be converted."""
    pretrained, int8 = Pretrained.fetch(settings.name, PREPROCESSOR), runtime == "onnx-int8"

    def convert() -> bytes:
        from conceptkit.core.encoders.conversion import convert_image_encoder

        encoder = ImageEncoder(settings)
        facts = {name: getattr(encoder, name) for name in ("taps", "parts", "grid", "width")}
        return convert_image_encoder(encoder, settings.size, facts, int8)

    recipe = settings.model_dump(exclude={"name"}) | {"precision": "int8" if int8 else "fp32"}
    graph = None if runtime == "torch" else cached_graph(cache, pretrained, recipe, convert)
    return OnnxImageEncoder(settings, pretrained, graph) if graph else ImageEncoder(settings)
