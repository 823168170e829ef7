"""The module's answers as the rows of `predictions.csv`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
import torch
from torch import Tensor
from torch.nn.functional import one_hot

from conceptkit.core.errors import InputError, suggest
from conceptkit.core.tables import header_key
from conceptkit.explain.records import DIAGNOSIS
from conceptkit.medcbr.nn.heads import Terms

COLUMNS = [
    "id", "image", "concept", "probability", "present", "x", "y", "label", "contribution", "baseline", "corrected",
]  # fmt: skip


class Answers(NamedTuple):
    diagnosis: Terms
    #: (images, concepts), for the concepts that the model predicts.
    probabilities: Tensor
    corrected: Tensor
    #: (images, concepts, classes); None where the diagnosis bypasses the concepts.
    contributions: Tensor | None

    def rows(self, images: pd.DataFrame, concepts: Sequence[str], classes: Sequence[str]) -> pd.DataFrame:
        """For each image, its diagnosis and then its concepts."""
        shares = self.diagnosis.logits.double().softmax(dim=1)
        chosen, runner_up = shares.topk(2).indices.T
        # Log-odds are those of the positive class, or else of the chosen class over the runner-up.
        own, other = (chosen, runner_up) if len(classes) > 2 else (torch.ones_like(chosen), 0 * chosen)
        contrast = (one_hot(own, len(classes)) - one_hot(other, len(classes))).float()
        per_image = {
            "concept": DIAGNOSIS,
            "probability": shares[range(len(images)), own],
            "present": chosen == own,
            "corrected": False,
            "label": np.array(classes)[chosen.numpy()],
            "contribution": (self.diagnosis.residual * contrast).sum(dim=1).double(),
            "baseline": (contrast @ self.diagnosis.baseline).double(),
        }
        per_concept: dict[str, object] = {
            "concept": np.tile(concepts, len(images)),
            "probability": self.probabilities.double(),
            "present": self.probabilities >= 0.5,
            "corrected": self.corrected,
        }
        if self.contributions is not None:
            per_concept["contribution"] = (self.contributions @ contrast[..., None]).double()
        named = images[["id", "image"]].reset_index(drop=True)
        parts = [named.assign(**_columns(per_image))]
        if concepts:
            parts.append(named.loc[named.index.repeat(len(concepts))].assign(**_columns(per_concept)))
        return pd.concat(parts).sort_index(kind="stable").reindex(columns=COLUMNS).reset_index(drop=True)


def _columns(values: Mapping[str, object]) -> dict[str, object]:
    return {name: one.flatten().numpy() if isinstance(one, Tensor) else one for name, one in values.items()}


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
