"""Training, comparing and evaluating MedCBR systems."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.runs.run import Run
from conceptkit.core.settings import Settings
from conceptkit.core.splits import Split, held_out_rows
from conceptkit.core.training import ranks
from conceptkit.medcbr.cases import has_lesions, with_lesions
from conceptkit.medcbr.features import Featurizers
from conceptkit.medcbr.fitting import Teacher
from conceptkit.medcbr.model import MedCBRModel
from conceptkit.medcbr.settings import MedCBRSettings
from conceptkit.medcbr.workflow.annotations import Annotations, runnable
from conceptkit.medcbr.workflow.results import write_results
from conceptkit.medcbr.workflow.trials import Trial, Untrained, try_out
from conceptkit.study.folds import run_folds, unseen
from conceptkit.study.study import Study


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
        archive = with_lesions(archive, study.run.failures)

    def fit(system: MedCBRSettings, split: Split, seed: int) -> MedCBRModel | Untrained:
        train = split.train.images
        if system.kind != "model":
            return Untrained(system, teacher.guideline(system, train), teacher.classes(system))
        return teacher.fit(system, train, split.validation.images, seed)

    strata = list(truth.labels[archive.images["id"]])
    outcome = run_folds(study, archive, systems, seeds, fit, partial(try_out, study, truth), strata)
    model = outcome.model
    assert isinstance(model, MedCBRModel)
    model.card = model.card.updated({"synthetic": study.synthetic})
    ranks.on_first(partial(model.save, study.run / "."))
    study.run.record |= {"reports": dict(teacher.authors), "not_run": not_run}
    _say_limits(study.run, model, teacher)
    trials = {seed: Trial.gather(frames) for seed, frames in outcome.predictions.items()}
    write_results(study, model, truth, trials, archive, not_run)
    return model


def evaluate(study: Study, subject: ModelFolder, changes: Mapping[str, Any]) -> pd.DataFrame:
    Settings().updated(changes)
    model = MedCBRModel.load(subject, study.towers, study.client, study.job.image_encoder)
    truth = Annotations.of(study, model.classes)
    archive = unseen(study, subject.path)
    archive = truth.labelled(study, archive.subset(held_out_rows(archive.table)[archive.images.index]))
    archive = replace(archive, images=pd.concat(model.locate(archive, study.run.failures, len(archive))))
    frames = {f"medcbr{suffix}": frame for suffix, frame in try_out(study, truth, model, archive).items()}
    return write_results(study, model, truth, {None: Trial.gather(frames)}, archive, {})


def _say_limits(run: Run, model: MedCBRModel, teacher: Teacher) -> None:
    if model.guideline.origin == "derived":
        run.say("The guideline was derived from the training data. Name a written one with --guideline.")
    if unlearnt := len(model.schema.visible) - len(model.concepts):
        run.say(
            f"{unlearnt} concepts are not predicted, since training never saw them both present and absent."
        )
    if fallbacks := teacher.authors["fallback"]:
        run.say(f"The embedded writer stood in for the language model on {fallbacks:,} training reports.")
