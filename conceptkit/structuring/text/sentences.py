"""Cuts a report into sections and sentences. Needs a language, but no schema."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from conceptkit.core.reports import Report
from conceptkit.structuring.text.language import SectionKind, load_language
from conceptkit.structuring.text.line_breaks import BULLET, soft_breaks
from conceptkit.structuring.text.tokens import fold

#: Longer runs without a full stop are cut, which keeps the work per character bounded.
MAX_SENTENCE_CHARACTERS = 1_000
_MAX_HEADING_WORDS = 5
_READ_KINDS = ("findings", "impression")

# What ends a heading: a colon, the end of the line, a dash, or a change from capitals to prose.
_LABEL = re.compile(r"[:：]|(?=\n)|(?= [-–] )|(?<=[A-Z]{4})(?= [A-ZÀ-Ý][a-zà-ÿ'])")
_LABEL_START = re.compile(r"[^\n.:：;；。!?]*\Z")
_BODY = re.compile(rf"[\s.:：]*(?:{BULLET}\s*)?")
# A full stop that is no decimal point, a question mark that follows a word, or the end of a line.
_END = re.compile(
    r"[。！!.?？\n](?:(?<=[。！!\n])|(?<=\.)(?:(?!\d)|(?<![\d\s]\.))|(?<=\w[?？])|(?<=\w \?)(?!\w))"
)
_OTHER_NEWLINE = re.compile(r"\r(?!\n)|[\v\f\x85\u2028\u2029]")
# What exports put in place of line breaks. Blanks of the same length replace it, so offsets hold.
_MARKUP = re.compile(
    r"(?P<break><br ?/?>|</(?:p|li|div)>|(?:\\r)?\\n|\\\.br\\)|</?(?:p|li|div|ul|ol|b|i|strong)>", re.I
)
_INITIAL = re.compile(r" ?([^\W\d])\.")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_HAS_CONTENT = re.compile(r"[^\W_]")


class Section(NamedTuple):
    """`texts[column][start:end]` is what stands under a heading, given in `Language.heading`'s form."""

    column: str
    start: int
    end: int
    heading: str
    kind: SectionKind


class Sentence(NamedTuple):
    """`texts[column][start:end] == text`."""

    text: str
    column: str
    start: int
    end: int
    section: Section

    @property
    def describes_image(self) -> bool:
        """False under headings such as indication, comparison and recommendation."""
        return self.section.kind in _READ_KINDS


class Splitter:
    """`headings` are recognised beside the language's own.

    >>> report = Report("1", {"report": "History: fall.\\nFindings: No fracture.Small effusion."})
    >>> [s.text for s in Splitter("en").sentences(report) if s.describes_image]
    ['No fracture.', 'Small effusion.']
    """

    def __init__(self, language: str, headings: Iterable[str] = ()) -> None:
        self._language = load_language(language)
        self._kinds: dict[str, SectionKind] = {self._language.heading(text): "findings" for text in headings}
        self._kinds |= self._language.section_kinds
        self._abbreviations = {fold(word).rstrip(".") for word in self._language.abbreviations}
        self._column_headings: dict[str, str] = {}

    def sentences(self, report: Report) -> list[Sentence]:
        sentences = []
        for column, cell in report.texts.items():
            text = cell if cell.isprintable() else _OTHER_NEWLINE.sub("\n", cell)
            if "<" in text or "\\" in text:
                text = _MARKUP.sub(lambda mark: ("\n" if mark["break"] else "").rjust(len(mark[0])), text)
            for section in self._sections(column, text):
                for start, end in self._split(text, section.start, section.end):
                    sentences.append(Sentence(cell[start:end], column, start, end, section))
        return sentences

    def _sections(self, column: str, text: str) -> list[Section]:
        """The sections of one cell. Its column's header is the heading of whatever comes first."""
        if column not in self._column_headings:
            self._column_headings[column] = self._language.heading(column)
        marks = [(0, 0, self._column_headings[column]), *self._headings(text), (len(text), len(text), "")]
        sections = [
            Section(column, start, end, heading, self._kinds.get(heading, "findings"))
            for (_, start, heading), (end, _, _) in pairwise(marks)
            if _HAS_CONTENT.search(text, start, end)
        ]
        if len(marks) == 2:
            return sections
        read = [section for section in sections if section.kind in _READ_KINDS and section.start]
        last_findings = max((section.start for section in read if section.kind == "findings"), default=0)
        bounded = []
        for section in sections:
            is_open = section.kind == "context" and section.start > last_findings
            end = self._end_of_context(text, section, alone=not read) if is_open else section.end
            bounded.append(section._replace(end=end))
            if _HAS_CONTENT.search(text, end, section.end):
                bounded.append(Section(column, end, section.end, "", "findings"))
        return bounded

    def _headings(self, text: str) -> Iterator[tuple[int, int, str]]:
        """A heading opens a line. Before a colon it may also follow other words."""
        if "\n" not in text and ":" not in text and "：" not in text:
            return
        for mark in _LABEL.finditer(text):
            label = _LABEL_START.search(text, max(0, mark.start() - 60), mark.start())
            if label is None or not label[0].strip():
                continue
            start = label.start()
            if not mark[0] and (len(label[0]) > 40 or text[start - 1 : start] not in ("", "\n")):
                continue
            inner = [word.start() for word in re.finditer(r"(?<=\s)\w", label[0])][-_MAX_HEADING_WORDS:]
            for offset in [0, *inner] if mark[0] else [0]:
                candidate = label[0][offset:]
                heading = self._language.heading(candidate)
                if heading in self._kinds and not (offset and candidate[0].islower()):
                    yield start + offset, mark.end(), heading
                    break

    def _end_of_context(self, text: str, section: Section, alone: bool) -> int:
        """Findings often follow an indication with no heading of their own, and must not be lost in it."""
        spans = list(self._split(text, section.start, section.end))
        if not spans:
            return section.end
        if blank := _BLANK_LINE.search(text, spans[0][0], spans[-1][1]):
            return blank.start()
        for (_, end), (start, _) in pairwise(spans):
            if "\n" in text[end:start]:
                return end
        return spans[0][1] if alone else section.end

    def _split(self, text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
        wraps = soft_breaks(text, start, end, self._language) if text.find("\n", start, end) >= 0 else ()
        cuts = [
            cut
            for mark in _END.finditer(text, start, end)
            if (cut := mark.end()) < end
            and not (self._is_abbreviation(text, cut - 1) if mark[0] == "." else cut - 1 in wraps)
        ]
        for cut in [*cuts, end]:
            body = _BODY.match(text, start, cut)
            start = body.end() if body else start
            while start < cut:
                stop = cut
                if cut - start > MAX_SENTENCE_CHARACTERS:
                    limit = start + MAX_SENTENCE_CHARACTERS
                    stop = text.rfind(" ", start + 1, limit) + 1 or limit
                if _HAS_CONTENT.search(text, start, stop):
                    yield start, start + len(text[start:stop].rstrip())
                start = stop

    def _is_abbreviation(self, text: str, dot: int) -> bool:
        *earlier, word = text[max(0, dot - 20) : dot].replace("(", " ").split() or [""]
        if word.isdigit():  # An ordinal, as in "der 6. Rippe", follows an article or another ordinal.
            return (
                self._language.ordinal_dot and len(word) < 3 and bool(earlier) and self._leads_on(earlier[-1])
            )
        if len(word) == 1:  # Within "e.g." or "V. a.", or at its end.
            following = _INITIAL.match(text, dot + 1)
            spelled = f"{word}.{following[1]}" if following else "".join([*earlier[-1:], word])
            if fold(spelled) in self._abbreviations or (following and following[0][0] != " "):
                return True
        return fold(word) in self._abbreviations

    def _leads_on(self, word: str) -> bool:
        return bool({"article", "of", "and", "preposition"}.intersection(self._language.roles(word)))
