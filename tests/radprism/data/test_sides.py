import numpy as np
import pandas as pd

from conceptkit.radprism.data.sides import lean, side_threshold, stated_sides


def test_a_side_is_taken_only_from_spans_that_affirm_the_finding():
    rows = [
        ("one", "present", "Small left effusion"),
        ("one", "absent", "No right effusion"),
        ("two", "present", "Left effusion"),
        ("two", "present", "Right effusion"),
        ("hedged", "uncertain", "Possible right effusion"),
        ("unsided", "present", "Effusion"),
        ("denied", "absent", "No left effusion"),
    ]
    findings = pd.DataFrame(rows, columns=["id", "status", "text"]).assign(concept="effusion")
    sides = stated_sides(findings, "en").set_index("id")["side"].to_dict()
    assert sides == {"one": "left", "two": "both", "hedged": "right"}


def test_sides_above_the_threshold_are_right_four_times_in_five_on_new_cases():
    random = np.random.default_rng(0)

    def cases(count, skill):
        stated = random.choice([-1.0, 1.0], count)
        return skill * stated + random.normal(size=count), stated

    right = []
    for _ in range(50):
        if cut := side_threshold(*cases(100, skill=0.7)):
            scores, stated = cases(500, skill=0.7)
            right.append((np.sign(scores) == stated)[abs(scores) >= cut].mean())
    assert len(right) > 20
    assert np.mean(right) > 0.8
    assert sum(bool(side_threshold(*cases(100, skill=0))) for _ in range(50)) <= 1


def test_a_map_leans_only_where_one_half_clearly_holds_more():
    assert lean(np.array([[[0, 0, 1]], [[1, 0, 0]], [[1, 9, 1.5]]])).tolist() == [1, -1, 0]
