"""Finding cases: filters and sort orders over what the model and the reports say, the same in every view."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from conceptkit.core.errors import InputError, suggest
from conceptkit.core.schema.findings import STATUSES

#: Items by their numbers, in the order of a list.
Order = NDArray[np.int64]

#: What each status code means. `UNMENTIONED` is also a concept on which the model makes no call.
STATUS_NAMES = ("unmentioned", *STATUSES)
UNMENTIONED, ABSENT, UNCERTAIN, PRESENT = range(4)

_CONCEPTS_PER_ENTRY = 3
_SNIPPET_MARGIN = 30


def status_codes(statuses: pd.Series) -> NDArray[np.int8]:
    """Each status as its place in `STATUS_NAMES`.

    >>> status_codes(pd.Series(["present", "", "Absent "])).tolist()
    [3, 0, 1]
    """
    codes, distinct = statuses.factorize()
    places = pd.Index(["", *STATUSES]).get_indexer([word.strip().lower() for word in distinct])
    if (places < 0).any():
        wrong = distinct[places.argmin()]
        raise InputError(f"{wrong[:60]!r} in column {statuses.name!r} is not present, uncertain or absent.")
    return places.astype(np.int8)[codes]


@dataclass(frozen=True)
class CaseFilter:
    """Which cases a list holds, and in what order. All conditions on a concept must hold for the same one."""

    #: The title of one of the view's queues. Without it, the first.
    order: str = ""
    #: Words of the report, or part of a case's name.
    search: str = ""
    concept: str = ""
    status: Literal["", "present", "uncertain", "absent", "unmentioned"] = ""
    #: The model's probability, in percent.
    lowest: float = 0
    highest: float = 100
    #: Whether the model differs from the report, or this reader from another.
    differs: Literal["", "model", "readers"] = ""
    done: Literal["", "yes", "no"] = ""
    sort: Literal["", "concept", "status", "probable", "improbable", "model", "readers", "done"] = ""


class CaseIndex:
    """What is known of each item without opening it.

    Args:
        names: What the list calls each item.
        ids: The examination of each item, by which the other tables are looked up.
        statuses: Items by concepts, as status codes.
        probabilities: Items by concepts, if a model has seen them.
        disagreement: Examinations by concepts, as in `PredictionTable.disagreement`.
        texts: By examination, the report in lower case.
    """

    #: Whether a list names the concepts on which model and report disagree, whatever its filter.
    stresses_disagreement = False

    def __init__(
        self,
        names: pd.Series,
        ids: pd.Series,
        statuses: pd.DataFrame,
        probabilities: pd.DataFrame | None = None,
        disagreement: pd.DataFrame | None = None,
        texts: pd.Series | None = None,
    ) -> None:
        def cells(frame: pd.DataFrame | None, rows: pd.Series | None = None) -> NDArray[np.float32]:
            """(concepts, items), with -1 where nothing is known."""
            if frame is None:
                return np.broadcast_to(np.float32(-1), self.statuses.shape)
            aligned = frame.reindex(index=rows, columns=self.concepts)
            return np.ascontiguousarray(aligned.to_numpy(np.float32, na_value=-1).T)

        self.concepts: list[str] = statuses.columns.tolist()
        self.statuses = np.ascontiguousarray(statuses.to_numpy(np.int8).T)
        self.probabilities, self.disagreement = cells(probabilities), cells(disagreement, ids)
        self._names = names.astype(str).str.lower()
        self._texts = None if texts is None or texts.empty else texts.reindex(ids, fill_value="")
        self._found = lru_cache(8)(self._search)
        #: Which filters make sense here.
        self.offers = {
            "probability": bool((self.probabilities >= 0).any()),
            "model": disagreement is not None and not disagreement.empty,
            "text": self._texts is not None,
        }

    def select(
        self, order: Order, wanted: CaseFilter, done: NDArray[np.bool_], disputes: NDArray[np.int64]
    ) -> tuple[Order, NDArray[np.bool_]]:
        """All of `order`, sorted, and which of its places pass the filter.

        By item, `done` marks what the reader has done, and `disputes` counts their differences from others.
        """
        rows, matching = self._matching(wanted, slice(None))
        passes = np.ones(len(done), bool) if matching is None else matching.any(axis=0)
        if wanted.differs == "readers":
            passes &= disputes > 0
        if wanted.done:
            passes &= done == (wanted.done == "yes")
        if wanted.search.strip():
            found, named = self._found(wanted.search)
            passes &= found
            order = order[np.argsort(~named[order], kind="stable")]

        def highest(values: NDArray[Any]) -> NDArray[Any]:
            return values.max(axis=0, initial=-2, where=True if matching is None else matching)

        statuses, probabilities = self.statuses[rows], self.probabilities[rows]
        match wanted.sort:
            case "":
                return order, passes[order]
            case "concept":
                alphabetical = np.argsort(np.argsort(self.concepts[rows])).astype(np.float32)
                key = highest(np.where(statuses > ABSENT, -alphabetical[:, None] / len(statuses), -2))
            case "status":
                key = highest(2 * statuses + probabilities.clip(0))
            case "probable":
                key = highest(probabilities)
            case "improbable":
                key = highest(np.where(probabilities < 0, -2, -probabilities))
            case "model":
                key = highest(self.disagreement[rows])
            case "readers":
                key = disputes
            case "done":
                key = 1 - done
        order = order[np.argsort(-key[order], kind="stable")]
        return order, passes[order]

    def describe(self, item: int, wanted: CaseFilter) -> dict[str, Any]:
        """What a list says of an item: the concepts for which it was picked, or else its positive ones."""
        rows, matching = self._matching(wanted, slice(item, item + 1))
        statuses, probabilities = self.statuses[rows, item], self.probabilities[rows, item]
        disagreement = self.disagreement[rows, item]
        by_model = self.stresses_disagreement or "model" in (wanted.differs, wanted.sort)
        picked = (
            (statuses > ABSENT) | (by_model & (disagreement >= 0)) if matching is None else matching[:, 0]
        )
        ranking = np.lexsort([-probabilities, -statuses, -disagreement * by_model])
        concepts = [
            {
                "concept": self.concepts[rows][at],
                "status": STATUS_NAMES[statuses[at]],
                "probability": float(probabilities[at]) if probabilities[at] >= 0 else None,
                "is_disputed": bool(by_model and disagreement[at] >= 0),
            }
            for at in ranking[picked[ranking]][:_CONCEPTS_PER_ENTRY]
        ]
        snippet = ""
        if self._texts is not None and wanted.search.strip():
            text = self._texts.iloc[item]
            if hit := re.search(_pattern(wanted.search), text):
                snippet = text[max(0, hit.start() - _SNIPPET_MARGIN) : hit.end() + _SNIPPET_MARGIN]
        return {"concepts": concepts, "more": int(picked.sum()) - len(concepts), "snippet": snippet}

    def _matching(self, wanted: CaseFilter, items: slice) -> tuple[slice, NDArray[np.bool_] | None]:
        """The concepts in question, and which of their cells meet the conditions; None if there are none."""
        rows = slice(None)
        if wanted.concept:
            if wanted.concept not in self.concepts:
                raise InputError(
                    f"No concept {wanted.concept!r} here. {suggest(wanted.concept, self.concepts)}"
                )
            rows = slice(at := self.concepts.index(wanted.concept), at + 1)
        statuses, probabilities = self.statuses[rows, items], self.probabilities[rows, items]
        conditions = []
        if wanted.status:
            conditions.append(statuses == STATUS_NAMES.index(wanted.status))
        if (wanted.lowest, wanted.highest) != (0, 100):
            conditions += [
                probabilities >= max(wanted.lowest, 0) / 100,
                probabilities <= wanted.highest / 100,
            ]
        if wanted.differs == "model":
            conditions.append(self.disagreement[rows, items] >= 0)
        if wanted.concept and not conditions:
            conditions.append((statuses != UNMENTIONED) | (wanted.differs == "readers"))
        return rows, np.logical_and.reduce(conditions) if conditions else None

    def _search(self, words: str) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """The items that hold the words, and those whose whole name they are."""
        name = words.strip().lower()
        found = self._names.str.contains(name, regex=False).to_numpy(bool)
        if self._texts is not None:
            found = found | self._texts.str.contains(_pattern(words)).to_numpy(bool)
        return found, (self._names == name).to_numpy(bool)


def _pattern(words: str) -> str:
    """The words as typed, with any spacing or line break between them."""
    return "[\\s\xa0]+".join(map(re.escape, words.lower().split()))
