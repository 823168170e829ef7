"""The pipeline as a LightningModule: spans on every rank, then their clusters, then a template."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np
import pytorch_lightning as pl
import torch
from numpy.typing import NDArray

from conceptkit.astar.corpus.clustering import Clusters, cluster
from conceptkit.astar.corpus.lines import Line, LineCorpus
from conceptkit.astar.corpus.spans import Extracted, Extractor, SpanPool
from conceptkit.astar.data import LINES_PER_BATCH, ASTARDataModule, line_loader
from conceptkit.astar.induction import STAGE_FORMAT_VERSION, Induction
from conceptkit.astar.llm.designer import LLMDesigner
from conceptkit.astar.llm.extractor import LINES_PER_REQUEST, LLMExtractor
from conceptkit.astar.rules.designer import RuleDesigner
from conceptkit.astar.rules.extractor import RuleExtractor
from conceptkit.astar.rules.synonyms import Similarity
from conceptkit.astar.settings import InductionSettings
from conceptkit.astar.template.attestation import screen_for, without_names
from conceptkit.astar.template.drafting import NoTemplateError, TemplateDraft, TemplateDrafter, nothing_found
from conceptkit.astar.template.slots import TemplateDesigner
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
from conceptkit.structuring.text.identifiers import WordScreen

MIN_REPORTS = 10


class ASTAR(pl.LightningModule):
    """Induces a reporting template from reports. It has no weights to train.

    `predict_step` extracts the spans of a batch of sentences, so a `Trainer` with several processes shards
    the corpus. `induce` does that, then clusters the spans and makes the template.

    Args:
        settings: `InductionSettings`, or the keys to change, such as `{"max_fields": 60}`.
        language: The code of the reports' language.
        client: A language model. Without one, the vocabulary and rules do its work.
        towers: Loaded encoders to share with other modules.
        seed: Of the clustering.

    Example:
        data = ASTARDataModule("reports.csv")
        schema = ASTAR({"max_fields": 60}).induce(data, trainer=Trainer(devices=4)).schema
    """

    def __init__(
        self,
        settings: InductionSettings | Mapping[str, Any] | None = None,
        language: str = "en",
        client: Client | None = None,
        towers: Towers | None = None,
        seed: int = 0,
    ) -> None:
        super().__init__()
        if not isinstance(settings, InductionSettings):
            settings = InductionSettings().updated(settings or {})
        # Plain values, so that a checkpoint loads with `weights_only`.
        plain = settings.model_dump(mode="json", include=set(InductionSettings.model_fields))
        self.save_hyperparameters({"settings": plain, "language": language, "seed": seed})
        self.settings, self.language, self.client, self.seed = settings, language, client, seed
        self.towers = towers or Towers()
        # Lightning warns of a checkpoint whose state is empty.
        self.register_buffer("format_version", torch.tensor(STAGE_FORMAT_VERSION))

    @property
    def encoder(self) -> TextEncoder:
        """The text encoder that embeds what the spans name."""
        return self.towers.text(self.settings.text, self.language)

    def predict_step(self, batch: Sequence[Line]) -> list[tuple[Line, list[Extracted] | None]]:
        """Each line with its spans, or with None if a language model failed to read it."""
        return list(zip(batch, self._extractor.extract(batch), strict=True))

    @cached_property
    def _extractor(self) -> Extractor:
        if self.client:
            return LLMExtractor(self.client.among(Ranks.of(self.trainer)).apart(), self.language)
        return RuleExtractor(self.language, self.settings.vocabulary)

    def induce(
        self,
        reports: ASTARDataModule | Sequence[Report],
        name: str = "induced",
        *,
        patients: Mapping[str, str] | None = None,
        extend: Schema | None = None,
        trainer: pl.Trainer | None = None,
    ) -> Induction:
        """Induce one template. Every rank passes all the reports, and gets the same result.

        Args:
            reports: A data module, or the reports themselves.
            name: The template's name.
            patients: The patient of each report's id. A patient's reports count as one source.
            extend: A schema whose fields all stay, and which gains those that it misses.
            trainer: It extracts the spans. The default runs in this process, on the CPU.

        Returns:
            The template as `schema`, with the result of every stage.
        """
        corpus = (
            reports.corpus
            if isinstance(reports, ASTARDataModule)
            else LineCorpus(reports, self.language, patients)
        )
        if corpus.language != self.language:
            raise InputError(
                f"The data's language is {corpus.language!r} and the module's {self.language!r}. Make them agree."
            )
        if corpus.size < MIN_REPORTS:
            raise NoTemplateError(
                f"Too few reports to induce a template: {corpus.size} differ in text and patient, "
                f"and at least {MIN_REPORTS} are needed."
            )
        trainer = trainer or TrainingLoop(Hardware("cpu", "fp32")).trainer()
        extracted, screen = self._extract(corpus.lines, trainer), screen_for(corpus)
        extracted, withheld = without_names(corpus, extracted, screen)
        pool = SpanPool(corpus, extracted)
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
        draft = partial(self._draft, pool, clusters, name, extend, ranks, screen)
        return Induction(pool, vectors, clusters, draft() if self.client else ranks.on_first(draft), withheld)

    def _extract(self, lines: list[Line], trainer: pl.Trainer) -> list[list[Extracted] | None]:
        loader = line_loader(lines, self._batch_size(len(lines), trainer.world_size), trainer.world_size)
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
            return LINES_PER_BATCH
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

    def _draft(
        self,
        pool: SpanPool,
        clusters: Clusters,
        name: str,
        base: Schema | None,
        ranks: Ranks,
        screen: WordScreen,
    ) -> TemplateDraft:
        designer: TemplateDesigner = (
            LLMDesigner(pool, self.client.among(ranks))
            if self.client
            else RuleDesigner(pool, self.settings, Similarity(self.encoder, pool.entities))
        )
        return TemplateDrafter(pool, designer, self.settings, self.encoder, screen).draft(
            pool.grouped(clusters.labels), name, base
        )


def _unless_raised(outcome: Any) -> Any:
    if isinstance(outcome, Exception):
        raise outcome
    return outcome
