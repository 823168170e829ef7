"""The views that a run offers, and its ratings."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Self, get_args

import numpy as np

from conceptkit.core.errors import InputError
from conceptkit.core.files import digest, file_digest
from conceptkit.core.progress import log
from conceptkit.core.runs.ratings import FILE_NAME, Answer, Kind, Ratings
from conceptkit.review.agreement import ReaderComparison
from conceptkit.review.lists import CaseFilter
from conceptkit.review.sources import Source
from conceptkit.review.views.base import Json, OutputView
from conceptkit.review.views.disagreements import DisagreementsView
from conceptkit.review.views.explanations import ExplanationsView
from conceptkit.review.views.findings import AcceptedSuggestion, FindingsView
from conceptkit.review.views.predictions import PredictionsView
from conceptkit.review.views.templates import TemplatesView, write_schema

#: How many entries of a list are sent at once.
PAGE = 50


@dataclass
class Session:
    """All that the app serves."""

    source: Source
    #: By the id of their output.
    views: dict[str, OutputView]
    ratings: Ratings
    #: Which views are missing, and why.
    notices: list[str]

    @classmethod
    def open(cls, run: Path, table: Path | None = None, data: Path | None = None) -> Self:
        """Read a run's folder. `table` and `data` name its inputs, if they have moved."""
        source = Source(run, table, data)
        views: list[OutputView] = []
        notices = []
        for stage, view in _distinct(source.with_stages()):
            log.info("Opening the %s of %s", view.kind, stage.name)
            try:
                views.append(view(stage))
            except InputError as error:
                notices.append(f"The {view.kind} of {stage.name} cannot be shown: {error}")
        views = [view for view in views if view.names]
        # A named table that serves no purpose is a mistake, which a mere notice would let pass.
        if not views or (notices and (table or data)):
            raise InputError(
                "\n".join(notices)
                or f"{run}: holds nothing to review. Name the --out folder of structure, induce, train, run, "
                "predict or discover."
            )
        unique: dict[str, OutputView] = {}
        ratings = Ratings.create(source.home / FILE_NAME)
        for one in sorted(views, key=lambda one: get_args(Kind).index(one.kind)):
            one.resume(ratings)
            unique.setdefault(one.output.id, one)
            if isinstance(one, DisagreementsView):
                one.findings = _beside(one, FindingsView, views)
        if others := [output for output in ratings.outputs() if output.id not in unique]:
            kinds = ", ".join(dict.fromkeys(output.kind for output in others))
            notices.append(
                f"Ratings of earlier or other outputs ({kinds}) are kept apart from these. "
                "`conceptkit evaluate` scores each on its own."
            )
        session = cls(source, unique, ratings, notices)
        if len(ratings.readers()) > 1:
            for comparison in session.comparisons.values():
                comparison.refresh()
        return session

    @cached_property
    def comparisons(self) -> dict[str, ReaderComparison]:
        """The comparison of readers in each view, by the id of its output."""
        return {id: ReaderComparison(view, self.ratings) for id, view in self.views.items()}

    @cached_property
    def pages(self) -> dict[str, Path]:
        """The `report.html` and `cases.html` of the run and its stages, by their paths within it."""
        paths = [
            stage.folder / name
            for stage in self.source.with_stages()
            for name in ("report.html", "cases.html")
        ]
        return {path.relative_to(self.source.folder).as_posix(): path for path in paths if path.is_file()}

    @property
    def all_notices(self) -> list[str]:
        """What the run lacks, to be printed at the start."""
        own = [notice for view in self.views.values() for notice in view.notices]
        return list(dict.fromkeys(self.notices + own))

    @cached_property
    def _setups(self) -> dict[str, Json]:
        return {id: view.setup() for id, view in self.views.items()}

    def overview(self) -> Json:
        """What the page needs to start."""
        views = [
            {
                "id": id,
                "kind": view.kind,
                "stage": view.source.folder.resolve().name,
                "queues": {title: len(order) for title, order in view.queues.items()},
                "concepts": view.index.concepts,
                "offers": view.index.offers,
                "notices": view.notices,
                "pages": self._pages_of(view.source) or self._pages_of(self.source),
                "setup": self._setups[id],
            }
            for id, view in self.views.items()
        ]
        return {
            "name": self.source.name,
            "synthetic": any(view.output.facts["synthetic"] for view in self.views.values()),
            "file": str(self.ratings.path),
            "readers": self.ratings.readers(),
            "notices": self.notices,
            "warnings": list(
                dict.fromkeys(line for stage in self.source.with_stages() for line in stage.warnings)
            ),
            "views": views,
        }

    def _pages_of(self, stage: Source) -> list[str]:
        return [name for name, path in self.pages.items() if path.parent == stage.folder]

    def page(
        self,
        view: OutputView,
        reader: str,
        wanted: CaseFilter,
        item: int | None = None,
        step: int = 0,
        start: int | None = None,
    ) -> Json:
        """A part of a list, and the case to open.

        That is `item`, or with `step` the next or previous one that passes the filter, or else the first that
        is not done. `item` stays listed when it no longer passes, as happens once it is done. The entries lie
        around it, or begin at `start`.
        """
        if (title := wanted.order or next(iter(view.queues))) not in view.queues:
            raise InputError(f"There is no list {title!r}.")
        progress = self.ratings.progress(view.output.id, reader)
        done, disputes = np.zeros(len(view.names), bool), np.zeros(len(view.names), int)
        done[[at for at, is_done in progress.items() if is_done]] = True
        if "readers" in (wanted.differs, wanted.sort):
            for at, pairs in self.comparisons[view.output.id].differences(reader).items():
                disputes[at] = sum(wanted.concept in ("", pair.concept) for pair in pairs)
        order, passes = view.index.select(view.queues[title], wanted, done, disputes)
        counts = {"total": int(passes.sum()), "done": int(done[order[passes]].sum())}

        if item is not None and 0 <= item < len(done):
            if item not in order:
                order, passes = np.append(item, order), np.append(False, passes)
            place = int((order == item).argmax())
            ahead = np.flatnonzero(passes & (np.sign(np.arange(len(order)) - place) == np.sign(step)))
            place = int(ahead[0 if step > 0 else -1]) if step and len(ahead) else place
        elif passes.any():
            place = int((2 * passes - done[order]).argmax())
        else:
            return counts | {"item": None, "start": 0, "entries": [], "has_more": False}
        passes[place] = True
        listed = order[passes]
        start = max(0, int(passes[:place].sum()) - PAGE // 2 if start is None else start)
        entries = [
            {"item": at, "name": view.names[at], "done": progress.get(at), **view.index.describe(at, wanted)}
            for at in listed[start : start + PAGE].tolist()
        ]
        has_more = start + PAGE < len(listed)
        return counts | {"item": int(order[place]), "start": start, "entries": entries, "has_more": has_more}

    def case(self, view: OutputView, reader: str, item: int) -> Json:
        """An item, with the reader's answer so far and the names of its images."""
        [own] = self.ratings.answers(view.output.id, reader, item) or [
            Answer(reader, item, 0, False, view.blank(item))
        ]
        images = [
            {"number": image, "view": view.source.predictions.images.at[image, "view"]}
            for image in view.images(item)
        ]
        return {
            "case": view.case(item),
            "images": images,
            "answer": own.content,
            "revision": own.revision,
            "done": own.done,
            "is_begun": bool(self.ratings.progress(view.output.id, reader, item)),
        }

    def export(self, view: OutputView, reader: str) -> dict[str, Path]:
        """Write the reader's corrections, and say what each file holds."""
        if not self._answers(reader, view):
            raise InputError("You have changed nothing yet.")
        return view.export(partial(self._answers, reader), self._folder(reader, view.kind, view))

    def suggest(self, view: FindingsView, reader: str) -> Json:
        """The terms that the schema lacks, going by the reports and the reader's corrections."""
        return view.suggest(self._answers(reader, view))

    def save_schema(
        self, view: FindingsView, reader: str, accepted: Sequence[AcceptedSuggestion]
    ) -> dict[str, Path]:
        """Write the schema with the accepted terms, and with the reader's edits in Templates."""
        schema = view.improved(accepted)
        for other in self.views.values():
            if isinstance(other, TemplatesView) and other.schema == view.schema:
                schema = other.edited(schema, self._answers(reader, other))
        return write_schema(view, schema, self._folder(reader, "schema", view))

    def _answers(self, reader: str, view: OutputView) -> list[Answer]:
        return self.ratings.answers(view.output.id, reader)

    def _folder(self, reader: str, what: str, view: OutputView) -> Path:
        # A name is a user's text; the hash keeps apart those that are cleaned to the same.
        cleaned = re.sub(r"\W", "_", reader)
        name = cleaned if cleaned == reader else f"{cleaned}-{digest(reader)[:6]}"
        exports = self.source.home.resolve() / "review"
        exports.mkdir(0o700, exist_ok=True)
        return exports / name / f"{what}-{view.output.id[:8]}"


def _beside[V: OutputView](view: OutputView, kind: type[V], views: Iterable[OutputView]) -> V | None:
    """The view of another kind that shows the same stage."""
    return next((other for other in views if isinstance(other, kind) and other.source is view.source), None)


def _distinct(stages: list[Source]) -> list[tuple[Source, type[OutputView]]]:
    """Stages copy each other's files, and each copy would take as long to open."""
    found: dict[object, tuple[Source, type[OutputView]]] = {}
    for stage in stages:
        for view in _offered(stage):
            file = stage.folder / ("findings.csv" if view is FindingsView else "predictions.csv")
            content = stage.folder if view is TemplatesView or len(stages) == 1 else file_digest(file)
            found.setdefault((view, content), (stage, view))
    return list(found.values())


def _offered(source: Source) -> list[type[OutputView]]:
    views: list[type[OutputView]] = []
    if source.has("findings.csv") and source.has("labels.csv"):
        views.append(FindingsView)
    if source.has("predictions.csv"):
        with (source.folder / "predictions.csv").open("rb") as file:
            diagnoses = b"label" in file.readline().strip().split(b",")
        if not diagnoses:
            views.append(PredictionsView)
        if diagnoses or source.has("explanations.jsonl"):
            views.append(ExplanationsView)
        views.append(DisagreementsView)
    if source.has("schema.yaml") or (source.record.get("command") != "predict" and source.schema):
        views.append(TemplatesView)
    return views
