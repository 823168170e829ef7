"""Sections about discovered concepts: how well images show each, and how they compare with written ones."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from conceptkit.core.schema.concepts import Concept
from conceptkit.evaluation.bootstrap import MACRO, Estimate
from conceptkit.evaluation.metrics.classification import SEEN_AUROC
from conceptkit.report.page import Page

#: One or two lucky cases would otherwise put a concept first.
MIN_POSITIVES_TO_RANK = 5
_NAMED_IN_SUMMARY = 5
_DIAGNOSIS_METRICS = {"auroc": "AUROC", "accuracy": "Accuracy"}


class Ranked(NamedTuple):
    """A discovered concept, with its counts and how well images show it."""

    concept: Concept
    groups: tuple[str, ...]
    #: How many training patients, and how many test examinations, have it.
    trained: int
    tested: int
    #: None for a concept that could not be trained.
    auroc: Estimate | None
    #: A commoner concept that most of its training cases have too, or "".
    companion: str

    @property
    def score(self) -> float | None:
        return self.auroc.value if self.auroc else None

    @property
    def is_seen(self) -> bool:
        return (self.score or 0) >= SEEN_AUROC


class Match(NamedTuple):
    """A written schema's concept, and the discovered ones that stood in for it."""

    concept: str
    found: list[str]
    discovered: Estimate
    written: Estimate
    difference: Estimate


def add_ranking(page: Page, concepts: Sequence[Ranked], folds: int = 1) -> str:
    """The concepts, those best seen first. Returns a line for the summary."""
    ranked = [one for one in concepts if one.tested >= MIN_POSITIVES_TO_RANK and one.score is not None]
    ranked.sort(key=lambda one: -(one.score or 0))
    seen = [one for one in ranked if one.is_seen]
    note = (
        "AUROC of the model's answer from the image alone, against labels read from the test patients' reports, "
        f"with 95% intervals from resampling patients. The line marks {SEEN_AUROC}; 0.5 is chance. An organ "
        "counts where it is abnormal. A high value "
        "can also come from something that accompanies the finding, so look at the maps in cases.html. "
        "A concept that mostly comes with another may be a second name for it, to merge in schema.yaml."
    )
    if folds > 1:
        note += " Each fold induced its own schema, and test cases are pooled by the concept's name."
    if ranked:
        page.section("ranking", "Ranked by how well images show them", note, rows=ranked, seen=SEEN_AUROC)
    if others := [one for one in concepts if one not in ranked]:
        frame = pd.DataFrame(
            [(one.concept.label, one.trained, one.tested) for one in others],
            columns=["concept", "training patients with it", "test cases with it"],
        )
        why = f"Fewer than {MIN_POSITIVES_TO_RANK} test cases have it, or all do. More folds test more patients."
        page.table("Not ranked", frame, why)
    best = ", ".join(f"{one.concept.name} {one.score:.2f}" for one in seen[:_NAMED_IN_SUMMARY])
    return (
        f"{len(concepts)} concepts in schema.yaml, {len(ranked)} with enough test cases to rank, "
        f"{len(seen)} with AUROC {SEEN_AUROC} or more{best and ': '}{best}."
    )


def add_comparison(
    page: Page, name: str, matches: Sequence[Match], further: Sequence[Ranked], count: Sequence[Estimate]
) -> list[str]:
    """`name` is the written schema's. Returns lines for the summary."""
    rows = [
        (one.concept, ", ".join(one.found), *map(str, (one.discovered, one.written, one.difference)))
        for one in matches
    ]
    frame = pd.DataFrame(rows, columns=["concept", "stood in for by", "discovered", name, "difference"])
    [macro] = (one for one in matches if one.concept == MACRO)
    seen = [one.concept.name for one in further if one.is_seen]
    interval = "".join(f" ({one.low:.0f} to {one.high:.0f})" for one in count if one.low is not None)
    listed = f": {', '.join(seen)}" if seen else ""
    lines = [
        f"Macro AUROC on the {len(matches) - 1} labelled concepts: discovered {macro.discovered}, "
        f"{name} {macro.written}, difference {macro.difference}.",
        f"{len(seen)}{interval} further concepts reach AUROC {SEEN_AUROC} against their reports{listed}.",
    ]
    note = (
        "AUROC against the table's own labels, on the same test patients. Each stand-in is the discovered "
        f"concept that agrees best with those labels on the training patients. {lines[1]}"
    )
    page.table(f"Against a model trained with {name}", frame.replace("_", " ", regex=True), note)
    return lines


def add_diagnosis(page: Page, system: str, estimates: Sequence[Estimate], *, is_derived: bool) -> str:
    """MedCBR's `estimates` of the diagnosis. Returns a line for the summary."""
    facts = {
        _DIAGNOSIS_METRICS[one.metric]: str(one)
        for one in estimates
        if one.system == system and one.metric in _DIAGNOSIS_METRICS and not one.subgroup
    }
    guideline = (
        "Its guideline was derived from the training data, not written by clinicians."
        if is_derived
        else "It explains by a written guideline."
    )
    note = f"MedCBR, trained on these concepts. {guideline} See medcbr/report.html."
    page.section("facts", "The diagnosis", note, facts=facts)
    scores = "; ".join(f"{name} {value}" for name, value in facts.items()) or "no test case has a label"
    return f"The diagnosis, by the model in medcbr/: {scores}. {guideline}"


def add_next_steps(page: Page, *, has_diagnosis: bool) -> None:
    """A table of where to look and what to run after a discovery."""
    steps = {
        "Rename, merge or drop concepts": "edit schema.yaml, and run the same command again",
        "See the fields that were not kept": "induce/report.html",
        "Check the labels in their reports": "structure/cases.html",
        "See curves, calibration and retrieval": "radprism/report.html",
        "Explain new images": "conceptkit predict DIR IMAGES --explain",
    }
    if has_diagnosis:
        steps["Diagnose new images"] = "conceptkit predict DIR/medcbr IMAGES --explain"
    page.table("What next", pd.DataFrame(steps.items(), columns=["to", "in this run's folder, DIR"]))
