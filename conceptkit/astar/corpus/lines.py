"""A corpus as its distinct sentences, in an order that does not depend on the order of the rows."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Literal, NamedTuple

from conceptkit.core.reports import Report
from conceptkit.structuring.text.language import supported_languages
from conceptkit.structuring.text.sentences import Sentence, Splitter

ReportPart = Literal["description", "impression"]


class Line(NamedTuple):
    """One sentence, and the part of the report that it stands in."""

    text: str
    section: ReportPart


def cue_language(language: str) -> str:
    """A language model reads any language; its sentences are then cut by the English rules."""
    return language if language in supported_languages() else "en"


def line_of(sentence: Sentence) -> Line:
    """A sentence with its spaces made uniform, so that copies are equal."""
    is_impression = sentence.section.kind == "impression"
    return Line(" ".join(sentence.text.split()), "impression" if is_impression else "description")


class LineCorpus:
    """Support is counted in sources: copies of one text are one source, and so are a patient's reports."""

    def __init__(
        self, reports: Sequence[Report], language: str, patients: Mapping[str, str] | None = None
    ) -> None:
        self.language = language
        copies: dict[str, list[Report]] = defaultdict(list)
        for report in reports:
            if report.text:
                copies[" ".join(report.text.split())].append(report)
        splitter = Splitter(cue_language(language))
        numbers: dict[str, int] = {}
        sources: dict[Line, list[int]] = defaultdict(list)
        places: dict[Line, list[float]] = defaultdict(list)
        headings: dict[tuple[str, str], set[int]] = defaultdict(set)
        described, distinct = [], sorted(copies.items())
        for text, same in distinct:
            owner = min(patients[report.id] for report in same) if patients else text
            source = numbers.setdefault(owner, len(numbers))
            sentences = splitter.sentences(min(same, key=lambda report: list(report.texts.values())))
            lines = [line_of(sentence) for sentence in sentences if sentence.describes_image]
            described.append(lines)
            for place, line in enumerate(lines):
                sources[line].append(source)
                places[line].append((place + 0.5) / len(lines))
            for sentence in sentences:
                headings[sentence.section.kind, sentence.section.heading].add(source)
        self.size = len(numbers)
        #: One id for each distinct report.
        self.ids = [min(report.id for report in same) for _, same in distinct]
        self.lines = sorted(sources)
        #: Per line: the sources that hold it, and how far into a report it stands on average, from 0 to 1.
        self.sources = [tuple(set(sources[line])) for line in self.lines]
        self.positions = [fmean(places[line]) for line in self.lines]
        number = {line: index for index, line in enumerate(self.lines)}
        #: Each distinct report as the numbers of its lines.
        self.reports = [[number[line] for line in lines] for lines in described]
        #: The support of each (kind, heading) of a section.
        self.headings = {heading: len(found) for heading, found in sorted(headings.items())}

    def support(self, lines: Iterable[int]) -> int:
        """How many sources hold any of these lines."""
        return len(frozenset().union(*(self.sources[line] for line in lines)))
