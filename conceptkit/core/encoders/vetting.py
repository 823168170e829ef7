"""Refuses a pretrained model whose files would have a library run code or fetch something else.

The libraries guard against most of this too, but differently in each release, and some merely ask.
"""

import json
import pickle
from collections.abc import Callable, Iterator
from pathlib import Path, PureWindowsPath
from typing import Any

from conceptkit.core.errors import InputError

#: Keys of a configuration, at any depth, and which of their values are refused.
_REFUSED: dict[str, Callable[[Any], object]] = {
    # The model's own Python.
    "auto_map": bool,
    "trust_remote_code": bool,
    "weights_only": lambda value: not value,
    # Compiled kernels from the hub.
    "attn_implementation": lambda value: "/" in str(value),
    "experts_implementation": lambda value: "/" in str(value),
    "use_kernels": bool,
    "kernel_config": bool,
    # Other repositories and downloads.
    "base_model_name_or_path": bool,
    "tokenizer_name_or_path": bool,
    "timm_model_name": lambda value: ":" in str(value),
    "reduction_mask": lambda value: value == "syntax",
}


def vet_configs(folder: Path, *, for_open_clip: bool) -> None:
    """Classes of a model's own may be named, and are ignored, where transformers has the architecture itself.

    Not so `for_open_clip`, which cannot be told to ignore them.
    """
    for path in sorted([*folder.rglob("*config*.json"), *folder.rglob("modules.json")]):
        for key, value in _entries(read_config(path)):
            if key == "auto_map" and not for_open_clip and _is_built_in(folder):
                continue
            if _is_refused(path.name, key.lstrip("_").removesuffix("_internal"), value):
                raise InputError(
                    f"{path}: key {key!r} would run or fetch something beyond the model's weights, which "
                    "conceptkit never does. Use another model or, if this one works without it, a copy "
                    "without that key."
                )


def vet_pickle(path: Path) -> None:
    """Refuse a weights file that holds anything but tensors."""
    import torch

    try:
        torch.load(path, map_location="meta", weights_only=True)
    except pickle.UnpicklingError, RuntimeError, EOFError:
        # Torch's own message advises loading it unchecked.
        raise InputError(
            f"{path}: is damaged or holds more than tensors, so it is not loaded. Get the model as .safetensors."
        ) from None


def read_config(path: Path) -> Any:
    """A model's JSON file, with a clear error if it is damaged."""
    try:
        return json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid JSON. Copy the model again.") from error


def _is_built_in(folder: Path) -> bool:
    from transformers import CONFIG_MAPPING

    path = folder / "config.json"
    return path.is_file() and read_config(path).get("model_type") in CONFIG_MAPPING


def _is_refused(file: str, key: str, value: Any) -> bool:
    if file == "modules.json" and key == "type":
        return not str(value).startswith("sentence_transformers.")
    if file == "modules.json" and key == "path":
        path = PureWindowsPath(str(value))  # It takes both kinds of slash.
        return bool(path.anchor) or ".." in path.parts
    return key in _REFUSED and bool(_REFUSED[key](value))


def _entries(config: Any) -> Iterator[tuple[str, Any]]:
    pending = [config]
    for node in pending:
        if isinstance(node, dict):
            yield from node.items()
        if isinstance(node, dict | list):
            pending.extend(node.values() if isinstance(node, dict) else node)
