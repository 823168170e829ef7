"""From clusters of spans to a template, with or without a language model: slots, a tree, and its refinement."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from conceptkit.astar.corpus.spans import SpanPool
from conceptkit.astar.settings import InductionSettings
from conceptkit.astar.template.assembly import Assembler
from conceptkit.astar.template.extension import grafted, uncovered
from conceptkit.astar.template.selection import Selector
from conceptkit.astar.template.slots import (
    Outcome,
    Path,
    Slot,
    TemplateDesigner,
    merge_by_name,
    slug,
    subjects_of,
)
from conceptkit.core.encoders.text import TextEncoder
from conceptkit.core.errors import Failure, InputError
from conceptkit.core.schema.concepts import Schema
from conceptkit.structuring.text.identifiers import WordScreen


class NoTemplateError(InputError):
    """The reports are too few, or have too little in common."""


class Placement(NamedTuple):
    """The initial branches, and each subject's path after each pass. The first pass may drop a subject."""

    outline: list[Path]
    first_pass: dict[str, Path | None]
    second_pass: dict[str, Path]


@dataclass(frozen=True)
class TemplateDraft:
    """A template, and the result of each step towards it."""

    schema: Schema
    proposed: list[Slot]
    tree: Placement
    refined: list[Slot]
    #: The slots that became fields. Every other has an outcome.
    kept: list[Slot]
    outcomes: list[Outcome]
    failures: list[Failure]


class TemplateDrafter:
    """Takes a designer through the steps from clusters to a template."""

    def __init__(
        self,
        pool: SpanPool,
        designer: TemplateDesigner,
        settings: InductionSettings,
        encoder: TextEncoder,
        screen: WordScreen,
    ) -> None:
        self._pool, self._designer, self._settings, self._encoder = pool, designer, settings, encoder
        self._selector, self._assembler = Selector(pool, settings, screen), Assembler(pool, settings)

    def draft(self, clusters: Sequence[Sequence[int]], name: str, base: Schema | None) -> TemplateDraft:
        """`clusters` holds places in the pool's spans. The fields of `base` are kept."""
        slots, outline = self._designer.propose(clusters)
        proposed = merge_by_name(slots)
        subjects, tree = self._place(proposed, outline)
        names = self._designer.harmonise(subjects, list(tree.second_pass.values()))
        refined = self._designer.tidy(self._selector.supported(self._renamed(proposed, tree, names)))
        paths = dict(tree.second_pass)
        for old, new in names.items():
            paths.setdefault(new, paths[old])
        paths = {subject: _renamed_path(path, names) for subject, path in paths.items()}
        outline = [_renamed_path(path, names) for path in outline]
        schema, kept = self._assemble(self._selector.attested(refined, paths), paths, outline, name, base)
        return TemplateDraft(
            schema, proposed, tree, refined, kept, self._selector.outcomes, self._designer.failures
        )

    def _place(self, slots: list[Slot], outline: list[Path]) -> tuple[list[Slot], Placement]:
        """The subjects that have a place, and the tree."""
        designer = self._designer
        subjects = designer.shortlist(subjects_of(slots))
        first = dict(zip((slot.subject for slot in subjects), designer.place(subjects, outline), strict=True))
        for slot in slots:
            if first.get(slot.subject) is None:
                self._selector.note(slot, "dropped from the tree" if slot.subject in first else "too rare")
        subjects = [slot for slot in subjects if first[slot.subject] is not None]
        if not subjects:
            raise nothing_found(self._settings)
        reviewed = designer.review(subjects, [first[slot.subject] or () for slot in subjects])
        second = {slot.subject: path for slot, path in zip(subjects, reviewed, strict=True)}
        return subjects, Placement(outline, first, second)

    def _renamed(self, slots: list[Slot], tree: Placement, names: dict[str, str]) -> list[Slot]:
        """The placed slots, each joined to the one whose name it takes."""
        renamed = []
        for slot in sorted(slots, key=lambda slot: slot.subject in names):
            if slot.subject in tree.second_pass:
                renamed.append(replace(slot, subject=names.get(slot.subject, slot.subject)))
                if renamed[-1].name != slot.name:
                    self._selector.note(slot, "merged", renamed[-1].name)
        return merge_by_name(renamed)

    def _assemble(
        self, slots: list[Slot], paths: dict[str, Path], outline: list[Path], name: str, base: Schema | None
    ) -> tuple[Schema, list[Slot]]:
        assembler, selector, language = self._assembler, self._selector, self._pool.corpus.language
        if base:
            before, after = [], []
            slots = uncovered(slots, paths, base, self._pool, self._encoder, selector)
        else:
            before, after = assembler.section_fields("context"), assembler.section_fields("impression")
        sections = {concept.name for concept in before + after}
        for slot in slots:
            if slot.name in sections:
                selector.note(slot, "merged", slot.name)
        room = max(0, self._settings.max_fields - (len(base.leaves) if base else len(sections)))
        slots = selector.within_limit([slot for slot in slots if slot.name not in sections], paths, room)
        fields = assembler.fields(slots, paths, outline, base)
        if base:
            return base.updated({"language": language, "concepts": grafted(base.concepts, fields)}), slots
        if not slots:
            raise nothing_found(self._settings)
        concepts = [*before, *grafted([], fields), *after]
        return Schema(
            name=slug(name) or "induced",
            language=language,
            vocabulary=self._settings.vocabulary,
            concepts=concepts,
        ), slots


def _renamed_path(path: Path, names: dict[str, str]) -> Path:
    """A group that is named after a subject follows it."""
    return tuple(names.get(name, name) for name in path)


def nothing_found(settings: InductionSettings) -> NoTemplateError:
    """The error for reports that have too little in common."""
    return NoTemplateError(
        f"No finding or structure recurs in {settings.min_support} of these reports, so there is no template "
        "to induce. Give more reports of one kind of examination, or check --text-column and --language."
    )
