"""`vllm:MODEL`: vLLM's engine in this process."""

import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from importlib.util import find_spec
from itertools import islice
from typing import Any

from conceptkit.core.errors import InputError
from conceptkit.llm.backend import Backend, Reply, local_identity, read_error
from conceptkit.llm.request import CUT_OFF, TOO_LONG, Body
from conceptkit.llm.settings import LLMSettings

#: Enough to keep a GPU full; a killed run loses no more than this.
REQUESTS_AT_ONCE = 1024


class VLLMBackend(Backend):
    def __init__(self, settings: LLMSettings) -> None:
        if find_spec("vllm") is None:
            raise InputError(f"{settings.address} needs vLLM. Run: pip install 'conceptkit[vllm]'")
        # Before the import, and inherited by vLLM's workers: otherwise it reports usage to its makers.
        os.environ["VLLM_NO_USAGE_STATS"] = "1"
        self.settings = settings
        self.model = settings.target
        self.identity = local_identity(settings)

    def complete(self, bodies: Iterable[tuple[str, Body]]) -> Iterator[tuple[str, Reply]]:
        waiting = iter(bodies)
        while batch := list(islice(waiting, REQUESTS_AT_ONCE)):
            yield from self._generate(batch)

    @cached_property
    def _engine(self) -> Any:
        import vllm

        context = {"max_model_len": self.settings.context_tokens} if self.settings.context_tokens else {}
        try:
            return vllm.LLM(self.model, **context | self.settings.options)
        except (OSError, TypeError, ValueError) as error:
            raise InputError(f"{self.settings.address}: vLLM could not start: {error}") from error

    def _generate(self, batch: list[tuple[str, Body]]) -> Iterator[tuple[str, Reply]]:
        from vllm.exceptions import VLLMClientError

        engine, bodies = self._engine, [body for _, body in batch]
        # The grammar holds from the first token, which leaves no room for thinking.
        template = {"enable_thinking": False}
        try:
            outputs = engine.chat(
                [body["messages"] for body in bodies],
                [sampling_params(body) for body in bodies],
                use_tqdm=False,
                chat_template_kwargs=template,
            )
        except (ValueError, VLLMClientError) as error:
            # vLLM refuses a whole batch for one request; halving finds which.
            if half := len(batch) // 2:
                yield from self._generate(batch[:half])
                yield from self._generate(batch[half:])
            else:
                yield batch[0][0], Reply(read_error(400, str(error)))
            return
        for (key, body), output in zip(batch, outputs, strict=True):
            [choice] = output.outputs
            when_full = TOO_LONG if len(choice.token_ids) < body["max_tokens"] else CUT_OFF
            outcome = choice.text if choice.finish_reason == "stop" else when_full
            yield key, Reply(outcome, len(output.prompt_token_ids), len(choice.token_ids))


def sampling_params(body: Body) -> Any:
    from vllm.sampling_params import SamplingParams, StructuredOutputsParams

    return SamplingParams(
        temperature=body["temperature"],
        top_p=body["top_p"],
        max_tokens=body["max_tokens"],
        structured_outputs=StructuredOutputsParams(json=body["response_format"]["json_schema"]["schema"]),
    )
