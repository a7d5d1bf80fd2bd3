"""Heartbeats between a job's pods: each pings a few others over UDP, and answers whoever pings it.

A datagram is not held up behind the job's own traffic on a connection, nor by TCP's back-off after a hiccup. A ping
names the pod that it is for, and an answer repeats the ping's random number, so no stranger can speak for a pod.
"""

import os
import socket
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from oarlock.wire.heartbeat import Peer, Silence

_PING_SECONDS = 0.5
_SUSPECT_SECONDS = 3
_LONGEST_GAP_SECONDS = 2  # after a longer one it was this process that stood still, as when a laptop sleeps
_NEIGHBOURS, _FURTHEST = 4, 64
_PING, _ANSWER, _GOODBYE = b"?", b"!", b"."
_NONCE_BYTES, _GOODBYES = 16, 3


@dataclass
class _Watched:
    peer: Peer
    distance: int
    is_always_pinged: bool
    has_ever_answered: bool = False
    silent_seconds: float = 0


class Pings:
    def __init__(self, pod_id: str, ip: str, port: int = 0) -> None:
        self._id = pod_id.encode()
        self._socket = socket.socket(socket.AF_INET6 if ":" in ip else socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.bind((ip, port))
        self.port: int = self._socket.getsockname()[1]
        self._watched: dict[bytes, _Watched] = {}
        self._askers: dict[Any, tuple[bytes, float]] = {}
        threading.Thread(target=self._serve, name="pings", daemon=True).start()

    def watch(self, pods: Sequence[Peer], index: int) -> None:
        """Pod 0, which all depend on, and the next few. So each pod is watched, whatever the size of the job.

        While all those few are silent, the pods beyond them are pinged too, since they may have lost their watchers.
        """
        answered = {item.peer.pod_id for item in list(self._watched.values()) if item.has_ever_answered}
        self._watched = {
            os.urandom(_NONCE_BYTES): _Watched(
                peer, distance, not at or distance <= _NEIGHBOURS, peer.pod_id in answered
            )
            for at, peer in enumerate(pods)
            if (distance := (at - index) % len(pods)) and (not at or distance <= _FURTHEST)
        }

    def silent(self) -> list[Silence]:
        return [
            Silence(pod_id=item.peer.pod_id, seconds=item.silent_seconds, has_ever_answered=item.has_ever_answered)
            for item in list(self._watched.values())
            if item.silent_seconds >= _SUSPECT_SECONDS
        ]

    def say_goodbye(self) -> None:
        """The others may still be saving, and must not take this pod for lost."""
        for address, (nonce, _) in list(self._askers.items()) * _GOODBYES:
            self._send(_GOODBYE + nonce, address)

    def _serve(self) -> None:
        pinged_at = time.monotonic()
        while True:
            self._socket.settimeout(max(0.001, pinged_at + _PING_SECONDS - time.monotonic()))
            with suppress(OSError):
                self._take(*self._socket.recvfrom(512))
            if (gap := time.monotonic() - pinged_at) >= _PING_SECONDS:
                pinged_at += gap
                self._ping(min(gap, _LONGEST_GAP_SECONDS))

    def _ping(self, gap_seconds: float) -> None:
        watched = list(self._watched.items())
        silences = [item.silent_seconds for _, item in watched if item.distance <= _NEIGHBOURS]
        looks_further = min(silences, default=0) >= _SUSPECT_SECONDS
        for nonce, item in watched:
            if not (item.is_always_pinged or looks_further):
                item.silent_seconds = 0
                continue
            item.silent_seconds += gap_seconds
            self._send(_PING + nonce + item.peer.pod_id.encode(), (item.peer.address.ip, item.peer.address.ping_port))
        recently = time.monotonic() - _SUSPECT_SECONDS
        self._askers = {address: asked for address, asked in self._askers.items() if asked[1] > recently}

    def _take(self, datagram: bytes, address: Any) -> None:
        word, nonce, name = datagram[:1], datagram[1 : 1 + _NONCE_BYTES], datagram[1 + _NONCE_BYTES :]
        if word == _PING and name == self._id:
            self._askers[address] = nonce, time.monotonic()
            self._send(_ANSWER + nonce, address)
        elif word == _ANSWER and (item := self._watched.get(nonce)):
            item.has_ever_answered, item.silent_seconds = True, -_PING_SECONDS
        elif word == _GOODBYE:
            self._watched.pop(nonce, None)

    def _send(self, datagram: bytes, address: Any) -> None:
        with suppress(OSError):  # it counts as silence
            self._socket.sendto(datagram, address)
