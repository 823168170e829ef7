"""A trained model on disk: JSON, YAML and safetensors, so loading runs no code. It holds no report text."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from conceptkit.core.errors import InputError
from conceptkit.core.files import PathLike, write_json
from conceptkit.core.schema.concepts import Schema

if TYPE_CHECKING:
    from torch import Tensor

FORMAT_VERSION = 1


class ModelFolder(NamedTuple):
    path: Path
    method: str
    #: The method's own settings, thresholds and preprocessing.
    card: dict[str, Any]

    @staticmethod
    def find(run: PathLike) -> Path | None:
        """The model folder, given itself or the run that holds it."""
        return next(
            (path for path in (Path(run), Path(run) / "model") if (path / "model.json").is_file()), None
        )

    @classmethod
    def open(cls, run: PathLike) -> ModelFolder:
        path = cls.find(run)
        if path is None:
            raise InputError(f"{run}: holds no trained model. Name the --out folder of `conceptkit train`.")
        try:
            card = json.loads((path / "model.json").read_bytes())
            version, method = int(card.pop("format_version")), card.pop("method")
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{path / 'model.json'}: the file is damaged. Copy the model again.") from error
        if version > FORMAT_VERSION:
            raise InputError(
                f"{path}: format {version} is newer than this release reads. Upgrade conceptkit."
            )
        return cls(path.resolve(), method, card)

    def save(self, schema: Schema, weights: Mapping[str, Tensor]) -> None:
        from safetensors.torch import save

        self.path.mkdir(parents=True)
        schema.save(self.path / "schema.yaml")
        tensors = {name: weight.detach().cpu().contiguous() for name, weight in weights.items()}
        (self.path / "weights.safetensors").write_bytes(save(tensors))
        write_json(
            self.path / "model.json", {"format_version": FORMAT_VERSION, "method": self.method} | self.card
        )

    def schema(self) -> Schema:
        return Schema.load(self.path / "schema.yaml")

    def weights(self) -> dict[str, Tensor]:
        from safetensors import SafetensorError
        from safetensors.torch import load_file

        try:
            return load_file(self.path / "weights.safetensors")
        except (OSError, SafetensorError) as error:
            raise InputError(
                f"{self.path}: weights.safetensors is missing or damaged. Copy it again."
            ) from error
