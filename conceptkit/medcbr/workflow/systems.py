"""The systems that a study compares: trained models, the readers' own categories, and a zero-shot model."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

import pandas as pd
from pydantic import Field, create_model

from conceptkit.core.archive import Archive
from conceptkit.core.errors import InputError
from conceptkit.core.splits import Split
from conceptkit.core.training.loop import TrainingLoop
from conceptkit.explain.guideline import Guideline
from conceptkit.explain.records import DIAGNOSIS
from conceptkit.llm import Client, Failed, Request, render
from conceptkit.medcbr.data.lesions import shown
from conceptkit.medcbr.data.supervision import DiagnosisSupervision
from conceptkit.medcbr.data.tables import CATEGORY
from conceptkit.medcbr.fitting import fit
from conceptkit.medcbr.model import MedCBRModel
from conceptkit.medcbr.settings import MedCBRSettings
from conceptkit.medcbr.workflow.testing import SystemTest, test_model
from conceptkit.study.study import Study


class Untrained(NamedTuple):
    """A comparison that learns nothing."""

    settings: MedCBRSettings
    guideline: Guideline
    classes: list[str]


@dataclass
class MedCBRLearner:
    """Fits and tests any of the systems on one fold."""

    supervision: DiagnosisSupervision

    def fit(
        self, settings: MedCBRSettings, split: Split, seed: int, loop: TrainingLoop
    ) -> MedCBRModel | Untrained:
        supervision, train = self.supervision, split.train.images
        if settings.kind != "model":
            return Untrained(settings, supervision.guideline(settings, train), supervision.classes(settings))
        return fit(supervision, settings, train, split.validation.images, seed, loop)

    def test(self, model: MedCBRModel | Untrained, images: Archive) -> SystemTest | None:
        study = self.supervision.study
        if isinstance(model, MedCBRModel):
            return test_model(study, self.supervision.truth, model, images)
        if model.settings.kind == "readers":
            return _readers(model.guideline, images)
        assert study.client is not None
        return _zero_shot(study.client, model, images.images)


def runnable(
    study: Study, systems: Mapping[str, MedCBRSettings]
) -> tuple[dict[str, MedCBRSettings], dict[str, str]]:
    """The systems that can run here, and why each of the others cannot."""
    reasons = {name: reason for name, system in systems.items() if (reason := _obstacle(study, system))}
    first, main = next(iter(systems.items()))
    if first in reasons or main.kind != "model":
        raise InputError(
            f"System {first!r} is the one to keep, but {reasons.get(first, 'it trains no model')}."
        )
    if reasons:
        study.run.warn(
            f"Not run, for want of an encoder, a language model or a column: {', '.join(reasons)}."
        )
    return {name: system for name, system in systems.items() if name not in reasons}, reasons


def _obstacle(study: Study, system: MedCBRSettings) -> str:
    from huggingface_hub import try_to_load_from_cache

    if system.needs_llm and not study.client:
        return "it needs a language model (--llm)"
    if system.kind == "readers" and CATEGORY not in study.dataset.table:
        return f"it needs the readers' assessments in a column {CATEGORY!r}"
    name = system.image.name
    if system.image.download or Path(name).is_dir():
        return ""
    configs = ("open_clip_config.json", "config.json") if name.count("/") == 1 and name[0].isalnum() else ()
    on_disk = any(isinstance(try_to_load_from_cache(name, config), str) for config in configs)
    return "" if on_disk else f"{name} is not on disk (--set image.download=true fetches it)"


def _readers(guideline: Guideline, test: Archive) -> SystemTest | None:
    """The table's categories as a score: the middle of their risk. "4" spans 4A to 4C; others are left out."""
    rows = []
    for row, cell in zip(test.images.itertuples(), test.cells(CATEGORY).str.casefold(), strict=True):
        meant = [one for one in guideline.categories if cell and one.name.casefold().startswith(cell)]
        if meant:
            risk, positive = (meant[0].risk[0] + meant[-1].risk[1]) / 2, meant[0].positive
            rows.append((row.id, row.image, DIAGNOSIS, risk, positive))
    frame = pd.DataFrame(rows, columns=["id", "image", "concept", "probability", "present"])
    assessments = frame.groupby("id", sort=False, as_index=False).agg(predicted=("present", "any"))
    return SystemTest(frame, frame, {}, assessments) if rows else None


def _zero_shot(client: Client, system: Untrained, images: pd.DataFrame) -> SystemTest:
    """A vision-language model diagnoses from image and guideline. No answer is scored as a toss-up."""
    classes = system.classes
    choices: Any = Literal[tuple(classes)]
    verdict = create_model("Verdict", label=(choices, ...), probability=(float, Field(ge=0, le=1)))
    instructions = render("diagnose", guideline=system.guideline, labels=classes)
    requests = [Request(instructions, "", verdict, [shown(row)]) for row in images.itertuples()]
    answers = [
        {"label": "", "probability": 0.5} if isinstance(answer, Failed) else answer.model_dump()
        for answer in client.ask(requests, "Diagnosing")
    ]
    rows = images[["id", "image"]].reset_index(drop=True).join(pd.DataFrame(answers))
    present = rows["label"] == classes[-1] if len(classes) == 2 else rows["label"] != ""
    probability = rows["probability"].where(present, 1 - rows["probability"])
    rows = rows.assign(concept=DIAGNOSIS, present=present, probability=probability)
    return SystemTest(rows, rows, {}, None)
