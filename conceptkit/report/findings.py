"""Sections about findings: how often each concept is mentioned, and where."""

from collections.abc import Collection, Sequence
from itertools import chain, islice, pairwise
from typing import Any

import pandas as pd

from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import STATUSES
from conceptkit.report.page import Page
from conceptkit.structuring.corpus import telling_leaves
from conceptkit.structuring.text.sentences import Splitter

MAX_REPORTS_SHOWN = 300
_EXAMPLES = 4
_STRONGEST_FIRST = STATUSES[::-1]


def add_coverage(page: Page, labels: pd.DataFrame, schema: Schema) -> None:
    """`labels` as in `labels.csv`."""
    counts = {leaf.name: labels[leaf.name].value_counts() for leaf in schema.leaves}
    rows = {
        leaf.name: {status: int(counts[leaf.name].get(status, 0)) for status in _STRONGEST_FIRST}
        for leaf in schema.leaves
        if leaf.kind != "text"
    }
    if rows:
        note = f"How many reports give each concept each status. {_about_organs(schema)}"
        page.section("coverage", "Coverage per concept", note, rows=rows, total=len(labels))
    filled = {name: len(labels) - seen.get("", 0) for name, seen in counts.items() if name not in rows}
    if filled:
        shown = pd.DataFrame({"field": list(filled), "reports": [f"{count:,}" for count in filled.values()]})
        page.table("Text fields", shown, "How many reports fill each. These are copied as they stand.")


def without_findings(labels: pd.DataFrame, schema: Schema) -> pd.Series:
    """The ids of reports that mention no concept. They count as normal, so they deserve a look."""
    return labels["id"][(labels[[leaf.name for leaf in telling_leaves(schema)]] == "").all(axis=1)]


def add_highlighted_reports(
    page: Page, reports: Sequence[Report], findings: pd.DataFrame, labels: pd.DataFrame, schema: Schema
) -> None:
    """Examples of every concept and status, and then the first reports. Only those in `labels` are shown."""
    examples = {
        leaf.name: {
            status: labels["id"][labels[leaf.name] == status].head(_EXAMPLES).tolist()
            for status in _STRONGEST_FIRST
        }
        for leaf in telling_leaves(schema)
    }
    silent = without_findings(labels, schema).head(3 * _EXAMPLES).tolist()
    listed = [ids for by_status in examples.values() for ids in by_status.values()]
    # Turn by turn, so that a large schema still gets one example of each.
    by_turns = (ids[turn] for turn in range(_EXAMPLES) for ids in listed if turn < len(ids))
    first = labels["id"].head(MAX_REPORTS_SHOWN)
    chosen = set(islice(dict.fromkeys(chain(silent, by_turns, first)), MAX_REPORTS_SHOWN))

    spans: dict[tuple[str, str], list[Any]] = {}
    for finding in findings[findings["id"].isin(chosen)].itertuples():
        spans.setdefault((finding.id, finding.column), []).append(finding)
    fields = {leaf.name for leaf in schema.leaves if leaf.kind == "text"}
    splitter, cases = Splitter.for_schema(schema), {}
    for report in (report for report in reports if report.id in chosen):
        skipped = {each.section for each in splitter.sentences(report) if not each.describes_image}
        cases[report.id] = {
            column: _pieces(
                text,
                spans.get((report.id, column), []),
                fields,
                [(section.start, section.end) for section in skipped if section.column == column],
            )
            for column, text in report.texts.items()
        }
    anchors = {id: f"report-{number}" for number, id in enumerate(cases, 1)}
    note = _about_organs(schema)
    if len(cases) < len(labels):
        note = f"{len(cases):,} of {len(labels):,} reports: examples of each concept, and the first. {note}"
    page.section(
        "reports", note=note, cases=cases, anchors=anchors, examples=examples, silent=silent, fields=fields
    )


def _about_organs(schema: Schema) -> str:
    organ = next((leaf.name for leaf in schema.leaves if leaf.anatomy), None)
    return f"For an organ, such as {organ}, present means abnormal and absent normal." if organ else ""


def _pieces(
    text: str, findings: list[Any], fields: Collection[str], skipped: list[tuple[int, int]]
) -> list[dict[str, Any]]:
    """Cut `text` at every span's edge. Where spans overlap, the shortest gives the colour."""
    if not text.strip():
        return []
    edges = sorted({0, len(text), *chain(*skipped, *((finding.start, finding.end) for finding in findings))})
    waiting = sorted(findings, key=lambda finding: finding.start)[::-1]
    covering: list[Any] = []
    pieces = []
    for start, end in pairwise(edges):
        while waiting and waiting[-1].start <= start:
            covering.append(waiting.pop())
        covering = [finding for finding in covering if finding.end >= end]
        graded = [finding for finding in covering if finding.concept not in fields]
        shortest = min(graded, key=lambda finding: finding.end - finding.start, default=None)
        is_skipped = any(first <= start < last for first, last in skipped)
        look = shortest.status if shortest else "skipped" if is_skipped else "field" if covering else None
        ending = [finding for finding in covering if finding.end == end]
        pieces.append({"text": text[start:end], "look": look, "ending": ending})
    return pieces
