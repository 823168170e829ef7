"""Wall time and peak memory of `conceptkit structure`, with all its outputs, as the archive grows.

Reports are drawn from Open-I or the demo, and made distinct by writing a number into sentences. The reader
remembers sentences, so the main figures are for its worst case, in which no sentence comes twice.
"""

import random
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from benchmarks._command import measure_command
from benchmarks._shared import chest
from benchmarks._size import Size
from conceptkit.core.reports import Report, read_reports
from conceptkit.structuring.text.sentences import Sentence, Splitter


def source_reports(data: Path | None, size: Size) -> list[Report]:
    dataset = chest(data, size)
    return read_reports(dataset.table, dataset.columns)


def distinct_reports(source: list[Report], count: int, *, keep_stock: bool) -> Iterator[Report]:
    """With `keep_stock`, sentences that recur in `source` stay as they are, but for a report's first."""
    splitter = Splitter("en")
    split = [(report, sentences) for report in source if (sentences := splitter.sentences(report))]
    in_source = Counter(sentence.text for _, sentences in split for sentence in sentences)
    uses: Counter[str] = Counter()

    def numbered(cell: str, sentence: Sentence) -> str:
        wording = sentence.text.rstrip(".")
        uses[wording] += 1
        end = sentence.start + len(wording)
        return f"{cell[:end]} {uses[wording]}{cell[end:]}"

    for number, (report, sentences) in enumerate(random.Random(0).choices(split, k=count)):
        texts = dict(report.texts)
        for sentence in reversed(sentences):
            if not keep_stock or in_source[sentence.text] == 1 or sentence is sentences[0]:
                texts[sentence.column] = numbered(texts[sentence.column], sentence)
        yield Report(f"E{number:07}", texts)


def write_reports(reports: list[Report], path: Path) -> dict[str, int]:
    """Returns what the table holds."""
    pd.DataFrame({"id": report.id, **report.texts} for report in reports).to_csv(path, index=False)
    splitter = Splitter("en")
    sentences = Counter(sentence.text for report in reports for sentence in splitter.sentences(report))
    return {
        "distinct_reports": len({report.text for report in reports}),
        "sentences": sentences.total(),
        "distinct_sentences": len(sentences),
    }


def measure(source: list[Report], count: int, size: Size, *, keep_stock: bool = False) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as name:
        table, out = Path(name) / "reports.csv", Path(name) / "out"
        held = write_reports(list(distinct_reports(source, count, keep_stock=keep_stock)), table)
        columns = [f"--text-column={column}" for column in source[0].texts]
        return held | measure_command(size, "structure", table, "--schema=chest_xray", "--out", out, *columns)


def run(data: Path | None, size: Size) -> dict[str, Any]:
    source = source_reports(data, size)
    counts = size.pick((5, 50), (2_000, 20_000), (20_000, 200_000))
    small, large = (measure(source, count, size) for count in counts)
    return {
        "corpus": "demo" if data is None else "openi",
        "small": small,
        "large": large,
        "time_ratio_for_ten_times_the_reports": large["seconds"] / small["seconds"],
        "small_with_stock_sentences": measure(source, counts[0], size, keep_stock=True),
    }
