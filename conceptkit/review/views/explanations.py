"""Explanations, to be rated by MedCBR's rubric and tried out with other concepts.

The reader is blind to the truth. Ids and file names often give it away, so cases are only numbered.
"""

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

import numpy as np
import pandas as pd
from pydantic import AfterValidator, Field

from conceptkit.core.errors import InputError
from conceptkit.core.files import file_digest
from conceptkit.core.runs.ratings import Ratings
from conceptkit.core.schema.findings import Status
from conceptkit.core.settings import Settings
from conceptkit.evaluation.metrics.text import LEVELS
from conceptkit.explain.explainer import Explainer
from conceptkit.explain.guideline import Polarity
from conceptkit.explain.records import Call, Evidence, Explanation, read_evidence
from conceptkit.explain.sources import load_guideline
from conceptkit.review.lists import CaseIndex
from conceptkit.review.sampling import shuffled
from conceptkit.review.sources import Source
from conceptkit.review.views.base import Choices, FreeText, Json, OutputView, in_words, scales

if TYPE_CHECKING:
    from torch import Tensor

    from conceptkit.medcbr.model import MedCBRModel

_VISIBLE = {
    "calls",
    "withheld",
    "diagnosis",
    "readings",
    "category",
    "follow_up",
    "narrative",
    "clauses",
    "guideline_origin",
    "author",
}


def _level_of(question: str) -> AfterValidator:
    def check(level: float) -> float:
        if level not in LEVELS[question]:
            raise ValueError(f"the rubric allows only {LEVELS[question]}.")
        return level

    return AfterValidator(check)


class _ExplanationsAnswer(Settings):
    #: Whether each concept in the explanation is interpreted correctly.
    interpretation: dict[str, bool] = Field(default_factory=dict)
    integration: Annotated[float, _level_of("integration")] | None = None
    assignment: Annotated[float, _level_of("assignment")] | None = None
    switched: dict[str, Polarity] = Field(default_factory=dict)
    comment: FreeText = ""


class ExplanationsView(OutputView):
    """An item is an examination, or one image where the run explained image by image."""

    kind = "explanations"

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.predictions = predictions = source.predictions
        self.has_diagnosis = predictions.has_diagnosis
        self.explainer = self._explainer()
        self._written = (
            (source.folder / "explanations.jsonl").read_bytes().splitlines()
            if source.has("explanations.jsonl")
            else []
        )
        if self.explainer is None:
            if not self._written:
                raise InputError("its model has moved or changed. Run `predict` again, with --explain.")
            self.notices.append(f"Concepts cannot be switched: {source.missing_model}")
        if self.has_diagnosis and source.is_cross_validated:
            self.notices.append(
                "Switching asks the model trained on all patients, not the one of this case's fold."
            )
        self._is_fused = (
            not Evidence.model_validate_json(self._written[0]).image
            if self._written
            else source.has("examinations.csv")
        )
        statuses, probabilities = (
            predictions.examinations if self._is_fused else (predictions.statuses, predictions.probabilities)
        )
        self._ids = ids = statuses.index.to_series() if self._is_fused else predictions.images["id"]
        if len(self._written) not in (0, len(ids)):
            raise InputError("explanations.jsonl does not belong to predictions.csv. Run `predict` again.")
        predictions.images  # noqa: B018 - raises if they have moved
        order = shuffled(len(ids))
        self.names = [f"Case {place + 1}" for place in np.argsort(order)]
        self.queues = {"Study sample": order[: scales()["explanations"]["sample"]], "All cases": order}
        # The report, and a filter by it, would give the true diagnosis away.
        truth = () if self.has_diagnosis else (predictions.disagreement, source.texts)
        self.index = CaseIndex(pd.Series(self.names), ids, statuses, probabilities, *truth)
        self._described = lru_cache(16)(self._open)
        self._rated: dict[int, Json] = {}
        # Explanations that the run did not write are worded now, and the wording is part of what is rated.
        wording = [self._explanation(item).narrative for item in self.queues["Study sample"]]
        files = [name for name in ("predictions.csv", "explanations.jsonl") if source.has(name)]
        self.identify([*(file_digest(source.folder / name) for name in files), wording])

    def resume(self, ratings: Ratings) -> None:
        """An upgrade may reword explanations. Cases that were rated before it go on being shown as they were."""
        if self._written:
            return
        for output in ratings.outputs(since=self.source.record.get("started", "").removesuffix("+00:00")):
            if output.kind == self.kind and all(
                map(self._is_same, (rated := ratings.shown(output.id)).items())
            ):
                self.output, self._rated = output, rated
                return

    def _is_same(self, rated: tuple[int, Json]) -> bool:
        item, shown = rated
        if item >= len(self._ids) or shown["id"] != self._ids.iloc[item]:
            return False
        recorded = dict(zip(self.index.concepts, self.index.probabilities[:, item], strict=True))
        return all(
            abs(call["probability"] - recorded.get(call["concept"], -1)) < 1e-5 for call in shown["calls"]
        )

    def _explainer(self) -> Explainer | None:
        source = self.source
        if (folder := source.model_folder) is None:
            return None
        own = folder.path / "guideline.yaml"
        named = source.settings.get("guideline")
        guideline = source.file_or_name(named) if named else own if own.is_file() else None
        return Explainer(folder.schema(), load_guideline(guideline, folder.schema()) if guideline else None)

    def _explanation(self, item: int) -> Explanation:
        if self._written:
            return Explanation.model_validate_json(self._written[item])
        rows = (
            self.predictions.fused_rows(self._ids.iloc[item])
            if self._is_fused
            else self.predictions.rows(item)
        )
        return self._explain(read_evidence(rows)[0])

    def _explain(self, evidence: Evidence) -> Explanation:
        assert self.explainer is not None
        return self.explainer.explain([evidence])[0]

    def setup(self) -> Json:
        setup = super().setup() | {"can_switch": self.explainer is not None, "categories": []}
        if self.explainer and (guideline := self.explainer.guideline).categories:
            categories = [
                category.model_dump() | {"follow_up": guideline.follow_ups[category.follow_up].text}
                for category in guideline.categories
            ]
            setup |= {
                "categories": categories,
                "scale": guideline.scale[0],
                "risk_of": [*guideline.labels][-1],
            }
        return setup

    def case(self, item: int) -> Json:
        shown = self._rated.get(item) or self._explanation(item).model_dump()
        return {"withheld": []} | {key: value for key, value in shown.items() if key in _VISIBLE}

    def check(self, item: int, answer: Json) -> Json:
        parsed, case = _ExplanationsAnswer.parse(answer, "The answer"), self.case(item)
        read, called = ({one["concept"] for one in case[key]} for key in ("readings", "calls"))
        unknown = (parsed.interpretation.keys() - read) | (
            parsed.switched.keys() - called - {*case["withheld"]}
        )
        if unknown:
            raise InputError(f"This explanation has no concept {min(unknown)!r}.")
        return parsed.model_dump()

    def choices(self, answer: Json) -> Choices:
        questions = scales()["explanations"]["questions"]
        said = [(questions["interpretation"], *pair) for pair in answer["interpretation"].items()]
        return in_words(said + [(questions[name], "", answer[name]) for name in LEVELS])

    def shown(self, item: int) -> Json:
        return self.predictions.identity(self.images(item)[0]) | self.case(item)

    def images(self, item: int) -> list[int]:
        return self.predictions.views_of(self._ids.iloc[item]) if self._is_fused else [item]

    def overlays(self, image: int) -> Json:
        if not (self.has_diagnosis and self.explainer):
            return {}
        with self.predictions.lock:
            [row] = self._described(image)[0].itertuples()
        if not hasattr(row, "lesion"):
            return {}
        return {"box": (np.array(row.lesion.box) / [row.width, row.height, row.width, row.height]).tolist()}

    def _open(self, image: int) -> tuple[pd.DataFrame, Tensor]:
        from conceptkit.medcbr.data.tables import locations  # It imports torch.

        model: MedCBRModel = self.source.model
        self.predictions.read(image)
        listed = self.predictions.images.iloc[[image]].assign(mask="")
        if (dataset := self.source.dataset) and pd.notna(row := listed["row"].item()):
            listed = listed.assign(
                **locations(replace(dataset.table, frame=dataset.table.frame.loc[[row]])).iloc[0]
            )
        if (described := model.describe(listed, [])) is None:
            raise InputError("The model cannot read this case's image or mask any more.")
        return described

    def trial(self, item: int, answer: Json) -> Json:
        if self.explainer is None:
            raise InputError("Concepts cannot be switched without the run's model.")
        recorded = self._explanation(item)
        # What `predict --correct` fixed stays fixed.
        before = {call.concept: call.status for call in recorded.calls if call.corrected}
        # After cross-validation the kept model is not the one that was recorded, so it is asked both ways.
        states = {"before": before, "after": before | self.check(item, answer)["switched"]}
        with self.predictions.lock:
            tried = {
                name: self._explain(self._corrected(item, recorded, given)).model_dump(include=_VISIBLE)
                for name, given in states.items()
            }
            return tried | {"is_bypassed": self.has_diagnosis and not self.source.model.is_correctable}

    def _corrected(self, item: int, recorded: Explanation, statuses: dict[str, Status]) -> Evidence:
        given = {concept: float(status == "present") for concept, status in statuses.items()}
        if self.has_diagnosis:
            import torch

            rows, features = zip(*map(self._described, self.images(item)), strict=True)
            images = pd.concat(rows, ignore_index=True)
            # The guideline sets the least risk that a suspicious finding allows.
            model: MedCBRModel = self.source.model.under(self.explainer and self.explainer.guideline)
            scored = model.answer(images, torch.cat(features), pd.DataFrame(given, images.index))
            return read_evidence(scored.examinations if self._is_fused else scored.predictions)[0]
        calls = {call.concept: call for call in recorded.calls} | {
            name: Call(concept=name, probability=given[name], status=status, corrected=True)
            for name, status in statuses.items()
        }
        return Evidence(
            calls=[*calls.values()], withheld=[name for name in recorded.withheld if name not in given]
        )
