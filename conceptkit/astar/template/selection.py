"""Which slots become fields: only what enough sources attest, and no more than allowed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from conceptkit.astar.corpus.lines import cue_language
from conceptkit.astar.corpus.spans import SpanPool
from conceptkit.astar.rules.wording import load_wording
from conceptkit.astar.settings import InductionSettings
from conceptkit.astar.template.attestation import Attestation
from conceptkit.astar.template.slots import Outcome, Path, Slot
from conceptkit.structuring.text.identifiers import WordScreen

_MAX_TERMS = 12
_MAX_LISTED = 20
OVER_LIMIT = "over max_fields"


class Selector:
    """Records the outcome of each slot that it leaves out."""

    def __init__(self, pool: SpanPool, settings: InductionSettings, screen: WordScreen) -> None:
        self._pool, self._settings, self._screen = pool, settings, screen
        self.outcomes: list[Outcome] = []

    def note(self, slot: Slot, reason: str, into: str = "") -> None:
        """Record why a slot is no field, and which field took it in."""
        self.outcomes.append(Outcome(slot.name, self._pool.support(slot.members), reason, into))

    def supported(self, slots: Sequence[Slot]) -> list[Slot]:
        """The slots that `min_support` sources speak of."""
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
        attestation = Attestation(self._pool.corpus, self._screen, phrases, self._settings.min_support)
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
            elif not slot.weight:
                self.note(slot, "it hardly tells patients apart")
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
                -self._pool.support(slot.members) * (slot.weight if slot.attribute else 1),
                slot.name,
            ),
        )
        for cut in range(min(limit, len(ranked)), -1, -1):
            lists = self._lists(ranked[:cut], ranked[cut:], paths)
            if cut + len(lists) <= limit:
                break
        kept = ranked[:cut]
        listed: dict[str, str] = {}
        label = load_wording(cue_language(self._pool.corpus.language)).label
        for path, rare in lists.items():
            are_things = all(slot.kind == "presence" for slot in rare)
            subject = " ".join(
                [label("other"), *path[-1:]] if are_things else [*path[-1:], label("other findings")]
            )
            values = {
                slot.subject: tuple(term for term in slot.terms if term != slot.subject) for slot in rare
            }
            members = frozenset().union(*(slot.members for slot in rare))
            kept.append(Slot(subject, "", "categorical", members, values=values))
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
            is_finding = slot.kind in ("graded", "presence") and not slot.anatomy
            if is_finding and paths[slot.subject] in lists:
                lists[paths[slot.subject]].append(slot)
        return {path: rare[:_MAX_LISTED] for path, rare in lists.items() if len(rare) > 1}


def _phrases(slot: Slot, path: Path) -> list[str]:
    wordings = [wording for value, others in slot.values.items() for wording in (value, *others)]
    return [slot.subject, slot.attribute, *path, *slot.terms, *slot.anatomy, *wordings]
