"""A trained MedCBR: predict, correct, explain, save and load."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import torch
from pydantic import Field

from conceptkit.core.archive import Archive, read_archive
from conceptkit.core.errors import InputError
from conceptkit.core.files import PathLike
from conceptkit.core.image_lists import Images, gather_images
from conceptkit.core.model_folder import ModelFolder
from conceptkit.core.progress import log
from conceptkit.core.reports import Columns
from conceptkit.core.schema import Schema
from conceptkit.core.settings import Settings
from conceptkit.core.tables import read_table
from conceptkit.core.towers import Towers
from conceptkit.core.training import History
from conceptkit.explain.explainer import Explainer
from conceptkit.explain.guideline import Guideline
from conceptkit.explain.records import DIAGNOSIS, Explanation, read_evidence
from conceptkit.explain.sources import load_guideline
from conceptkit.llm import Client
from conceptkit.medcbr.cases import with_lesions
from conceptkit.medcbr.corrections import Corrections, read_corrections
from conceptkit.medcbr.features import Featurizer, Featurizers
from conceptkit.medcbr.module import MedCBR
from conceptkit.medcbr.settings import MedCBRSettings

COLUMNS = [
    "id",
    "image",
    "concept",
    "probability",
    "present",
    "x",
    "y",
    "label",
    "contribution",
    "baseline",
    "corrected",
]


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

    def predict(self, images: Images, correct: Corrections = ()) -> pd.DataFrame:
        """The rows of `predictions.csv` for files, folders or a table. `attrs["failures"]` lists the unusable."""
        archive = self.open(gather_images(images))
        if archive.failures:
            log.warning(
                "%d images are left out; the first: %s", len(archive.failures), archive.failures[0].reason
            )
        predictions = self.score(archive.images, self.corrections(archive.images, correct))
        predictions.attrs["failures"] = tuple(archive.failures)
        return predictions

    def explain(
        self, images: Images, correct: Corrections = (), guideline: Guideline | PathLike | None = None
    ) -> list[Explanation]:
        """One verified explanation per image, by the model's own guideline or by another."""
        return self.explainer(guideline).explain(read_evidence(self.predict(images, correct)))

    def explainer(self, guideline: Guideline | PathLike | None = None) -> Explainer:
        chosen = load_guideline(guideline, self.schema, self.classes) if guideline else self.guideline
        return Explainer(self.schema, chosen, self.client)

    def open(self, listed: pd.DataFrame) -> Archive:
        """Check the images that `gather_images` lists, and find their lesions where the model needs them."""
        listed = listed.reset_index(drop=True)
        table = read_table(listed.assign(image=listed["path"]))
        archive = read_archive(table, Columns(patient="id"))
        as_given = dict(zip(table.cells("image"), listed["image"], strict=True))
        archive.images["image"] = archive.images["image"].map(as_given)
        archive.failures[:] = [one._replace(image=as_given[one.image]) for one in archive.failures]
        return self.locate(archive)

    def locate(self, archive: Archive) -> Archive:
        if not self.featurizer.crops_lesions:
            return archive
        archive = with_lesions(archive)
        if self.card.outlined and (
            boxes := sum(not lesion.is_outlined for lesion in archive.images["lesion"])
        ):
            log.warning(
                "%d lesions have only a box, so their outline is taken as average. Masks do better.", boxes
            )
        return archive

    def corrections(self, images: pd.DataFrame, correct: Corrections) -> pd.DataFrame:
        corrections = read_corrections(correct, images["id"], self.concepts)
        if correct and not self.is_correctable:
            log.warning("This model's diagnosis bypasses its concepts, so corrections leave it as it is.")
        return corrections

    @torch.no_grad()
    def score(self, images: pd.DataFrame, corrections: pd.DataFrame | None = None) -> pd.DataFrame:
        """Predictions for rows of an archive's `images`; `corrections` has one row for each."""
        names = [leaf.name for leaf in self.schema.visible]
        given = pd.DataFrame(index=images.index) if corrections is None else corrections
        fixed = torch.tensor(given.reindex(columns=names).to_numpy(), dtype=torch.float32)
        concepts, terms = self.module(self.featurizer.features(images), fixed)
        shares = terms.logits.double().softmax(dim=1)
        chosen, runner_up = shares.topk(2).indices.T
        # Log-odds are those of the positive class, or else of the chosen class over the runner-up.
        own, other = (
            (torch.ones_like(chosen), torch.zeros_like(chosen))
            if len(self.classes) == 2
            else (chosen, runner_up)
        )
        contrast = torch.eye(len(self.classes))[own] - torch.eye(len(self.classes))[other]
        learnt, is_sum = self.module.learnt, self.settings.head.diagnosis != "image"
        count, width = len(images), int(learnt.sum())
        per_concept = {
            "concept": np.tile(self.concepts, count),
            "probability": concepts[:, learnt].flatten().double(),
            "present": concepts[:, learnt].flatten() >= 0.5,
            "corrected": fixed[:, learnt].flatten().isfinite(),
            "contribution": (terms.contributions[:, learnt] @ contrast[..., None]).flatten().double()
            if is_sum
            else np.nan,
        }
        per_image = {
            "concept": DIAGNOSIS,
            "probability": shares[range(count), own],
            "present": chosen == own,
            "corrected": False,
            "label": np.array(self.classes)[chosen.numpy()],
            "contribution": (terms.residual * contrast).sum(dim=1).double(),
            "baseline": (contrast @ terms.baseline).double(),
        }
        named = images[["id", "image"]].reset_index(drop=True)
        parts = [
            named.assign(**_plain(per_image)),
            named.loc[named.index.repeat(width)].assign(**_plain(per_concept)),
        ]
        rows = pd.concat(parts[: 1 + bool(width)]).sort_index(kind="stable")
        return rows.reindex(columns=COLUMNS).reset_index(drop=True)

    def weights(self) -> pd.Series:
        """By concept: what its presence adds to the log-odds of the last class over the first."""
        weights = (self.module.sharpness[1] * self.module.diagnosis.weights()).detach()[self.module.learnt]
        return pd.Series((weights[:, -1] - weights[:, 0]).numpy(), self.concepts)

    def save(self, path: PathLike) -> None:
        ModelFolder(Path(path), "medcbr", self.card.model_dump()).save(self.schema, self.module.state_dict())
        self.guideline.save(Path(path) / "guideline.yaml")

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


def _plain(columns: dict[str, object]) -> dict[str, object]:
    return {
        name: value.numpy() if isinstance(value, torch.Tensor) else value for name, value in columns.items()
    }
