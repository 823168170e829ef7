"""One content-addressed cache for embeddings and language-model answers.

Files have one writer, and arrays appear by an atomic rename, so a killed writer leaves nothing half-read and
several machines can share the folder without locks. It holds patient data and is owner-only.
"""

import json
import os
import shutil
import time
import uuid
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import platformdirs
from numpy.typing import NDArray

from conceptkit.core.errors import InputError
from conceptkit.core.files import atomic_write, digest

FORMAT_VERSION = 1
#: Disk space that the cache leaves free for everything else.
RESERVE_BYTES = 2 * 1024**3
_ABANDONED_AFTER_SECONDS = 24 * 3600


class Usage(NamedTuple):
    """How much one folder of the cache holds."""

    kind: str
    recipe: dict[str, Any]
    entries: int
    bytes: int
    folder: Path


class Cache:
    """The cache in `root`, in `$CONCEPTKIT_CACHE`, or in the user's cache folder."""

    def __init__(self, root: Path | None = None) -> None:
        self.root = Path(
            root or os.environ.get("CONCEPTKIT_CACHE") or platformdirs.user_cache_dir("conceptkit")
        )

    def arrays(self, kind: str, recipe: Mapping[str, Any]) -> ArrayStore:
        """Arrays of one shape. `recipe` holds everything but the content that decides them."""
        return ArrayStore(self.folder(kind, recipe))

    def records(self, kind: str, recipe: Mapping[str, Any]) -> RecordStore:
        """JSON values, each written as soon as it is put."""
        return RecordStore(self.folder(kind, recipe))

    def usage(self) -> list[Usage]:
        """Every folder of the cache, with its size."""
        found = []
        for description in sorted(self.root.glob(f"v{FORMAT_VERSION}/*/recipe.json")):
            folder = description.parent
            entries = len(ArrayStore(folder)) + len(RecordStore(folder)) + len(list(folder.glob("*.onnx")))
            size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
            found.append(
                Usage(**json.loads(description.read_bytes()), entries=entries, bytes=size, folder=folder)
            )
        return found

    def clear(self, kind: str | None = None) -> int:
        """Remove one kind of entry or all, and return the bytes freed. Other files in `root` stay."""
        chosen = [usage for usage in self.usage() if kind in (None, usage.kind)]
        for usage in chosen:
            shutil.rmtree(usage.folder)
        return sum(usage.bytes for usage in chosen)

    def folder(self, kind: str, recipe: Mapping[str, Any]) -> Path:
        """The owner-only folder for what `recipe` decides. Write into it by `atomic_write`."""
        folder = self.root / f"v{FORMAT_VERSION}" / f"{kind}-{digest(dict(recipe))}"
        self.root.mkdir(0o700, parents=True, exist_ok=True)
        folder.parent.mkdir(0o700, exist_ok=True)
        folder.mkdir(0o700, exist_ok=True)
        if not (folder / "recipe.json").exists():
            with atomic_write(folder / "recipe.json") as file:
                file.write(json.dumps({"kind": kind, "recipe": dict(recipe)}, default=str).encode())
        for partial in folder.glob(".*.partial"):
            with suppress(FileNotFoundError):  # Its writer has finished, or another reader removed it.
                if time.time() - partial.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                    partial.unlink()
        return folder


class ArrayStore:
    """Shards of equally shaped arrays. A shard counts once its list of keys exists."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._places: dict[str, tuple[Path, int]] = {}
        self._known_shards: set[Path] = set()
        self._layouts: dict[Path, _Layout] = {}
        self.refresh()

    def __len__(self) -> int:
        return len(self._places)

    def __contains__(self, key: str) -> bool:
        return key in self._places

    def read(self, keys: Sequence[str], leading: int | None = None) -> NDArray[Any]:
        """The arrays of one or more `keys`, stacked; or only the `leading` rows of each.

        Plain reads, since mapped pages would count as the job's memory, and fault in slowly over a network.
        """
        wanted: dict[Path, list[tuple[int, int]]] = defaultdict(list)
        for position, (shard, row) in enumerate(map(self._places.__getitem__, keys)):
            wanted[shard].append((row, position))
        first = self._layout(next(iter(wanted)))
        shape = (min(leading, first.shape[0]), *first.shape[1:]) if leading else first.shape
        values = np.empty((len(keys), *shape), first.dtype)
        targets = values.reshape(len(keys), -1).view(np.uint8)
        for shard, rows in wanted.items():
            layout = self._layout(shard)
            with shard.open("rb", buffering=0) as file:
                for row, position in sorted(rows):
                    file.seek(layout.start + row * layout.stride)
                    if file.readinto(targets[position].data) != targets.shape[1]:
                        raise _damaged(shard)
        return values

    def refresh(self) -> None:
        """Take in what other writers have added."""
        for listing in sorted(set(self.folder.glob("*.keys")) - self._known_shards):
            self._take_in(listing, listing.read_text().split())

    def missing(self, keys: Iterable[str]) -> list[str]:
        """The distinct keys that no writer has stored yet."""
        self.refresh()
        return [key for key in dict.fromkeys(keys) if key not in self._places]

    def has_room(self, size: int) -> bool:
        """Whether `size` more bytes would leave the disk's reserve free."""
        return shutil.disk_usage(self.folder).free - size > RESERVE_BYTES

    def add(self, keys: Sequence[str], values: NDArray[Any]) -> None:
        """Write a shard with one array for each key."""
        listing = self.folder / f"{uuid.uuid4().hex}.keys"
        try:
            with atomic_write(listing.with_suffix(".npy")) as file:
                np.save(file, np.ascontiguousarray(values), allow_pickle=False)
        except OSError as error:  # A quota does not show in the free space.
            raise OSError(
                f"{self.folder}: cannot add to the cache ({error}). Make room, set CONCEPTKIT_CACHE to a larger "
                "disk, or pass --set cache=compact."
            ) from error
        with atomic_write(listing) as file:
            file.write("\n".join(keys).encode())
        self._take_in(listing, keys)

    def _take_in(self, listing: Path, keys: Sequence[str]) -> None:
        shard = listing.with_suffix(".npy")
        self._known_shards.add(listing)
        self._places.update((key, (shard, row)) for row, key in enumerate(keys))

    def _layout(self, shard: Path) -> _Layout:
        if shard not in self._layouts:
            try:
                mapped = np.load(shard, mmap_mode="r", allow_pickle=False)
            except (ValueError, EOFError, FileNotFoundError) as error:
                raise _damaged(shard) from error
            self._layouts[shard] = _Layout(mapped.offset, mapped[:1].nbytes, mapped.shape[1:], mapped.dtype)
        return self._layouts[shard]


class _Layout(NamedTuple):
    start: int
    stride: int
    shape: tuple[int, ...]
    dtype: np.dtype[Any]


def _damaged(shard: Path) -> InputError:
    return InputError(f"{shard}: damaged. Remove {shard.with_suffix('.keys').name} beside it, and run again.")


class RecordStore:
    """JSON values by key, as they stood when the store was opened, and those put since.

    Each writer appends lines to a log of its own: a file and a sync per value would hold up a fast server.
    """

    def __init__(self, folder: Path) -> None:
        self._log = folder / f"{time.time_ns()}-{uuid.uuid4().hex}.jsonl"
        self._values: dict[str, Any] = {}
        for log in sorted(folder.glob("*.jsonl")):
            for line in log.read_bytes().splitlines():
                with suppress(ValueError):  # A killed writer may leave half a line.
                    self._values.update(json.loads(line))

    def __len__(self) -> int:
        return len(self._values)

    def get(self, key: str) -> Any | None:
        return self._values.get(key)

    def put(self, key: str, value: object) -> None:
        with os.fdopen(os.open(self._log, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600), "ab") as log:
            log.write(b"\n" + json.dumps({key: value}).encode())
        self._values[key] = value
