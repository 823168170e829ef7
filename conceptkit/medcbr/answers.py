"""From the network's output, and a reader's corrections, to the rows of `predictions.csv`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit, logit, softmax

from conceptkit.core.errors import InputError, suggest
from conceptkit.core.tables import header_key
from conceptkit.evaluation.decisions import DecisionRule, decide
from conceptkit.evaluation.registry import Array
from conceptkit.explain.guideline import Guideline
from conceptkit.explain.records import DIAGNOSIS

COLUMNS = [
    "id", "image", "concept", "probability", "present", "x", "y", "label", "contribution", "baseline", "corrected",
    "status", "note",
]  # fmt: skip
HIGHEST_RISK = 0.9999


class NetworkOutput(NamedTuple):
    """For some cases, of the concepts that the model predicts. Logits have the classes as their last axis."""

    #: (cases, concepts).
    probabilities: Array
    corrected: Array
    baseline: Array
    #: (cases, concepts, classes); NaN where the diagnosis bypasses the concepts.
    contributions: Array
    residual: Array


def answer_rows(
    cases: pd.DataFrame,
    output: NetworkOutput,
    classes: Sequence[str],
    rules: Mapping[str, DecisionRule],
    guideline: Guideline,
    guided: Array,
) -> pd.DataFrame:
    """For each row of `cases`, its diagnosis and then its concepts, which are the other keys of `rules`.

    In the cases that `guided` marks, suspicious findings raise the risk to the least that the guideline allows.
    """
    cases, names = cases.reset_index(drop=True), [name for name in rules if name != DIAGNOSIS]
    concepts = cases.loc[cases.index.repeat(len(names))].assign(
        concept=np.tile(names, len(cases)),
        probability=output.probabilities.flatten(),
        corrected=output.corrected.flatten(),
    )
    if names:
        concepts = decide(concepts, rules)
        is_set, is_present = concepts["corrected"].to_numpy(), output.probabilities.flatten() == 1
        concepts = concepts.assign(
            status=np.where(is_set, np.where(is_present, "present", "absent"), concepts["status"]),
            present=np.where(is_set, is_present, concepts["present"]),
            note=np.where(is_set, "", concepts["note"]),
        )

    # Log-odds are those of the positive class, or else of the chosen class over the runner-up.
    logits = output.baseline + np.nansum(output.contributions, axis=1) + output.residual
    own, other = (-logits).argsort(axis=1)[:, :2].T if len(classes) > 2 else np.tile([[1], [0]], len(cases))
    contrast, rule = np.eye(len(classes))[own] - np.eye(len(classes))[other], rules[DIAGNOSIS]
    contributions = np.einsum("nck,nk->nc", output.contributions, contrast)
    probability, lowest = softmax(logits, axis=1).max(axis=1), np.zeros(len(cases))
    if len(classes) == 2:
        log_odds = (logits * contrast).sum(axis=1) + rule.shift
        if guided.any():
            statuses = pd.DataFrame(concepts["status"].to_numpy().reshape(len(cases), -1), columns=names)
            lowest, causes = _lowest_risks(guideline, statuses)
            lowest *= guided
            # The findings that demand the higher risk share it, so that the terms still add up.
            lift = np.maximum(logit(lowest) - log_odds, 0)
            contributions, log_odds = contributions + lift[:, None] * causes, log_odds + lift
        probability = expit(log_odds)
    diagnoses = decide(
        cases.assign(concept=DIAGNOSIS, probability=probability, corrected=False),
        {DIAGNOSIS: rule.model_copy(update={"shift": 0})},
    )
    diagnoses = diagnoses.assign(
        status=diagnoses["status"].mask((diagnoses["status"] == "absent") & (lowest > 0), "uncertain"),
        label="" if rule.note else np.array(classes)[np.where(diagnoses["present"], own, other)],
        contribution=(output.residual * contrast).sum(axis=1),
        baseline=contrast @ output.baseline + rule.shift,
    )
    parts = [diagnoses, concepts.assign(contribution=contributions.flatten())][: 1 + bool(names)]
    columns = COLUMNS if "image" in cases else [name for name in COLUMNS if name not in ("image", "x", "y")]
    return pd.concat(parts).sort_index(kind="stable").reindex(columns=columns).reset_index(drop=True)


def _lowest_risks(guideline: Guideline, statuses: pd.DataFrame) -> tuple[Array, Array]:
    """Per case, the lowest risk that its findings allow, and each concept's share (cases, concepts) in that."""
    lowest, causes = np.zeros(len(statuses)), np.zeros(statuses.shape)
    for clause in guideline.clauses:
        if clause.at_least and clause.when.keys() <= set(statuses):
            risk = guideline.lowest_risk(clause.when)
            holds = (statuses[list(clause.when)] == list(clause.when.values())).all(axis=1).to_numpy()
            causes[holds & (risk > lowest)] = statuses.columns.isin(list(clause.when)) / len(clause.when)
            lowest = np.maximum(lowest, holds * min(risk, HIGHEST_RISK))
    return lowest, causes


#: For every examination `{"spiculated": "absent"}` or `"spiculated=absent"`; for one, `"ID:spiculated=absent"`.
Corrections = Mapping[str, str | bool] | Sequence[str]

_VALUES = dict.fromkeys(["present", "true", "yes", "1"], 1.0) | dict.fromkeys(
    ["absent", "false", "no", "0"], 0.0
)


def read_corrections(corrections: Corrections, ids: pd.Series, concepts: Sequence[str]) -> pd.DataFrame:
    """One row per entry of `ids` by `concepts`: 1, 0, or NaN where the model's own call stands."""
    if isinstance(corrections, Mapping):
        corrections = [f"{concept}={status}" for concept, status in corrections.items()]
    by_key = {header_key(name): name for name in concepts}
    stated: dict[tuple[str, str], float] = {}
    for correction in [corrections] if isinstance(corrections, str) else corrections:
        target, _, status = correction.rpartition("=")
        id, _, concept = ("", "", target) if header_key(target) in by_key else target.rpartition(":")
        id, value = id.strip(), _VALUES.get(status.strip().lower())
        if value is None or not target:
            raise InputError(f"Correction {correction!r}: write CONCEPT=present or CONCEPT=absent.")
        if header_key(concept) not in by_key:
            fix = suggest(concept, concepts) if concepts else "It was trained without concept labels."
            raise InputError(f"Correction {correction!r}: the model predicts no such concept. {fix}")
        if id and id not in set(ids):
            raise InputError(f"Correction {correction!r}: no usable image has this id. {suggest(id, ids)}")
        if stated.setdefault((id, by_key[header_key(concept)]), value) != value:
            raise InputError(f"Correction {correction!r} contradicts an earlier one. Remove one of them.")
    frame = pd.DataFrame(float("nan"), ids.index, list(concepts))
    # Sorted, a correction of one examination comes after, and so overrides, one of all.
    for (id, concept), value in sorted(stated.items()):
        frame.loc[(ids == id) | (not id), concept] = value
    return frame
