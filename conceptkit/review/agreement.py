"""Where readers differ. Only cases that both have marked done are compared."""

from collections import defaultdict
from collections.abc import Iterator
from threading import Lock
from typing import NamedTuple

import numpy as np

from conceptkit.core.runs.ratings import Ratings
from conceptkit.evaluation.metrics.agreement import cohen_kappa
from conceptkit.review.views.base import Choices, Json, OutputView, scales


class AnswerPair(NamedTuple):
    """What this reader and another said to the same question."""

    reader: str
    question: str
    concept: str
    mine: str
    theirs: str


class ReaderComparison:
    """The finished answers of one view, kept up to date by reading only what was saved since."""

    def __init__(self, view: OutputView, ratings: Ratings) -> None:
        self._view, self._ratings = view, ratings
        self._done: dict[int, dict[str, Choices]] = defaultdict(dict)
        self._mark, self._lock = 0, Lock()

    def refresh(self) -> None:
        """Catch up with the file."""
        with self._lock:
            answers, self._mark = self._ratings.news(self._view.output.id, self._mark)
            for answer in answers:
                # A new dict, so that another thread can go on reading the old one.
                others = {name: own for name, own in self._done[answer.item].items() if name != answer.reader}
                own = {answer.reader: self._view.choices(answer.content)} if answer.done else {}
                self._done[answer.item] = others | own

    def differences(self, reader: str) -> dict[int, list[AnswerPair]]:
        """By item, the questions that `reader` and another have answered differently."""
        self.refresh()
        found = {
            item: list(self._pairs(reader, own, only_different=True))
            for item, own in self._done.copy().items()
        }
        return {item: pairs for item, pairs in found.items() if pairs}

    def summary(self, reader: str) -> list[Json]:
        """Per other reader and question: how often both answered, how often alike, and Cohen's kappa in words."""
        self.refresh()
        groups: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
        for own in self._done.copy().values():
            for pair in self._pairs(reader, own):
                groups[pair.reader, pair.question].append((pair.mine, pair.theirs))
        return [
            {
                "reader": other,
                "question": question,
                "count": len(pairs),
                "same": sum(one == two for one, two in pairs),
            }
            | self._beyond_chance(*np.array(pairs, object).T)
            for (other, question), pairs in sorted(groups.items())
        ]

    def _beyond_chance(self, mine: np.ndarray, theirs: np.ndarray) -> Json:
        plan = scales()["agreement"]
        # Without the concepts that neither reader mentions, kappa would not be the one that `evaluate` gives.
        if self._view.omission or len(mine) < plan["fewest"] or len({*mine, *theirs}) < 2:
            return {}
        [kappa] = cohen_kappa(mine, theirs, np.ones((len(mine), 1)))
        return {
            "kappa": float(kappa),
            "strength": next(name for name, top in plan["kappa"].items() if kappa <= top),
        }

    def _pairs(
        self, reader: str, answers: dict[str, Choices], *, only_different: bool = False
    ) -> Iterator[AnswerPair]:
        if (mine := answers.get(reader)) is None:
            return
        omission = self._view.omission
        for other, theirs in answers.items():
            if other == reader or (only_different and mine == theirs):
                continue
            for key in mine | theirs:
                one, two = mine.get(key, omission), theirs.get(key, omission)
                if one and two and not (only_different and one == two):
                    yield AnswerPair(other, *key, one, two)
