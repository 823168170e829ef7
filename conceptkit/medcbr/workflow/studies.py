"""Training, comparing and evaluating MedCBR systems."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd

from conceptkit.core.archive import Archive
from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.runs.run import Run
from conceptkit.core.settings import Settings
from conceptkit.core.splits import Split, held_out_rows
from conceptkit.core.training.loop import TrainingLoop
from conceptkit.medcbr.data.features import Featurizers
from conceptkit.medcbr.data.tables import has_lesions, with_lesions
from conceptkit.medcbr.fitting import Teacher
from conceptkit.medcbr.model import MedCBRModel
from conceptkit.medcbr.settings import MedCBRSettings
from conceptkit.medcbr.workflow.annotations import Annotations, runnable
from conceptkit.medcbr.workflow.results import write_results
from conceptkit.medcbr.workflow.testing import Trial, Untrained, try_out
from conceptkit.study.folds import Folds, unseen
from conceptkit.study.study import Study


@dataclass
class MedCBRLearner:
    study: Study
    teacher: Teacher
    truth: Annotations

    def fit(
        self, settings: MedCBRSettings, split: Split, seed: int, loop: TrainingLoop
    ) -> MedCBRModel | Untrained:
        teacher, train = self.teacher, split.train.images
        if settings.kind != "model":
            return Untrained(settings, teacher.guideline(settings, train), teacher.classes(settings))
        return teacher.fit(settings, train, split.validation.images, seed, loop)

    def test(self, model: MedCBRModel | Untrained, images: Archive) -> Trial | None:
        return try_out(self.study, self.truth, model, images)


def run(study: Study, systems: Mapping[str, MedCBRSettings], seeds: Sequence[int]) -> MedCBRModel:
    study.require_training_columns()
    truth = Annotations.of(study)
    region = "lesion" if has_lesions(study.dataset.table) else "whole"
    systems, not_run = runnable(
        study,
        {
            name: one.updated({"region": region}) if one.region == "auto" else one
            for name, one in systems.items()
        },
    )
    teacher = Teacher(study.schema, truth.concepts, truth.labels, Featurizers(study.towers), study.client)
    for system in systems.values():  # A wrong guideline or label is refused before any image is read.
        teacher.classes(system)
    archive = truth.labelled(study, study.archive)
    if any(system.region == "lesion" for system in systems.values()):
        archive = with_lesions(archive, study.run.failures, study.ranks)

    strata = list(truth.labels[archive.images["id"]])
    outcome = Folds(study, archive, seeds, strata).run(MedCBRLearner(study, teacher, truth), systems)
    model = outcome.model
    assert isinstance(model, MedCBRModel)
    model.card = model.card.updated({"synthetic": study.synthetic})
    study.ranks.on_first(partial(model.save, study.run / "."))
    study.run.record |= {"reports": dict(teacher.authors), "not_run": not_run}
    _say_limits(study.run, model, teacher)
    trials = {seed: Trial.pool(tests) for seed, tests in outcome.tests.items()}
    write_results(study, model, truth, trials, archive, not_run)
    return model


def evaluate(study: Study, subject: ModelFolder, changes: Mapping[str, Any]) -> pd.DataFrame:
    Settings().updated(changes)
    model = MedCBRModel.load(subject, study.towers, None, study.job.image_encoder)
    truth = Annotations.of(study, model.classes)
    archive = unseen(study, subject.path)
    archive = truth.labelled(study, archive.subset(held_out_rows(archive.table)[archive.images.index]))
    if model.featurizer.crops_lesions:
        archive = with_lesions(archive, study.run.failures, study.ranks)
    trials = Trial.pool({"medcbr": [try_out(study, truth, model, archive)]})
    return write_results(study, model, truth, {None: trials}, archive, {})


def _say_limits(run: Run, model: MedCBRModel, teacher: Teacher) -> None:
    if model.guideline.origin == "derived":
        run.say("The guideline was derived from the training data. Name a written one with --guideline.")
    if unlearnt := len(model.schema.visible) - len(model.concepts):
        run.say(
            f"{unlearnt} concepts are not predicted, since training never saw them both present and absent."
        )
    if fallbacks := teacher.authors["fallback"]:
        run.say(f"The embedded writer stood in for the language model on {fallbacks:,} training reports.")
