"""A GPU in name only, for machines without one.

Tensors that are sent to "cuda" stay in main memory with a mark. As on a real card, using them together with
unmarked ones fails, and so does handing them to NumPy. This says nothing about kernels, memory or speed.
"""

import threading
from contextlib import contextmanager

import pytest
import pytorch_lightning as pl
import torch
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves

from conceptkit.core.training.devices import Hardware

CARD = torch.device("cuda", 0)
#: Operations that take tensors from two devices.
MIXING = {"copy_", "__set__", "_has_compatible_shallow_copy_type", "expand_as", "view_as", "backward"}
INDEXING = {"__getitem__", "__setitem__"}


def tensors(*values):
    return [one for one in tree_leaves(values) if isinstance(one, torch.Tensor)]


def on_card(tensor):
    return getattr(tensor.untyped_storage(), "on_card", False)


def placed(result, there):
    for tensor in tensors(result):
        tensor.untyped_storage().on_card = there
    return result


def moved(tensor, there):
    return tensor if on_card(tensor) == there else placed(tensor.clone(), there)


def is_card(device):
    return isinstance(device, int) or torch.device(device).type == "cuda"


class Placement(TorchFunctionMode):
    def __torch_function__(self, function, types, args=(), kwargs=None):
        name, kwargs = function.__name__, kwargs or {}
        if name == "__get__" and function.__self__.__name__ in ("device", "is_cuda") and on_card(args[0]):
            return CARD if function.__self__.__name__ == "device" else True
        if name in ("_parse_to", "device", "__repr__"):
            return function(*args, **kwargs)
        if name in ("numpy", "__array__") and on_card(args[0]):
            raise TypeError("can't convert cuda:0 device type tensor to numpy")
        if name == "pin_memory":
            assert not on_card(args[0]), "only tensors on the CPU can be pinned"
            return args[0]
        if name in ("cpu", "cuda"):
            return moved(args[0], name == "cuda")
        if name in ("to", "type_as"):
            tensor, *rest = args
            copy = kwargs.pop("copy", False)
            device, dtype, *_ = torch._C._nn._parse_to(*rest, **kwargs)
            like = tensors(rest) or ([] if device else [tensor])
            return moved(
                tensor.to(dtype or tensor.dtype, copy=copy), on_card(like[0]) if like else is_card(device)
            )
        if (device := kwargs.get("device")) is not None and is_card(device):
            return moved(function(*args, **kwargs | {"device": "cpu"}), True)
        given = tensors(args, kwargs)
        if name in INDEXING:
            assert on_card(args[0]) or not any(on_card(one) and one.ndim for one in tensors(args[1])), (
                "indices on cuda:0 for a tensor on the CPU"
            )
            given = tensors(args[0], args[2:] if tensors(args[1]) else ())
        there = any(map(on_card, given))
        if there and name not in MIXING and any(one.ndim and not on_card(one) for one in given):
            raise RuntimeError(f"{name}: expected all tensors on the same device, but found cuda:0 and cpu")
        result = function(*args, **kwargs)
        if there and device is not None:
            return moved(result, False)
        # An operation in place leaves its tensor where it was.
        return placed(result, True) if there and not (args and result is args[0]) else result


@contextmanager
def mock_gpu():
    """Within it, conceptkit finds a card that computes in bf16, unless `device` is cpu."""
    detect, trainer, autocast = Hardware.detect, pl.Trainer.__init__, torch.autocast.__init__
    run_thread = threading.Thread.run

    def detect_card(device="auto", precision="auto", *rest):
        if device == "cpu":
            return detect(device, precision, *rest)
        return Hardware("cuda", "bf16" if precision == "auto" else precision)

    def make_trainer(self, **options):
        if options.get("accelerator") == "cuda":
            options |= {
                "accelerator": "cpu",
                "devices": 1,
                "strategy": pl.strategies.SingleDeviceStrategy(CARD),
            }
        trainer(self, **options)

    def run_watched(self):
        with Placement():
            run_thread(self)

    with pytest.MonkeyPatch.context() as patch, Placement():
        patch.setattr(Hardware, "detect", staticmethod(detect_card))
        patch.setattr(pl.Trainer, "__init__", make_trainer)
        patch.setattr(pl.accelerators.CPUAccelerator, "setup_device", lambda *_: None)
        patch.setattr(
            torch.autocast, "__init__", lambda self, device_type, *a, **k: autocast(self, "cpu", *a, **k)
        )
        patch.setattr(torch.cuda, "current_device", lambda: 0)
        patch.setattr(torch.cuda.device, "__enter__", lambda _: None)
        patch.setattr(torch.cuda.device, "__exit__", lambda *_: None)
        patch.setattr(threading.Thread, "run", run_watched)
        yield
