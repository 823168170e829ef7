"""Who may ask: only the page that this server gave to someone who has its token."""

import re
import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 8 * 2**20
#: Scripts and styles are the product's own, and are the only things served without the token.
STATIC = "/static/"
#: A run's own pages. The token follows in the path, so that their links to each other carry it.
PAGES = "/pages/"
#: Those pages hold their styles and images, and run no script.
PAGE_POLICY = (
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

# Any port, since an SSH tunnel may end on another. A name that merely resolves to this machine is refused.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "strict-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Middleware that refuses every other request, and tells browsers to keep and share nothing."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self.app, self.token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        refusal = self._refusal(Request(scope))
        answer = JSONResponse({"detail": refusal[1]}, refusal[0]) if refusal else self.app
        await answer(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> tuple[int, str] | None:
        headers = request.headers
        if not _LOOPBACK.fullmatch(host := headers.get("host", "")):
            return 403, "Open this app as 127.0.0.1 or localhost."
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "Other sites may not use this app."
        # No cookie: browsers send those to every port of this machine.
        given = headers.get("authorization", "").removeprefix("Bearer ") or request.query_params.get(
            "token", ""
        )
        if (path := request.scope["path"]).startswith(PAGES):
            given = path.split("/")[2]
        if not (path.startswith(STATIC) or secrets.compare_digest(given.encode(), self.token.encode())):
            return 401, "Open the address that `conceptkit review` printed, with its token."
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
            return 413, f"An answer must state its length, of at most {MAX_BODY_BYTES // 2**20} MB."
        return None
