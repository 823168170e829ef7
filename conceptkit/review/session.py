"""The views that a run offers, and its ratings."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from conceptkit.core.errors import InputError
from conceptkit.core.files import digest, file_digest
from conceptkit.core.progress import log
from conceptkit.core.runs.ratings import FILE_NAME, Ratings
from conceptkit.review.sources import Source
from conceptkit.review.views.base import Json, View
from conceptkit.review.views.explanations import ExplanationsView
from conceptkit.review.views.findings import FindingsView
from conceptkit.review.views.predictions import PredictionsView
from conceptkit.review.views.templates import TemplatesView

PAGE = 50
_KINDS = ["findings", "predictions", "explanations", "templates"]


@dataclass
class Session:
    source: Source
    #: By the id of their output.
    views: dict[str, View]
    ratings: Ratings
    #: Which views are missing, and why.
    notices: list[str]

    @classmethod
    def open(cls, run: Path, table: Path | None = None, data: Path | None = None) -> Self:
        source = Source(run, table, data)
        views: list[View] = []
        notices = []
        for stage, view in _distinct(source.with_stages()):
            log.info("Opening the %s of %s", view.kind, stage.name)
            try:
                views.append(view(stage))
            except InputError as error:
                notices.append(f"The {view.kind} of {stage.name} cannot be shown: {error}")
        # A named table that serves no purpose is a mistake, which a mere notice would let pass.
        if not views or (notices and (table or data)):
            raise InputError(
                "\n".join(notices)
                or f"{run}: holds nothing to review. Name the --out folder of structure, induce, train, run, "
                "predict or discover."
            )
        unique: dict[str, View] = {}
        for one in sorted(views, key=lambda one: _KINDS.index(one.kind)):
            unique.setdefault(one.output.id, one)
        ratings = Ratings.create(source.home / FILE_NAME)
        if others := [output for output in ratings.outputs() if output.id not in unique]:
            kinds = ", ".join(dict.fromkeys(output.kind for output in others))
            notices.append(
                f"Ratings of earlier or other outputs ({kinds}) are kept apart from these. "
                "`conceptkit evaluate` scores each on its own."
            )
        return cls(source, unique, ratings, notices)

    @property
    def all_notices(self) -> list[str]:
        return [*self.notices, *(notice for view in self.views.values() for notice in view.notices)]

    def overview(self) -> Json:
        views = [
            {
                "id": id,
                "kind": view.kind,
                "stage": view.source.folder.resolve().name,
                "queues": list(view.queues),
                "notices": view.notices,
                "setup": view.setup(),
            }
            for id, view in self.views.items()
        ]
        return {
            "name": self.source.name,
            "synthetic": any(view.output.facts["synthetic"] for view in self.views.values()),
            "file": str(self.ratings.path),
            "readers": self.ratings.readers(),
            "notices": self.notices,
            "views": views,
        }

    def page(self, view: View, reader: str, queue: str, position: int | None, find: str = "") -> Json:
        """The part of a queue around `position`, or the first name that holds `find`, or the first open item."""
        if queue not in view.queues:
            raise InputError(f"There is no order {queue!r}.")
        order, progress = view.queues[queue], self.ratings.progress(view.output.id, reader)
        done = np.isin(order, [item for item, is_done in progress.items() if is_done])
        if find:
            position = view.find(find, order)
        position = int(done.argmin()) if position is None else min(max(position, 0), len(order) - 1)
        start = max(0, position - PAGE // 2)
        entries = [
            {"position": place, "item": item, "name": view.names[item], "done": progress.get(item)}
            for place, item in enumerate(order[start : start + PAGE].tolist(), start)
        ]
        return {"position": position, "total": len(order), "done": int(done.sum()), "entries": entries}

    def export(self, view: View, reader: str) -> dict[str, str]:
        if not (answers := self.ratings.answers(view.output.id, reader)):
            raise InputError("You have changed nothing yet.")
        # A name is a user's text; the hash keeps apart those that are cleaned to the same.
        cleaned = re.sub(r"\W", "_", reader)
        name = cleaned if cleaned == reader else f"{cleaned}-{digest(reader)[:6]}"
        exports = self.source.home.resolve() / "review"
        exports.mkdir(0o700, exist_ok=True)
        written = view.export(answers, exports / name / f"{view.kind}-{view.output.id[:8]}")
        return {what: str(path) for what, path in written.items()}


def _distinct(stages: list[Source]) -> list[tuple[Source, type[View]]]:
    """Stages copy each other's files, and each copy would take as long to open."""
    found: dict[object, tuple[Source, type[View]]] = {}
    for stage in stages:
        for view in _offered(stage):
            file = stage.folder / ("findings.csv" if view is FindingsView else "predictions.csv")
            content = stage.folder if view is TemplatesView else file_digest(file)
            found.setdefault((view, content), (stage, view))
    return list(found.values())


def _offered(source: Source) -> list[type[View]]:
    views: list[type[View]] = []
    if source.has("findings.csv") and source.has("labels.csv"):
        views.append(FindingsView)
    if source.has("predictions.csv"):
        with (source.folder / "predictions.csv").open("rb") as file:
            diagnoses = b"label" in file.readline().strip().split(b",")
        if not diagnoses:
            views.append(PredictionsView)
        if diagnoses or source.has("explanations.jsonl"):
            views.append(ExplanationsView)
    if source.has("schema.yaml") or (source.record.get("command") != "predict" and source.schema):
        views.append(TemplatesView)
    return views
