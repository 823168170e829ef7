"""From readers' answers on one output to the tables of the three papers' reader studies."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import fmean
from typing import Any, NamedTuple

import pandas as pd

from conceptkit.core.runs.ratings import Answer, Output
from conceptkit.core.schema.findings import Finding
from conceptkit.evaluation.bootstrap import MACRO, Estimate, Scorer
from conceptkit.evaluation.metrics.agreement import agreement_estimates
from conceptkit.evaluation.metrics.ratings import likert_scores

EVERYONE = "all readers"

_AXES = ["call_rating", "map_rating", "description_rating", "top_3_rating"]
_RUBRIC = ["interpretation", "integration", "assignment"]
#: What the rubric's short names stand for.
RUBRIC_SCORES = {
    "cints": "concept interpretation, the share of concepts that an explanation interprets correctly",
    "cigs": "concept integration, how well it weighs them together",
    "bas": "BI-RADS assignment, whether its category is the guideline's",
}

Json = dict[str, Any]


class StudyTable(NamedTuple):
    """One table of the study's `report.html`."""

    title: str
    estimates: list[Estimate]
    note: str = ""


@dataclass
class ReaderStudy:
    """All readers' answers on one output. In a share or a mean, `n` counts the answers that were given."""

    output: Output
    answers: list[Answer]
    #: By item, what the readers saw.
    shown: dict[int, Json]
    scorer: Scorer
    #: A text encoder with which to compare spans.
    span_encoder: str | None = None

    def results(self) -> list[StudyTable]:
        """The scores and the readers' agreement, as fits the kind of output."""
        studies = {
            "findings": self._findings,
            "predictions": self._predictions,
            "explanations": self._explanations,
            "disagreements": self._disagreements,
            "templates": self._templates,
        }
        return list(studies[self.output.kind]())

    def _findings(self) -> Iterator[StudyTable]:
        """Only confirmed reports count: in the others, an unchanged finding may not have been looked at."""
        confirmed = [answer for answer in self.answers if answer.done]
        sampled = [answer for answer in confirmed if self.shown[answer.item]["sampled"]]
        if len(sampled) == len(confirmed):
            yield StudyTable("statuses in the study sample", self._compare_findings(confirmed, self.scorer))
            return
        note = "Reports taken least certain first are the hardest, so this understates agreement."
        yield StudyTable(
            "statuses in all confirmed reports", self._compare_findings(confirmed, self.scorer), note
        )
        part = replace(self.scorer, dataset=f"{self.scorer.dataset}[sample=study]", subgroup="sample=study")
        yield StudyTable("statuses in the study sample", self._compare_findings(sampled, part))

    def _compare_findings(self, answers: list[Answer], scorer: Scorer) -> list[Estimate]:
        readings: dict[str, dict[int, Json]] = {}
        for answer in answers:
            readings.setdefault(_named(answer.reader), {})[answer.item] = answer.content

        def compare(sides: dict[str, dict[int, Json]]) -> list[Estimate]:
            if not (items := sorted(set.intersection(*map(set, sides.values())))):
                return []
            frames = {name: _findings_of(own, items) for name, own in sides.items()}
            ids, patients = list(map(str, items)), [self.shown[item]["patient"] for item in items]
            concepts = self.output.facts["concepts"]
            return agreement_estimates(frames, ids, concepts, patients, scorer, self.span_encoder)

        pairs = [{"run": self.shown, name: own} for name, own in readings.items()]
        pairs += map(dict, combinations(readings.items(), 2))
        estimates = [one for pair in pairs for one in compare(pair) if one.system != EVERYONE]
        among_all = compare(readings) if len(readings) > 1 else []
        return estimates + [one for one in among_all if one.system == EVERYONE]

    def _predictions(self) -> Iterator[StudyTable]:
        rows = []
        for answer in self.answers:
            for concept, rating in answer.content["ratings"].items():
                texts = [rating.get(name, "") for name in ("text", "text_2", "text_3")]
                shown = self.shown[answer.item]["concepts"][concept]
                # All three are wrong only if each that the model gave has been rated so.
                is_open = any(
                    not text and shown.get(f"description_{n}") != "" for n, text in enumerate(texts, 1)
                )
                top_3 = "correct" if "correct" in texts else "" if is_open or not texts[0] else "incorrect"
                given = [rating.get("label", ""), rating.get("map", ""), texts[0], top_3]
                flag = shown.get("consistency", "")
                if any(given):
                    axes = dict(zip(_AXES, given, strict=True))
                    rows.append(self._row(answer, concept=concept, flagged=flag, **axes))
        if not rows:
            return
        cases = pd.DataFrame(rows)
        yield StudyTable("share rated correct", _per_question(cases, _AXES, self.scorer))

        long = cases.melt(["reader", "id", "patient", "concept", "flagged"], _AXES, "axis", "rating")
        long = long[long["rating"] != ""]
        long = long.assign(unit=long["concept"], concept=long["axis"].str.removesuffix("_rating"))
        flagged = long[long["flagged"] != ""]
        checked = flagged[["id", "patient", "concept"]].assign(correct=flagged["rating"] == "correct")
        shares = self.scorer.score(EVERYONE, checked.assign(consistency=flagged["flagged"]))
        tests = replace(self.scorer, replicates=0).score(EVERYONE, checked.assign(flag=flagged["flagged"]))
        yield StudyTable("correctness by the model's consistency flag", _without_macro(shares + tests))
        yield StudyTable("agreement", _agreement(long, self.scorer))

    def _explanations(self) -> Iterator[StudyTable]:
        rows, units = [], []
        for answer in self.answers:
            verdicts = answer.content["interpretation"]
            scores = {name: answer.content[name] for name in _RUBRIC[1:] if answer.content[name] is not None}
            for name, score in scores.items():
                units.append(self._row(answer, concept=name, unit="", rating=score))
            for concept, is_right in verdicts.items():
                units.append(
                    self._row(answer, concept="interpretation", unit=concept, rating=float(is_right))
                )
            # The share is of all the concepts in the explanation, so it needs a verdict on each.
            if verdicts and len(verdicts) == len(self.shown[answer.item]["readings"]):
                scores["interpretation"] = fmean(verdicts.values())
            if scores:
                rows.append(self._row(answer, concept="explanation", **dict.fromkeys(_RUBRIC, "") | scores))
        if rows:
            estimates = _per_question(pd.DataFrame(rows), _RUBRIC, self.scorer)
            note = "From 0 to 1, higher is better. " + " ".join(
                f"{name}: {what}." for name, what in RUBRIC_SCORES.items()
            )
            yield StudyTable("rubric", [one for one in estimates if one.concept == MACRO], note)
            yield StudyTable("agreement", _agreement(pd.DataFrame(units), self.scorer))

    def _disagreements(self) -> Iterator[StudyTable]:
        cases = pd.DataFrame(
            self._row(answer, concept=concept, verdict=verdict)
            for answer in self.answers
            for concept, verdict in answer.content["verdicts"].items()
        )
        if cases.empty:
            return
        note = "Where the model confidently contradicted a label, how often readers sided with the model."
        yield StudyTable("verdicts", _by_reader(cases[cases["verdict"] != "unclear"], self.scorer), note)
        long = cases.assign(unit=cases["concept"], concept="verdict", rating=cases["verdict"])
        yield StudyTable("agreement", _agreement(long, self.scorer))

    def _templates(self) -> Iterator[StudyTable]:
        rows = [
            self._row(answer, unit=id, likert=level, **self.output.facts["questions"][id])
            for answer in self.answers
            for id, level in answer.content["ratings"].items()
        ]
        if not rows:
            return
        cases = pd.DataFrame(rows).rename(columns={"dimension": "concept", "reversed": "negatively_worded"})
        # One template and a few readers leave nothing to resample.
        scorer = replace(self.scorer, replicates=0)
        note = "From 1 to 5, higher is better; negative statements are scored in reverse."
        yield StudyTable("dimensions", _by_reader(cases, scorer), note)
        items = cases.assign(concept=cases["concept"] + "." + cases["unit"])
        yield StudyTable("items", _without_macro(_by_reader(items, scorer)), note)
        scored = likert_scores(cases["likert"].to_numpy(), cases["negatively_worded"].to_numpy())
        levels = cases.assign(concept="all items", rating=scored)
        yield StudyTable("agreement", _agreement(levels, scorer, is_scale=True))

    def _row(self, answer: Answer, **columns: object) -> Json:
        patient = self.shown[answer.item].get("patient", "")
        return {"reader": _named(answer.reader), "id": answer.item, "patient": patient, **columns}


def _named(reader: str) -> str:
    return f"reader {reader}"


def _findings_of(readings: dict[int, Json], items: Iterable[int]) -> pd.DataFrame:
    rows = [{"id": str(item), **finding} for item in items for finding in readings[item]["findings"]]
    return pd.DataFrame(rows, columns=list(Finding._fields))


def _by_reader(cases: pd.DataFrame, scorer: Scorer) -> list[Estimate]:
    own = list(cases.groupby("reader")) if cases["reader"].nunique() > 1 else []
    return [
        one.model_copy(update={"n": len(rows)}) if one.concept == MACRO else one
        for name, rows in [(EVERYONE, cases), *own]
        for one in scorer.score(name, rows)
    ]


def _per_question(cases: pd.DataFrame, questions: list[str], scorer: Scorer) -> list[Estimate]:
    """Score each of the columns `questions` on the rows where it is not empty."""
    about = cases.drop(columns=questions)
    answered = (about.join(cases[name])[cases[name] != ""] for name in questions)
    return [one for rows in answered for one in _by_reader(rows, scorer)]


def _agreement(ratings: pd.DataFrame, scorer: Scorer, *, is_scale: bool = False) -> list[Estimate]:
    """Per `concept`: each pair of readers on what both rated, and all readers on what all rated."""
    wide = ratings.pivot(index=["concept", "id", "patient", "unit"], columns="reader", values="rating")
    estimates = []
    for pair in combinations(wide.columns, 2):
        both = wide[list(pair)].dropna().set_axis(["first", "second"], axis=1).reset_index()
        both = both.assign(first_level=both["first"], second_level=both["second"])
        metrics = ["cohen_kappa", "quadratic_kappa"] if is_scale else ["cohen_kappa"]
        estimates += scorer.score(" vs ".join(pair), both, metrics)
    if len(wide.columns) > 1:
        shared = wide.dropna()
        cases = shared.index.to_frame(index=False).assign(ratings=list(map(tuple, shared.to_numpy())))
        estimates += scorer.score(EVERYONE, cases, ["krippendorff_alpha", "gwet_ac1"])
    return _without_macro(estimates)


def _without_macro(estimates: list[Estimate]) -> list[Estimate]:
    return [one for one in estimates if one.concept != MACRO]
