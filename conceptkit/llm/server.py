"""One OpenAI-compatible server, with the quirks of vLLM, llama.cpp and Ollama."""

import json
import os
import re
from contextlib import suppress
from typing import Any

from conceptkit.core.errors import InputError, suggest
from conceptkit.llm.backend import Reply, read_completion, read_error
from conceptkit.llm.connection import Connection, PassingFaultError
from conceptkit.llm.request import TOO_LONG, Body
from conceptkit.llm.settings import KEY_VARIABLE, LLMSettings

_ABOUT_REASONING = re.compile(r"reasoning|think", re.I)


class Server:
    def __init__(self, address: str, card: dict[str, Any], settings: LLMSettings) -> None:
        self.address, self.model = address, card["id"]
        # Not the address, which changes with every cluster job. The other keys tell what an alias means.
        self.identity = {"model": self.model, "root": card.get("root"), "meta": card.get("meta")}
        if "digest" in card:
            self.identity["digest"] = card["digest"]
        self.is_well, self.has_failed = True, False
        self._timeout = settings.timeout
        self._context: int | None = settings.context_tokens or card.get("max_model_len")
        self._may_be_ollama = "max_model_len" not in card
        self._takes_effort = True

    async def answer(self, connection: Connection, body: Body) -> Reply:
        """Raises `PassingFaultError` where another try may go better."""
        reply = await self._send(connection, {"model": self.model} | body)
        is_truncated = await self._was_truncated(connection, body, reply)
        return reply._replace(outcome=TOO_LONG) if is_truncated else reply

    async def _send(self, connection: Connection, body: Body) -> Reply:
        if not self._takes_effort:
            body.pop("reasoning_effort", None)
        status, content, headers = await connection.post(
            f"{self.address}/chat/completions", body, self._timeout
        )
        if status == 200:
            try:
                return read_completion(json.loads(content))
            except ValueError:
                return read_completion(None)
        _refuse_wrong_address(self.address, status)
        message = content.decode(errors="replace")
        failure = read_error(status, message)
        if failure.kind == "unreachable":
            asked = headers.get("Retry-After", "")
            raise PassingFaultError(failure.reason, int(asked) if asked.isdecimal() else 0)
        if status == 400 and "reasoning_effort" in body and _ABOUT_REASONING.search(message):
            self._takes_effort = False
            return await self._send(connection, body)
        if failure is TOO_LONG and body.pop("max_tokens", None):
            # vLLM counts the answer's allowance too. Without one, the answer may use what room is left.
            return await self._send(connection, body)
        return Reply(failure)

    async def _was_truncated(self, connection: Connection, body: Body, reply: Reply) -> bool:
        """Ollama drops the start of what overflows its context and answers as if all were well."""
        if not reply.prompt_tokens:
            return False
        if self._may_be_ollama:
            # It states the context only while the model is loaded, so not before the first answer.
            loaded = await _ask_ollama(connection, self.address, "ps", self.model)
            self._context = loaded.get("context_length", self._context)
            self._may_be_ollama = False
        if self._context:
            return reply.prompt_tokens + reply.generated_tokens >= self._context
        if reply.prompt_tokens % 512:
            return False
        # Behind a gateway that hides the context: a count this round is the context if it cannot grow.
        system, user = body["messages"]
        longer = [system | {"content": system["content"] + " ." * 8}, user]
        probe = await self._send(
            connection, body | {"model": self.model, "messages": longer, "max_tokens": 1}
        )
        return probe.prompt_tokens <= reply.prompt_tokens


async def find_server(address: str, settings: LLMSettings) -> Server:
    """The server at `address`, if it has the model that `settings` name or else only one."""
    async with Connection(address) as connection:
        card = _choose(address, await _list_models(connection, address), settings.model)
        # Ollama, whose card says nothing of the weights but their date.
        if card.get("owned_by") == "library":
            stored = await _ask_ollama(connection, address, "tags", card["id"])
            card["digest"] = stored.get("digest", card.get("created"))
    return Server(address, card, settings)


async def _list_models(connection: Connection, address: str) -> dict[str, dict[str, Any]]:
    try:
        status, content, _ = await connection.get(f"{address}/models")
    except PassingFaultError as fault:
        raise InputError(f"{address}: {fault}. Check the address and that the server runs.") from None
    _refuse_wrong_address(address, status)
    try:
        return {card["id"]: card for card in json.loads(content)["data"] or []}
    except ValueError, LookupError, TypeError:
        raise InputError(f"{address}: no list of models there (HTTP {status}). Check the address.") from None


def _choose(address: str, cards: dict[str, dict[str, Any]], wanted: str | None) -> dict[str, Any]:
    if not cards:
        raise InputError(f"{address}: the server has no model. Load one.")
    if wanted is None:
        if len(cards) > 1:
            raise InputError(f"{address} has several models. Pass --llm-model. {suggest('', cards)}")
        return next(iter(cards.values()))
    if card := cards.get(wanted) or cards.get(f"{wanted}:latest"):
        return card
    raise InputError(f"{address} has no model {wanted!r}. {suggest(wanted, cards)}")


async def _ask_ollama(connection: Connection, address: str, listing: str, model: str) -> dict[str, Any]:
    """The model's entry in one of Ollama's own listings. Other servers have none."""
    with suppress(PassingFaultError, ValueError, LookupError, TypeError):
        _, content, _ = await connection.get(f"{address.removesuffix('/v1')}/api/{listing}")
        return {entry["name"]: entry for entry in json.loads(content)["models"]}[model]
    return {}


def _refuse_wrong_address(address: str, status: int) -> None:
    if 300 <= status < 400:
        advice = "Redirects are not followed; give the final address"
    elif status in (401, 403):
        advice = f"{'Check the key in' if os.environ.get(KEY_VARIABLE) else 'Set'} {KEY_VARIABLE}"
    elif status in (404, 405):
        advice = "Check the model's name and the address, which usually ends in /v1"
    else:
        return
    raise InputError(f"{address}: HTTP {status}. {advice}.")
