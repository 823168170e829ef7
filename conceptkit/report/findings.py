"""Sections about findings: how often each concept is mentioned, and where."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import pandas as pd

from conceptkit.core.findings import STATUSES
from conceptkit.core.reports import Report
from conceptkit.core.schema import Schema
from conceptkit.report.page import Page

MAX_REPORTS_SHOWN = 300


def add_coverage(page: Page, labels: pd.DataFrame, schema: Schema) -> None:
    """`labels` as in `labels.csv`."""
    counts = {leaf.label: labels[leaf.name].value_counts() for leaf in schema.leaves}
    rows = {
        name: {status: int(seen.get(status, 0)) for status in STATUSES[::-1]} for name, seen in counts.items()
    }
    note = "Reports by the status they give each concept. The rest do not mention it."
    page.section("coverage", "Coverage per concept", note, rows=rows, total=max(1, len(labels)))


def add_highlighted_reports(page: Page, reports: Sequence[Report], findings: pd.DataFrame) -> None:
    shown = reports[:MAX_REPORTS_SHOWN]
    spans: dict[tuple[str, str], list[Any]] = {}
    for finding in findings[findings["id"].isin([report.id for report in shown])].itertuples():
        spans.setdefault((finding.id, finding.column), []).append(finding)
    cases = {
        report.id: {
            column: _pieces(text, spans.get((report.id, column), []))
            for column, text in report.texts.items()
            if text.strip()
        }
        for report in shown
    }
    note = f"The first {len(shown):,} of {len(reports):,}." if len(shown) < len(reports) else ""
    page.section("reports", note=note, cases=cases)


def _pieces(text: str, findings: list[Any]) -> list[dict[str, Any]]:
    """Cut `text` at every span's edge. Where spans overlap, the shortest gives the colour."""
    edges = sorted({0, len(text), *(edge for finding in findings for edge in (finding.start, finding.end))})
    pieces = []
    for start, end in pairwise(edges):
        covering = [finding for finding in findings if finding.start <= start and end <= finding.end]
        shortest = min(covering, key=lambda finding: finding.end - finding.start, default=None)
        ending = [finding for finding in covering if finding.end == end]
        pieces.append({"text": text[start:end], "status": shortest and shortest.status, "ending": ending})
    return pieces
