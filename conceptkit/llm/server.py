"""Any OpenAI-compatible server: vLLM, llama.cpp, Ollama."""

import asyncio
import json
import os
import queue
import re
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from conceptkit.core.errors import InputError, suggest
from conceptkit.llm.backend import Backend, Reply, read_completion, read_error
from conceptkit.llm.connection import Connection, NoResponseError
from conceptkit.llm.request import TOO_LONG, Body, Failed
from conceptkit.llm.settings import KEY_VARIABLE, LLMSettings

#: After so many requests in a row have used up their retries, the rest are not sent.
FAILURES_IN_A_ROW = 32

_ABOUT_REASONING = re.compile(r"reasoning|think", re.I)
_STOPPED = Failed("unreachable", "not sent, since the server had stopped answering")


class ServerBackend(Backend):
    def __init__(self, settings: LLMSettings) -> None:
        self.settings = settings
        # On a thread of its own, because a notebook's thread already runs an event loop.
        with ThreadPoolExecutor(1) as thread:
            card = thread.submit(asyncio.run, self._find_model()).result()
        self.model = card["id"]
        # Not the address, which changes with every cluster job. `root` and `meta` tell what an alias means.
        self.identity = {"model": self.model, "root": card.get("root"), "meta": card.get("meta")}
        if card.get("owned_by") == "library":  # Ollama, whose date changes only when the model does.
            self.identity["created"] = card.get("created")
        self._context: int | None = settings.context_tokens or card.get("max_model_len")
        self._may_be_ollama = "max_model_len" not in card
        self._takes_effort = True
        self._failures_in_a_row = 0

    def complete(self, bodies: Iterable[tuple[str, Body]]) -> Iterator[tuple[str, Reply]]:
        # Bounded, so that few answers are ever paid for and not yet stored.
        arrived: queue.Queue[tuple[str, Reply] | None] = queue.Queue(self.settings.concurrency)
        self._failures_in_a_row = 0
        loop = asyncio.new_event_loop()
        sending = loop.create_task(self._send_all(iter(bodies), arrived.put))
        sending.add_done_callback(lambda _: arrived.put(None))
        thread = threading.Thread(
            target=lambda: loop.run_until_complete(asyncio.wait([sending])),
            name="conceptkit-llm",
            daemon=True,
        )
        thread.start()
        replies = iter(arrived.get, None)
        try:
            yield from replies
        finally:
            loop.call_soon_threadsafe(sending.cancel)
            deque(replies, maxlen=0)  # The sender may be waiting for room.
            thread.join()
            loop.close()
        sending.result()

    async def _find_model(self) -> dict[str, Any]:
        address, wanted = self.settings.address, self.settings.model
        async with Connection(self.settings) as connection:
            try:
                status, content, _ = await connection.get(f"{address}/models")
            except NoResponseError as error:
                raise InputError(f"{address}: {error}. Check the address and that the server runs.") from None
        self._refuse_wrong_address(status)
        try:
            cards = {card["id"]: card for card in json.loads(content)["data"] or []}
        except (ValueError, LookupError, TypeError):
            raise InputError(
                f"{address}: no list of models there (HTTP {status}). Check the address."
            ) from None
        if not cards:
            raise InputError(f"{address}: the server has no model. Load one.")
        if wanted is None:
            if len(cards) > 1:
                raise InputError(f"{address} has several models. Pass --llm-model. {suggest('', cards)}")
            return next(iter(cards.values()))
        if card := cards.get(wanted) or cards.get(f"{wanted}:latest"):
            return card
        raise InputError(f"{address} has no model {wanted!r}. {suggest(wanted, cards)}")

    def _refuse_wrong_address(self, status: int) -> None:
        if 300 <= status < 400:
            advice = "Redirects are not followed; give the final address"
        elif status in (401, 403):
            advice = f"{'Check the key in' if os.environ.get(KEY_VARIABLE) else 'Set'} {KEY_VARIABLE}"
        elif status in (404, 405):
            advice = "Check the model's name and the address, which usually ends in /v1"
        else:
            return
        raise InputError(f"{self.settings.address}: HTTP {status}. {advice}.")

    async def _send_all(
        self, bodies: Iterator[tuple[str, Body]], deliver: Callable[[tuple[str, Reply]], None]
    ) -> None:
        async def work() -> None:
            for key, body in bodies:
                is_down = self._failures_in_a_row >= FAILURES_IN_A_ROW
                deliver((key, Reply(_STOPPED) if is_down else await self._answer(connection, body)))

        async with Connection(self.settings) as connection:
            try:
                async with asyncio.TaskGroup() as workers:
                    for _ in range(self.settings.concurrency):
                        workers.create_task(work())
            except ExceptionGroup as errors:
                raise errors.exceptions[0] from None

    async def _answer(self, connection: Connection, body: Body) -> Reply:
        try:
            reply = await self._send(connection, {"model": self.model} | body)
            if await self._was_truncated(connection, body, reply):
                reply = reply._replace(outcome=TOO_LONG)
        except NoResponseError as error:
            reply = Reply(Failed("unreachable", str(error)))
        is_lost = isinstance(reply.outcome, Failed) and reply.outcome.kind == "unreachable"
        self._failures_in_a_row = self._failures_in_a_row + 1 if is_lost else 0
        return reply

    async def _send(self, connection: Connection, body: Body) -> Reply:
        if not self._takes_effort:
            body.pop("reasoning_effort", None)
        status, content, _ = await connection.post(f"{self.settings.address}/chat/completions", body)
        if status == 200:
            try:
                return read_completion(json.loads(content))
            except ValueError:
                return read_completion(None)
        self._refuse_wrong_address(status)
        message = content.decode(errors="replace")
        failure = read_error(status, message)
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
            with suppress(NoResponseError, ValueError, LookupError, TypeError):
                _, content, _ = await connection.get(self.settings.address.removesuffix("/v1") + "/api/ps")
                loaded = {model["name"]: model["context_length"] for model in json.loads(content)["models"]}
                self._context = loaded[self.model]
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
