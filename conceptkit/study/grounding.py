"""Scoring where a model points against boxes or masks."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from conceptkit.core.errors import InputError, suggest
from conceptkit.core.regions import read_regions
from conceptkit.evaluation.bootstrap import Estimate
from conceptkit.evaluation.metrics.grounding import grounding_cases
from conceptkit.report.metrics import add_concept_plot, add_metric_table
from conceptkit.report.page import Page
from conceptkit.structuring.mapping import Mapping
from conceptkit.study.scoring import examinations, score_systems
from conceptkit.study.study import Study

METRICS = ("pointing_game", "dice", "iou")


def regions_of(study: Study, concepts: Sequence[str], mapping: Mapping | None = None) -> pd.DataFrame | None:
    """The study's regions, with their image as `path` and the model's own concept as `source`."""
    if study.dataset.regions is None:
        return None
    regions = read_regions(study.dataset.regions).rename(columns={"image": "path"})
    sources = mapping.one_to_one if mapping else {name: name for name in concepts}
    regions["source"] = regions["concept"].map(sources)
    known = regions["source"].isin(concepts)
    if not known.any():
        name = regions["concept"].iloc[0]
        raise InputError(
            f"{study.dataset.table.name}: {name!r} is not a predicted concept. {suggest(name, sources)} "
            "For another vocabulary, pass --mapping."
        )
    study.run.skip(
        (regions["path"] + ": " + regions["concept"])[~known], "regions of concepts that are not predicted"
    )
    return regions[known]


def score_grounding(
    study: Study, system: str, regions: pd.DataFrame, located: pd.DataFrame, seed: int | None = None
) -> list[Estimate]:
    """`located` holds `path`, `concept`, `x`, `y`, and perhaps `map` and `size`. What it lacks is a miss."""
    found = located.rename(columns={"concept": "source"}).drop_duplicates(["path", "source"])
    wanted = ["path", "source", "x", "y", "map", "size"]
    rows = regions.merge(found.filter(wanted), how="left", on=["path", "source"])
    # Sizes come from the files, so that the fixed point is not blamed for an image that only the model lacks.
    sizes = study.archive.images[["path", "width", "height"]].drop_duplicates("path")
    rows = rows.merge(sizes, how="left", on="path")
    table = study.dataset.table
    id_of_path = dict(zip(table.paths("image"), study.dataset.columns.ids(table), strict=True))
    subgroups = examinations(study).drop(columns="patient")
    rows = rows.assign(id=rows["path"].map(id_of_path).fillna(rows["path"])).join(subgroups, on="id")
    rows[subgroups.columns] = rows[subgroups.columns].fillna("")
    cases = grounding_cases(system, rows)
    compared = [(system, baseline) for baseline in cases if baseline != system]
    return score_systems(cases, replace(study.scorer(), seed=seed), compared, ["pointing_game"])


def add_grounding(page: Page, estimates: Sequence[Estimate]) -> None:
    """Add the table of how well maps point at findings."""
    note = "Shuffled maps and the fixed point show what a concept's usual place alone achieves."
    add_metric_table(page, "Grounding", estimates, METRICS, note)
    add_concept_plot(page, "Grounding per concept", estimates, "pointing_game")
