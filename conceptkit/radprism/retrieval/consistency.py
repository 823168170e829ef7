"""The paper's consistency check: a language model compares each decision with its first description."""

from typing import Literal

import pandas as pd
from pydantic import BaseModel

from conceptkit.core.errors import Failure, InputError
from conceptkit.core.runs.run import Run
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import POSITIVE
from conceptkit.llm import Client, Failed, Request, inert, render


class ConsistencyVerdict(BaseModel):
    """Whether a description agrees with the decision."""

    consistency: Literal["consistent", "uncertain", "inconsistent"]


def judged(run: Run, client: Client | None, schema: Schema, predictions: pd.DataFrame) -> pd.Series:
    """`judge_consistency` for a command, whose record gets the failures and the model's usage."""
    if client is None or "description_1" not in predictions:
        raise InputError("`judge` needs a language model (--llm) and a run with its bank/ of descriptions.")
    flags, failures = judge_consistency(predictions, schema, client)
    run.failures += failures
    run.record["llm"] = client.usage()
    return flags


def judge_consistency(
    predictions: pd.DataFrame, schema: Schema, client: Client
) -> tuple[pd.Series, list[Failure]]:
    """A flag per row, empty where there is no description or no answer. Equal questions are asked once."""
    keys = ["concept", "present", "description_1"]
    described = predictions[predictions["description_1"] != ""]
    described = described.assign(present=described["status"].isin(POSITIVE))
    questions = list(described[keys].drop_duplicates().itertuples(index=False, name=None))
    instructions = render("consistency")
    cases = (
        render("consistency_case", concept=schema[concept], present=present, description=inert(description))
        for concept, present, description in questions
    )
    answers = client.ask(
        [Request(instructions, case, ConsistencyVerdict) for case in cases], "Judging consistency"
    )
    answer_to = dict(zip(questions, answers, strict=True))
    flags, failures = pd.Series("", predictions.index, object), []
    for row, id, image, *question in described[["id", "image", *keys]].itertuples():
        answer = answer_to[tuple(question)]
        if isinstance(answer, Failed):
            failures.append(Failure(id, image, f"consistency of {question[0]}: {answer.reason}"))
        else:
            flags.at[row] = answer.consistency
    return flags, failures
