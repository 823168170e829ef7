"""A trained model on disk: JSON, YAML and safetensors, so loading runs no code. It holds no report text."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.files import PathLike, write_json
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.tables import read_table

if TYPE_CHECKING:
    from torch import Tensor

FORMAT_VERSION = 2


class ModelFolder(NamedTuple):
    """The folder `model/` of a run, with what its `model.json` says."""

    path: Path
    method: str
    #: The method's own settings, thresholds and preprocessing.
    card: dict[str, Any]
    #: The concepts in the order of the weights. Format 1 does not name them.
    concepts: list[str] | None = None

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
        return cls(path.resolve(), method, card, card.pop("weights_by_concept", None))

    def save(self, schema: Schema, weights: Mapping[str, Tensor]) -> None:
        from safetensors.torch import save

        self.path.mkdir(parents=True)
        schema.save(self.path / "schema.yaml")
        tensors = {name: weight.detach().cpu().contiguous() for name, weight in weights.items()}
        (self.path / "weights.safetensors").write_bytes(save(tensors))
        names = [concept.name for concept in schema.visible]
        head = {"format_version": FORMAT_VERSION, "method": self.method, "weights_by_concept": names}
        write_json(self.path / "model.json", head | self.card)

    def schema(self) -> Schema:
        """The model's schema, with its concepts in the order of the weights however the file was edited."""
        schema = Schema.load(self.path / "schema.yaml")
        if self.concepts is None or self.concepts == [concept.name for concept in schema.visible]:
            return schema
        schema = schema.model_copy(update={"concepts": _in_order(schema.concepts, self.concepts)})
        if (names := [concept.name for concept in schema.visible]) != self.concepts:
            changed = ", ".join(sorted(set(names) ^ set(self.concepts))) or "the groups"
            raise InputError(
                f"{self.path / 'schema.yaml'}: is not what the model was trained with (changed: {changed}). "
                "Undo the edit, or train again."
            )
        return schema

    def training_images(self) -> pd.DataFrame | None:
        """The rows of the run's `splits.csv` that it was trained or calibrated on. None for a lone folder."""
        splits = self.path.parent / "splits.csv"
        return read_table(splits).unescaped().frame.query("split != 'test'") if splits.is_file() else None

    def weights(self) -> dict[str, Tensor]:
        from safetensors import SafetensorError
        from safetensors.torch import load_file

        try:
            return load_file(self.path / "weights.safetensors")
        except (OSError, SafetensorError) as error:
            raise InputError(
                f"{self.path}: weights.safetensors is missing or damaged. Copy it again."
            ) from error


def _in_order(nodes: list[Concept], names: list[str]) -> list[Concept]:
    """A tree with each node's children sorted by where their first leaf stands in `names`."""

    def place(node: Concept) -> int:
        own = names.index(node.name) if node.name in names else len(names)
        return min(map(place, node.concepts), default=own)

    ordered = sorted(nodes, key=place)
    return [node.model_copy(update={"concepts": _in_order(node.concepts, names)}) for node in ordered]
