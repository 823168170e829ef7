"""A trained MedCBR: predict, correct, explain, save and load."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

import pandas as pd
import torch
from pydantic import Field
from torch import Tensor

from conceptkit.core.archive.facts import Facts, inspect_images
from conceptkit.core.archive.listing import Images, gather_images
from conceptkit.core.cache import Cache
from conceptkit.core.errors import Failure, InputError
from conceptkit.core.files import PathLike
from conceptkit.core.progress import log
from conceptkit.core.reports import Columns
from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.settings import Settings
from conceptkit.core.tables import Table
from conceptkit.core.tables.cells import as_text
from conceptkit.core.towers import Towers
from conceptkit.core.training.callbacks import History
from conceptkit.core.training.devices import Hardware
from conceptkit.explain.explainer import Explainer
from conceptkit.explain.guideline import Guideline
from conceptkit.explain.records import Explanation, read_evidence
from conceptkit.explain.sources import load_guideline
from conceptkit.llm import Client
from conceptkit.medcbr.answers import Answers, Corrections, read_corrections
from conceptkit.medcbr.data.features import Featurizer, Featurizers
from conceptkit.medcbr.data.tables import add_lesions, locations
from conceptkit.medcbr.module import MedCBR
from conceptkit.medcbr.settings import MedCBRSettings
from conceptkit.study.model import ImageModel, Predictions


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
class MedCBRModel(ImageModel):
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

    @property
    def hardware(self) -> Hardware:
        return self.featurizer.tokens.hardware

    @property
    def synthetic(self) -> bool:
        return self.card.synthetic

    def predict(self, images: Images, id_column: str = "id", *, correct: Corrections = ()) -> pd.DataFrame:
        """The rows of `predictions.csv`, with the concepts in `correct` overruled."""
        listed = gather_images(images, Columns(id=id_column)).images
        predict = partial(self.predict_batch, corrections=self.corrections(listed, correct))
        return pd.concat([part.predictions for part in self._answers(listed, predict)], ignore_index=True)

    def explain(
        self, images: Images, correct: Corrections = (), guideline: Guideline | PathLike | None = None
    ) -> list[Explanation]:
        """One verified explanation per image, by the model's own guideline or by another."""
        return self.explainer(guideline).explain(read_evidence(self.predict(images, correct=correct)))

    def explainer(
        self, guideline: Guideline | PathLike | None = None, client: Client | None = None
    ) -> Explainer:
        chosen = load_guideline(guideline, self.schema, self.classes) if guideline else self.guideline
        return Explainer(self.schema, chosen, client or self.client)

    def corrections(self, images: pd.DataFrame, correct: Corrections) -> pd.DataFrame:
        """For each of `images` and each concept: 1 or 0 where `correct` overrules it, or else NaN."""
        if correct and not self.is_correctable:
            log.warning("This model's diagnosis bypasses its concepts, so corrections leave it as it is.")
        return read_corrections(correct, images["id"], self.concepts)

    def predict_batch(
        self, images: pd.DataFrame, failures: list[Failure], corrections: pd.DataFrame | None = None
    ) -> Predictions | None:
        """`corrections` are those of at least these images, under the same index."""
        if (located := self.locate(images, failures)).empty:
            return None
        given = pd.DataFrame(index=located.index) if corrections is None else corrections.loc[located.index]
        return Predictions(located, self._rows(located, self.featurizer.compute(located), given))

    def locate(self, images: pd.DataFrame, failures: list[Failure]) -> pd.DataFrame:
        """The readable ones of some listed images, with the lesions that the model needs."""
        outcomes = pd.Series(inspect_images(images["path"].tolist(), Cache()), images.index, object)
        failed = outcomes.map(lambda outcome: isinstance(outcome, str)).astype(bool)
        failures += map(Failure, images["id"][failed], images["image"][failed], outcomes[failed], strict=True)
        facts = pd.DataFrame(outcomes[~failed].tolist(), images.index[~failed], Facts._fields)
        readable = images.loc[~failed, ["id", "image", "path"]].join(facts)
        if not self.featurizer.crops_lesions:
            return readable
        located = add_lesions(readable, locations(Table(as_text(images).set_axis(images.index))), failures)
        if self.card.outlined and (boxes := sum(not lesion.is_outlined for lesion in located["lesion"])):
            log.warning(
                "%d lesions have only a box, so their outline is taken as average. Masks do better.", boxes
            )
        return located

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
        featurizer = Featurizers(towers.for_model(card.fingerprint)).get(settings)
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
