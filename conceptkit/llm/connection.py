"""HTTP to the user's server and nowhere else, with timeouts and back-off."""

import asyncio
import os
import random
from collections.abc import Mapping
from typing import NamedTuple, Self

import httpx2
import openai
from pydantic_core import to_json

from conceptkit.core.errors import InputError
from conceptkit.llm.request import Body
from conceptkit.llm.settings import KEY_VARIABLE, LLMSettings

LOOK_UP_SECONDS = 5
CONNECT_SECONDS = 10
MAX_PAUSE_SECONDS = 60


class NoResponseError(Exception):
    """The server could not be reached, dropped the connection or took too long."""


class Response(NamedTuple):
    status: int
    content: bytes
    headers: Mapping[str, str]


class Connection:
    def __init__(self, settings: LLMSettings) -> None:
        self.settings = settings
        key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise InputError(f"{KEY_VARIABLE} holds characters that no key has. Set it again.")

        async def keep_own_headers(request: httpx2.Request) -> None:
            # The package adds an organisation, a project and whatever OPENAI_CUSTOM_HEADERS holds.
            own = {"host": request.url.netloc.decode(), "content-type": "application/json"}
            request.headers = httpx2.Headers(own | ({"authorization": f"Bearer {key}"} if key else {}))

        self._client = openai.AsyncOpenAI(
            base_url=settings.address,
            api_key="set by keep_own_headers",
            # Retries and the time limit are ours: the package's limit starts again with every byte.
            max_retries=0,
            timeout=httpx2.Timeout(None, connect=CONNECT_SECONDS),
            # On aiohttp, a request takes half the CPU time.
            http_client=openai.DefaultAioHttpClient(
                trust_env=False,
                follow_redirects=False,
                limits=httpx2.Limits(max_connections=settings.concurrency),
                event_hooks={"request": [keep_own_headers]},
            ),
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._client.close()

    async def get(self, url: str) -> Response:
        return await self._exchange(url, None, LOOK_UP_SECONDS)

    async def post(self, url: str, body: Body) -> Response:
        """Send until the response is not a passing fault, or the retries are used up."""
        data = to_json(body)
        for retry in range(self.settings.retries):
            # Jitter keeps requests that failed together from returning together.
            pause = self.settings.backoff * 2**retry * random.uniform(0.5, 1)
            try:
                response = await self._exchange(url, data, self.settings.timeout)
                if response.status not in (408, 429) and response.status < 500:
                    return response
                if (asked := response.headers.get("Retry-After", "")).isdecimal():
                    pause = max(pause, int(asked))
            except NoResponseError:
                pass
            await asyncio.sleep(min(pause, MAX_PAUSE_SECONDS))
        return await self._exchange(url, data, self.settings.timeout)

    async def _exchange(self, url: str, data: bytes | None, seconds: float) -> Response:
        # Bytes in and out, since the package's typed layer costs more than the request itself.
        try:
            async with asyncio.timeout(seconds):
                if data is None:
                    return Response(200, await self._client.get(url, cast_to=bytes), {})
                return Response(200, await self._client.post(url, cast_to=bytes, content=data), {})
        except openai.APIStatusError as error:
            return Response(error.status_code, error.response.content, error.response.headers)
        except (TimeoutError, openai.APITimeoutError):
            raise NoResponseError("the server did not answer in time") from None
        except openai.APIConnectionError as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error.__cause__):
                raise NoResponseError("the server's certificate is not trusted by this machine") from None
            raise NoResponseError("the connection to the server failed") from None
