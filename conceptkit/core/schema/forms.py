"""What the exports of a schema as a form share: the choices of a field, its codes, and repeatable lesions."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from conceptkit.core.resources import TEMPLATES
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.schema.findings import STATUSES
from conceptkit.core.yaml_text import read_yaml


class Code(NamedTuple):
    """One of a concept's `codes`. `system` and `oid` are empty for a scheme that `code_systems.yaml` lacks."""

    scheme: str
    value: str
    system: str
    oid: str


def codes_of(leaf: Concept) -> Iterator[Code]:
    """The leaf's codes, each with the addresses of its scheme."""
    for code in leaf.codes:
        scheme, _, value = map(str.strip, code.partition(":"))
        known = _code_systems().get(scheme.upper(), {})
        yield Code(scheme, value, known.get("system", ""), known.get("oid", ""))


@cache
def _code_systems() -> dict[str, dict[str, str]]:
    return dict(read_yaml(TEMPLATES / "code_systems.yaml", as_text=True))


def choices_of(leaf: Concept) -> list[str]:
    """What a form offers for a field that is neither a number nor text."""
    return list(leaf.values) or [one for one in STATUSES if leaf.kind == "graded" or one != "uncertain"]


def attributes_of(schema: Schema) -> dict[str, list[Concept]]:
    """For each leaf that others describe, those others."""
    found: dict[str, list[Concept]] = {}
    for leaf in schema.leaves:
        if leaf.describes:
            found.setdefault(leaf.describes, []).append(leaf)
    return found


def is_repeatable(leaf: Concept) -> bool:
    """Whether a patient can have several, each with its own attributes: a nodule, but not the liver."""
    return not (leaf.has_value or leaf.anatomy)


def caption(concept: Concept, owner: str = "") -> str:
    """Its name on a form. Under its `owner`, `nodule_margin` is just "Margin"."""
    label = concept.label.removeprefix(owner.replace("_", " ")).strip() or concept.label
    is_cut_in_a_word = label.isascii() and label != concept.label and f" {label}" not in concept.label
    label = concept.label if is_cut_in_a_word else label
    return label[0].upper() + label[1:]
