"""Where tensors are computed, and at what precision."""

from contextlib import AbstractContextManager
from importlib.util import find_spec
from typing import Any, Literal, NamedTuple

import torch

from conceptkit.core.errors import InputError
from conceptkit.core.training import cluster
from conceptkit.core.training.ranks import ALONE, Ranks

Device = Literal["auto", "cpu", "cuda", "mps"]
Precision = Literal["auto", "fp32", "bf16"]
Runtime = Literal["torch", "onnx-fp32", "onnx-int8"]


class Hardware(NamedTuple):
    """The device and the precision to compute in."""

    device: str
    precision: str
    #: What runs the frozen encoders.
    runtime: Runtime = "torch"

    @classmethod
    def detect(cls, device: Device = "auto", precision: Precision = "auto", ranks: Ranks = ALONE) -> Hardware:
        """The fastest device, in bf16 where it is native: emulated, it is slower than fp32."""
        processes = ranks.devices
        has_mps = torch.backends.mps.is_available() and processes == 1
        present = {"cuda": torch.cuda.is_available(), "mps": has_mps, "cpu": True}
        chosen = next(name for name in present if present[name]) if device == "auto" else device
        if not present[chosen]:
            raise InputError(f"This machine has no {chosen} device. Leave `device` at auto.")
        if chosen == "cuda" and processes > 1:
            if processes > (cards := torch.cuda.device_count()):
                fix = "Start fewer, or ask Slurm for --gpus-per-node and not per task"
                raise InputError(
                    f"{processes} processes need a GPU each, but {cards} can be seen. "
                    f"{fix if cluster.launched() else 'Lower --devices'}."
                )
            torch.cuda.set_device(cluster.local_rank())
        runtime: Runtime = "torch"
        if chosen == "cpu" and precision != "bf16" and find_spec("onnxruntime"):
            runtime = "onnx-int8" if precision == "auto" else "onnx-fp32"
        if precision == "auto":
            precision = "bf16" if _has_bf16(chosen) else "fp32"
        return cls(chosen, precision, runtime)

    def autocast(self) -> AbstractContextManager[Any]:
        return torch.autocast(self.device, torch.bfloat16, enabled=self.precision == "bf16")


def _has_bf16(device: str) -> bool:
    if device == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    if device == "mps":
        return torch.backends.mps.is_macos_or_newer(14, 0)
    return torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
