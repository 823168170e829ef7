"""`conceptkit evaluate` on the review app's ratings."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.runs.ratings import FILE_NAME, Ratings
from conceptkit.core.runs.run import Run
from conceptkit.core.settings import Settings
from conceptkit.core.tables import write_csv
from conceptkit.evaluation.bootstrap import MACRO, Estimate, Scorer
from conceptkit.evaluation.reader_studies import EVERYONE, RUBRIC_SCORES, ReaderStudy
from conceptkit.report.page import Page
from conceptkit.report.ratings import add_estimates
from conceptkit.study.job import Job
from conceptkit.study.scoring import write_metrics

_HEADLINE = (
    "call_correct",
    "map_correct",
    "description_correct_at_3",
    "model_right",
    *RUBRIC_SCORES,
    "likert_mean",
)
_ANSWER_COLUMNS = ["dataset", "reader", "id", "done", "question", "answer"]


class RatingsSettings(Settings):
    """What `--set` can change when ratings are scored."""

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


def score_ratings(run: Run, job: Job, files: Sequence[Path], changes: dict[str, Any]) -> pd.DataFrame:
    """Each output is a data set of its own, so ratings of different outputs are never pooled."""
    studies = _read_studies(files, job, RatingsSettings().updated(changes))
    for file in files:
        run.note_input(str(file), file)
    synthetic = run.record["synthetic"] = any(study.output.facts["synthetic"] for study in studies)
    if synthetic:
        run.say("Synthetic data: these ratings say nothing about patients.")
    page = Page("Reader study", synthetic=synthetic)
    estimates: list[Estimate] = []
    for study in studies:
        name, answers = study.scorer.dataset, study.answers
        readers, done = len({answer.reader for answer in answers}), sum(answer.done for answer in answers)
        run.say(f"{name}: readers {readers}, cases done {done:,}, only begun {len(answers) - done:,}.")
        for result in study.results():
            add_estimates(page, f"{name}: {result.title}", result.estimates, result.note)
            estimates += result.estimates
    if not estimates:
        raise InputError(f"{files[0]}: nothing is rated or confirmed yet. Do so in `conceptkit review`.")
    for one in estimates:
        if (one.concept, one.system) == (MACRO, EVERYONE) and one.metric in _HEADLINE:
            meaning = f" ({RUBRIC_SCORES[one.metric]})" if one.metric in RUBRIC_SCORES else ""
            run.say(f"{one.metric} on {one.dataset}: {one}, n = {one.n:,}{meaning}")
    if rows := [row for study in studies if study.output.kind != "findings" for row in _answer_rows(study)]:
        write_csv(pd.DataFrame(rows, columns=_ANSWER_COLUMNS), run / "answers.csv")
    page.write_report(run)
    return write_metrics(run, estimates, ["cohen_kappa"])


def _read_studies(files: Sequence[Path], job: Job, settings: RatingsSettings) -> list[ReaderStudy]:
    studies: dict[str, ReaderStudy] = {}
    for file in files:
        ratings = Ratings(file)
        for output in ratings.outputs():
            scorer = Scorer(f"{output.name} {output.kind} {output.id[:8]}", "people", None, job.replicates)
            study = studies.setdefault(output.id, ReaderStudy(output, [], {}, scorer, settings.span_encoder))
            answers = ratings.answers(output.id)
            earlier = {(answer.reader, answer.item) for answer in study.answers}
            if twice := [answer.reader for answer in answers if (answer.reader, answer.item) in earlier]:
                raise InputError(
                    f"{file}: reader {twice[0]!r} rated the same case in an earlier file. Name only one of them."
                )
            study.answers += answers
            study.shown |= ratings.shown(output.id)
    return list(studies.values())


def _answer_rows(study: ReaderStudy) -> Iterator[tuple[object, ...]]:
    """Every rating, comment and proposed description."""
    for answer in study.answers:
        case = study.scorer.dataset, answer.reader, study.shown[answer.item]["id"], answer.done
        for stated in pd.json_normalize(answer.content).to_dict("records"):
            yield from ((*case, key, value) for key, value in stated.items() if value not in (None, "", []))
