"""Both towers of an open_clip model, in their joint space and open to tuning."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from conceptkit.core.errors import InputError
from conceptkit.core.hub import Pretrained
from conceptkit.core.image_encoder import ImageEncoder, ImageSettings
from conceptkit.core.text_encoder import split_to_fit


class Clip(ImageEncoder):
    """An image encoder whose only token is the projected embedding. It comes frozen."""

    def __init__(self, settings: ImageSettings) -> None:
        import open_clip

        nn.Module.__init__(self)
        self.settings, self.pretrained = settings, Pretrained.fetch(settings.name)
        if self.pretrained.library != "open_clip":
            raise InputError(
                f"{settings.name} was not saved by open_clip. Name one that was, or unset image.clip."
            )
        source = f"local-dir:{self.pretrained.folder}"
        self.clip = (
            open_clip.create_model(source, force_image_size=settings.size).eval().requires_grad_(False)
        )
        self._tokenizer = open_clip.get_tokenizer(source)
        for name in ("mean", "std"):
            self.register_buffer(
                name, torch.tensor(self.clip.visual.preprocess_cfg[name]).view(-1, 1, 1), False
            )
        self.blocks = list(getattr(getattr(self.clip.visual, "transformer", None), "resblocks", []))
        self.grid, self.width = 0, self(torch.zeros(1, 3, settings.size, settings.size)).shape[-1]

    @property
    def recipes(self) -> list[dict[str, Any]]:
        return [self.pretrained.recipe | {"size": self.settings.size, "projected": True}]

    def forward(self, pixels: Tensor) -> Tensor:
        return self.clip.encode_image((pixels - self.mean) / self.std)[:, None]

    def embed(self, texts: Sequence[str]) -> Tensor:
        """Unit vectors (texts, width). A text longer than the context is the mean of its pieces."""
        padding = self._tokenizer([""])[0, -1]
        pieces = [
            split_to_fit(text, lambda piece: self._tokenizer([piece])[0, -1] == padding) for text in texts
        ]
        tokens = self._tokenizer([piece for parts in pieces for piece in parts]).to(self.mean.device)
        vectors = normalize(self.clip.encode_text(tokens)).split([len(parts) for parts in pieces])
        return normalize(torch.stack([parts.mean(dim=0) for parts in vectors]))
