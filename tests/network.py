"""Refuses and records this process's attempts to reach the network, whichever library makes them."""

import socket
import sys
from contextlib import contextmanager

_LOOKUPS = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}
_SENDS = {"socket.connect", "socket.sendto"}
_records = []


def _audit(event, arguments):
    if _records and (event in _LOOKUPS or (event in _SENDS and arguments[0].family != socket.AF_UNIX)):
        _records[-1].append((event, arguments[0] if event in _LOOKUPS else arguments[1]))
        # Not an OSError, which a client would meet with retries.
        raise RuntimeError(f"The network is closed: {_records[-1][-1]}")


sys.addaudithook(_audit)


@contextmanager
def closed_network():
    """Fails at its end if anything was attempted, even where the refusal was swallowed."""
    if hub := sys.modules.get("huggingface_hub"):
        hub.close_session()  # A connection that is already open would go unseen.
    _records.append(attempts := [])
    try:
        yield
    finally:
        _records.pop()
    assert not attempts, f"The network was asked for: {attempts}"
