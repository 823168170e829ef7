"""HTTP to the user's server and nowhere else, with a limit on the whole exchange's time."""

import os
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import NamedTuple, Self

import aiohttp
from pydantic_core import to_json

from conceptkit.core.errors import InputError
from conceptkit.llm.request import Body
from conceptkit.llm.settings import KEY_VARIABLE

LOOK_UP_SECONDS = 5
CONNECT_SECONDS = 10


class TransientError(Exception):
    """The server could not be reached, dropped the connection, took too long or was overloaded."""

    def __init__(self, reason: str, retry_after: float = 0) -> None:
        super().__init__(reason)
        self.retry_after = retry_after


class OutOfRoomError(TransientError):
    """The requests in flight do not fit into the server's memory together."""


class Response(NamedTuple):
    """What a server sent back."""

    status: int
    content: bytes
    headers: Mapping[str, str]

    @property
    def retry_after(self) -> float:
        """The pause in seconds that the server asks for, as a number or as a date; else 0."""
        asked = self.headers.get("Retry-After", "")
        with suppress(ValueError):
            return max(0, float(asked))
        with suppress(ValueError):
            return max(0, parsedate_to_datetime(asked).timestamp() - time.time())
        return 0


class Connection:
    """An HTTP session, opened by `async with`. It uses no proxy, keeps no cookie and follows no redirect."""

    async def __aenter__(self) -> Self:
        key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise InputError(f"{KEY_VARIABLE} holds characters that no key has. Set it again.")
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"Content-Type": "application/json"}
            | ({"Authorization": f"Bearer {key}"} if key else {}),
        )
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._session.close()

    async def send(self, url: str, body: Body | None = None, seconds: float = LOOK_UP_SECONDS) -> Response:
        """POST `body` or, without one, GET."""
        method, data = ("GET", None) if body is None else ("POST", to_json(body))
        timeout = aiohttp.ClientTimeout(seconds, sock_connect=CONNECT_SECONDS)
        try:
            async with self._session.request(
                method, url, data=data, allow_redirects=False, timeout=timeout
            ) as response:
                return Response(response.status, await response.read(), response.headers)
        except TimeoutError:
            raise TransientError("the server did not answer in time") from None
        except aiohttp.ClientConnectorCertificateError:
            raise TransientError("the server's certificate is not trusted by this machine") from None
        except aiohttp.ClientError, OSError:
            raise TransientError("the connection to the server failed") from None
