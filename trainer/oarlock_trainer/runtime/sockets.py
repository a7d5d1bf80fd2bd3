"""Listening and connecting among a job's pods."""

import hmac
import ipaddress
import socket
import time
from contextlib import suppress

from oarlock_trainer.errors import PeerLostError
from oarlock_trainer.runtime import timeouts

_GREETING_SECONDS = 30
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.005, 0.1


def listen(host: str, port: int) -> socket.socket:
    """Left alone, torch listens on every interface, on a laptop too."""
    with suppress(ValueError):
        if ipaddress.ip_address(host).is_loopback:
            return socket.create_server((host, port))
    if socket.has_dualstack_ipv6():
        return socket.create_server(("", port), family=socket.AF_INET6, dualstack_ipv6=True)
    return socket.create_server(("", port))


def reach_leader(host: str, port: int) -> socket.socket:
    """Once it listens. torch's own retries back off for many seconds, and fill the log."""
    deadline, pause = time.monotonic() + timeouts.RENDEZVOUS_SECONDS, _FIRST_PAUSE_SECONDS
    while True:
        try:
            return socket.create_connection((host, port), timeout=2)
        except OSError as error:
            if time.monotonic() > deadline:
                raise PeerLostError(f"Rank 0 cannot be reached at {host}:{port} ({error}).") from error
        time.sleep(pause)
        pause = min(1.2 * pause, _LONGEST_PAUSE_SECONDS)


def hear_greeting(connection: socket.socket, secret: bytes, size: int) -> bytes | None:
    """So many bytes, which begin with the secret. A stranger, such as a port scanner, is hung up on."""
    greeting = b""
    with suppress(OSError):
        connection.settimeout(_GREETING_SECONDS)
        while len(greeting) < size and (more := connection.recv(size - len(greeting))):
            greeting += more
        connection.settimeout(None)
    if len(greeting) == size and hmac.compare_digest(greeting[: len(secret)], secret):
        return greeting
    connection.close()
    return None
