"""The supervisors of a script's pods. Pod 0 calls on all of them at once, and any can tell all the others to stop.

Messages are JSON, sent with `send_bytes`, since a `Connection`'s `recv` would unpickle. The sockets are our own: the
library's `Client` has no IPv6, and its `Listener` has no time-out and lets one silent stranger block every `accept`.
"""

import hmac
import json
import os
import socket
import struct
import threading
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import Connection, answer_challenge, deliver_challenge
from typing import Any

from oarlock.wire.plan import PodSetup
from oarlock_trainer.errors import PeerLostError
from oarlock_trainer.runtime import timeouts
from oarlock_trainer.runtime.sockets import listen, reach_leader

Services = Mapping[str, Callable[..., Any]]

_GREETING_SECONDS, _LOOK_SECONDS = 30, 0.05
_REFUSED = (OSError, EOFError, AuthenticationError, AssertionError)  # Python 3.11 asserts that a challenge is one


class _Peer:
    def __init__(self, connected: socket.socket) -> None:
        connected.settimeout(None)
        connected.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.connection, self.pod = Connection(os.dup(connected.fileno())), 0

    def hang_up(self) -> None:
        """Wakes a thread that waits for it."""
        with suppress(OSError), socket.socket(fileno=os.dup(self.connection.fileno())) as connected:
            connected.shutdown(socket.SHUT_RDWR)

    def send(self, message: Any) -> None:
        with suppress(OSError):  # the next read finds out
            self.connection.send_bytes(json.dumps(message).encode())

    def receive(self) -> Any:
        with suppress(OSError, EOFError):
            return json.loads(self.connection.recv_bytes())
        raise PeerLostError(f"The connection to pod {self.pod} was lost.")


class Link:
    def __init__(self, setup: PodSetup, pod: int, services: Services, on_stop: Callable[[], None]) -> None:
        self._setup, self._pod, self._services, self._on_stop = setup, pod, services, on_stop
        self._key = hmac.digest(setup.token.encode(), b"link", "sha256")
        """Only this attempt's pods have the token."""
        self._admitted_at = 0.0
        self._calls: dict[int, _Peer] = {}
        self._stops: list[_Peer] = []
        self._lost: list[PeerLostError] = []
        self._peers: list[_Peer] = []

    def gather(self) -> None:
        """Pod 0 waits for all the others."""
        others = self._setup.plan.placement.nodes - 1
        if not others:
            return
        self._admitted_at = time.monotonic()
        with listen(self._setup.master_address, self._setup.supervisor_port) as listener:
            listener.settimeout(_LOOK_SECONDS)
            while len(self._calls) + len(self._stops) < 2 * others:
                if time.monotonic() - self._admitted_at > timeouts.RENDEZVOUS_SECONDS:
                    raise PeerLostError(f"Only {len(self._calls)} of the {others} other pods have started.")
                with suppress(TimeoutError):
                    threading.Thread(target=self._admit, args=[listener.accept()[0]], name="admit", daemon=True).start()

    @property
    def has_lost_a_pod(self) -> bool:
        return bool(self._lost)

    def call(self, service: str, *arguments: Any) -> list[Any]:
        """From pod 0. Every pod's answer, in their order."""
        answers = self.ask(service, *arguments)
        if self._lost:
            raise self._lost[0]
        return list(answers.values())

    def ask(self, service: str, *arguments: Any) -> dict[int, Any]:
        """From pod 0. The answers of the pods that are still there."""
        for peer in self._calls.values():
            peer.send([service, arguments])
        answers = {0: json.loads(json.dumps(self._services[service](*json.loads(json.dumps(arguments)))))}
        for pod, peer in sorted(self._calls.items()):
            try:
                answers[pod] = peer.receive()
            except PeerLostError as error:
                self._lost.append(error)
                del self._calls[pod]
        return answers

    def serve(self, last: str) -> None:
        """The other pods do as they are told, up to the service `last`."""
        calls, stops = self._greet(is_for_calls=True), self._greet(is_for_calls=False)
        self._hear_stops(stops)
        service = None
        try:
            while service != last:
                service, arguments = calls.receive()
                calls.send(self._services[service](*arguments))
        finally:
            calls.hang_up()

    def spread_stop(self) -> None:
        for peer in list(self._stops):
            peer.send("stop")

    def hang_up(self, pods: Collection[int] | None = None) -> None:
        """On those pods, or on all. If this pod is one of them, on all too."""
        for peer in list(self._peers):
            if pods is None or peer.pod in pods or self._pod in pods:
                peer.hang_up()

    def _greet(self, *, is_for_calls: bool) -> _Peer:
        with reach_leader(self._setup.master_address, self._setup.supervisor_port) as connected:
            self._peers.append(peer := _Peer(connected))
        try:
            answer_challenge(peer.connection, self._key)
            deliver_challenge(peer.connection, self._key)
        except _REFUSED:
            raise PeerLostError("The connection to pod 0 was lost.") from None
        peer.send([self._pod, is_for_calls])
        return peer

    def _admit(self, connected: socket.socket) -> None:
        """A stranger, such as a port scanner, is hung up on."""
        with connected, suppress(PeerLostError, *_REFUSED):
            peer = _Peer(connected)
            _limit_reads(connected, _GREETING_SECONDS)
            deliver_challenge(peer.connection, self._key)
            answer_challenge(peer.connection, self._key)
            peer.pod, is_for_calls = peer.receive()
            _limit_reads(connected, 0)
            self._admitted_at = time.monotonic()
            self._peers.append(peer)
            if is_for_calls:
                self._calls[peer.pod] = peer
            else:
                self._hear_stops(peer)

    def _hear_stops(self, peer: _Peer) -> None:
        def hear() -> None:
            with suppress(PeerLostError):  # the connection for calls notices too
                peer.receive()
                self._on_stop()

        self._stops.append(peer)
        threading.Thread(target=hear, name="stops", daemon=True).start()


def _limit_reads(connected: socket.socket, seconds: int) -> None:
    """0 lifts the limit. A `Connection` reads the descriptor itself, so `settimeout` would not do."""
    connected.setsockopt(socket.SOL_SOCKET, socket.SO_RCVTIMEO, struct.pack("ll", seconds, 0))
