"""`http://...`: one or more servers of one model, each request going to the least loaded that is well."""

import asyncio
import queue
import random
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from conceptkit.core.errors import InputError
from conceptkit.core.progress import log
from conceptkit.llm.backends import Backend, Replies, Reply
from conceptkit.llm.backends.connection import Connection, OutOfRoomError, TransientError
from conceptkit.llm.backends.server import ModelServer, find_server
from conceptkit.llm.request import Body, Failed
from conceptkit.llm.settings import LLMSettings

#: After so many requests in a row have used up their retries, the rest are not sent.
FAILURES_IN_A_ROW = 32
MAX_PAUSE_SECONDS = 60
#: How often a server that is left out is asked whether it is back.
CHECK_SECONDS = 10

_STOPPED = Failed("unreachable", "not sent, since the server had stopped answering")


class ServersBackend(Backend):
    """Finds the servers when it is made, and raises `InputError` unless all serve one model."""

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
            self._servers[0].require_model(server)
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

    def __init__(self, servers: Sequence[ModelServer], settings: LLMSettings, each: int) -> None:
        self._servers, self._settings = servers, settings
        self.in_flight = each * len(servers)
        self._connection = Connection()
        self._limits = dict.fromkeys(servers, each)
        self._warned_of: set[ModelServer] = set()
        self._places = {server: asyncio.Semaphore(each) for server in servers}
        #: Requests in flight, and those waiting for a place.
        self._loads: Counter[ModelServer] = Counter()
        self._failures_in_a_row = 0

    async def send_all(
        self, bodies: Iterator[tuple[str, Body]], deliver: Callable[[tuple[str, Reply]], None]
    ) -> None:
        async def work() -> None:
            for key, body in bodies:
                is_down = self._failures_in_a_row >= FAILURES_IN_A_ROW
                deliver((key, Reply(_STOPPED) if is_down else await self._answer(body)))

        async with self._connection:
            # One may have been restarted since the last questions.
            await self._verify(self._servers)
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
                except TransientError as fault:
                    faults.append(fault)
            if retry < self._settings.retries:
                # Jitter keeps requests that failed together from returning together.
                pause = self._settings.backoff * 2**retry * random.uniform(0.5, 1)
                asked = min(fault.retry_after for fault in faults)
                await asyncio.sleep(min(max(pause, asked), MAX_PAUSE_SECONDS))
        self._failures_in_a_row += 1
        return Reply(Failed("unreachable", str(faults[0])))

    async def _answer_by(self, server: ModelServer, body: Body) -> Reply:
        self._loads[server] += 1
        try:
            reply = await self._answer_in_turn(server, body)
        except TransientError as fault:
            if len(self._servers) > 1 and server not in self._warned_of:
                log.warning("%s: %s. The others take its requests until it is back.", server.address, fault)
            self._warned_of.add(server)
            server.is_well = False
            raise
        finally:
            self._loads[server] -= 1
        self._failures_in_a_row = 0
        return reply

    async def _answer_in_turn(self, server: ModelServer, body: Body) -> Reply:
        """Each time that the server runs out of room, it gets one request fewer at once from then on."""
        while True:
            await self._places[server].acquire()
            is_retired = False
            try:
                return await server.answer(self._connection, body)
            except OutOfRoomError:
                if not (is_retired := self._limits[server] > 1):
                    raise
                self._limits[server] -= 1
            finally:
                if not is_retired:
                    self._places[server].release()

    async def _verify(self, servers: Iterable[ModelServer]) -> None:
        for server in servers:
            with suppress(TransientError):
                await server.verify(self._connection)

    async def _watch(self) -> None:
        while len(self._servers) > 1:
            await asyncio.sleep(CHECK_SECONDS)
            await self._verify(server for server in self._servers if not server.is_well)
