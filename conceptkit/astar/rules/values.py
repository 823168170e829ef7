"""The values of each attribute, and whether it tells patients apart well enough to be worth a field."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from conceptkit.astar.corpus.spans import APPEARANCE, LOCATION, PRESENCE, Span, SpanPool
from conceptkit.astar.rules.groups import STATES, named_by
from conceptkit.astar.rules.subjects import Subject
from conceptkit.astar.rules.wording import InductionWords, load_layout
from conceptkit.astar.template.slots import Slot
from conceptkit.structuring.text.tokens import TOKEN, is_unspaced
from conceptkit.structuring.vocabulary import Entries, Vocabulary, VocabularyEntry, load_vocabulary

#: Of the sources that affirm a finding, this share must give another value than the commonest.
_MIN_SPREAD = 0.03
#: The share of those sources that must measure it, and the share of its stated places that one of them needs.
_MIN_MEASURED, _MIN_PLACE = 0.1, 0.05
_MAX_VALUES = 12
_SIDES = {"left": "left", "right": "right", "both": "bilateral"}


class ValueChooser:
    """Joins the wordings of each value. An attribute that says too little gets the weight 0."""

    def __init__(
        self, pool: SpanPool, wording: InductionWords, vocabulary: Vocabulary, min_support: int
    ) -> None:
        self._pool, self._wording, self._vocabulary = pool, wording, vocabulary
        self._min_support, self._layout = min_support, load_layout()

    def tidy(self, slots: Sequence[Slot], subject: Subject) -> list[Slot]:
        """`slots` are those of `subject`."""
        pool, layout = self._pool, self._layout
        homes = [subject.organ, subject.entry.organ if subject.entry else ""]
        # That a finding lies in its own organ goes without saying.
        obvious = [
            part
            for name in homes
            if name in self._vocabulary
            for part in self._vocabulary.location(self._vocabulary[name])
        ]
        members = [member for slot in slots if not slot.attribute for member in slot.members]
        affirmed = pool.support(member for member in members if self._is_affirmed(pool.spans[member]))
        own = {self._attribute(slot): slot for slot in slots if slot.attribute and slot.kind == "categorical"}
        for rivals in layout.alternatives:  # "Moderate" is a severity or an amount, as the other values are.
            pooled = frozenset[int]().union(*(own[name].members for name in rivals if name in own))
            own |= {name: replace(own[name], members=pooled) for name in rivals if name in own}
        chosen = {name: self._with_values(slot, name, obvious, affirmed) for name, slot in own.items()}
        for rivals in layout.alternatives:
            ranked = sorted(
                (name for name in rivals if name in chosen), key=lambda name: -self._worth(chosen[name])
            )
            chosen |= {name: replace(chosen[name], weight=0) for name in ranked[1:]}
        if subject.entry and subject.entry.kind == "procedure":
            chosen = {
                name: slot if name == "side" else replace(slot, weight=0) for name, slot in chosen.items()
            }
        others = [
            replace(slot, weight=0.85 * (pool.support(slot.members) >= _MIN_MEASURED * affirmed))
            if slot.attribute
            else slot
            for slot in slots
            if not slot.attribute or slot.kind != "categorical"
        ]
        return [*others, *chosen.values()]

    def _worth(self, slot: Slot) -> float:
        return slot.weight * self._pool.support(slot.members)

    def _attribute(self, slot: Slot) -> str:
        return self._pool.spans[
            max(slot.members, key=lambda member: (self._pool.supports[member], member))
        ].attribute

    def _is_affirmed(self, span: Span) -> bool:
        return (
            span.value != "absent" if span.attribute == PRESENCE else not self._wording.is_normal(span.value)
        )

    def _with_values(self, slot: Slot, attribute: str, obvious: list[VocabularyEntry], affirmed: int) -> Slot:
        pool, normal = self._pool, self._wording.label("normal")
        found: dict[tuple[int, str], list[int]] = defaultdict(list)
        for member in sorted(slot.members, key=lambda member: (-pool.supports[member], member)):
            if value := self._value(pool.spans[member], attribute, obvious):
                found[value].append(member)
        supports = {value: pool.support(own) for value, own in found.items()}
        ranked = sorted(supports, key=lambda value: (-supports[value], value))
        least = max(self._min_support, _MIN_PLACE * (attribute == LOCATION) * sum(supports.values()))
        kept = [value for value in ranked if supports[value] >= least][:_MAX_VALUES]
        telling = [value for value in kept if value[1] != normal]
        spread = pool.support(member for value in telling[1:] for member in found[value])
        is_minor = attribute in self._layout.minor
        if attribute == APPEARANCE:  # The structure's own field tells whether it looks normal.
            return replace(slot, weight=0)
        if len(telling) == 1 and (opposite := self._alternative(attribute, telling[0][0])) and not is_minor:
            # Reports name an irregular shape, and pass over a regular one.
            kept, spread = [*kept, opposite], min(supports[telling[0]], affirmed - supports[telling[0]]) // 3
        elif len(telling) < 2:
            return replace(slot, weight=0)
        if spread < max(self._min_support, _MIN_SPREAD * affirmed):
            return replace(slot, weight=0)
        if attribute == "side" and not slot.anatomy:
            kept = [
                (rank, self._wording.name_of(one))
                for rank, one in enumerate(load_vocabulary()["side"].values)
            ]
        values = {}
        for rank, name in sorted(kept):
            said = list(dict.fromkeys(pool.spans[member].value for member in found.get((rank, name), ())))
            if attribute == "amount" and said and name not in said:  # "Tiny" for a nodule, "trace" for fluid.
                name = said[0]
            elif attribute == LOCATION:  # What is retrocardiac is not in the heart.
                name = next(
                    (one for one in said if one.startswith(tuple(self._wording.opposite_prefixes))), name
                )
            values[name] = tuple(one for one in said if one != name)
        members = frozenset(member for value in kept for member in found.get(value, ()))
        is_detail = is_minor or attribute in self._layout.circumstances
        return replace(slot, members=members, values=values, weight=0.7 if is_detail else 1)

    def _alternative(self, attribute: str, rank: int) -> tuple[int, str] | None:
        """What a lesion is where reports pass over it: the opposite of the one value that they name."""
        layout, values = self._layout, self._values_of(attribute)
        if attribute in (*STATES, *layout.circumstances, *layout.findable) or not 0 <= rank < len(values):
            return None
        return self._opposite(values, rank)

    def _opposite(self, values: Entries, rank: int) -> tuple[int, str] | None:
        others = (at for at, one in enumerate(values) if one.name == values[rank].opposite)
        return next(((at, self._wording.name_of(values[at])) for at in others), None)

    def _values_of(self, attribute: str) -> Entries:
        return self._vocabulary[attribute].values if attribute in self._vocabulary else ()

    def _value(self, span: Span, attribute: str, obvious: list[VocabularyEntry]) -> tuple[int, str] | None:
        """Its place in the list of values, and its name. None for what does not belong in this list."""
        wording, vocabulary, said = self._wording, self._vocabulary, span.value
        tokens = TOKEN.findall(said)
        if wording.is_normal(said):
            return -1, wording.label("normal")
        values = self._values_of(attribute)
        for start, _, entries in vocabulary.find(tokens, wording.code):
            for entry in (one for one in entries if one in values):
                if is_unspaced(said) and start and tokens[start - 1] in wording.negating_prefixes:
                    return None if attribute in STATES else self._opposite(values, values.index(entry))
                return values.index(entry), wording.name_of(entry)
        if span.attribute != attribute:
            return None
        if attribute == "side":
            side = next((_SIDES[role] for role in wording.language.roles(said) if role in _SIDES), "")
            return next(
                ((rank, wording.name_of(one)) for rank, one in enumerate(values) if one.name == side), None
            )
        if attribute == LOCATION:
            site = named_by(vocabulary.lookup(said, wording.code), said)
            is_told = site is not None and site not in obvious and site.name not in self._layout.regions
            return (0, wording.name_of(site)) if site and is_told else None
        listed = list(wording.attributes.get(attribute, ()))
        for start, _, tags in wording.lexicon.find(tokens):
            for name in (name for _, own, name in tags if own == attribute and name):
                is_turned = start > 0 and tokens[start - 1] in wording.negating_prefixes
                return (len(values) + listed.index(name), said if is_turned else name)
        return None if attribute in STATES and not span.substructure and is_unspaced(said) else (99, said)
