"""`predict` for MedCBR: diagnoses, corrections, explanations and the pages."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
from pydantic import Field, field_validator

from conceptkit.core.model_folder import ModelFolder
from conceptkit.core.runs import Run
from conceptkit.core.settings import Settings
from conceptkit.core.tables import write_csv
from conceptkit.explain.records import read_evidence, write_explanations
from conceptkit.medcbr.cases import shown
from conceptkit.medcbr.model import MedCBRModel
from conceptkit.report import diagnoses, explanations
from conceptkit.report.page import Page
from conceptkit.workflows.job import Job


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


def load(folder: ModelFolder, job: Job) -> MedCBRModel:
    return MedCBRModel.load(folder, job.towers(), job.client(), job.image_encoder)


def predict(run: Run, job: Job, model: MedCBRModel, images: pd.DataFrame, settings: PredictSettings) -> None:
    synthetic = run.record["synthetic"] = model.card.synthetic
    run.record["hardware"] = model.featurizer.tokens.hardware._asdict()
    explainer = model.explainer(settings.guideline) if settings.explain or settings.guideline else None
    with run.stage("Checking images"):
        archive = model.open(images)
    run.failures += archive.failures
    run.note_input("images", archive.images["digest"])
    corrections = model.corrections(archive.images, settings.correct)
    with run.stage("Predicting"):
        predictions = model.score(archive.images, corrections)
    write_csv(predictions.round(6), run / "predictions.csv")
    run.say(f"Diagnosed {len(archive):,} of {len(images):,} images.")
    page = Page("MedCBR predictions", model.schema.name, synthetic=synthetic)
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
    confidential = Page("MedCBR cases", model.schema.name, synthetic=synthetic, confidential=True)
    explanations.add_cases(confidential, cases, map(shown, archive.images.itertuples()))
    confidential.write(run / "cases.html")
    if synthetic:
        run.say("The model was trained on synthetic data, so it says nothing about patients.")
