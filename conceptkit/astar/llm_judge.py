"""The pipeline's judgements by a language model: five rounds of requests, each request of bounded size."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import BaseModel

from conceptkit.astar.llm_spans import numbered
from conceptkit.astar.slots import Path, Proposal, Slot, slug
from conceptkit.astar.spans import Pool
from conceptkit.core.errors import Failure
from conceptkit.core.parallel import batched
from conceptkit.core.schema import Kind
from conceptkit.llm import Client, Failed, Request, render

_ROWS = 40
_VALUES_SHOWN = 25
_WORDINGS_SHOWN = 8
_BRANCHES_SHOWN = 80
#: Every request to harmonise holds the commonest subjects, which the others are most likely to repeat.
_COMMONEST = 80
_EXAMPLE_CHARACTERS = 6_000
_MAX_CANDIDATES = 2_000
_MAX_DEPTH = 3
_MAX_VALUE_WORDS = 5


class _Value(BaseModel):
    name: str
    wordings: list[str]


class _Slot(BaseModel):
    rows: list[int]
    subject: str
    attribute: str
    kind: Kind
    terms: list[str]
    anatomy: list[str]
    values: list[_Value]
    unit: str


class _Slots(BaseModel):
    slots: list[_Slot]


class _Outline(BaseModel):
    branches: list[list[str]]


class _Path(BaseModel):
    row: int
    path: list[str]


class _Paths(BaseModel):
    rows: list[_Path]


class _Name(BaseModel):
    row: int
    name: str


class _Names(BaseModel):
    rows: list[_Name]


class _Field(BaseModel):
    row: int
    kind: Kind
    values: list[_Value]


class _Fields(BaseModel):
    rows: list[_Field]


class LLMJudge:
    """Where a request fails, its slots stay as they were and the failure is listed."""

    def __init__(self, pool: Pool, client: Client) -> None:
        self._pool, self._client = pool, client
        self.failures: list[Failure] = []

    def propose(self, clusters: Sequence[Sequence[int]]) -> Proposal:
        batches = list(self._packed(clusters))
        requests: list[Request[Any]] = [
            Request(
                render("induce_slots"),
                numbered([self._row(row) for row in rows]),
                _Slots,
                check=partial(_check_slots, len(rows)),
            )
            for rows in batches
        ]
        requests.append(Request(render("induce_outline"), self._representative_reports(), _Outline))
        *answers, outline = self._ask(requests, "Naming slots")
        slots = [
            Slot(
                _tidy(said.subject),
                _tidy(said.attribute),
                said.kind,
                frozenset(member for row in said.rows for member in rows[row - 1]),
                tuple(map(_tidy, said.terms)),
                tuple(map(_tidy, said.anatomy)),
                _values(said.kind, said.values),
                said.unit,
            )
            for rows, answer in zip(batches, answers, strict=True)
            for said in (answer.slots if answer else ())
        ]
        return Proposal(slots, [path for path in map(_path, outline.branches if outline else ()) if path])

    def place(self, subjects: Sequence[Slot], outline: Sequence[Path]) -> list[Path | None]:
        tree = [" > ".join(path) for path in outline[:_BRANCHES_SHOWN]]
        said = self._ask_about(
            [self._describe(slot) for slot in subjects],
            render("induce_place", tree=tree),
            _Paths,
            "Placing slots",
            every=True,
        )
        return [(_path(said[index].path) or None) if index in said else () for index in range(len(subjects))]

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
        said = self._ask_about(rows, render("induce_review", tree=tree), _Paths, "Reviewing the tree")
        return [
            (_path(said[index].path) if index in said else ()) or path for index, path in enumerate(paths)
        ]

    def harmonise(self, subjects: Sequence[Slot], paths: Sequence[Path]) -> dict[str, str]:
        commonest = sorted(subjects, key=lambda slot: -self._pool.support(slot.members))[:_COMMONEST]
        instructions = render("induce_harmonise", subjects=[slot.subject for slot in commonest])
        order = sorted(range(len(subjects)), key=lambda index: (paths[index], subjects[index].subject))
        rows = [f"{self._describe(subjects[index])} | under: {' > '.join(paths[index])}" for index in order]
        said = self._ask_about(rows, instructions, _Names, "Harmonising concepts")
        names = {
            subjects[order[row]].subject: _tidy(answer.name)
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
        rows = [
            f"{slot.subject}: {slot.attribute} | {slot.kind} | "
            + "; ".join(
                f"{value} ({', '.join(others[:_WORDINGS_SHOWN])})".removesuffix(" ()")
                for value, others in list(slot.values.items())[:_VALUES_SHOWN]
            )
            for slot in (slots[index] for index in order)
        ]
        tidied = list(slots)
        for row, said in self._ask_about(rows, render("induce_values"), _Fields, "Merging values").items():
            slot, values = slots[order[row]], _values(said.kind, said.values)
            # What the request had no room for was not judged, and stays.
            for position, (value, others) in enumerate(slot.values.items() if values else ()):
                if position >= _VALUES_SHOWN:
                    values.setdefault(value, others)
                elif value in values:
                    values[value] = tuple(dict.fromkeys([*values[value], *others[_WORDINGS_SHOWN:]]))
            tidied[order[row]] = replace(slot, kind=said.kind, values=values)
        return tidied

    def _packed(self, clusters: Sequence[Sequence[int]]) -> Iterator[list[list[int]]]:
        """Rows, each the spans of one key. Small clusters share a request, and a large one is cut."""
        pack: list[list[int]] = []
        for members in clusters:
            keys: dict[tuple[str, str], list[int]] = defaultdict(list)
            for member in members:
                keys[self._pool.spans[member].entity, self._pool.spans[member].attribute].append(member)
            for rows in batched((keys[key] for key in sorted(keys)), _ROWS):
                if len(pack) + len(rows) > _ROWS:
                    yield pack
                    pack = []
                pack += rows
        if pack:
            yield pack

    def _row(self, members: list[int]) -> str:
        values: Counter[str] = Counter()
        for member in members:
            values[self._pool.spans[member].value] += self._pool.supports[member]
        span = self._pool.spans[members[0]]
        shown = ", ".join(f"{value[:80]} ({count})" for value, count in values.most_common(_VALUES_SHOWN))
        return f"{span.entity} | {span.attribute} | {span.type} | {shown}"

    def _describe(self, slot: Slot) -> str:
        spans = [self._pool.spans[member] for member in sorted(slot.members)]
        places = Counter(span.structure for span in spans if span.structure and span.substructure)
        where = f" | found in: {', '.join(place for place, _ in places.most_common(3))}" if places else ""
        return f"{slot.subject} | {self._pool.support(slot.members)} reports{where}"

    def _representative_reports(self) -> str:
        """Greedily, those that add the most commonly named things, until the prompt is full."""
        pool, corpus = self._pool, self._pool.corpus
        named: dict[int, set[str]] = defaultdict(set)
        worth: Counter[str] = Counter()
        for span, lines, support in zip(pool.spans, pool.lines, pool.supports, strict=True):
            worth[span.entity] += support
            for line in lines:
                named[line].add(span.entity)
        reports = corpus.reports[:: len(corpus.reports) // _MAX_CANDIDATES + 1]
        entities = [set().union(*(named[line] for line in report)) for report in reports]
        text = ""
        while worth and len(text) < _EXAMPLE_CHARACTERS:
            best = max(range(len(reports)), key=lambda index: sum(worth[name] for name in entities[index]))
            if worth.keys().isdisjoint(entities[best]):
                break
            text += "\n".join(corpus.lines[line].text for line in reports[best]) + "\n\n"
            for name in entities[best]:
                del worth[name]
        return text[:_EXAMPLE_CHARACTERS].strip()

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
            for batch in batched(rows, _ROWS)
        ]
        answers = enumerate(self._ask(requests, description))
        return {
            number * _ROWS + said.row - 1: said
            for number, answer in answers
            if answer
            for said in answer.rows
        }

    def _ask(self, requests: Sequence[Request[Any]], description: str) -> list[Any]:
        answers = self._client.ask(requests, description)
        self.failures += [
            Failure("", "", f"{description}: {one.reason}") for one in answers if isinstance(one, Failed)
        ]
        return [None if isinstance(answer, Failed) else answer for answer in answers]


def row_check(count: int, every: bool) -> Callable[[Any], str | None]:
    def check(answer: Any) -> str | None:
        rows, allowed = {said.row for said in answer.rows}, set(range(1, count + 1))
        if rows - allowed or (every and rows != allowed):
            return f"The rows are numbered from 1 to {count}{', and each needs an answer' * every}."
        return None

    return check


def _check_slots(count: int, answer: _Slots) -> str | None:
    for slot in answer.slots:
        if not slot.rows or not slug(slot.subject) or not all(1 <= row <= count for row in slot.rows):
            return f"Every slot needs a subject, and at least one row numbered from 1 to {count}."
        if slot.kind == "categorical" and any(
            len(value.name.split()) > _MAX_VALUE_WORDS for value in slot.values
        ):
            return f"A value's name has at most {_MAX_VALUE_WORDS} words."
    return None


def _tidy(text: str) -> str:
    return " ".join(text.lower().replace("_", " ").split())


def _path(names: Sequence[str]) -> Path:
    return tuple(_tidy(name) for name in names if slug(name))[:_MAX_DEPTH]


def _values(kind: Kind, values: Sequence[_Value]) -> dict[str, tuple[str, ...]]:
    if kind != "categorical":
        return {}
    named = {_tidy(value.name): map(_tidy, value.wordings) for value in values if value.name.strip()}
    return {
        name: tuple(dict.fromkeys(said for said in wordings if said != name))
        for name, wordings in named.items()
    }
