"""Adding fields to a schema's tree."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from conceptkit.astar.corpus.spans import SpanPool
from conceptkit.astar.scoring.matching import CoverageKey, RuleMatcher
from conceptkit.astar.template.selection import Selector
from conceptkit.astar.template.slots import Path, Slot, merge_by_name
from conceptkit.core.encoders.text import TextEncoder
from conceptkit.core.schema.concepts import Concept, Schema


def grafted(nodes: Sequence[Concept], fields: Iterable[tuple[Path, Concept]]) -> list[Concept]:
    """`nodes` with each field at the end of the group that its path names, which is made if need be."""
    tree = list(nodes)
    for path, field in fields:
        at = next(
            (index for index, node in enumerate(tree) if node.concepts and (node.name,) == path[:1]), None
        )
        if not path:
            tree.append(field)
        elif at is None:
            tree.append(Concept(name=path[0], concepts=grafted([], [(path[1:], field)])))
        else:
            tree[at] = tree[at].model_copy(
                update={"concepts": grafted(tree[at].concepts, [(path[1:], field)])}
            )
    return tree


def uncovered(
    slots: Sequence[Slot],
    paths: dict[str, Path],
    base: Schema,
    pool: SpanPool,
    encoder: TextEncoder,
    selector: Selector,
) -> list[Slot]:
    """The slots that no structured field of `base` holds. `paths` is changed to follow the groups of `base`."""
    members = sorted({member for slot in slots for member in slot.members})
    matcher = RuleMatcher(pool.corpus.language, encoder)
    holders = dict(
        zip(
            members,
            matcher.match([CoverageKey.of(pool.spans[member]) for member in members], base),
            strict=True,
        )
    )
    groups = {leaf.name: path for path, leaf in base.walk()}
    structured = {leaf.name for leaf in base.leaves if leaf.kind != "text"}
    stated = {leaf.name for leaf in base.leaves if not leaf.has_value}
    missed, owners = [], {}
    for slot in slots:
        held: Counter[str] = Counter()
        for member in sorted(slot.members):
            fields = [
                name
                for name in holders[member]
                if name in structured and not (slot.attribute and name in stated)
            ]
            held["".join(fields[:1])] += pool.supports[member]
        holder = slot.name if slot.name in groups else max(held, key=lambda name: held[name])
        if not holder:
            missed.append(slot)
            continue
        selector.note(slot, "in the schema already", holder)
        if not slot.attribute and holder in stated:
            owners[slot.subject] = holder
    # A group's new fields go where its old ones are.
    homes: dict[Path, Counter[Path]] = {}
    for subject, holder in owners.items():
        homes.setdefault(paths[subject], Counter())[groups[holder]] += 1
    paths.update(
        {subject: homes[path].most_common(1)[0][0] for subject, path in paths.items() if path in homes}
    )
    paths.update({holder: groups[holder] for holder in owners.values()})
    renamed = merge_by_name(replace(slot, subject=owners.get(slot.subject, slot.subject)) for slot in missed)
    for slot in renamed:
        if slot.name in groups:
            selector.note(slot, "in the schema already", slot.name)
    return [slot for slot in renamed if slot.name not in groups]
