"""Recovers the words of a report from the markup of an export, and keeps their places in the cell."""

import html
import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from itertools import accumulate, pairwise
from typing import NamedTuple

from striprtf.striprtf import rtf_to_text

from conceptkit.structuring.text.language import Language

#: Replace the characters from a start to an end by a string.
type Edit = tuple[int, int, str]
type Places = tuple[tuple[int, int], ...]

_MAYBE_MARKED = re.compile(r"[&<\\_~|^\[(☐☑☒□○⬜]")
# Bytes that spell one character stay together, and so do a character and its stand-in for old readers.
_RTF_PIECE = re.compile(
    r"(?:\\'\w\w)+|\\u-?\d+ ?(?:(?:\\'\w\w)+|[^\\{}])?|\\[a-zA-Z]+(?:-?\d+)? ?|\\.|[{}\r\n]|[^\\{}\r\n]+",
    re.DOTALL,
)
_PIECE_NUMBER = re.compile("\ue000(\\d+)\ue001")
_ENTITY = re.compile(r"&(?:amp;)*(?:#?\w{1,20};|nbsp)")
_TAG = re.compile(r"</?[a-zA-Z!]")
# The escapes of HL7 and Excel, scraps of RTF, and line breaks that were written out.
_ESCAPE = re.compile(
    r"(?P<line>(?:\\X0D\\)?\\X0A\\|\\X0D(?:0A)?\\|\\\.(?:br|sp ?\d*)\\|_x000D_\n?"
    r"|(?:\\r)?\\n|\\(?:pard?|line)\b)|\\[HNTFSRE]\\"
)
# A tilde also means "about": after a space or a number, and before a number that is no list item's.
_SEPARATOR = re.compile(r"(?<!<)\|(?!>)|\^(?![\d-])|~(?:(?<![\d\s(]~)|(?! ?\d)|(?=\d[.)] ))")
_BOX = re.compile(r"(?P<ticked>[\[(] ?[xX✓✔√×] ?[\])]|\[\*]|[☑☒✓✔√■✅])|\[[ _]{1,3}\]|\( \)|[☐□⬜]")
# Circles are bullets too, so they count as buttons only where two kinds share a line.
_BUTTONS = re.compile(r"○[^\n○●◉]{1,12}[●◉]|[●◉][^\n○●◉]{1,12}○")
_FIELD = re.compile(r"(?:[^\n.;。；]|\.(?=\d))+")


class PlainText(NamedTuple):
    """Text without markup. `places` has each character's start and end in the cell, unless none moved."""

    text: str
    places: Places = ()

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]`, which is not empty, stands in the cell."""
        return (self.places[start][0], self.places[end - 1][1]) if self.places else (start, end)

    def edited(self, edits: Iterable[Edit]) -> PlainText:
        """With `edits` made, which are in order and do not overlap."""
        if not (edits := list(edits)):
            return self
        old = self.places or tuple(pairwise(range(len(self.text) + 1)))
        pieces, done = [], 0
        places: list[tuple[int, int]] = []
        for start, end, replacement in edits:
            pieces += [self.text[done:start], replacement]
            places += [*old[done:start], *[self.span(start, end)] * len(replacement)]
            done = end
        return PlainText("".join(pieces) + self.text[done:], (*places, *old[done:]))


def plain_text(cell: str, language: Language) -> PlainText:
    """Without RTF, HTML, HL7's escapes and the options of a form that are not ticked.

    >>> from conceptkit.structuring.text.language import load_language
    >>> plain = plain_text("<b>No</b>&nbsp;mass", load_language("en"))
    >>> plain.text.split(), plain.span(3, 7)
    (['No', 'mass'], (15, 19))
    """
    plain = PlainText(cell)
    if not _MAYBE_MARKED.search(cell):
        return plain
    for edits in (_rtf, _entities, _tags, _escapes):
        plain = plain.edited(edits(plain.text))
    plain = plain._replace(text=_SEPARATOR.sub("\n", plain.text))
    if _BUTTONS.search(plain.text):
        plain = plain._replace(text=plain.text.translate(str.maketrans("○●◉", "☐☒☒")))
    return plain.edited(_tick_boxes(plain.text, language))


def _rtf(text: str) -> Iterator[Edit]:
    """Exports may join documents, as when an addendum follows its report."""
    pieces, depth = [], 0
    for piece in _RTF_PIECE.finditer(text.replace("\ue000", " ")) if "{\\rtf" in text else ():
        if depth or text.startswith("{\\rtf", piece.start()):
            pieces.append(piece)
            depth += {"{": 1, "}": -1}.get(piece[0], 0)
            if not depth:
                yield from _rtf_document(pieces)
                pieces = []
    yield from _rtf_document(pieces)


def _rtf_document(pieces: list[re.Match[str]]) -> Iterator[Edit]:
    """The library gives no offsets, so each piece goes in behind its number."""
    numbered = "".join(
        piece[0] if piece[0] in "{}" else f"\ue000{number}\ue001{piece[0]}"
        for number, piece in enumerate(pieces)
    )
    try:
        _, *parts = _PIECE_NUMBER.split(rtf_to_text(numbered, errors="replace") if pieces else "")
    except ValueError, TypeError, LookupError, OverflowError:  # It only began like RTF.
        return
    shown = {len(pieces) - 1: "\n"} | dict(zip(map(int, parts[::2]), parts[1::2], strict=True))
    for number, piece in enumerate(pieces):
        if (replacement := shown.get(number, "")) != piece[0]:
            yield *piece.span(), replacement


def _entities(text: str) -> Iterator[Edit]:
    for entity in _ENTITY.finditer(text):
        if (character := html.unescape(entity[0].replace("&amp;", "&").replace("&amp;", "&"))) != entity[0]:
            yield *entity.span(), character.replace("\xa0", " ")


def _escapes(text: str) -> Iterator[Edit]:
    return ((*escape.span(), "\n" if escape["line"] else " ") for escape in _ESCAPE.finditer(text))


def _tags(text: str) -> Iterator[Edit]:
    if _TAG.search(text):
        parser = _TagParser(text)
        for (start, replacement), (end, _) in pairwise([*parser.events, (len(text), None)]):
            if replacement is not None and start < end:
                yield start, end, replacement


class _TagParser(HTMLParser):
    """`events` are where each piece of a page starts and what replaces it; None keeps it."""

    def __init__(self, text: str) -> None:
        from lxml.html import defs  # Slow to import, and most archives hold no HTML.

        super().__init__()
        self._replacements = (
            dict.fromkeys(defs.tags | defs.deprecated_tags | {"o:p"}, "")
            | dict.fromkeys(defs.block_tags - {"ins", "del"} | {"br", "section"}, "\n")
            | dict.fromkeys(["td", "th"], "\t")
        )
        self._lines = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._is_hidden = False
        self.events: list[tuple[int, str | None]] = []
        # What stays unparsed at the end, as in "nodule <a few mm", is text.
        self.feed(text)
        self._note(None)

    def _note(self, replacement: str | None) -> None:
        line, offset = self.getpos()
        self.events.append((self._lines[line - 1] + offset, replacement))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_hidden = tag in ("style", "script", "title")
        is_prose = sum(value is None for _, value in attrs) > 1
        self._note(None if is_prose else self._replacements.get(tag))

    def handle_endtag(self, tag: str) -> None:
        self._is_hidden = False
        self._note(self._replacements.get(tag))

    def handle_data(self, data: str) -> None:
        self._note("" if self._is_hidden else None)

    def handle_comment(self, data: str) -> None:
        self._note("")

    handle_pi = handle_comment

    def handle_decl(self, decl: str) -> None:
        self._note("")


def _tick_boxes(text: str, language: Language) -> Iterator[Edit]:
    """Keep the ticked options of each field, as if they had been written after its label."""
    found = list(_BOX.finditer(text))
    # Squares alone are bullets, and so are ticks alone.
    if all(box["ticked"] for box in found) or all(box[0] == "□" for box in found):
        return
    for field in _FIELD.finditer(text):
        if boxes := list(_BOX.finditer(text, *field.span())):
            follows_label = not text[boxes[-1].end() : field.end()].strip()
            yield from (
                _labels_first(text, field, boxes, language)
                if follows_label
                else _boxes_first(text, field, boxes)
            )


def _boxes_first(text: str, field: re.Match[str], boxes: list[re.Match[str]]) -> Iterator[Edit]:
    """As in "Effusion [ ] Yes [x] No"."""
    stem = text[field.start() : boxes[0].start()].strip()
    lead = ":" if stem and stem[-1] not in ":：" else " "
    for box, end in zip(boxes, [*(box.start() for box in boxes[1:]), field.end()], strict=True):
        # On one line, the next field's label stands between an answer and the next box.
        answer = re.match(r"\s*\S+(?=\s[^:：]*[:：]\s*$)", text[box.end() : end])
        stop = box.end() + answer.end() if answer else end
        yield box.start(), box.end() if box["ticked"] else stop, lead
        lead = "\n" if box["ticked"] and not answer else " "


def _labels_first(
    text: str, field: re.Match[str], boxes: list[re.Match[str]], language: Language
) -> Iterator[Edit]:
    """As in "Effusion: Yes [ ] No [x]" and "Effusion [x] Mass [ ]"."""
    for start, box in zip([field.start(), *(box.end() for box in boxes)], boxes, strict=False):
        label = text[start : box.start()].rstrip(" \t:：")
        *stem, option = re.split(r"[\s:：]+", label.strip())
        if box["ticked"]:
            yield start + len(label), box.end(), "\n"
        elif stem and (language.roles(option) or re.search("[:：]", label)):
            yield start + label.rindex(option), box.end(), " " if re.search("[:：]", label) else ":"
        else:
            yield start, box.end(), " "
