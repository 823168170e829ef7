"""The pipeline as a LightningModule: spans on every rank, then their clusters, then a template."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from itertools import batched
from typing import Any

import numpy as np
import pytorch_lightning as pl
import torch
from numpy.typing import NDArray

from conceptkit.astar.clustering import Clusters, cluster
from conceptkit.astar.corpus import Corpus, Line
from conceptkit.astar.drafting import Draft, Drafter, nothing_found
from conceptkit.astar.induction import STAGE_FORMAT_VERSION, Induction
from conceptkit.astar.llm_judge import LLMJudge
from conceptkit.astar.llm_spans import LINES_PER_REQUEST, LLMExtractor
from conceptkit.astar.rule_judge import RuleJudge
from conceptkit.astar.rule_spans import RuleExtractor
from conceptkit.astar.settings import InductionSettings
from conceptkit.astar.slots import Judge
from conceptkit.astar.spans import Extracted, Extractor, Pool
from conceptkit.astar.synonyms import Likeness
from conceptkit.core.encoders.text import TextEncoder
from conceptkit.core.errors import InputError
from conceptkit.core.files import digest
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.towers import Towers
from conceptkit.core.training.devices import Hardware
from conceptkit.core.training.loop import TrainingLoop
from conceptkit.core.training.ranks import Ranks
from conceptkit.llm import Client

MIN_REPORTS = 10
_LINES_PER_BATCH = 512


class ASTAR(pl.LightningModule):
    """Induces a reporting template, with the language model behind `client` or else without any.

    `predict_step` extracts spans, so a `Trainer` with several processes shards the corpus:

        schema = ASTAR(language="en").induce(reports, trainer=Trainer(devices=4)).schema
    """

    def __init__(
        self,
        settings: InductionSettings | None = None,
        language: str = "en",
        client: Client | None = None,
        towers: Towers | None = None,
        seed: int = 0,
    ) -> None:
        super().__init__()
        self.settings = settings or InductionSettings()
        self.language, self.client, self.seed = language, client, seed
        self.towers = towers or Towers()

    @property
    def encoder(self) -> TextEncoder:
        return self.towers.text(self.settings.text, self.language)

    def predict_step(self, batch: Sequence[Line]) -> list[tuple[Line, list[Extracted] | None]]:
        return list(zip(batch, self._extractor.extract(batch), strict=True))

    @cached_property
    def _extractor(self) -> Extractor:
        if self.client:
            return LLMExtractor(self.client.among(Ranks.of(self.trainer)).apart(), self.language)
        return RuleExtractor(self.language)

    def transfer_batch_to_device(self, batch: Any, device: torch.device, dataloader_idx: int) -> Any:
        return batch

    def induce(
        self,
        reports: Sequence[Report],
        name: str = "induced",
        *,
        patients: Mapping[str, str] | None = None,
        extend: Schema | None = None,
        trainer: pl.Trainer | None = None,
    ) -> Induction:
        """`patients` maps ids to patients. With `extend`, that schema's fields stay and others are added.

        Every rank passes all reports, and gets the same template.
        """
        corpus = Corpus(reports, self.language, patients)
        if corpus.size < MIN_REPORTS:
            raise InputError(
                f"Too few reports to induce a template: {corpus.size} differ in text and patient, "
                f"and at least {MIN_REPORTS} are needed."
            )
        trainer = trainer or TrainingLoop(Hardware("cpu", "fp32")).trainer()
        pool = Pool(corpus, self._extract(corpus.lines, trainer))
        ranks = Ranks.of(trainer)
        if pool.unread and not pool.spans:
            raise RuntimeError(
                "The language model gave no usable spans. Try `conceptkit doctor` on its address."
            )
        if not pool.spans:
            raise nothing_found(self.settings)
        vectors = self.encoder.embed(pool.entities, ranks)
        # One rank decides whatever rests on arithmetic, whose last digits differ between machines.
        clusters = ranks.on_first(partial(self._cluster, vectors))
        draft = partial(self._draft, pool, clusters, name, extend, ranks)
        return Induction(pool, vectors, clusters, draft() if self.client else ranks.on_first(draft))

    def _extract(self, lines: list[Line], trainer: pl.Trainer) -> list[list[Extracted] | None]:
        batches: Any = list(batched(lines, self._batch_size(len(lines), trainer.world_size)))
        # Lightning repeats no batch in predicting, but needs one for every rank.
        batches += [[]] * (trainer.world_size - len(batches))
        loader = torch.utils.data.DataLoader(batches, batch_size=None, collate_fn=list)
        # The Trainer may start the other ranks, so it cannot run inside `gather`.
        try:
            outcome: Any = trainer.predict(self, loader, return_predictions=True)
        except Exception as error:
            outcome = error
        ranks = Ranks.of(trainer)
        shards = ranks.gather(partial(_unless_raised, outcome))
        if self.client:
            self.client.among(ranks).pool_usage()
        found = {line: spans for shard in shards for batch in shard for line, spans in batch}
        return [found[line] for line in lines]

    def _batch_size(self, lines: int, processes: int) -> int:
        if not self.client:
            return _LINES_PER_BATCH
        # All of a rank's lines at once, to be asked concurrently. Whole requests, so that they are the same
        # on any number of ranks.
        askers = 1 if self.client.first_rank_only else processes
        return LINES_PER_REQUEST * max(1, math.ceil(lines / askers / LINES_PER_REQUEST))

    def _cluster(self, vectors: NDArray[np.float32]) -> Clusters:
        bounds = self.settings.fewest_clusters, self.settings.most_clusters
        store = self.towers.cache.records("astar", {"stage": "clusters", "format": STAGE_FORMAT_VERSION})
        key = digest([digest(vectors.tobytes()), bounds, self.seed])
        if (saved := store.get(key)) is None:
            store.put(key, saved := cluster(vectors, *bounds, self.seed))
        return Clusters(*saved)

    def _draft(self, pool: Pool, clusters: Clusters, name: str, base: Schema | None, ranks: Ranks) -> Draft:
        judge: Judge = (
            LLMJudge(pool, self.client.among(ranks))
            if self.client
            else RuleJudge(pool, self.settings, Likeness(self.encoder, pool.entities))
        )
        return Drafter(pool, judge, self.settings, self.encoder).draft(
            pool.grouped(clusters.labels), name, base
        )


def _unless_raised(outcome: Any) -> Any:
    if isinstance(outcome, Exception):
        raise outcome
    return outcome
