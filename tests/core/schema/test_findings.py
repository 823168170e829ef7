import random

import pytest

from conceptkit.core.schema import findings as module
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.schema.findings import (
    STATUSES,
    Finding,
    findings_frame,
    join_findings,
    label_table,
    status_table,
)


def finding(id, concept, status, value=""):
    return Finding(id, concept, status, value, "text", "report", 0, 4)


@pytest.mark.parametrize("count", [0, 1, 10, 60])
def test_the_strongest_status_wins_for_whatever_is_asked(count, monkeypatch):
    monkeypatch.setattr(module, "_FINDINGS_PER_BATCH", 7)
    rng = random.Random(count)
    findings = [finding(*map(rng.choice, ["12345", "abcd", STATUSES])) for _ in range(count)]
    ids, concepts = list("3916132"), list("cza")

    def strongest(id, concept):
        stated = {one.status for one in findings if one[:2] == (id, concept)}
        return next((status for status in ("present", "uncertain", "absent") if status in stated), "")

    table = status_table(findings_frame(findings), ids, concepts)
    assert (list(table.index), list(table.columns)) == (ids, concepts)
    assert table.to_numpy().tolist() == [[strongest(id, concept) for concept in concepts] for id in ids]


def test_labels_join_the_distinct_values_of_the_winning_status():
    schema = Schema(name="s", concepts=[Concept(name="size", kind="numerical"), Concept(name="cyst")])
    sizes = [("uncertain", "9"), ("present", "4"), ("present", ""), ("present", "2"), ("present", "4")]
    findings = findings_frame(
        [*(finding("b", "size", *one) for one in sizes), finding("a", "cyst", "absent")]
    )
    assert label_table(findings, ["a", "b"], schema).to_dict("list") == {
        "id": ["a", "b"],
        "size": ["", "present"],
        "size.value": ["", "4; 2"],
        "cyst": ["absent", ""],
    }


def test_a_share_without_findings_changes_no_type():
    some = findings_frame([finding("1", "a", "absent")])
    assert join_findings([findings_frame([]), some]).equals(some)
