import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, euclidean_distances, silhouette_score

from conceptkit.astar.corpus import clustering


def planted(count, points=600):
    random, truth = np.random.default_rng(count), np.arange(points) % count
    return (random.normal(size=(count, 32))[truth] + 0.3 * random.normal(size=(points, 32))).astype(
        np.float32
    ), truth


@pytest.mark.parametrize("count", [10, 23, 40])
def test_a_planted_k_is_recovered_even_on_a_bound(count):
    vectors, truth = planted(count)
    found = clustering.cluster(vectors, 10, 40)
    assert adjusted_rand_score(truth, found.labels) == 1
    assert found.silhouette == pytest.approx(silhouette_score(vectors, found.labels), abs=1e-4)


def test_the_silhouette_after_each_merge_is_scikit_learns():
    random = np.random.default_rng(0)
    points = random.normal(size=(90, 4)).astype(np.float32)
    merges = list(clustering._merges(points, euclidean_distances(points), random.integers(30, size=90), 2))
    assert merges[-1][0] == 2
    for count, score, labels in merges:
        assert len(set(labels)) == count
        assert score == pytest.approx(silhouette_score(points, labels), abs=1e-5)


def test_points_beyond_the_sample_join_their_cluster(monkeypatch):
    monkeypatch.setattr(clustering, "MAX_POINTS", 200)
    vectors, truth = planted(12)
    assert adjusted_rand_score(truth, clustering.cluster(vectors, 5, 30).labels) == 1


def test_a_few_points_make_one_cluster():
    assert clustering.cluster(np.eye(4, dtype=np.float32), 50, 300).labels == [0] * 4
