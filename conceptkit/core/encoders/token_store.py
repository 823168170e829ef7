"""One image encoder's tokens in the cache."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor

from conceptkit.core.cache import Cache
from conceptkit.core.encoders import packing

_BYTES_PER_SHARD = 64 * 1024**2


class TokenStore:
    """Tokens go in as `stored` makes them, and what `read` gives becomes tokens again through `restored`.

    There is one array store per depth that is read, so that encoders share the depths they have in common.
    """

    def __init__(
        self, cache: Cache, recipes: Sequence[Mapping[str, Any]], tokens: int, width: int, compact: bool
    ) -> None:
        self._tokens, self._compact = tokens, compact
        self._stores = [
            cache.arrays("image", {**recipe, "bits": 3} if compact else recipe) for recipe in recipes
        ]
        self.bytes_each = 2 * self._rows(tokens) * width
        self.shard_size = max(1, _BYTES_PER_SHARD * len(recipes) // self.bytes_each)

    def __contains__(self, key: str) -> bool:
        return all(key in store for store in self._stores)

    def refresh(self) -> None:
        for store in self._stores:
            store.refresh()

    def missing(self, keys: Iterable[str]) -> list[str]:
        """The distinct keys that no writer has stored yet."""
        self.refresh()
        return [key for key in dict.fromkeys(keys) if key not in self]

    def has_room(self, count: int) -> bool:
        """Whether the disk has room for `count` more pictures."""
        return self._stores[0].has_room(count * self.bytes_each)

    def stored(self, tokens: Tensor) -> Tensor:
        """Tokens in the form that the cache holds."""
        return packing.pack(tokens) if self._compact else tokens

    def restored(self, stored: Tensor, count: int | None = None) -> Tensor:
        """The first `count` tokens, from the form that the cache holds."""
        count = count or self._tokens
        return packing.unpack(stored[:, : self._rows(count)], count) if self._compact else stored[:, :count]

    def add(self, keys: Sequence[str], stored: Tensor) -> None:
        for store, part in zip(self._stores, stored.chunk(len(self._stores), -1), strict=True):
            if new := [row for row, key in enumerate(keys) if key not in store]:
                store.add([keys[row] for row in new], part[new].numpy())

    def read(self, keys: Sequence[str], count: int | None = None) -> Tensor:
        """Enough of each entry for its first `count` tokens."""
        parts = [
            torch.from_numpy(store.read(keys, self._rows(count or self._tokens))) for store in self._stores
        ]
        return torch.cat(parts, dim=-1) if len(parts) > 1 else parts[0]

    def _rows(self, tokens: int) -> int:
        return packing.packed_rows(tokens) if self._compact else tokens
