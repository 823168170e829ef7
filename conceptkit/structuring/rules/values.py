"""Numbers with their units, and what a stated value makes of a finding, whoever read it."""

import re
from functools import cache
from typing import NamedTuple

from conceptkit.core.resources import TEMPLATES
from conceptkit.core.schema.concepts import Concept
from conceptkit.core.schema.findings import Status
from conceptkit.core.settings import read_yaml
from conceptkit.structuring.text.language import load_language, supported_languages
from conceptkit.structuring.text.tokens import fold
from conceptkit.structuring.vocabulary import load_vocabulary

_NUMBER = r"(?:\d{1,9}(?:[.,]\d{1,9}){0,3}|(?<![\w.])\.\d{1,9})"
_THOUSANDS = {
    False: re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?"),
    True: re.compile(r"[1-9]\d{0,2}(\.\d{3})+(,\d+)?"),
}


class Measurement(NamedTuple):
    """`text[start:end]` states `amount`, in the unit that was asked for."""

    start: int
    end: int
    amount: float


@cache
def _units() -> dict[str, tuple[str, float]]:
    """Each spelling of a unit, with its dimension and its size."""
    return {
        fold(spelling): (dimension, float(size))
        for dimension, sizes in read_yaml(TEMPLATES / "units.yaml").items()
        for size, spellings in sizes.items()
        for spelling in spellings
    }


@cache
def _pattern(unit: str) -> re.Pattern[str]:
    spellings = sorted({*_units(), unit, "µm", "mm²", "cm²", "mm³", "cm³"} - {""}, key=len, reverse=True)
    known = "|".join(map(re.escape, spellings)).replace("e", "[eèé]")
    one = rf"({_NUMBER})(?:[\s-]?({known})(?![a-wyz²³/]))?"
    return re.compile(
        rf"(?<![a-wyz\d.,/])([-−](?<!\w.))?{one}(?:\s?(?:[x×*–-]|by)\s?{one})?(?:\s?(?:[x×*]|by)\s?{one})?",
        re.I,
    )


def parse_number(text: str, decimal_comma: bool) -> float | None:
    """Either mark is a decimal one, unless it is the language's other one and groups three digits.

    >>> parse_number("1,5", False), parse_number("1,500", False), parse_number("1,500", True)
    (1.5, 1500.0, 1.5)
    """
    if _THOUSANDS[decimal_comma].fullmatch(text):
        text = text.replace("." if decimal_comma else ",", "")
    text = text.replace(",", ".")
    return float(text) if text.count(".") < 2 else None


def measurements(text: str, unit: str, decimal_comma: bool = False) -> list[Measurement]:
    """Those that convert to `unit`, or any number if it is empty. Of "2 x 3 cm" the largest counts.

    >>> [found.amount for found in measurements("2 x 3 cm, 40 ml", "mm")]
    [30.0]
    """
    dimension, size = _units().get(fold(unit), (fold(unit), 1.0))
    found = []
    for match in _pattern(unit).finditer(text):
        sign, *parts = match.groups()
        amounts, written = [], ""
        for number, own_unit in reversed(list(zip(parts[::2], parts[1::2], strict=True))):
            written = fold(own_unit or written)
            amount = parse_number(number, decimal_comma) if number else None
            its_dimension, its_size = _units().get(written, (written, 1.0))
            if amount is not None and (not unit or its_dimension == dimension):
                amounts.append(amount * its_size / size if unit else amount)
        if amounts:
            is_negative = sign and dimension not in ("length", "area", "volume")
            found.append(
                Measurement(match.start(), match.end(), -max(amounts) if is_negative else max(amounts))
            )
    return found


def settle(concept: Concept, status: Status, value: str, text: str, language: str) -> tuple[Status, str]:
    """The status and value that `findings.csv` holds for a mention in `text`.

    A denied value is no value, and a value such as "normal" is no present finding. A text field's value is
    its span. A device is uncertain only at a stated probability, as in a draft.

    >>> size = Concept(name="size", kind="categorical", values=["normal", "enlarged"])
    >>> settle(size, "absent", "enlarged", "", "en"), settle(size, "present", "normal", "", "en")
    (('absent', ''), ('absent', 'normal'))
    """
    if concept.kind == "text" and status != "absent":
        return status, " ".join(text.split())
    if value and concept.kind == "categorical" and is_normal_value(concept, value, language):
        return "absent", value
    if status == "uncertain" and concept.kind == "presence" and "%" not in text:
        return "present", value
    return status, "" if status == "absent" else value


def is_normal_value(concept: Concept, value: str, language: str) -> bool:
    """As "normal" and "none" are. A lesion's "clear" margin is a descriptor like any other."""
    wording = value.replace("_", " ")
    for code in {"en", language}.intersection(supported_languages()):
        if {"normal", "answer", "negation_after"}.intersection(load_language(code).roles(wording)):
            return not (concept.describes and load_vocabulary().lookup(wording, code))
    return False
