"""What a study gives ASTAR: training and test reports, templates to compare with, and a second corpus."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from conceptkit.astar.corpus.holdout import held_out
from conceptkit.core.errors import InputError
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.splits import PART_NAMES
from conceptkit.datasets.catalog import dataset_names, load_dataset
from conceptkit.study.scoring import examinations
from conceptkit.study.study import Study


def split_reports(study: Study, seed: int) -> tuple[list[Report], list[Report]]:
    """By the table's `split` column, or else by patient."""
    table, patients = study.dataset.table, examinations(study)["patient"]
    if "split" in table:
        parts = table.cells("split").str.lower().map(PART_NAMES)
        table.refuse(parts.isna(), "split", "is not a part. Write train, validation or test.")
        tested = set(patients[study.dataset.columns.ids(table)[parts == "test"]])
    else:
        tested = held_out(patients, study.job.split.test, seed)
    if not tested:
        raise InputError(f"{table.name}: no report is held out. Mark some as test, or raise split.test.")
    is_tested = patients.isin(tested).to_dict()
    train = [report for report in study.reports if not is_tested[report.id]]
    return train, [report for report in study.reports if is_tested[report.id]]


def load_baselines(study: Study, names: Sequence[str]) -> dict[str, Schema]:
    """The templates to compare with, by name. A pattern may match several files."""
    found = {}
    for name in names:
        if not Path(name).suffix:
            found[name] = study.job.schema_for(name)
            continue
        places = (Path(name), (study.dataset.table.folder or Path()) / name)
        files = next(filter(None, (sorted(place.parent.glob(place.name)) for place in places)), [])
        found |= {path.stem: study.job.schema_for(path) for path in files}
        if not files:
            study.run.warn(f"Not run: the comparison with {name}, since no such file is beside the data.")
    return found


def other_study(study: Study, source: str | None) -> Study | None:
    """The second corpus. It shares the study's run folder, but leaves the run's record as it is."""
    if source is None:
        return None
    if source in dataset_names():
        dataset = load_dataset(source)
    else:
        table = study.dataset.columns.read(source)
        dataset = replace(study.dataset, name=Path(source).stem, table=table, left_out={})
    if dataset.name == study.dataset.name:
        dataset = replace(dataset, name=f"{dataset.name}-other")
    study.run.note_input("other corpus", dataset.table)
    other = copy.copy(study)
    other.dataset, other.job = dataset, study.job.updated({"by": []})
    vars(other).pop("reports", None)
    return other
