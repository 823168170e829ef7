"""A trained RadPRISM model: for each image and concept, how likely, where, described how, and how sure."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from torch import Tensor

from conceptkit.core.archive.listing import gather_images
from conceptkit.core.archive.stream import encode_listed
from conceptkit.core.encoders.tokens import ImageTokens
from conceptkit.core.errors import Failure, InputError
from conceptkit.core.files import PathLike
from conceptkit.core.images.letterbox import Letterbox
from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.settings import Settings
from conceptkit.core.towers import Towers
from conceptkit.core.training.callbacks import History
from conceptkit.core.training.devices import Hardware
from conceptkit.evaluation.calibration import Calibration
from conceptkit.radprism.data.batches import pictures_of
from conceptkit.radprism.data.sides import lean
from conceptkit.radprism.module import RadPRISM
from conceptkit.radprism.network import CHUNK, Network, Readout
from conceptkit.radprism.retrieval.bank import Bank, consistency
from conceptkit.radprism.retrieval.spans import DESCRIPTIONS
from conceptkit.radprism.settings import RadPRISMSettings
from conceptkit.study.model import ImageModel, Predictions

#: The columns that every prediction has.
ANSWER = ["id", "image", "concept", "probability", "present"]
UNTRAINED = "training had no cases of one class, so this is only the base rate"


class RadPRISMCard(Settings):
    """`model.json`."""

    settings: RadPRISMSettings
    #: Of the encoders' weights, which are not stored.
    fingerprints: dict[str, str]
    #: The views it was trained on; empty where the table named none.
    views: list[str]
    calibration: dict[str, Calibration]
    history: History = []  # noqa: RUF012 - pydantic copies defaults
    synthetic: bool = False


@dataclass
class RadPRISMPredictions(Predictions):
    """What the model makes of some images."""

    readout: Readout


@dataclass
class RadPRISMModel(ImageModel):
    schema: Schema
    card: RadPRISMCard
    network: Network
    source: ImageTokens = field(repr=False)
    bank: Bank | None = field(default=None, repr=False)

    @property
    def concepts(self) -> list[str]:
        return [concept.name for concept in self.schema.visible]

    @property
    def calibration(self) -> Calibration:
        """That of the model's own answer."""
        return next(iter(self.card.calibration.values()))

    @property
    def hardware(self) -> Hardware:
        return self.source.hardware

    @property
    def synthetic(self) -> bool:
        return self.card.synthetic

    def predict_batch(
        self, images: pd.DataFrame, failures: list[Failure], preview: int | None = None
    ) -> RadPRISMPredictions | None:
        """With `preview`, the images keep a copy whose longer side is that long."""
        encoded = encode_listed(self.source, images, self.card.views, failures, preview)
        return self.predict_tokens(*encoded) if encoded else None

    def maps(self, image: PathLike) -> dict[str, np.ndarray]:
        """Each concept's map on the image's own pixels, (height, width)."""
        [evidence] = self._answers(gather_images(image).images.head(1), self.predict_batch)
        if evidence.readout.maps is None:
            raise InputError("A probe on the class token has no maps. Train the default variant.")
        letterbox = self.letterbox(*evidence.images[["width", "height"]].iloc[0])
        return dict(zip(self.concepts, map(letterbox.restore, evidence.readout.maps[0]), strict=True))

    def predict_cached(self, images: pd.DataFrame) -> Iterator[RadPRISMPredictions]:
        """RadPRISMPredictions for an `Archive`'s images, from the cache."""
        readouts = self.network.read(self.source, pictures_of(images))
        for start, readout in zip(range(0, len(images), CHUNK), readouts, strict=True):
            yield self._evidence(images.iloc[start : start + CHUNK], readout)

    def predict_tokens(self, images: pd.DataFrame, tokens: Tensor) -> RadPRISMPredictions:
        return self._evidence(images, self.network(tokens))

    def _evidence(self, images: pd.DataFrame, readout: Readout) -> RadPRISMPredictions:
        concepts = self.concepts
        columns = {name: images[name].to_numpy().repeat(len(concepts)) for name in ("id", "image")}
        columns["concept"] = np.tile(concepts, len(images))
        learnt = np.tile(self.calibration.learnt, len(images))
        for position, (output, scores) in enumerate(readout.scores.items()):
            calibration, prefix = self.card.calibration[output], f"{output}_" if position else ""
            probabilities = calibration.probabilities(scores)
            columns[f"{prefix}probability"] = probabilities.ravel()
            columns[f"{prefix}present"] = calibration.decisions(probabilities).ravel()
            if not position and readout.maps is not None:
                sizes = zip(images["width"], images["height"], readout.maps, strict=True)
                peaks = [self.letterbox(width, height).peaks(grids) for width, height, grids in sizes]
                columns["x"], columns["y"] = np.where(learnt, np.concatenate(peaks).T, np.nan)
        columns |= self._describe(readout, columns["present"], learnt)
        return RadPRISMPredictions(
            images, pd.DataFrame(columns | {"note": np.where(learnt, "", UNTRAINED)}), readout
        )

    def _describe(self, readout: Readout, present: np.ndarray, learnt: np.ndarray) -> dict[str, np.ndarray]:
        if self.bank is None or readout.embeddings is None or readout.maps is None:
            return {}
        rows = self.bank.nearest(self.concepts, readout.embeddings, lean(readout.maps), DESCRIPTIONS).ravel()
        spans = self.bank.spans.iloc[rows]
        texts, statuses = (
            np.where(learnt[:, None], spans[name].to_numpy().reshape(-1, DESCRIPTIONS), "")
            for name in ("text", "status")
        )
        columns = {"consistency": np.where(learnt, consistency(present, statuses), "uncertain")}
        for rank in range(DESCRIPTIONS):
            columns |= {f"description_{rank + 1}": texts[:, rank], f"status_{rank + 1}": statuses[:, rank]}
        return columns

    def letterbox(self, width: int, height: int) -> Letterbox:
        return Letterbox(int(width), int(height), self.card.settings.image.size)

    def save(self, run: Path) -> None:
        """Write `model/`, which can be shared, and beside it `bank/`, which holds report text."""
        ModelFolder(run / "model", "radprism", self.card.model_dump()).save(
            self.schema, self.network.state_dict()
        )
        if self.bank:
            self.bank.save(run / "bank")

    @classmethod
    def load(cls, folder: ModelFolder, towers: Towers, image_encoder: str | None = None) -> Self:
        """`image_encoder` is where the encoder lies on this machine, if not under the name it was trained by."""
        card, schema, weights = (
            RadPRISMCard.parse(folder.card, folder.path / "model.json"),
            folder.schema(),
            folder.weights(),
        )
        settings = card.settings
        towers = towers.for_model(card.fingerprints["image"])
        source = towers.image(settings.image.updated({"name": image_encoder or settings.image.name}))
        source.encoder.pretrained.require(card.fingerprints["image"])
        width = source.encoder.width
        try:
            alignment = (
                None if settings.variant == "cls" else RadPRISM(weights["alignment.prompts"], width, settings)
            )
            network = Network(alignment, len(schema.visible), width, settings)
            network.load_state_dict(weights)
        except (KeyError, RuntimeError) as error:
            raise InputError(
                f"{folder.path}: its files do not belong together. Copy the model again."
            ) from error
        bank = folder.path.parent / "bank"
        has_bank = folder.path.name == "model" and bank.is_dir()
        return cls(
            schema,
            card,
            network.to(towers.hardware.device).eval(),
            source,
            Bank.load(bank) if has_bank else None,
        )
