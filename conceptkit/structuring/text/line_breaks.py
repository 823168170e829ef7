"""Tells hard-wrapped prose from a list with one finding per line."""

import re
from itertools import pairwise

from conceptkit.structuring.text.language import Language
from conceptkit.structuring.text.tokens import TOKEN, is_unspaced

BULLET = r"(?:[-–•*·>#]+|\(?\d{1,2}[.)、）](?!\d))"

_MIN_WRAP_WIDTH = 40
_MAX_WRAP_WIDTH = 135
_LONGEST_HEADING = 60
_LINE = re.compile(r"[^\n]+")
_ITEM = re.compile(rf"{BULLET}|[^\W\d][^:：.,]{{0,30}}[:：]")
_LEADS_ON = {"comma", "and", "or", "with", "of", "preposition", "article", "verb", "colon"}
_NEEDS_OBJECT = {"negation_before", "hedge_before", "hypothetical_before"}
_CONTINUES = {"and", "or", "of", "verb"}


def soft_breaks(text: str, start: int, end: int, language: Language) -> set[int]:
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
    breaks, reaches_stop = set(), False
    for line, following in reversed(list(pairwise(lines))):
        this, after = line[0].strip(), following[0].strip()
        if not this or not after or following.start() > line.end() + 1 or _ITEM.match(after):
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
    if _LEADS_ON.intersection(ending):
        return True
    is_answer = not {":", "："}.isdisjoint(tail[-3:-1]) or (len(ending) > 1 and "." not in after)
    if _NEEDS_OBJECT.intersection(ending) and not is_answer:
        return True
    return not after[0].isupper() and not _CONTINUES.isdisjoint(language.roles(" ".join(head)))
