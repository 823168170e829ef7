"""Which language model to ask, and how."""

import re
from typing import Any, Literal, get_args
from urllib.parse import urlsplit

from pydantic import ConfigDict, Field, field_validator

from conceptkit.core.settings import Settings

KEY_VARIABLE = "CONCEPTKIT_LLM_API_KEY"
MAX_CONCURRENCY = 4096

Effort = Literal["none", "low", "medium", "high"]
EFFORTS: tuple[Effort, ...] = get_args(Effort)

_NO_SERVER = re.compile("(vllm|hf|batch):.")


class LLMSettings(Settings):
    """Which language model to ask, and the limits of each request. Only `address` is needed.

    >>> LLMSettings(address="hf:HuggingFaceTB/SmolLM2-135M-Instruct").scheme
    'hf'
    >>> LLMSettings(address="http://a:8000, http://b:8000/v1/").addresses
    ['http://a:8000/v1', 'http://b:8000/v1']
    """

    # A refused address may hold a password.
    model_config = ConfigDict(hide_input_in_errors=True)

    #: http://HOST:PORT/v1, vllm:MODEL, hf:MODEL or batch:DIR. Several servers: a list, or commas between.
    address: str
    #: Needed only where a server offers several.
    model: str | None = None
    #: Requests in flight to each server, from all ranks together.
    concurrency: int = Field(default=64, ge=1, le=MAX_CONCURRENCY)
    #: Requests that `hf:` generates together.
    batch_size: int = Field(default=8, ge=1)
    #: Seconds to wait for one answer.
    timeout: float = Field(default=300, gt=0)
    #: How often a request is sent again after a 429, a 5xx, a timeout or a dropped connection.
    retries: int = Field(default=4, ge=0)
    #: Seconds before the first retry. Each later pause is twice as long.
    backoff: float = Field(default=1, ge=0)
    #: How often an unusable answer is asked for again, with its fault named and more reasoning effort.
    corrections: int = Field(default=2, ge=0)
    #: The longest answer, reasoning included.
    max_tokens: int = Field(default=4000, ge=1)
    #: The model's context. Servers and models state their own; `vllm:` can be given a smaller one.
    context_tokens: int | None = Field(default=None, ge=1)
    reasoning_effort: Effort | None = "low"
    temperature: float = Field(default=0, ge=0)
    #: Keyword arguments for `vllm.LLM`, or for the processor of an `hf:` model.
    options: dict[str, bool | int | float | str] = Field(default_factory=dict)

    @field_validator("address", mode="before")
    @classmethod
    def _check_address(cls, given: object) -> str:
        text = ",".join(map(str, given)) if isinstance(given, list | tuple) else str(given).strip()
        first, *others = [part.strip() for part in text.split(",") if part.strip()] or [""]
        if not any(map(_NO_SERVER.match, [first, *others])):
            return ",".join(dict.fromkeys(map(_server_address, [first, *others])))
        # A folder's name may hold a comma.
        if not _NO_SERVER.match(first) or any(_NO_SERVER.match(one) or "://" in one for one in others):
            raise ValueError(
                "only http:// and https:// addresses can be combined. Give one of the others alone."
            )
        return text

    @field_validator("options")
    @classmethod
    def _refuse_secrets(cls, options: dict[str, Any]) -> dict[str, Any]:
        if not options.keys().isdisjoint(["token", "hf_token", "use_auth_token"]):
            raise ValueError("settings are written to run.json, so they take no token. Put it in HF_TOKEN.")
        return options

    @property
    def addresses(self) -> list[str]:
        """The address of each server."""
        return self.address.split(",")

    @property
    def scheme(self) -> str:
        """`http`, `https`, `vllm`, `hf` or `batch`."""
        return self.address.partition(":")[0]

    @property
    def target(self) -> str:
        """The model or folder after `vllm:`, `hf:` or `batch:`."""
        return self.address.partition(":")[2]


def _server_address(address: str) -> str:
    try:
        url = urlsplit(address)
        is_url = url.scheme in ("http", "https") and bool(url.hostname) and url.port != 0
    except ValueError:
        is_url = False
    if not is_url or " " in address:
        raise ValueError(
            "not an address. Write http://HOST:PORT/v1 (several with commas between), vllm:MODEL, hf:MODEL "
            "or batch:DIR."
        )
    if "@" in address or url.query or url.fragment:
        raise ValueError(f"an address takes no password or query. Put the key in {KEY_VARIABLE}.")
    return f"{url.scheme}://{url.netloc}{url.path.rstrip('/') or '/v1'}"
