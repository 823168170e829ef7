"""Slots, the judgements that shape them into a template, and the record of what became of each."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol

from conceptkit.core.errors import Failure
from conceptkit.core.schema.concepts import RESERVED_NAMES, Kind
from conceptkit.structuring.text.tokens import UNSPACED

Path = tuple[str, ...]


def slug(text: str) -> str:
    """
    >>> slug("Ill-defined  lésion"), slug("关节 积液")
    ('ill_defined_lésion', '关节积液')
    """
    name = re.sub(r"[\W_]+", "_", text.lower()).strip("_")
    name = re.sub(f"(?<=[{UNSPACED}])_(?=[{UNSPACED}])", "", name)
    return f"{name}_finding" if name in RESERVED_NAMES else name


@dataclass(frozen=True)
class Slot:
    """A field in the making: a finding or structure itself, or with `attribute` one of its properties."""

    subject: str
    attribute: str
    kind: Kind
    #: The pooled spans that it stands for.
    members: frozenset[int]
    #: What reports call a finding, and a structure, the commonest first.
    terms: tuple[str, ...] = ()
    anatomy: tuple[str, ...] = ()
    values: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    unit: str = ""
    codes: tuple[str, ...] = ()
    #: Against the limit on fields, how much each source that states an attribute counts. 0 leaves it out.
    weight: float = 0.85

    @property
    def name(self) -> str:
        """The name of its field."""
        is_repeated = self.attribute.startswith(f"{self.subject} ")  # The breast's breast density.
        return slug(self.attribute if is_repeated else f"{self.subject} {self.attribute}")

    def joined_with(self, other: Slot) -> Slot:
        """Both in one, under this slot's name. Values win over a kind that has none."""
        values = {
            value: _union(self.values.get(value, ()), other.values.get(value, ()))
            for value in _union(self.values, other.values)
        }
        return replace(
            self,
            kind="categorical" if values else self.kind,
            members=self.members | other.members,
            terms=_union(self.terms, other.terms),
            anatomy=_union(self.anatomy, other.anatomy),
            values=values,
        )


class Outcome(NamedTuple):
    """Why a slot is not in the template under its own name."""

    slot: str
    support: int
    reason: str
    into: str = ""


class SlotProposal(NamedTuple):
    """A designer's first slots."""

    slots: list[Slot]
    #: The branches of the initial tree.
    outline: list[Path]


class TemplateDesigner(Protocol):
    """Every judgement of the pipeline. A subject is placed and merged together with its attributes."""

    failures: list[Failure]

    def propose(self, clusters: Sequence[Sequence[int]]) -> SlotProposal:
        """Slots for the spans of each cluster, and an initial tree."""

    def shortlist(self, subjects: Sequence[Slot]) -> list[Slot]:
        """Those that are worth placing."""

    def place(self, subjects: Sequence[Slot], outline: Sequence[Path]) -> list[Path | None]:
        """For each, a branch of the outline, a new branch, or None to drop it."""

    def review(self, subjects: Sequence[Slot], paths: Sequence[Path]) -> list[Path]:
        """The paths again, now that the whole tree is known."""

    def harmonise(self, subjects: Sequence[Slot], paths: Sequence[Path]) -> dict[str, str]:
        """The subjects that are to take another name, which may be that of another subject."""

    def tidy(self, slots: Sequence[Slot]) -> list[Slot]:
        """The same slots, with synonymous values merged and kinds made consistent."""


def merge_by_name(slots: Iterable[Slot]) -> list[Slot]:
    """One slot for each name."""
    merged: dict[str, Slot] = {}
    for slot in slots:
        merged[slot.name] = merged[slot.name].joined_with(slot) if slot.name in merged else slot
    return list(merged.values())


def subjects_of(slots: Iterable[Slot]) -> list[Slot]:
    """One slot per subject, holding the spans of all its attributes."""
    found: dict[str, Slot] = {}
    for slot in sorted(slots, key=lambda slot: bool(slot.attribute)):
        first = found.setdefault(slot.subject, replace(slot, attribute=""))
        found[slot.subject] = replace(first, members=first.members | slot.members)
    return list(found.values())


def _union(first: Iterable[str], second: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*first, *second]))
