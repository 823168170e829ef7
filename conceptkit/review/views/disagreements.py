"""Examinations on which the model confidently contradicts a label. One of the two is wrong."""

from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd
from pydantic import Field

from conceptkit.core.errors import InputError
from conceptkit.core.files import digest, file_digest
from conceptkit.core.settings import Settings
from conceptkit.core.tables import write_csv
from conceptkit.explain.records import DIAGNOSIS
from conceptkit.review.lists import STATUS_NAMES, CaseIndex
from conceptkit.review.sources import Source
from conceptkit.review.views.base import AnswersIn, Choices, FreeText, Json, in_words, scales
from conceptkit.review.views.findings import FindingsView
from conceptkit.review.views.predictions import MapView


class _DisagreementsAnswer(Settings):
    #: By concept. "misread" sides with the model too: the report agrees with it, and its label does not.
    verdicts: dict[str, Literal["report", "model", "misread", "unclear"]] = Field(default_factory=dict)
    comment: FreeText = ""


class DisagreementsView(MapView):
    """An item is an examination, with each concept that is in dispute. The most confident come first."""

    kind = "disagreements"
    #: The view of the same run's findings, which the verdicts correct.
    findings: FindingsView | None = None

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        confidence, self._diagnoses = self.predictions.disagreement, self.predictions.wrong_diagnoses
        concepts = confidence.columns
        if len(self._diagnoses):
            confidence = confidence.assign(**{DIAGNOSIS: self._diagnoses["confidence"]})
        confidence = confidence.where(confidence >= scales()["disagreements"]["confidence"]).dropna(how="all")
        self._confidence, ids = confidence, confidence.index.to_series()
        self.names = ids.tolist()
        self.queues = {"Most confident first": np.argsort(-confidence.max(axis=1).to_numpy(), kind="stable")}
        statuses, probabilities = (
            frame.reindex_like(confidence).where(confidence.notna())
            for frame in self.predictions.examinations
        )
        self.index = CaseIndex(ids, ids, statuses.fillna(0), probabilities, confidence, source.texts)
        self.index.stresses_disagreement = True
        self._labels = source.labels[concepts].reindex(ids).where(confidence.notna())
        disputed = [
            digest(self._labels.fillna(-1).to_numpy(np.int8).tobytes()),
            self._diagnoses["truth"].tolist(),
        ]
        self.identify([file_digest(source.folder / "predictions.csv"), self.names, disputed])
        self.predictions.images  # noqa: B018 - raises if they have moved

    def setup(self) -> Json:
        return super().setup() | {"has_reports": self.source.has("labels.csv")}

    def images(self, item: int) -> list[int]:
        return self.predictions.views_of(self.names[item])

    def _disputes(self, item: int) -> dict[str, Json]:
        """By concept: the model's `status` and `probability`, and the `label`. A diagnosis has classes for both."""
        confidence, index = self._confidence.iloc[item].dropna(), self.index

        def dispute(concept: str) -> Json:
            if concept not in self._labels:
                status, label, probability = self._diagnoses.loc[self.names[item]]
            else:
                at = index.concepts.index(concept), item
                status, probability = STATUS_NAMES[index.statuses[at]], index.probabilities[at]
                label = STATUS_NAMES[int(self._labels[concept].iloc[item])]
            return {"status": status, "probability": round(float(probability), 6), "label": label}

        return {name: dispute(name) for name in confidence.sort_values(ascending=False, kind="stable").index}

    def case(self, item: int) -> Json:
        disputes, id = self._disputes(item), self.names[item]
        found = self.source.findings if self.findings else pd.DataFrame(columns=["id", "concept"])
        found = found[found["id"] == id]
        return {
            "disputes": [
                {"concept": concept, "is_diagnosis": concept not in self._labels, **dispute}
                for concept, dispute in disputes.items()
            ],
            "texts": self.report(id),
            "findings": found[found["concept"].isin(list(disputes))].to_dict("records"),
        }

    def check(self, item: int, answer: Json) -> Json:
        parsed = _DisagreementsAnswer.parse(answer, "The answer")
        if unknown := set(parsed.verdicts) - set(self._disputes(item)):
            raise InputError(f"{min(unknown)!r} is not in dispute here.")
        return parsed.model_dump()

    def choices(self, answer: Json) -> Choices:
        question = scales()["disagreements"]["question"]
        return in_words((question, *verdict) for verdict in answer["verdicts"].items())

    def shown(self, item: int) -> Json:
        return self.predictions.identity(self.images(item)[0]) | {"concepts": self._disputes(item)}

    def export(self, answers_in: AnswersIn, folder: Path) -> dict[str, Path]:
        rows = [
            {"id": self.names[answer.item], "concept": concept, **dispute, "verdict": verdict}
            for answer in answers_in(self)
            for concept, dispute in self._disputes(answer.item).items()
            if (verdict := answer.content["verdicts"].get(concept))
        ]
        verdicts = pd.DataFrame(rows, columns=["id", "concept", "status", "probability", "label", "verdict"])
        with self.writing(folder / "verdicts") as run:
            write_csv(verdicts, run / "verdicts.csv")
        written = {"Your verdicts": folder / "verdicts/verdicts.csv"}
        if view := self.findings:
            findings, key = view.corrected(answers_in(view)), ["id", "concept"]
            is_mended = verdicts["verdict"].isin(["model", "misread"]) & verdicts["concept"].isin(
                [*self._labels]
            )
            mended = verdicts.loc[is_mended, [*key, "status"]]
            kept = findings[
                ~pd.MultiIndex.from_frame(findings[key]).isin(pd.MultiIndex.from_frame(mended[key]))
            ]
            # The new label rests on the image, so it quotes no words of the report.
            findings = pd.concat([kept, mended.assign(value="", text="", column="", start=0, end=0)])
            what = "All reports, with these verdicts and your corrections in Findings, to train on"
            written[what] = view.write(findings.reset_index(drop=True), view.names, folder / "all")
        return written
