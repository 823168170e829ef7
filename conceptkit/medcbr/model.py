"""A trained MedCBR: predict, correct, explain, save and load."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
import torch
from pydantic import Field, field_validator
from torch import Tensor

from conceptkit.core.archive.listing import Images, gather_images
from conceptkit.core.errors import Failure, InputError
from conceptkit.core.files import PathLike
from conceptkit.core.progress import log
from conceptkit.core.reports import Columns
from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.settings import Settings
from conceptkit.core.towers import Towers
from conceptkit.core.training.devices import Hardware
from conceptkit.evaluation.decisions import DecisionRule, OperatingPoint
from conceptkit.evaluation.registry import Array
from conceptkit.explain.explainer import Explainer
from conceptkit.explain.guideline import Guideline
from conceptkit.explain.records import DIAGNOSIS, Explanation, read_evidence
from conceptkit.explain.sources import load_guideline
from conceptkit.llm import Client
from conceptkit.medcbr.answers import Corrections, NetworkOutput, answer_rows, read_corrections
from conceptkit.medcbr.data.features import Featurizer, Featurizers
from conceptkit.medcbr.nn.network import MedCBRNetwork
from conceptkit.medcbr.settings import MedCBRSettings
from conceptkit.study.export import Exportable
from conceptkit.study.familiarity import Features
from conceptkit.study.model import ImageModel, Predictions


class MedCBRCard(Settings):
    """`model.json`."""

    settings: MedCBRSettings
    #: Of the pretrained image encoder's weights.
    fingerprint: str
    #: Of two, the last is the one that `probability` refers to.
    classes: list[str]
    text_width: int
    #: Whether it was trained on masks.
    outlined: bool
    #: For each concept and the diagnosis. There are none under fixed thresholds, or in a model of format 1.
    rules: dict[str, DecisionRule] = Field(default_factory=dict)
    history: list[dict[str, float]] = Field(default_factory=list)
    synthetic: bool = False

    @field_validator("settings", mode="before")
    @classmethod
    def _from_format_1(cls, settings: Any) -> Any:
        if isinstance(settings, dict) and isinstance(schedule := settings.get("schedule"), dict):
            return (
                {key: value for key, value in settings.items() if key != "schedule"}
                | schedule
                | {"focus": None}
            )
        return settings


@dataclass(repr=False, eq=False)
class MedCBRModel(ImageModel):
    """A trained MedCBR, as `conceptkit.train` and `conceptkit.load` return it.

    Example::

        model = conceptkit.load("runs/mine")
        model.predict("lesions.csv", correct={"spiculated": "absent"})
        model.explain("lesions.csv")[0].narrative
    """

    guideline: Guideline
    card: MedCBRCard
    network: MedCBRNetwork
    featurizer: Featurizer
    client: Client | None = None
    point: OperatingPoint = field(default_factory=OperatingPoint)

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
            leaf.name for leaf, learnt in zip(self.schema.visible, self.network.learnt, strict=True) if learnt
        ]

    @property
    def is_correctable(self) -> bool:
        """Whether the diagnosis follows a corrected concept."""
        return (
            bool(self.concepts) and self.settings.head.diagnosis != "image" and not self.network.reads_scores
        )

    @property
    def follows_guideline(self) -> bool:
        """Whether suspicious findings raise the diagnosis to the least risk that the guideline allows."""
        return self.settings.head.guided and self.is_correctable and self._is_graded

    @property
    def hardware(self) -> Hardware:
        return self.featurizer.tokens.hardware

    @property
    def synthetic(self) -> bool:
        return self.card.synthetic

    @cached_property
    def rules(self) -> dict[str, DecisionRule]:
        """How probabilities become statuses, for the diagnosis and each of the schema's concepts."""
        names = [leaf.name for leaf in self.schema.visible]
        fixed = {DIAGNOSIS: self._fixed_diagnosis_rule()} | dict.fromkeys(names, DecisionRule(screening=0.5))
        untrained = dict.fromkeys(
            set(names) - set(self.concepts), DecisionRule(screening=0.5, skill="untrained")
        )
        rules, point = fixed | self.card.rules | untrained, self.point
        if isinstance(point.prevalence, float):  # No one share could be meant for every concept.
            point = point.updated({"prevalence": {DIAGNOSIS: point.prevalence}})
        if len(self.classes) > 2:
            if any(
                isinstance(one, dict) and DIAGNOSIS in one for one in (point.prevalence, point.sensitivity)
            ):
                raise InputError("`sensitivity` and `prevalence` can move only a diagnosis of two classes.")
            return {DIAGNOSIS: rules.pop(DIAGNOSIS)} | point.apply(rules)
        return point.apply(rules)

    def at(self, point: OperatingPoint) -> Self:
        """The same model at another sensitivity or prevalence. A single prevalence is that of the diagnosis."""
        moved = replace(self, point=point)
        moved.rules  # noqa: B018 - a wrong point is refused now
        return moved

    def under(self, guideline: Guideline | PathLike | None) -> Self:
        """The same model, held to another guideline if one is given."""
        if not guideline:
            return self
        return replace(self, guideline=load_guideline(guideline, self.schema, self.classes))

    def predict(self, images: Images, id_column: str = "id", *, correct: Corrections = ()) -> pd.DataFrame:
        """The rows of `predictions.csv`, one set per image, with the concepts in `correct` overruled."""
        parts = self._predict(images, id_column, correct)
        return pd.concat([part.predictions for part in parts], ignore_index=True)

    def predict_examinations(
        self, images: Images, id_column: str = "id", *, correct: Corrections = ()
    ) -> pd.DataFrame:
        """The rows of `examinations.csv`: as `predict`, with the views of each id fused."""
        parts = self._predict(images, id_column, correct)
        return pd.concat([part.examinations for part in parts], ignore_index=True)

    def explain(
        self, images: Images, correct: Corrections = (), guideline: Guideline | PathLike | None = None
    ) -> list[Explanation]:
        """One verified explanation per examination, by the model's own guideline or by another."""
        model = self.under(guideline)
        return model.explainer().explain(read_evidence(model.predict_examinations(images, correct=correct)))

    def explainer(self, client: Client | None = None) -> Explainer:
        """What words this model's answers, with its own language model unless another is given."""
        return Explainer(self.schema, self.guideline, client or self.client)

    def corrections(self, images: pd.DataFrame, correct: Corrections) -> pd.DataFrame:
        """For each of `images` and each concept: 1 or 0 where `correct` overrules it, or else NaN."""
        if correct and not self.is_correctable:
            log.warning("This model's diagnosis bypasses its concepts, so corrections leave it as it is.")
        return read_corrections(correct, images["id"], self.concepts)

    def predict_batch(
        self, images: pd.DataFrame, failures: list[Failure], corrections: pd.DataFrame | None = None
    ) -> Predictions | None:
        """`corrections` are those of at least these images, under the same index."""
        if (described := self.describe(images, failures)) is None:
            return None
        usable, features = described
        if (kept := self.familiar(usable, self._pooled(features), failures)).empty:
            return None
        given = None if corrections is None else corrections.loc[kept.index]
        return self.answer(kept, features[torch.tensor(usable.index.isin(kept.index))], given)

    def features(self, images: pd.DataFrame) -> Features:
        return self._pooled(self.featurizer.features(images))

    def _pooled(self, features: Tensor) -> Features:
        """Without the measurements, which a lesion may lack."""
        return features[:, : self.featurizer.width - self.featurizer.measured].numpy()

    def describe(self, images: pd.DataFrame, failures: list[Failure]) -> tuple[pd.DataFrame, Tensor] | None:
        """The usable ones of some listed images, with their lesions, and their features for `answer`."""
        if not (batches := list(self.featurizer.describe(images, self.network.focus, failures))):
            return None
        usable = pd.concat([rows for rows, _ in batches])
        if self.card.outlined and (boxes := sum(not lesion.is_outlined for lesion in usable["lesion"])):
            log.warning(
                "%d lesions have only a box, so their outline is taken as average. Masks do better.", boxes
            )
        return usable, torch.cat([features for _, features in batches])

    def describe_cached(self, images: pd.DataFrame) -> Tensor:
        """The features for `answer` of an `Archive`'s images, from their cached tokens."""
        return self.featurizer.focused(images, self.featurizer.features(images), self.network.focus)

    def answer(
        self, images: pd.DataFrame, features: Tensor, corrections: pd.DataFrame | None = None
    ) -> Predictions:
        """`features` and `corrections` have one row for each of `images`."""
        given = pd.DataFrame(index=images.index) if corrections is None else corrections
        names = [leaf.name for leaf in self.schema.visible]
        fixed = torch.tensor(given.reindex(columns=names).to_numpy(), dtype=torch.float32)
        alone = self._rows(images[["id", "image"]], features, fixed)
        if images["id"].is_unique:
            return Predictions(images, alone, alone.drop(columns=["image", "x", "y"]))
        numbers = images["id"].factorize()[0]
        order = numbers.argsort(kind="stable")
        fused = self._rows(
            images[["id"]].iloc[order], features[order], fixed[order], torch.tensor(numbers[order])
        )
        return Predictions(images, alone, fused)

    def weights(self) -> pd.Series:
        """By concept: what its presence adds to the log-odds of the last class over the first."""
        weights = (self.network.logit_scale[1] * self.network.diagnosis.weights()).detach()[
            self.network.learnt
        ]
        return pd.Series((weights[:, -1] - weights[:, 0]).numpy(), self.concepts)

    def exportable(self) -> Exportable:
        from conceptkit.medcbr.export import ExportableMedCBR

        return ExportableMedCBR(self)

    def _write(self, run: Path) -> None:
        """Write `model/`, which can be shared."""
        ModelFolder(run / "model", "medcbr", self.card.model_dump()).save(
            self.schema, self.network.state_dict()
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
        card, schema = MedCBRCard.parse(folder.card, folder.path / "model.json"), folder.schema()
        settings = card.settings.updated({"image.name": image_encoder} if image_encoder else {})
        featurizer = Featurizers(towers.for_model(card.fingerprint)).get(settings)
        featurizer.tokens.encoder.pretrained.require(card.fingerprint)
        tower = featurizer.tokens.encoder if settings.image.tune else None
        network = MedCBRNetwork(
            settings,
            featurizer.full_width,
            len(schema.visible),
            len(card.classes),
            card.text_width,
            tower,
            featurizer.patch_width,
        )
        weights = folder.weights()
        if "sharpness" in weights:  # Its name in format 1.
            weights["logit_scale"] = weights.pop("sharpness")
        try:
            network.load_state_dict(weights)
        except RuntimeError as error:
            raise InputError(
                f"{folder.path}: its files do not belong together. Copy the model again."
            ) from error
        guideline = load_guideline(folder.path / "guideline.yaml", schema, card.classes)
        return cls(schema, guideline, card, network.eval(), featurizer, client).recall_training(folder)

    def _predict(self, images: Images, id_column: str, correct: Corrections) -> Iterator[Predictions]:
        listed = gather_images(images, Columns(id=id_column)).images
        return self._answers(
            listed, partial(self.predict_batch, corrections=self.corrections(listed, correct))
        )

    @torch.no_grad()
    def _rows(
        self, cases: pd.DataFrame, features: Tensor, fixed: Tensor, examination: Tensor | None = None
    ) -> pd.DataFrame:
        probabilities, terms = self.network(features, fixed, examination)
        kept = slice(None) if examination is None else ~cases["id"].duplicated().to_numpy()

        def of_concepts(values: Tensor) -> Array:
            return values[:, self.network.learnt].double().numpy()[kept]

        output = NetworkOutput(
            of_concepts(probabilities),
            np.isfinite(of_concepts(fixed)),
            terms.baseline.double().numpy(),
            of_concepts(terms.contributions) * (np.nan if self.settings.head.diagnosis == "image" else 1),
            terms.residual.double().numpy()[kept],
        )
        # A model without rules keeps the probabilities that it has always given, until a reader steps in.
        guided = self.follows_guideline & (bool(self.card.rules) | output.corrected.any(axis=1))
        rules = {name: self.rules[name] for name in (DIAGNOSIS, *self.concepts)}
        return answer_rows(cases[kept], output, self.classes, rules, self.guideline, guided)

    @property
    def _is_graded(self) -> bool:
        """Whether the guideline's categories are about the class that `probability` refers to."""
        guideline = self.guideline
        return (
            bool(guideline.categories) and guideline.label_for(self.classes[-1]) == list(guideline.labels)[-1]
        )

    def _fixed_diagnosis_rule(self) -> DecisionRule:
        """Without a fitted threshold, the positive class is not ruled out from the first positive category up."""
        if len(self.classes) > 2:
            return DecisionRule(screening=0, present=0)
        risks = [one.risk[0] for one in self.guideline.categories if one.positive and self._is_graded]
        return DecisionRule(screening=min([0.5, *risks]))
