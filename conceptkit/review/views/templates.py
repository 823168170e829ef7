"""A schema, to be edited, and rated on ASTAR's 28 items."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
from pydantic import Field

from conceptkit.core.errors import InputError
from conceptkit.core.files import write_json
from conceptkit.core.runs.ratings import Answer
from conceptkit.core.schema.concepts import Concept, Schema, in_language
from conceptkit.core.schema.fhir import questionnaire
from conceptkit.core.schema.mrrt_export import write_mrrt
from conceptkit.core.settings import Settings
from conceptkit.review.lists import CaseIndex
from conceptkit.review.sources import Source
from conceptkit.review.views.base import AnswersIn, Choices, FreeText, Json, OutputView, in_words, scales
from conceptkit.review.views.schema_edits import Edit, edited


class _TemplatesAnswer(Settings):
    edits: list[Edit] = Field(default_factory=list)
    #: As the reader gave them, on the run's own template. Scoring reverses the negative items.
    ratings: dict[str, Annotated[int, Field(ge=1, le=5)]] = Field(default_factory=dict)
    comment: FreeText = ""


class TemplatesView(OutputView):
    """The only item is the schema. The answer holds the reader's edits, in order, and their ratings."""

    kind = "templates"

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        schema = Schema.load(source.folder / "schema.yaml") if source.has("schema.yaml") else source.schema
        assert schema is not None
        self.schema = schema
        self.questions = {
            item["id"]: {"dimension": dimension["id"], "reversed": item.get("reversed", False)}
            for dimension in scales()["templates"]["dimensions"]
            for item in dimension["items"]
        }
        self.names = [self.schema.name]
        self.queues = {"Template": np.arange(1)}
        self.index = CaseIndex(pd.Series(self.names), pd.Series(self.names), pd.DataFrame(index=[0]))
        self.identify([self.schema.model_dump(exclude_defaults=True)], questions=self.questions)

    def case(self, item: int) -> Json:
        return _outline(self.schema)

    def check(self, item: int, answer: Json) -> Json:
        parsed = _TemplatesAnswer.parse(answer, "The answer")
        if unknown := set(parsed.ratings) - set(self.questions):
            raise InputError(f"There is no question {min(unknown)!r}.")
        edited(self.schema, parsed.edits)
        return parsed.model_dump()

    def choices(self, answer: Json) -> Choices:
        plan = scales()["templates"]
        return in_words(
            (plan | {"text": dimension["title"]}, item["text"], answer["ratings"].get(item["id"]))
            for dimension in plan["dimensions"]
            for item in dimension["items"]
        )

    def shown(self, item: int) -> Json:
        return {"id": self.schema.name, "schema": self.schema.model_dump(exclude_defaults=True)}

    def trial(self, item: int, answer: Json) -> Json:
        return _outline(_edited(self.schema, answer))

    def export(self, answers_in: AnswersIn, folder: Path) -> dict[str, Path]:
        return write_schema(self, self.edited(self.schema, answers_in(self)), folder)

    def edited(self, schema: Schema, answers: Sequence[Answer]) -> Schema:
        """`schema`, which has the fields of the run's own, with a reader's edits."""
        return _edited(schema, answers[0].content) if answers else schema


def write_schema(view: OutputView, schema: Schema, folder: Path) -> dict[str, Path]:
    """Write a schema as one of the view's exports, and say what each file holds."""
    with view.writing(folder) as run:
        schema.save(run / "schema.yaml")
        write_mrrt(schema, run / "template.html")
        write_json(run / "questionnaire.json", questionnaire(schema))
    return {
        "Your schema, for --schema": folder / "schema.yaml",
        "As IHE MRRT": folder / "template.html",
        "As a FHIR Questionnaire": folder / "questionnaire.json",
    }


def _edited(schema: Schema, answer: Json) -> Schema:
    return edited(schema, _TemplatesAnswer.parse(answer, "The answer").edits)


def _outline(schema: Schema) -> Json:
    """The tree as rows, each group before its fields."""

    def rows(nodes: list[Concept], above: list[str]) -> list[Json]:
        listed = []
        for node in nodes:
            path = [*above, node.name]
            facts = node.model_dump(include={"kind", "description", "support", "unit", "describes"}) | {
                "codes": node.codes
            }
            wording = {"terms": in_language(node.terms, schema.language), "values": list(node.values)}
            listed += [
                {"path": path, "is_group": bool(node.concepts), **facts, **wording},
                *rows(node.concepts, path),
            ]
        return listed

    return {"rows": rows(schema.concepts, [])}
