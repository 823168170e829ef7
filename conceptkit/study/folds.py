"""Training and testing every system of a study on the same patients, seed by seed and fold by fold."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

import pandas as pd

from conceptkit.core.archive import Archive
from conceptkit.core.errors import InputError
from conceptkit.core.progress import log
from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.splits import Split, make_splits
from conceptkit.core.tables import write_csv
from conceptkit.study.model import ImageModel
from conceptkit.study.outliers import summarise_training
from conceptkit.study.study import Study

if TYPE_CHECKING:
    from conceptkit.core.training.loop import TrainingLoop


class Learner[S, M, T](Protocol):
    """Trains a model `M` under settings `S`, and tests it, which gives a `T`."""

    def fit(self, settings: S, split: Split, seed: int, loop: TrainingLoop) -> M: ...

    def test(self, model: M, images: Archive) -> T: ...


class FoldResults[M, T](NamedTuple):
    """The model to keep, and what every system's tests gave."""

    #: The first system's model for the first seed. After several folds it is trained again, on all patients.
    model: M
    #: The split that `model` was trained on.
    split: Split
    #: Per seed and system, what each fold's test gave.
    tests: dict[int, dict[str, list[T]]]


class Folds:
    """The splits of `archive` for each seed. Making them refuses unsound ones, so do it before the slow steps."""

    def __init__(
        self, study: Study, archive: Archive, seeds: Sequence[int], strata: Sequence[object] | None = None
    ) -> None:
        self._study, self._archive, self._strata = study, archive, strata
        self._splits = {seed: make_splits(archive, study.job.split, seed, strata) for seed in seeds}
        study.run.record["seeds"] = list(seeds)

    def run[S, M, T](self, learner: Learner[S, M, T], systems: Mapping[str, S]) -> FoldResults[M, T]:
        """Train and test every system on every split, and write `splits.csv`."""
        run, settings = self._study.run, self._study.job.split
        kept: tuple[M, Split] | None = None
        tests: dict[int, dict[str, list[T]]] = {seed: {} for seed in self._splits}
        for seed, splits in self._splits.items():
            for fold, split in enumerate(splits, start=1):
                place = [f"seed {seed}"] * (len(tests) > 1) + [f"fold {fold}"] * (settings.folds > 1)
                if place:
                    log.info("Seed %d, fold %d of %d", seed, fold, settings.folds)
                for name, system in systems.items():
                    with run.stage(f"Training {name}"):
                        model = learner.fit(system, split, seed, self._study.loop().named(name, *place))
                    if len(split.test):
                        with run.stage(f"Testing {name}"):
                            tests[seed].setdefault(name, []).append(learner.test(model, split.test))
                    if kept is None and settings.folds == 1:
                        kept = model, split
        if kept is None:
            seed, (name, system) = next(iter(tests)), next(iter(systems.items()))
            whole = settings.updated({"folds": 1, "test": 0})
            [split] = make_splits(self._archive, whole, seed, self._strata)
            with run.stage("Training on all patients"):
                kept = learner.fit(system, split, seed, self._study.loop().named(name)), split
        parts = pd.concat(part.images.assign(split=name) for name, part in kept[1]._asdict().items())
        write_csv(parts[["id", "patient", "image", "digest", "split"]], run / "splits.csv")
        if isinstance(kept[0], ImageModel):
            summarise_training(self._study, kept[0], kept[1])
        return FoldResults(*kept, tests)


def unseen(study: Study, folder: ModelFolder) -> Archive:
    """The study's images, less those of patients whom the model was trained or calibrated on."""
    archive = study.archive
    if (earlier := folder.training_images()) is None:
        study.run.warn(
            "With no splits.csv beside the model, it is not checked that these patients are new to it."
        )
        return archive
    images = archive.images
    # Patient numbers repeat between data sets, so a patient is known by an image or by an examination.
    examination = pd.MultiIndex.from_frame(images[["id", "patient"]]).isin(
        list(zip(earlier["id"], earlier["patient"], strict=True))
    )
    known = images["digest"].isin(earlier["digest"]) | (examination & (images["id"] != images["patient"]))
    seen = images["patient"].isin(images.loc[known, "patient"])
    if namesakes := len(set(images.loc[~seen, "patient"]) & set(earlier["patient"])):
        study.run.warn(
            f"{namesakes:,} patient ids also occur in training. If they are the same people, remove them."
        )
    if seen.all():
        raise InputError(
            f"{archive.table.name}: the model was trained on every patient here, so any score would flatter "
            f"it. Use other patients; its own test results are in {folder.path.parent / 'metrics.json'}."
        )
    study.run.skip(images["image"][seen], "images of patients that the model was trained on")
    return archive.subset(~seen)
