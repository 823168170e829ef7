"""From RadPRISM's predictions to the registry's estimates: classification, retrieval and consistency."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from conceptkit.core.schema.findings import POSITIVE
from conceptkit.evaluation.bootstrap import Estimate, Scorer
from conceptkit.radprism.data.sides import cached_side
from conceptkit.radprism.retrieval.bank import Bank
from conceptkit.radprism.retrieval.spans import DESCRIPTIONS
from conceptkit.study import scoring

RANDOM_SPAN = "random-span"
_RANKS = range(1, DESCRIPTIONS + 1)


def outputs(predictions: Mapping[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    """Each system's own answers, and its probe's as a system of their own."""
    separated = {}
    for system, frame in predictions.items():
        separated[system] = frame
        if "probe_probability" in frame:
            probe = frame[["id", "image", "concept", "probe_probability", "probe_present"]]
            separated[f"{system}-probe"] = probe.rename(columns=lambda name: name.removeprefix("probe_"))
    return separated


def comparisons(systems: list[str]) -> list[tuple[str, str]]:
    """The first system against each other one, and its probe against the other probes."""
    first, probe = systems[0], f"{systems[0]}-probe"
    pairs = [(first, other) for other in systems[1:] if other != probe]
    return pairs + [
        (probe, other)
        for other in systems
        if probe in systems and other != probe and other.endswith("-probe")
    ]


def with_random_spans(predictions: pd.DataFrame, bank: Bank, seed: int) -> pd.DataFrame:
    """Add the descriptions that drawing blindly from each concept's bank gives."""
    random = np.random.default_rng(seed)
    drawn = np.zeros((DESCRIPTIONS, len(predictions)), int)
    for concept, rows in predictions.groupby("concept").indices.items():
        drawn[:, rows] = random.choice(
            np.flatnonzero(bank.spans["concept"] == concept), (DESCRIPTIONS, len(rows))
        )
    columns = {
        f"random_{name}_{rank}": bank.spans[column].to_numpy()[spans]
        for name, column in (("description", "text"), ("status", "status"))
        for rank, spans in zip(_RANKS, drawn, strict=True)
    }
    return predictions.assign(**columns)


def score_retrieval(
    predictions: Mapping[str, pd.DataFrame],
    truth: scoring.Truth,
    examined: pd.DataFrame,
    sides: pd.DataFrame | None,
    language: str,
) -> list[Estimate]:
    """Each system that has a bank, and random spans from the first one's. An examination's first view counts."""
    retrieving = {system: frame for system, frame in predictions.items() if "status_1" in frame}
    if not retrieving:
        return []
    first, own = next(iter(retrieving.items()))
    if "random_status_1" in own:
        drawn = own.filter(regex="^(id|concept|random_.*)$")
        retrieving[RANDOM_SPAN] = drawn.rename(columns=lambda name: name.removeprefix("random_"))
    cases = {}
    for system, frame in retrieving.items():
        rows = scoring.with_truth(frame.drop_duplicates(["id", "concept"]), truth.labels, examined)
        agrees = (
            rows[[f"status_{rank}" for rank in _RANKS]].isin(POSITIVE).to_numpy()
            == rows[["truth"]].to_numpy()
        )
        found = {"agrees_at_1": agrees[:, 0], "agrees_at_3": agrees.any(axis=1)}
        if sides is not None:
            side = rows[["id", "concept"]].merge(sides, how="left")["side"].where(rows["truth"].to_numpy())
            described = rows[[f"description_{rank}" for rank in _RANKS]].map(
                lambda text: cached_side(text, language)
            )
            right = agrees & (described.to_numpy() == side.to_numpy(object)[:, None])
            for name, values in (("side_at_1", right[:, 0]), ("side_at_3", right.any(axis=1))):
                found[name] = np.where(side.notna(), values, np.nan)
        cases[system] = rows[["id", "concept", "truth", *examined.columns]].assign(**found)
    compared = [(first, other) for other in cases if other != first]
    return scoring.score_systems(cases, truth.scorer, compared, ["retrieval_at_1"])


def score_consistency(
    system: str, predictions: pd.DataFrame, truth: scoring.Truth, examined: pd.DataFrame
) -> list[Estimate]:
    """Accuracy by flag over all trained concepts together, as the paper's tests take it."""
    if "consistency" not in predictions:
        return []
    trained = predictions[predictions["note"] == ""].drop_duplicates(["id", "concept"])
    rows = scoring.with_truth(trained, truth.labels, examined)
    cases = rows[["id", *examined.columns]].assign(concept="all", correct=rows["present"] == rows["truth"])
    tests: Scorer = replace(truth.scorer, replicates=0)
    return [
        *truth.scorer.score(system, cases.assign(consistency=rows["consistency"].to_numpy(str))),
        *tests.score(system, cases.assign(flag=rows["consistency"])),
    ]
