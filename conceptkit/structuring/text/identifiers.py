"""Tells text that may point to a person, and so must not go into a model or a template."""

import re
from functools import cache

from conceptkit.structuring.text.language import load_language
from conceptkit.structuring.text.lexicon import Lexicon
from conceptkit.structuring.text.tokens import TOKEN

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
