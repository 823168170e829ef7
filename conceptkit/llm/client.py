"""Asks many questions at once: each distinct one once, from the cache if possible, corrected if need be."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib import import_module
from typing import Any

from conceptkit.core.cache import Cache, RecordStore
from conceptkit.core.files import digest
from conceptkit.core.progress import track
from conceptkit.llm.backend import Backend
from conceptkit.llm.request import Answer, Body, Failed, Request
from conceptkit.llm.settings import LLMSettings

# By name, so that only the chosen backend's libraries are imported.
_BACKENDS = {
    "http": ("server", "ServerBackend"),
    "https": ("server", "ServerBackend"),
    "batch": ("batch", "BatchBackend"),
    "hf": ("hf", "TransformersBackend"),
    "vllm": ("vllm", "VLLMBackend"),
}
_COUNTS = ("requests", "corrections", "cached", "failed", "prompt_tokens", "generated_tokens")


class Client:
    """A language model, reached as `settings.address` says. Nothing is loaded before the first question.

    class Side(BaseModel):
        side: Literal["left", "right"]

    client = Client(LLMSettings(address="http://localhost:8000/v1"))
    [answer] = client.ask([Request("Name the side.", "Left knee.", Side)])
    """

    def __init__(self, settings: LLMSettings, cache: Cache | None = None) -> None:
        self.settings = settings
        self._cache = cache or Cache()
        self._counts: Counter[str] = Counter()
        self._seconds = 0.0

    @cached_property
    def backend(self) -> Backend:
        """Raises `InputError` within seconds if the address or the model's name is wrong."""
        module, name = _BACKENDS[self.settings.scheme]
        return getattr(import_module(f"{__package__}.{module}"), name)(self.settings)

    def ask(
        self, requests: Sequence[Request[Answer]], description: str = "Asking the language model"
    ) -> list[Answer | Failed]:
        """One answer or `Failed` per request, in order. Failures are not cached, so a rerun retries them.

        With `batch:DIR`, raises `AwaitingAnswersError` until every request has been answered.
        """
        if not requests:
            return []
        started = time.monotonic()
        try:
            return self._ask(requests, description)
        finally:
            self._seconds += time.monotonic() - started

    def usage(self) -> dict[str, Any]:
        """Totals so far, for `run.json`. `requests` counts those put to the model, corrections included."""
        model = self.backend.model if "backend" in vars(self) else self.settings.model
        counts = {name: self._counts[name] for name in _COUNTS}
        return {"model": model, **counts, "seconds": round(self._seconds, 3)}

    @cached_property
    def _store(self) -> RecordStore | None:
        identity = self.backend.identity
        return None if identity is None else self._cache.records("llm", identity)

    def _ask(self, requests: Sequence[Request[Answer]], description: str) -> list[Answer | Failed]:
        results: dict[int, Answer | Failed] = {}
        faults: dict[int, list[Failed]] = defaultdict(list)
        # An answer is stored under the question as first put, however many corrections it took.
        keys = [digest(request.body(self.settings)) for request in requests]
        for index, (request, key) in enumerate(zip(requests, keys, strict=True)):
            stored = self._store.get(key) if self._store is not None else None
            if stored is not None and not isinstance(answer := request.accept(stored), Failed):
                results[index] = answer
        self._counts["cached"] += len({keys[index] for index in results})

        waiting = [index for index in range(len(requests)) if index not in results]
        for attempt in range(1 + self.settings.corrections):
            askers: dict[str, list[int]] = defaultdict(list)
            for index in waiting:
                history = [fault.complaint or fault.reason for fault in faults[index]]
                askers[digest([keys[index], history]) if attempt else keys[index]].append(index)
            waiting = []
            if not askers:
                break
            replies = self.backend.complete(self._bodies(requests, askers, faults))
            for key, reply in track(replies, description, len(askers)):
                self._counts.update(
                    requests=1,
                    corrections=int(attempt > 0),
                    prompt_tokens=reply.prompt_tokens,
                    generated_tokens=reply.generated_tokens,
                )
                is_stored = False
                for index in askers[key]:
                    text = reply.outcome
                    result = results[index] = requests[index].accept(text) if isinstance(text, str) else text
                    if isinstance(result, Failed):
                        if result.kind in ("invalid", "cut_off"):
                            faults[index].append(result)
                            waiting.append(index)
                    elif self._store is not None and not is_stored:
                        self._store.put(keys[index], text)
                        is_stored = True
        self.backend.finish()
        self._counts["failed"] += len(
            {keys[i] for i, result in results.items() if isinstance(result, Failed)}
        )
        return [results[index] for index in range(len(requests))]

    def _bodies(
        self, requests: Sequence[Request[Any]], askers: dict[str, list[int]], faults: dict[int, list[Failed]]
    ) -> Iterator[tuple[str, Body]]:
        # Built as they are sent: all at once, bodies with images would fill the memory.
        for key, (first, *_) in askers.items():
            yield key, requests[first].body(self.settings, faults[first])
