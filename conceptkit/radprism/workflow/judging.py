"""`--set judge=true`: the language model's consistency flags in place of our own."""

import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.runs.run import Run
from conceptkit.llm import Client
from conceptkit.radprism.model import RadPRISMModel
from conceptkit.radprism.retrieval.consistency import judge_consistency


def judged(run: Run, client: Client | None, model: RadPRISMModel, predictions: pd.DataFrame) -> pd.Series:
    if client is None or model.bank is None:
        raise InputError("`judge` needs a language model (--llm) and a run with its bank/ of descriptions.")
    flags, failures = judge_consistency(predictions, model.schema, client)
    run.failures += failures
    run.record["llm"] = client.usage()
    return flags
