"""The words that explanations are written and checked with, from `templates/explanations`."""

from functools import cache
from typing import Any, Literal

from conceptkit.core.resources import TEMPLATES
from conceptkit.core.schema.concepts import Concept
from conceptkit.core.settings import Settings, read_yaml
from conceptkit.explain.guideline import Polarity
from conceptkit.llm import render
from conceptkit.structuring.phrases import prompts

LANGUAGE = "en"
FOLDER = TEMPLATES / "explanations"


class NarrativeWording(Settings):
    """`wording.yaml`, which explains each key."""

    format_version: Literal[1]
    rewrites: list[tuple[str, str]]
    disagreement: list[str]
    agreement: list[str]
    leaning: list[str]
    against: list[str]
    alarming: list[str]
    reassuring: list[str]
    verdict: list[str]
    chance: list[str]
    prose: list[str]
    pronouns: list[str]
    subjects: list[str]
    descriptors: list[str]
    derived: dict[Literal["contrast", "share", "typical", "diagnostic"], str]
    reporting: str


@cache
def wording() -> NarrativeWording:
    """The wording that ships with conceptkit."""
    return NarrativeWording.parse(read_yaml(FOLDER / "wording.yaml"), FOLDER / "wording.yaml")


def statement(concept: Concept, status: Polarity) -> str:
    """The sentence that affirms or denies a concept."""
    return prompts(concept, LANGUAGE, status)[0]


def paragraph(template: str, **values: Any) -> str:
    """One of the folder's Jinja templates, filled in and put on one line."""
    return " ".join(render(FOLDER / f"{template}.jinja", **values).split())


def percent(probability: float) -> str:
    """Never rounded to a certainty.

    >>> percent(0.874), percent(0.9962), percent(1)
    ('87%', '99.6%', '99.9%')
    """
    value = min(max(100 * probability, 0.1), 99.9)
    return f"{value:.0f}%" if 5 <= value <= 95 else f"{value:.1f}%"
