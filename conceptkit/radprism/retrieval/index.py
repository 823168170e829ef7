"""An archive's images ranked for free text, in the subspaces of the concepts that the text is about."""

from collections.abc import Iterator, Sequence
from itertools import batched
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from conceptkit.core.encoders.text import TextEncoder
from conceptkit.core.encoders.tokens import Picture
from conceptkit.core.errors import InputError
from conceptkit.core.reports import Report
from conceptkit.core.tables import read_table, write_csv
from conceptkit.core.training.ranks import Ranks
from conceptkit.radprism.data.batches import CHUNK, pictures_of
from conceptkit.radprism.data.sides import SIGNS, cached_side
from conceptkit.radprism.model import RadPRISMModel
from conceptkit.structuring.rule_reader import RuleReader

#: What it costs an image, in standard deviations, if its finding is on the other side than asked, or on none.
_OTHER_SIDE, _NO_SIDE = 3.0, 0.5
_IMAGES_PER_RANK = 2048
_COLUMNS = ["id", "image", "path", "digest", "width", "height"]


class Ranking(NamedTuple):
    """The result of a search."""

    #: The index's columns with `score`, best first.
    images: pd.DataFrame
    concepts: list[str]


def write_index(model: RadPRISMModel, images: pd.DataFrame, folder: Path, ranks: Ranks) -> None:
    """Each image's embedding per concept, concept first so that a search reads only its own."""

    def read(pictures: Sequence[Picture]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        for tokens in model.source.take_each(batched(pictures, CHUNK)):
            readout = model.network(tokens, maps=False)
            assert readout.embeddings is not None
            yield readout.embeddings.transpose(1, 0, 2).astype(np.float16), model.sides(readout).T

    pictures, is_first, done = pictures_of(images), ranks.is_first, 0
    shape = len(model.concepts), len(pictures) if is_first else 0
    index = np.empty((*shape, model.card.settings.dimensions), np.float16)
    sides = np.empty(shape, np.int8)
    # A stretch at a time, since every rank receives what is spread and the whole may be gigabytes.
    for stretch in batched(pictures, _IMAGES_PER_RANK * ranks.count):
        parts = ranks.spread(read, stretch)
        for embeddings, own_sides in parts if is_first else ():
            start, done = done, done + own_sides.shape[1]
            index[:, start:done], sides[:, start:done] = embeddings, own_sides
    if is_first:
        folder.mkdir(0o700)
        write_csv(images[_COLUMNS], folder / "images.csv")
        np.save(folder / "embeddings.npy", index)
        np.save(folder / "sides.npy", sides)


def rank(
    model: RadPRISMModel, encoder: TextEncoder, folder: Path, query: str, concept: str | None = None
) -> Ranking:
    """With several concepts in the query, an image is as good as it is for the one it fits least."""
    if not (folder / "images.csv").is_file():
        raise InputError(f"{folder.parent}: has no index of images. Name the whole folder of a training run.")
    clauses = {model.schema[concept].name: query} if concept else _clauses(model, query)
    learnt = [name for name, rule in model.rules.items() if rule.skill != "untrained"]
    if not clauses or not set(clauses) <= set(learnt):
        raise InputError(
            "The query must name concepts that the model has learnt, by their terms or with --concept. "
            f"These are: {', '.join(learnt)}."
        )
    numbers = np.array([model.concepts.index(name) for name in clauses])
    texts = model.network.embed_text(encoder.embed(list(clauses.values())), numbers)
    index = np.load(folder / "embeddings.npy", mmap_mode="r", allow_pickle=False)
    similarity = np.stack(
        [index[number].astype(np.float32) @ text for number, text in zip(numbers, texts, strict=True)]
    )
    standard = (similarity - similarity.mean(axis=1, keepdims=True)) / (
        similarity.std(axis=1, keepdims=True) + 1e-9
    )
    asked = np.array([[SIGNS.get(cached_side(text, model.schema.language), 0)] for text in clauses.values()])
    agreement = np.load(folder / "sides.npy", allow_pickle=False)[numbers] * asked
    standard -= np.where(agreement < 0, _OTHER_SIDE, _NO_SIDE * ((agreement == 0) & (asked != 0)))
    images = read_table(folder / "images.csv").unescaped().frame.assign(score=standard.min(axis=0))
    return Ranking(images.sort_values("score", ascending=False, kind="stable"), list(clauses))


def _clauses(model: RadPRISMModel, query: str) -> dict[str, str]:
    findings = RuleReader(model.schema).read([Report("query", {"report": query})]).findings
    return {finding.concept: finding.text for finding in findings if finding.concept in model.concepts}
