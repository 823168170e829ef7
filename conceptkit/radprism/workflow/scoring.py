"""From a model's answers for held-out patients to estimates: classification, sides, retrieval and consistency."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from conceptkit.core.archive import Archive
from conceptkit.core.schema.findings import POSITIVE
from conceptkit.core.training.ranks import Ranks
from conceptkit.evaluation.bootstrap import Estimate
from conceptkit.evaluation.decisions import UNTRAINED
from conceptkit.radprism.data.sides import cached_side, stated_sides
from conceptkit.radprism.model import RadPRISMModel
from conceptkit.radprism.retrieval.bank import DESCRIPTIONS, Bank
from conceptkit.structuring.mapping import Mapping as ClassMapping
from conceptkit.study import scoring
from conceptkit.study.study import Study

RANDOM_SPAN = "random-span"
_RANKS = range(1, DESCRIPTIONS + 1)
_ANSWER = ["probability", "status", "present"]


class HeldOut(NamedTuple):
    """One system's answers for patients that it was not trained on."""

    #: Per image, with its `path`, random spans to compare with, and the `map` (of `size` pixels) where needed.
    predictions: pd.DataFrame
    examinations: pd.DataFrame

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        """The rows of all `parts`, such as folds."""
        return cls(*(pd.concat(frames, ignore_index=True) for frames in zip(*parts, strict=True)))

    def of(self, ids: pd.Series) -> Self:
        """Only these examinations."""
        return type(self)(*(rows[rows["id"].isin(ids)] for rows in self))

    def mapped(self, mapping: ClassMapping) -> Self:
        """In another vocabulary: a class has the highest probability and the strongest status of its concepts."""
        strengths = ["", "absent", "uncertain", "present"]

        def convert(rows: pd.DataFrame) -> pd.DataFrame:
            trained = rows[rows["note"] != UNTRAINED]
            keys, converted = trained.filter(["id", "image", "concept"]), []
            for prefix in ("", "probe_")[: 1 + ("probe_status" in rows)]:
                # `scores` takes the maximum of `present`, whatever it holds.
                strength = trained[f"{prefix}status"].map(strengths.index)
                own = mapping.scores(
                    keys.assign(probability=trained[f"{prefix}probability"], present=strength)
                )
                status = np.array(strengths)[own["present"]]
                own = own.assign(status=status, present=status == "present")
                converted.append(own[_ANSWER].add_prefix(prefix) if prefix else own)
            return pd.concat(converted, axis=1)

        return type(self)(*map(convert, self))


def predict_held_out(
    model: RadPRISMModel,
    archive: Archive,
    truths: Sequence[scoring.Truth],
    regions: pd.DataFrame | None,
    ranks: Ranks,
) -> HeldOut:
    """Maps are kept where a region is marked, and for the true or called findings that `cases.html` may show."""
    marked = set() if regions is None else set(zip(regions["path"], regions["source"], strict=True))
    true = set((truths[0].labels == 1).stack().loc[lambda is_true: is_true].index) if truths else set()

    def predict(views: Sequence[np.ndarray]) -> Iterator[HeldOut]:
        for answers in model.predict_cached(archive.images.iloc[np.concatenate(views)]):
            rows, maps = answers.predictions, answers.readout.maps
            rows = rows.assign(path=answers.images["path"].to_numpy().repeat(len(model.concepts)))
            if maps is not None:
                cases = rows[["id", "path", "concept", "present"]].itertuples(index=False, name=None)
                rows["map"] = [
                    grid.copy() if present or (id, name) in true or (path, name) in marked else None
                    for (id, path, name, present), grid in zip(
                        cases, maps.reshape(-1, *maps.shape[2:]), strict=True
                    )
                ]
            yield HeldOut(rows.assign(size=model.card.settings.image.size), answers.examinations)

    answers = HeldOut.join(
        ranks.spread(predict, list(archive.images.groupby("id", sort=False).indices.values()))
    )
    if model.bank:
        return answers._replace(predictions=_with_random_spans(answers.predictions, model.bank, len(archive)))
    return answers


def score(
    study: Study, systems: Mapping[str, HeldOut], truths: Sequence[scoring.Truth], seed: int | None = None
) -> list[Estimate]:
    """Every system against every truth. The first system is compared with the others."""
    if not systems:
        return []
    examined, language = scoring.examinations(study), study.schema.language
    has_reports = (
        any(truth.scorer.labels == "reports" for truth in truths) and study.dataset.labels != "reports"
    )
    sides = stated_sides(study.findings, language) if has_reports else None
    outputs, (first, own) = _outputs(systems), next(iter(systems.items()))
    estimates = []
    for labels, scorer in truths:
        truth = scoring.Truth(labels, replace(scorer, seed=seed))
        cases = {name: scoring.classification_cases(rows, labels, examined) for name, rows in outputs.items()}
        estimates += scoring.score_systems(cases, truth.scorer, _comparisons(list(cases)), ["auroc", "auprc"])
        estimates += _score_retrieval(systems, truth, examined, sides, language)
        estimates += _score_consistency(first, own.predictions, truth, examined)
        if sides is not None and "side" in own.examinations:
            estimates += _score_sides(first, own.examinations, truth, examined, sides)
    return estimates


def _outputs(systems: Mapping[str, HeldOut]) -> dict[str, pd.DataFrame]:
    """Each system's own answers per examination, and its probe's as a system of their own."""
    separated = {}
    for system, (_, rows) in systems.items():
        separated[system] = rows
        if "probe_probability" in rows:
            separated[f"{system}-probe"] = rows.assign(**{name: rows[f"probe_{name}"] for name in _ANSWER})
    return separated


def _comparisons(systems: list[str]) -> list[tuple[str, str]]:
    """The first system against each other one, and its probe against the other probes."""
    first, probe = systems[0], f"{systems[0]}-probe"
    others = [other for other in systems[1:] if other != probe]
    probes = [other for other in others if probe in systems and other.endswith("-probe")]
    return [(first, other) for other in others] + [(probe, other) for other in probes]


def _with_random_spans(predictions: pd.DataFrame, bank: Bank, seed: int) -> pd.DataFrame:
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


def _described(predictions: pd.DataFrame) -> pd.DataFrame:
    """For each concept that gets a call, the row of the examination's most probable view."""
    called = predictions[predictions["note"] == ""]
    return called.loc[called.groupby(["id", "concept"], sort=False)["probability"].idxmax()]


def _score_sides(
    system: str, examinations: pd.DataFrame, truth: scoring.Truth, examined: pd.DataFrame, sides: pd.DataFrame
) -> list[Estimate]:
    """Among the true findings that the report puts on one side."""
    one_sided = sides[sides["side"] != "both"].rename(columns={"side": "stated"})
    rows = scoring.with_truth(examinations.merge(one_sided), truth.labels, examined).query("truth")
    right = (rows["side"] == rows["stated"]).astype(float).where(rows["side"] != "")
    return truth.scorer.score(system, rows[["id", "concept", *examined.columns]].assign(side_right=right))


def _score_retrieval(
    systems: Mapping[str, HeldOut],
    truth: scoring.Truth,
    examined: pd.DataFrame,
    sides: pd.DataFrame | None,
    language: str,
) -> list[Estimate]:
    """Each system that has a bank, and random spans from the first one's."""
    retrieving = {system: _described(rows) for system, (rows, _) in systems.items() if "status_1" in rows}
    if not retrieving:
        return []
    first, own = next(iter(retrieving.items()))
    drawn = own.filter(regex="^(id|concept|random_.*)$")
    retrieving[RANDOM_SPAN] = drawn.rename(columns=lambda name: name.removeprefix("random_"))
    cases = {}
    for system, frame in retrieving.items():
        rows = scoring.with_truth(frame, truth.labels, examined)
        agrees = (
            rows[[f"status_{rank}" for rank in _RANKS]].isin(POSITIVE).to_numpy()
            == rows[["truth"]].to_numpy()
        )
        found = {"agrees_at_1": agrees[:, 0], "agrees_at_3": agrees.any(axis=1)}
        if sides is not None:
            side = rows[["id", "concept"]].merge(sides, how="left")["side"].where(rows["truth"].to_numpy())
            texts = rows[[f"description_{rank}" for rank in _RANKS]]
            described = texts.map(lambda text: cached_side(text, language)).to_numpy()
            right = agrees & (described == side.to_numpy(object)[:, None])
            for name, values in (("side_at_1", right[:, 0]), ("side_at_3", right.any(axis=1))):
                found[name] = np.where(side.notna(), values, np.nan)
        cases[system] = rows[["id", "concept", "truth", *examined.columns]].assign(**found)
    compared = [(first, other) for other in cases if other != first]
    return scoring.score_systems(cases, truth.scorer, compared, ["retrieval_at_1"])


def _score_consistency(
    system: str, predictions: pd.DataFrame, truth: scoring.Truth, examined: pd.DataFrame
) -> list[Estimate]:
    """Accuracy at the screening threshold by flag, over all concepts together, as the paper's tests take it."""
    if "consistency" not in predictions:
        return []
    rows = scoring.with_truth(_described(predictions), truth.labels, examined)
    correct = rows["status"].isin(POSITIVE) == rows["truth"]
    cases = rows[["id", *examined.columns]].assign(concept="all", correct=correct)
    return [
        *truth.scorer.score(system, cases.assign(consistency=rows["consistency"].to_numpy(str))),
        *replace(truth.scorer, replicates=0).score(system, cases.assign(flag=rows["consistency"])),
    ]
