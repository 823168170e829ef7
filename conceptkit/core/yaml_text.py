"""Safe YAML in which `no`, `off` and dates are words and a repeated key is an error."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, ClassVar

import yaml
from yaml.resolver import BaseResolver

from conceptkit.core.errors import InputError
from conceptkit.core.files import read_text

MAX_YAML_BYTES = 10_000_000
MAX_YAML_NODES = 500_000
MAX_YAML_DEPTH = 100

_TAG = "tag:yaml.org,2002:"


class _TextLoader(yaml.CSafeLoader):
    """Every plain value is text, but for a key's that is empty or `null`."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]

    def construct_document(self, node: yaml.Node) -> Any:
        # Merging rewrites mappings in place, so their own keys are compared first.
        pending = [node]
        for parent in pending:
            if isinstance(parent, yaml.SequenceNode):
                pending += parent.value
            elif isinstance(parent, yaml.MappingNode):
                seen = set()
                for key, value in parent.value:
                    if str(key.value) in seen:
                        problem = f"duplicate key {key.value!r}"
                        raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                    seen.add(str(key.value))
                    pending.append(value)
                    if value.value == "null" and not value.style:
                        value.tag = f"{_TAG}null"
        return super().construct_document(node)


class _Loader(_TextLoader):
    """The plain values of YAML 1.2, though a number with a leading zero is text."""


class _Dumper(yaml.SafeDumper):
    """Quotes the text that either version of YAML would read as something else."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        style = None if data.isprintable() else '"'
        return self.represent_scalar(f"{_TAG}str", data, style)


def _recognise(user: type[BaseResolver], tag: str, pattern: str, starts: Iterable[str]) -> None:
    user.add_implicit_resolver(_TAG + tag, re.compile(rf"(?:{pattern})\Z"), list(starts))


_FLOAT = r"[-+]?(\d+\.\d*|\.\d+|\d+(?=[eE]))([eE][-+]?\d+)?|[-+]?\.inf"
_recognise(_TextLoader, "merge", "<<", "<")
_recognise(_TextLoader, "null", "~|", ["~", ""])
_recognise(_Loader, "null", "null|Null|NULL", "nN")
_recognise(_Loader, "bool", "true|True|TRUE|false|False|FALSE", "tTfF")
_recognise(_Loader, "int", "[-+]?(0|[1-9][0-9_]*)", "-+0123456789")
_recognise(_Loader, "float", _FLOAT, "-+.0123456789")
_recognise(_Dumper, "float", _FLOAT, "-+.0123456789")
_Dumper.add_representer(str, _Dumper.represent_str)


def parse_yaml(text: str, source: object, *, as_text: bool = False) -> Any:
    """With `as_text`, `1.10`, `true` and `null` stay as written too, for a typed model to interpret."""
    text = text.replace("\xa0", " ")  # As pasted from a web page or a word processor.
    try:
        _refuse_too_large(text, source)
        return yaml.load(text, _TextLoader if as_text else _Loader)
    except InputError:
        raise
    except (yaml.YAMLError, ValueError, KeyError) as error:
        mark = getattr(error, "problem_mark", None)
        line = f", line {mark.line + 1}" if mark else ""
        problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
        at_tab = mark and text[mark.index : mark.index + 1] == "\t"
        fix = (
            "Indent with spaces, not tabs"
            if at_tab
            else "Check its indentation, and quote text that holds : # or *"
        )
        raise InputError(f"{source}{line}: not valid YAML: {problem}. {fix}.") from None


def _refuse_too_large(text: str, source: object) -> None:
    """Count the values that aliases expand to, before any is built."""
    count = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            # An alias inside its own anchor expands without end.
            sizes[event.anchor] = MAX_YAML_NODES
            opened.append((event.anchor, count))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = count - before
        elif isinstance(event, yaml.ScalarEvent):
            # Long text weighs as many values.
            sizes[event.anchor] = 1 + len(event.value) * MAX_YAML_NODES // MAX_YAML_BYTES
        count += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent | yaml.ScalarEvent) else 1
        if count > MAX_YAML_NODES:
            raise InputError(f"{source}: expands to over the limit of {MAX_YAML_NODES:,} values. Shorten it.")
        if len(opened) > MAX_YAML_DEPTH:
            raise InputError(f"{source}: nested deeper than the limit of {MAX_YAML_DEPTH}. Flatten it.")


def read_yaml(path: Path, *, as_text: bool = False) -> Any:
    """The plain data in a YAML file. Errors name the file and the line."""
    return parse_yaml(read_text(path, max_bytes=MAX_YAML_BYTES), path, as_text=as_text)


def write_yaml(path: Path, data: object) -> None:
    """Write plain data as YAML that a person can edit."""
    text = yaml.dump(
        data, None, _Dumper, sort_keys=False, default_flow_style=None, width=110, allow_unicode=True
    )
    # Escaped, a no-break space is not taken for a pasted one. Such text is always in double quotes.
    path.write_text(text.replace("\xa0", "\\_"), encoding="utf-8")
