"""Asks many questions at once: each distinct one once, from the cache if possible, shared among the ranks."""

import copy
import time
from collections import ChainMap, Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import Any, Self

from pydantic import BaseModel

from conceptkit.core.cache import Cache, RecordStore
from conceptkit.core.files import digest
from conceptkit.core.training.ranks import ALONE, Ranks
from conceptkit.llm.backends import Backend
from conceptkit.llm.inquiry import Inquiry
from conceptkit.llm.request import Failed, Request
from conceptkit.llm.settings import LLMSettings

# By name, so that only the chosen backend's libraries are imported.
_BACKENDS = {
    "http": ("servers", "ServersBackend"),
    "https": ("servers", "ServersBackend"),
    "batch": ("batch", "BatchBackend"),
    "hf": ("hf", "TransformersBackend"),
    "vllm": ("vllm", "VLLMBackend"),
}
_COUNTS = ("requests", "corrections", "cached", "failed", "prompt_tokens", "generated_tokens")


@dataclass
class _Session:
    """What a client shares with those that `among` and `apart` make of it."""

    settings: LLMSettings
    cache: Cache
    counts: Counter[str] = field(default_factory=Counter)
    counts_of_others: Counter[str] = field(default_factory=Counter)
    seconds: float = 0.0

    @cached_property
    def backend(self) -> Backend:
        module, name = _BACKENDS[self.settings.scheme]
        return getattr(import_module(f"{__package__}.backends.{module}"), name)(self.settings)

    @cached_property
    def store(self) -> RecordStore | None:
        # Nothing tells which model answered a batch, so its answers stay with the folder.
        return None if self.settings.scheme == "batch" else self.cache.records("llm", self.backend.identity)


class Client:
    """A language model, reached as `settings.address` says. Nothing is loaded before the first question.

    Args:
        settings: Which model, and how it is asked.
        cache: Where answers are kept; by default the user's cache.
        ranks: The processes that share out the requests.

    Example::

        class Side(BaseModel):
            side: Literal["left", "right"]

        client = Client(LLMSettings(address="http://localhost:8000/v1"))
        [answer] = client.ask([Request("Name the side.", "Left knee.", Side)])
    """

    def __init__(self, settings: LLMSettings, cache: Cache | None = None, ranks: Ranks = ALONE) -> None:
        self.settings, self.ranks = settings, ranks
        self._session = _Session(settings, cache or Cache())
        self._sharers = ranks.count

    @property
    def backend(self) -> Backend:
        """Raises `InputError` within seconds if an address or the model's name is wrong."""
        return self._session.backend

    @property
    def first_rank_only(self) -> bool:
        """A batch folder has one file of requests, and so one writer."""
        return self.settings.scheme == "batch"

    def ask[Answer: BaseModel](
        self, requests: Sequence[Request[Answer]], description: str = "Asking the language model"
    ) -> list[Answer | Failed]:
        """One answer or `Failed` per request, in order. Failures are not cached, so a rerun retries them.

        Every rank must pass the same requests. Each puts a share of them, and all get all results.
        With `batch:DIR`, raises `AwaitingAnswersError` until every request has been answered.
        """
        if not requests:
            return []
        started = time.monotonic()
        try:
            return self._ask(requests, description)
        finally:
            self._session.seconds += time.monotonic() - started

    def among(self, ranks: Ranks) -> Self:
        """The same model and usage, with `ranks` sharing out the requests."""
        client = copy.copy(self)
        client.ranks, client._sharers = ranks, ranks.count
        return client

    def apart(self) -> Self:
        """The same, but each rank may ask other things. Their usage is added up by `pool_usage`."""
        client = copy.copy(self)
        client.ranks = ALONE
        return client

    def pool_usage(self) -> None:
        """Called on all ranks, it tells each what the others have used."""
        if self.ranks.count > 1:
            own = self._session.counts
            self._session.counts_of_others = sum(self.ranks.gather(lambda: own), Counter()) - own

    def usage(self) -> dict[str, Any]:
        """Totals of all ranks, for `run.json`. `requests` counts those put to the model, corrections included."""
        session = self._session
        model = self.backend.model if "backend" in vars(session) else self.settings.model
        counts = {name: session.counts[name] + session.counts_of_others[name] for name in _COUNTS}
        return {"model": model, **counts, "seconds": round(session.seconds, 3)}

    def _ask[Answer: BaseModel](
        self, requests: Sequence[Request[Answer]], description: str
    ) -> list[Answer | Failed]:
        inquiry = Inquiry(requests, self.settings)
        keys, ranks, session = inquiry.keys, self.ranks, self._session
        # A rank's view of the cache lacks what others have added since, so they agree on what is missing.
        names, lacks = zip(*ranks.gather(lambda: (digest(keys), inquiry.recall(session.store))), strict=True)
        if len(set(names)) > 1:
            raise RuntimeError("The ranks ask different things. Do that with `client.apart()`.")
        missing, wanted = set.intersection(*lacks), set.union(*lacks)
        distinct = list(dict.fromkeys(keys[index] for index in sorted(missing)))
        share = slice(None if ranks.is_first else 0) if self.first_rank_only else ranks.share(len(distinct))
        own_keys = set(distinct[share])

        def contribute() -> dict[int, str | Failed]:
            if own := [index for index in sorted(missing) if keys[index] in own_keys]:
                session.counts += inquiry.put(own, self.backend, session.store, self._sharers, description)
            return {index: outcome for index, outcome in inquiry.outcomes.items() if index in wanted}

        results = inquiry.results(ChainMap(*ranks.gather(contribute)))
        if ranks.is_first:
            session.counts.update(
                cached=len({key for index, key in enumerate(keys) if index not in missing}),
                failed=len({keys[index] for index in missing if isinstance(results[index], Failed)}),
            )
        self.pool_usage()
        return results
