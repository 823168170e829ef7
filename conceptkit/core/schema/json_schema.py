"""A schema as JSON Schema: the shape of one filled template, for a form builder or a database."""

from typing import Any

from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.schema.findings import STATUSES


def json_schema(schema: Schema) -> dict[str, Any]:
    """Groups are objects. No field is required, since a report need not mention it."""
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": schema.name}
    return head | _described(schema.description) | _object(schema.concepts)


def _described(description: str) -> dict[str, Any]:
    return {"description": description} if description else {}


def _object(nodes: list[Concept]) -> dict[str, Any]:
    fields = {node.name for node in nodes if not node.concepts}
    properties = {
        f"{node.name}_group" if node.concepts and node.name in fields else node.name: _node(node)
        for node in nodes
    }
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _node(node: Concept) -> dict[str, Any]:
    shapes: dict[str, dict[str, Any]] = {
        "graded": {"enum": list(STATUSES)},
        "presence": {"enum": ["absent", "present"]},
        "categorical": {"type": "array", "items": {"enum": list(node.values)}, "uniqueItems": True},
        "numerical": {"type": "number"},
        "text": {"type": "string"},
    }
    title = f"{node.label} ({node.unit})" if node.unit else node.label
    return (
        {"title": title}
        | _described(node.description)
        | (_object(node.concepts) if node.concepts else shapes[node.kind])
    )
