"""Finds a report's headings, and tells what describes the image from history, technique and advice."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from conceptkit.core.schema.concepts import SectionKind
from conceptkit.structuring.text.identifiers import looks_identifying
from conceptkit.structuring.text.language import Language, VersionName
from conceptkit.structuring.text.lexicon import Lexicon, spellings
from conceptkit.structuring.text.tokens import TOKEN, is_unspaced

READ_KINDS = ("findings", "impression")
HAS_CONTENT = re.compile(r"[^\W_]")
_MAX_HEADING_WORDS = 5
# What ends a heading: a colon, the end of the line, a dash, or a change from capitals to prose.
_LABEL = re.compile(r"[:：]|(?=\n)|(?= [-–] )|(?<=[A-Z]{4})(?= [A-ZÀ-Ý][a-zà-ÿ'])")
_LABEL_START = re.compile(r"[^\n.:：;；。!?]*\Z")
_CAPITALS = re.compile(r"(?:\b[A-ZÀ-Ý][A-ZÀ-Ý\d/&-]+ *)+\Z")
_OPENING = re.compile(r"(?:\A|[\n.。:：])[\W_]*(?:\d\w* )?\Z")
# Up to a colon that is not within a time of day.
_TO_COLON = re.compile(r"(?:[^\n:：]|(?<=\d):(?=\d)){0,70}?[:：](?!\d\d\b)")
_LETTERS_ONLY = {code: chr(code).lower() if chr(code).isalpha() else " " for code in range(128)}
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")


class Version(IntEnum):
    """The parts of a report that were written at different times. A later one overrules an earlier one."""

    PRELIMINARY = 0
    ORIGINAL = 1
    FINAL = 2
    #: Each further addendum counts one higher.
    ADDENDUM = 3


class Section(NamedTuple):
    """`texts[column][start:end]` is what stands under a heading, and `plain` the same without markup."""

    column: str
    start: int
    end: int
    #: In `Language.heading`'s form; `label` is as the report or the table's header spells it.
    heading: str
    kind: SectionKind
    version: int
    label: str
    plain: str


class Heading(NamedTuple):
    """`text[start:end]` opens a section. One that is not known is empty, so that its words are read."""

    start: int
    end: int
    name: str = ""
    kind: SectionKind = "findings"
    version: int | None = None
    #: Whether only one of its words says what kind it is.
    is_guessed: bool = False


class Outliner:
    """Cuts a cell's plain text at its headings.

    `headings` are recognised beside the language's own. `split` gives the sentences between two offsets.
    """

    def __init__(
        self,
        language: Language,
        headings: Mapping[str, SectionKind],
        split: Callable[[str, int, int], Iterable[tuple[int, int]]],
    ) -> None:
        self._language, self._split = language, split
        self._name = lru_cache(4_096)(language.heading)
        self._kinds = language.section_kinds | {self._name(text): kind for text, kind in headings.items()}
        self._preambles = {self._name(text) for text in language.preambles} - set(map(self._name, headings))
        self._kinds |= dict.fromkeys(self._preambles, "impression")
        self._whole = {self._name(text) for text in language.whole_headings}
        self._keywords: Lexicon[SectionKind] = Lexicon(language.spell, language.stem, language.compounds)
        for kind, keywords in language.heading_words.items():
            for keyword in keywords:
                self._keywords.add(keyword, kind)
        self._versions: Lexicon[VersionName] = Lexicon(language.spell)
        for name, phrases in language.versions.items():
            for phrase in phrases:
                self._versions.add(phrase, name)
        # Few reports have a version, and its first word is quicker to find than a whole phrase.
        self._version_words = {
            tokens[0].lower()
            for phrases in language.versions.values()
            for phrase in phrases
            for tokens in spellings(phrase)
        }
        self._first = lru_cache(64)(self._column_heading)

    def outline(self, column: str, text: str) -> list[tuple[Heading, int]]:
        """Each section's heading, and its end. The column's header is the heading of whatever comes first."""
        headings = [self._first(column)]
        for heading in self._candidates(text):
            if heading.start >= headings[-1].end and self._opens_section(text, heading, headings):
                headings.append(heading)
        if len(headings) == 1:
            return [(headings[0], len(text))]
        headings = list(self._with_versions(text, list(self._without_subheadings(text, headings))))
        ends = [*(heading.start for heading in headings[1:]), len(text)]
        read = [
            heading
            for heading, end in zip(headings[1:], ends[1:], strict=True)
            if heading.kind in READ_KINDS and HAS_CONTENT.search(text, heading.end, end)
        ]
        last_findings = max((heading.end for heading in read if heading.kind == "findings"), default=0)
        sections = []
        for heading, end in zip(headings, ends, strict=True):
            cut = end
            if heading.kind not in READ_KINDS and heading.end > last_findings:
                cut = self._end_of_skipped(text, heading, end, alone=not read)
            sections += [(heading, cut), (Heading(cut, cut, version=heading.version), end)]
        return sections

    def _column_heading(self, column: str) -> Heading:
        name, tokens = self._name(column), TOKEN.findall(column)
        found = self._versions.find(tokens)
        version = next((names[0] for start, end, names in found if end - start == len(tokens)), None)
        kind = self._kinds.get(name) or self._keyword(column)[1] or "findings"
        return Heading(0, 0, name, kind, Version[(version or "original").upper()])

    def _candidates(self, text: str) -> list[Heading]:
        is_plain = text.isascii() and self._version_words.isdisjoint(text.translate(_LETTERS_ONLY).split())
        found = [] if is_plain else list(self._version_headings(text))
        if "\n" in text or ":" in text or "：" in text:
            found += filter(None, (self._labelled(text, mark) for mark in _LABEL.finditer(text)))
        return sorted(found, key=lambda heading: heading.start)

    def _version_headings(self, text: str) -> Iterator[Heading]:
        """Such as "ADDENDUM #1" or "Addendum by Dr. Roe:", but not "Correction of the scoliosis"."""
        tokens = list(TOKEN.finditer(text))
        longest = {
            tokens[first].start(): (tokens[last - 1].end(), names[0])
            for first, last, names in self._versions.find([token[0] for token in tokens])
            if not re.search(r"[\n.]", text[tokens[first].start() : tokens[last - 1].end()])
        }
        for start, (end, name) in longest.items():
            words, version, tail = text[start:end], Version[name.upper()], _TO_COLON.match(text, end)
            is_label = tail is not None and (
                not HAS_CONTENT.search(tail[0])
                or looks_identifying(tail[0], self._language.code)
                or ("." not in tail[0] and "of" not in self._language.roles(tail[0].split()[0]))
            )
            if tail and HAS_CONTENT.search(tail[0]) and self._name(text[start : tail.end()]) in self._kinds:
                continue  # A "final impression" sums its report up, and corrects nothing.
            rest = text[end : end + 70].partition("\n")[0]
            is_capital = rest.lstrip()[:2].istitle() and not self._language.capital_nouns
            stands_out = (
                not rest.lstrip()[:1].isalpha() or is_capital or (words.isupper() and not text.isupper())
            )
            opens = _OPENING.search(text, max(0, start - 40), start) or words.isupper() or is_unspaced(words)
            if opens and (is_label or stands_out or looks_identifying(rest, self._language.code)):
                kind: SectionKind = "impression" if version == Version.ADDENDUM else "findings"
                yield Heading(
                    start, tail.end() if tail and is_label else end, self._name(words), kind, version
                )

    def _labelled(self, text: str, mark: re.Match[str]) -> Heading | None:
        """A heading opens a line. Before a colon it may also follow other words."""
        found = _LABEL_START.search(text, max(0, mark.start() - 60), mark.start())
        if found is None or not (first := HAS_CONTENT.search(text, *found.span())):
            return None
        label, start, before = found[0], found.start(), text[found.start() - 1 : found.start()]
        if not mark[0] and (len(label) > 40 or before not in ("", "\n")):
            return None
        if (name := self._name(label)) in self._kinds:
            return Heading(start, mark.end(), name, self._kinds[name])
        if not mark[0] and not (label.isupper() and text[mark.end()] == "\n" and not text.isupper()):
            return None
        offset, kind = self._keyword(label)
        inner = [word.start() for word in re.finditer(r"(?<=\s)\w", label)][-_MAX_HEADING_WORDS:]
        for at in inner if mark[0] else ():
            name = self._name(label[at:])
            is_continued = name in self._whole and label[:at].split(",")[-1].strip()[:1].isupper()
            is_known = name in self._kinds and not label[at].islower() and not is_continued
            if is_known and (kind in (None, self._kinds[name]) or not label[offset:at].isupper()):
                return Heading(start + at, mark.end(), name, self._kinds[name])
        if kind and kind not in READ_KINDS:
            keyword = self._name(TOKEN.findall(label[offset:])[0])
            return Heading(
                start if before in ("", "\n") else start + offset, mark.end(), keyword, kind, None, True
            )
        if not label.isupper() and (capitals := _CAPITALS.search(label)) and len(capitals[0]) > 5:
            return Heading(start + capitals.start(), start + capitals.start())
        is_short = len(label.split()) <= _MAX_HEADING_WORDS + 1 and "," not in label.strip(" ,")
        is_label = (
            is_short and before not in (":", "：") and not first[0].islower() and not label[-1].isdigit()
        )
        return Heading(start, start) if is_label else None

    def _keyword(self, label: str) -> tuple[int, SectionKind | None]:
        """What a label that is not listed is about, as "Reason for CT scan" is history, and from where."""
        tokens = list(TOKEN.finditer(label))
        words = [token[0] for token in tokens]
        found = {kinds[0]: tokens[start].start() for start, _, kinds in reversed(self._keywords.find(words))}
        if found and not any("verb" in roles for _, _, roles in self._language.lexicon.find(words)):
            return next((found[kind], kind) for kind in self._language.heading_words if kind in found)
        return 0, None

    def _opens_section(self, text: str, heading: Heading, earlier: list[Heading]) -> bool:
        if not heading.name:  # Among findings, "Liver:" is one more finding.
            return earlier[-1].kind not in READ_KINDS and heading.start > 0
        if heading.is_guessed and not text[heading.start : heading.end].isupper():
            return not any(other.kind in READ_KINDS and other.name for other in earlier[1:])
        return True

    def _without_subheadings(self, text: str, headings: list[Heading]) -> Iterator[Heading]:
        """Between a history and the heading of the findings, "Prior surgery:" is more history."""
        named = (one for one in headings[1:] if one.name and one.name not in self._preambles)
        first = next((one for one in named if one.kind in READ_KINDS), headings[0])
        preamble = range(1, first.start if first.kind == "findings" else 0)
        for heading in headings:
            label = text[heading.start : heading.start + 70].replace("：", ":").partition(":")[0]
            if heading.name in self._preambles and heading.end in range(1, preamble.stop + 1):
                yield heading._replace(kind="context")
            elif heading.name or heading.start not in preamble or label.isupper():
                yield heading

    def _with_versions(self, text: str, headings: list[Heading]) -> Iterator[Heading]:
        """A version lasts to the next one. At the top of a report, it may be one section before the rest."""
        last_stated = max(index for index, heading in enumerate(headings) if heading.version is not None)
        usual = version = headings[0].version
        addenda, has_findings, is_at_top = 0, False, False
        for index, (heading, following) in enumerate(pairwise([*headings, Heading(len(text), len(text))])):
            has_text = HAS_CONTENT.search(text, heading.end, following.start) is not None
            if index and heading.version is not None:
                version = heading.version + addenda * (heading.version == Version.ADDENDUM)
                addenda += heading.version == Version.ADDENDUM
                is_at_top = index == last_stated and has_text and not has_findings
            elif is_at_top:
                version = usual
            has_findings = has_findings or (has_text and heading.kind in READ_KINDS)
            yield heading._replace(version=version)

    def _end_of_skipped(self, text: str, heading: Heading, end: int, alone: bool) -> int:
        """Findings often follow an indication with no heading of their own, and must not be lost in it."""
        spans = list(self._split(text, heading.end, end))
        if not spans:
            return end
        if blank := _BLANK_LINE.search(text, spans[0][0], spans[-1][1]):
            return blank.start()
        if heading.kind == "advice":
            return end
        for (_, stop), (start, _) in pairwise(spans):
            if "\n" in text[stop:start]:
                return stop
        # Read by mistake, a history gives false findings, whereas a technique gives none.
        is_history = self._keyword(text[heading.start : heading.end])[1] == "context"
        for start, stop in spans[1:]:
            cues = self._language.lexicon.find(TOKEN.findall(text, start, stop))
            if alone or not is_history or any(roles[0] in ("seen", "normal") for _, _, roles in cues):
                return start
        return end
