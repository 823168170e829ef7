"""The rule reader's speed on one core, and whether its time grows linearly on hostile text."""

import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks._size import Size
from conceptkit.core.reports import Columns, Report, read_reports
from conceptkit.core.schema.concepts import Schema
from conceptkit.structuring.phrases import absence_sentences, prompts
from conceptkit.structuring.rule_reader import RuleReader

_REPEATS = 3
_HOSTILE = [
    "no effusion or ",
    "heart and ",
    "not ",
    "a:",
    "1.",
    "History:\n",
    "x",
    " ",
    "\n",
    "tip svc ",
    "气",
]


def _generated(schema: Schema, count: int) -> list[Report]:
    pool = [
        sentence
        for concept in schema.visible
        for sentence in [*prompts(concept, "en", "present"), *absence_sentences(concept, "en")]
    ]
    rng = random.Random(0)
    return [Report(str(number), {"report": " ".join(rng.sample(pool, 7))}) for number in range(count)]


def _seconds(schema: Schema, reports: Sequence[Report]) -> float:
    """The least CPU time of a few passes, each with a new reader that remembers no sentence."""
    times = []
    for _ in range(_REPEATS):
        reader = RuleReader(schema, remembered=0)
        start = time.process_time()
        reader.read(reports)
        times.append(time.process_time() - start)
    return min(times)


def run(data: Path | None, size: Size) -> dict[str, Any]:
    schema = Schema.load("chest_xray")
    if data is None:
        reports = _generated(schema, size.pick(10, 1_000, 3_000))
    else:
        columns = Columns(id="uid", text=["findings", "impression"])
        reports = read_reports(columns.read(data / "openi" / "indiana_reports.csv"), columns)
    distinct = list({report.text: report for report in reports if report.text}.values())
    short, long = (
        _seconds(schema, [Report("1", {"report": piece * (length // len(piece))}) for piece in _HOSTILE])
        for length in size.pick((50, 200), (5_000, 20_000), (5_000, 20_000))
    )
    return {
        "corpus": "generated" if data is None else "openi",
        "distinct_reports": len(distinct),
        "reports_per_second": len(distinct) / _seconds(schema, distinct),
        "time_ratio_for_four_times_the_hostile_text": long / short,
    }
