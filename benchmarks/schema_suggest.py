"""How near `schema suggest` brings a schema of bare names to `chest_xray`, on reports it did not learn from."""

import time
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import Any

import pandas as pd

from benchmarks._shared import chest
from benchmarks._size import Size
from conceptkit.core.reports import Report, read_reports
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.schema.findings import findings_frame
from conceptkit.core.schema.labels import report_labels, table_labels
from conceptkit.structuring.rule_reader import RuleReader
from conceptkit.structuring.suggestions import Reference, propose
from conceptkit.structuring.suggestions.proposal import sample


def _read(schema: Schema, reports: Sequence[Report]) -> pd.DataFrame:
    return findings_frame(RuleReader(schema).read(reports).findings)


def _macro_f1(schema: Schema, reports: Sequence[Report], truth: pd.DataFrame) -> float:
    ids = [report.id for report in reports]
    truth = truth.loc[ids]
    labels = report_labels(_read(schema, reports), ids, [schema[name] for name in truth]).where(truth.notna())
    return float((2 * (labels * truth).sum() / (labels.sum() + truth.sum())).mean())


def run(data: Path | None, size: Size) -> dict[str, Any]:
    dataset, written = chest(data, size), Schema.load("chest_xray")
    reports = read_reports(dataset.table, dataset.columns)
    truth = table_labels(
        dataset.table,
        dataset.columns.ids(dataset.table),
        [one.name for one in written.leaves if not one.has_value],
    )
    bare = Schema(name="names", concepts=[Concept(name=name) for name in truth])
    count = min(size.pick(6, 300, 300), len(reports) // 2)
    figures: dict[str, list[float]] = {}
    for seed in range(size.pick(1, 1, 5)):
        shuffled = sample(reports, size.pick(12, len(reports), len(reports)), seed)
        taught, others = shuffled[:count], shuffled[count:]
        ids = [report.id for report in taught]
        references = {
            "learned_from_findings": Reference.of_findings(_read(written, taught), ids, truth.columns),
            "learned_from_labels": Reference.of_labels(truth.loc[ids]),
        }
        schemas = {"chest_xray": written, "names_alone": bare.model_copy(update={"vocabulary": False})}
        schemas["names_with_vocabulary"] = bare
        for name, reference in references.items():
            began = time.process_time()
            schemas[name] = propose(bare, taught, reference).schema
            figures.setdefault("cpu_seconds", []).append(time.process_time() - began)
        for name, schema in schemas.items():
            figures.setdefault(name, []).append(_macro_f1(schema, others, truth))
    summary = {
        name: {"mean": mean(each), "min": min(each), "max": max(each)} for name, each in figures.items()
    }
    return {"corpus": dataset.name, "reports_learned_from": count, **summary}
