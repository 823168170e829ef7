"""`conceptkit induce` from a cold cache: its time and memory, and the same for ten times the reports.

Reports are drawn from Open-I or the demo. One long word in each sentence is swapped at random, so that most
sentences are distinct and name more things than a real archive's do.
"""

import random
import re
import tempfile
from pathlib import Path
from typing import Any

import pandas as pd

from benchmarks._command import measure_command
from benchmarks._shared import chest, cold_cache
from benchmarks._size import Size
from conceptkit.astar.corpus.lines import LineCorpus
from conceptkit.core.reports import Report, read_reports

_LONG_WORD = re.compile(r"[a-z]{6,}")


def varied(source: list[Report], count: int) -> list[Report]:
    draw = random.Random(0)
    vocabulary = sorted({word for report in source for word in _LONG_WORD.findall(report.text)})

    def vary(sentence: str) -> str:
        if not (words := list(_LONG_WORD.finditer(sentence))):
            return sentence
        word = draw.choice(words)
        return sentence[: word.start()] + draw.choice(vocabulary) + sentence[word.end() :]

    return [
        Report(
            str(number), {name: ". ".join(map(vary, text.split(". "))) for name, text in report.texts.items()}
        )
        for number, report in enumerate(draw.choices(source, k=count))
    ]


def measure(reports: list[Report], size: Size) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder, cold_cache():
        pd.DataFrame(report.texts for report in reports).to_csv(
            table := Path(folder, "reports.csv"), index=False
        )
        columns = [f"--text-column={column}" for column in reports[0].texts]
        used = measure_command(size, "induce", table, "--out", f"{folder}/out", *columns)
    corpus = LineCorpus(reports, "en")
    sentences = sum(map(len, corpus.reports))
    return {"reports": len(reports), "sentences": sentences, "distinct_sentences": len(corpus.lines), **used}


def run(data: Path | None, size: Size) -> dict[str, Any]:
    dataset = chest(data, size)
    source = read_reports(dataset.table, dataset.columns)
    counts = size.pick((10, 20), (300, 3_000), (3_000, 30_000))
    small, large = (measure(varied(source, count), size) for count in counts)
    return {
        "corpus": measure(source, size),
        "small": small,
        "large": large,
        "times_the_cpu_time": large["cpu_seconds"] / small["cpu_seconds"],
    }
