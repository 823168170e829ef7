"""The forms in which a language model gives its judgements, and how they are checked and read."""

from collections.abc import Callable, Sequence
from typing import Any

from pydantic import BaseModel

from conceptkit.astar.template.slots import Path, slug
from conceptkit.core.schema.concepts import Kind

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


class SlotsAnswer(BaseModel):
    slots: list[_Slot]


class OutlineAnswer(BaseModel):
    branches: list[list[str]]


class _Path(BaseModel):
    row: int
    path: list[str]


class PathsAnswer(BaseModel):
    rows: list[_Path]


class _Name(BaseModel):
    row: int
    name: str


class NamesAnswer(BaseModel):
    rows: list[_Name]


class _Field(BaseModel):
    row: int
    kind: Kind
    values: list[_Value]


class FieldsAnswer(BaseModel):
    rows: list[_Field]


def row_check(count: int, every: bool) -> Callable[[Any], str | None]:
    def check(answer: Any) -> str | None:
        rows, allowed = {said.row for said in answer.rows}, set(range(1, count + 1))
        if rows - allowed or (every and rows != allowed):
            return f"The rows are numbered from 1 to {count}{', and each needs an answer' * every}."
        return None

    return check


def check_slots(count: int, answer: SlotsAnswer) -> str | None:
    for slot in answer.slots:
        if not slot.rows or not slug(slot.subject) or not all(1 <= row <= count for row in slot.rows):
            return f"Every slot needs a subject, and at least one row numbered from 1 to {count}."
        if slot.kind == "categorical" and any(
            len(value.name.split()) > _MAX_VALUE_WORDS for value in slot.values
        ):
            return f"A value's name has at most {_MAX_VALUE_WORDS} words."
    return None


def plain(text: str) -> str:
    return " ".join(text.lower().replace("_", " ").split())


def as_path(names: Sequence[str]) -> Path:
    return tuple(plain(name) for name in names if slug(name))[:_MAX_DEPTH]


def as_values(kind: Kind, values: Sequence[_Value]) -> dict[str, tuple[str, ...]]:
    if kind != "categorical":
        return {}
    named = {plain(value.name): map(plain, value.wordings) for value in values if value.name.strip()}
    return {
        name: tuple(dict.fromkeys(said for said in wordings if said != name))
        for name, wordings in named.items()
    }
