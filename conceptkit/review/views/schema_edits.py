"""Renaming, merging, moving and dropping a schema's fields, so that it still reads what it read before."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from pydantic import Field

from conceptkit.core.errors import InputError
from conceptkit.core.schema.concepts import WORD_LISTS, Schema, Terms, in_language
from conceptkit.core.settings import Settings, Word

Node = dict[str, Any]


class Edit(Settings):
    action: Literal["rename", "merge", "move", "drop"]
    #: The names from the top of the tree down to the field or group.
    path: list[str] = Field(min_length=1)
    #: The new name; the field to merge into; or the path of the group to move to, which is made if it is new.
    to: list[Word] = Field(default_factory=list)


def edited(schema: Schema, edits: Sequence[Edit]) -> Schema:
    """
    >>> renamed = Edit(action="rename", path=["fluid"], to=["Joint effusion"])
    >>> [field] = edited(Schema(name="knee", concepts=[{"name": "fluid"}]), [renamed]).leaves
    >>> field.name, field.terms
    ('Joint_effusion', ['fluid'])
    """
    root = schema.model_dump(exclude_defaults=True)
    for edit in edits:
        parent = _find(root, edit.path[:-1])
        node = _find(parent, edit.path[-1:])
        if edit.action in ("rename", "merge") and len(edit.to) != 1:
            raise InputError("Give a name.")
        if edit.action == "rename":
            _rename(root, parent, node, _as_name(edit.to[0]), schema.language)
            continue
        parent["concepts"] = [other for other in parent["concepts"] if other is not node]
        if edit.action == "merge":
            _merge(root, node, edit.to[0], schema.language)
        elif edit.action == "move":
            _move(root, node, edit)
        # Attributes go with the field that they describe, and groups with their last field.
        _prune(root, {leaf["name"] for leaf in _leaves(root)})
        if not root["concepts"]:
            raise InputError("A template needs at least one field.")
    return Schema.parse(root, "The template")


def _as_name(typed: str) -> str:
    return "_".join(typed.split())


def _find(node: Node, path: Sequence[str]) -> Node:
    for name in path:
        matches = [child for child in node.get("concepts", []) if child["name"] == name]
        if len(matches) != 1:
            raise InputError(f"{name!r} names {len(matches)} entries of {node['name']!r}, and must name one.")
        [node] = matches
    return node


def _leaves(node: Node) -> Iterator[Node]:
    for child in node["concepts"]:
        yield from _leaves(child) if "concepts" in child else [child]


def _prune(node: Node, fields: set[str]) -> None:
    for child in node["concepts"]:
        if "concepts" in child:
            _prune(child, fields)
    node["concepts"] = [
        child
        for child in node["concepts"]
        if child.get("concepts")
        or ("concepts" not in child and child.get("describes", child["name"]) in fields)
    ]


def _rename(root: Node, parent: Node, node: Node, name: str, language: str) -> None:
    if name == node["name"]:
        return
    _refuse_taken(name, [*parent["concepts"], *([] if "concepts" in node else _leaves(root))])
    if "concepts" not in node:
        _hand_over(root, node, node, name, language)
    node["name"] = name


def _merge(root: Node, node: Node, into: str, language: str) -> None:
    target = next((leaf for leaf in _leaves(root) if leaf["name"] in (into, _as_name(into))), None)
    if target is None or "concepts" in node:
        raise InputError("Merging joins a field with another field. Choose one from the list.")
    for key in ("kind", "unit", "describes"):
        if node.get(key) != target.get(key):
            raise InputError(
                f"{node['name']} and {target['name']} differ in {key!r}, so they cannot be merged."
            )
    # What only one of them excludes may be just what the other names.
    theirs = in_language(node.get("exclusions", []), language)
    target["exclusions"] = [
        words for words in in_language(target.get("exclusions", []), language) if words in theirs
    ]
    for key in (key for key in WORD_LISTS if key != "exclusions"):
        target[key] = _joined(target.get(key, []), node.get(key, []), language)
    for value, words in node.get("values", {}).items():
        target["values"][value] = _joined(target["values"].get(value, []), words, language)
    if "range" in node and "range" in target:
        target["range"] = min(node["range"][0], target["range"][0]), max(node["range"][1], target["range"][1])
    target.pop("support", None)  # How many reports mention either is not known.
    _hand_over(root, node, target, target["name"], language)


def _hand_over(root: Node, old: Node, heir: Node, name: str, language: str) -> None:
    """A field's name is one of its terms, and its attributes refer to it. Both must outlive the name."""
    # An organ's name is no term: naming it does not make it abnormal.
    if not old.get("describes") and not old.get("anatomy"):
        key = "sections" if old.get("kind") == "text" else "terms"
        heir[key] = _joined(heir.get(key, []), [old["name"].replace("_", " ")], language)
    for leaf in _leaves(root):
        if leaf.get("describes") == old["name"]:
            leaf["describes"] = name


def _move(root: Node, node: Node, edit: Edit) -> None:
    group = root
    for depth, typed in enumerate(edit.to, start=1):
        name = typed if any(child["name"] == typed for child in group["concepts"]) else _as_name(typed)
        if [*edit.to[: depth - 1], name] == edit.path and "concepts" in node:
            raise InputError("A group cannot move into itself.")
        if all(child["name"] != name for child in group["concepts"]):
            group["concepts"].append({"name": name, "concepts": []})
        group = _find(group, [name])
        if "concepts" not in group:
            raise InputError(f"{name} is a field, not a group. Merge the two, or choose a group.")
    _refuse_taken(node["name"], group["concepts"])
    group["concepts"].append(node)


def _refuse_taken(name: str, others: Sequence[Node]) -> None:
    if any(other["name"] == name for other in others):
        raise InputError(f"The name {name} is taken. Choose another, or merge the two.")


def _joined(one: Terms, other: Terms, language: str) -> Terms:
    def both(code: str) -> list[str]:
        return list(dict.fromkeys([*in_language(one, code), *in_language(other, code)]))

    codes = [code for terms in (one, other) if isinstance(terms, dict) for code in terms]
    return {code: both(code) for code in dict.fromkeys([language, *codes])} if codes else both(language)
