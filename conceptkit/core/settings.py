"""Typed settings: read from YAML, changed by dotted keys, and refused with the place of the fault."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from conceptkit.core.errors import InputError, suggest
from conceptkit.core.files import read_text

MAX_YAML_NODES = 500_000


class Settings(BaseModel):
    """An immutable record that a user may write by hand."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, data: Any) -> Any:
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in data if isinstance(data, Mapping) else ():
            if key not in known:
                raise ValueError(f"unknown key {key!r}. {suggest(str(key), known)}")
        return data

    @classmethod
    def parse(cls, data: object, source: object) -> Self:
        """Validate `data`; an `InputError` names `source` and the entry and key at fault."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            # Of a union's branches, the one that got furthest is the one the user meant.
            fault = max(error.errors(), key=lambda fault: len(fault["loc"]))
            place = _describe_place(data, fault["loc"], missing=fault["type"] == "missing")
            message = fault["msg"].removeprefix("Value error, ")
            raise InputError(": ".join(filter(None, [str(source), place, message]))) from None

    def updated(self, changes: Mapping[str, Any] | None, source: object = "--set") -> Self:
        """A copy with `changes` applied; keys may be dotted (`"image.size"`) or nested."""
        return self.parse(merge(self.model_dump(), changes or {}), source)


def _describe_place(data: Any, path: tuple[int | str, ...], *, missing: bool) -> str:
    """Follow pydantic's path through the user's data, calling list entries by their `name`."""
    entry = ""
    keys: list[str] = []
    for step in path:
        if isinstance(step, int) and isinstance(data, list | tuple):
            data = data[step]
            if isinstance(data, Mapping) and data.get("name") and keys:
                entry, keys = f"{keys[-1].removesuffix('s')} {data['name']!r}", []
            else:
                keys.append(str(step + 1))
        elif isinstance(data, Mapping) and (step in data or (missing and step == path[-1])):
            data = data.get(step)
            keys.append(str(step))
    return ", ".join(filter(None, [entry, f"key {'.'.join(keys)!r}" if keys else ""]))


def merge(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """
    >>> merge({"image": {"name": "a", "size": 224}}, {"image.size": 518})
    {'image': {'name': 'a', 'size': 518}}
    """
    merged = dict(base)
    for dotted, value in changes.items():
        key, _, rest = str(dotted).partition(".")
        change = {rest: value} if rest else value
        if isinstance(change, Mapping):
            current = merged.get(key)
            change = merge(current if isinstance(current, Mapping) else {}, change)
        merged[key] = change
    return merged


def parse_yaml(text: str, source: object) -> Any:
    """Safe YAML 1.2, in which `no` and `off` are words and a repeated key is an error."""
    try:
        data = YAML(typ="safe", pure=True).load(text)
    except (YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        line = f", line {mark.line + 1}" if mark else ""
        problem = getattr(error, "problem", None) or "it is nested too deeply or is not text"
        raise InputError(f"{source}{line}: not valid YAML: {problem}.") from None
    _refuse_alias_bomb(data, source)
    return data


def _refuse_alias_bomb(data: Any, source: object) -> None:
    pending = [data]
    for node in pending:
        if len(pending) > MAX_YAML_NODES:
            raise InputError(f"{source}: expands to more than {MAX_YAML_NODES:,} values. Shorten it.")
        if isinstance(node, dict | list):
            pending.extend(node.values() if isinstance(node, dict) else node)


def read_yaml(path: Path) -> Any:
    return parse_yaml(read_text(path), path)


def write_yaml(path: Path, data: object) -> None:
    yaml = YAML(typ="safe", pure=True)
    yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    yaml.default_flow_style = None
    yaml.width = 110
    yaml.dump(data, path)
