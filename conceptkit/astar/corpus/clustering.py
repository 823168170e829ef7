"""K-means with K chosen by silhouette, at the cost of four fits in place of one for every K.

One fit makes more clusters than can be wanted. Merging them in Ward's order gives a partition for every
K, and the silhouette follows each merge cheaply. The best few are then polished by K-means and compared.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.metrics import euclidean_distances

#: K is chosen on a sample of this many points, whose distances take 256 MB.
MAX_POINTS = 8_000
_SURPLUS = 1.3
_FINALISTS = 3


class Clusters(NamedTuple):
    """The cluster of each point, and how well the clusters stand apart, from -1 to 1."""

    labels: list[int]
    silhouette: float


def cluster(vectors: NDArray[np.float32], fewest: int, most: int, seed: int = 0) -> Clusters:
    """Cluster (points, dimensions). The bounds shrink where there are too few points for them."""
    random = np.random.default_rng(seed)
    points = vectors[np.sort(random.permutation(len(vectors))[:MAX_POINTS])]
    distinct = len(np.unique(points, axis=0))
    most = min(most, distinct // 3)
    fewest = max(2, min(fewest, most // 3))
    if most < fewest:
        return Clusters([0] * len(vectors), 0.0)
    distances = euclidean_distances(points)
    fine = KMeans(int(most * _SURPLUS), n_init=1, random_state=seed).fit_predict(points)
    partitions = {
        count: (score, labels)
        for count, score, labels in _merges(points, distances, fine, fewest)
        if count <= most
    }
    fits = []
    for counts in np.array_split(sorted(partitions), min(_FINALISTS, len(partitions))):
        _, labels = max((partitions[count] for count in counts), key=lambda partition: partition[0])
        centres = _means(np.unique(labels, return_inverse=True)[1], points)
        fits.append(KMeans(len(centres), init=centres, n_init=1).fit(points))
    scores = [_Silhouette(distances, fit.labels_).score() for fit in fits]
    return Clusters(fits[int(np.argmax(scores))].predict(vectors).tolist(), max(scores))


def _sums(labels: NDArray[Any], rows: NDArray[np.float32]) -> NDArray[np.float32]:
    ones = np.ones(len(labels), rows.dtype)
    return sparse.csr_array((ones, (labels, np.arange(len(labels))))) @ rows


def _means(labels: NDArray[Any], rows: NDArray[np.float32]) -> NDArray[np.float32]:
    return (_sums(labels, rows) / np.bincount(labels)[:, None]).astype(np.float32)


def _merges(
    points: NDArray[np.float32], distances: NDArray[np.float32], labels: NDArray[Any], fewest: int
) -> Iterator[tuple[int, float, NDArray[Any]]]:
    """(K, silhouette, labels), from the given partition down to `fewest` clusters."""
    labels = np.unique(labels, return_inverse=True)[1]
    silhouette, centres = _Silhouette(distances, labels), _means(labels, points)
    sizes = silhouette.sizes
    gaps = euclidean_distances(centres, squared=True)
    for count in range(len(centres), fewest - 1, -1):
        yield count, silhouette.score(), silhouette.labels.copy()
        alive = np.flatnonzero(sizes)
        costs = gaps[np.ix_(alive, alive)] / np.add.outer(1 / sizes[alive], 1 / sizes[alive])
        np.fill_diagonal(costs, np.inf)
        kept, gone = alive[list(np.unravel_index(costs.argmin(), costs.shape))]
        centres[kept] = np.average(centres[[kept, gone]], axis=0, weights=sizes[[kept, gone]])
        gaps[kept] = gaps[:, kept] = ((centres - centres[kept]) ** 2).sum(axis=1)
        silhouette.merge(kept, gone)


class _Silhouette:
    """Holds each point's total distance to each cluster, (clusters, points), which a merge only adds up."""

    def __init__(self, distances: NDArray[np.float32], labels: NDArray[Any]) -> None:
        self.labels, self.sizes = labels.copy(), np.bincount(labels)
        self._totals = _sums(labels, distances)
        self._nearest = np.zeros_like(labels)
        self._find_nearest(np.arange(len(labels)))

    def _find_nearest(self, points: NDArray[Any]) -> None:
        means = self._totals[:, points] / np.maximum(self.sizes, 1)[:, None]
        means[self.sizes == 0] = np.inf
        means[self.labels[points], np.arange(len(points))] = np.inf
        self._nearest[points] = means.argmin(axis=0)

    def merge(self, kept: int, gone: int) -> None:
        self._totals[kept] += self._totals[gone]
        self.sizes[kept] += self.sizes[gone]
        self.sizes[gone] = 0
        self.labels[self.labels == gone] = kept
        # The merged cluster is no nearer than the nearer of the two, so no other point's neighbour changes.
        self._find_nearest(np.flatnonzero(np.isin(self._nearest, [kept, gone])))

    def score(self) -> float:
        points, others = np.arange(len(self.labels)), self.sizes[self.labels] - 1
        within = self._totals[self.labels, points] / np.maximum(others, 1)
        between = self._totals[self._nearest, points] / self.sizes[self._nearest]
        scale = np.maximum(np.maximum(within, between), np.finfo(np.float32).tiny)
        return float(np.where(others > 0, (between - within) / scale, 0).mean())
