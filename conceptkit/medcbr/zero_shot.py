"""A comparison: a vision-language model diagnoses from the image and the guideline, with no training."""

from collections.abc import Sequence
from typing import Any, Literal

import pandas as pd
from pydantic import Field, create_model

from conceptkit.explain.guideline import Guideline
from conceptkit.explain.records import DIAGNOSIS
from conceptkit.llm import Client, Failed, Request, render
from conceptkit.medcbr.crops import shown


def diagnose(
    client: Client, guideline: Guideline, classes: Sequence[str], images: pd.DataFrame
) -> pd.DataFrame:
    """Diagnosis rows as a model gives them. An image that gets no answer is scored as a toss-up, not dropped."""
    choices: Any = Literal[tuple(classes)]
    verdict = create_model("Verdict", label=(choices, ...), probability=(float, Field(ge=0, le=1)))
    instructions = render("diagnose", guideline=guideline, labels=classes)
    requests = [Request(instructions, "", verdict, [shown(row)]) for row in images.itertuples()]
    answers = [
        {"label": "", "probability": 0.5} if isinstance(answer, Failed) else answer.model_dump()
        for answer in client.ask(requests, "Diagnosing")
    ]
    rows = images[["id", "image"]].reset_index(drop=True).join(pd.DataFrame(answers))
    present = rows["label"] == classes[-1] if len(classes) == 2 else rows["label"] != ""
    probability = rows["probability"].where(present, 1 - rows["probability"])
    return rows.assign(concept=DIAGNOSIS, present=present, probability=probability)
