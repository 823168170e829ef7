import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score, jaccard_score

from conceptkit.core.regions import Box, Region
from conceptkit.evaluation.metrics.grounding import grounding_cases, overlap_curves

LEFT, RIGHT = Region((Box(0, 0, 50, 100),)), Region((Box(50, 0, 50, 100),))
LEFT_MAP = np.repeat([[1.0] * 5 + [0.0] * 5], 10, axis=0)


def test_overlap_equals_scikit_learn_at_each_threshold():
    random = np.random.default_rng(0)
    heat, mask = random.random((30, 20)), random.random((30, 20)) < 0.3
    curves = overlap_curves(heat, mask)
    for threshold in (0, 37, 100):
        marked = ((heat - heat.min()) / np.ptp(heat) >= threshold / 100).ravel()
        assert curves[:, threshold] == pytest.approx(
            [f1_score(mask.ravel(), marked), jaccard_score(mask.ravel(), marked)]
        )


def regions(sides, splits):
    """Cases whose maps and peaks are right."""
    rows = [
        {"region": side, "x": 25 if side is LEFT else 75, "map": LEFT_MAP if side is LEFT else 1 - LEFT_MAP}
        for side in sides
    ]
    frame = pd.DataFrame(rows).assign(split=splits, concept="c", y=50.0, width=100.0, height=100.0, size=100)
    return frame.assign(id=frame.index.astype(str), patient=frame.index.astype(str))


def test_the_baselines_learn_nothing_from_the_test_cases():
    cases = grounding_cases("m", regions([LEFT, LEFT, RIGHT, RIGHT, RIGHT], ["validation"] + ["test"] * 4))
    assert cases["m"]["hit"].tolist() == [1, 1, 1, 1]
    assert cases["m"]["case_dice"].tolist() == [1, 1, 1, 1]
    assert cases["fixed-point"]["hit"].tolist() == [1, 0, 0, 0]
    assert cases["m-shuffled"]["hit"].tolist() == pytest.approx([0, 2 / 3, 2 / 3, 2 / 3])


def test_without_a_split_each_half_serves_the_other():
    cases = grounding_cases("m", regions([LEFT, RIGHT, LEFT, RIGHT], ""))
    assert cases["fixed-point"]["hit"].tolist() == [0, 0, 0, 0]


def test_a_failed_case_is_a_miss():
    frame = regions([LEFT] * 3, ["validation", "test", "test"])
    frame.loc[2, ["x", "y", "width", "height", "size", "map"]] = np.nan
    assert grounding_cases("m", frame)["m"][["hit", "case_iou"]].to_numpy().tolist() == [[1, 1], [0, 0]]
