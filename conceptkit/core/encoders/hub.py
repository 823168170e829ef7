"""Pretrained models, by hub name or folder."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from conceptkit.core.encoders.vetting import read_config, vet_configs, vet_pickle
from conceptkit.core.errors import InputError
from conceptkit.core.files import digest, file_digest
from conceptkit.core.progress import log

_CONFIGS = ["*.json", "*.txt", "*.model", "*.jinja"]
_OTHER_RUNTIMES = ["onnx/*", "openvino/*", "original/*", "metal/*"]
# Weights in a .bin file are loaded as tensors only, and are fetched only where there are no safetensors.
_WEIGHTS = ["*.safetensors", "*pytorch_model*.bin"]


@dataclass(frozen=True)
class Pretrained:
    name: str
    folder: Path

    @classmethod
    def fetch(cls, name: str) -> Pretrained:
        """Find a model on disk, and vet it. The hub is asked only for one that is not there yet."""
        model = cls(name, _find(name, with_weights=True))
        vet_configs(model.folder, for_open_clip=model.library == "open_clip")
        if not (weights := _weight_files(model.folder)):
            raise InputError(
                f"{name}: no model weights in this folder, or only some. Name the one with all .safetensors."
            )
        for path in weights:
            if path.suffix != ".safetensors":
                vet_pickle(path)
        model.clip_text_config()
        return model

    @cached_property
    def fingerprint(self) -> str:
        """Stands for the weights, wherever they lie and whatever they are called."""
        return digest([file_digest(path) for path in _weight_files(self.folder)])

    def require(self, fingerprint: str) -> None:
        """Refuse weights other than those that a model was trained on."""
        if fingerprint != self.fingerprint:
            raise InputError(
                f"{self.name} has other weights than when the model was trained. Name a folder with the "
                "original ones by --set image_encoder=DIR or text_encoder=DIR."
            )

    @cached_property
    def recipe(self) -> dict[str, str]:
        """What decides this model's outputs, for the cache."""
        configs = sorted(path for pattern in _CONFIGS for path in self.folder.rglob(pattern))
        return {
            "model": self.name,
            "weights": self.fingerprint,
            "config": digest(list(map(file_digest, configs))),
        }

    @property
    def library(self) -> Literal["open_clip", "timm", "transformers"]:
        if self.config("open_clip_config.json"):
            return "open_clip"
        return "timm" if "architecture" in self.config("config.json") else "transformers"

    def config(self, file: str) -> dict[str, Any]:
        path = self.folder / file
        return read_config(path) if path.exists() else {}

    def clip_text_config(self) -> dict[str, Any] | None:
        """Of an open_clip model that names another for its text tower's shape: the same, naming a vetted folder."""
        text = self.config("open_clip_config.json").get("model_cfg", {}).get("text_cfg", {})
        if not text.get("hf_model_name"):
            return None
        folder = _find(text["hf_model_name"], with_weights=False)
        vet_configs(folder, for_open_clip=True)
        return text | {"hf_model_name": str(folder), "hf_model_pretrained": False}


def _weight_files(folder: Path) -> list[Path]:
    """None if some of the parts that an index lists are missing, as after an interrupted download."""
    files = next(filter(None, (sorted(folder.glob(pattern)) for pattern in _WEIGHTS)), [])
    indexes = folder.glob(f"*{files[0].suffix}.index.json") if files else ()
    listed = {name for index in indexes for name in read_config(index).get("weight_map", {}).values()}
    return files if all((folder / name).exists() for name in listed) else []


def _find(name: str, *, with_weights: bool) -> Path:
    try:
        folder = Path(name) if Path(name).is_dir() else _snapshot(name, with_weights=with_weights)
    except Exception as error:  # The hub's errors share no base class with those of its HTTP library.
        raise InputError(
            f"Model {name!r} is not a folder and could not be downloaded ({type(error).__name__}). "
            "Check the name, or copy the model to this machine and give its folder."
        ) from error
    return folder


def _snapshot(name: str, *, with_weights: bool) -> Path:
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    for config in ("config.json", "open_clip_config.json"):
        path = try_to_load_from_cache(name, config)
        if isinstance(path, str) and (not with_weights or _weight_files(Path(path).parent)):
            return Path(path).parent
    log.info("Downloading %s", name)
    # Weights come last, so that an interrupted download is not taken for a whole model.
    folder = Path(snapshot_download(name, allow_patterns=_CONFIGS, ignore_patterns=_OTHER_RUNTIMES))
    if not with_weights:
        return folder
    for weights in _WEIGHTS:
        snapshot_download(name, allow_patterns=weights, ignore_patterns=_OTHER_RUNTIMES)
        if _weight_files(folder):
            return folder
    raise FileNotFoundError(name)
