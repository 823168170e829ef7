"""From labelled images to a calibrated model."""

import math
from collections import Counter
from dataclasses import dataclass, field

import pandas as pd
import torch
from torch import Tensor

from conceptkit.core.encoders.image import ImageEncoder
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.training.loop import TrainingLoop
from conceptkit.core.training.ranks import ALONE, Ranks
from conceptkit.explain.guideline import Guideline, Polarity
from conceptkit.explain.sources import built_in_guideline, derive_guideline, load_guideline
from conceptkit.explain.wording import LANGUAGE, statement
from conceptkit.llm import Client
from conceptkit.medcbr.calibration import calibrate
from conceptkit.medcbr.data.enrichment import Annotated, Enricher
from conceptkit.medcbr.data.features import Featurizers
from conceptkit.medcbr.data.tables import order_classes
from conceptkit.medcbr.data.training import Lessons
from conceptkit.medcbr.model import Card, MedCBRModel
from conceptkit.medcbr.module import MedCBR
from conceptkit.medcbr.nn.heads import leaning
from conceptkit.medcbr.nn.label_free import learn_from_names
from conceptkit.medcbr.nn.towers import Clip
from conceptkit.medcbr.settings import MedCBRSettings


@dataclass
class Teacher:
    """Trains any number of systems and folds on one set of labels."""

    schema: Schema
    #: By id: each visible concept as 1, 0 or NaN; and the diagnosis.
    concepts: pd.DataFrame
    labels: pd.Series
    featurizers: Featurizers
    client: Client | None = None
    #: The latest enriched reports' counts by author.
    authors: Counter[str] = field(default_factory=Counter)
    _given: dict[str | None, Guideline | None] = field(default_factory=dict)
    _enrichers: dict[tuple[str, bool], Enricher] = field(default_factory=dict)

    def given_guideline(self, settings: MedCBRSettings) -> Guideline | None:
        """The user's or the schema's own; None where one has to be derived."""
        source, classes = settings.guideline, sorted(set(self.labels))
        if source not in self._given and source != "derived":
            self._given[source] = (
                load_guideline(source, self.schema, classes)
                if source
                else built_in_guideline(self.schema, classes)
            )
        return self._given.get(source)

    def classes(self, settings: MedCBRSettings) -> list[str]:
        return order_classes(self.labels, self.given_guideline(settings), settings.positive)

    def guideline(self, settings: MedCBRSettings, images: pd.DataFrame) -> Guideline:
        ids = images["id"].drop_duplicates()
        if given := self.given_guideline(settings):
            return given
        derived = derive_guideline(self.schema.name, self.concepts.loc[ids], self.labels[ids])
        return derived.model_copy(update={"labels": {name: [] for name in self.classes(settings)}})

    def fit(
        self,
        settings: MedCBRSettings,
        train: pd.DataFrame,
        validation: pd.DataFrame,
        seed: int,
        loop: TrainingLoop,
    ) -> MedCBRModel:
        """`train` and `validation` are rows of an archive's `images`."""
        images = pd.concat([train, validation])
        model = self._fit(settings, images, len(train), seed, loop)
        if settings.refits:
            calibrated, model = model, self._fit(settings, images, len(images), seed, loop.named("refit"))
            model.module.sharpness.copy_(calibrated.module.sharpness)
            model.card = calibrated.card
        return model

    def _fit(
        self, settings: MedCBRSettings, images: pd.DataFrame, count: int, seed: int, loop: TrainingLoop
    ) -> MedCBRModel:
        """The first `count` images train, and the rest validate."""
        featurizer, classes = self.featurizers.get(settings), self.classes(settings)
        guideline, encoder = self.guideline(settings, images[:count]), featurizer.tokens.encoder
        concepts = torch.tensor(self.concepts.loc[images["id"]].to_numpy(), dtype=torch.float32)
        label = torch.tensor(self.labels[images["id"]].map(classes.index).to_numpy())
        featurizer.store(images, loop.ranks)
        is_needed = not settings.image.tune or settings.head.components or settings.head.concepts != "labels"
        features = featurizer.features(images, loop.ranks) if is_needed else torch.empty(len(images), 0)
        reports = self._reports(settings, guideline, images[:count]) if settings.losses.contrast else []
        lessons = Lessons(featurizer, images, count, features, {"concepts": concepts, "label": label})
        if isinstance(encoder, Clip) and settings.image.tune == "all":
            lessons.reports = encoder.tokenise(reports)
        elif reports:
            lessons.texts = self._embed(settings, encoder, reports, loop.ranks)

        torch.manual_seed(seed)
        text_width = encoder.width if lessons.texts is None else lessons.texts.shape[1]
        tower = encoder if settings.image.tune else None
        module = MedCBR(settings, featurizer.width, concepts.shape[1], len(classes), text_width, tower)
        module.prepare(features[:count], concepts[:count], label[:count], featurizer.measured)
        if settings.head.guided:
            leanings = leaning(guideline, list(self.concepts), classes)
            module.diagnosis.leaning.copy_(leanings * module.learnt[:, None])
        if settings.head.concepts != "labels":
            names = self._embed(
                settings, encoder, [statement(leaf, "present") for leaf in self.schema.visible], loop.ranks
            )
            lessons.truth["concepts"] = learn_from_names(module, names, features, label[:count])

        history = lessons.teach(module, seed, loop)
        if count < len(images):
            calibrate(
                module, featurizer.features(images[count:], loop.ranks), concepts[count:], label[count:]
            )
        card = Card(
            settings=settings,
            fingerprint=encoder.pretrained.fingerprint,
            classes=classes,
            text_width=text_width,
            outlined=featurizer.crops_lesions and any(lesion.is_outlined for lesion in images["lesion"]),
            history=history,
        )
        return MedCBRModel(
            self.schema, guideline, card, module, featurizer, self.client and self.client.among(ALONE)
        )

    def _reports(self, settings: MedCBRSettings, guideline: Guideline, images: pd.DataFrame) -> list[str]:
        client = self.client if settings.enrichment == "auto" else None
        key = guideline.model_dump_json(), client is not None
        if key not in self._enrichers:
            self._enrichers[key] = Enricher(self.schema, guideline, client)
        statuses = map(_known_statuses, self.concepts.loc[images["id"]].to_dict("records"))
        cases = list(map(Annotated, images.itertuples(), statuses, self.labels[images["id"]], strict=False))
        reports, self.authors = self._enrichers[key].reports(cases)
        return reports

    def _embed(
        self, settings: MedCBRSettings, encoder: ImageEncoder, texts: list[str], ranks: Ranks
    ) -> Tensor:
        if isinstance(encoder, Clip):
            return encoder.embed(texts)
        vectors = torch.from_numpy(self.featurizers.towers.text(settings.text, LANGUAGE).embed(texts, ranks))
        # Reports of one field point nearly the same way; what tells them apart is the rest.
        return vectors - vectors.mean(dim=0)


def _known_statuses(concepts: dict[str, float]) -> dict[str, Polarity]:
    return {
        name: "present" if value else "absent" for name, value in concepts.items() if not math.isnan(value)
    }
