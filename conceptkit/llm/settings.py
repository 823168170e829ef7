"""Which language model to ask, and how."""

from typing import Literal, get_args
from urllib.parse import urlsplit

from pydantic import ConfigDict, Field, field_validator

from conceptkit.core.settings import Settings

KEY_VARIABLE = "CONCEPTKIT_LLM_API_KEY"

Effort = Literal["none", "low", "medium", "high"]
EFFORTS: tuple[Effort, ...] = get_args(Effort)


class LLMSettings(Settings):
    """
    >>> LLMSettings(address="hf:HuggingFaceTB/SmolLM2-135M-Instruct").scheme
    'hf'
    """

    # A refused address may hold a password.
    model_config = ConfigDict(hide_input_in_errors=True)

    #: http://HOST:PORT/v1, vllm:MODEL, hf:MODEL or batch:DIR.
    address: str
    #: Needed only where a server offers several.
    model: str | None = None
    #: Requests in flight to a server.
    concurrency: int = Field(default=64, ge=1, le=4096)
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

    @field_validator("address")
    @classmethod
    def _check_address(cls, address: str) -> str:
        address = address.strip()
        scheme, _, target = address.partition(":")
        if scheme in ("vllm", "hf", "batch") and target:
            return address
        try:
            url = urlsplit(address)
            is_url = url.scheme in ("http", "https") and bool(url.hostname) and url.port != 0
        except ValueError:
            is_url = False
        if not is_url:
            raise ValueError("not an address. Write http://HOST:PORT/v1, vllm:MODEL, hf:MODEL or batch:DIR.")
        if "@" in address or url.query or url.fragment:
            raise ValueError(f"an address takes no password or query. Put the key in {KEY_VARIABLE}.")
        return f"{url.scheme}://{url.netloc}{url.path.rstrip('/') or '/v1'}"

    @property
    def scheme(self) -> str:
        return self.address.partition(":")[0]

    @property
    def target(self) -> str:
        """The model or folder after `vllm:`, `hf:` or `batch:`."""
        return self.address.partition(":")[2]
