"""`conceptkit evaluate` on the review app's ratings: the tables of the three papers' reader studies."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import Any

import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.findings import Finding
from conceptkit.core.ratings import FILE_NAME, Answer, Output, Ratings
from conceptkit.core.runs import Run
from conceptkit.core.settings import Settings
from conceptkit.core.tables import write_csv
from conceptkit.evaluation.agreement import agreement_estimates
from conceptkit.evaluation.bootstrap import MACRO, Estimate, Scorer
from conceptkit.report.page import Page
from conceptkit.report.ratings import add_estimates
from conceptkit.workflows.job import Job
from conceptkit.workflows.scoring import write_metrics

EVERYONE = "all readers"
_HEADLINE = ("call_correct", "map_correct", "description_correct_at_3", "cints", "cigs", "bas", "likert_mean")
_AXES = ["call_rating", "map_rating", "description_rating", "top_3_rating"]
_RUBRIC = ["interpretation", "integration", "assignment"]


class RatingsSettings(Settings):
    #: A text encoder with which to compare spans by BERTScore.
    span_encoder: str | None = None


def find_ratings(sources: Sequence[Any]) -> list[Path]:
    """The ratings files among what `evaluate` was given. A run's folder, named alone, stands for its own."""
    paths = [Path(source) for source in sources if isinstance(source, str | Path)]
    if len(sources) == len(paths) == 1 and (paths[0] / FILE_NAME).is_file():
        return [paths[0] / FILE_NAME]
    files = [path for path in paths if path.suffix == Path(FILE_NAME).suffix]
    # `evaluate RUN RUN/ratings.sqlite` says the same.
    beside = {file.resolve().parent for file in files}
    if files and len(files) + sum(path.resolve() in beside for path in paths) < len(sources):
        raise InputError(f"{files[0]}: ratings are scored on their own. Name only ratings files.")
    return list({file.resolve(): file for file in files}.values())


@dataclass
class _Rated:
    """One output with all that was said of it."""

    output: Output
    answers: list[Answer]
    shown: dict[int, dict[str, Any]]
    scorer: Scorer
    page: Page

    def cases(self, rows: Sequence[tuple[Answer, dict[str, Any]]]) -> pd.DataFrame:
        """Each row with its reader, its item as `id`, and the item's patient."""
        return pd.DataFrame(
            {"reader": one.reader, "id": one.item, "patient": self.shown[one.item].get("patient", ""), **row}
            for one, row in rows
        )

    def add(self, title: str, estimates: list[Estimate], note: str = "") -> list[Estimate]:
        add_estimates(self.page, f"{self.scorer.dataset}: {title}", estimates, note)
        return estimates

    def by_reader(self, cases: pd.DataFrame, scorer: Scorer | None = None) -> list[Estimate]:
        scorer = scorer or self.scorer
        parts = {_named(reader): rows for reader, rows in cases.groupby("reader")}
        parts = {EVERYONE: cases} | (parts if len(parts) > 1 else {})
        return [one for name, rows in parts.items() for one in scorer.score(name, rows)]


def _named(reader: str) -> str:
    return f"reader {reader}"


def score_ratings(run: Run, job: Job, files: Sequence[Path], changes: dict[str, Any]) -> pd.DataFrame:
    """Each output is a data set of its own, so ratings of different outputs are never pooled."""
    settings, page = RatingsSettings().updated(changes), Page("Reader study")
    found: dict[str, _Rated] = {}
    for file in files:
        ratings = Ratings(file)
        run.note_input(str(file), file)
        for output in ratings.outputs():
            scorer = Scorer(
                f"{output.name} {output.kind} {output.id[:8]}", "people", replicates=job.replicates
            )
            rated = found.setdefault(output.id, _Rated(output, [], {}, scorer, page))
            answers = ratings.answers(output.id)
            if twice := {one[:2] for one in answers} & {one[:2] for one in rated.answers}:
                raise InputError(
                    f"{file}: reader {min(twice)[0]!r} rated the same case in an earlier file. Name one."
                )
            rated.answers += answers
            rated.shown |= ratings.shown(output.id)
    page.synthetic = run.record["synthetic"] = any(one.output.facts["synthetic"] for one in found.values())
    scorers = {"predictions": _predictions, "explanations": _explanations, "templates": _templates}
    estimates = []
    for rated in found.values():
        kind = rated.output.kind
        estimates += _findings(rated, settings) if kind == "findings" else scorers[kind](rated)
        done = sum(answer.done for answer in rated.answers)
        readers = len({answer.reader for answer in rated.answers})
        run.say(
            f"{rated.scorer.dataset}: readers {readers}, cases done {done}, begun {len(rated.answers) - done}."
        )
    if not estimates:
        raise InputError(f"{files[0]}: nothing is rated or confirmed yet. Do so in `conceptkit review`.")
    if page.synthetic:
        run.say("Synthetic data: these ratings say nothing about patients.")
    _write_answers(run, list(found.values()))
    page.write(run / "report.html")
    for one in estimates:
        if one.concept == MACRO and one.system == EVERYONE and one.metric in _HEADLINE:
            run.say(f"{one.metric} on {one.dataset}: {one}")
    return write_metrics(run, estimates, ["cohen_kappa"])


def _findings(rated: _Rated, settings: RatingsSettings) -> list[Estimate]:
    """Only confirmed reports count: in the others, an unchanged finding may not have been looked at."""
    readings: dict[str, dict[int, Any]] = {}
    for answer in rated.answers:
        if answer.done:
            readings.setdefault(_named(answer.reader), {})[answer.item] = answer.content

    def compare(sides: dict[str, dict[int, Any]]) -> list[Estimate]:
        if not (items := sorted(set.intersection(*map(set, sides.values())))):
            return []
        frames = {
            name: pd.DataFrame(
                [{"id": str(item), **finding} for item in items for finding in own[item]["findings"]],
                columns=list(Finding._fields),
            )
            for name, own in sides.items()
        }
        patients, concepts = [rated.shown[item]["patient"] for item in items], rated.output.facts["concepts"]
        return agreement_estimates(
            frames, list(map(str, items)), concepts, patients, rated.scorer, settings.span_encoder
        )

    pairs = [{"run": rated.shown, name: own} for name, own in readings.items()]
    pairs += map(dict, combinations(readings.items(), 2))
    estimates = [one for pair in pairs for one in compare(pair) if one.system != EVERYONE]
    if len(readings) > 1:
        estimates += [one for one in compare(readings) if one.system == EVERYONE]
    note = (
        "The least certain reports are the hardest. For a figure to publish, confirm the study sample alone."
    )
    return rated.add("agreement on statuses", estimates, note)


def _predictions(rated: _Rated) -> list[Estimate]:
    rows = []
    for answer in rated.answers:
        for concept, rating in answer.content["ratings"].items():
            texts = [rating.get(name, "") for name in ("text", "text_2", "text_3")]
            top_3 = texts[0] and ("correct" if "correct" in texts else "incorrect")
            ratings = [rating.get("label", ""), rating.get("map", ""), texts[0], top_3]
            flag = rated.shown[answer.item]["concepts"][concept].get("consistency", "")
            if any(ratings):
                rows.append(
                    (answer, {"concept": concept, "flagged": flag, **dict(zip(_AXES, ratings, strict=True))})
                )
    if (cases := rated.cases(rows)).empty:
        return []
    estimates = rated.add("share rated correct", rated.by_reader(cases))
    axes = cases.melt(["reader", "id", "patient", "concept", "flagged"], _AXES, "axis", "rating").query(
        "rating != ''"
    )
    axes = axes.assign(unit=axes["concept"], concept=axes["axis"].str.removesuffix("_rating"))
    flagged = axes[axes["flagged"] != ""]
    checked = flagged[["id", "patient", "concept"]].assign(correct=flagged["rating"] == "correct")
    by_flag = rated.scorer.score(EVERYONE, checked.assign(consistency=flagged["flagged"]))
    by_flag += replace(rated.scorer, replicates=0).score(EVERYONE, checked.assign(flag=flagged["flagged"]))
    estimates += rated.add("correctness by the model's consistency flag", _without_macro(by_flag))
    return estimates + rated.add("agreement", _agreement(axes, rated.scorer))


def _explanations(rated: _Rated) -> list[Estimate]:
    rows, units = [], []
    for answer in rated.answers:
        verdicts = answer.content["interpretation"]
        # The share is of all the concepts in the explanation, so it needs a verdict on each.
        is_whole = verdicts and len(verdicts) == len(rated.shown[answer.item]["readings"])
        scores = {name: answer.content[name] for name in _RUBRIC[1:] if answer.content[name] is not None}
        units += [(answer, {"concept": name, "unit": "", "rating": score}) for name, score in scores.items()]
        units += [
            (answer, {"concept": _RUBRIC[0], "unit": name, "rating": float(is_right)})
            for name, is_right in verdicts.items()
        ]
        if scores := scores | ({_RUBRIC[0]: fmean(verdicts.values())} if is_whole else {}):
            rows.append(
                (answer, {"concept": "explanation", **dict.fromkeys(_RUBRIC, float("nan")), **scores})
            )
    if not rows:
        return []
    estimates = [one for one in rated.by_reader(rated.cases(rows)) if one.concept == MACRO]
    return rated.add("rubric", estimates) + rated.add(
        "agreement", _agreement(rated.cases(units), rated.scorer)
    )


def _templates(rated: _Rated) -> list[Estimate]:
    questions = rated.output.facts["questions"]
    cases = rated.cases(
        [
            (
                answer,
                {
                    "unit": id,
                    "likert": level,
                    "negatively_worded": questions[id]["reversed"],
                    "concept": questions[id]["dimension"],
                },
            )
            for answer in rated.answers
            for id, level in answer.content["ratings"].items()
        ]
    )
    if cases.empty:
        return []
    # One template and a few readers leave nothing to resample.
    scorer = replace(rated.scorer, replicates=0)
    per_item = rated.by_reader(cases.assign(concept=cases["concept"] + "." + cases["unit"]), scorer)
    scored = cases["likert"].mask(cases["negatively_worded"], 6 - cases["likert"])
    levels = cases.assign(concept="all items", rating=scored)
    note = "From 1 to 5, higher is better; negative statements are scored in reverse."
    return [
        *rated.add("dimensions", rated.by_reader(cases, scorer), note),
        *rated.add("items", _without_macro(per_item), note),
        *rated.add("agreement", _agreement(levels, scorer, is_scale=True)),
    ]


def _agreement(ratings: pd.DataFrame, scorer: Scorer, *, is_scale: bool = False) -> list[Estimate]:
    """Per `concept`: each pair of readers on what both rated, and all readers on what all rated."""
    wide = ratings.pivot(index=["concept", "id", "patient", "unit"], columns="reader", values="rating")
    estimates = []
    for pair in combinations(wide.columns, 2):
        both = wide[list(pair)].dropna().set_axis(["first", "second"], axis=1).reset_index()
        if is_scale:
            both = both.assign(first_level=both["first"], second_level=both["second"])
        metrics = ["cohen_kappa", "quadratic_kappa"] if is_scale else ["cohen_kappa"]
        estimates += scorer.score(" vs ".join(map(_named, pair)), both, metrics)
    if len(wide.columns) > 1:
        shared = wide.dropna()
        cases = shared.index.to_frame(index=False).assign(
            ratings=list(shared.itertuples(index=False, name=None))
        )
        estimates += scorer.score(EVERYONE, cases, ["krippendorff_alpha", "gwet_ac1"])
    return _without_macro(estimates)


def _without_macro(estimates: list[Estimate]) -> list[Estimate]:
    return [one for one in estimates if one.concept != MACRO]


def _write_answers(run: Run, found: Sequence[_Rated]) -> None:
    """`answers.csv`: every rating, comment and proposed description, one a row."""
    rows = [
        (rated.scorer.dataset, answer.reader, rated.shown[answer.item]["id"], answer.done, question, value)
        for rated in found
        if rated.output.kind != "findings"
        for answer in rated.answers
        for question, value in _flattened(answer.content)
    ]
    if rows:
        write_csv(
            pd.DataFrame(rows, columns=["dataset", "reader", "id", "done", "question", "answer"]),
            run / "answers.csv",
        )


def _flattened(content: dict[str, Any], above: str = "") -> list[tuple[str, Any]]:
    pairs = []
    for key, value in content.items():
        if isinstance(value, dict):
            pairs += _flattened(value, f"{above}{key}.")
        elif value not in (None, "", []):
            pairs.append((f"{above}{key}", value))
    return pairs
