"""`http://...`: one or more servers of one model, each request going to the least loaded that is well."""

import asyncio
import queue
import random
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack

from conceptkit.core.errors import InputError
from conceptkit.core.progress import log
from conceptkit.llm.backend import Backend, Replies, Reply
from conceptkit.llm.connection import Connection, PassingFaultError
from conceptkit.llm.request import Body, Failed
from conceptkit.llm.server import Server, find_server
from conceptkit.llm.settings import LLMSettings

#: After so many requests in a row have used up their retries, the rest are not sent.
FAILURES_IN_A_ROW = 32
MAX_PAUSE_SECONDS = 60
#: How often a server that is left out is asked whether it is back.
CHECK_SECONDS = 10

_STOPPED = Failed("unreachable", "not sent, since the server had stopped answering")


class ServersBackend(Backend):
    def __init__(self, settings: LLMSettings) -> None:
        self.settings = settings
        # On threads of their own, because a notebook's thread already runs an event loop.
        with ThreadPoolExecutor() as threads:
            searches = [
                threads.submit(asyncio.run, find_server(address, settings)) for address in settings.addresses
            ]
        faults = [str(fault) for search in searches if isinstance(fault := search.exception(), InputError)]
        if faults:
            raise InputError("\n".join(faults))
        self._servers = [search.result() for search in searches]
        for server in self._servers:
            _require_one_model(self._servers[0], server)
        self.model, self.identity = self._servers[0].model, self._servers[0].identity

    def complete(self, bodies: Iterable[tuple[str, Body]], sharers: int = 1) -> Replies:
        dispatcher = _Dispatcher(self._servers, self.settings, max(1, self.settings.concurrency // sharers))
        # Bounded, so that few answers are ever paid for and not yet stored.
        arrived: queue.Queue[tuple[str, Reply] | None] = queue.Queue(dispatcher.in_flight)
        loop = asyncio.new_event_loop()
        sending = loop.create_task(dispatcher.send_all(iter(bodies), arrived.put))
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


class _Dispatcher:
    """Keeps up to `each` requests in flight to each server, so a fast one gets more."""

    def __init__(self, servers: Sequence[Server], settings: LLMSettings, each: int) -> None:
        self._servers, self._settings = servers, settings
        self.in_flight = each * len(servers)
        self._connections = {server: Connection(server.address) for server in servers}
        self._places = {server: asyncio.Semaphore(each) for server in servers}
        #: Requests in flight, and those waiting for a place.
        self._loads: Counter[Server] = Counter()
        self._failures_in_a_row = 0

    async def send_all(
        self, bodies: Iterator[tuple[str, Body]], deliver: Callable[[tuple[str, Reply]], None]
    ) -> None:
        async def work() -> None:
            for key, body in bodies:
                is_down = self._failures_in_a_row >= FAILURES_IN_A_ROW
                deliver((key, Reply(_STOPPED) if is_down else await self._answer(body)))

        async with AsyncExitStack() as stack:
            for connection in self._connections.values():
                await stack.enter_async_context(connection)
            try:
                async with asyncio.TaskGroup() as tasks:
                    watch = tasks.create_task(self._watch())
                    await asyncio.wait([tasks.create_task(work()) for _ in range(self.in_flight)])
                    watch.cancel()
            except ExceptionGroup as errors:
                raise errors.exceptions[0] from None

    async def _answer(self, body: Body) -> Reply:
        """Each try goes round the servers. Only when all have failed is there a pause."""
        for retry in range(1 + self._settings.retries):
            untried, faults = list(self._servers), []
            while untried:
                server = min(untried, key=lambda server: (not server.is_well, self._loads[server]))
                untried.remove(server)
                try:
                    return await self._answer_by(server, body)
                except PassingFaultError as fault:
                    faults.append(fault)
            if retry < self._settings.retries:
                # Jitter keeps requests that failed together from returning together.
                pause = self._settings.backoff * 2**retry * random.uniform(0.5, 1)
                asked = min(fault.retry_after for fault in faults)
                await asyncio.sleep(min(max(pause, asked), MAX_PAUSE_SECONDS))
        self._failures_in_a_row += 1
        return Reply(Failed("unreachable", str(faults[0])))

    async def _answer_by(self, server: Server, body: Body) -> Reply:
        self._loads[server] += 1
        try:
            async with self._places[server]:
                reply = await server.answer(self._connections[server], body)
        except PassingFaultError as fault:
            if len(self._servers) > 1 and not server.has_failed:
                log.warning("%s: %s. The others take its requests until it is back.", server.address, fault)
            server.is_well, server.has_failed = False, True
            raise
        finally:
            self._loads[server] -= 1
        server.is_well, self._failures_in_a_row = True, 0
        return reply

    async def _watch(self) -> None:
        while len(self._servers) > 1:
            await asyncio.sleep(CHECK_SECONDS)
            for server in [server for server in self._servers if not server.is_well]:
                try:
                    restarted = await find_server(server.address, self._settings)
                except InputError:
                    continue
                _require_one_model(server, restarted)
                server.is_well = True


def _require_one_model(first: Server, other: Server) -> None:
    for key in first.identity | other.identity:
        if (own := other.identity.get(key)) != (expected := first.identity.get(key)):
            raise InputError(
                f"{other.address} serves another model than was found at {first.address}: its {key} is {own!r}, "
                f"not {expected!r}. All answers share one cache, so start every server with the same model, "
                "under the same name and path."
            )
