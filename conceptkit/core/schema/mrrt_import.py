"""Reading reporting templates in IHE MRRT, the HTML format of the RSNA's and the DRG's libraries."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from lxml import etree, html

from conceptkit.core.errors import InputError
from conceptkit.core.files import read_text
from conceptkit.core.resources import TEMPLATES
from conceptkit.core.yaml_text import MAX_YAML_BYTES, read_yaml

MAX_CONTROLS = 4_000

#: Holds the keys that MRRT has no place for, such as terms, so that our own export reads back whole.
OWN_KEYS = "data-conceptkit"
_CONTROLS = ("input", "select", "textarea")
_NOT_FIELDS = ("hidden", "button", "submit", "reset", "image")
type Element = Any


def read_mrrt(path: Path, reserved_names: Collection[str]) -> dict[str, Any]:
    """The keys of a schema, as a YAML file would give them.

    Sections become groups; lists categorical fields; ticks and yes-or-no lists graded ones; boxes text.
    """
    answers = set(read_yaml(TEMPLATES / "mrrt.yaml")["answers"])
    try:
        template = _Template(path, _Shared(path, answers, set(reserved_names)))
        concepts = list(template.nodes(template.page, ""))
        own = dict(json.loads(template.page.xpath(f"string(body/@{OWN_KEYS})") or "{}"))
    except InputError:
        raise
    except (etree.ParserError, ValueError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(
            f"{path}: not readable as an MRRT template ({error}). Download or export it again."
        ) from None
    facts = {meta.get("name", ""): meta.get("content", "").strip() for meta in template.page.iter("meta")}
    title = facts.get("dcterms.title") or path.stem
    description = facts.get("dcterms.description", "")
    head = {
        "name": _name(title) or "template",
        "language": (facts.get("dcterms.language") or "en")[:2].lower(),
        "description": "" if description == title else description,
    }
    return head | own | {"concepts": concepts}


def printable(text: str) -> str:
    """XML has no way to write a control character."""
    return "".join(sign if sign.isprintable() else " " for sign in text)


@dataclass
class _Shared:
    """What a template has in common with those that it embeds: field names, and the limits on size."""

    root: Path
    answers: set[str]
    names: set[str]
    controls: int = 0
    size: int = 0

    def admit(self, page: Element, size: int) -> None:
        self.controls += sum(1 for _ in page.iter(*_CONTROLS, "embed"))
        self.size += size
        if self.controls > MAX_CONTROLS:
            raise InputError(
                f"{self.root}: {self.controls:,} form controls, over the limit of {MAX_CONTROLS:,}. Split it."
            )
        if self.size > MAX_YAML_BYTES:
            raise InputError(
                f"{self.root}: with its sub-templates, over the limit of {MAX_YAML_BYTES:,} bytes. Split it."
            )


class _Template:
    def __init__(self, path: Path, shared: _Shared, embedded_in: tuple[Path, ...] = ()) -> None:
        text = read_text(path, max_bytes=MAX_YAML_BYTES)
        self.page = html.document_fromstring(text.encode(), html.HTMLParser(encoding="utf-8"))
        shared.admit(self.page, len(text))
        fields = (_type(one) not in _NOT_FIELDS for one in self.page.iter(*_CONTROLS, "embed"))
        if not any(fields) or next(self.page.iter("section", "embed"), None) is None:
            raise InputError(
                f"{path}: no <section> with a form field, so this is no MRRT template. Name another file."
            )
        self._labels = {label.get("for"): label for label in self.page.iter("label")}
        self._radios: set[str] = set()
        self._shared = shared
        self._paths = (*embedded_in, path)

    def nodes(self, parent: Element, heading: str) -> Iterator[dict[str, Any]]:
        for element in parent:
            if element.tag == "section":
                yield from self._group(element)
            elif element.tag not in _CONTROLS:
                if element.tag == "embed" and _type(element) in ("", "text/html"):
                    yield from self._embedded(element.get("src", ""), heading)
                # lxml takes what follows an unclosed <embed> for its children.
                yield from self.nodes(element, heading)
            elif OWN_KEYS in element.attrib:
                yield self._own_leaf(element)
            elif _type(element) not in _NOT_FIELDS and not (
                _type(element) == "radio" and element.get("name") in self._radios
            ):
                yield self._field(element, heading)

    def _embedded(self, source: str, heading: str) -> Iterator[dict[str, Any]]:
        """A sub-template is looked for beside the template only: nothing is fetched."""
        name = re.split(r"[/\\]", unquote(source))[-1]
        here = self._paths[-1]
        path = next(filter(Path.is_file, [here.parent / name, here.parent / f"{name}.html"]), None)
        if path is None:
            raise InputError(
                f"{here}: embeds the sub-template {name!r}, which is missing. "
                "Save it under that name in the same folder, or remove the <embed>."
            )
        if path in self._paths:
            raise InputError(f"{path}: embeds itself, by way of {here.name}. Remove that <embed>.")
        template = _Template(path, self._shared, self._paths)
        yield from template.nodes(template.page, heading)

    def _group(self, section: Element) -> list[dict[str, Any]]:
        header = section.find("header")
        heading = (_text(header) if header is not None else "") or _words(
            section.get("data-section-name", "")
        )
        children = list(self.nodes(section, heading))
        if OWN_KEYS in section.attrib:
            own = json.loads(section.get(OWN_KEYS))
            return [own | {"concepts": children}] if own and children else children
        if not heading or not children or (len(children) == 1 and children[0].get("kind") == "text"):
            return children
        return [{"name": _name(heading), "concepts": children}]

    def _own_leaf(self, control: Element) -> dict[str, Any]:
        """The options as they stand count, since someone may have edited them."""
        leaf = dict(json.loads(control.get(OWN_KEYS)))
        if "values" in leaf:
            offered = [option.get("value") or option.text for option in control.iter("option")]
            if list(filter(None, offered)) != list(map(printable, leaf["values"])):
                leaf["values"] = {value: leaf["values"].get(value, []) for value in offered if value}
        self._shared.names.add(leaf.get("name", ""))
        return leaf

    def _field(self, control: Element, heading: str) -> dict[str, Any]:
        kind, own = _type(control), self._label(control)
        if kind == "radio":
            own = _words(control.get("name", ""))
            self._radios.add(control.get("name"))
        is_generated_name = re.search(r"[_\d]", control.get("name", "_"))
        label = own or (heading if is_generated_name else _words(control.get("name"))) or "field"
        values = self._values(control)
        findings = [value for value in values if value.lower() not in self._shared.answers]
        if findings and control.get("multiple", "single").lower() not in ("single", "false"):
            # Any of the options may hold at once, so each is a field of its own, as a tick would be.
            ticks = [{"name": self._unique(one), "terms": [one, *values[one]]} for one in findings]
            return {"name": _name(label), "concepts": ticks}
        leaf: dict[str, Any] = {"name": self._unique(label), "terms": [label]}
        if kind == "checkbox" or (values and not findings):
            return leaf
        if values:
            return leaf | {"kind": "categorical", "values": values}
        if kind == "number":
            return leaf | {"kind": "numerical", "unit": control.get("data-field-units", "")}
        return leaf | {"kind": "text"} | ({} if own else {"terms": [], "sections": [heading or label]})

    def _label(self, control: Element) -> str:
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

    def _values(self, control: Element) -> dict[str, list[str]]:
        if _type(control) == "radio":
            buttons = [one for one in self.page.iter("input") if one.get("name") == control.get("name")]
            pairs = [(one.get("value", ""), self._label(one)) for one in buttons]
        else:
            pairs = [(one.get("name") or one.get("value", ""), _text(one)) for one in control.iter("option")]
        named = [(_words(short) or text, text) for short, text in pairs]
        return {name: [text] if text not in ("", name) else [] for name, text in named if name}

    def _unique(self, label: str) -> str:
        name, count = _name(label), 1
        while name in self._shared.names:
            count += 1
            name = f"{_name(label)}_{count}"
        self._shared.names.add(name)
        return name


def _type(control: Element) -> str:
    return (control.get("type") or control.get("data-field-type") or "").lower()


def _words(text: str) -> str:
    """Without the marks that terms give a meaning to, and empty if it has no letter or digit."""
    words = " ".join(re.sub(r"[|*+_]", " ", text).split()).strip(" :：.")
    return words if any(map(str.isalnum, words)) else ""


def _text(element: Element) -> str:
    inner = "" if element.tag == "option" else "[not(ancestor::textarea or ancestor::select)]"
    return _words(" ".join(element.xpath(f".//text(){inner}")))


def _name(label: str) -> str:
    return re.sub(r"[\W_]+", "_", label.lower()).strip("_")
