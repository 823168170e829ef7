"""One OpenAI-compatible server, with the quirks of vLLM, llama.cpp, Ollama and OpenAI."""

import json
import os
import re
from contextlib import suppress
from typing import Any

from conceptkit.core.errors import InputError, suggest
from conceptkit.core.progress import log
from conceptkit.llm.backends import OUT_OF_ROOM, Reply, read_completion, read_error
from conceptkit.llm.backends.connection import Connection, OutOfRoomError, TransientError
from conceptkit.llm.request import TOO_LONG, Body
from conceptkit.llm.settings import KEY_VARIABLE, LLMSettings

#: The parameters that a request can do without, and how a server says that it does not take one.
_OPTIONAL = {
    name: re.compile(rf"(?=.*support).*['\"`]{name}\b", re.I | re.S)
    for name in ("max_tokens", "temperature", "top_p")
} | {"reasoning_effort": re.compile(r".*(reasoning|think)", re.I | re.S)}
#: How far above half the context a truncated prompt may end, by the leading tokens that Ollama keeps.
_KEPT_TOKENS = 64


class ModelServer:
    """A server at `address`, and the model that its entry `card` in the list of models describes."""

    def __init__(self, address: str, card: dict[str, Any], settings: LLMSettings) -> None:
        self.address, self.model = address, card["id"]
        # Not the address, which changes with every cluster job. The other keys tell what an alias means.
        self.identity = {"model": self.model, "root": card.get("root"), "meta": card.get("meta")}
        if "digest" in card:
            self.identity["digest"] = card["digest"]
        #: False from a fault until the server is seen to have the same model still.
        self.is_well = True
        self._settings = settings
        self._context: int | None = settings.context_tokens or card.get("max_model_len")
        self._may_truncate = self._may_be_ollama = "max_model_len" not in card
        self._refused: set[str] = set()
        self._signature: str | None = None

    def require_model(self, other: ModelServer) -> None:
        """Refuse `other` if it serves another model."""
        for key in self.identity | other.identity:
            if (found := other.identity.get(key)) != (expected := self.identity.get(key)):
                raise InputError(
                    f"{other.address} serves another model than was found at {self.address}: its {key} is "
                    f"{found!r}, not {expected!r}. A run's answers are cached under one model, so keep every "
                    "server on the same model, under the same name and path."
                )

    async def verify(self, connection: Connection) -> None:
        """Raises `TransientError` if the server is down, and `InputError` if it is back with another model."""
        self.is_well = False
        card = await _find_card(connection, self.address, self._settings.model, self.model)
        self.require_model(ModelServer(self.address, card, self._settings))
        self.is_well = True

    async def answer(self, connection: Connection, body: Body) -> Reply:
        """Raises `TransientError` where another try may go better."""
        if not self.is_well:
            await self.verify(connection)
        reply = await self._send(connection, body)
        is_truncated = await self._was_truncated(connection, body, reply)
        return reply._replace(outcome=TOO_LONG) if is_truncated else reply

    async def _send(self, connection: Connection, body: Body) -> Reply:
        sent = {"model": self.model} | {key: body[key] for key in body if key not in self._refused}
        if "max_tokens" in body and "max_tokens" in self._refused:
            sent["max_completion_tokens"] = body["max_tokens"]
        response = await connection.send(f"{self.address}/chat/completions", sent, self._settings.timeout)
        if response.status == 200:
            return await self._read(connection, response.content)
        _refuse_wrong_address(self.address, response.status)
        message = response.content.decode(errors="replace")
        failure = read_error(response.status, message)
        if failure.kind == "unreachable":
            fault = OutOfRoomError if failure is OUT_OF_ROOM else TransientError
            raise fault(failure.reason, response.retry_after)
        if failure is TOO_LONG and "max_tokens" in body:
            # vLLM counts the answer's allowance too. Without one, the answer may use what room is left.
            return await self._send(connection, {key: body[key] for key in body if key != "max_tokens"})
        refused = next((name for name in _OPTIONAL if name in sent and _OPTIONAL[name].match(message)), None)
        if response.status != 400 or not refused:
            return Reply(failure)
        if refused == "temperature" and refused not in self._refused:
            log.warning("%s takes no temperature, so its answers may differ from run to run.", self.model)
        self._refused.add(refused)
        return await self._send(connection, body)

    async def _read(self, connection: Connection, content: bytes) -> Reply:
        try:
            completion = json.loads(content)
            signature = completion.get("model")
        except ValueError, AttributeError:
            return read_completion(None)
        # A gateway can change its model without dropping a connection. Answers name the one that gave them.
        if self._signature and signature != self._signature:
            await self.verify(connection)
        self._signature = signature
        return read_completion(completion)

    async def _was_truncated(self, connection: Connection, body: Body, reply: Reply) -> bool:
        """Ollama drops the start of a prompt that overflows its context, and answers as if all were well.

        It keeps a full context or, from version 0.30, just over half of one.
        """
        if not (count := reply.prompt_tokens):
            return False
        if self._may_be_ollama:
            # It states the context only while the model is loaded, so not before the first answer.
            loaded = await _ask_ollama(connection, self.address, "ps", self.model)
            self._context = loaded.get("context_length", self._context)
            self._may_be_ollama = False
        if self._context and count + reply.generated_tokens >= self._context:
            return True
        # Where a gateway hides the context, it is taken for a round number.
        is_suspect = (
            0 <= count - self._context // 2 < _KEPT_TOKENS if self._context else count % 512 < 4 < count
        )
        if not (is_suspect and self._may_truncate):
            return False
        # A whole prompt may have this length too, but then a longer one counts more.
        system, user = body["messages"]
        longer = [system | {"content": system["content"] + " ." * 8}, user]
        probe = await self._send(connection, body | {"messages": longer, "max_tokens": 1})
        return 0 < probe.prompt_tokens <= count


async def find_server(address: str, settings: LLMSettings) -> ModelServer:
    """The server at `address`, if it has the model that `settings` name or else only one."""
    async with Connection() as connection:
        try:
            return ModelServer(address, await _find_card(connection, address, settings.model), settings)
        except TransientError as fault:
            raise InputError(f"{address}: {fault}. Check the address and that the server runs.") from None


async def _find_card(
    connection: Connection, address: str, wanted: str | None, known: str = ""
) -> dict[str, Any]:
    status, content, _ = response = await connection.send(f"{address}/models")
    _refuse_wrong_address(address, status)
    if (failure := read_error(status, "")).kind == "unreachable":
        raise TransientError(failure.reason, response.retry_after)
    try:
        cards = {card["id"]: card for card in json.loads(content)["data"] or []}
    except ValueError, LookupError, TypeError:
        raise InputError(f"{address}: no list of models there (HTTP {status}). Check the address.") from None
    card = cards.get(known) or _choose(address, cards, wanted)
    # Ollama, whose card says nothing of the weights but their date.
    if card.get("owned_by") == "library":
        stored = await _ask_ollama(connection, address, "tags", card["id"])
        card["digest"] = stored.get("digest", card.get("created"))
    return card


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
    with suppress(TransientError, ValueError, LookupError, TypeError):
        _, content, _ = await connection.send(f"{address.removesuffix('/v1')}/api/{listing}")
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
