"""Sentences derived from a concept, and what can be told from the words of a span."""

import re
from functools import cache
from itertools import cycle
from typing import Literal

from conceptkit.core.schema import Concept, in_language
from conceptkit.structuring.language import load_language, rewrite
from conceptkit.structuring.lexicon import Lexicon
from conceptkit.structuring.scope import SIDES, Scope
from conceptkit.structuring.tokens import TOKEN, words

__all__ = ["absence_sentences", "looks_identifying", "prompts", "side_of", "words"]

_MAX_NAMES = 3
_PATTERNS_PER_PROMPT = 4
_IDENTIFYING = re.compile(
    r"""\d{4}(?!\s?(?:ml|cc|mm|g|mg|hu)\b) | \d{5}              # a year, or a record's number
    | \d([./-])\s?\d\d?\1\s?\d\d | (?:\d\d?\.\d\d\.|\d\.\d\.(?=.))(?!\d)  # a date
    | (?<![\w/-])\d\d?/\d\d?(?![\w/]|\s?[mc]m)                   # a month with a day or year
    | \d[:h]\d\d | \d\s?[ap]\.?m\b | \d\s?[年月日号]              # a time; a Chinese date
    | \d{3}[\s.-]\d{3} | (?:\d\d[\s.]){3}\d\d | [a-wyz]-?\d{3}   # a telephone number or a code
    | x{3} | _{3} | \*{2} | [\[<{][^\]>}\d]{2,40}[\]>}]          # what anonymisation leaves
    | @ | https?: | www\.""",
    re.IGNORECASE | re.VERBOSE,
)


def prompts(
    concept: Concept, language: str, status: Literal["present", "absent"], value: str = ""
) -> list[str]:
    """Sentences that affirm or deny a concept, or one value of it: the schema's own, or else derived.

    >>> prompts(Concept(name="joint_effusion"), "en", "absent")[0]
    'No joint effusion.'
    """
    if not value and (stated := in_language(getattr(concept.prompts, status), language)):
        return list(stated)
    patterns = _patterns(concept, language, status, value)[:_PATTERNS_PER_PROMPT]
    return _fill(patterns, concept, language, value)


def absence_sentences(concept: Concept, language: str) -> list[str]:
    """Varied ways to deny a concept, which stand in where a report does not mention it."""
    derived = _fill(_patterns(concept, language, "absent"), concept, language)
    return list(dict.fromkeys([*in_language(concept.prompts.absent, language), *derived]))


def side_of(text: str, language: str) -> Literal["left", "right", "both", ""]:
    sides = SIDES.intersection(Scope(TOKEN.findall(text), load_language(language)).roles)
    if not sides:
        return ""
    return "left" if sides == {"left"} else "right" if sides == {"right"} else "both"


def looks_identifying(text: str, language: str) -> bool:
    """Whether it holds a date, a long number, a title or a placeholder. It cannot tell a bare name."""
    if _IDENTIFYING.search(text) or re.search(load_language(language).identifying_pattern, text):
        return True
    return bool(_identifying_words(language).find(TOKEN.findall(text)))


@cache
def _identifying_words(language: str) -> Lexicon[bool]:
    cues = load_language(language)
    lexicon: Lexicon[bool] = Lexicon(cues.spell)
    for phrase in cues.identifying:
        lexicon.add(phrase, True)
    return lexicon


def _patterns(concept: Concept, language: str, status: str, value: str = "") -> list[str]:
    phrasing = load_language(language).phrasing
    if value:
        return getattr(phrasing["value"], status)
    is_organ = bool(in_language(concept.anatomy, language))
    return getattr(
        phrasing["device" if concept.kind == "presence" else "organ" if is_organ else "finding"], status
    )


def _names(concept: Concept, language: str) -> list[str]:
    """What reports call it. Terms given per language come first: the name may be in another one."""
    listed = concept.anatomy if in_language(concept.anatomy, language) else concept.terms
    plain = [term for term in in_language(listed, language) if not re.search(r"[*|+]", term)]
    names = (
        plain
        if plain and isinstance(listed, dict)
        else [concept.describes.replace("_", " ") or concept.label, *plain]
    )
    return list(dict.fromkeys(names))[:_MAX_NAMES]


def _fill(patterns: list[str], concept: Concept, language: str, value: str = "") -> list[str]:
    elision = load_language(language).elision
    sentences = [
        rewrite(pattern.format(name=name, value=value.replace("_", " ")), elision)
        for pattern, name in zip(patterns, cycle(_names(concept, language)))
    ]
    return list(dict.fromkeys(text[0].upper() + text[1:] for text in sentences))
