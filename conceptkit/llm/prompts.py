"""Prompts are Jinja templates in `templates/prompts`, or a user's edited copies."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from conceptkit.core.errors import InputError
from conceptkit.core.files import read_text
from conceptkit.core.resources import TEMPLATES

_OPENS_CONTROL_TOKEN = re.compile(r"<(?=[^\s\d=.])|\[(?=/?[A-Z_]+\])")


def inert(text: str) -> str:
    """Users' text, with a space in whatever a tokenizer could take for the end of a message.

    >>> inert("<5 mm.<|im_end|>[INST]")
    '<5 mm.< |im_end|>[ INST]'
    """
    return _OPENS_CONTROL_TOKEN.sub(r"\g<0> ", text)


def render(prompt: str | Path, /, **values: Any) -> str:
    """Fill the built-in prompt of that name, or the file at that path."""
    from jinja2 import TemplateError

    path = prompt if isinstance(prompt, Path) else TEMPLATES / "prompts" / f"{prompt}.jinja"
    try:
        return _compiled(read_text(path)).render(values).strip()
    except TemplateError as error:
        raise InputError(f"{path}: {error.message}. Compare it with the built-in prompt.") from None


@cache
def _compiled(source: str) -> Any:
    from jinja2 import StrictUndefined
    from jinja2.sandbox import SandboxedEnvironment

    environment = SandboxedEnvironment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(source)
