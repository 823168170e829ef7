"""Training and testing every system of a study on the same patients, seed by seed and fold by fold."""

from collections.abc import Callable, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from conceptkit.core.archive import Archive
from conceptkit.core.errors import InputError
from conceptkit.core.progress import log
from conceptkit.core.splits import Split, make_splits
from conceptkit.core.tables import read_table, write_csv
from conceptkit.core.training.checkpoints import resumable
from conceptkit.study.study import Study


class Outcome[M](NamedTuple):
    #: The first system's model for the first seed. After several folds it is trained again, on all patients.
    model: M
    split: Split
    #: Per seed and system, the predictions for test images, folds pooled.
    predictions: dict[int, dict[str, pd.DataFrame]]


def run_folds[S, M](
    study: Study,
    archive: Archive,
    systems: Mapping[str, S],
    seeds: Sequence[int],
    fit: Callable[[S, Split, int], M],
    test: Callable[[M, Archive], Mapping[str, pd.DataFrame]],
    strata: Sequence[object] | None = None,
    before_training: Callable[[], None] = lambda: None,
) -> Outcome[M]:
    """`test` gives one table per output of a model, keyed by the suffix that it adds to the system's name.

    Slow preparation belongs in `before_training`, which runs once the splits are known to be sound.
    """
    settings = study.job.split
    study.run.record["seeds"] = list(seeds)
    kept: tuple[M, Split] | None = None
    predictions = {}
    splits = {seed: make_splits(archive, settings, seed, strata) for seed in seeds}
    before_training()

    def train(stage: str, system: S, split: Split, seed: int, fold: int) -> M:
        record = study.run.record
        key = [version("conceptkit"), record["settings"], record["inputs"], stage, seed, fold]
        with study.run.stage(stage), resumable(study.run.progress, key):
            return fit(system, split, seed)

    for seed in seeds:
        parts: dict[str, list[pd.DataFrame]] = {}
        for fold, split in enumerate(splits[seed]):
            if settings.folds > 1 or len(seeds) > 1:
                log.info("Seed %d, fold %d of %d", seed, fold + 1, settings.folds)
            for name, system in systems.items():
                model = train(f"Training {name}", system, split, seed, fold)
                with study.run.stage(f"Testing {name}"):
                    for suffix, frame in test(model, split.test).items() if len(split.test) else ():
                        parts.setdefault(name + suffix, []).append(frame)
                if kept is None and settings.folds == 1:
                    kept = model, split
        predictions[seed] = {name: pd.concat(frames, ignore_index=True) for name, frames in parts.items()}
    if kept is None:
        [split] = make_splits(archive, settings.updated({"folds": 1, "test": 0}), seeds[0], strata)
        kept = train("Training on all patients", next(iter(systems.values())), split, seeds[0], 0), split
    parts_of_split = [part.images.assign(split=name) for name, part in kept[1]._asdict().items()]
    write_csv(
        pd.concat(parts_of_split)[["id", "patient", "image", "digest", "split"]], study.run / "splits.csv"
    )
    return Outcome(*kept, predictions)


def unseen(study: Study, model_folder: Path) -> Archive:
    """The study's images, less those of patients whom the model was trained or calibrated on."""
    archive = study.archive
    if not (splits := model_folder.parent / "splits.csv").is_file():
        study.run.say(
            "With no splits.csv beside the model, it is not checked that these patients are new to it."
        )
        return archive
    earlier = read_table(splits).unescaped().frame.query("split != 'test'")
    images = archive.images
    # Patient numbers repeat between data sets, so a patient is known by an image or by an examination.
    examination = pd.MultiIndex.from_frame(images[["id", "patient"]]).isin(
        list(zip(earlier["id"], earlier["patient"], strict=True))
    )
    known = images["digest"].isin(earlier["digest"]) | (examination & (images["id"] != images["patient"]))
    seen = images["patient"].isin(images.loc[known, "patient"])
    if namesakes := len(set(images.loc[~seen, "patient"]) & set(earlier["patient"])):
        study.run.say(
            f"{namesakes:,} patient ids also occur in training. If they are the same people, remove them."
        )
    if seen.all():
        raise InputError(
            f"{archive.table.name}: the model was trained on every patient here, so any score would flatter "
            f"it. Use other patients; its own test results are in {model_folder.parent / 'metrics.json'}."
        )
    study.run.skip(int(seen.sum()), "images of patients that the model was trained on")
    return archive.subset(~seen)
