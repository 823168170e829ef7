"""Explanations, to be rated by MedCBR's rubric and tried out with other concepts.

The reader is blind to the truth. Ids and file names often give it away, so cases are only numbered.
"""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

import numpy as np
import pandas as pd
from pydantic import AfterValidator, Field

from conceptkit.core.errors import InputError
from conceptkit.core.files import file_digest
from conceptkit.core.settings import Settings
from conceptkit.evaluation.text import LEVELS
from conceptkit.explain.explainer import Explainer
from conceptkit.explain.guideline import Polarity
from conceptkit.explain.records import DIAGNOSIS, Explanation, read_evidence
from conceptkit.explain.sources import load_guideline
from conceptkit.review.sources import Source
from conceptkit.review.views.base import FreeText, Json, scales
from conceptkit.review.views.images import PicturedView
from conceptkit.review.views.sampling import shuffled

if TYPE_CHECKING:
    from conceptkit.medcbr.model import MedCBRModel

_VISIBLE = {
    "calls",
    "diagnosis",
    "readings",
    "category",
    "follow_up",
    "narrative",
    "clauses",
    "guideline_origin",
}


def _level_of(question: str) -> AfterValidator:
    def check(level: float) -> float:
        if level not in LEVELS[question]:
            raise ValueError(f"the rubric allows only {LEVELS[question]}.")
        return level

    return AfterValidator(check)


class _Answer(Settings):
    #: Whether each concept in the explanation is interpreted correctly.
    interpretation: dict[str, bool] = Field(default_factory=dict)
    integration: Annotated[float, _level_of("integration")] | None = None
    assignment: Annotated[float, _level_of("assignment")] | None = None
    switched: dict[str, Polarity] = Field(default_factory=dict)
    comment: FreeText = ""


class ExplanationsView(PicturedView):
    kind = "explanations"

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.has_diagnosis = "label" in self.table and bool((self.table["concept"] == DIAGNOSIS).any())
        self.model: MedCBRModel | None = None
        if self.has_diagnosis:
            self.model = self.load_model("Concepts cannot be switched")
        self.explainer = self._explainer()
        self.written = self._written()
        if self.model and source.is_cross_validated:
            self.notices.append(
                "Switching asks the model trained on all patients, not the one of this case's fold."
            )
        if self.model and not self.model.is_correctable:
            self.notices.append(
                "This model's diagnosis bypasses its concepts, so switching leaves it as it is."
            )
        order = shuffled(len(self.images))
        self.names = [f"Case {place + 1}" for place in np.argsort(order)]
        self.queues = {"Study sample": order[: scales()["explanations"]["sample"]], "All cases": order}
        self._lesion = lru_cache(16)(self._open)
        # Explanations that the run did not write are worded now, and the wording is part of what is rated.
        wording = [self._explanation(item).narrative for item in self.queues["Study sample"]]
        files = [name for name in ("predictions.csv", "explanations.jsonl") if source.has(name)]
        self.identify([*(file_digest(source.folder / name) for name in files), wording])

    def _explainer(self) -> Explainer | None:
        source = self.source
        if (folder := source.model_folder) is None:
            return None
        own = folder.path / "guideline.yaml"
        named = source.settings.get("guideline")
        guideline = source.file_or_name(named) if named else own if own.is_file() else None
        return Explainer(folder.schema(), load_guideline(guideline, folder.schema()) if guideline else None)

    def _written(self) -> list[bytes]:
        """The lines of `explanations.jsonl`, one per item."""
        if not self.source.has("explanations.jsonl"):
            if self.explainer is None:
                raise InputError("its model has moved or changed. Run `predict` again, with --explain.")
            return []
        lines = (self.source.folder / "explanations.jsonl").read_bytes().splitlines()
        if len(lines) != len(self.images):
            raise InputError("explanations.jsonl does not belong to predictions.csv. Run `predict` again.")
        return lines

    def _explanation(self, item: int) -> Explanation:
        return (
            Explanation.model_validate_json(self.written[item])
            if self.written
            else self._explain(self.rows(item))
        )

    def _explain(self, predictions: pd.DataFrame) -> Explanation:
        assert self.explainer is not None
        return self.explainer.explain(read_evidence(predictions))[0]

    @property
    def can_switch(self) -> bool:
        return self.explainer is not None and (self.model is not None or not self.has_diagnosis)

    def setup(self) -> Json:
        return {"questions": scales()["explanations"]["questions"], "can_switch": self.can_switch}

    def case(self, item: int) -> Json:
        return self._explanation(item).model_dump(include=_VISIBLE)

    def blank(self, item: int) -> Json:
        return _Answer().model_dump()

    def check(self, item: int, answer: Json) -> Json:
        parsed, explanation = _Answer.parse(answer, "The answer"), self._explanation(item)
        told = {reading.concept for reading in explanation.readings}
        if unknown := (set(parsed.interpretation) - told) | (
            set(parsed.switched) - set(explanation.statuses)
        ):
            raise InputError(f"This explanation has no concept {min(unknown)!r}.")
        return parsed.model_dump()

    def shown(self, item: int) -> Json:
        return self.identity(item) | self.case(item)

    def overlays(self, item: int) -> Json:
        if self.model is None:
            return {}
        with self.lock:
            [row] = self._lesion(item).itertuples()
        if not hasattr(row, "lesion"):
            return {}
        return {"box": (np.array(row.lesion.box) / [row.width, row.height, row.width, row.height]).tolist()}

    def _open(self, item: int) -> pd.DataFrame:
        assert self.model is not None
        self.read(item)
        if (images := self.model.locate(self.images.iloc[[item]], [])).empty:
            raise InputError("The model cannot read this case's image or mask any more.")
        self.model.score(images)  # Now its features are cached, and the first switch is as quick as the next.
        return images

    def trial(self, item: int, answer: Json) -> Json:
        if not self.can_switch:
            raise InputError("Concepts cannot be switched without the run's model.")
        rows = self.rows(item)
        # What `predict --correct` fixed stays fixed.
        fixed = rows[rows["corrected"]] if "corrected" in rows else rows[:0]
        before = dict(zip(fixed["concept"], fixed["probability"], strict=True))
        switched = self.check(item, answer)["switched"]
        after = before | {concept: float(status == "present") for concept, status in switched.items()}
        # After cross-validation the kept model is not the one that was recorded, so it is asked both ways.
        states = {"before": before, "after": after}
        return {
            name: self._explain(self._corrected(item, given)).model_dump(include=_VISIBLE)
            for name, given in states.items()
        }

    def _corrected(self, item: int, given: dict[str, float]) -> pd.DataFrame:
        if self.model:
            with self.lock:
                images = self._lesion(item)
                return self.model.score(images, pd.DataFrame(given, images.index)).predictions
        rows = self.rows(item)
        stated = rows["concept"].map(given)
        return rows.assign(
            probability=stated.fillna(rows["probability"]),
            present=rows["present"].mask(stated.notna(), stated == 1),
            corrected=stated.notna(),
        )
