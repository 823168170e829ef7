"""From labelled images to a calibrated model."""

import math
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

import pandas as pd
import torch
from torch import Tensor
from torch.nn.functional import normalize

from conceptkit.core.schema import Schema
from conceptkit.core.training import History, fit
from conceptkit.explain.guideline import Guideline
from conceptkit.explain.sources import built_in_guideline, derive_guideline, load_guideline
from conceptkit.explain.wording import LANGUAGE, statement
from conceptkit.llm import Client
from conceptkit.medcbr.calibration import calibrate
from conceptkit.medcbr.cases import order_classes
from conceptkit.medcbr.clip import Clip
from conceptkit.medcbr.enrichment import Annotated, Enricher
from conceptkit.medcbr.features import Featurizer, Featurizers
from conceptkit.medcbr.model import Card, MedCBRModel
from conceptkit.medcbr.module import Batch, MedCBR
from conceptkit.medcbr.selection import leaning, select_by_utility
from conceptkit.medcbr.settings import MedCBRSettings


class Batches:
    """Batches of nearly equal size; with a `generator`, in a new order and augmentation on each pass."""

    def __init__(
        self,
        rows: Tensor,
        size: int,
        make: Callable[[Tensor, int], Batch],
        generator: torch.Generator | None = None,
        passes: int = 1,
    ) -> None:
        self.rows, self.size, self.make, self.generator, self.passes = rows, size, make, generator, passes

    def __len__(self) -> int:
        return self.passes * max(1, min(math.ceil(len(self.rows) / self.size), len(self.rows) // 2))

    def __iter__(self) -> Iterator[Batch]:
        for _ in range(self.passes):
            rows, variant = self.rows, 0
            if self.generator:
                rows = rows[torch.randperm(len(rows), generator=self.generator)]
                variant = int(torch.randint(1, 2**31, (), generator=self.generator))
            yield from (self.make(part, variant) for part in rows.tensor_split(len(self) // self.passes))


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
        self, settings: MedCBRSettings, train: pd.DataFrame, validation: pd.DataFrame, seed: int
    ) -> MedCBRModel:
        """`train` and `validation` are rows of an archive's `images`."""
        images = pd.concat([train, validation])
        model = self._fit(settings, images, len(train), seed)
        if settings.refit and not settings.image.tune:
            calibrated, model = model, self._fit(settings, images, len(images), seed)
            model.module.sharpness.copy_(calibrated.module.sharpness)
            model.card = calibrated.card
        return model

    def _fit(self, settings: MedCBRSettings, images: pd.DataFrame, count: int, seed: int) -> MedCBRModel:
        """The first `count` images train, and the rest validate."""
        featurizer, classes = self.featurizers.get(settings), self.classes(settings)
        guideline = self.guideline(settings, images[:count])
        featurizer.store(images)
        known = {
            "features": featurizer.features(images),
            "concepts": torch.tensor(self.concepts.loc[images["id"]].to_numpy(), dtype=torch.float32),
            "label": torch.tensor(self.labels[images["id"]].map(classes.index).to_numpy()),
        }
        reports = self._reports(settings, guideline, images[:count]) if settings.losses.contrast else []
        encoder = featurizer.tokens.encoder
        tuned_clip = isinstance(encoder, Clip) and settings.image.tune == "all"
        texts = self._embed(settings, featurizer, reports) if reports and not tuned_clip else None
        text_width = encoder.width if texts is None else texts.shape[1]
        torch.manual_seed(seed)
        tower = encoder if settings.image.tune else None
        module = MedCBR(settings, featurizer.width, self.concepts.shape[1], len(classes), text_width, tower)
        module.prepare(
            measured=featurizer.measured, **{name: values[:count] for name, values in known.items()}
        )
        if settings.head.guided:
            module.diagnosis.leaning.copy_(
                leaning(guideline, list(self.concepts), classes) * module.learnt[:, None]
            )
        taught = known | self._without_labels(module, featurizer, known, count)
        features = taught.pop("features")
        if not tower:
            taught["standardised"] = module.standardise(features)

        def batch(rows: Tensor, variant: int) -> Batch:
            made: dict[str, object] = {name: values[rows] for name, values in taught.items()}
            if tower:
                made |= featurizer.pixels(images.iloc[rows.numpy()], variant)
            if variant and reports:
                made |= (
                    {"reports": [reports[row] for row in rows]} if texts is None else {"text": texts[rows]}
                )
            return made

        history = self._train(module, batch, len(images), count, seed)
        if tower:
            featurizer.forget()
            tower.to(featurizer.tokens.hardware.device)
        if count < len(images):
            calibrate(
                module, featurizer.features(images[count:]), known["concepts"][count:], known["label"][count:]
            )
        outlined = featurizer.crops_lesions and any(lesion.is_outlined for lesion in images["lesion"])
        card = Card(
            settings=settings,
            fingerprint=encoder.pretrained.fingerprint,
            classes=classes,
            text_width=text_width,
            outlined=outlined,
            history=history,
        )
        return MedCBRModel(self.schema, guideline, card, module, featurizer, self.client)

    def _train(
        self, module: MedCBR, batch: Callable[[Tensor, int], Batch], total: int, count: int, seed: int
    ) -> History:
        settings, rows = module.settings, torch.arange(total)
        size, hardware = settings.schedule.batch_size, self.featurizers.towers.hardware
        if settings.image.tune:
            size = min(size, settings.image.batch_size)
        else:  # A few small matrices gain nothing from a GPU or from lower precision.
            hardware = hardware._replace(device="cpu", precision="fp32")
        train = Batches(rows[:count], size, batch, torch.Generator().manual_seed(seed), settings.passes)
        validation: Iterable[Batch] = Batches(rows[count:], size, batch) if count < total else []
        monitor = None if settings.refit and not settings.image.tune else "validation_loss"
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Total length of `list`")  # A refit validates on nothing.
            history = fit(module, train, validation, settings.schedule, hardware, monitor)
        module.cpu()
        return history

    def _reports(self, settings: MedCBRSettings, guideline: Guideline, images: pd.DataFrame) -> list[str]:
        key = guideline.model_dump_json(), settings.enrichment == "auto"
        if key not in self._enrichers:
            self._enrichers[key] = Enricher(self.schema, guideline, self.client if key[1] else None)
        cases = [
            Annotated(
                row,
                {
                    name: "present" if value else "absent"
                    for name, value in values.items()
                    if not math.isnan(value)
                },
                self.labels[row.id],
            )
            for row, values in zip(
                images.itertuples(), self.concepts.loc[images["id"]].to_dict("records"), strict=True
            )
        ]
        reports, self.authors = self._enrichers[key].reports(cases)
        return reports

    @torch.no_grad()
    def _embed(self, settings: MedCBRSettings, featurizer: Featurizer, reports: list[str]) -> Tensor:
        if isinstance(clip := featurizer.tokens.encoder, Clip):
            return torch.cat([clip.embed(reports[at : at + 64]) for at in range(0, len(reports), 64)]).cpu()
        texts = torch.from_numpy(self.featurizers.towers.text(settings.text, LANGUAGE).embed(reports))
        # Reports of one field point nearly the same way; what tells them apart is the rest.
        return texts - texts.mean(dim=0)

    @torch.no_grad()
    def _without_labels(
        self, module: MedCBR, featurizer: Featurizer, known: dict[str, Tensor], count: int
    ) -> dict[str, Tensor]:
        """For label-free bottlenecks: CLIP's similarity to each concept takes the place of its labels."""
        if module.settings.head.concepts == "labels":
            return {}
        names = self._embed(
            module.settings, featurizer, [statement(leaf, "present") for leaf in self.schema.visible]
        )
        similarities = normalize(known["features"]) @ names.T
        if module.settings.head.concepts == "text":
            module.adapters.weight.copy_(names).requires_grad_(False)
            classes = len(module.class_shares)
            module.diagnosis.allowed.copy_(
                select_by_utility(similarities[:count], known["label"][:count], classes)
            )
        return {"concepts": similarities}
