"""`vllm:MODEL`: vLLM's engine in this process."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from importlib.util import find_spec
from itertools import batched
from typing import Any

import torch

from conceptkit.core.encoders.hub import Pretrained
from conceptkit.core.errors import InputError
from conceptkit.core.training.devices import Hardware
from conceptkit.llm.backends import Backend, Replies, Reply, local_identity, read_error
from conceptkit.llm.request import CUT_OFF, TOO_LONG, Body
from conceptkit.llm.settings import LLMSettings

#: Enough to keep a GPU full; a killed run loses no more than this.
REQUESTS_AT_ONCE = 1024

#: Options by which one engine spans several GPUs.
_SPANNING = (
    "tensor_parallel_size",
    "pipeline_parallel_size",
    "data_parallel_size",
    "distributed_executor_backend",
)
_LAUNCHER_VARIABLES = ("RANK", "LOCAL_RANK", "WORLD_SIZE", "LOCAL_WORLD_SIZE", "MASTER_", "TORCHELASTIC_")


class VLLMBackend(Backend):
    """Generates with vLLM. The engine starts at the first request that the cache lacks."""

    def __init__(self, settings: LLMSettings) -> None:
        if find_spec("vllm") is None:
            raise InputError(
                f"{settings.address} needs vLLM, and so Python 3.14. There, run: pip install 'conceptkit[vllm]'"
            )
        # Before the import, and inherited by vLLM's workers: otherwise it reports usage to its makers.
        os.environ["VLLM_NO_USAGE_STATS"] = "1"
        self.settings = settings
        self.model = settings.target
        self.identity = local_identity(settings)
        self._engine: Any = None

    def complete(self, bodies: Iterable[tuple[str, Body]], sharers: int = 1) -> Replies:
        self._engine = self._engine or self._start(sharers)
        for batch in batched(bodies, REQUESTS_AT_ONCE):
            yield from self._generate(batch)

    def _start(self, sharers: int) -> Any:
        settings = self.settings
        if sharers > 1 and (spanning := [name for name in _SPANNING if settings.options.get(name, 1) != 1]):
            raise InputError(
                f"{settings.address}: on several ranks each runs an engine on its own GPU, which rules out "
                f"options.{spanning[0]}. Run one process, or start `vllm serve` and pass its address."
            )
        import vllm

        folder = Pretrained.fetch(settings.target).folder
        context = {"max_model_len": settings.context_tokens} if settings.context_tokens else {}
        try:
            with _own_gpu() if sharers > 1 else nullcontext():
                return vllm.LLM(str(folder), **context | settings.options)
        except (OSError, TypeError, ValueError) as error:
            raise InputError(f"{settings.address}: vLLM could not start: {error}") from error

    def _generate(self, batch: tuple[tuple[str, Body], ...]) -> Iterator[tuple[str, Reply]]:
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


@contextmanager
def _own_gpu() -> Iterator[None]:
    """Within, vLLM starts its engine in a fresh process that sees this rank's GPU and no launcher.

    The engine makes a process group of its own, and would otherwise take the ranks' for it.
    """
    Hardware.detect("cuda")
    before, card = dict(os.environ), torch.cuda.current_device()
    visible = before.get("CUDA_VISIBLE_DEVICES")
    for name in before:
        if name.startswith(_LAUNCHER_VARIABLES):
            del os.environ[name]
    os.environ.update(
        CUDA_VISIBLE_DEVICES=visible.split(",")[card] if visible else str(card),
        VLLM_ENABLE_V1_MULTIPROCESSING="1",
        VLLM_WORKER_MULTIPROC_METHOD="spawn",
    )
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)


def sampling_params(body: Body) -> Any:
    """A request's body as vLLM's `SamplingParams`."""
    from vllm.sampling_params import SamplingParams, StructuredOutputsParams

    return SamplingParams(
        temperature=body["temperature"],
        top_p=body["top_p"],
        max_tokens=body["max_tokens"],
        structured_outputs=StructuredOutputsParams(json=body["response_format"]["json_schema"]["schema"]),
    )
