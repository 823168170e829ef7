"""HTTP to the user's server and nowhere else, with timeouts and back-off.

Plain aiohttp, since the `openai` package spends too long on each request to keep a fast server busy,
and takes headers from the environment.
"""

import asyncio
import os
import random
from collections.abc import Mapping
from typing import NamedTuple, Self

import aiohttp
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
        self._session = aiohttp.ClientSession(
            headers={"Content-Type": "application/json"}
            | ({"Authorization": f"Bearer {key}"} if key else {}),
            connector=aiohttp.TCPConnector(limit=0),
            trust_env=False,
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._session.close()

    async def get(self, url: str) -> Response:
        return await self._exchange("GET", url, None, LOOK_UP_SECONDS)

    async def post(self, url: str, body: Body) -> Response:
        """Send until the response is not a passing fault, or the retries are used up."""
        data = to_json(body)
        for retry in range(self.settings.retries):
            # Jitter keeps requests that failed together from returning together.
            pause = self.settings.backoff * 2**retry * random.uniform(0.5, 1)
            try:
                response = await self._exchange("POST", url, data, self.settings.timeout)
                if response.status not in (408, 429) and response.status < 500:
                    return response
                if (asked := response.headers.get("Retry-After", "")).isdecimal():
                    pause = max(pause, int(asked))
            except NoResponseError:
                pass
            await asyncio.sleep(min(pause, MAX_PAUSE_SECONDS))
        return await self._exchange("POST", url, data, self.settings.timeout)

    async def _exchange(self, method: str, url: str, data: bytes | None, seconds: float) -> Response:
        # A total, so that a server which trickles whitespace for ever is given up on too.
        timeout = aiohttp.ClientTimeout(total=seconds, sock_connect=CONNECT_SECONDS)
        try:
            async with self._session.request(
                method, url, data=data, timeout=timeout, allow_redirects=False
            ) as response:
                return Response(response.status, await response.read(), response.headers)
        except TimeoutError:
            raise NoResponseError(f"the server did not answer within {seconds:g} s") from None
        except aiohttp.ClientConnectorCertificateError:
            raise NoResponseError(
                "the certificate is not trusted; name its issuer in SSL_CERT_FILE"
            ) from None
        except aiohttp.ClientError:
            raise NoResponseError("the connection to the server failed") from None
