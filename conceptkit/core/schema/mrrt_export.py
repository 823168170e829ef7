"""Writing a schema as an IHE MRRT reporting template."""

import json
from datetime import date
from pathlib import Path

from lxml import etree
from lxml.builder import E

from conceptkit.core.files import digest
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.schema.findings import STATUSES
from conceptkit.core.schema.mrrt_import import OWN_KEYS, Element, printable


def write_mrrt(schema: Schema, path: Path) -> None:
    """Groups become sections and leaves form fields. The file reads back as the same schema."""
    facts = {
        "title": schema.name,
        "description": schema.description or schema.name,
        # An OID under 2.25 needs no registration.
        "identifier": f"2.25.{int(digest(schema.model_dump()), 16)}",
        "type": "IMAGE_REPORT_TEMPLATE",
        "language": schema.language,
        "publisher": "conceptkit",
        "creator": "conceptkit",
        "rights": "Those of the institution that made it",
        "license": "None stated",
        "date": date.today().isoformat(),
    }
    attributes = E.template_attributes(E("top-level-flag", "true"), E.status("DRAFT"), E.coded_content(""))
    head = E.head(
        E.title(printable(schema.name)),
        E.meta(charset="UTF-8"),
        *(E.meta(name=f"dcterms.{name}", content=printable(content)) for name, content in facts.items()),
        E.script(attributes, type="text/xml"),
    )
    numbers = {leaf.name: number for number, leaf in enumerate(schema.leaves, 1)}
    own = _own_keys(schema.model_dump(include={"name", "description", "language", "vocabulary"}))
    body = E.body(*(_section(node, 1, numbers) for node in schema.concepts), own)
    path.write_bytes(
        etree.tostring(E.html(head, body), doctype="<!DOCTYPE html>", encoding="utf-8", pretty_print=True)
    )


def _section(node: Concept, level: int, numbers: dict[str, int]) -> Element:
    """MRRT allows no field outside a section, so a leaf at the top gets one of its own."""
    parts = [
        _section(child, level + 1, numbers) if child.concepts else _field(child, f"F{numbers[child.name]}")
        for child in node.concepts or [node]
    ]
    own = _own_keys(node.model_dump(include={"name", "description"}) if node.concepts else None)
    label = printable(node.label)
    header = E.header(label.capitalize(), {"class": f"level{level}"})
    return E.section(header, *parts, {"data-section-name": label}, own)


def _field(leaf: Concept, id: str) -> Element:
    shared = {"id": id, "name": printable(leaf.name)} | _own_keys(leaf.model_dump(exclude_defaults=True))
    unit = printable(leaf.unit)
    if leaf.kind == "text":
        control = E.textarea("", shared, {"data-field-type": "TEXTAREA"})
    elif leaf.kind == "numerical":
        control = E.input(
            shared, {"data-field-type": "NUMBER", "data-field-units": unit}, type="number", step="any"
        )
    else:
        choices = leaf.values or [
            status for status in STATUSES if leaf.kind == "graded" or status != "uncertain"
        ]
        options = [E.option(choice, name=choice, value=choice) for choice in ["", *map(printable, choices)]]
        control = E.select(*options, shared, {"data-field-type": "SELECTION_LIST"})
    return E.p(E.label(f"{printable(leaf.label).capitalize()}:", {"for": id}), control, unit)


def _own_keys(keys: object) -> dict[str, str]:
    text = json.dumps(keys, ensure_ascii=False)
    return {OWN_KEYS: "".join(sign if sign.isprintable() else json.dumps(sign)[1:-1] for sign in text)}
