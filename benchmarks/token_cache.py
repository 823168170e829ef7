"""The full and the compact cache at the paper's shapes: bytes an image, and images a second through each head."""

import os
import tempfile
from collections.abc import Iterator
from itertools import batched
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from benchmarks._shared import seconds
from benchmarks._size import Size
from conceptkit.core.cache import Cache
from conceptkit.core.encoders.token_store import TokenStore
from conceptkit.core.parallel import prefetch
from conceptkit.core.training.devices import Hardware
from conceptkit.radprism.module import RadPRISM
from conceptkit.radprism.network import Alignment
from conceptkit.radprism.settings import RadPRISMSettings
from conceptkit.study.job import preset

WIDTH, CONCEPTS = 768, 19


def _forget(folder: Path) -> None:
    """Drop the files from the page cache, which an archive's tokens would not fit."""
    for path in folder.rglob("*.npy") if hasattr(os, "posix_fadvise") else ():
        with path.open("rb") as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def _rates(compact: bool, folder: Path, hardware: Hardware, size: Size) -> dict[str, Any]:
    images, batch_size, length = size.pick((4, 2, 65), (128, 64, 1370), (512, 64, 1370))
    store = TokenStore(Cache(folder), [{}], length, WIDTH, compact)
    tokens = torch.randn(batch_size, length, WIDTH).half()
    stored = store.stored(tokens)
    for keys in batched(map(str, range(images)), batch_size):
        store.add(keys, stored)
    batches = list(batched(map(str, torch.randperm(images).tolist()), batch_size))

    def from_disk() -> Iterator[Tensor]:
        _forget(folder)
        return (store.restored(part.to(hardware.device)) for part in prefetch(store.read, batches, 2))

    def rate(module: RadPRISM, epoch: Iterator[Tensor]) -> float:
        def steps() -> float:
            for batch in epoch:
                with hardware.autocast():
                    loss = module.alignment(batch)[1].square().mean()
                loss.backward()
            return loss.item()

        return images / seconds(steps)

    epoch = from_disk()
    rates: dict[str, Any] = {
        "bytes_each": store.bytes_each,
        "read": images / seconds(lambda: [batch[0, 0, 0].item() for batch in epoch]),
    }
    for name in ("default", "paper"):
        settings = RadPRISMSettings().updated(preset("radprism", name))
        module = RadPRISM.of(Alignment(torch.randn(CONCEPTS, 2, 1, WIDTH), WIDTH, settings)).to(
            hardware.device
        )
        rate(module, iter([tokens.to(hardware.device)]))  # To warm up.
        in_memory = iter([tokens.to(hardware.device)] * len(batches))
        rates[f"{name}_head"] = {
            "from_memory": rate(module, in_memory),
            "from_disk": rate(module, from_disk()),
        }
    return rates


def run(data: Path | None, size: Size) -> dict[str, Any]:
    results = {}
    for name in ("full", "compact"):
        # Beside the real cache, since the temporary folder may lie in memory.
        (root := Cache().root).mkdir(0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=root) as folder:
            results[name] = _rates(name == "compact", Path(folder), Hardware.detect(), size)
    return results
