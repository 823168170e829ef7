"""`predict` for any image model. Each rank writes its share as it goes, so that memory stays flat."""

import shutil
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import pandas as pd

from conceptkit.core.errors import Failure
from conceptkit.core.runs.run import Run
from conceptkit.core.settings import Settings
from conceptkit.core.tables import write_csv
from conceptkit.explain.explainer import Explainer
from conceptkit.explain.records import Evidence, Explanation, append_explanations
from conceptkit.llm import Client
from conceptkit.report import explanations
from conceptkit.report.page import Page
from conceptkit.study.familiarity import NO_SUMMARY, UNFAMILIAR, describe_shift
from conceptkit.study.job import Job
from conceptkit.study.model import ImageModel, Predictions, no_usable_image

_ANSWER_COLUMNS = {
    "predictions.csv": ["id", "image", "concept", "probability", "status", "present"],
    "examinations.csv": ["id", "concept", "probability", "status", "present"],
}


class PredictSettings(Settings):
    """What `predict` can be told, by `--set` or by an option of the same name."""

    explain: bool = False
    #: What to explain by, in place of the model's own guideline or the schema's descriptions.
    guideline: str | None = None

    @property
    def asks_llm(self) -> bool:
        """Whether a language model would be used, if one is named."""
        return self.explain or bool(self.guideline)


@dataclass
class _Share[A: Predictions]:
    """What one rank's images add to the pages and the summary."""

    failures: list[Failure] = field(default_factory=list)
    totals: Counter[tuple[str, str]] = field(default_factory=Counter)
    #: Each image's distance from the training images, and how many were among those.
    distances: list[float] = field(default_factory=list)
    trained_on: int = 0
    #: The first answers and their explanations, to be shown.
    shown: list[A] = field(default_factory=list)
    explained: list[Explanation] = field(default_factory=list)
    tally: Counter[str] = field(default_factory=Counter)
    #: For a language model, which is asked about all at once so that a batch folder needs one round.
    unexplained: list[Evidence] = field(default_factory=list)


class Predictor[M: ImageModel, A: Predictions](ABC):
    """Writes the results of `predict`. A method says what its answers `A` are, and how they are shown."""

    title: str
    settings_type: type[PredictSettings] = PredictSettings
    settings: PredictSettings
    #: How many examinations `cases.html` shows.
    cases_shown = explanations.MAX_CASES

    def __init__(self, run: Run, job: Job, model: M, images: pd.DataFrame, settings: PredictSettings) -> None:
        self.run, self.job, self.model, self.images, self.settings = run, job, model, images, settings

    @abstractmethod
    def predict(self, images: pd.DataFrame, failures: list[Failure]) -> A | None:
        """The model's `predict_batch` under these settings. Files such as overlays go under `run.shared`."""

    def tables(self, answers: A) -> dict[str, pd.DataFrame]:
        """The rows that `answers` add to each file."""
        return {"predictions.csv": answers.predictions, "examinations.csv": answers.examinations}

    @abstractmethod
    def count(self, answers: A) -> Mapping[tuple[str, str], int]:
        """What `add_totals` needs to know, as counts under keys such as `("present", concept)`."""

    @abstractmethod
    def make_explainer(self) -> Explainer:
        """What turns `evidence` into narratives."""

    @abstractmethod
    def evidence(self, answers: A) -> list[Evidence]:
        """The cases to explain."""

    @abstractmethod
    def add_totals(self, page: Page, totals: Counter[tuple[str, str]]) -> None:
        """Fill `report.html`, and the summary, from the sum of `count`."""

    @abstractmethod
    def add_cases(self, page: Page, shown: Sequence[A], explained: Sequence[Explanation], total: int) -> None:
        """Fill `cases.html` with the first of `total` images."""

    def revise(self) -> None:  # noqa: B027 - most methods have nothing to do here
        """Change the finished tables under `run.shared`. All ranks call it."""

    @cached_property
    def client(self) -> Client | None:
        return self.job.client(ranks=self.run.ranks)

    def write(self) -> None:
        """Predict all images, and write the tables, the explanations and the pages."""
        run, model = self.run, self.model
        run.record |= {"synthetic": model.synthetic, "hardware": model.hardware._asdict()}
        explainer = self.make_explainer() if self.settings.explain or self.settings.guideline else None
        with run.stage("Predicting"):
            shares = run.ranks.gather(lambda: self._predict_share(explainer))
        run.failures += [failure for share in shares for failure in share.failures]
        if not (done := len(self.images) - len(run.failures)):
            if all(failure.reason != UNFAMILIAR for failure in run.failures):
                raise no_usable_image(run.failures)
            # Nothing is wrong with the call, and a refusal is a result that its folder should show.
            run.say(f"Answered 0 of {len(self.images):,} images.")
            self._warn_of_images(shares)
            run.ranks.on_first(lambda: _join_parts(run.shared))
            for name, columns in _ANSWER_COLUMNS.items():
                write_csv(pd.DataFrame(columns=columns), run / name)
            Page(f"{self.title} predictions", model.schema.name, synthetic=model.synthetic).write_report(run)
            return
        if explainer and explainer.client:
            with run.stage("Explaining"):
                explained = explainer.explain([case for share in shares for case in share.unexplained])
            self._keep(explained, shares[0], run / "explanations.jsonl")
            run.record["llm"] = explainer.client.usage()
        run.ranks.on_first(lambda: _join_parts(run.shared))
        self.revise()

        page = Page(f"{self.title} predictions", model.schema.name, synthetic=model.synthetic)
        page.facts({"Images": done, "Failed": len(run.failures)})
        run.say(f"Answered {done:,} of {len(self.images):,} images.")
        self._warn_of_images(shares)
        self.add_totals(page, sum((share.totals for share in shares), Counter()))
        if explainer:
            run.say(explanations.add_tally(page, sum((share.tally for share in shares), Counter())))
        if model.synthetic:
            run.say("The model was trained on synthetic data, so it says nothing about patients.")
        page.write_report(run)
        cases = Page(f"{self.title} cases", model.schema.name, synthetic=model.synthetic, confidential=True)
        first = next(share for share in shares if share.shown)
        self.add_cases(cases, first.shown, first.explained or shares[0].explained, done)
        cases.write(run / "cases.html")

    def _warn_of_images(self, shares: Sequence[_Share[A]]) -> None:
        run = self.run
        if self.model.familiarity is None:
            run.warn(NO_SUMMARY)
        if refused := sum(failure.reason == UNFAMILIAR for failure in run.failures):
            run.warn(f"Not answered, since they are unlike the training images: {refused:,}.")
        if shift := describe_shift(pd.Series([one for share in shares for one in share.distances])):
            run.warn(shift)
        if seen := sum(share.trained_on for share in shares):
            run.warn(
                f"The model was trained on {seen:,} of these images, so its answers for them flatter it."
            )

    def _predict_share(self, explainer: Explainer | None) -> _Share[A]:
        share: _Share[A] = _Share()
        folder = self.run.shared / f".rank-{self.run.ranks.rank:06}"
        folder.mkdir()
        for answers in self.model.stream(self.images, self.predict, share.failures, self.run.ranks):
            for name, rows in self.tables(answers).items():
                write_csv(rows.round(6), folder / name, append=(folder / name).exists())
            share.distances += list(answers.images.get("distance", ()))
            share.trained_on += sum(one in self.model.trained_on for one in answers.images["digest"])
            share.totals.update(self.count(answers))
            if sum(part.images["id"].nunique() for part in share.shown) < self.cases_shown:
                share.shown.append(answers)
            if explainer and explainer.client:
                share.unexplained += self.evidence(answers)
            elif explainer:
                self._keep(explainer.explain(self.evidence(answers)), share, folder / "explanations.jsonl")
        return share

    def _keep(self, explained: Sequence[Explanation], share: _Share[A], path: Path) -> None:
        append_explanations(explained, path)
        share.tally.update(explanations.tally(explained))
        share.explained += explained[: self.cases_shown - len(share.explained)]


def _join_parts(folder: Path) -> None:
    """Each rank's files, one after another, with a table's header once."""
    for part in sorted(folder.glob(".rank-*")):
        for path in part.iterdir():
            if not (folder / path.name).exists():
                path.rename(folder / path.name)
                continue
            with path.open("rb") as rows, (folder / path.name).open("ab") as whole:
                if path.suffix == ".csv":
                    rows.readline()
                shutil.copyfileobj(rows, whole)
        shutil.rmtree(part)
