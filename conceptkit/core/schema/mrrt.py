"""Reporting templates in IHE MRRT, the HTML format of the RSNA's and the DRG's libraries."""

import json
import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

from lxml import etree, html
from lxml.builder import E

from conceptkit.core.errors import InputError
from conceptkit.core.files import digest, read_text
from conceptkit.core.resources import TEMPLATES
from conceptkit.core.schema.concepts import MAX_CONCEPTS, RESERVED_NAMES, Concept, Schema
from conceptkit.core.schema.findings import STATUSES
from conceptkit.core.settings import read_yaml
from conceptkit.core.yaml_text import MAX_YAML_BYTES

MAX_CONTROLS = 2 * MAX_CONCEPTS

#: Holds the keys that MRRT has no place for, such as terms, so that our own export reads back whole.
_OWN_KEYS = "data-conceptkit"
_CONTROLS = ("input", "select", "textarea")
_NOT_FIELDS = ("hidden", "button", "submit", "reset", "image")
_Element = Any


def write_mrrt(schema: Schema, path: Path) -> None:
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
        E.title(_printable(schema.name)),
        E.meta(charset="UTF-8"),
        *(E.meta(name=f"dcterms.{name}", content=_printable(content)) for name, content in facts.items()),
        E.script(attributes, type="text/xml"),
    )
    numbers = {leaf.name: number for number, leaf in enumerate(schema.leaves, 1)}
    own = _own_keys(schema.model_dump(include={"name", "description", "language"}))
    body = E.body(*(_section(node, 1, numbers) for node in schema.concepts), own)
    path.write_bytes(
        etree.tostring(E.html(head, body), doctype="<!DOCTYPE html>", encoding="utf-8", pretty_print=True)
    )


def _section(node: Concept, level: int, numbers: dict[str, int]) -> _Element:
    """MRRT allows no field outside a section, so a leaf at the top gets one of its own."""
    parts = [
        _section(child, level + 1, numbers) if child.concepts else _field(child, f"F{numbers[child.name]}")
        for child in node.concepts or [node]
    ]
    own = _own_keys(node.model_dump(include={"name", "description"}) if node.concepts else None)
    label = _printable(node.label)
    header = E.header(label.capitalize(), {"class": f"level{level}"})
    return E.section(header, *parts, {"data-section-name": label}, own)


def _field(leaf: Concept, id: str) -> _Element:
    shared = {"id": id, "name": _printable(leaf.name)} | _own_keys(leaf.model_dump(exclude_defaults=True))
    unit = _printable(leaf.unit)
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
        options = [E.option(choice, name=choice, value=choice) for choice in ["", *map(_printable, choices)]]
        control = E.select(*options, shared, {"data-field-type": "SELECTION_LIST"})
    return E.p(E.label(f"{_printable(leaf.label).capitalize()}:", {"for": id}), control, unit)


def _own_keys(keys: object) -> dict[str, str]:
    text = json.dumps(keys, ensure_ascii=False)
    return {_OWN_KEYS: "".join(sign if sign.isprintable() else json.dumps(sign)[1:-1] for sign in text)}


def _printable(text: str) -> str:
    """XML has no way to write a control character."""
    return "".join(sign if sign.isprintable() else " " for sign in text)


def read_mrrt(path: Path) -> Schema:
    """Sections become groups; lists categorical fields; ticks and yes-or-no lists graded ones; boxes text."""
    text = read_text(path, max_bytes=MAX_YAML_BYTES)
    try:
        page = html.document_fromstring(text.encode(), html.HTMLParser(encoding="utf-8"))
        concepts = list(_Importer(page, path).nodes(page, ""))
        own = dict(json.loads(page.xpath(f"string(body/@{_OWN_KEYS})") or "{}"))
    except InputError:
        raise
    except (etree.ParserError, ValueError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(
            f"{path}: not readable as an MRRT template ({error}). Download or export it again."
        ) from None
    if not concepts or page.find(".//section") is None:
        raise InputError(
            f"{path}: no <section> with a form field, so this is no MRRT template. Name another file."
        )
    facts = {meta.get("name", ""): meta.get("content", "").strip() for meta in page.iter("meta")}
    title = facts.get("dcterms.title") or path.stem
    schema = {
        "name": _name(title) or "template",
        "language": (facts.get("dcterms.language") or "en")[:2].lower(),
        "description": ""
        if facts.get("dcterms.description") == title
        else facts.get("dcterms.description", ""),
    }
    return Schema.parse(schema | own | {"concepts": concepts}, path)


class _Importer:
    def __init__(self, page: _Element, path: Path) -> None:
        if (count := sum(1 for _ in page.iter(*_CONTROLS))) > MAX_CONTROLS:
            raise InputError(
                f"{path}: {count:,} form controls, over the limit of {MAX_CONTROLS:,}. Split it."
            )
        self._labels = {label.get("for"): label for label in page.iter("label")}
        self._answers = set(read_yaml(TEMPLATES / "mrrt.yaml")["answers"])
        self._taken = set(RESERVED_NAMES)
        self._radios: set[str] = set()
        self._page = page

    def nodes(self, parent: _Element, heading: str) -> Iterator[dict[str, Any]]:
        for element in parent:
            if element.tag == "section":
                yield from self._group(element)
            elif element.tag not in _CONTROLS:
                yield from self.nodes(element, heading)
            elif _OWN_KEYS in element.attrib:
                yield self._own_leaf(element)
            elif _type(element) not in _NOT_FIELDS and not (
                _type(element) == "radio" and element.get("name") in self._radios
            ):
                yield self._leaf(element, heading)

    def _group(self, section: _Element) -> list[dict[str, Any]]:
        header = section.find("header")
        heading = (_text(header) if header is not None else "") or _words(
            section.get("data-section-name", "")
        )
        children = list(self.nodes(section, heading))
        if _OWN_KEYS in section.attrib:
            own = json.loads(section.get(_OWN_KEYS))
            return [own | {"concepts": children}] if own and children else children
        if not heading or not children or (len(children) == 1 and children[0].get("kind") == "text"):
            return children
        return [{"name": _name(heading), "concepts": children}]

    def _own_leaf(self, control: _Element) -> dict[str, Any]:
        """The options as they stand count, since someone may have edited them."""
        leaf = dict(json.loads(control.get(_OWN_KEYS)))
        if "values" in leaf:
            offered = [option.get("value") or option.text for option in control.iter("option")]
            if list(filter(None, offered)) != list(map(_printable, leaf["values"])):
                leaf["values"] = {value: leaf["values"].get(value, []) for value in offered if value}
        self._taken.add(leaf.get("name", ""))
        return leaf

    def _leaf(self, control: _Element, heading: str) -> dict[str, Any]:
        kind, own = _type(control), self._label(control)
        if kind == "radio":
            own = _words(control.get("name", ""))
            self._radios.add(control.get("name"))
        is_generated_name = re.search(r"[_\d]", control.get("name", "_"))
        label = own or (heading if is_generated_name else _words(control.get("name"))) or "field"
        leaf: dict[str, Any] = {"name": self._unique(label), "terms": [label]}
        values = self._values(control)
        if kind == "checkbox" or (values and {value.lower() for value in values} <= self._answers):
            return leaf
        if values:
            return leaf | {"kind": "categorical", "values": values}
        if kind == "number":
            return leaf | {"kind": "numerical", "unit": control.get("data-field-units", "")}
        return leaf | {"kind": "text"} | ({} if own else {"terms": [], "sections": [heading or label]})

    def _label(self, control: _Element) -> str:
        """Its own label, or else the words that lead up to it in its paragraph or table row."""
        if control.get("id") and control.get("id") in self._labels:
            return _text(self._labels[control.get("id")])
        row = next(control.iterancestors("tr", "p", "label"), None)
        if row is None:
            return ""
        unbound = [
            _text(label) for label in control.itersiblings("label", preceding=True) if not label.get("for")
        ]
        previous = control.getprevious()
        lead = _words((control.getparent().text if previous is None else previous.tail) or "")
        first_cell = _text(row[0]) if row.tag == "tr" and control.getparent() is not row[0] else ""
        return " ".join(filter(None, [*unbound[:1], lead])) or first_cell

    def _values(self, control: _Element) -> dict[str, list[str]]:
        if _type(control) == "radio":
            buttons = [one for one in self._page.iter("input") if one.get("name") == control.get("name")]
            pairs = [(one.get("value", ""), self._label(one)) for one in buttons]
        else:
            pairs = [(one.get("name") or one.get("value", ""), _text(one)) for one in control.iter("option")]
        named = [(_words(short) or text, text) for short, text in pairs]
        return {name: [text] if text not in ("", name) else [] for name, text in named if name}

    def _unique(self, label: str) -> str:
        name, count = _name(label), 1
        while name in self._taken:
            count += 1
            name = f"{_name(label)}_{count}"
        self._taken.add(name)
        return name


def _type(control: _Element) -> str:
    return (control.get("type") or control.get("data-field-type") or "").lower()


def _words(text: str) -> str:
    """Without the marks that terms give a meaning to, and empty if it has no letter or digit."""
    words = " ".join(re.sub(r"[|*+_]", " ", text).split()).strip(" :：.")
    return words if any(map(str.isalnum, words)) else ""


def _text(element: _Element) -> str:
    inner = "" if element.tag == "option" else "[not(ancestor::textarea or ancestor::select)]"
    return _words(" ".join(element.xpath(f".//text(){inner}")))


def _name(label: str) -> str:
    return re.sub(r"[\W_]+", "_", label.lower()).strip("_")
