"""Spans, the paper's 7-tuples, and their pool over a corpus."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

from conceptkit.astar.corpus.lines import Line, LineCorpus, ReportPart

NUMBER = "<NUM>"
#: The attribute of a finding that is affirmed, doubted or denied. Its value is a status.
PRESENCE = "presence"
#: Attributes that the rules give where the language's wording names none.
APPEARANCE, CATEGORY, LOCATION, TYPE = "appearance", "category", "location", "type"

ValueType = Literal["categorical", "numerical", "free-text"]
SpanRole = Literal["finding", "measurement", "diagnosis"]


class Span(NamedTuple):
    """One statement. `substructure` is a part of `structure` or a finding in it; either may be empty."""

    structure: str
    substructure: str
    attribute: str
    type: ValueType
    value: str
    role: SpanRole
    section: ReportPart

    @property
    def entity(self) -> str:
        """What it is about: the finding or part, or else the structure."""
        return self.substructure or self.structure

    @property
    def key(self) -> str:
        """What it states of what, without the value."""
        return f"{self.entity} {self.attribute}"


class Extracted(NamedTuple):
    """A span as one sentence has it."""

    span: Span
    #: The number that `<NUM>` stands for.
    amount: float | None = None


class Extractor(Protocol):
    """Breaks sentences into spans, by rules or with a language model."""

    def extract(self, lines: Sequence[Line]) -> list[list[Extracted] | None]:
        """The spans of each line, or None where it could not be read."""


class SpanPool:
    """The distinct spans of a corpus. Slots refer to them by their place in `spans`."""

    def __init__(self, corpus: LineCorpus, extracted: Sequence[Sequence[Extracted] | None]) -> None:
        self.corpus = corpus
        lines: dict[Span, set[int]] = defaultdict(set)
        amounts: dict[Span, list[float]] = defaultdict(list)
        for line, found in enumerate(extracted):
            for span, amount in found or ():
                lines[span].add(line)
                if amount is not None:
                    amounts[span].append(amount)
        self.spans = sorted(lines)
        self.lines = [tuple(lines[span]) for span in self.spans]
        self.amounts = [amounts.get(span, ()) for span in self.spans]
        self.supports = [corpus.support(found) for found in self.lines]
        #: The distinct things that the spans name.
        self.entities = sorted({span.entity for span in self.spans})
        self.unread = frozenset(line for line, found in enumerate(extracted) if found is None)

    def grouped(self, labels: Sequence[int]) -> list[list[int]]:
        """The spans of each cluster, from the cluster of each entity."""
        label_of = dict(zip(self.entities, labels, strict=True))
        members: dict[int, list[int]] = defaultdict(list)
        for member, span in enumerate(self.spans):
            members[label_of[span.entity]].append(member)
        return list(members.values())

    def lines_of(self, members: Iterable[int]) -> frozenset[int]:
        """The lines that hold any of these spans."""
        return frozenset().union(*(self.lines[member] for member in members))

    def support(self, members: Iterable[int]) -> int:
        """How many sources hold any of these spans."""
        return self.corpus.support(self.lines_of(members))

    def position(self, members: Iterable[int]) -> float:
        """Where in the description these spans usually stand, from 0 to 1."""
        corpus, lines = self.corpus, sorted(self.lines_of(members))
        lines = [line for line in lines if corpus.lines[line].section == "description"] or lines
        weights = [len(corpus.sources[line]) for line in lines]
        return sum(corpus.positions[line] * n for line, n in zip(lines, weights, strict=True)) / sum(weights)
