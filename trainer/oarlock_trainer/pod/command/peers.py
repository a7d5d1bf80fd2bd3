"""The supervisors of a script's pods. Pod 0 calls on all of them at once, and any can tell all the others to stop."""

import hmac
import json
import socket
import struct
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from oarlock.wire.plan import PodSetup
from oarlock_trainer.errors import PeerLostError
from oarlock_trainer.runtime import timeouts
from oarlock_trainer.runtime.sockets import hear_greeting, listen, reach_leader

Services = Mapping[str, Callable[..., Any]]

_GREETING = struct.Struct("!32sI?")


class _Line:
    def __init__(self, connection: socket.socket, pod: int) -> None:
        connection.settimeout(None)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket, self._file, self._pod = connection, connection.makefile("rb"), pod

    def send(self, message: Any) -> None:
        with suppress(OSError):  # the next read finds out
            self._socket.sendall(json.dumps(message).encode() + b"\n")

    def receive(self) -> Any:
        with suppress(OSError, ValueError):
            return json.loads(self._file.readline())
        raise PeerLostError(f"The connection to pod {self._pod} was lost.")


class Link:
    def __init__(self, setup: PodSetup, pod: int, services: Services, on_stop: Callable[[], None]) -> None:
        self._setup, self._pod, self._services, self._on_stop = setup, pod, services, on_stop
        self._key = hmac.digest(setup.token.encode(), b"link", "sha256")
        self._calls: dict[int, _Line] = {}
        self._stops: list[_Line] = []
        self._lost: list[PeerLostError] = []

    def gather(self) -> None:
        """Pod 0 waits for all the others."""
        others = self._setup.plan.placement.nodes - 1
        if not others:
            return
        with listen(self._setup.master_address, self._setup.supervisor_port) as listener:
            listener.settimeout(timeouts.RENDEZVOUS_SECONDS)
            while len(self._calls) + len(self._stops) < 2 * others:
                try:
                    self._admit(listener.accept()[0])
                except TimeoutError:
                    raise PeerLostError(f"Only {len(self._calls)} of the {others} other pods have started.") from None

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
        for line in self._calls.values():
            line.send([service, arguments])
        answers = {0: json.loads(json.dumps(self._services[service](*json.loads(json.dumps(arguments)))))}
        for pod, line in sorted(self._calls.items()):
            try:
                answers[pod] = line.receive()
            except PeerLostError as error:
                self._lost.append(error)
                del self._calls[pod]
        return answers

    def serve(self, last: str) -> None:
        """The other pods do as they are told, up to the service `last`."""
        calls, stops = self._greet(is_for_calls=True), self._greet(is_for_calls=False)
        self._hear_stops(stops)
        service = None
        while service != last:
            service, arguments = calls.receive()
            calls.send(self._services[service](*arguments))

    def spread_stop(self) -> None:
        for line in list(self._stops):
            line.send("stop")

    def _greet(self, *, is_for_calls: bool) -> _Line:
        connection = reach_leader(self._setup.master_address, self._setup.supervisor_port)
        connection.sendall(_GREETING.pack(self._key, self._pod, is_for_calls))
        return _Line(connection, 0)

    def _admit(self, connection: socket.socket) -> None:
        if not (greeting := hear_greeting(connection, self._key, _GREETING.size)):
            return
        _, pod, is_for_calls = _GREETING.unpack(greeting)
        if is_for_calls:
            self._calls[pod] = _Line(connection, pod)
        else:
            self._hear_stops(_Line(connection, pod))

    def _hear_stops(self, line: _Line) -> None:
        def hear() -> None:
            with suppress(PeerLostError):  # the line for calls notices too
                line.receive()
                self._on_stop()

        self._stops.append(line)
        threading.Thread(target=hear, name="stops", daemon=True).start()
