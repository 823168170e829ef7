"""Asks a language model for the rows of `lesions.csv`."""

from functools import partial
from typing import Any, Literal

from pydantic import BaseModel

from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.schema.lesions import Lesion
from conceptkit.llm import Request, render
from conceptkit.structuring.llm.forms import Excerpt, UnfitAnswerError, complaint, read_value
from conceptkit.structuring.rules.profiles import LESION, SchemaProfile

_SIZE = Concept(name="size", kind="numerical", unit="mm")


class LesionAnswer(BaseModel):
    sentence: int
    concept: str
    status: Literal["present", "uncertain"]
    side: Literal["left", "right", "both", ""]
    place: str
    size: str
    #: Each is "NAME: VALUE".
    details: list[str]


class LesionAnswers(BaseModel):
    lesions: list[LesionAnswer]


class LesionForm:
    """The model points at a numbered sentence for each lesion, and chooses its details from lists."""

    def __init__(self, schema: Schema, profile: SchemaProfile) -> None:
        vocabulary = profile.vocabulary
        own = [profile.leaves[index].name for index in sorted(profile.lesions)]
        subjects = sorted({name for names in profile.descriptors.values() for name in names})
        self._concepts = own or [name for name in subjects if vocabulary[name].kind == "finding"]
        self._attributes = {leaf.name: leaf for leaf in schema.leaves if leaf.describes}
        self._properties = {
            entry.name: Concept(
                name="property", kind="categorical", values={v.name: [] for v in entry.values}
            )
            for entry in vocabulary.entries
            if entry.kind == "property" and entry.name not in self._attributes
            if any(vocabulary.is_a(vocabulary[name], LESION) for name in entry.describes)
        }
        self._instructions = render(
            "read_lesions", concepts=self._concepts, details=self._attributes | self._properties
        )

    def request(self, excerpt: Excerpt) -> Request[Any]:
        check = partial(complaint, self.read, excerpt)
        return Request(self._instructions, excerpt.numbered(), LesionAnswers, check=check)

    def read(self, excerpt: Excerpt, answer: LesionAnswers) -> list[Lesion]:
        """Raises `UnfitAnswerError` if the answer does not fit the excerpt."""
        lesions = []
        for number, found in enumerate(answer.lesions, 1):
            if not 1 <= found.sentence <= len(excerpt.lines):
                raise UnfitAnswerError(
                    f"There is no sentence {found.sentence}; the last is {len(excerpt.lines)}."
                )
            if found.concept not in self._concepts:
                raise UnfitAnswerError(f"A lesion's concept must be one of: {' | '.join(self._concepts)}.")
            place = " ".join(found.place.split())
            if place.casefold() not in " ".join(excerpt.numbered().split()).casefold():
                raise UnfitAnswerError(f"The place {place[:80]!r} is not an exact copy from the report.")
            size = read_value(_SIZE, found.size)
            details = self._details(found)
            lesions.append(
                Lesion(
                    excerpt.report.id, number, found.concept, found.status, found.side, place,
                    float(size) if size else None,
                    {name: value for name, value in details.items() if name in self._attributes},
                    {name: value for name, value in details.items() if name in self._properties},
                    *excerpt.lines[found.sentence - 1].sentence[:4],
                )
            )  # fmt: skip
        return lesions

    def _details(self, found: LesionAnswer) -> dict[str, str]:
        own = {name: leaf for name, leaf in self._attributes.items() if leaf.describes == found.concept}
        allowed, details = own | self._properties, {}
        for detail in found.details:
            name, _, value = (part.strip() for part in detail.partition(":"))
            if name not in allowed:
                raise UnfitAnswerError(f"{name[:80]!r} is not listed as a detail of {found.concept}.")
            details[name] = read_value(allowed[name].model_copy(update={"name": name}), value)
        return {name: value for name, value in sorted(details.items()) if value}
