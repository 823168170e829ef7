"""Trying one system on test images: its predictions, with what scoring needs besides."""

from collections.abc import Iterator, Sequence

import pandas as pd

from conceptkit.core.archive import Archive
from conceptkit.core.training.ranks import Ranks
from conceptkit.radprism.model import RadPRISMModel
from conceptkit.radprism.workflow import scoring as cases


def try_out(
    model: RadPRISMModel,
    archive: Archive,
    regions: pd.DataFrame | None,
    ranks: Ranks,
    *,
    random_spans: bool = True,
) -> pd.DataFrame:
    """Predictions with each image's path, and the maps that have a region."""
    marked = set() if regions is None else set(zip(regions["path"], regions["source"], strict=True))

    def review(positions: Sequence[int]) -> Iterator[pd.DataFrame]:
        for evidence in model.predict_cached(archive.images.iloc[list(positions)]):
            images, rows, readout = evidence.images, evidence.predictions, evidence.readout
            rows["path"] = images["path"].to_numpy().repeat(len(model.concepts))
            if marked and readout.maps is not None:
                keys = zip(rows["path"], rows["concept"], strict=True)
                grids = readout.maps.reshape(-1, *readout.maps.shape[2:])
                rows["map"] = [
                    grid.copy() if key in marked else None for key, grid in zip(keys, grids, strict=True)
                ]
            yield rows

    predictions = pd.concat(ranks.spread(review, range(len(archive))), ignore_index=True)
    predictions["size"] = model.card.settings.image.size
    if model.bank and random_spans:
        return cases.with_random_spans(predictions, model.bank, len(archive))
    return predictions
