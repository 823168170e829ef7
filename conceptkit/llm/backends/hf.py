"""`hf:MODEL`: a text or vision model in this process, batched, with decoding held to the JSON schema."""

import base64
import io
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import batched
from typing import Any

import llguidance
import llguidance.hf
import llguidance.numpy
import numpy as np
import torch
import transformers
from PIL import Image

from conceptkit.core.encoders.backbones import load_transformers
from conceptkit.core.encoders.hub import Pretrained
from conceptkit.core.errors import InputError
from conceptkit.core.training.devices import Hardware
from conceptkit.llm.backends import Backend, Replies, Reply, local_identity
from conceptkit.llm.request import CUT_OFF, TOO_LONG, Body, Failed
from conceptkit.llm.settings import LLMSettings


class TransformersBackend(Backend):
    """Generates with transformers. The weights are loaded at the first request that the cache lacks."""

    def __init__(self, settings: LLMSettings) -> None:
        self.settings = settings
        self.model = settings.target
        self.identity = local_identity(settings)
        self._pretrained = Pretrained.fetch(self.model)
        self._folder = self._pretrained.folder
        try:
            self._config = transformers.AutoConfig.from_pretrained(self._folder, trust_remote_code=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f"{settings.address}: transformers does not know this kind of model. Name another."
            ) from error
        self._sees = hasattr(self._config, "vision_config")
        limit = getattr(self._config.get_text_config(), "max_position_embeddings", None)
        self._context: int = settings.context_tokens or limit or 2**31

    def complete(self, bodies: Iterable[tuple[str, Body]], sharers: int = 1) -> Replies:
        for batch in batched(bodies, self.settings.batch_size):
            yield from self._generate(dict(batch))

    @cached_property
    def _processor(self) -> Any:
        loader = transformers.AutoProcessor if self._sees else transformers.AutoTokenizer
        processor = loader.from_pretrained(
            self._folder, **self.settings.options | {"trust_remote_code": False}
        )
        if not processor.chat_template:
            raise InputError(f"{self.settings.address} has no chat template. Use an instruction-tuned model.")
        tokenizer = getattr(processor, "tokenizer", processor)
        tokenizer.padding_side = "left"
        tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
        return processor

    @property
    def _tokenizer(self) -> Any:
        return getattr(self._processor, "tokenizer", self._processor)

    @cached_property
    def _network(self) -> Any:
        architecture = "AutoModelForImageTextToText" if self._sees else "AutoModelForCausalLM"
        hardware = Hardware.detect()
        dtype = torch.bfloat16 if hardware.precision == "bf16" else torch.float32
        network = load_transformers(self._pretrained, architecture, dtype=dtype)
        # On several ranks, detecting has made this rank's GPU the current one.
        return network.to(hardware.device).eval()

    @cached_property
    def _vocabulary(self) -> llguidance.LLTokenizer:
        size = max(self._config.get_text_config().vocab_size, len(self._tokenizer))
        return llguidance.hf.from_tokenizer(self._tokenizer, n_vocab=size)

    def _generate(self, batch: dict[str, Body]) -> Iterator[tuple[str, Reply]]:
        inputs = self._encode(list(batch.values()))
        lengths = dict(zip(batch, inputs["attention_mask"].sum(dim=1).tolist(), strict=True))
        if too_long := [key for key, length in lengths.items() if length >= self._context]:
            yield from ((key, Reply(TOO_LONG)) for key in too_long)
            yield from self.complete((key, body) for key, body in batch.items() if key not in too_long)
            return
        rows = [
            _Sequence(self._vocabulary, body, min(body["max_tokens"], self._context - lengths[key]))
            for key, body in batch.items()
        ]
        temperature = self.settings.temperature
        with torch.inference_mode():
            self._network.generate(
                **inputs.to(self._network.device),
                max_new_tokens=max(row.room for row in rows),
                do_sample=temperature > 0,
                **({"temperature": temperature} if temperature else {}),
                # JSON repeats itself, so a model's default penalty would bend the answer.
                repetition_penalty=1.0,
                pad_token_id=self._tokenizer.pad_token_id,
                logits_processor=[lambda _, scores: _constrain(rows, scores, self._vocabulary.vocab_size)],
                stopping_criteria=[lambda tokens, *_, **__: _advance(rows, tokens)],
            )
        for key, row in zip(batch, rows, strict=True):
            yield key, Reply(row.outcome(), lengths[key], len(row.tokens))

    def _encode(self, bodies: list[Body]) -> Any:
        """Token ids, (batch, tokens) padded on the left, and the images' pixels."""
        chats, images = [], []
        for body in bodies:
            system, user = (message["content"] for message in body["messages"])
            parts: list[Any] = [{"text": user}] if isinstance(user, str) else user
            *pictures, last = parts
            if pictures and not self._sees:
                raise InputError(f"{self.settings.address} cannot see images. Use a vision-language model.")
            images.append([_decode(picture["image_url"]["url"]) for picture in pictures])
            user = last["text"]
            if self._sees:
                system = [{"type": "text", "text": system}]
                user = [*({"type": "image"} for _ in pictures), {"type": "text", "text": user}]
            chats.append([{"role": "system", "content": system}, {"role": "user", "content": user}])
        # The grammar holds from the first token, which leaves no room for thinking.
        texts = self._processor.apply_chat_template(
            chats, add_generation_prompt=True, tokenize=False, enable_thinking=False
        )
        seen = {"images": images} if any(images) else {}
        return self._processor(
            text=texts, **seen, padding=True, add_special_tokens=False, return_tensors="pt"
        )


class _Sequence:
    """One answer being generated."""

    def __init__(self, vocabulary: llguidance.LLTokenizer, body: Body, room: int) -> None:
        schema = body["response_format"]["json_schema"]["schema"]
        grammar = llguidance.LLMatcher.grammar_from_json_schema(schema, {"whitespace_flexible": False})
        self.matcher = llguidance.LLMatcher(vocabulary, grammar, log_level=0)
        self.vocabulary = vocabulary
        self.room = room
        self.when_full = TOO_LONG if room < body["max_tokens"] else CUT_OFF
        self.tokens: list[int] = []

    @property
    def is_done(self) -> bool:
        return self.matcher.is_stopped() or len(self.tokens) >= self.room

    def outcome(self) -> str | Failed:
        if self.matcher.is_error():
            return Failed("refused", "llguidance cannot hold the model to the answer's JSON schema")
        return self.vocabulary.decode_str(self.tokens) if self.matcher.is_accepting() else self.when_full


def _constrain(rows: list[_Sequence], scores: torch.Tensor, size: int) -> torch.Tensor:
    """Rule out, in `scores` (batch, vocabulary), each token that its row's grammar does not allow next."""
    bits = llguidance.numpy.allocate_token_bitmask(len(rows), size)
    for index, row in enumerate(rows):
        if not row.is_done:
            llguidance.numpy.fill_next_token_bitmask(row.matcher, bits, index)
    allowed = np.unpackbits(bits.view(np.uint8), axis=1, count=scores.shape[1], bitorder="little")
    return scores.masked_fill(torch.from_numpy(allowed == 0).to(scores.device), -torch.inf)


def _advance(rows: list[_Sequence], tokens: torch.Tensor) -> torch.Tensor:
    """Take in the last column of `tokens` (batch, length), and say which rows are finished."""
    for row, token in zip(rows, tokens[:, -1].tolist(), strict=True):
        if not row.is_done:
            row.matcher.consume_token(token)
            row.tokens.append(token)
    return torch.tensor([row.is_done for row in rows], device=tokens.device)


def _decode(data_url: str) -> Image.Image:
    return Image.open(io.BytesIO(base64.b64decode(data_url.partition(",")[2]))).convert("RGB")
