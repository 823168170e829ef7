"""From the chosen slots and the reports' headings to a schema's fields, in order."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from conceptkit.astar.corpus.lines import cue_language
from conceptkit.astar.corpus.spans import SpanPool
from conceptkit.astar.rules.wording import load_wording
from conceptkit.astar.settings import InductionSettings
from conceptkit.astar.template.slots import Path, Slot, slug
from conceptkit.core.schema.concepts import Concept, Schema, SectionKind
from conceptkit.structuring.text.language import Language, load_language

_LAST_GROUPS = ("other structures", "general", "devices", "procedures", "assessment")


class Assembler:
    """Turns slots and headings into concepts."""

    def __init__(self, pool: SpanPool, settings: InductionSettings) -> None:
        self._pool, self._settings = pool, settings

    def fields(
        self, slots: Sequence[Slot], paths: Mapping[str, Path], outline: Sequence[Path], base: Schema | None
    ) -> list[tuple[Path, Concept]]:
        """Groups as in `outline`, and else in the order of the reports; each subject before its properties."""
        pool = self._pool
        in_group: dict[Path, set[int]] = {}
        of_subject: dict[str, set[int]] = {}
        for slot in slots:
            in_group.setdefault(paths[slot.subject], set()).update(slot.members)
            of_subject.setdefault(slot.subject, set()).update(slot.members)
        listed = {path: rank for rank, path in reversed(list(enumerate(outline)))}
        label = load_wording(cue_language(pool.corpus.language)).label
        listed |= {(label(name),): len(outline) + rank for rank, name in enumerate(_LAST_GROUPS, 1)}
        group_places = {
            path: (listed.get(path, len(outline)), pool.position(members), path)
            for path, members in in_group.items()
        }
        places = {subject: pool.position(members) for subject, members in of_subject.items()}
        places |= {slot.subject: -1 for slot in slots if (slot.subject,) == paths[slot.subject][-1:]}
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
            "codes": list(slot.codes),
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
        """A free-text field for each common heading of this kind. Headings that mean the same share one."""
        corpus = self._pool.corpus
        language = load_language(cue_language(corpus.language))
        spelled = {language.heading(name): name for name in reversed(_headings(language, kind))}
        patterns = load_wording(language.code).headings
        fields: dict[str, Counter[str]] = defaultdict(Counter)
        for (its_kind, heading), support in corpus.headings.items():
            if its_kind == kind and (name := spelled.get(heading)):
                shared = (field for field, pattern in patterns.items() if re.search(pattern, name))
                fields["" if kind == "impression" else next(shared, name)][name] = support
        concepts = []
        for field, found in fields.items():
            names = [name for name, _ in found.most_common()]
            if (support := min(corpus.size, found.total())) >= max(
                self._settings.min_support, corpus.size / 10
            ):
                others = [name for name in names if name != (field or names[0])]
                concepts.append(
                    Concept(name=slug(field or names[0]), kind="text", sections=others, support=support)
                )
        return sorted(concepts, key=lambda concept: -(concept.support or 0))


def _headings(language: Language, kind: SectionKind) -> list[str]:
    return [
        " ".join(choice).strip()
        for pattern in language.headings[kind]
        for choice in product(*(word.split("|") for word in pattern.split()))
    ]
