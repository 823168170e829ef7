"""A question for a language model, its form on the wire, and the test that an answer must pass."""

import base64
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel, ValidationError

from conceptkit.llm.prompts import render
from conceptkit.llm.settings import EFFORTS, LLMSettings

if TYPE_CHECKING:
    from PIL.Image import Image

#: The body of a POST to /v1/chat/completions, which is what every backend takes.
Body = dict[str, Any]

_REASONING = re.compile(r"\A\s*(?![\s{`]).*?</think>", re.DOTALL)
_FENCE = re.compile(r"\A```(?:json)?(.*)```\Z", re.DOTALL | re.IGNORECASE)
_FAULTS_NAMED = 5


@dataclass(frozen=True)
class Failed:
    """Why a request has no answer. `reason` is safe to log; `complaint` may quote the model."""

    kind: Literal["too_long", "cut_off", "invalid", "refused", "unreachable"]
    reason: str
    complaint: str = ""


TOO_LONG = Failed("too_long", "the prompt and its answer are too long for the model's context")
CUT_OFF = Failed("cut_off", "the answer was cut off at llm.max_tokens")


@dataclass(frozen=True)
class Request[Answer: BaseModel]:
    """A system message and one user message.

    There are no further turns, since Ollama drops the older ones of a long chat without a sign.
    `answer_type` is the pydantic model that the answer must fit, and `images` are 8-bit Pillow images.

    Example::

        Request("Name the side.", "Left knee.", Side, check=lambda answer: None)
    """

    #: The part that many requests share. It comes first, so that servers can cache it.
    instructions: str
    text: str
    answer_type: type[Answer]
    images: Sequence[Image] = ()
    #: Says what is wrong with a well-formed answer, or returns None. The model is told and asked again.
    check: Callable[[Answer], str | None] | None = None

    def body(self, settings: LLMSettings, faults: Sequence[Failed] = ()) -> Body:
        """The request as sent after the earlier answers that had `faults`."""
        text = self.text
        if faults:
            # Naming every fault also keeps each try distinct from the one before.
            complaint = " ".join(fault.complaint or f"{fault.reason}." for fault in faults)
            text += "\n\n" + render("correction", complaint=complaint)
        parts = [*map(_image_part, self.images), {"type": "text", "text": text}]
        body: Body = {
            "messages": [
                {"role": "system", "content": self.instructions},
                {"role": "user", "content": parts if self.images else text},
            ],
            "response_format": response_format(self.answer_type),
            "temperature": settings.temperature,
            "top_p": 1,
            # Ollama ignores the newer `max_completion_tokens`.
            "max_tokens": settings.max_tokens,
        }
        if settings.reasoning_effort:
            raised = EFFORTS.index(settings.reasoning_effort) + len(faults)
            body["reasoning_effort"] = EFFORTS[min(raised, len(EFFORTS) - 1)]
        return body

    def accept(self, text: str) -> Answer | Failed:
        """The model's text as an answer, or what is wrong with it."""
        text = _FENCE.sub(r"\1", _REASONING.sub("", text).strip()).strip()
        if not text:
            return Failed("invalid", "the answer was empty")
        try:
            answer = self.answer_type.model_validate_json(text, extra="forbid")
        except ValidationError as error:
            faults = error.errors()[:_FAULTS_NAMED]
            if faults[0]["type"] == "json_invalid":
                return Failed("invalid", "the answer was not JSON, so the server may ignore response_format")
            complaint = " ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}." for fault in faults)
            return Failed("invalid", "the answer did not follow the JSON schema", complaint)
        if self.check and (objection := self.check(answer)):
            return Failed("invalid", "the answer did not fit the input", objection)
        return answer


@lru_cache(maxsize=256)
def response_format(answer_type: type[BaseModel]) -> dict[str, Any]:
    """The part of a request that holds a server to the JSON schema of `answer_type`."""
    schema = _strict(answer_type.model_json_schema())
    return {"type": "json_schema", "json_schema": {"name": "answer", "strict": True, "schema": schema}}


def _strict(schema: Any) -> Any:
    """Require every property and allow no other. vLLM refuses `uniqueItems`; pydantic still enforces it."""
    if isinstance(schema, list):
        return [_strict(entry) for entry in schema]
    if not isinstance(schema, dict):
        return schema
    strict = {
        key: {name: _strict(part) for name, part in value.items()}
        if key in ("properties", "$defs")
        else _strict(value)
        for key, value in schema.items()
        if key not in ("uniqueItems", "title", "default")
    }
    if "properties" in strict:
        strict |= {"required": list(strict["properties"]), "additionalProperties": False}
    return strict


def _image_part(image: Image) -> dict[str, Any]:
    if image.mode not in ("L", "RGB"):
        raise ValueError(f"An image for a language model must be 8-bit grey or RGB, not mode {image.mode}.")
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=1)
    url = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
    return {"type": "image_url", "image_url": {"url": url}}
