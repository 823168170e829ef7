"""HTTP to the user's server and nowhere else, with a limit on the whole exchange's time."""

import asyncio
import os
from collections.abc import Mapping
from typing import NamedTuple, Self

import httpx2
import openai
from pydantic_core import to_json

from conceptkit.core.errors import InputError
from conceptkit.llm.request import Body
from conceptkit.llm.settings import KEY_VARIABLE, MAX_CONCURRENCY

LOOK_UP_SECONDS = 5
CONNECT_SECONDS = 10


class PassingFaultError(Exception):
    """The server could not be reached, dropped the connection, took too long or was overloaded."""

    def __init__(self, reason: str, retry_after: float = 0) -> None:
        super().__init__(reason)
        self.retry_after = retry_after


class Response(NamedTuple):
    status: int
    content: bytes
    headers: Mapping[str, str]


class Connection:
    def __init__(self, address: str) -> None:
        key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise InputError(f"{KEY_VARIABLE} holds characters that no key has. Set it again.")

        async def keep_own_headers(request: httpx2.Request) -> None:
            # The package adds an organisation, a project and whatever OPENAI_CUSTOM_HEADERS holds.
            own = {"host": request.url.netloc.decode(), "content-type": "application/json"}
            request.headers = httpx2.Headers(own | ({"authorization": f"Bearer {key}"} if key else {}))

        self._client = openai.AsyncOpenAI(
            base_url=address,
            api_key="set by keep_own_headers",
            # Retries and the time limit are ours: the package's limit starts again with every byte.
            max_retries=0,
            timeout=httpx2.Timeout(None, connect=CONNECT_SECONDS),
            # On aiohttp, a request takes half the CPU time.
            http_client=openai.DefaultAioHttpClient(
                trust_env=False,
                follow_redirects=False,
                limits=httpx2.Limits(max_connections=MAX_CONCURRENCY),
                event_hooks={"request": [keep_own_headers]},
            ),
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._client.close()

    async def get(self, url: str) -> Response:
        return await self._exchange(url, None, LOOK_UP_SECONDS)

    async def post(self, url: str, body: Body, seconds: float) -> Response:
        return await self._exchange(url, to_json(body), seconds)

    async def _exchange(self, url: str, data: bytes | None, seconds: float) -> Response:
        # Bytes in and out, since the package's typed layer costs more than the request itself.
        try:
            async with asyncio.timeout(seconds):
                if data is None:
                    return Response(200, await self._client.get(url, cast_to=bytes), {})
                return Response(200, await self._client.post(url, cast_to=bytes, content=data), {})
        except openai.APIStatusError as error:
            return Response(error.status_code, error.response.content, error.response.headers)
        except TimeoutError:
            raise PassingFaultError("the server did not answer in time") from None
        except openai.APIConnectionError as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error.__cause__):
                raise PassingFaultError("the server's certificate is not trusted by this machine") from None
            raise PassingFaultError("the connection to the server failed") from None
