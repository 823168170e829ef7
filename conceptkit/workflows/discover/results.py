"""Scoring discoveries: each concept against its reports, and all of them against a written schema."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from conceptkit.astar.scoring.recovery import best_candidates
from conceptkit.core.tables import read_table
from conceptkit.evaluation.bootstrap import MACRO, Estimate, Scorer
from conceptkit.study.scoring import classification_cases, examinations, score_systems
from conceptkit.study.study import Study
from conceptkit.workflows.discover.discovery import StructuredReports
from conceptkit.workflows.discover.pages import Match, Ranked
from conceptkit.workflows.discover.selection import companions, positives

#: With fewer positive test cases than this, a concept's AUROC is too uncertain to count it as seen.
MIN_POSITIVES_TO_COUNT = 10
_COMPARED = ["auroc", "auprc"]


class Fold(NamedTuple):
    """What one discovery has made."""

    reading: StructuredReports
    #: The examinations of its training patients.
    training: list[str]
    #: The RadPRISM runs on the discovered schema and on the written one.
    model: Path
    reference: Path | None


def report_cases(study: Study, folds: Sequence[Fold]) -> pd.DataFrame:
    """The test cases of the first fold's concepts, from every fold that found a concept of that name."""
    examined, names = examinations(study), [leaf.name for leaf in folds[0].reading.schema.visible]
    cases = pd.concat(
        classification_cases(_answers(fold.model), fold.reading.labels(), examined) for fold in folds
    )
    return cases[cases["concept"].isin(names)]


def ranking(study: Study, fold: Fold, cases: pd.DataFrame, estimates: Sequence[Estimate]) -> list[Ranked]:
    """Each of the fold's concepts with its counts and its AUROC."""
    trained = positives(fold.reading.findings, examinations(study)["patient"][fold.training])
    tested = cases.groupby("concept")["truth"].sum()
    auroc = {one.concept: one for one in estimates if one.metric == "auroc" and not one.subgroup}
    beside = companions(fold.reading.labels(fold.training))
    return [
        Ranked(
            leaf,
            groups,
            int(trained.get(leaf.name, 0)),
            int(tested.get(leaf.name, 0)),
            auroc.get(leaf.name),
            beside.get(leaf.name, ""),
        )
        for groups, leaf in fold.reading.schema.walk()
        if leaf.is_visible
    ]


class Comparison:
    """The discovered concepts against a written schema's, where the table holds `labels` for those.

    As in concept recovery, each is stood in for by the concept with the best F1 on the training patients.
    """

    def __init__(self, study: Study, folds: Sequence[Fold], labels: pd.DataFrame) -> None:
        self._study, self._folds, self._labels = study, folds, labels
        self.chosen = []
        for fold in folds:
            stated = fold.reading.labels(fold.training) == 1
            self.chosen.append(best_candidates(stated, labels.loc[stated.index]))

    def estimates(self, system: str, reference: str, scorer: Scorer) -> list[Estimate]:
        """Both systems and their paired difference, on the same cases."""
        examined, own, written = examinations(self._study), [], []
        for fold, chosen in zip(self._folds, self.chosen, strict=True):
            assert fold.reference
            names = pd.DataFrame(chosen.items(), columns=["concept", "found"])
            own.append(names.merge(_answers(fold.model).rename(columns={"concept": "found"})))
            written.append(names.merge(_answers(fold.reference)))
        cases = {
            name: classification_cases(pd.concat(answers), self._labels, examined)
            for name, answers in ((system, own), (reference, written))
        }
        return score_systems(cases, scorer, [(system, reference)], _COMPARED)

    def matches(self, estimates: Sequence[Estimate]) -> list[Match]:
        """For the page, from the result of `estimates`."""
        auroc: dict[str, list[Estimate]] = {}
        for one in estimates:
            if one.metric == "auroc" and not one.subgroup:
                auroc.setdefault(one.concept, []).append(one)
        return [
            Match(name, list(dict.fromkeys(chosen[name] for chosen in self.chosen if name in chosen)), *found)
            for name, found in auroc.items()
        ]

    def further(self, ranked: Sequence[Ranked]) -> list[Ranked]:
        """The concepts that neither stand in for a written one nor mostly come with one that does."""
        matched = {found for chosen in self.chosen for found in chosen.values()}
        return [
            one
            for one in ranked
            if one.tested >= MIN_POSITIVES_TO_COUNT and matched.isdisjoint([one.concept.name, one.companion])
        ]


def count_seen(
    system: str, concepts: Sequence[Ranked], cases: pd.DataFrame, scorer: Scorer
) -> list[Estimate]:
    """How many of `concepts` images show well, as the concept `further`."""
    numbers = pd.Index([one.concept.name for one in concepts]).get_indexer(cases["concept"])
    pooled = cases.assign(discovered=numbers, concept="further")
    estimates = replace(scorer, by=()).score(system, pooled, ["concepts_seen"])
    # The two estimates agree, but that of the mean counts examinations in `n`.
    return [one.model_copy(update={"concept": "further"}) for one in estimates if one.concept == MACRO]


def _answers(run: Path) -> pd.DataFrame:
    table = read_table(run / "examinations.csv").unescaped()
    answers = pd.DataFrame({name: table.cells(name) for name in ("id", "concept", "status", "note")})
    return answers.assign(probability=table.numbers("probability"), present=answers["status"] == "present")
