"""An archive's images ranked for free text, in the subspaces of the concepts that the text is about."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.reports import Report
from conceptkit.core.tables import read_table, write_csv
from conceptkit.core.text_encoder import TextEncoder
from conceptkit.radprism.batches import pictures_of
from conceptkit.radprism.model import RadPRISMModel
from conceptkit.structuring.rule_reader import RuleReader

_CHUNK = 128
_COLUMNS = ["id", "image", "path", "digest", "width", "height"]


class Ranking(NamedTuple):
    #: The index's columns with `score`, best first.
    images: pd.DataFrame
    concepts: list[str]


def write_index(model: RadPRISMModel, images: pd.DataFrame, folder: Path) -> None:
    """Each image's embedding per concept, concept first so that a search reads only its own."""
    folder.mkdir(0o700)
    write_csv(images[_COLUMNS], folder / "images.csv")
    shape = len(model.concepts), len(images), model.card.settings.dimensions
    index = np.lib.format.open_memmap(folder / "embeddings.npy", "w+", np.float16, shape)
    for start in range(0, len(images), _CHUNK):
        tokens = model.source.take(pictures_of(images.iloc[start : start + _CHUNK]))
        index[:, start : start + _CHUNK] = model.network.embed_images(tokens).transpose(1, 0, 2)
    index.flush()


def rank(
    model: RadPRISMModel, encoder: TextEncoder, folder: Path, query: str, concept: str | None = None
) -> Ranking:
    """With several concepts in the query, an image is as good as it is for the one it fits least."""
    if not (folder / "images.csv").is_file():
        raise InputError(f"{folder.parent}: has no index of images. Name the whole folder of a training run.")
    clauses = {model.schema[concept].name: query} if concept else _clauses(model, query)
    learnt = np.array(model.concepts)[model.calibration.learnt].tolist()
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
    images = read_table(folder / "images.csv").unescaped().frame.assign(score=standard.min(axis=0))
    return Ranking(images.sort_values("score", ascending=False, kind="stable"), list(clauses))


def _clauses(model: RadPRISMModel, query: str) -> dict[str, str]:
    findings = RuleReader(model.schema).read([Report("query", {"report": query})]).findings
    return {finding.concept: finding.text for finding in findings if finding.concept in model.concepts}
