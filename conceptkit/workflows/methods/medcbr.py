"""MedCBR in the shared workflows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
from pydantic import Field, field_validator

from conceptkit.core.archive import Archive
from conceptkit.core.devices import Hardware
from conceptkit.core.model_folder import ModelFolder
from conceptkit.core.runs import Run
from conceptkit.core.settings import Settings
from conceptkit.core.splits import Split
from conceptkit.core.tables import write_csv
from conceptkit.core.towers import Towers
from conceptkit.explain.records import read_evidence, write_explanations
from conceptkit.llm import Client
from conceptkit.medcbr.cases import has_lesions, shown, with_lesions
from conceptkit.medcbr.features import Featurizers
from conceptkit.medcbr.model import Model
from conceptkit.medcbr.settings import MedCBRSettings
from conceptkit.medcbr.training import Teacher
from conceptkit.report import diagnoses, explanations
from conceptkit.report.page import Page
from conceptkit.workflows.folds import run_folds, unseen
from conceptkit.workflows.job import Job
from conceptkit.workflows.methods.medcbr_data import Annotations, extra_rows, runnable
from conceptkit.workflows.methods.medcbr_results import write_results
from conceptkit.workflows.methods.medcbr_trials import Trial, Untrained, try_out
from conceptkit.workflows.study import Study


class PredictSettings(Settings):
    explain: bool = False
    #: Another guideline than the model's own.
    guideline: str | None = None
    #: `CONCEPT` or `ID:CONCEPT`, each with `present` or `absent`.
    correct: dict[str, str] = Field(default_factory=dict)

    @field_validator("correct", mode="before")
    @classmethod
    def _rejoin_dotted_ids(cls, correct: Any) -> Any:
        """Settings take a dot in a key for nesting, but here it is part of an id."""
        if not isinstance(correct, Mapping) or not correct:
            return correct
        return pd.json_normalize(dict(correct)).iloc[0].map(str).to_dict()


SETTINGS = MedCBRSettings
PREDICT_SETTINGS = PredictSettings
BASELINES = ("multitask",)


def run(study: Study, systems: Mapping[str, MedCBRSettings], seeds: Sequence[int]) -> Model:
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
        archive = _note_failures(study, archive, with_lesions(archive))
    archive, extra = extra_rows(study, archive)

    def fit(system: MedCBRSettings, split: Split, seed: int) -> Model | Untrained:
        train = pd.concat([split.train.images, extra])
        if system.kind != "model":
            return Untrained(system, teacher.guideline(system, train), teacher.classes(system))
        return teacher.fit(system, train, split.validation.images, seed)

    strata = list(truth.labels[archive.images["id"]])
    outcome = run_folds(study, archive, systems, seeds, fit, partial(try_out, study, truth), strata)
    model = outcome.model
    assert isinstance(model, Model)
    if len(extra):
        used = extra[["id", "patient", "image", "digest"]].assign(split="train")
        write_csv(used, study.run / "splits.csv", append=True)
    model.save(study.run / "model")
    study.run.record |= {"reports": dict(teacher.authors), "not_run": not_run}
    _say_limits(study.run, model, teacher)
    trials = {seed: Trial.gather(frames) for seed, frames in outcome.predictions.items()}
    write_results(study, model, truth, trials, archive, not_run)
    return model


def evaluate(study: Study, subject: ModelFolder, changes: Mapping[str, Any]) -> pd.DataFrame:
    Settings().updated(changes)
    model = Model.load(subject, study.towers, study.client)
    truth = Annotations.of(study, model.classes)
    archive = truth.labelled(study, unseen(study, subject.path))
    archive = _note_failures(study, archive, model.locate(archive))
    frames = {f"medcbr{suffix}": frame for suffix, frame in try_out(study, truth, model, archive).items()}
    return write_results(study, model, truth, {None: Trial.gather(frames)}, archive, {})


def load(folder: ModelFolder, job: Job) -> Model:
    client = Client(job.reader.llm) if job.reader.llm else None
    return Model.load(folder, Towers(Hardware.detect(job.device, job.precision)), client)


def predict(run: Run, job: Job, model: Model, images: pd.DataFrame, settings: PredictSettings) -> None:
    explainer = model.explainer(settings.guideline) if settings.explain or settings.guideline else None
    with run.stage("Checking images"):
        archive = model.open(images)
    run.failures += archive.failures
    run.note_input("images", archive.images["digest"])
    corrections = model.corrections(archive.images, settings.correct)
    with run.stage("Predicting"):
        predictions = model.score(archive.images, corrections)
    write_csv(predictions, run / "predictions.csv")
    run.say(f"Diagnosed {len(archive):,} of {len(images):,} images.")
    page = Page("MedCBR predictions", model.schema.name)
    diagnoses.add_totals(page, predictions)
    cases = read_evidence(predictions)
    if explainer:
        with run.stage("Explaining"):
            explained = explainer.explain(cases)
        write_explanations(explained, run / "explanations.jsonl")
        run.say(explanations.add_totals(page, explained))
        cases = list(explained)
        if model.client:
            run.record["llm"] = model.client.usage()
    page.write(run / "report.html")
    confidential = Page("MedCBR cases", model.schema.name, confidential=True)
    explanations.add_cases(confidential, cases, map(shown, archive.images.itertuples()))
    confidential.write(run / "cases.html")


def _note_failures(study: Study, before: Archive, after: Archive) -> Archive:
    study.run.failures += after.failures[len(before.failures) :]
    return replace(after, failures=[])


def _say_limits(run: Run, model: Model, teacher: Teacher) -> None:
    if model.guideline.origin == "derived":
        run.say("The guideline was derived from the training data. Name a written one with --guideline.")
    if unlearnt := len(model.schema.visible) - len(model.concepts):
        run.say(
            f"{unlearnt} concepts are not predicted, since training never saw them both present and absent."
        )
    if fallbacks := teacher.authors["fallback"]:
        run.say(f"The embedded writer stood in for the language model on {fallbacks:,} training reports.")
