"""Scoring what readers and other tools wrote: findings and predictions."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.findings import POSITIVE, status_table
from conceptkit.core.labels import yes_or_no
from conceptkit.core.runs import Run
from conceptkit.core.schema import Schema
from conceptkit.core.settings import Settings
from conceptkit.core.tables import Table, TableLike, read_table
from conceptkit.evaluation.agreement import agreement_estimates
from conceptkit.evaluation.bootstrap import Estimate, Scorer
from conceptkit.report.metrics import add_concept_plot, add_curves, add_metric_table
from conceptkit.report.page import Page
from conceptkit.structuring.mapping import Mapping
from conceptkit.workflows import scoring
from conceptkit.workflows.grounding import add_grounding, regions_of, score_grounding
from conceptkit.workflows.job import Job
from conceptkit.workflows.study import Study, read_earlier_findings

_AGREEMENT = ("macro_f1", "cohen_kappa", "span_bertscore", "krippendorff_alpha", "gwet_ac1")


class FileSettings(Settings):
    #: The table uses this other vocabulary.
    mapping: str | None = None
    #: A text encoder with which to compare readers' spans by BERTScore.
    span_encoder: str | None = None


def holds_findings(source: TableLike) -> bool:
    if isinstance(source, str | Path):
        if Path(source).is_dir():
            return (Path(source) / "findings.csv").is_file()
        if Path(source).suffix.lower() == ".json":
            return False
    table = read_table(source)
    return "concept" in table and "status" in table and "probability" not in table


def compare_readers(
    run: Run, job: Job, sources: Sequence[TableLike], schema: Schema | None, settings: FileSettings
) -> pd.DataFrame:
    """Agreement on the reports that every reader read. Findings name no patients, so reports are resampled."""
    readings = [read_earlier_findings(source, schema) for source in sources]
    findings = dict(zip(_names(sources), (frame for frame, _ in readings), strict=True))
    mentioned = [set(frame["id"]) for frame in findings.values()]
    # A file without its `labels.csv` does not say which reports had no findings; those it names are certain.
    read = [named.union(ids or ()) for named, (_, ids) in zip(mentioned, readings, strict=True)]
    ids = sorted(set.intersection(*read))
    if not ids:
        raise InputError(
            f"{', '.join(findings)}: these findings have no id in common. Read the same reports."
        )
    if left_out := len(set.union(*read)) - len(ids):
        run.say(f"Skipped {left_out:,}: reports that not every reader has.")
    for name, frame in findings.items():
        run.note_input(name, read_table(frame))
    named = pd.concat(findings.values())["concept"].unique().tolist()
    concepts = [leaf.name for leaf in schema.leaves] if schema else named
    scorer = Scorer("findings", "reports", replicates=job.replicates)
    estimates = agreement_estimates(findings, ids, concepts, ids, scorer, settings.span_encoder)
    page = Page("Agreement between readers")
    add_metric_table(page, "Agreement", estimates, _AGREEMENT)
    add_concept_plot(page, "Agreement per concept", estimates, "cohen_kappa")
    page.write(run / "report.html")
    return scoring.write_metrics(run, estimates, _AGREEMENT)


def score_files(study: Study, sources: Sequence[TableLike], settings: FileSettings) -> pd.DataFrame:
    """Findings or predictions against the study's labels, reports or regions; several are compared in pairs."""
    systems = {
        name: _predictions(study, source) for name, source in zip(_names(sources), sources, strict=True)
    }
    mapping = Mapping.load(settings.mapping, study.given_schema) if settings.mapping else None
    page = study.page("Evaluation")
    estimates: list[Estimate] = []
    if study.dataset.regions is not None:
        for system, predictions in systems.items():
            estimates += _score_peaks(study, system, predictions, mapping)
        add_grounding(page, estimates)
    else:
        if mapping:
            systems = {name: _mapped(frame, mapping) for name, frame in systems.items()}
        concepts = pd.concat(systems.values())["concept"].unique().tolist()
        examined = scoring.examinations(study)
        for position, truth in enumerate(scoring.required_truths(study, concepts)):
            cases = {
                name: scoring.classification_cases(frame, truth.labels, examined)
                for name, frame in systems.items()
            }
            for name, frame in cases.items():
                if frame.empty:
                    raise InputError(
                        f"{name}: none of its ids has a label in {study.dataset.table.name}. Check --id-column."
                    )
                if position == 0:
                    missing = truth.labels.notna().any(axis=1).sum() - frame["id"].nunique()
                    study.skip(int(missing), f"labelled examinations that {name} lacks")
                    add_curves(page, name, frame)
            estimates += scoring.score_systems(cases, truth.scorer, combinations(cases, 2))
        add_metric_table(page, "Classification", estimates, scoring.CLASSIFICATION)
        ranked = any(estimate.metric == "auroc" for estimate in estimates)
        add_concept_plot(page, "Per concept", estimates, "auroc" if ranked else "f1")
        page.sections.sort(key=lambda section: section["template"] != "table")
    page.write(study.run / "report.html")
    return scoring.write_metrics(study.run, estimates, ["auroc", "f1", "pointing_game"])


def _names(sources: Sequence[TableLike]) -> list[str]:
    """The shortest names that tell the sources apart."""
    paths = [Path(source) if isinstance(source, str | Path) else Path("table") for source in sources]
    for names in ([path.stem for path in paths], [path.resolve().parent.name for path in paths]):
        if len(set(names)) == len(names):
            return names
    return [f"{path.stem}-{number}" for number, path in enumerate(paths, start=1)]


def _predictions(study: Study, source: TableLike) -> pd.DataFrame:
    """`id`, `concept`, and whichever of `probability`, `present`, `image`, `x` and `y` the source gives."""
    if holds_findings(source):
        return _decisions_of_reader(study, source)
    is_run = isinstance(source, str | Path) and Path(source).is_dir()
    table = read_table(Path(source) / "predictions.csv" if is_run else source).unescaped()  # type: ignore[arg-type]
    study.run.note_input(table.name, table)
    frame = pd.DataFrame(
        {"id": table.filled("id" if "id" in table else "image"), "concept": table.filled("concept")}
    )
    if "probability" in table or not ("present" in table or "x" in table):
        frame["probability"] = table.numbers("probability")
        table.refuse(
            ~frame["probability"].between(0, 1), "probability", "is not between 0 and 1. Correct it."
        )
    if "present" in table and (table.cells("present") != "").any():
        frame["present"] = yes_or_no(table, "present") == 1
    if "image" in table:
        frame["image"] = table.cells("image")
    return frame.assign(**{axis: table.numbers(axis) for axis in "xy" if axis in table})


def _decisions_of_reader(study: Study, source: TableLike) -> pd.DataFrame:
    findings, read = read_earlier_findings(source, study.given_schema)
    study.run.note_input("findings", read_table(findings))
    ids = scoring.examinations(study).index
    if not findings["id"].isin(ids).any():
        raise InputError(f"{study.dataset.table.name}: none of the findings' ids is here. Check --id-column.")
    known = study.given_schema.leaves if study.given_schema else ()
    concepts = list(dict.fromkeys([*(leaf.name for leaf in known), *findings["concept"]]))
    statuses = status_table(findings, list(ids if read is None else read), concepts)
    return (
        statuses.isin(POSITIVE)
        .rename_axis(index="id", columns="concept")
        .stack()
        .rename("present")
        .reset_index()
    )


def _mapped(predictions: pd.DataFrame, mapping: Mapping) -> pd.DataFrame:
    if "probability" in predictions:
        return mapping.scores(predictions)
    return mapping.scores(predictions.assign(probability=predictions["present"])).drop(columns="probability")


def _score_peaks(
    study: Study, system: str, predictions: pd.DataFrame, mapping: Mapping | None
) -> list[Estimate]:
    table = Table(predictions, system)
    for column in ("image", "x", "y"):
        table.header(column)
    regions = regions_of(study, predictions["concept"].unique().tolist(), mapping)
    assert regions is not None
    images = study.archive.images
    # The two files were written in different folders, so an image is known by the end of its path.
    written = predictions["image"].str.replace("\\", "/")
    for depth in range(1, 9):
        ends, predicted = (
            paths.str.split("/").str[-depth:].str.join("/") for paths in (images["path"], written)
        )
        if ends.is_unique:
            break
    peaks = predictions[["concept", "x", "y"]].assign(end=predicted)
    located = images[["path"]].assign(end=ends).merge(peaks, on="end")
    if located.empty:
        raise InputError(
            f"{system}: none of its images is in {study.dataset.table.name}. Predict those images."
        )
    return score_grounding(study, system, regions, located)
