"""Cuts a report into sentences, whether its lines are wrapped, listed or flattened. Needs no schema."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Schema, SectionKind, in_language
from conceptkit.structuring.text.language import Language, load_language, supported_languages
from conceptkit.structuring.text.markup import Places, plain_text
from conceptkit.structuring.text.sections import HAS_CONTENT, READ_KINDS, Outliner, Section, Version
from conceptkit.structuring.text.tokens import TOKEN, UNSPACED, fold, is_unspaced

#: Longer runs without a full stop are cut, which keeps the work per character bounded.
MAX_SENTENCE_CHARACTERS = 1_000
_BULLET = r"(?:[-–•*·>#□■☑☒✓✔]+|\(?\d{1,2}[.)、）](?!\d))"

_MIN_WRAP_WIDTH = 40
_MAX_WRAP_WIDTH = 135
_LONGEST_HEADING = 60
_LINE = re.compile(r"[^\n]+")
_ITEM = re.compile(rf"{_BULLET}|[^\W\d][^:：.,]{{0,30}}[:：]")
_LEADS_ON = {"comma", "and", "or", "with", "of", "preposition", "article", "verb", "colon"}
_NEEDS_OBJECT = {"negation_before", "hedge_before", "hypothetical_before", "history_before"}
_CONTINUES = {"and", "or", "of", "verb"}
_ANSWERS = {"answer", "negation_after", "normal", "filler", "seen", "degree", "abnormal"}
_BODY = re.compile(rf"[\s.,:：]*(?:{_BULLET}\s*)?")
# A full stop that is no decimal point, a question mark that follows a word, or the end of a line.
_END = re.compile(
    r"[。！!.?？\n](?:(?<=[。！!\n])|(?<=\.)(?:(?!\d)|(?<![\d\s]\.))|(?<=\w[?？])|(?<=\w \?)(?!\w))"
)
_OTHER_NEWLINE = re.compile(r"\r(?!\n)|[\v\f\x85\u2028\u2029]")
_ANSWER = re.compile(r"\s*(\w+) *(?:[.,;。，；\n]|\Z)")
_INITIAL = re.compile(r" ?([^\W\d])\.")
# Where a line break was flattened to spaces. Two may be a slip, unless a capital then opens a sentence.
_GAP = re.compile(
    r"(?<=[^\s.,:;：])(?:[ \xa0]{3,}|[ \xa0]*\t\s*|(?P<narrow>[ \xa0]{2})(?=[A-ZÀ-Ý][a-zà-ÿ]))(?=\S)"
)
# With no full stop in the text, a narrower gap will do before a word that opens a statement.
_NARROW_GAP = re.compile(rf"(?<=\w)  (?=(\w+) \w)|(?<=[{UNSPACED}]) (?=([{UNSPACED}]))")
_FULL_STOP = re.compile(r"\.(?!\d)")
_LEADER = re.compile(r"\.{4,}(?= *\w+ *(?:\n|\Z))")
_OPENERS = {"left", "right", "both", "degree", "negation_before", "normal"}


class Sentence(NamedTuple):
    """`texts[column][start:end] == text`. `plain` is the same without an export's markup."""

    text: str
    column: str
    start: int
    end: int
    section: Section
    plain: str
    #: Where each character of `plain` starts and ends in the cell; empty if it is as long as `text`.
    places: Places = ()

    @property
    def describes_image(self) -> bool:
        """False under headings such as indication, comparison and recommendation."""
        return self.section.kind in READ_KINDS

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where `plain[start:end]` stands in the cell."""
        if self.places:
            return self.places[start][0], self.places[end - 1][1]
        return self.start + start, self.start + end


class Splitter:
    """Gives a report's sentences, each with its section.

    `headings` are recognised beside the language's own, and `kinds` overrule those.

    >>> report = Report("1", {"report": "History: fall.\\nFindings: No fracture.Small effusion."})
    >>> [s.text for s in Splitter("en").sentences(report) if s.describes_image]
    ['No fracture.', 'Small effusion.']
    """

    def __init__(
        self, language: str, headings: Iterable[str] = (), kinds: Mapping[str, SectionKind] | None = None
    ) -> None:
        self.language = rules = load_language(language)
        known = {text: rules.section_kinds.get(rules.heading(text), "findings") for text in headings}
        self._outliner = Outliner(rules, {**known, **(kinds or {})}, self._split)
        self._abbreviations = {fold(word).rstrip(".") for word in rules.abbreviations}

    @classmethod
    def for_schema(cls, schema: Schema, language: str | None = None) -> Splitter:
        """With the schema's own headings and those of its text fields. English rules cut any other language."""
        code = language or schema.language
        kinds = {text: kind for kind, listed in schema.headings.items() for text in in_language(listed, code)}
        headings = [heading for heading, _ in field_headings(schema, code)]
        return cls(code if code in supported_languages() else "en", headings, kinds)

    def sentences(self, report: Report) -> list[Sentence]:
        """Those of every text column, in order."""
        sentences = []
        for column, cell in report.texts.items():
            plain = plain_text(cell, self.language)
            text, places = self._with_line_breaks(plain.text), plain.places
            for heading, stop in self._outliner.outline(column, text):
                if not HAS_CONTENT.search(text, heading.end, stop):
                    continue
                body = text[heading.end : stop].strip()
                first = text.index(body[0], heading.end)
                label = " ".join(text[heading.start : heading.end].split()) if heading.end else column
                version = Version.ORIGINAL if heading.version is None else heading.version
                section = Section(
                    column,
                    *plain.span(first, first + len(body)),
                    heading.name,
                    heading.kind,
                    version,
                    label,
                    body,
                )
                for first, last in self._split(text, heading.end, stop):
                    start, end = plain.span(first, last) if places else (first, last)
                    sentences.append(
                        Sentence(
                            cell[start:end], column, start, end, section, text[first:last], places[first:last]
                        )
                    )
        return sentences

    def _with_line_breaks(self, text: str) -> str:
        """With a newline for every other sign of a line's end. The length stays the same."""

        def restored(gap: re.Match[str]) -> str:
            is_slip = gap["narrow"] and self.language.capital_nouns
            return gap[0] if is_slip or "\n" in gap[0] else "\n".ljust(len(gap[0]))

        if "  " not in text and "...." not in text and text.isascii() and text.isprintable():
            return text

        def opened(gap: re.Match[str]) -> str:
            opens = not _OPENERS.isdisjoint(self.language.roles(gap[1] or gap[2]))
            return "\n".ljust(len(gap[0])) if opens else gap[0]

        if "...." in text:
            text = _LEADER.sub(lambda dots: ":".ljust(len(dots[0])), text)
        if ("  " in text or not text.isascii()) and not _FULL_STOP.search(text):
            text = _NARROW_GAP.sub(opened, text)
        return _GAP.sub(restored, _OTHER_NEWLINE.sub("\n", text))

    def _split(self, text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
        wraps = _soft_breaks(text, start, end, self.language) if text.find("\n", start, end) >= 0 else ()
        cuts = [
            cut
            for mark in _END.finditer(text, start, end)
            if (cut := mark.end()) < end
            and not (
                self._is_abbreviation(text, cut - 1)
                if mark[0] == "."
                else cut - 1 in wraps or (mark[0] in "?？" and self._is_answered(text, cut))
            )
        ]
        for cut in [*cuts, end]:
            body = _BODY.match(text, start, cut)
            start = body.end() if body else start
            while start < cut:
                stop = cut
                if cut - start > MAX_SENTENCE_CHARACTERS:
                    limit = start + MAX_SENTENCE_CHARACTERS
                    stop = text.rfind(" ", start + 1, limit) + 1 or limit
                if HAS_CONTENT.search(text, start, stop):
                    yield start, start + len(text[start:stop].rstrip())
                start = stop

    def _is_abbreviation(self, text: str, dot: int) -> bool:
        *earlier, word = text[max(0, dot - 20) : dot].replace("(", " ").split() or [""]
        if word.isdigit():  # An ordinal, as in "der 6. Rippe", follows an article or another ordinal.
            return (
                self.language.ordinal_dot and len(word) < 3 and bool(earlier) and self._leads_on(earlier[-1])
            )
        if len(word) == 1:  # Within "e.g." or "V. a.", or at its end.
            following = _INITIAL.match(text, dot + 1)
            spelled = f"{word}.{following[1]}" if following else "".join([*earlier[-1:], word])
            if fold(spelled) in self._abbreviations or (following and following[0][0] != " "):
                return True
        return fold(word) in self._abbreviations

    def _is_answered(self, text: str, start: int) -> bool:
        """As "Effusion? No." is, which reads like "Effusion: no."."""
        answer = _ANSWER.match(text, start)
        return answer is not None and bool(self.language.roles_of(["?", answer[1]]))

    def _leads_on(self, word: str) -> bool:
        return bool({"article", "of", "and", "preposition"}.intersection(self.language.roles(word)))


def field_headings(schema: Schema, language: str) -> list[tuple[str, str]]:
    """Each heading whose section fills a text field, with the field's name."""
    return [
        (heading, leaf.name)
        for leaf in schema.leaves
        if leaf.kind == "text"
        for heading in [leaf.label, *in_language(leaf.sections, language)]
    ]


def _soft_breaks(text: str, start: int, end: int, language: Language) -> set[int]:
    """The places of the line breaks in `text[start:end]` that fall inside a sentence."""
    earliest = max(0, start - _LONGEST_HEADING)  # A heading takes up some of the first line's width.
    start = text.rfind("\n", earliest, start) + 1 or earliest
    lines = list(_LINE.finditer(text, start, end))
    lengths = [len(line[0].rstrip()) for line in lines]
    width = max(lengths, default=0)
    narrowest = _MIN_WRAP_WIDTH // 2 if is_unspaced(text[start:end]) else _MIN_WRAP_WIDTH
    is_wide = narrowest <= width <= _MAX_WRAP_WIDTH
    uses_capitals = any(line[0].lstrip()[:1].isupper() and ":" not in line[0] for line in lines)
    has_margin = sum(length >= 0.85 * width for length in lengths) > 1
    breaks, reaches_stop = set[int](), False
    for line, following in reversed(list(pairwise(lines))):
        this, after = line[0].strip(), following[0].strip()
        is_spaced = following.start() > line.end() + 1
        if not this or not after or is_spaced or _ITEM.match(after):
            is_rest = after[:1].islower() or not _ANSWERS.isdisjoint(language.roles(after[:20]))
            if is_spaced and this and is_rest and _is_unfinished(this, after, language):
                breaks.update(range(line.end(), following.start()))  # Each line was made a paragraph.
            reaches_stop = False
            continue
        reaches_stop = reaches_stop or "." in after or "。" in after
        is_full = is_wide and len(this) + len(after.split(None, 1)[0][:20]) >= 0.85 * width
        if after[0].islower():
            is_soft = is_full or not this[0].islower() or (reaches_stop and uses_capitals)
        else:
            # A capital opens a sentence, unless capitals are everywhere or the text is plainly wrapped.
            is_opening = after[1:2].islower() and not (language.capital_nouns or has_margin)
            is_soft = is_full and reaches_stop and not is_opening
        if is_soft or _is_unfinished(this, after, language):
            breaks.add(line.end())
        else:
            reaches_stop = False
    return breaks


def _is_unfinished(line: str, after: str, language: Language) -> bool:
    tail, head = TOKEN.findall(line[-40:]), TOKEN.findall(after[:20])[:1]
    ending = next((roles for _, end, roles in language.lexicon.find(tail) if end == len(tail)), [])
    # In a table, the answer has a cell of its own.
    is_answered = len(after) < 20 and not _ANSWERS.isdisjoint(language.roles(after)) and line[-1] not in ".。"
    if is_answered or _LEADS_ON.intersection(ending):
        return True
    is_answer = not {":", "："}.isdisjoint(tail[-3:-1]) or (len(ending) > 1 and "." not in after)
    if _NEEDS_OBJECT.intersection(ending) and not is_answer:
        return True
    return not after[0].isupper() and not _CONTINUES.isdisjoint(language.roles(" ".join(head)))
