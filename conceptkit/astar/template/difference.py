"""What changed between two schemas."""

from collections.abc import Iterator
from typing import NamedTuple

from conceptkit.core.schema.concepts import WORD_LISTS, Concept, Schema

_OTHER_KEYS = ("kind", "description", "unit", "range", "describes", "visible", "prompts")


class Change(NamedTuple):
    """One difference between two schemas."""

    field: str
    change: str
    detail: str = ""


def differences(old: Schema, new: Schema) -> list[Change]:
    """A field whose name is gone counts as renamed if a new one shares half of their terms."""
    before, after = ({leaf.name: (path, leaf) for path, leaf in schema.walk()} for schema in (old, new))
    added = {name: leaf for name, (_, leaf) in after.items() if name not in before}
    changes = (
        [Change("", "language", f"{old.language} to {new.language}")] if old.language != new.language else []
    )
    for name, (path, leaf) in before.items():
        successor = (
            name if name in after else max(added, key=lambda other: _shared(leaf, added[other]), default="")
        )
        if successor != name:
            if not successor or _shared(leaf, added[successor]) < 0.5:
                changes.append(Change(name, "removed"))
                continue
            changes.append(Change(name, "renamed", successor))
            del added[successor]
        new_path, new_leaf = after[successor]
        if new_path != path:
            changes.append(Change(name, "moved", f"/{'/'.join(path)} to /{'/'.join(new_path)}"))
        changes += _edits(leaf, new_leaf)
    return changes + [Change(name, "added", f"under /{'/'.join(after[name][0])}") for name in added]


def _listed(words: list[str] | dict[str, list[str]]) -> set[str]:
    lists = words.values() if isinstance(words, dict) else [words]
    return {word for some in lists for word in some}


def _shared(one: Concept, other: Concept) -> float:
    first, second = (_listed(leaf.terms) | _listed(leaf.anatomy) | {leaf.label} for leaf in (one, other))
    return len(first & second) / min(len(first), len(second))


def _edits(old: Concept, new: Concept) -> Iterator[Change]:
    lists = {key: (_listed(getattr(old, key)), _listed(getattr(new, key))) for key in WORD_LISTS}
    lists["values"] = set(old.values), set(new.values)
    for value in old.values:
        if value in new.values:
            lists[f"value {value}"] = _listed(old.values[value]), _listed(new.values[value])
    for key, (was, now) in lists.items():
        if was != now:
            words = [f"+{word}" for word in sorted(now - was)] + [f"-{word}" for word in sorted(was - now)]
            yield Change(old.name, key, ", ".join(words))
    for key in _OTHER_KEYS:
        if getattr(old, key) != getattr(new, key):
            yield Change(
                old.name, key, "" if key == "prompts" else f"{getattr(old, key)!r} to {getattr(new, key)!r}"
            )
