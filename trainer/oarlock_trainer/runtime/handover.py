"""Gives work to a process that was started ahead of time, with what `exec` would have given to a new one."""

import json
import os
import signal
import socket
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import IO, NamedTuple

_MOST_DESCRIPTORS = 253  # that Linux sends in one message
_CHUNK_BYTES = 65_536
_LOOK_SECONDS = 0.005


class Order(NamedTuple):
    folder: str
    changes: Mapping[str, str | None]
    """To the environment. None removes a variable."""
    descriptors: Sequence[int]
    names: Sequence[str] = ()
    """The variables that get the numbers of the last so many descriptors."""

    def send(self, line: socket.socket) -> None:
        text = json.dumps([self.folder, self.changes, self.names]).encode() + b"\n"
        socket.send_fds(line, [text[:1]], self.descriptors)
        line.sendall(text[1:])

    @classmethod
    def receive(cls, line: socket.socket) -> "Order | None":
        """None once the sender has gone. It must not send another before this one has been taken."""
        with suppress(ConnectionError):
            text, descriptors, _, _ = socket.recv_fds(line, 1, _MOST_DESCRIPTORS)
            while text and (more := line.recv(_CHUNK_BYTES)):
                if (text := text + more).endswith(b"\n"):
                    folder, changes, names = json.loads(text)
                    return cls(folder, changes, descriptors, names)
        return None

    def adopt(self) -> None:
        """In the process that is to do the work."""
        os.chdir(self.folder)
        for name, value in self.changes.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value
        os.environ.update(zip(reversed(self.names), map(str, reversed(self.descriptors)), strict=False))


def changes_between(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str | None]:
    return {name: new.get(name) for name in old.keys() | new.keys() if old.get(name) != new.get(name)}


class Forked:
    """A child of this process that `subprocess` did not start, with as much of `Popen` as Oarlock uses."""

    def __init__(self, pid: int) -> None:
        self.pid = pid
        self.returncode: int | None = None
        self.stdin: IO[bytes] | None = None
        self.stdout: IO[bytes] | None = None
        self._reaping = threading.Lock()

    def poll(self) -> int | None:
        if self._reaping.acquire(blocking=False):
            try:
                self._reap(os.WNOHANG)
            finally:
                self._reaping.release()
        return self.returncode

    def wait(self, timeout: float | None = None) -> int:
        if timeout is None:
            with self._reaping:
                self._reap(0)
        deadline = time.monotonic() + (timeout or 0)
        while (status := self.poll()) is None:
            if time.monotonic() >= deadline:
                raise subprocess.TimeoutExpired(f"process {self.pid}", timeout or 0)
            time.sleep(_LOOK_SECONDS)
        return status

    def send_signal(self, number: int) -> None:
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)

    def _reap(self, options: int) -> None:
        if self.returncode is not None:
            return
        try:
            pid, status = os.waitpid(self.pid, options)
        except ChildProcessError:  # other code has reaped it. An end that nobody saw must not pass for success.
            self.returncode = -signal.SIGKILL
        else:
            self.returncode = os.waitstatus_to_exitcode(status) if pid else None


Child = subprocess.Popen[bytes] | Forked
