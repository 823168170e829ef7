"""`conceptkit induce` from a cold cache: its time and memory, and the same for ten times the distinct text."""

import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import pandas as pd

from conceptkit.astar.corpus import Corpus
from conceptkit.core.reports import Report, read_reports
from conceptkit.datasets.catalog import load_dataset

GROWTH = 10
_LONG_WORD = re.compile(r"[a-z]{6,}")


def distinct_sentences(texts: list[str]) -> int:
    return len(Corpus([Report(str(n), {"report": text}) for n, text in enumerate(texts)], "en").lines)


def grown(texts: list[str]) -> list[str]:
    """Copies in which one long word in four is swapped, until there are ten times the distinct sentences."""
    draw, vocabulary = random.Random(0), sorted(set(_LONG_WORD.findall(" ".join(texts))))
    wanted, copies = GROWTH * distinct_sentences(texts), list(texts)
    while (have := distinct_sentences(copies)) < wanted:
        for text in draw.choices(texts, k=max(len(texts) // 10, len(copies) * (wanted - have) // have // 3)):
            copies.append(
                _LONG_WORD.sub(
                    lambda word: draw.choice(vocabulary) if draw.random() < 0.25 else word[0], text
                )
            )
    return copies


def measure(texts: list[str]) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        pd.DataFrame({"report": texts}).to_csv(table := Path(folder, "reports.csv"), index=False)
        command = [sys.executable, "-m", "conceptkit", "induce", str(table), "--out", f"{folder}/out"]
        began = time.perf_counter()
        process = subprocess.Popen(
            command, env=os.environ | {"CONCEPTKIT_CACHE": f"{folder}/cache"}, stdout=sys.stderr
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
    if status:
        raise RuntimeError("conceptkit induce failed.")
    return {
        "reports": len(texts),
        "distinct_sentences": distinct_sentences(texts),
        "seconds": seconds,
        "cpu_seconds": usage.ru_utime + usage.ru_stime,
        "peak_gb": usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6),
    }


def run(data: Path | None) -> dict[str, Any]:
    dataset = load_dataset("openi", data / "openi") if data else load_dataset("demo_chest")
    texts = [report.text for report in read_reports(dataset.table, dataset.columns)]
    small, large = measure(texts), measure(grown(texts))
    return {
        "corpus": small,
        "grown": large,
        "times_the_cpu_time": large["cpu_seconds"] / small["cpu_seconds"],
    }
