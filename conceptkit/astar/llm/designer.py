"""The pipeline's judgements by a language model: five rounds of requests, each request of bounded size."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import batched
from typing import Any

from pydantic import BaseModel

from conceptkit.astar.corpus.spans import SpanPool
from conceptkit.astar.llm.answers import (
    FieldsAnswer,
    NamesAnswer,
    OutlineAnswer,
    PathsAnswer,
    SlotsAnswer,
    as_path,
    as_values,
    check_slots,
    plain,
    row_check,
)
from conceptkit.astar.llm.rows import (
    ROWS,
    VALUES_SHOWN,
    WORDINGS_SHOWN,
    key_row,
    numbered,
    packed,
    representative_reports,
    subject_row,
    values_row,
)
from conceptkit.astar.template.slots import Path, Slot, SlotProposal, slug
from conceptkit.core.errors import Failure
from conceptkit.llm import Client, Failed, Request, render

_BRANCHES_SHOWN = 80
#: Every request to harmonise holds the commonest subjects, which the others are most likely to repeat.
_COMMONEST = 80


class LLMDesigner:
    """Where a request fails, its slots stay as they were and the failure is listed."""

    def __init__(self, pool: SpanPool, client: Client) -> None:
        self._pool, self._client = pool, client
        self.failures: list[Failure] = []

    def propose(self, clusters: Sequence[Sequence[int]]) -> SlotProposal:
        batches = list(packed(self._pool, clusters))
        requests: list[Request[Any]] = [
            Request(
                render("induce_slots"),
                numbered([key_row(self._pool, row) for row in rows]),
                SlotsAnswer,
                check=partial(check_slots, len(rows)),
            )
            for rows in batches
        ]
        requests.append(Request(render("induce_outline"), representative_reports(self._pool), OutlineAnswer))
        *answers, outline = self._ask(requests, "Naming slots")
        slots = [
            Slot(
                plain(said.subject),
                plain(said.attribute),
                said.kind,
                frozenset(member for row in said.rows for member in rows[row - 1]),
                tuple(map(plain, said.terms)),
                tuple(map(plain, said.anatomy)),
                as_values(said.kind, said.values),
                said.unit,
            )
            for rows, answer in zip(batches, answers, strict=True)
            for said in (answer.slots if answer else ())
        ]
        return SlotProposal(
            slots, [path for path in map(as_path, outline.branches if outline else ()) if path]
        )

    def shortlist(self, subjects: Sequence[Slot]) -> list[Slot]:
        """All, since a model can still join a rare wording to a common concept."""
        return list(subjects)

    def place(self, subjects: Sequence[Slot], outline: Sequence[Path]) -> list[Path | None]:
        tree = [" > ".join(path) for path in outline[:_BRANCHES_SHOWN]]
        said = self._ask_about(
            [subject_row(self._pool, slot) for slot in subjects],
            render("induce_place", tree=tree),
            PathsAnswer,
            "Placing slots",
            every=True,
        )
        return [
            (as_path(said[index].path) or None) if index in said else () for index in range(len(subjects))
        ]

    def review(self, subjects: Sequence[Slot], paths: Sequence[Path]) -> list[Path]:
        under: dict[Path, list[str]] = defaultdict(list)
        for slot, path in zip(subjects, paths, strict=True):
            under[path].append(slot.subject)
        largest = sorted(under, key=lambda path: -len(under[path]))[:_BRANCHES_SHOWN]
        tree = [f"{' > '.join(path)}: {', '.join(under[path][:6])}" for path in sorted(largest) if path]
        rows = [
            f"{slot.subject} | now under: {' > '.join(path)}"
            for slot, path in zip(subjects, paths, strict=True)
        ]
        said = self._ask_about(rows, render("induce_review", tree=tree), PathsAnswer, "Reviewing the tree")
        return [
            (as_path(said[index].path) if index in said else ()) or path for index, path in enumerate(paths)
        ]

    def harmonise(self, subjects: Sequence[Slot], paths: Sequence[Path]) -> dict[str, str]:
        commonest = sorted(subjects, key=lambda slot: -self._pool.support(slot.members))[:_COMMONEST]
        instructions = render("induce_harmonise", subjects=[slot.subject for slot in commonest])
        order = sorted(range(len(subjects)), key=lambda index: (paths[index], subjects[index].subject))
        rows = [
            f"{subject_row(self._pool, subjects[index])} | under: {' > '.join(paths[index])}"
            for index in order
        ]
        said = self._ask_about(rows, instructions, NamesAnswer, "Harmonising concepts")
        names = {
            subjects[order[row]].subject: plain(answer.name)
            for row, answer in said.items()
            if slug(answer.name)
        }
        # Of two that were each told to take the other's name, one must stay.
        for old in sorted(names):
            names[old] = names.get(names[old], names[old])
        return {old: new for old, new in names.items() if old != new}

    def tidy(self, slots: Sequence[Slot]) -> list[Slot]:
        order = sorted(
            (index for index, slot in enumerate(slots) if slot.attribute or slot.values),
            key=lambda index: slots[index].name,
        )
        rows = [values_row(slots[index]) for index in order]
        tidied = list(slots)
        for row, said in self._ask_about(
            rows, render("induce_values"), FieldsAnswer, "Merging values"
        ).items():
            slot, values = slots[order[row]], as_values(said.kind, said.values)
            # What the request had no room for was not judged, and stays.
            for position, (value, others) in enumerate(slot.values.items() if values else ()):
                if position >= VALUES_SHOWN:
                    values.setdefault(value, others)
                elif value in values:
                    values[value] = tuple(dict.fromkeys([*values[value], *others[WORDINGS_SHOWN:]]))
            tidied[order[row]] = replace(slot, kind=said.kind, values=values)
        return tidied

    def _ask_about(
        self,
        rows: Sequence[str],
        instructions: str,
        answer_type: type[BaseModel],
        description: str,
        every: bool = False,
    ) -> dict[int, Any]:
        """The answers by index into `rows`."""
        requests = [
            Request(instructions, numbered(batch), answer_type, check=row_check(len(batch), every))
            for batch in batched(rows, ROWS)
        ]
        answers = enumerate(self._ask(requests, description))
        return {
            number * ROWS + said.row - 1: said for number, answer in answers if answer for said in answer.rows
        }

    def _ask(self, requests: Sequence[Request[Any]], description: str) -> list[Any]:
        answers = self._client.ask(requests, description)
        self.failures += [
            Failure("", "", f"{description}: {one.reason}") for one in answers if isinstance(one, Failed)
        ]
        return [None if isinstance(answer, Failed) else answer for answer in answers]
