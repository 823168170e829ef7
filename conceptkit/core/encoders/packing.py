"""Patch tokens in three bits a value, for a cache about five times smaller than fp16.

Each channel of each image is rounded to eight levels between its own extremes. Nothing is fitted to a data
set and no dimension is dropped, and the rounding errors average out when a head pools patches.
"""

import torch
from torch import Tensor
from torch.nn import functional

_BITS, _PER_WORD = 3, 5
_TOP = 2**_BITS - 1
#: The summary token, each channel's lowest value and its step, all in fp16.
_HEADER = 3


def packed_rows(tokens: int) -> int:
    """How many rows `pack` makes of this many tokens."""
    return _HEADER + -(-(tokens - 1) // _PER_WORD)


def pack(tokens: Tensor) -> Tensor:
    """fp16 (images, tokens, width) to int16 (images, packed_rows(tokens), width). The summary token stays exact."""
    patches = tokens[:, 1:].float()
    low, high = patches.aminmax(dim=1, keepdim=True)
    step = ((high - low) / _TOP).half()
    levels = ((patches - low) / step).nan_to_num(0).clamp(0, _TOP).round().short()
    levels = functional.pad(levels, (0, 0, 0, -patches.shape[1] % _PER_WORD))
    words = (levels.unflatten(1, (-1, _PER_WORD)) << _shifts(tokens)).sum(dim=2, dtype=torch.int16)
    return torch.cat([torch.cat([tokens[:, :1], low.half(), step], dim=1).view(torch.int16), words], dim=1)


def unpack(packed: Tensor, tokens: int) -> Tensor:
    """The first `tokens` tokens, from at least `packed_rows(tokens)` rows."""
    header = packed[:, :_HEADER].view(torch.float16)
    result = header.new_empty(len(packed), tokens, packed.shape[2])
    result[:, :1] = header[:, :1]
    # On a CPU, an image at a time keeps the intermediate values in its cache.
    at_once = 1 if packed.is_cpu else max(1, len(packed))
    shifts = _shifts(packed)
    for out, head, words in zip(*(part.split(at_once) for part in (result, header, packed)), strict=True):
        levels = (words[:, _HEADER:, None] >> shifts).bitwise_and_(_TOP).flatten(1, 2)[:, : tokens - 1]
        out[:, 1:] = torch.addcmul(head[:, 1:2].float(), levels.float(), head[:, 2:3].float())
    return result


def _shifts(like: Tensor) -> Tensor:
    return torch.arange(0, _BITS * _PER_WORD, _BITS, dtype=torch.int16, device=like.device)[:, None]
