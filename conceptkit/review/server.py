"""Serving a session on this machine alone."""

import secrets
import socket

import uvicorn

from conceptkit.core.errors import InputError
from conceptkit.review.app import create_app
from conceptkit.review.session import Session


class ReviewServer(uvicorn.Server):
    """It listens from the moment it is made, so `url` may be opened before `serve_forever` has started."""

    def __init__(self, session: Session, port: int = 0) -> None:
        try:
            self.socket = socket.create_server(("127.0.0.1", port))
        except OSError as error:
            raise InputError(f"Port {port}: {error.strerror}. Choose another --port.") from error
        # Otherwise the body of each small response waits 40 ms behind its head.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.token = secrets.token_urlsafe(24)
        self.origin = f"http://127.0.0.1:{self.socket.getsockname()[1]}"
        self.url = f"{self.origin}/?token={self.token}"
        # An access log would hold the token and readers' names.
        config = uvicorn.Config(
            create_app(session, self.token), log_level="warning", access_log=False, lifespan="off", ws="none"
        )
        super().__init__(config)

    def serve_forever(self) -> None:
        """Until Ctrl+C, or until another thread sets `should_exit`."""
        self.run([self.socket])
