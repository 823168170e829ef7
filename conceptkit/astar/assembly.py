"""From placed slots to a schema: only what enough sources attest, and no more fields than allowed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from conceptkit.astar.attestation import Attestation
from conceptkit.astar.corpus import cue_language
from conceptkit.astar.settings import InductionSettings
from conceptkit.astar.slots import Fate, Path, Slot, slug
from conceptkit.astar.spans import Pool
from conceptkit.astar.wording import load_wording
from conceptkit.core.schema import Concept, Schema
from conceptkit.structuring.language import Language, SectionKind, load_language

#: Against the limit on fields, a finding counts for more than a property that is stated as often.
_ATTRIBUTE_WEIGHT = 0.85
_MAX_TERMS = 12
_MAX_LISTED = 20
OVER_LIMIT = "over max_fields"


class Assembler:
    def __init__(self, pool: Pool, settings: InductionSettings) -> None:
        self._pool, self._settings = pool, settings
        self.fates: list[Fate] = []
        #: Groups stand in this order, and after them those that it lacks.
        self.outline: list[Path] = []

    def note(self, slot: Slot, fate: str, into: str = "") -> None:
        self.fates.append(Fate(slot.name, self._pool.support(slot.members), fate, into))

    def supported(self, slots: Sequence[Slot]) -> list[Slot]:
        kept = []
        for slot in slots:
            if self._pool.support(slot.members) < self._settings.min_support:
                self.note(slot, "too rare")
            else:
                kept.append(slot)
        return kept

    def attested(self, slots: Sequence[Slot], paths: Mapping[str, Path]) -> list[Slot]:
        """The slots that can be shared, each less its rare terms and values."""
        phrases = [phrase for slot in slots for phrase in _phrases(slot, paths[slot.subject])]
        attestation = Attestation(self._pool.corpus, phrases, self._settings.min_support)
        kept = []
        for slot in slots:
            values = {}
            for value, others in slot.values.items():
                common = [said for said in (value, *others) if attestation.is_common(said)]
                if common:
                    name = value if attestation.is_safe(value) else common[0]
                    values[name] = tuple(said for said in common if said != name)
            terms, anatomy = (
                tuple(filter(attestation.is_common, words))[:_MAX_TERMS]
                for words in (slot.terms, slot.anatomy)
            )
            if not all(map(attestation.is_safe, [slot.subject, slot.attribute, *paths[slot.subject]])):
                self.note(slot, "its name may identify someone")
            elif slot.kind == "categorical" and len(values) < 2:
                self.note(slot, "fewer than two common values")
            else:
                kept.append(replace(slot, values=values, terms=terms, anatomy=anatomy))
        return kept

    def within_limit(self, slots: Sequence[Slot], paths: dict[str, Path], limit: int) -> list[Slot]:
        """The best supported. A group's findings that miss the cut become the values of one more field."""
        ranked = sorted(
            slots,
            key=lambda slot: (
                -self._pool.support(slot.members) * (_ATTRIBUTE_WEIGHT if slot.attribute else 1),
                slot.name,
            ),
        )
        for cut in range(min(limit, len(ranked)), -1, -1):
            lists = self._lists(ranked[:cut], ranked[cut:], paths)
            if cut + len(lists) <= limit:
                break
        kept = ranked[:cut]
        listed: dict[str, str] = {}
        for path, rare in lists.items():
            subject = " ".join(
                [*path[-1:], load_wording(cue_language(self._pool.corpus.language)).label("other findings")]
            )
            values = {
                slot.subject: tuple(term for term in slot.terms if term != slot.subject) for slot in rare
            }
            kept.append(
                Slot(
                    subject,
                    "",
                    "categorical",
                    frozenset().union(*(slot.members for slot in rare)),
                    values=values,
                )
            )
            paths[subject] = path
            listed |= {slot.name: kept[-1].name for slot in rare}
        for slot in ranked[cut:]:
            self.note(slot, "made a value" if slot.name in listed else OVER_LIMIT, listed.get(slot.name, ""))
        return kept

    def _lists(
        self, kept: Sequence[Slot], others: Sequence[Slot], paths: Mapping[str, Path]
    ) -> dict[Path, list[Slot]]:
        lists: dict[Path, list[Slot]] = {paths[slot.subject]: [] for slot in kept}
        for slot in others:
            is_finding = slot.kind in ("graded", "presence") and slot.terms and not slot.anatomy
            if is_finding and paths[slot.subject] in lists and not any(" + " in term for term in slot.terms):
                lists[paths[slot.subject]].append(slot)
        return {path: rare[:_MAX_LISTED] for path, rare in lists.items() if len(rare) > 1}

    def fields(
        self, slots: Sequence[Slot], paths: Mapping[str, Path], base: Schema | None
    ) -> list[tuple[Path, Concept]]:
        """In the order in which reports go through them, each subject followed by its properties."""
        pool = self._pool
        in_group: dict[Path, set[int]] = {}
        of_subject: dict[str, set[int]] = {}
        for slot in slots:
            in_group.setdefault(paths[slot.subject], set()).update(slot.members)
            of_subject.setdefault(slot.subject, set()).update(slot.members)
        listed = {path: rank for rank, path in reversed(list(enumerate(self.outline)))}
        group_places = {
            path: (listed.get(path, len(listed)), pool.position(members), path)
            for path, members in in_group.items()
        }
        places = {subject: pool.position(members) for subject, members in of_subject.items()}
        places |= {slot.subject: 1 for slot in slots if slot.values and not slot.attribute and not slot.terms}
        ordered = sorted(
            slots,
            key=lambda slot: (
                group_places[paths[slot.subject]],
                places[slot.subject],
                slot.subject,
                slot.attribute,
            ),
        )
        owners = {
            slot.subject: slot.name
            for slot in slots
            if not slot.attribute and slot.kind in ("graded", "presence")
        }
        owners |= {leaf.name: leaf.name for leaf in (base.leaves if base else ()) if not leaf.has_value}
        known = {path for path, _ in base.walk()} if base else set()
        spelled = {path: path if path in known else tuple(map(slug, path)) for path in in_group}
        return [
            (spelled[paths[slot.subject]], self._concept(slot, owners.get(slot.subject))) for slot in ordered
        ]

    def _concept(self, slot: Slot, owner: str | None) -> Concept:
        keys: dict[str, Any] = {
            "name": slot.name,
            "kind": slot.kind,
            "support": self._pool.support(slot.members),
        }
        if slot.kind in ("categorical", "numerical") and slot.attribute and owner:
            keys["describes"] = owner
        elif slot.kind == "graded":
            keys |= {"terms": list(slot.terms), "anatomy": list(slot.anatomy)}
        else:
            keys["terms"] = [*slot.terms, *slot.anatomy]
        if slot.kind == "categorical":
            keys["values"] = {value: list(others) for value, others in slot.values.items()}
        if slot.kind == "numerical":
            amounts = [amount for member in slot.members for amount in self._pool.amounts[member]]
            keys |= {"unit": slot.unit, "range": self._usual_range(amounts)}
        return Concept(**keys)

    def _usual_range(self, amounts: list[float]) -> tuple[float, float] | None:
        """Rounded percentiles, since an extreme is one patient's measurement."""
        if len(amounts) < 2 * self._settings.min_support:
            return None
        low, high = (float(f"{bound:.2g}") for bound in np.percentile(amounts, [5, 95]))
        return low, high

    def section_fields(self, kind: SectionKind) -> list[Concept]:
        """A free-text field for each common heading of this kind; all conclusions share one."""
        corpus = self._pool.corpus
        language = load_language(cue_language(corpus.language))
        floor = max(self._settings.min_support, corpus.size / 10)
        spelled = {language.heading(name): name for name in reversed(_headings(language, kind))}
        found = {
            spelled[heading]: support
            for (its_kind, heading), support in corpus.headings.items()
            if its_kind == kind and heading in spelled and support >= floor
        }
        names = sorted(found, key=lambda name: -found[name])
        if kind == "impression" and names:
            return [
                Concept(
                    name=slug(names[0]),
                    kind="text",
                    sections=names[1:],
                    support=min(corpus.size, sum(found.values())),
                )
            ]
        return [Concept(name=slug(name), kind="text", support=found[name]) for name in names]


def _headings(language: Language, kind: SectionKind) -> list[str]:
    return [
        " ".join(choice).strip()
        for pattern in language.headings[kind]
        for choice in product(*(word.split("|") for word in pattern.split()))
    ]


def _phrases(slot: Slot, path: Path) -> list[str]:
    wordings = [wording for value, others in slot.values.items() for wording in (value, *others)]
    return [slot.subject, slot.attribute, *path, *slot.terms, *slot.anatomy, *wordings]
