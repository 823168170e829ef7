"""Writing a schema as an IHE MRRT reporting template."""

import json
from collections.abc import Iterator
from datetime import date
from itertools import groupby
from pathlib import Path

from lxml import etree
from lxml.builder import E

from conceptkit.core.files import digest
from conceptkit.core.resources import TEMPLATES
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.schema.forms import caption, choices_of, codes_of, is_repeatable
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
    ids = {leaf.name: f"F{number}" for number, leaf in enumerate(schema.leaves, 1)}
    attributes = E.template_attributes(
        E("top-level-flag", "true"), E.status("DRAFT"), _coded_content(schema, ids)
    )
    head = E.head(
        E.title(printable(schema.name)),
        E.meta(charset="UTF-8"),
        *(E.meta(name=f"dcterms.{name}", content=printable(content)) for name, content in facts.items()),
        E.style((TEMPLATES / "pages" / "form.css").read_text("utf-8")),
        E.script(attributes, type="text/xml"),
    )
    own = _own_keys(schema.model_dump(include={"name", "description", "language", "vocabulary", "headings"}))
    page = E.html(head, E.body(*_sections(schema.concepts, 1, ids), own), lang=printable(schema.language))
    path.write_bytes(etree.tostring(page, doctype="<!DOCTYPE html>", encoding="utf-8", pretty_print=True))


def _coded_content(schema: Schema, ids: dict[str, str]) -> Element:
    """MRRT keeps codes in the head, where each entry points to its field."""
    schemes: dict[str, str] = {}
    entries = []
    for leaf in schema.leaves:
        terms = []
        for code in codes_of(leaf):
            scheme = printable(code.scheme)
            schemes[scheme] = code.oid or code.system or scheme
            terms.append(
                E.term(E.code(meaning=printable(leaf.label), value=printable(code.value), scheme=scheme))
            )
        entries += [E.entry(*terms, origtxt=ids[leaf.name])] if terms else []
    listed = [E.coding_scheme(name=name, designator=designator) for name, designator in schemes.items()]
    return E.coded_content(*([E.coding_schemes(*listed), *entries] if entries else [""]))


def _sections(nodes: list[Concept], level: int, ids: dict[str, str]) -> Iterator[Element]:
    """Attributes stand under their leaf. MRRT allows no field outside a section, so a top leaf gets one."""
    for _, run in groupby(nodes, lambda node: id(node) if node.concepts else node.describes or node.name):
        first, *others = run
        if first.concepts:
            own = first.model_dump(include={"name", "description"})
            yield _section(first, level, own, *_sections(first.concepts, level + 1, ids))
            continue
        is_lesion = others and not first.describes and is_repeatable(first)
        fields = [_field(first, ids, ""), *(_field(leaf, ids, first.name) for leaf in others)]
        if is_lesion:
            lesion = _section(first, level + 1, None, *fields[1:])
            lesion.set("data-repeatable", "true")
            fields = [fields[0], lesion]
        yield from fields if level > 1 else [_section(first, level, None, *fields)]


def _section(node: Concept, level: int, own: object, *parts: Element) -> Element:
    header = E.header(printable(caption(node)), {"class": f"level{level}"})
    return E.section(header, *parts, {"data-section-name": printable(node.label)}, _own_keys(own))


def _field(leaf: Concept, ids: dict[str, str], owner: str) -> Element:
    own = _own_keys(leaf.model_dump(exclude_defaults=True))
    shared = {"id": ids[leaf.name], "name": printable(leaf.name)} | own
    unit = printable(leaf.unit)
    if leaf.kind == "text":
        control = E.textarea("", shared, {"data-field-type": "TEXTAREA"})
    elif leaf.kind == "numerical":
        control = E.input(
            shared, {"data-field-type": "NUMBER", "data-field-units": unit}, type="number", step="any"
        )
    else:
        # "Heart: present" would read as if the patient might have none.
        is_judged = leaf.anatomy and not leaf.has_value
        shown = {"absent": "normal", "present": "abnormal"} if is_judged else {}
        options = [
            E.option(shown.get(choice, choice), name=choice, value=choice)
            for choice in ["", *map(printable, choices_of(leaf))]
        ]
        control = E.select(*options, shared, {"data-field-type": "SELECTION_LIST"})
    label = E.label(f"{printable(caption(leaf, owner))}:", {"for": ids[leaf.name]})
    return E.p(label, control, unit, {"class": "attribute"} if owner else {})


def _own_keys(keys: object) -> dict[str, str]:
    text = json.dumps(keys, ensure_ascii=False)
    return {OWN_KEYS: "".join(sign if sign.isprintable() else json.dumps(sign)[1:-1] for sign in text)}
