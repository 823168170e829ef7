"""The images of a study that are unlike those a model was trained on."""

from itertools import batched

import numpy as np
import pandas as pd

from conceptkit.core.splits import Split, linked_groups
from conceptkit.core.tables import write_csv
from conceptkit.study.familiarity import NO_SUMMARY, SAMPLE_SIZE, Familiarity, describe_shift
from conceptkit.study.model import ImageModel
from conceptkit.study.study import Study

_IMAGES_AT_ONCE = 32


def summarise_training(study: Study, model: ImageModel, split: Split) -> None:
    """Have `model` remember what it was trained on, and list the outliers among all images of `split`."""
    trained = pd.concat([split.train.images, split.validation.images])
    model.trained_on = frozenset(trained["digest"])
    chosen = np.random.default_rng(0).permutation(len(trained))[:SAMPLE_SIZE]
    with study.run.stage("Looking for outliers"):
        features = study.ranks.spread(
            lambda chunks: map(model.features, chunks), _chunks(trained.iloc[chosen])
        )
        patients = linked_groups(trained)[chosen]
        model.familiarity = study.ranks.on_first(lambda: Familiarity.fit(np.concatenate(features), patients))
        note_outliers(study, model, pd.concat(part.images for part in split if len(part)))


def note_outliers(study: Study, model: ImageModel, images: pd.DataFrame) -> None:
    """Write `outliers.csv`, and warn of outliers and of a shift. All ranks call it."""
    if (familiarity := model.familiarity) is None:
        study.run.warn(NO_SUMMARY)
        return
    distances = study.ranks.spread(
        lambda chunks: (familiarity.distance(model.features(chunk)) for chunk in chunks), _chunks(images)
    )
    images = images[["id", "image"]].assign(distance=np.concatenate(distances).round(1))
    outliers = images[images["distance"] >= familiarity.limit].sort_values("distance", ascending=False)
    if len(outliers):
        write_csv(outliers, study.run / "outliers.csv")
        study.run.warn(
            f"Images unlike most training images: {len(outliers):,}, listed in outliers.csv. They count in "
            "these results, but `predict` would not answer for them."
        )
    if shift := describe_shift(images["distance"]):
        study.run.warn(shift)


def _chunks(images: pd.DataFrame) -> list[pd.DataFrame]:
    return [images.iloc[list(rows)] for rows in batched(range(len(images)), _IMAGES_AT_ONCE)]
