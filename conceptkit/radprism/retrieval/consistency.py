"""The paper's consistency check: a language model compares each decision with its first description."""

from typing import Literal

import pandas as pd
from pydantic import BaseModel

from conceptkit.core.errors import Failure
from conceptkit.core.schema.concepts import Schema
from conceptkit.llm import Client, Failed, Request, inert, render


class Verdict(BaseModel):
    consistency: Literal["consistent", "uncertain", "inconsistent"]


def judge_consistency(
    predictions: pd.DataFrame, schema: Schema, client: Client
) -> tuple[pd.Series, list[Failure]]:
    """A flag per row, empty where there is no description or no answer. Equal questions are asked once."""
    keys = ["concept", "present", "description_1"]
    described = predictions[predictions["description_1"] != ""]
    questions = list(described[keys].drop_duplicates().itertuples(index=False, name=None))
    instructions = render("consistency")
    cases = (
        render("consistency_case", concept=schema[concept], present=present, description=inert(description))
        for concept, present, description in questions
    )
    answers = client.ask([Request(instructions, case, Verdict) for case in cases], "Judging consistency")
    answer_to = dict(zip(questions, answers, strict=True))
    flags, failures = pd.Series("", predictions.index, object), []
    for row, id, image, *question in described[["id", "image", *keys]].itertuples():
        answer = answer_to[tuple(question)]
        if isinstance(answer, Failed):
            failures.append(Failure(id, image, f"consistency of {question[0]}: {answer.reason}"))
        else:
            flags.at[row] = answer.consistency
    return flags, failures
