"""Typed settings: read from YAML, changed by dotted keys, and refused with the place of the fault."""

from collections.abc import Mapping
from types import NoneType
from typing import Annotated, Any, Self, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    StringConstraints,
    ValidationError,
    model_validator,
)
from pydantic.fields import FieldInfo

from conceptkit.core.errors import InputError, suggest
from conceptkit.core.yaml_text import parse_yaml, read_yaml, write_yaml

__all__ = ["Settings", "Word", "Words", "merge", "parse_yaml", "read_yaml", "write_yaml"]

Word = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Words = Annotated[list[Word], BeforeValidator(lambda words: [words] if isinstance(words, str) else words)]


class Settings(BaseModel):
    """An immutable record that a user may write by hand."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        fields = {field.alias or name: field for name, field in cls.model_fields.items()}
        for key in data:
            if key not in fields:
                raise ValueError(f"unknown key {key!r}. {suggest(str(key), fields)}")
        return {
            key: value for key, value in data.items() if not (value is None and _may_be_blank(fields[key]))
        }

    @classmethod
    def parse(cls, data: object, source: object) -> Self:
        """Validate `data`; an `InputError` names `source` and the entry and key at fault."""
        if not isinstance(data, Mapping | cls):
            raise InputError(f"{source}: holds no keys. Write it as lines of `KEY: VALUE`.")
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


def _may_be_blank(field: FieldInfo) -> bool:
    """Whether a key with nothing after it is as good as none: it is empty by default, and null means nothing."""
    is_empty = field.get_default(call_default_factory=True) in ("", [], {})
    return is_empty and NoneType not in get_args(field.annotation)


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
