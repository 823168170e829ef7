"""Renaming, merging, moving and dropping a schema's fields, so that it still reads what it read before."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal

from pydantic import Field

from conceptkit.core.errors import InputError
from conceptkit.core.schema.concepts import WORD_LISTS, Schema, Terms, in_language
from conceptkit.core.settings import Settings, Word

Node = dict[str, Any]


class Edit(Settings):
    """One step that a reader takes on a schema's tree."""

    action: Literal["rename", "merge", "move", "drop"]
    #: The names from the top of the tree down to the field or group.
    path: list[str] = Field(min_length=1)
    #: The new name; the field to merge into; or the path of the group to move to, which is made if it is new.
    to: list[Word] = Field(default_factory=list)
    #: Whether a field's attributes are moved, merged and renamed with it. In the edits that the first
    #: release stored they were not, and later edits look for them where they stayed.
    with_attributes: bool = False


def edited(schema: Schema, edits: Sequence[Edit]) -> Schema:
    """The schema after `edits`. One that cannot be made raises `InputError`.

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
        old = node["name"]
        attributes = _attributes(root, old) if edit.with_attributes and "concepts" not in node else []
        if edit.action == "rename":
            _rename(root, parent, node, _as_name(edit.to[0]), schema.language)
            _follow(root, attributes, old, node, schema.language)
            continue
        _detach(root, node)
        if edit.action == "merge":
            _follow(root, attributes, old, _merge(root, node, edit.to[0], schema.language), schema.language)
        elif edit.action == "move":
            _move(root, node, edit)
            _follow(root, attributes, old, node, schema.language)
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


def _attributes(root: Node, field: str) -> list[Node]:
    return [leaf for leaf in _leaves(root) if leaf.get("describes") == field]


def _groups(node: Node) -> Iterator[Node]:
    yield node
    for child in node["concepts"]:
        if "concepts" in child:
            yield from _groups(child)


def _detach(root: Node, node: Node) -> None:
    for group in _groups(root):
        group["concepts"] = [other for other in group["concepts"] if other is not node]


def _follow(root: Node, attributes: list[Node], old: str, field: Node, language: str) -> None:
    """Put the attributes of the field `old` behind `field`, under its name. One that it has already is merged."""

    def reworded(text: str, spelt: Callable[[str], str] = str) -> str:
        return re.sub(
            rf"(?<![^\W_]){re.escape(spelt(old))}(?![^\W_])", lambda _: spelt(field["name"]), text, count=1
        )

    for attribute in attributes:
        _detach(root, attribute)
    for attribute in attributes:
        name, own = reworded(attribute["name"]), _attributes(root, field["name"])
        alike = [
            other for other in own if all(other.get(key) == attribute.get(key) for key in ("kind", "unit"))
        ]
        if twin := next((other for other in alike if other["name"] == name), None):
            _merge(root, attribute, twin["name"], language)
            continue
        if all(leaf["name"] != name for leaf in [*_leaves(root), *attributes]):
            attribute["name"] = name
        if "description" in attribute:
            attribute["description"] = reworded(attribute["description"], lambda name: name.replace("_", " "))
        siblings = next(group["concepts"] for group in _groups(root) if field in group["concepts"])
        siblings.insert(1 + max(at for at, other in enumerate(siblings) if other in [field, *own]), attribute)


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


def _merge(root: Node, node: Node, into: str, language: str) -> Node:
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
    return target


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
