"""Both towers of an open_clip model, in their joint space and open to tuning."""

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
