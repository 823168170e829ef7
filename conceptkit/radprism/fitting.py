"""Training a RadPRISM model on one split: alignment, probe, calibration and the retrieval bank."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from conceptkit.core.archive import Archive
from conceptkit.core.encoders.text import TextEncoder
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import POSITIVE, status_table
from conceptkit.core.schema.labels import rarest_positive, report_labels
from conceptkit.core.splits import MIN_PATIENTS, Split, SplitSettings, linked_groups, make_splits
from conceptkit.core.towers import Towers
from conceptkit.core.training.callbacks import History
from conceptkit.core.training.loop import TrainingLoop
from conceptkit.core.training.ranks import ALONE, Ranks
from conceptkit.core.training.sampling import Sampler
from conceptkit.evaluation.calibration import Calibration
from conceptkit.evaluation.decisions import DecisionRule
from conceptkit.radprism.data.batches import Batches, chunks_of
from conceptkit.radprism.data.corpus import Corpus, in_memory, make_batches, side_table
from conceptkit.radprism.data.sides import SIGNS, side_threshold
from conceptkit.radprism.model import RadPRISMCard, RadPRISMModel
from conceptkit.radprism.module import RadPRISM
from conceptkit.radprism.network import Alignment, Network, Readout
from conceptkit.radprism.nn.fine_tuning import TunableTowers, fine_tune
from conceptkit.radprism.nn.pooling import PoolingHead, coarse
from conceptkit.radprism.nn.probe import fit_probe
from conceptkit.radprism.retrieval.bank import Bank
from conceptkit.radprism.retrieval.spans import shareable_spans
from conceptkit.radprism.settings import RadPRISMSettings
from conceptkit.structuring.drafts import DraftWriter
from conceptkit.structuring.phrases import prompts

__all__ = ["Corpus", "Prepared", "fit_model", "prepare"]

_IMAGES_FOR_STATISTICS = 512
#: From this many images on, the validation part has cases enough, and inner folds are not worth their time.
_MAX_IMAGES_FOR_INNER_FOLDS = 20_000


class Prepared(NamedTuple):
    """What `Trainer.fit` takes."""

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
    train = make_batches(corpus, split.train, settings, towers, ranks, seed)
    module = _untrained(corpus.schema, train, settings, towers, seed, ranks or ALONE)
    return Prepared(module, train, make_batches(corpus, split.validation, settings, towers, ranks))


def fit_model(
    corpus: Corpus,
    split: Split,
    settings: RadPRISMSettings,
    towers: Towers,
    seed: int = 0,
    loop: TrainingLoop | None = None,
) -> RadPRISMModel:
    """A calibrated model, from the training and validation patients of `split`.

    With inner folds, a network is fitted for each, and their weights are averaged. All these patients then
    train, and all of them calibrate, each with the scores of the network that did not see them.
    """
    loop = loop or TrainingLoop(towers.hardware)
    if settings.variant == "fine-tuned":
        towers = TunableTowers(towers.hardware, towers.cache)
    schema, ranks = corpus.schema, loop.ranks
    known = replace(split.train, images=pd.concat([split.train.images, split.validation.images]))
    masked = settings.unmentioned == "masked"
    # Without imputed labels, which would shift the prevalence that the probabilities are held to.
    labels = report_labels(
        corpus.findings, known.images["id"].unique(), schema.visible, mask_unmentioned=masked
    )
    if held_out := _inner_folds(known, labels, settings, seed):
        every = in_memory(make_batches(corpus, known, settings, towers, ranks, seed), settings)
        module = _untrained(schema, every, settings, towers, seed, ranks)
        parts = [(every.select(~out, training=True), every.select(out, training=False)) for out in held_out]
        trained, validated = known, pd.concat(known.images.iloc[part.rows] for _, part in parts)
    else:
        module, train, validation = prepare(corpus, split, settings, towers, seed, ranks)
        parts = [(in_memory(train, settings), validation)]
        trained, validated = split.train, split.validation.images.iloc[validation.rows]

    networks, readouts, histories = [], [], []
    for number, (train, validation) in enumerate(parts, start=1):
        own_loop = loop.named(f"inner fold {number}") if held_out else loop
        network, history = _fit_network(copy.deepcopy(module), train, validation, settings, own_loop)
        networks.append(network)
        histories.append(history)
        readouts.append(_read(network, validation, ranks))
    network, readout = _averaged(networks), Readout.join(readouts)

    numbers, ids = pd.factorize(validated["id"])
    fused = network.fuse(readout, numbers)
    # A probability is to say whether the finding is there, and a report that hedges leaves that open.
    labels = labels.mask(status_table(corpus.findings, labels.index, list(labels)) == "uncertain", 0.5)
    calibration, rules = _calibrate(
        fused, labels.loc[ids], labels.loc[trained.images["id"].unique()], settings
    )
    stated = side_table(corpus, ids)
    cuts = {name: side_threshold(fused.sides[:, k], stated[:, k]) for k, name in enumerate(labels)}
    source = parts[0][0].source
    fingerprints = {"image": source.encoder.pretrained.fingerprint}
    if module:
        fingerprints["text"] = towers.text(settings.text, schema.language).pretrained.fingerprint
    card = RadPRISMCard(
        settings=settings,
        fingerprints=fingerprints,
        views=trained.views,
        calibration=calibration,
        rules=rules,
        sides={name: cut for name, cut in cuts.items() if cut},
        draft_names={schema.language: DraftWriter(schema).names},
        history=histories[0],
    )
    model = RadPRISMModel(schema, card, network, source)
    if module:
        model.bank = _bank(model, corpus, trained, readout, towers, ranks)
    return model


def _untrained(
    schema: Schema, train: Batches, settings: RadPRISMSettings, towers: Towers, seed: int, ranks: Ranks
) -> RadPRISM | None:
    torch.manual_seed(seed)
    if not settings.is_aligned:
        return None
    embedded = _prompt_vectors(schema, towers.text(settings.text, schema.language), ranks)
    module = RadPRISM.of(Alignment(embedded, train.source.encoder.width, settings))
    module.adapt(train.labels)
    if isinstance(head := module.alignment.head, PoolingHead):
        sample = np.random.default_rng(seed).permutation(train.rows)[:_IMAGES_FOR_STATISTICS]
        tokens = replace(train, augmented_views=0).read(chunks_of(sample))
        typical = embedded.sum(dim=(1, 2)) / embedded.any(dim=-1).sum(dim=(1, 2))[:, None]
        head.adapt(
            torch.cat([coarse(some[:, 1:]).cpu() for some in tokens]),
            typical if settings.variant == "concepts" else None,
        )
    return module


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


def _inner_folds(
    known: Archive, labels: pd.DataFrame, settings: RadPRISMSettings, seed: int
) -> list[np.ndarray]:
    """Per inner fold, a mask of the images that it holds out. None where the validation part is to serve."""
    folds = settings.folds
    is_extra = known.cells("split").str.lower() == "extra" if "split" in known.table else False
    patients = len(set(linked_groups(known.images)[~np.broadcast_to(is_extra, len(known))]))
    if folds == 1 or patients < MIN_PATIENTS * folds or len(known) > _MAX_IMAGES_FOR_INNER_FOLDS:
        return []
    strata = known.images["id"].map(rarest_positive(labels)).tolist()
    splits = make_splits(known, SplitSettings(folds=folds), seed, strata)
    return [known.images.index.isin(split.test.images.index) for split in splits]


def _fit_network(
    module: RadPRISM | None,
    train: Batches,
    validation: Batches,
    settings: RadPRISMSettings,
    loop: TrainingLoop,
) -> tuple[Network, History]:
    labels, history = train.labels[train.rows], []
    if module:
        module.adapt(labels)
        epochs = max(settings.epochs, -(-settings.min_steps // len(train)))
        monitor = "validation_loss" if settings.keep == "best" or settings.patience else None
        history = loop.fit(module, train, validation, settings.model_copy(update={"epochs": epochs}), monitor)
    alignment = module.alignment.to(loop.hardware.device) if module else None
    network = Network(alignment, labels.shape[1], train.source.encoder.width, settings)
    if settings.variant == "fine-tuned" and network.probe:
        fine_tune(network.probe, train, validation, settings, loop)
    elif settings.probe and network.probe:
        batch_size = (settings.probe.schedule or settings).batch_size * len(train.views) // len(labels)
        sampler = Sampler(
            len(train.views), max(2, batch_size), (train.sampler.seed or 0) + 1, ranks=loop.ranks
        )
        unweighted = replace(train, sampler=sampler)
        fit_probe(
            network.probe,
            network.features,
            labels,
            unweighted,
            validation,
            settings.probe,
            loop.named("probe"),
        )
    return network.to(loop.hardware.device).eval(), history


def _read(network: Network, batches: Batches, ranks: Ranks) -> Readout:
    """The readout of `batches.rows`, without maps."""
    parts = ranks.spread(
        lambda chunks: (network(tokens, maps=False) for tokens in batches.read(chunks)),
        chunks_of(batches.rows),
    )
    return Readout.join(parts)


def _averaged(networks: Sequence[Network]) -> Network:
    """Small heads that start from the same weights stay close, so their mean acts as an ensemble of them.

    A last fit on all patients would take more steps, and its scores would drift from those that calibrate it.
    """
    first, states = networks[0], [network.state_dict() for network in networks]
    first.load_state_dict({key: torch.stack([one[key] for one in states]).mean(dim=0) for key in states[0]})
    return first


def _calibrate(
    fused: Readout, truth: pd.DataFrame, taught: pd.DataFrame, settings: RadPRISMSettings
) -> tuple[dict[str, Calibration], dict[str, dict[str, DecisionRule]]]:
    """Per output, its calibration and each concept's rule. `truth` labels `fused`, and `taught` the training."""
    calibrations, rules = {}, {}
    for output, scores in fused.scores.items():
        calibration = calibrations[output] = Calibration.fit(scores, truth.to_numpy(), taught.to_numpy())
        probabilities, youden = calibration.probabilities(scores), settings.thresholds == "youden"
        rules[output] = {
            name: DecisionRule.fit(
                probabilities[:, k], truth[name].to_numpy(), taught[name].to_numpy(), youden=youden
            )
            if calibration.learnt[k]
            else DecisionRule(screening=0.5, skill="untrained")
            for k, name in enumerate(truth)
        }
    return calibrations, rules


def _bank(
    model: RadPRISMModel, corpus: Corpus, train: Archive, validation: Readout, towers: Towers, ranks: Ranks
) -> Bank:
    settings, alignment = model.card.settings, model.network.alignment
    patient_of = dict(zip(train.images["id"], train.images["patient"], strict=True))
    spans = shareable_spans(corpus.findings, patient_of, corpus.schema, settings.bank_min_patients)
    vectors = towers.text(settings.text, corpus.schema.language).embed(spans["text"].tolist(), ranks)
    embeddings = model.network.embed_text(vectors, pd.Index(model.concepts).get_indexer(spans["concept"]))
    origins = np.zeros((len(model.concepts), settings.dimensions), np.float32)
    bank = Bank(spans, embeddings, origins, np.zeros(len(spans), np.int8))
    if settings.retrieval == "cosine":
        return bank
    assert alignment and validation.embeddings is not None
    flagged = model.decide(validation)["status"].isin(POSITIVE).to_numpy().reshape(-1, len(origins))
    bank = replace(bank, half=spans["side"].map(SIGNS).fillna(0).to_numpy(np.int8))
    return bank.centred(validation.embeddings, alignment.directions().detach().cpu().numpy(), flagged)
