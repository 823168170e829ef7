"""From an archive and its findings to `Batches`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
import torch

from conceptkit.core.archive import Archive
from conceptkit.core.errors import InputError
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.towers import Towers
from conceptkit.core.training.ranks import ALONE, Ranks
from conceptkit.core.training.sampling import Sampler
from conceptkit.radprism.data.batches import NO_TEXT, Batches, chunks_of, number_texts, pictures_of
from conceptkit.radprism.data.sides import SIGNS, stated_sides
from conceptkit.radprism.data.supervision import coverage_weights, impute, supervise
from conceptkit.radprism.nn.pooling import GRID, coarse
from conceptkit.radprism.settings import RadPRISMSettings

_MAX_BYTES_IN_MEMORY = 2**30


class Corpus(NamedTuple):
    """The text side of an archive."""

    schema: Schema
    findings: pd.DataFrame
    #: Whole reports by id. Only the global baseline reads them.
    reports: Mapping[str, str] | None = None


def make_batches(
    corpus: Corpus,
    archive: Archive,
    settings: RadPRISMSettings,
    towers: Towers,
    ranks: Ranks | None = None,
    seed: int | None = None,
) -> Batches:
    """Batches of `archive`, whose images it encodes into the cache. With a `seed`, they are for training."""
    schema, ids, is_training = corpus.schema, archive.images["id"], seed is not None
    if not schema.visible:
        raise InputError(f"Schema {schema.name!r} has only text fields. Add a concept that images show.")
    masked = settings.unmentioned == "masked"
    supervision = supervise(corpus.findings, ids.unique(), schema, mask_unmentioned=masked)
    if is_training and not (supervision.labels == 1).any(axis=None):
        raise InputError(
            f"{archive.table.name}: no training report affirms any concept. Check the schema's terms."
        )
    if settings.imputation and seed is not None:
        supervision = impute(supervision, schema, settings.imputation, seed)
    texts = supervision.texts.loc[ids]
    if settings.variant == "global":
        texts = ids.map(corpus.reports).fillna("").to_frame()
    distinct, text_ids = number_texts(texts if settings.is_aligned else texts.iloc[:, :0])
    vectors = torch.zeros(1, 0)
    if settings.is_aligned:
        # NO_TEXT indexes the last row, so that row always exists.
        encoder = towers.text(settings.text, schema.language)
        vectors = torch.from_numpy(encoder.embed([*distinct, ""], ranks or ALONE))

    source, pictures = towers.image(settings.image, settings.augmentation), pictures_of(archive.images)
    augmented = settings.augmented_views if is_training else 0
    if augmented != "fresh":
        copies = (one._replace(variant=variant) for one in pictures for variant in range(augmented + 1))
        source.store(copies, ranks or ALONE)

    examinations = pd.factorize(ids)[0] if settings.unit == "examination" else np.arange(len(ids))
    views = list(ids.groupby(examinations).indices.values())
    sampler = Sampler(len(views), max(2, settings.batch_size * len(views) // len(ids)), seed, ranks=ranks)
    if settings.target_coverage and is_training:
        has_text = (text_ids[[rows[0] for rows in views]] != NO_TEXT).numpy()
        sampler.weights = coverage_weights(has_text, settings.target_coverage)
    return Batches(
        source,
        vectors,
        pictures,
        text_ids,
        torch.tensor(supervision.labels.loc[ids].to_numpy(np.float32)),
        torch.tensor(side_table(corpus, ids)),
        torch.tensor(examinations),
        views,
        sampler,
        augmented,
        token_count=None if settings.is_aligned else 1,
    )


def side_table(corpus: Corpus, ids: Sequence[str]) -> np.ndarray:
    """(ids, concepts), coded as in `Batch.sides`."""
    stated = stated_sides(corpus.findings, corpus.schema.language)
    signs = stated.set_index(["id", "concept"])["side"].map(SIGNS)
    cells = pd.MultiIndex.from_product([ids, [concept.name for concept in corpus.schema.visible]])
    return signs.reindex(cells).to_numpy(np.float32).reshape(len(ids), -1)


def in_memory(batches: Batches, settings: RadPRISMSettings) -> Batches:
    """The same batches, read and pooled once instead of in every epoch, if that is all that the head needs."""
    count = batches.token_count or 1 + GRID**2
    size = 2 * len(batches.pictures) * count * batches.source.encoder.width
    if (
        settings.head != "pooling"
        or batches.augmented_views
        or not settings.is_cached
        or size > _MAX_BYTES_IN_MEMORY
    ):
        return batches
    parts = [
        tokens if count == 1 else torch.cat([tokens[:, :1], coarse(tokens[:, 1:]).half()], dim=1)
        for tokens in batches.read(chunks_of(np.arange(len(batches.pictures))))
    ]
    return replace(batches, tokens=torch.cat(parts))
