"""Which fields of an induced template are worth looking for in images."""

from collections.abc import Collection

import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.schema.findings import POSITIVE
from conceptkit.core.tables import header_key

_MOSTLY = 0.8


def positives(findings: pd.DataFrame, patients: pd.Series) -> pd.Series:
    """By concept, for how many of `patients` (by id) a report affirms it."""
    affirmed = findings[findings["status"].isin(POSITIVE)]
    return affirmed["id"].map(patients).groupby(affirmed["concept"]).nunique()


def companions(labels: pd.DataFrame) -> dict[str, str]:
    """For each concept that seldom comes alone in `labels` (1 or 0), a commoner one that it comes with.

    >>> companions(pd.DataFrame({"pacemaker": [1, 1, 1, 0], "lead": [1, 1, 0, 0], "mass": [0, 0, 1, 1]}))
    {'lead': 'pacemaker'}
    """
    counts = labels.sum().sort_values(ascending=False, kind="stable")
    found = {}
    for position, name in enumerate(counts.index):
        shares = labels.loc[labels[name] == 1, counts.index[:position]].mean()
        if shares.max() >= _MOSTLY:
            found[name] = shares.idxmax()
    return found


def select(template: Schema, counts: pd.Series, least: int, reserved: Collection[str] = ()) -> Schema:
    """The findings that `least` patients have, in their groups. Attributes, such as a side, are left out.

    >>> template = Schema(name="knee", concepts=[Concept(name="effusion"), Concept(name="cyst")])
    >>> [leaf.name for leaf in select(template, pd.Series({"effusion": 12, "cyst": 2}), 10).leaves]
    ['effusion']
    """
    taken = set(map(header_key, reserved))

    def prune(nodes: list[Concept]) -> list[Concept]:
        kept = []
        for node in nodes:
            if children := prune(node.concepts):
                kept.append(node.model_copy(update={"concepts": children}))
            elif (
                _is_finding(node) and header_key(node.name) not in taken and counts.get(node.name, 0) >= least
            ):
                kept.append(node)
        return kept

    if not (concepts := prune(template.concepts)):
        most = max((counts.get(leaf.name, 0) for leaf in template.leaves if _is_finding(leaf)), default=0)
        raise InputError(
            f"No finding is reported for {least} training patients; the commonest has {most}. "
            "Add examinations, check --text-column, or lower it with --set min_positives=N."
        )
    return template.model_copy(update={"concepts": concepts})


def _is_finding(node: Concept) -> bool:
    return node.is_visible and not node.concepts and not node.has_value
