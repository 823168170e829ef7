"""HTTP to the user's server and nowhere else, with timeouts and back-off."""

import os
from typing import Any, Self

import httpx2
import openai

from conceptkit.llm.request import Body
from conceptkit.llm.settings import KEY_VARIABLE, LLMSettings

CONNECT_SECONDS = 5


class NoResponseError(Exception):
    """The server could not be reached, dropped the connection or took too long."""


class Connection:
    def __init__(self, settings: LLMSettings) -> None:
        self.settings = settings
        self._client = openai.AsyncOpenAI(
            base_url=settings.address,
            api_key=os.environ.get(KEY_VARIABLE) or "none",
            max_retries=settings.retries,
            timeout=httpx2.Timeout(settings.timeout, connect=CONNECT_SECONDS),
            http_client=httpx2.AsyncClient(trust_env=False, follow_redirects=False, limits=httpx2.Limits()),
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._client.close()

    async def get(self, url: str) -> tuple[int, bytes]:
        client = self._client.with_options(max_retries=0, timeout=CONNECT_SECONDS)
        return await self._call(client.get(url, cast_to=bytes))

    async def post(self, path: str, body: Body) -> tuple[int, bytes]:
        return await self._call(self._client.post(path, cast_to=bytes, body=body))

    async def _call(self, call: Any) -> tuple[int, bytes]:
        try:
            return 200, await call
        except openai.APIStatusError as error:
            return error.status_code, error.response.content
        except openai.APITimeoutError:
            raise NoResponseError("the server did not answer in time") from None
        except openai.APIConnectionError:
            raise NoResponseError("the connection to the server failed") from None
