"""A list of requests on its way to answers: recalled from the cache, put to a backend, and corrected."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing

from pydantic import BaseModel

from conceptkit.core.cache import RecordStore
from conceptkit.core.files import digest
from conceptkit.core.progress import track
from conceptkit.llm.backends import Backend
from conceptkit.llm.request import Failed, Request
from conceptkit.llm.settings import LLMSettings


class Inquiry[Answer: BaseModel]:
    """Requests go by their index. Those with one key may still differ in what their `check` accepts."""

    def __init__(self, requests: Sequence[Request[Answer]], settings: LLMSettings) -> None:
        self._requests, self._settings = requests, settings
        #: An answer is stored under the question as first put, however many corrections it took.
        self.keys = [digest(request.body(settings)) for request in requests]
        #: The accepted text or the last fault. Unlike an answer's class, these can travel between ranks.
        self.outcomes: dict[int, str | Failed] = {}
        self._answers: dict[int, Answer] = {}
        self._faults: dict[int, list[Failed]] = {}

    def recall(self, store: RecordStore | None) -> set[int]:
        """Take what `store` can answer, and return the rest."""
        for index, key in enumerate(self.keys):
            if store is not None and (text := store.get(key)) is not None:
                self._accept(index, text)
        return set(range(len(self.keys))) - self._answers.keys()

    def put(
        self, waiting: list[int], backend: Backend, store: RecordStore | None, sharers: int, description: str
    ) -> Counter[str]:
        """Ask until each has an answer or no corrections left. Returns what that cost."""
        cost: Counter[str] = Counter()
        for attempt in range(1 + self._settings.corrections):
            if not (askers := self._by_wording(waiting)):
                break
            waiting = []
            # Built as they are sent: all at once, bodies with images would fill the memory.
            bodies = (
                (key, self._requests[first].body(self._settings, self._faults.get(first, ())))
                for key, (first, *_) in askers.items()
            )
            with closing(backend.complete(bodies, sharers)) as replies:
                for key, reply in track(replies, description, len(askers)):
                    cost.update(
                        requests=1,
                        corrections=int(attempt > 0),
                        prompt_tokens=reply.prompt_tokens,
                        generated_tokens=reply.generated_tokens,
                    )
                    waiting += [
                        index for index in askers[key] if self._needs_correction(index, reply.outcome)
                    ]
                    if store is not None and not self._answers.keys().isdisjoint(askers[key]):
                        store.put(self.keys[askers[key][0]], reply.outcome)
        backend.finish()
        return cost

    def results(self, of_others: Mapping[int, str | Failed]) -> list[Answer | Failed]:
        """`of_others` holds the outcome of every request that has no answer here."""
        return [
            self._answers[index] if index in self._answers else self._accept(index, of_others[index])
            for index in range(len(self.keys))
        ]

    def _by_wording(self, indices: Iterable[int]) -> dict[str, list[int]]:
        askers: dict[str, list[int]] = defaultdict(list)
        for index in indices:
            history = [fault.complaint or fault.reason for fault in self._faults.get(index, ())]
            askers[digest([self.keys[index], history]) if history else self.keys[index]].append(index)
        return askers

    def _accept(self, index: int, outcome: str | Failed) -> Answer | Failed:
        result = self._requests[index].accept(outcome) if isinstance(outcome, str) else outcome
        if not isinstance(result, Failed):
            self._answers[index], self.outcomes[index] = result, outcome
        return result

    def _needs_correction(self, index: int, outcome: str | Failed) -> bool:
        result = self._accept(index, outcome)
        if not isinstance(result, Failed):
            return False
        self.outcomes[index] = result
        self._faults.setdefault(index, []).append(result)
        return result.kind in ("invalid", "cut_off")
