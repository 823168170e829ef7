"""The pipeline: spans, slots, a tree, and its refinement."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
import pytorch_lightning as pl
import torch.distributed
from numpy.typing import NDArray

from conceptkit.astar.assembly import Assembler
from conceptkit.astar.clustering import Clusters, cluster
from conceptkit.astar.corpus import Corpus, Line
from conceptkit.astar.embedded_judge import EmbeddedJudge
from conceptkit.astar.extension import grafted, uncovered
from conceptkit.astar.llm_judge import LLMJudge
from conceptkit.astar.llm_spans import LLMExtractor
from conceptkit.astar.rule_spans import RuleExtractor
from conceptkit.astar.settings import InductionSettings
from conceptkit.astar.slots import Fate, Judge, Path, Slot, merge_by_name, slug, subjects_of
from conceptkit.astar.spans import Extracted, Extractor, Pool
from conceptkit.astar.synonyms import Likeness, is_weak
from conceptkit.core.devices import Hardware
from conceptkit.core.errors import Failure, InputError
from conceptkit.core.files import digest
from conceptkit.core.parallel import batched
from conceptkit.core.reports import Report
from conceptkit.core.schema import Schema
from conceptkit.core.text_encoder import TextEncoder
from conceptkit.core.towers import Towers
from conceptkit.core.training import make_trainer
from conceptkit.llm import Client

MIN_REPORTS = 10
STAGE_FORMAT_VERSION = 1
_LINES_PER_BATCH = 512


@dataclass(frozen=True)
class Induction:
    """A template and how it came about. All but `schema` may hold patients' words."""

    schema: Schema
    pool: Pool
    #: The distinct things that the spans name, with the embedding and the cluster of each.
    entities: list[str]
    vectors: NDArray[np.float32]
    clusters: Clusters
    #: The slot behind each induced field.
    slots: dict[str, Slot]
    fates: list[Fate]
    #: The result of each stage, as JSON.
    stages: dict[str, Any]
    #: What a language model failed to answer.
    failures: list[Failure]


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
        self.settings, self.language, self.client, self.seed = (
            settings or InductionSettings(),
            language,
            client,
            seed,
        )
        self.towers = towers or Towers()
        self.extractor: Extractor = LLMExtractor(client, language) if client else RuleExtractor(language)

    @property
    def encoder(self) -> TextEncoder:
        return self.towers.text(self.settings.text, self.language)

    def predict_step(self, batch: Sequence[Line]) -> list[tuple[Line, list[Extracted] | None]]:
        return list(zip(batch, self.extractor.extract(batch), strict=True))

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
        """`patients` maps ids to patients. With `extend`, that schema's fields stay and others are added."""
        corpus = Corpus(reports, self.language, patients)
        if corpus.size < MIN_REPORTS:
            raise InputError(
                f"Too few reports to induce a template: {corpus.size} differ in text and patient, "
                f"and at least {MIN_REPORTS} are needed."
            )
        extracted = self._extract(corpus.lines, trainer or make_trainer(Hardware("cpu", "fp32")))
        pool = Pool(corpus, extracted)
        if not pool.spans:
            if None in extracted:
                raise RuntimeError(
                    "The language model gave no usable spans. Try `conceptkit doctor` on its address."
                )
            raise _nothing_found(self.settings)
        entities = sorted({span.entity for span in pool.spans})
        vectors = self.encoder.embed(entities)
        clusters = self._cluster(vectors)
        members: dict[int, list[int]] = {}
        label_of = dict(zip(entities, clusters.labels, strict=True))
        for member, span in enumerate(pool.spans):
            members.setdefault(label_of[span.entity], []).append(member)
        stages: dict[str, Any] = {
            "spans": [
                span._asdict() | {"support": n} for span, n in zip(pool.spans, pool.supports, strict=True)
            ],
            "clusters": list(members.values()),
        }
        assembler = Assembler(pool, self.settings)
        likeness = Likeness(self.encoder.embed, entities, wary=is_weak(self.encoder))
        judge: Judge = (
            LLMJudge(pool, self.client) if self.client else EmbeddedJudge(pool, self.settings, likeness)
        )
        slots, paths = self._shape(judge, pool, list(members.values()), assembler, stages)
        slots = assembler.attested(slots, paths)
        schema, slots = self._assemble(name, pool, slots, paths, assembler, extend)
        stages["fates"] = [fate._asdict() for fate in assembler.fates]
        assigned = {member for slot in stages["slots"] for member in slot["members"]}
        stages["unassigned"] = sorted(set(range(len(pool.spans))) - assigned)
        unread = {line for line, found in enumerate(extracted) if found is None}
        failures = [
            Failure(id, "", "the language model gave no spans for some of its sentences")
            for id, lines in zip(corpus.ids, corpus.reports, strict=True)
            if not unread.isdisjoint(lines)
        ]
        by_name = {slot.name: slot for slot in slots}
        return Induction(
            schema,
            pool,
            entities,
            vectors,
            clusters,
            by_name,
            assembler.fates,
            stages,
            failures + judge.failures,
        )

    def _extract(self, lines: list[Line], trainer: pl.Trainer) -> list[list[Extracted] | None]:
        # A language model gets all of a process's lines at once, to run them concurrently or as one batch file.
        size = -(-len(lines) // trainer.world_size) if self.client else _LINES_PER_BATCH
        batches: Any = list(batched(lines, max(1, size)))
        results: list[Any] = [
            trainer.predict(self, torch.utils.data.DataLoader(batches, batch_size=None, collate_fn=list))
        ]
        if torch.distributed.is_initialized():
            own, results = results[0], [None] * trainer.world_size
            torch.distributed.all_gather_object(results, own)
        found = {line: spans for shard in results for batch in shard or () for line, spans in batch}
        return [found[line] for line in lines]

    def _cluster(self, vectors: NDArray[np.float32]) -> Clusters:
        bounds = self.settings.fewest_clusters, self.settings.most_clusters
        store = self.towers.cache.records("astar", {"stage": "clusters", "format": STAGE_FORMAT_VERSION})
        key = digest([digest(vectors.tobytes()), bounds, self.seed])
        if (saved := store.get(key)) is None:
            store.put(key, saved := cluster(vectors, *bounds, self.seed))
        return Clusters(*saved)

    def _shape(
        self,
        judge: Judge,
        pool: Pool,
        clusters: list[list[int]],
        assembler: Assembler,
        stages: dict[str, Any],
    ) -> tuple[list[Slot], dict[str, Path]]:
        """The refined slots, and the path of each subject."""
        proposed, outline = judge.propose(clusters)
        slots = merge_by_name(proposed)
        stages["slots"] = _as_json(slots)

        subjects = subjects_of(slots)
        # A language model can still join a rare wording to a common concept; embeddings would only add noise.
        subjects = [
            slot
            for slot in subjects
            if self.client or pool.support(slot.members) >= self.settings.min_support
        ]
        first = dict(zip((slot.subject for slot in subjects), judge.place(subjects, outline), strict=True))
        for slot in slots:
            if first.get(slot.subject) is None:
                assembler.note(slot, "dropped from the tree" if slot.subject in first else "too rare")
        subjects = [slot for slot in subjects if first[slot.subject] is not None]
        if not subjects:
            raise _nothing_found(self.settings)
        reviewed = judge.review(subjects, [first[slot.subject] or () for slot in subjects])
        paths = {slot.subject: path for slot, path in zip(subjects, reviewed, strict=True)}
        stages["tree"] = {"outline": outline, "first_pass": first, "second_pass": dict(paths)}

        names = judge.harmonise(subjects, reviewed)
        renamed = []
        for slot in sorted(slots, key=lambda slot: slot.subject in names):
            if slot.subject in paths:
                renamed.append(replace(slot, subject=names.get(slot.subject, slot.subject)))
                if renamed[-1].name != slot.name:
                    assembler.note(slot, "merged", renamed[-1].name)
        for old, new in names.items():
            paths.setdefault(new, paths[old])
        # A group that is named after a subject follows it.
        paths = {subject: tuple(names.get(name, name) for name in path) for subject, path in paths.items()}
        assembler.outline = [tuple(names.get(name, name) for name in path) for path in outline]
        slots = judge.tidy(assembler.supported(merge_by_name(renamed)))
        stages["refined"] = _as_json(slots)
        return slots, paths

    def _assemble(
        self,
        name: str,
        pool: Pool,
        slots: list[Slot],
        paths: dict[str, Path],
        assembler: Assembler,
        base: Schema | None,
    ) -> tuple[Schema, list[Slot]]:
        before, after = assembler.section_fields("context"), assembler.section_fields("impression")
        if base:
            before, after = [], []
            slots = uncovered(slots, paths, base, pool, self.encoder, assembler)
        sections = {concept.name for concept in before + after}
        for slot in slots:
            if slot.name in sections:
                assembler.note(slot, "merged", slot.name)
        room = self.settings.max_fields - (len(base.leaves) if base else len(sections))
        slots = assembler.within_limit(
            [slot for slot in slots if slot.name not in sections], paths, max(0, room)
        )
        if not slots and not base:
            raise _nothing_found(self.settings)
        fields = assembler.fields(slots, paths, base)
        if base:
            return base.updated(
                {"language": self.language, "concepts": grafted(base.concepts, fields)}
            ), slots
        return Schema(
            name=slug(name) or "induced",
            language=self.language,
            concepts=[*before, *grafted([], fields), *after],
        ), slots


def _as_json(slots: Sequence[Slot]) -> list[dict[str, Any]]:
    return [{"name": slot.name, **asdict(slot), "members": sorted(slot.members)} for slot in slots]


def _nothing_found(settings: InductionSettings) -> InputError:
    return InputError(
        f"No finding or structure recurs in {settings.min_support} of these reports, so there is no template "
        "to induce. Give more reports of one kind of examination, or check --text-column and --language."
    )
