"""What the client needs from a way of reaching a model, and how servers' responses are read."""

import re
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from conceptkit.core.files import digest
from conceptkit.llm.request import CUT_OFF, TOO_LONG, Body, Failed
from conceptkit.llm.settings import LLMSettings

_ABOUT_LENGTH = re.compile(
    r"context (length|size|window)|max_model_len|maximum model length|(prompt|input) (is )?too long", re.I
)
#: llama.cpp's slots share one context, so this is about all the requests in flight, not about one.
_ABOUT_ROOM = re.compile(r"context size has been exceeded", re.I)
OUT_OF_ROOM = Failed("unreachable", "the server ran out of context; give it a larger one")
_ABOUT_SCHEMA = re.compile(r"schema|grammar|response_format|format\b", re.I)


class Reply(NamedTuple):
    """A finished text or the reason for none, and what it cost."""

    outcome: str | Failed
    prompt_tokens: int = 0
    generated_tokens: int = 0


type Replies = Generator[tuple[str, Reply]]


class Backend(ABC):
    """A way of reaching a model: request bodies in, replies out."""

    #: All but the request that decides an answer.
    identity: dict[str, Any]
    #: The name of the model that answers, where it is known.
    model: str | None

    @abstractmethod
    def complete(self, bodies: Iterable[tuple[str, Body]], sharers: int = 1) -> Replies:
        """Each key with its reply as soon as that is there, in any order. `bodies` is drawn on lazily.

        `sharers` ranks are doing the same at this time.
        """

    def finish(self) -> None:  # noqa: B027
        """Called when the client has nothing more to send for now."""


def read_completion(completion: Any) -> Reply:
    """Read a chat completion as servers and batch files give it."""
    try:
        choice, usage = completion["choices"][0], completion.get("usage") or {}
        text, ending = choice["message"].get("content") or "", choice.get("finish_reason")
        cost = int(usage.get("prompt_tokens") or 0), int(usage.get("completion_tokens") or 0)
        text = text.strip()
    except LookupError, TypeError, AttributeError, ValueError:
        return Reply(Failed("invalid", "the response was not a chat completion"))
    if ending in (None, "stop"):
        return Reply(text, *cost)
    return Reply(CUT_OFF if ending == "length" else Failed("invalid", "the answer was broken off"), *cost)


def read_error(status: int, message: str) -> Failed:
    """Name a server's error. Its own words are not passed on, since they may quote the request."""
    if status >= 500 and _ABOUT_ROOM.search(message):
        return OUT_OF_ROOM
    if status == 413 or (status != 429 and _ABOUT_LENGTH.search(message)):
        return TOO_LONG
    if status in (400, 422, 500) and _ABOUT_SCHEMA.search(message):
        return Failed("refused", f"the server refused the answer's JSON schema (HTTP {status}); see its log")
    if status in (408, 429) or status >= 500:
        return Failed("unreachable", f"the server answered HTTP {status}")
    return Failed("refused", f"the server refused the request (HTTP {status}); see its log")


def local_identity(settings: LLMSettings) -> dict[str, Any]:
    """The identity of a model run in process. A folder counts as another model once its files change."""
    folder = Path(settings.target)
    stats = {path.name: path.stat() for path in folder.iterdir()} if folder.is_dir() else {}
    files = {name: (stat.st_size, stat.st_mtime_ns) for name, stat in stats.items()}
    return {"model": settings.address, "options": settings.options, "files": digest(files)}
