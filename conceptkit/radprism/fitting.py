"""Training a RadPRISM model on one split: alignment, probe, calibration and the retrieval bank."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import batched
from typing import NamedTuple

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from conceptkit.core.archive import Archive
from conceptkit.core.encoders.text import TextEncoder
from conceptkit.core.errors import InputError
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.labels import report_labels
from conceptkit.core.splits import Split
from conceptkit.core.towers import Towers
from conceptkit.core.training.loop import TrainingLoop
from conceptkit.core.training.ranks import ALONE, Ranks
from conceptkit.core.training.sampling import Sampler
from conceptkit.evaluation.calibration import MIN_CASES_FOR_YOUDEN, Calibration
from conceptkit.radprism.data.batches import NO_TEXT, Batches, number_texts, pictures_of
from conceptkit.radprism.data.sides import SIGNS, lean, orientation, stated_sides
from conceptkit.radprism.data.supervision import coverage_weights, impute, supervise
from conceptkit.radprism.model import RadPRISMCard, RadPRISMModel
from conceptkit.radprism.module import RadPRISM
from conceptkit.radprism.network import Network, Readout
from conceptkit.radprism.nn.pooling import PoolingHead, coarse
from conceptkit.radprism.nn.probe import fit_probe
from conceptkit.radprism.retrieval.bank import Bank
from conceptkit.radprism.retrieval.spans import shareable_spans
from conceptkit.radprism.settings import RadPRISMSettings
from conceptkit.structuring.phrases import prompts

_IMAGES_FOR_STATISTICS = 512
_IMAGES_FOR_SIDES = 256


class Corpus(NamedTuple):
    """The text side of an archive."""

    schema: Schema
    findings: pd.DataFrame
    #: Whole reports by id. Only the global baseline reads them.
    reports: Mapping[str, str] | None = None


class Prepared(NamedTuple):
    #: None for the class-token baseline, which aligns nothing.
    module: RadPRISM | None
    train: Batches
    validation: Batches


def prepare(
    corpus: Corpus,
    split: Split,
    settings: RadPRISMSettings,
    towers: Towers,
    seed: int = 0,
    ranks: Ranks | None = None,
) -> Prepared:
    """Encode what is not cached yet, and return an untrained module with its batches.

    Without `ranks`, the batches are shared among whichever processes a Trainer starts.
    """
    if not corpus.schema.visible:
        raise InputError(
            f"Schema {corpus.schema.name!r} has only text fields. Add a concept that images show."
        )
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    validation = _batches(corpus, split.validation, settings, towers, ranks)
    train = _batches(corpus, split.train, settings, towers, ranks, imputation_seed=seed)
    if not (train.labels == 1).any():
        raise InputError(
            f"{split.train.table.name}: no training report affirms any concept. Check the schema's terms."
        )
    train = replace(
        train, sampler=replace(train.sampler, seed=seed), augmented_views=settings.augmented_views
    )
    if settings.augmented_views != "fresh":
        variants = range(settings.augmented_views + 1)
        train.source.store(
            (picture._replace(variant=variant) for picture in train.pictures for variant in variants),
            ranks or ALONE,
        )
    validation.source.store(validation.pictures, ranks or ALONE)
    if settings.variant == "cls":
        return Prepared(None, replace(train, token_count=1), replace(validation, token_count=1))

    embedded = _prompt_vectors(
        corpus.schema, towers.text(settings.text, corpus.schema.language), ranks or ALONE
    )
    module = RadPRISM(embedded, train.source.encoder.width, settings)
    module.adapt(train.labels)
    if isinstance(module.head, PoolingHead):
        sample = [
            train.pictures[row] for row in random.permutation(len(train.pictures))[:_IMAGES_FOR_STATISTICS]
        ]
        patches = torch.cat([coarse(train.source.take(some)[:, 1:]).cpu() for some in batched(sample, 64)])
        typical = embedded.sum(dim=(1, 2)) / embedded.any(dim=-1).sum(dim=(1, 2))[:, None]
        module.head.adapt(patches, typical if settings.variant == "concepts" else None)
    if settings.target_coverage:
        train.sampler.weights = coverage_weights(
            (train.text_ids != NO_TEXT).numpy(), settings.target_coverage
        )
    return Prepared(module, train, validation)


def fit_model(
    corpus: Corpus,
    split: Split,
    settings: RadPRISMSettings,
    towers: Towers,
    seed: int = 0,
    loop: TrainingLoop | None = None,
) -> RadPRISMModel:
    loop = loop or TrainingLoop(towers.hardware)
    ranks = loop.ranks
    module, train, validation = prepare(corpus, split, settings, towers, seed, ranks)
    hardware, schema, source = towers.hardware, corpus.schema, train.source
    fingerprints, history = {"image": source.encoder.pretrained.fingerprint}, []
    if module:
        fingerprints["text"] = towers.text(settings.text, schema.language).pretrained.fingerprint
        epochs = max(settings.epochs, -(-settings.min_steps // len(train)))
        monitor = "validation_loss" if settings.keep == "best" else None
        history = loop.fit(module, train, validation, settings.model_copy(update={"epochs": epochs}), monitor)

    network = Network(module, len(schema.visible), source.encoder.width, settings)
    if module:
        module.to(hardware.device)
    if settings.probe and network.probe:
        batch_size = (settings.probe.schedule or settings).batch_size
        unweighted = replace(train, sampler=Sampler(len(train.pictures), batch_size, seed + 1, ranks=ranks))
        fit_probe(
            network.probe,
            network.features,
            train.labels,
            unweighted,
            validation,
            settings.probe,
            loop.named("probe"),
        )
    network.to(hardware.device).eval()

    readout = Readout.join(
        ranks.spread(lambda some: network.read(source, some, maps=False), validation.pictures)
    )
    # Imputed labels would shift the prevalence that the probabilities are held to.
    truth = _labels(corpus, split.train, settings)
    min_cases = 1 if settings.thresholds == "youden" else MIN_CASES_FOR_YOUDEN
    calibration = {
        output: Calibration.fit(scores, validation.labels.numpy(), truth, min_cases)
        for output, scores in readout.scores.items()
    }
    card = RadPRISMCard(
        settings=settings,
        fingerprints=fingerprints,
        views=split.train.views,
        calibration=calibration,
        history=history,
    )
    model = RadPRISMModel(schema, card, network, source)
    if module:
        model.bank = _bank(model, corpus, split.train, readout, towers, ranks)
    return model


def _labels(corpus: Corpus, archive: Archive, settings: RadPRISMSettings) -> np.ndarray:
    masked = settings.unmentioned == "masked"
    ids = archive.images["id"].unique()
    return report_labels(corpus.findings, ids, corpus.schema.visible, mask_unmentioned=masked).to_numpy()


def _batches(
    corpus: Corpus,
    archive: Archive,
    settings: RadPRISMSettings,
    towers: Towers,
    ranks: Ranks | None,
    imputation_seed: int | None = None,
) -> Batches:
    schema, ids = corpus.schema, archive.images["id"]
    supervision = supervise(
        corpus.findings, ids.unique(), schema, mask_unmentioned=settings.unmentioned == "masked"
    )
    if settings.imputation and imputation_seed is not None:
        supervision = impute(supervision, schema, settings.imputation, imputation_seed)
    texts = supervision.texts.loc[ids]
    if settings.variant == "global":
        texts = ids.map(corpus.reports).fillna("").to_frame()
    distinct, text_ids = number_texts(texts.iloc[:, :0] if settings.variant == "cls" else texts)
    vectors = torch.zeros(1, 0)
    if settings.variant != "cls":
        # NO_TEXT indexes the last row, so that row always exists.
        vectors = torch.from_numpy(
            towers.text(settings.text, schema.language).embed([*distinct, ""], ranks or ALONE)
        )
    return Batches(
        towers.image(settings.image, settings.augmentation),
        pictures_of(archive.images),
        vectors,
        text_ids,
        torch.tensor(supervision.labels.loc[ids].to_numpy(np.float32)),
        Sampler(len(ids), settings.batch_size, ranks=ranks),
    )


def _prompt_vectors(schema: Schema, encoder: TextEncoder, ranks: Ranks) -> Tensor:
    """(concepts, 2, count, width), padded with zeros."""
    groups = [
        prompts(concept, schema.language, status)
        for concept in schema.visible
        for status in ("absent", "present")
    ]
    vectors = torch.from_numpy(encoder.embed([text for group in groups for text in group], ranks))
    padded = torch.nn.utils.rnn.pad_sequence(list(vectors.split(list(map(len, groups)))), batch_first=True)
    return padded.unflatten(0, (-1, 2))


def _bank(
    model: RadPRISMModel, corpus: Corpus, train: Archive, validation: Readout, towers: Towers, ranks: Ranks
) -> Bank:
    settings = model.card.settings
    patient_of = dict(zip(train.images["id"], train.images["patient"], strict=True))
    spans = shareable_spans(corpus.findings, patient_of, corpus.schema, settings.bank_min_patients)
    vectors = towers.text(settings.text, corpus.schema.language).embed(spans["text"].tolist(), ranks)
    embeddings = model.network.embed_text(vectors, pd.Index(model.concepts).get_indexer(spans["concept"]))
    origins = np.zeros((len(model.concepts), settings.dimensions), np.float32)
    bank = Bank(spans, embeddings, origins, np.zeros(len(spans), np.int8))
    if settings.retrieval == "cosine":
        return bank
    assert validation.embeddings is not None
    flagged = model.calibration.decisions(model.calibration.probabilities(validation.scores["zero-shot"]))
    half = _orientation(model, corpus, train) * spans["side"].map(SIGNS).fillna(0).to_numpy(np.int8)
    return replace(bank, half=half).centred(validation.embeddings, model.network.directions(), flagged)


def _orientation(model: RadPRISMModel, corpus: Corpus, train: Archive) -> int:
    stated = stated_sides(
        corpus.findings[corpus.findings["concept"].isin(model.concepts)], corpus.schema.language
    )
    cases = stated[stated["side"].isin(SIGNS)].merge(train.images, on="id").head(_IMAGES_FOR_SIDES)
    concepts = pd.Index(model.concepts).get_indexer(cases["concept"])
    maps = (evidence.readout.maps for evidence in model.predict_cached(cases))
    leans = np.array([row for some in maps if some is not None for row in lean(some)]).reshape(
        -1, len(model.concepts)
    )
    return orientation(leans[np.arange(len(cases)), concepts], cases["side"].map(SIGNS).to_numpy(float))
