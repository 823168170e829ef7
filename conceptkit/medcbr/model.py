"""A trained MedCBR: predict, correct, explain, save and load."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import pandas as pd
import torch
from pydantic import Field
from torch import Tensor

from conceptkit.core.archive import Archive, read_archive
from conceptkit.core.archive.listing import Images, gather_images
from conceptkit.core.archive.stream import all_predictions
from conceptkit.core.errors import Failure, InputError
from conceptkit.core.files import PathLike
from conceptkit.core.progress import log, track
from conceptkit.core.reports import Columns
from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.settings import Settings
from conceptkit.core.tables import read_table
from conceptkit.core.towers import Towers
from conceptkit.core.training import ranks
from conceptkit.core.training.loop import History
from conceptkit.explain.explainer import Explainer
from conceptkit.explain.guideline import Guideline
from conceptkit.explain.records import Explanation, read_evidence
from conceptkit.explain.sources import load_guideline
from conceptkit.llm import Client
from conceptkit.medcbr.answers import Answers
from conceptkit.medcbr.cases import stream_lesions
from conceptkit.medcbr.corrections import Corrections, read_corrections
from conceptkit.medcbr.features import CHUNK, Featurizer, Featurizers
from conceptkit.medcbr.module import MedCBR
from conceptkit.medcbr.settings import MedCBRSettings


class Card(Settings):
    """`model.json`."""

    settings: MedCBRSettings
    #: Of the pretrained image encoder's weights.
    fingerprint: str
    #: Of two, the last is the one that `probability` refers to.
    classes: list[str]
    text_width: int
    #: Whether it was trained on masks.
    outlined: bool
    history: History = Field(default_factory=list)
    synthetic: bool = False


@dataclass(repr=False, eq=False)
class MedCBRModel:
    """
    model = conceptkit.load("runs/mine")
    model.predict("lesions.csv", correct={"spiculated": "absent"})
    model.explain("lesions.csv")[0].narrative
    """

    schema: Schema
    guideline: Guideline
    card: Card
    module: MedCBR
    featurizer: Featurizer
    client: Client | None = None

    @property
    def settings(self) -> MedCBRSettings:
        return self.card.settings

    @property
    def classes(self) -> list[str]:
        return self.card.classes

    @property
    def concepts(self) -> list[str]:
        """Those that it predicts: the schema's, less any that training saw in one state only."""
        return [
            leaf.name for leaf, learnt in zip(self.schema.visible, self.module.learnt, strict=True) if learnt
        ]

    @property
    def is_correctable(self) -> bool:
        """Whether the diagnosis follows a corrected concept."""
        return (
            bool(self.concepts) and self.settings.head.diagnosis != "image" and not self.module.reads_scores
        )

    def predict(self, images: Images, correct: Corrections = (), id_column: str = "id") -> pd.DataFrame:
        """The rows of `predictions.csv` for files, folders or a table. `attrs["failures"]` lists the unusable."""
        with ranks.alone():
            archive = check_images(gather_images(images, Columns(id=id_column)))
            failures = list(archive.failures)
            return all_predictions((rows for _, rows in self.stream(archive, failures, correct)), failures)

    def explain(
        self, images: Images, correct: Corrections = (), guideline: Guideline | PathLike | None = None
    ) -> list[Explanation]:
        """One verified explanation per image, by the model's own guideline or by another."""
        with ranks.alone():
            return self.explainer(guideline).explain(read_evidence(self.predict(images, correct)))

    def explainer(self, guideline: Guideline | PathLike | None = None) -> Explainer:
        chosen = load_guideline(guideline, self.schema, self.classes) if guideline else self.guideline
        return Explainer(self.schema, chosen, self.client)

    def stream(
        self, archive: Archive, failures: list[Failure], correct: Corrections = ()
    ) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
        """Chunks of `locate`'s images with their predictions. Nothing is kept, so that memory stays flat."""
        corrections = read_corrections(correct, archive.images["id"], self.concepts)
        if correct and not self.is_correctable:
            log.warning("This model's diagnosis bypasses its concepts, so corrections leave it as it is.")
        size = CHUNK * ranks.count()
        for images in track(self.locate(archive, failures, size), "Predicting", -(-len(archive) // size)):
            yield images, self._rows(images, self.featurizer.compute(images), corrections.loc[images.index])

    def locate(self, archive: Archive, failures: list[Failure], size: int) -> Iterator[pd.DataFrame]:
        """The images, `size` at a time, with the lesions that the model needs. The rest go to `failures`."""
        if not self.featurizer.crops_lesions:
            yield from (archive.images[start : start + size] for start in range(0, len(archive), size))
            return
        boxes = 0
        for images in stream_lesions(archive, failures, size):
            boxes += sum(not lesion.is_outlined for lesion in images["lesion"])
            yield images
        if boxes and self.card.outlined:
            log.warning(
                "%d lesions have only a box, so their outline is taken as average. Masks do better.", boxes
            )

    def score(self, images: pd.DataFrame, corrections: pd.DataFrame | None = None) -> pd.DataFrame:
        """Predictions for `locate`'s images, whose features are kept; `corrections` has one row for each."""
        given = pd.DataFrame(index=images.index) if corrections is None else corrections
        return self._rows(images, self.featurizer.features(images), given)

    @torch.no_grad()
    def _rows(self, images: pd.DataFrame, features: Tensor, corrections: pd.DataFrame) -> pd.DataFrame:
        names, learnt = [leaf.name for leaf in self.schema.visible], self.module.learnt
        fixed = torch.tensor(corrections.reindex(columns=names).to_numpy(), dtype=torch.float32)
        probabilities, terms = self.module(features, fixed)
        contributions = None if self.settings.head.diagnosis == "image" else terms.contributions[:, learnt]
        answers = Answers(terms, probabilities[:, learnt], fixed[:, learnt].isfinite(), contributions)
        return answers.rows(images, self.concepts, self.classes)

    def weights(self) -> pd.Series:
        """By concept: what its presence adds to the log-odds of the last class over the first."""
        weights = (self.module.sharpness[1] * self.module.diagnosis.weights()).detach()[self.module.learnt]
        return pd.Series((weights[:, -1] - weights[:, 0]).numpy(), self.concepts)

    def save(self, run: Path) -> None:
        """Write `model/`, which can be shared."""
        ModelFolder(run / "model", "medcbr", self.card.model_dump()).save(
            self.schema, self.module.state_dict()
        )
        self.guideline.save(run / "model/guideline.yaml")

    @classmethod
    def load(
        cls,
        folder: ModelFolder,
        towers: Towers,
        client: Client | None = None,
        image_encoder: str | None = None,
    ) -> Self:
        """`image_encoder` is where the pretrained encoder lies now, if it has moved."""
        card, schema = Card.parse(folder.card, folder.path / "model.json"), folder.schema()
        settings = card.settings.updated({"image.name": image_encoder} if image_encoder else {})
        featurizer = Featurizers(towers).get(settings)
        featurizer.tokens.encoder.pretrained.require(card.fingerprint)
        tower = featurizer.tokens.encoder if settings.image.tune else None
        module = MedCBR(
            settings, featurizer.width, len(schema.visible), len(card.classes), card.text_width, tower
        )
        try:
            module.load_state_dict(folder.weights())
        except RuntimeError as error:
            raise InputError(
                f"{folder.path}: its files do not belong together. Copy the model again."
            ) from error
        guideline = load_guideline(folder.path / "guideline.yaml", schema, card.classes)
        return cls(schema, guideline, card, module.eval(), featurizer, client)


def check_images(listed: pd.DataFrame) -> Archive:
    """Open the images that `gather_images` lists. They keep the names that the user gave."""
    listed = listed.reset_index(drop=True)
    table = read_table(listed.assign(image=listed["path"]))
    archive = read_archive(table, Columns(patient="id"))
    as_given = dict(zip(table.cells("image"), listed["image"], strict=True))
    return Archive(
        table,
        archive.images.assign(image=archive.images["image"].map(as_given)),
        [one._replace(image=as_given[one.image]) for one in archive.failures],
    )
