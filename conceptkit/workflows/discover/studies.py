"""A discovery per fold, and the first one's files at the top of the run folder."""

import json
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.resources import locate
from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.runs.run import Run
from conceptkit.core.schema.labels import table_labels
from conceptkit.core.schema.mrrt_export import write_mrrt
from conceptkit.core.settings import read_yaml
from conceptkit.core.splits import Split, make_splits
from conceptkit.evaluation.bootstrap import Estimate
from conceptkit.evaluation.decisions import DecisionRule
from conceptkit.explain.records import DIAGNOSIS
from conceptkit.explain.sources import GUIDELINES
from conceptkit.medcbr.data.tables import order_classes, read_labels
from conceptkit.radprism.model import RadPRISMModel
from conceptkit.report.concepts import add_concept_table
from conceptkit.report.page import Page
from conceptkit.study.scoring import write_metrics
from conceptkit.study.study import Study
from conceptkit.workflows.discover import pages as sections
from conceptkit.workflows.discover.discovery import Discovery
from conceptkit.workflows.discover.results import Comparison, Fold, count_seen, ranking, report_cases
from conceptkit.workflows.discover.settings import DiscoverSettings, System
from conceptkit.workflows.discover.stages import home, note_written

_FROM_READING = ("findings.csv", "labels.csv")
_FROM_TRAINING = ("model", "bank", "index", "splits.csv", "predictions.csv", "examinations.csv", "cases.html")


def run(study: Study, systems: Mapping[str, DiscoverSettings], seeds: Sequence[int]) -> RadPRISMModel:
    """The study's schema, if it has one, is only compared with: no discovery sees it."""
    if len(systems) > 1 or len(seeds) > 1:
        raise InputError("A folder holds one discovery. Give each system and seed an --out of its own.")
    [settings] = systems.values()
    job = study.job = study.job.updated({"seed": seeds[0]})
    study.run.record["seeds"] = list(seeds)
    astar, radprism = System.of("astar", job, settings.astar), System.of("radprism", job, settings.radprism)
    medcbr = None if settings.medcbr is None else System.of("medcbr", job, settings.medcbr)
    diagnoses = _diagnoses(study, medcbr)
    files = _files_of_medcbr(study, medcbr)
    written_labels = _written_labels(study)

    folds, diagnosis_run = [], None
    for number, split in enumerate(_splits(study, diagnoses), start=1):
        folder = home(study.run) / ("." if number == 1 else f"folds/{number}")
        discovery = Discovery(study, folder, split)
        reading = discovery.read(discovery.schema(astar, settings.min_positives))
        model, reference = discovery.train(radprism, reading), None
        if number == 1 and medcbr and diagnoses is not None:
            if (findings := discovery.without_restatements(reading, diagnoses)).schema.visible:
                diagnosis_run = discovery.train(medcbr, findings, files=files)
            else:
                study.run.say("No other concept was found, so no diagnosis is learnt.")
        if study.given_schema:
            written = discovery.read(study.given_schema, "reference/structure")
            reference = discovery.train(radprism, written, "reference/radprism")
        folds.append(Fold(reading, discovery.stages.ids("train"), model, reference))

    rules = RadPRISMModel.load(ModelFolder.open(folds[0].model / "model"), study.towers).rules
    with study.run.stage("Scoring"):
        page, estimates = _score(study, folds, radprism.name, rules, written_labels)
    with study.run.stage("Writing results"):
        if medcbr and diagnosis_run:
            estimates += _diagnosis(study.run, page, medcbr.name, diagnosis_run)
        sections.add_next_steps(page, has_diagnosis=diagnosis_run is not None)
        page.write_report(study.run)
        write_metrics(study.run, estimates, ())
        _copy_up(study.run, folds[0])
        study.note_llm_usage()
    return RadPRISMModel.load(ModelFolder.open(study.run / "model"), study.towers)


def _diagnoses(study: Study, medcbr: System | None) -> pd.Series | None:
    """By id, the labels that MedCBR is to learn. Unusable ones are refused before the slow steps."""
    table = study.dataset.table
    if medcbr is None:
        return None
    if "label" not in table or (labels := read_labels(table, study.dataset.columns.ids(table))).empty:
        if medcbr.settings.guideline:
            raise InputError(
                f"{table.name}: a guideline explains a diagnosis. Give them in a column 'label'."
            )
        return None
    try:
        order_classes(labels, None, medcbr.settings.positive)
    except InputError as error:
        raise InputError(f"{table.name}: {error} To learn no diagnosis, pass --set medcbr=null.") from None
    return labels


def _files_of_medcbr(study: Study, medcbr: System | None) -> tuple[Path, ...]:
    table, guideline = study.dataset.table, medcbr and medcbr.settings.guideline
    masks = map(Path, filter(None, table.paths("mask"))) if "mask" in table else ()
    return (*masks, locate(guideline, GUIDELINES)) if guideline and guideline != "derived" else (*masks,)


def _written_labels(study: Study) -> pd.DataFrame | None:
    if study.given_schema is None:
        return None
    table, names = study.dataset.table, [leaf.name for leaf in study.given_schema.visible]
    labels = table_labels(table, study.dataset.columns.ids(table), names)
    if not (labels == 1).any(axis=None):
        raise InputError(
            f"{table.name}: no labels to compare with schema {study.given_schema.name!r} on. Add a column of "
            "1 and 0 for some of its concepts, or take `schema` out of the experiment."
        )
    return labels


def _splits(study: Study, diagnoses: pd.Series | None) -> list[Split]:
    study.require_training_columns()
    written = [report.id for report in study.reports if report.text]
    study.run.skip(
        [report.id for report in study.reports if not report.text], "examinations without report text"
    )
    archive = study.archive.subset(study.archive.images["id"].isin(written))
    if not len(archive):
        raise InputError(
            f"{archive.table.name}: no examination has both an image and a report. Check the ids."
        )
    strata = None if diagnoses is None else diagnoses.reindex(archive.images["id"], fill_value="").tolist()
    splits = make_splits(archive, study.job.split, study.job.seed, strata)
    if not len(splits[0].test):
        raise InputError(
            f"{archive.table.name}: concepts are ranked on test patients, and there are none. "
            "Mark some as test, or raise split.test."
        )
    return splits


def _score(
    study: Study,
    folds: Sequence[Fold],
    system: str,
    rules: Mapping[str, DecisionRule],
    written_labels: pd.DataFrame | None,
) -> tuple[Page, list[Estimate]]:
    run, seed, cases = study.run, study.job.seed, report_cases(study, folds)
    scorer = study.scorer("reports", seed)
    if written_labels is not None:
        scorer = replace(scorer, dataset=f"{scorer.dataset}-reports")
    estimates = scorer.score(system, cases)
    ranked = ranking(study, folds[0], cases, estimates)
    page = study.page("Discovered concepts")
    patients = study.archive.images.set_index("id")["patient"]
    facts = {
        "Images": len(study.archive),
        "Training patients" + (", first fold" if len(folds) > 1 else ""): patients[
            patients.index.isin(folds[0].training)
        ].nunique(),
        "Test patients": cases["patient"].nunique(),
        "Concepts": len(ranked),
    }
    page.facts(facts | ({"Folds": len(folds)} if len(folds) > 1 else {}))
    add_concept_table(page, estimates, cases, rules)
    run.say(sections.add_ranking(page, ranked, len(folds)))
    if written_labels is None:
        return page, estimates

    comparison = Comparison(study, folds, written_labels)
    compared = comparison.estimates(system, f"{system}-{study.schema.name}", study.scorer(seed=seed))
    further = comparison.further(ranked)
    count = count_seen(system, further, cases, scorer)
    run.record["matched"] = comparison.chosen
    for line in sections.add_comparison(
        page, study.schema.name, comparison.matches(compared), further, count
    ):
        run.say(line)
    return page, [*compared, *estimates, *count]


def _diagnosis(run: Run, page: Page, system: str, folder: Path) -> list[Estimate]:
    """MedCBR's estimates of the diagnosis. Those of its concepts stay in its own folder."""
    estimates = map(Estimate.model_validate, json.loads((folder / "metrics.json").read_bytes()))
    own = [one for one in estimates if one.concept == DIAGNOSIS]
    origin = read_yaml(folder / "model/guideline.yaml").get("origin")
    run.say(sections.add_diagnosis(page, system, own, is_derived=origin == "derived"))
    return own


def _copy_up(run: Run, fold: Fold) -> None:
    for folder, names in ((fold.reading.folder, _FROM_READING), (fold.model, _FROM_TRAINING)):
        for source in (folder / name for name in names if (folder / name).exists()):
            (shutil.copytree if source.is_dir() else shutil.copy)(source, run / source.name)
    # An edit that needed no new training still belongs to the model, which reads reports in `evaluate`.
    fold.reading.schema.save(run / "model/schema.yaml")
    write_mrrt(fold.reading.schema, run / "template.html")
    note_written(run)
