"""What the app needs of each kind of output. An item is known only by its number."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, ClassVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import StringConstraints

from conceptkit.core.errors import InputError
from conceptkit.core.files import digest
from conceptkit.core.resources import TEMPLATES
from conceptkit.core.runs.ratings import Answer, Kind, Output
from conceptkit.core.settings import read_yaml
from conceptkit.review.sources import Source

Json = dict[str, Any]
Order = NDArray[np.int64]
FreeText = Annotated[str, StringConstraints(max_length=5_000)]


@cache
def scales() -> Json:
    """The questions that readers are asked."""
    return read_yaml(TEMPLATES / "review" / "scales.yaml")


class View(ABC):
    kind: ClassVar[Kind]

    output: Output
    #: What the list calls each item.
    names: Sequence[str]
    #: The orders in which a reader may work, by title. The first is the usual one.
    queues: dict[str, Order]

    def __init__(self, source: Source) -> None:
        self.source = source
        #: What this view lacks, and why.
        self.notices: list[str] = []

    def identify(self, content: Sequence[object], **facts: Any) -> None:
        """`content` is all that decides what readers see."""
        facts["synthetic"] = bool(self.source.record.get("synthetic"))
        self.output = Output(digest([self.kind, *content]), self.kind, self.source.name, facts)

    def find(self, name: str, order: Order) -> int:
        """The place in `order` of the item with this name, or else of the first whose name holds it."""
        wanted = name.casefold()
        for matches in (self._folded == wanted, self._folded.str.contains(wanted, regex=False)):
            if (ordered := matches.to_numpy(bool)[order]).any():
                return int(ordered.argmax())
        raise InputError(f"No case in this order is called {name}.")

    @cached_property
    def _folded(self) -> pd.Series:
        return pd.Series([name.casefold() for name in self.names])

    @abstractmethod
    def setup(self) -> Json:
        """What the page needs for every item."""

    @abstractmethod
    def case(self, item: int) -> Json:
        """What the page shows of one item."""

    @abstractmethod
    def blank(self, item: int) -> Json:
        """The answer before the reader has touched it."""

    @abstractmethod
    def check(self, item: int, answer: Json) -> Json:
        """The answer as it is stored. A wrong one raises `InputError`."""

    @abstractmethod
    def shown(self, item: int) -> Json:
        """What is stored with the answers, so that scoring needs nothing else. The page never gets it."""

    def image(self, item: int) -> bytes:
        raise InputError("This view has no images.")

    def overlays(self, item: int) -> Json:
        """What to draw on the image. It may take a model to find out, so the page asks for it apart."""
        raise InputError("This view has no images.")

    def trial(self, item: int, answer: Json) -> Json:
        """What follows from the reader's changes. Nothing is stored."""
        raise InputError("This view has nothing to try out.")

    def export(self, answers: Sequence[Answer], folder: Path) -> dict[str, Path]:
        """Write one reader's corrections as files for other commands, and say what each holds."""
        raise InputError("This view has nothing to export. `conceptkit evaluate` scores its ratings.")
