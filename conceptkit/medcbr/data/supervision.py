"""What a study teaches MedCBR: diagnoses, concepts, a guideline, and reports written from them."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Self

import pandas as pd
import torch
from torch import Tensor
from torch.nn.functional import normalize

from conceptkit.core.archive import Archive
from conceptkit.core.encoders.image import ImageEncoder
from conceptkit.core.errors import InputError
from conceptkit.core.tables import header_key
from conceptkit.evaluation.bootstrap import Labels
from conceptkit.explain.guideline import Guideline, Polarity
from conceptkit.explain.records import DIAGNOSIS
from conceptkit.explain.sources import built_in_guideline, derive_guideline, load_guideline
from conceptkit.explain.wording import LANGUAGE, statement
from conceptkit.medcbr.data.enrichment import Annotated, Enricher
from conceptkit.medcbr.data.features import Featurizer, Featurizers
from conceptkit.medcbr.data.tables import CATEGORY, has_lesions, order_classes, read_labels, with_lesions
from conceptkit.medcbr.data.training import TrainingData
from conceptkit.medcbr.nn.heads import leaning
from conceptkit.medcbr.nn.network import MedCBRNetwork
from conceptkit.medcbr.nn.towers import Clip
from conceptkit.medcbr.settings import MedCBRSettings
from conceptkit.study.scoring import truths
from conceptkit.study.study import Study


class Annotations(NamedTuple):
    """The truth that a study holds about its examinations."""

    #: By id: the diagnosis, and each visible concept as 1, 0 or NaN.
    labels: pd.Series
    concepts: pd.DataFrame
    concept_origin: Labels

    @classmethod
    def of(cls, study: Study, classes: Sequence[str] = ()) -> Self:
        """Each concept comes from its column, or else from the reports. `classes` are a trained model's."""
        table, names = study.dataset.table, [leaf.name for leaf in study.schema.visible]
        if reserved := {DIAGNOSIS, CATEGORY, "label", "mask"}.intersection(names):
            raise InputError(
                f"Schema {study.schema.name!r}: MedCBR reserves the name {min(reserved)!r}. Rename it."
            )
        if not names:
            raise InputError(f"Schema {study.schema.name!r} has no concept that an image can show. Add one.")
        ids = study.dataset.columns.ids(table)
        labels = read_labels(table, ids)
        if classes:
            labels = labels.map(header_key).map({header_key(name): name for name in classes})
            table.refuse(
                ids.isin(labels.index[labels.isna()]), "label", f"is not one of: {', '.join(classes[:25])}."
            )
        found = truths(study, names, mask_blanks=True)
        concepts = found[0].labels if found else pd.DataFrame()
        if len(found) > 1:
            concepts = concepts.join(found[1].labels.drop(columns=concepts.columns, errors="ignore"))
        origin = found[0].scorer.labels if found else study.dataset.labels
        return cls(labels, concepts.reindex(index=labels.index, columns=names).astype(float), origin)

    def usable(self, study: Study, archive: Archive, *, crops_lesions: bool) -> Archive:
        """The images with a diagnosis and, for a model of lesions, with one of those."""
        known = archive.images["id"].isin(self.labels.index)
        if not known.any():
            raise InputError(
                f"{archive.table.name}: no readable image has a diagnosis. Fill in column 'label'."
            )
        study.run.skip(archive.images["image"][~known], "images without a label")
        archive = archive.subset(known)
        return with_lesions(archive, study.run.failures, study.ranks) if crops_lesions else archive


class DiagnosisSupervision:
    """Makes training data and untrained networks for any number of systems and folds of one study."""

    def __init__(self, study: Study) -> None:
        study.require_training_columns()
        self.study, self.truth = study, Annotations.of(study)
        self.featurizers = Featurizers(study.towers)
        #: How many of the latest reports each author wrote.
        self.authors: Counter[str] = Counter()
        self._given: dict[str | None, Guideline | None] = {}
        self._enrichers: dict[tuple[str, bool], Enricher] = {}

    def resolved(self, settings: MedCBRSettings) -> MedCBRSettings:
        """With `region` and `focus` decided. A wrong guideline or label is refused before any image is read."""
        is_binary, region = len(self.classes(settings)) == 2, settings.region
        if region == "auto":
            region = "lesion" if has_lesions(self.study.dataset.table) else "whole"
        settings = settings.updated({"region": region})
        return settings if is_binary and settings.focus_depths else settings.updated({"focus": None})

    def classes(self, settings: MedCBRSettings) -> list[str]:
        """The diagnoses in the model's order."""
        return order_classes(self.truth.labels, self._given_guideline(settings), settings.positive)

    def guideline(self, settings: MedCBRSettings, images: pd.DataFrame) -> Guideline:
        """The user's, or the schema's own, or else one derived from these images' examinations."""
        if given := self._given_guideline(settings):
            return given
        ids = images["id"].drop_duplicates()
        derived = derive_guideline(
            self.study.schema.name, self.truth.concepts.loc[ids], self.truth.labels[ids]
        )
        return derived.model_copy(update={"labels": {name: [] for name in self.classes(settings)}})

    def data(
        self, settings: MedCBRSettings, featurizer: Featurizer, images: pd.DataFrame, *, reports: bool = False
    ) -> TrainingData:
        """Rows of an archive's `images` with their features and truth; for training, with `reports` too."""
        numbers = images["id"].factorize()[0]
        images, ranks = images.iloc[numbers.argsort(kind="stable")], self.study.ranks
        label = self.truth.labels[images["id"]].map(self.classes(settings).index)
        columns = {
            "examination": torch.tensor(numbers).sort().values,
            "label": torch.tensor(label.to_numpy(int)),
            "concepts": torch.tensor(self.truth.concepts.loc[images["id"]].to_numpy(), dtype=torch.float32),
        }
        featurizer.store(images, ranks)
        if not settings.image.tune or settings.head.components or settings.head.concepts != "labels":
            columns["features"] = featurizer.features(images, ranks)
        if settings.image.tune:
            columns["measurements"] = featurizer.measurements(images, ranks)
        encoder = featurizer.tokens.encoder
        if (
            settings.head.concepts != "labels"
        ):  # CLIP's similarity to a concept's name takes the label's place.
            columns["concepts"] = normalize(columns["features"]) @ self._names(settings, encoder).T
        written = self._reports(settings, images) if reports and settings.losses.contrast else []
        if isinstance(encoder, Clip) and settings.image.tune == "all":
            return TrainingData(settings, featurizer, images, columns, encoder.tokenise(written))
        if written:
            columns["text"] = self._embed(settings, encoder, written)
        return TrainingData(settings, featurizer, images, columns)

    @torch.no_grad()
    def network(self, train: TrainingData) -> MedCBRNetwork:
        """An untrained network with the statistics of `train` and the guideline's leanings."""
        settings, featurizer, columns = train.settings, train.featurizer, train.columns
        encoder, names, classes = featurizer.tokens.encoder, list(self.truth.concepts), self.classes(settings)
        text_width = columns["text"].shape[1] if "text" in columns else encoder.width
        tower = encoder if settings.image.tune else None
        network = MedCBRNetwork(
            settings,
            featurizer.full_width,
            len(names),
            len(classes),
            text_width,
            tower,
            featurizer.patch_width,
        )
        if network.focus and train.focus:
            network.focus.load_state_dict(train.focus.state_dict())
        concepts, label = (columns[name][train.first_views] for name in ("concepts", "label"))
        network.prepare(columns.get("features", torch.empty(0)), concepts, label, featurizer.measured)
        head = network.diagnosis
        if settings.head.guided:
            guideline = self.guideline(settings, train.images)
            head.leaning.copy_(leaning(guideline, names, classes) * network.learnt[:, None])
            # A derived guideline knows nothing that the training data do not.
            head.expected.copy_(
                head.leaning * settings.head.guideline_prior * (guideline.origin == "written")
            )
        if settings.head.concepts == "text":
            from conceptkit.medcbr.nn.label_free import select_by_utility  # It imports SciPy's statistics.

            network.adapters.weight.copy_(self._names(settings, encoder)).requires_grad_(False)
            head.allowed.copy_(select_by_utility(concepts, label, len(classes)))
        return network

    def _given_guideline(self, settings: MedCBRSettings) -> Guideline | None:
        source, schema, classes = settings.guideline, self.study.schema, sorted(set(self.truth.labels))
        if source not in self._given and source != "derived":
            self._given[source] = (
                load_guideline(source, schema, classes) if source else built_in_guideline(schema, classes)
            )
        return self._given.get(source)

    def _reports(self, settings: MedCBRSettings, images: pd.DataFrame) -> list[str]:
        guideline = self.guideline(settings, images)
        client = self.study.client if settings.enrichment == "auto" else None
        key = guideline.model_dump_json(), client is not None
        if key not in self._enrichers:
            self._enrichers[key] = Enricher(self.study.schema, guideline, client)
        statuses = map(_known_statuses, self.truth.concepts.loc[images["id"]].to_dict("records"))
        labels = self.truth.labels[images["id"]]
        cases = list(map(Annotated, images.itertuples(), statuses, labels, strict=False))
        reports, self.authors = self._enrichers[key].reports(cases)
        return reports

    def _names(self, settings: MedCBRSettings, encoder: ImageEncoder) -> Tensor:
        return self._embed(
            settings, encoder, [statement(one, "present") for one in self.study.schema.visible]
        )

    def _embed(self, settings: MedCBRSettings, encoder: ImageEncoder, texts: list[str]) -> Tensor:
        if isinstance(encoder, Clip):
            return encoder.embed(texts)
        vectors = torch.from_numpy(
            self.study.towers.text(settings.text, LANGUAGE).embed(texts, self.study.ranks)
        )
        # Reports of one field point nearly the same way; what tells them apart is the rest.
        return vectors - vectors.mean(dim=0)


def _known_statuses(concepts: dict[str, float]) -> dict[str, Polarity]:
    return {
        name: "present" if value else "absent" for name, value in concepts.items() if not math.isnan(value)
    }
