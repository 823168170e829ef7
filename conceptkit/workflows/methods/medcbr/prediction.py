"""`predict` for MedCBR: diagnoses, corrections, explanations and the pages."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import pandas as pd
from pydantic import Field, field_validator

from conceptkit.core.model_folder import ModelFolder
from conceptkit.core.runs import Run
from conceptkit.core.settings import Settings
from conceptkit.core.tables import write_csv
from conceptkit.explain.explainer import Explainer
from conceptkit.explain.records import Evidence, read_evidence, write_explanations
from conceptkit.medcbr.crops import shown
from conceptkit.medcbr.model import MedCBRModel, check_images
from conceptkit.report import diagnoses, explanations
from conceptkit.report.page import Page
from conceptkit.workflows.job import Job
from conceptkit.workflows.methods.medcbr.trials import explain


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
    written = _Written(run, explainer)
    with run.stage("Predicting"):
        chunks = model.stream(archive, run.failures, settings.correct)
        if (
            explainer and model.client
        ):  # All at once, so that a batch folder needs one round, not one per chunk.
            chunks = iter([tuple(map(pd.concat, zip(*chunks, strict=True)))])
        for located, predictions in chunks:
            written.add(located, predictions)

    done = written.totals.images
    run.say(f"Diagnosed {done:,} of {len(images):,} images.")
    page = Page("MedCBR predictions", model.schema.name, synthetic=synthetic)
    written.totals.add_to(page)
    if explainer:
        run.say(explanations.add_tally(page, written.tally))
        if model.client:
            run.record["llm"] = model.client.usage()
    page.write(run / "report.html")
    cases = Page("MedCBR cases", model.schema.name, synthetic=synthetic, confidential=True)
    explanations.add_cases(cases, written.first_cases, map(shown, written.first_images), done)
    cases.write(run / "cases.html")
    if synthetic:
        run.say("The model was trained on synthetic data, so it says nothing about patients.")


class _Written:
    """Appends each chunk to the files, and keeps only what the pages need."""

    def __init__(self, run: Run, explainer: Explainer | None) -> None:
        self.run, self.explainer = run, explainer
        self.totals = diagnoses.Totals()
        self.tally: Counter[str] = Counter()
        self.first_cases: list[Evidence] = []
        self.first_images: list[Any] = []

    def add(self, images: pd.DataFrame, predictions: pd.DataFrame) -> None:
        append, room = self.totals.images > 0, explanations.MAX_CASES - len(self.first_cases)
        write_csv(predictions.round(6), self.run / "predictions.csv", append=append)
        self.totals.count(predictions)
        self.first_images += images[:room].itertuples()
        if self.explainer:
            explained = explain(self.explainer, read_evidence(predictions))
            write_explanations(explained, self.run / "explanations.jsonl", append=append)
            self.tally.update(explanations.tally(explained))
            self.first_cases += explained[:room]
        elif room:
            self.first_cases += read_evidence(predictions)[:room]
