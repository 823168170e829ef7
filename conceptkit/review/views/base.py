"""What the app needs of each kind of output. An item is known only by its number."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import StringConstraints

from conceptkit.core.errors import InputError
from conceptkit.core.files import digest
from conceptkit.core.resources import TEMPLATES
from conceptkit.core.runs.ratings import Answer, Kind, Output, Ratings
from conceptkit.core.runs.run import Run
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.settings import read_yaml
from conceptkit.explain.records import DIAGNOSIS
from conceptkit.review.lists import CaseIndex, Order
from conceptkit.review.sources import Source
from conceptkit.structuring.drafts import is_organ

Json = dict[str, Any]
FreeText = Annotated[str, StringConstraints(max_length=5_000)]
#: An answer taken apart, to compare readers: by question and concept ("" for the whole case), what was said.
Choices = dict[tuple[str, str], str]
#: One reader's answers in any view.
AnswersIn = Callable[["OutputView"], list[Answer]]


@cache
def scales() -> Json:
    """The questions that readers are asked."""
    return read_yaml(TEMPLATES / "review" / "scales.yaml")


def in_words(answers: Iterable[tuple[Json, str, object]]) -> Choices:
    """Each (question of `scales`, concept, value) in the words that the reader saw."""
    return {
        (question["text"], concept): option["label"]
        for question, concept, value in answers
        for option in question["options"]
        if option["value"] == value
    }


def status_words(schema: Schema | None) -> dict[str, dict[str, str]]:
    """By concept, what its statuses are called if not by their names: a heart is normal, not absent."""
    organs = [leaf.name for leaf in schema.leaves if is_organ(leaf, schema.language)] if schema else []
    return {name: dict(scales()["organs"]) for name in organs}


class OutputView(ABC):
    """One tab of the app: a list of items, what is shown of each, and what a reader may answer."""

    kind: ClassVar[Kind]
    #: What a reader says by leaving a concept out of an answer. None: it is only unanswered.
    omission: ClassVar[str | None] = None

    output: Output
    #: What the list calls each item.
    names: Sequence[str]
    #: The orders in which a reader may work, by title. The first is the usual one.
    queues: dict[str, Order]
    index: CaseIndex

    def __init__(self, source: Source) -> None:
        self.source = source
        #: What this view lacks, and why.
        self.notices: list[str] = []

    def identify(self, content: Iterable[object], **facts: Any) -> None:
        """Name the output by `content`, which is all that decides what readers see."""
        facts["synthetic"] = bool(self.source.record.get("synthetic"))
        self.output = Output(digest([self.kind, *content]), self.kind, self.source.name, facts)

    def resume(self, ratings: Ratings) -> None:  # noqa: B027 - most outputs are found by their hash alone
        """Take up ratings of this very output that an earlier release stored under another hash."""

    def setup(self) -> Json:
        """What the page needs for every item."""
        words = status_words(self.source.schema)
        if self.source.has("predictions.csv") and self.source.predictions.has_diagnosis:
            words[DIAGNOSIS] = self.source.predictions.class_names
        return {"words": words, **scales()[self.kind]}

    @abstractmethod
    def case(self, item: int) -> Json:
        """What the page shows of one item."""

    def blank(self, item: int) -> Json:
        """The answer before the reader has touched it."""
        return self.check(item, {})

    @abstractmethod
    def check(self, item: int, answer: Json) -> Json:
        """The answer as it is stored. A wrong one raises `InputError`."""

    @abstractmethod
    def choices(self, answer: Json) -> Choices:
        """What a stored answer says, question by question."""

    @abstractmethod
    def shown(self, item: int) -> Json:
        """What is stored with the answers, so that scoring needs nothing else. The page never gets it."""

    def images(self, item: int) -> list[int]:
        """The images to show with an item, by their numbers in `source.predictions`."""
        return []

    def overlays(self, image: int) -> Json:
        """What to draw on an image. It may take a model to find out, so the page asks for it apart."""
        return {}

    def report(self, id: str) -> list[Json]:
        """An examination's report, column by column. Empty if the run has none."""
        texts = self.source.reports[id].texts if id in self.source.reports else {}
        return [{"column": column, "text": text} for column, text in texts.items()]

    def trial(self, item: int, answer: Json) -> Json:
        """What follows from the reader's changes. Nothing is stored."""
        raise InputError("This view has nothing to try out.")

    def export(self, answers_in: AnswersIn, folder: Path) -> dict[str, Path]:
        """Write one reader's corrections as files for other commands, and say what each holds."""
        raise InputError("This view has nothing to export. `conceptkit evaluate` scores its ratings.")

    def writing(self, folder: Path) -> Run:
        """Where to write an export, which takes the place of the last one whole."""
        return Run("review", folder, {"output": self.output.id}, overwrite=True)
