"""Choosing K: one fit and its merges, against K-means and the silhouette for every K from 50 to 300."""

import time
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

from benchmarks._size import Size
from conceptkit.astar.corpus.clustering import cluster
from conceptkit.astar.corpus.lines import LineCorpus
from conceptkit.core.encoders.text import TextSettings
from conceptkit.core.reports import read_reports
from conceptkit.core.towers import Towers
from conceptkit.datasets.catalog import load_dataset


def planted(count: int, points: int) -> NDArray[np.float32]:
    """Unit vectors around `count` centres, about as tight as paraphrases are."""
    random = np.random.default_rng(count)
    vectors = random.normal(size=(count, 384))[np.arange(points) % count] + 0.7 * random.normal(
        size=(points, 384)
    )
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)


def run(data: Path | None, size: Size) -> dict[str, Any]:
    """On a sample of Open-I's distinct sentences, or without `data` on planted clusters."""
    points, fewest, most = size.pick((60, 4, 8), (1_000, 50, 100), (3_000, 50, 300))
    counts = size.pick((5, 6), (60, 80, 95), (60, 137, 280))
    vectors = planted(counts[1], points)
    if data:
        dataset = load_dataset("openi", data / "openi")
        texts = sorted(
            {line.text for line in LineCorpus(read_reports(dataset.table, dataset.columns), "en").lines}
        )
        sample = np.random.default_rng(0).permutation(texts)[:points].tolist()
        vectors = Towers().text(TextSettings(), "en").embed(sample)

    began = time.process_time()
    labels = cluster(vectors, fewest, most).labels
    ours = time.process_time() - began
    began = time.process_time()
    scores = {
        count: float(silhouette_score(vectors, KMeans(count, n_init=1, random_state=0).fit_predict(vectors)))
        for count in range(fewest, most + 1)
    }
    every_k = time.process_time() - began
    return {
        "points": len(vectors),
        "cpu_seconds": {"ours": ours, "every_k": every_k},
        "times_as_fast": every_k / ours,
        "k": {"ours": len(set(labels)), "every_k": max(scores, key=lambda count: scores[count])},
        "silhouette": {"ours": float(silhouette_score(vectors, labels)), "every_k": max(scores.values())},
        "planted_k_found": {
            count: len(set(cluster(planted(count, points), fewest, most).labels)) for count in counts
        },
    }
