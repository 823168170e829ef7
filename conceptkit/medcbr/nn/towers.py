"""Encoders that can be tuned: any image encoder, or both towers of an open_clip model."""

from collections.abc import Sequence
from itertools import batched, chain
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from conceptkit.core.encoders.backbones import load_open_clip
from conceptkit.core.encoders.hub import Pretrained
from conceptkit.core.encoders.image import ImageEncoder, ImageSettings
from conceptkit.core.encoders.text import split_to_fit
from conceptkit.core.errors import InputError
from conceptkit.medcbr.settings import MedCBRSettings

#: A text's token numbers, in as many pieces as the tower's context calls for.
Tokenised = list[tuple[int, ...]]

_TEXTS_AT_ONCE = 64


class Texts(NamedTuple):
    """A batch of texts. Reports repeat, so each distinct piece is there once."""

    #: (pieces, length).
    tokens: Tensor
    #: (texts, pieces): how often a text holds a piece.
    counts: Tensor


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
        self.clip = (
            load_open_clip(self.pretrained, force_image_size=settings.size).eval().requires_grad_(False)
        )
        self._tokenizer = open_clip.get_tokenizer(f"local-dir:{self.pretrained.folder}")
        self._blank = self._tokens("")
        # Such a tower reads a text off its end mark, which cannot see the padding after it.
        self._ignores_padding = (
            getattr(self.clip, "attn_mask", None) is not None and self.clip.text_pool_type == "argmax"
        )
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

    def tokenise(self, texts: Sequence[str]) -> list[Tokenised]:
        """Each text in pieces that fit the context."""

        def fits(piece: str) -> bool:
            return self._tokens(piece)[-1] == self._blank[-1]

        distinct = {text: list(map(self._tokens, split_to_fit(text, fits))) for text in set(texts)}
        return [distinct[text] for text in texts]

    def pack(self, texts: Sequence[Tokenised]) -> Texts:
        """Cut to the longest piece, where that changes no embedding."""
        pieces = list(dict.fromkeys(chain.from_iterable(texts))) or [self._blank]
        tokens = torch.tensor(pieces)
        if self._ignores_padding:
            tokens = tokens[:, : int(tokens.argmax(dim=1).max()) + 1].contiguous()
        column = {piece: number for number, piece in enumerate(pieces)}
        counts = torch.zeros(len(texts), len(pieces))
        for row, own in zip(counts.numpy(), texts, strict=True):
            for piece in own:
                row[column[piece]] += 1
        return Texts(tokens, counts)

    def encode_texts(self, texts: Texts) -> Tensor:
        """Unit vectors (texts, width). A text longer than the context is the mean of its pieces."""
        tokens, counts = (part.to(self.mean.device) for part in texts)
        if self._ignores_padding:
            length = tokens.shape[1]
            shortened = {
                "positional_embedding": self.clip.positional_embedding[:length],
                "attn_mask": self.clip.attn_mask[:length, :length].contiguous(),
            }
            pieces = torch.func.functional_call(self.clip, shortened, (None, tokens), tie_weights=False)[1]
        else:
            pieces = self.clip.encode_text(tokens, normalize=True)
        return normalize((counts @ pieces).float())

    @torch.no_grad()
    def embed(self, texts: Sequence[str]) -> Tensor:
        """`encode_texts` for any number of texts, onto the CPU."""
        batches = map(self.pack, batched(self.tokenise(texts), _TEXTS_AT_ONCE))
        return torch.cat([self.encode_texts(batch).cpu() for batch in batches])

    def _tokens(self, text: str) -> tuple[int, ...]:
        return tuple(self._tokenizer([text])[0].tolist())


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
