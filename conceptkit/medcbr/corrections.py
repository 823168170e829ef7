"""A reader's corrections of concepts."""

from collections.abc import Mapping, Sequence

import pandas as pd

from conceptkit.core.errors import InputError, suggest
from conceptkit.core.tables import header_key

#: For every image `{"spiculated": "absent"}` or `"spiculated=absent"`; for one, `"ID:spiculated=absent"`.
Corrections = Mapping[str, str | bool] | Sequence[str]

_VALUES = {
    "present": 1.0,
    "true": 1.0,
    "yes": 1.0,
    "1": 1.0,
    "absent": 0.0,
    "false": 0.0,
    "no": 0.0,
    "0": 0.0,
}


def read_corrections(corrections: Corrections, ids: pd.Series, concepts: Sequence[str]) -> pd.DataFrame:
    """One row per entry of `ids` by `concepts`: 1, 0, or NaN where the model's own call stands."""
    if isinstance(corrections, Mapping):
        corrections = [f"{concept}={status}" for concept, status in corrections.items()]
    by_key = {header_key(name): name for name in concepts}
    stated: dict[tuple[str, str], float] = {}
    for correction in [corrections] if isinstance(corrections, str) else corrections:
        target, _, status = correction.rpartition("=")
        id, _, concept = ("", "", target) if header_key(target) in by_key else target.rpartition(":")
        id, value = id.strip(), _VALUES.get(status.strip().lower())
        if value is None or not target:
            raise InputError(f"Correction {correction!r}: write CONCEPT=present or CONCEPT=absent.")
        if header_key(concept) not in by_key:
            fix = suggest(concept, concepts) if concepts else "It was trained without concept labels."
            raise InputError(f"Correction {correction!r}: the model predicts no such concept. {fix}")
        if id and id not in set(ids):
            raise InputError(f"Correction {correction!r}: no usable image has this id. {suggest(id, ids)}")
        if stated.setdefault((id, by_key[header_key(concept)]), value) != value:
            raise InputError(f"Correction {correction!r} contradicts an earlier one. Remove one of them.")
    frame = pd.DataFrame(float("nan"), ids.index, list(concepts))
    # Sorted, a correction of one image comes after, and so overrides, one of all.
    for (id, concept), value in sorted(stated.items()):
        frame.loc[(ids == id) | (not id), concept] = value
    return frame
