"""Pretrained models, by hub name or folder."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from conceptkit.core.encoders.vetting import read_config, vet_configs, vet_pickle
from conceptkit.core.errors import InputError
from conceptkit.core.files import digest, file_digest
from conceptkit.core.progress import log

_CONFIGS = ["*.json", "*.txt", "*.model", "*.jinja"]
_SECONDS_IN_A_DAY = 86_400
_OTHER_RUNTIMES = ["onnx/*", "openvino/*", "original/*", "metal/*"]
# Weights in a .bin file are loaded as tensors only, and are fetched only where there are no safetensors.
_WEIGHTS = ["*.safetensors", "*pytorch_model*.bin"]
# A folder may hold the same model for open_clip and for transformers.
_OPEN_CLIP_WEIGHTS = ["open_clip*.safetensors", "open_clip*.bin", *_WEIGHTS]

#: Files that transformers and sentence-transformers do without, by falling back on other preprocessing.
PREPROCESSOR, SENTENCE_MODULES = "preprocessor_config.json", "modules.json"
IMAGENET_MEAN, IMAGENET_STD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


@dataclass(frozen=True)
class Pretrained:
    """A model's folder on this machine, and the name that it was asked for by."""

    name: str
    folder: Path

    @classmethod
    def fetch(cls, name: str, expected: str | None = None) -> Pretrained:
        """Find a model on disk, and vet it.

        The hub is asked only for a model that is not there yet, or that lacks the file `expected`.
        """
        model = cls(name, _find(name, with_weights=True))
        if expected and model.library == "transformers" and not Path(name).is_dir():
            _complete(name, model.folder, expected)
        vet_configs(model.folder, for_open_clip=model.library == "open_clip")
        if not model.weights:
            raise InputError(
                f"{name}: no model weights in this folder, or only some. Name the one with all .safetensors."
            )
        for path in model.weights:
            if path.suffix != ".safetensors":
                vet_pickle(path)
        model.clip_text_config()
        return model

    @property
    def weights(self) -> list[Path]:
        """The files that are loaded."""
        return _weight_files(self.folder, _weight_patterns(self.folder))

    @property
    def statistics(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        """The pixels' mean and deviation that a model saved by transformers expects."""
        stated = self.config(PREPROCESSOR)
        return stated.get("image_mean", IMAGENET_MEAN), stated.get("image_std", IMAGENET_STD)

    @cached_property
    def fingerprint(self) -> str:
        """Stands for the weights and, after a dash, the preprocessing, wherever they lie."""
        pooling = [read_config(path) for path in sorted(self.folder.glob("*Pooling/config.json"))]
        return f"{digest(list(map(file_digest, self.weights)))}-{digest([self.statistics, pooling])[:8]}"

    def require(self, fingerprint: str) -> None:
        """Refuse weights or preprocessing other than those that a model was trained on."""
        if is_first_release(fingerprint):
            own = digest(list(map(file_digest, _weight_files(self.folder, _WEIGHTS))))
        else:
            own = self.fingerprint
        if fingerprint != own:
            what = "preprocessing" if fingerprint[:32] == own[:32] else "weights"
            raise InputError(
                f"{self.name} has other {what} than when the model was trained. Name a folder with all the "
                "original files by --set image_encoder=DIR or text_encoder=DIR."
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
        """The library that saved the model, and so must load it."""
        if self.config("open_clip_config.json"):
            return "open_clip"
        return "timm" if "architecture" in self.config("config.json") else "transformers"

    def config(self, file: str) -> dict[str, Any]:
        """One of the model's JSON files, or nothing if it has none of that name."""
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


def is_first_release(fingerprint: str) -> bool:
    """Whether release 0.1 stored it. That hashed the weights alone."""
    return "-" not in fingerprint


def _weight_patterns(folder: Path) -> list[str]:
    return _OPEN_CLIP_WEIGHTS if (folder / "open_clip_config.json").exists() else _WEIGHTS


def _weight_files(folder: Path, patterns: list[str]) -> list[Path]:
    """None if some of the parts that an index lists are missing, as after an interrupted download."""
    files = next(filter(None, (sorted(folder.glob(pattern)) for pattern in patterns)), [])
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


def _hub() -> Any:
    import huggingface_hub as hub
    from huggingface_hub import constants

    # Behind a mirror this is often set to decades, which overflows the system call that waits for a connection.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _SECONDS_IN_A_DAY)
    return hub


def _snapshot(name: str, *, with_weights: bool) -> Path:
    hub = _hub()
    for config in ("config.json", "open_clip_config.json"):
        path = hub.try_to_load_from_cache(name, config)
        if isinstance(path, str) and (not with_weights or Pretrained(name, Path(path).parent).weights):
            return Path(path).parent
    log.info("Downloading %s", name)
    # Weights come last, so that an interrupted download is not taken for a whole model.
    folder = Path(hub.snapshot_download(name, allow_patterns=_CONFIGS, ignore_patterns=_OTHER_RUNTIMES))
    if not with_weights:
        return folder
    for weights in _weight_patterns(folder):
        hub.snapshot_download(name, allow_patterns=weights, ignore_patterns=_OTHER_RUNTIMES)
        if Pretrained(name, folder).weights:
            return folder
    raise FileNotFoundError(name)


def _complete(name: str, snapshot: Path, expected: str) -> None:
    """Another program may have fetched only the files that it needed."""
    hub = _hub()
    # The hub's cache also remembers which files a model does not have.
    if hub.try_to_load_from_cache(name, expected) is not None:
        return
    try:
        with suppress(hub.errors.RemoteEntryNotFoundError):
            hub.hf_hub_download(name, expected, revision=snapshot.name)
            hub.snapshot_download(
                name, revision=snapshot.name, allow_patterns=_CONFIGS, ignore_patterns=_OTHER_RUNTIMES
            )
    except Exception as error:
        raise InputError(
            f"The copy of {name} on this machine lacks {expected}, which could not be downloaded "
            f"({type(error).__name__}). Copy the whole model here or, if it has no such file, name the "
            f"folder {snapshot}."
        ) from error
