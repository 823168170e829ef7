"""Settings that come as one YAML file per language."""

from functools import cache
from pathlib import Path
from typing import ClassVar, Self

from conceptkit.core.errors import InputError
from conceptkit.core.settings import Settings, read_yaml


class LanguageFile(Settings):
    """The contents of `folder / CODE.yaml`."""

    folder: ClassVar[Path]
    #: The message for a `{code}` that is not among the `{codes}`.
    refusal: ClassVar[str]

    code: str

    @classmethod
    @cache
    def codes(cls) -> tuple[str, ...]:
        return tuple(sorted(path.stem for path in cls.folder.glob("*.yaml")))

    @classmethod
    @cache
    def load(cls, code: str) -> Self:
        if code not in cls.codes():
            raise InputError(cls.refusal.format(code=repr(code), codes=", ".join(cls.codes())))
        path = cls.folder / f"{code}.yaml"
        return cls.parse(read_yaml(path, as_text=True) | {"code": code}, path)
