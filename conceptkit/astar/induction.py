"""What an induction returns."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conceptkit.astar.corpus.clustering import Clusters
from conceptkit.astar.corpus.spans import SpanPool
from conceptkit.astar.template.attestation import WithheldWord
from conceptkit.astar.template.drafting import TemplateDraft
from conceptkit.astar.template.slots import Outcome, Slot
from conceptkit.core.errors import Failure
from conceptkit.core.schema.concepts import Schema

STAGE_FORMAT_VERSION = 2


@dataclass(frozen=True)
class Induction:
    """A template and how it came about. All but `schema` may hold patients' words."""

    pool: SpanPool
    #: The embedding, (entities, dimensions), and the cluster of each of `pool.entities`.
    vectors: NDArray[np.float32]
    clusters: Clusters
    _draft: TemplateDraft
    #: The words that were kept out because nothing shows them to be clinical.
    withheld: list[WithheldWord]

    @property
    def schema(self) -> Schema:
        """The template."""
        return self._draft.schema

    @cached_property
    def slots(self) -> dict[str, Slot]:
        """The slot behind each induced field."""
        return {slot.name: slot for slot in self._draft.kept}

    @property
    def outcomes(self) -> list[Outcome]:
        """Why each slot that is not a field was left out or merged."""
        return self._draft.outcomes

    @property
    def failures(self) -> list[Failure]:
        """What a language model failed to answer."""
        corpus = self.pool.corpus
        unread = [
            Failure(id, "", "the language model gave no spans for some of its sentences")
            for id, lines in zip(corpus.ids, corpus.reports, strict=True)
            if not self.pool.unread.isdisjoint(lines)
        ]
        return unread + self._draft.failures

    @property
    def stages(self) -> dict[str, Any]:
        """The result of each stage, as JSON."""
        pool, draft = self.pool, self._draft
        assigned = {member for slot in draft.proposed for member in slot.members}
        return {
            "spans": [
                span._asdict() | {"support": n} for span, n in zip(pool.spans, pool.supports, strict=True)
            ],
            "clusters": pool.grouped(self.clusters.labels),
            "slots": list(map(_as_json, draft.proposed)),
            "tree": draft.tree._asdict(),
            "refined": list(map(_as_json, draft.refined)),
            "outcomes": [outcome._asdict() for outcome in draft.outcomes],
            "unassigned": sorted(set(range(len(pool.spans))) - assigned),
        }


def _as_json(slot: Slot) -> dict[str, Any]:
    return {"name": slot.name, **vars(slot), "members": sorted(slot.members)}
