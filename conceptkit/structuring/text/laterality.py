"""Which side of the body a span names."""

from typing import Literal

from conceptkit.structuring.text.language import load_language
from conceptkit.structuring.text.scope import SIDES, Scope
from conceptkit.structuring.text.tokens import TOKEN


def side_of(text: str, language: str) -> Literal["left", "right", "both", ""]:
    sides = SIDES.intersection(Scope(TOKEN.findall(text), load_language(language)).roles)
    if not sides:
        return ""
    return "left" if sides == {"left"} else "right" if sides == {"right"} else "both"
