"""`predict` for MedCBR: diagnoses, corrections, explanations and the pages."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
from pydantic import Field, field_validator

from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.runs.run import Run
from conceptkit.core.settings import Settings
from conceptkit.core.tables import write_csv
from conceptkit.explain.records import Evidence, read_evidence
from conceptkit.medcbr.crops import shown
from conceptkit.medcbr.model import MedCBRModel, check_images
from conceptkit.medcbr.workflow import pages as diagnoses
from conceptkit.report import explanations
from conceptkit.report.page import Page
from conceptkit.study.explaining import ExplanationFile
from conceptkit.study.job import Job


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
        archive = check_images(images)
    run.failures += archive.failures
    run.note_input("images", archive.images["digest"])
    explained = ExplanationFile(run, explainer) if explainer else None
    totals, first_images, first_cases = diagnoses.Totals(), list[Any](), list[Evidence]()
    with run.stage("Predicting"):
        for located, predictions in model.stream(archive, run.failures, settings.correct):
            write_csv(predictions.round(6), run / "predictions.csv", append=totals.images > 0)
            totals.count(predictions)
            if room := explanations.MAX_CASES - len(first_images):
                first_images += located[:room].itertuples()
                first_cases += read_evidence(predictions)[:room]
            if explained:
                explained.add(predictions)
    run.say(f"Diagnosed {totals.images:,} of {len(images):,} images.")

    page = Page("MedCBR predictions", model.schema.name, synthetic=synthetic)
    totals.add_to(page)
    if explained:
        explained.finish(page)
    page.write(run / "report.html")
    cases = Page("MedCBR cases", model.schema.name, synthetic=synthetic, confidential=True)
    explanations.add_cases(
        cases, explained.first if explained else first_cases, map(shown, first_images), totals.images
    )
    cases.write(run / "cases.html")
    if synthetic:
        run.say("The model was trained on synthetic data, so it says nothing about patients.")
