"""A thread in every rank, with a socket to rank 0's. It works whatever the training thread is waiting for.

- **Stopping.** A rank that gets SIGTERM asks rank 0, which has all ranks hold their next step and name the highest that
  they have begun. All then train up to the highest of those, so no collective is half joined and no step is undone.
- **Failure.** A rank that raises an exception has all ranks halt, so that their last whole step can be saved.
- **Death.** A socket closes when its rank dies, so the others know at once, also between syncs.
- **Progress.** It is the gang's that counts, since a rank may rightly wait for another. Each rank passes it on to its
  supervisor, which takes a long silence for a stall.
"""

import os
import selectors
import signal
import socket
import struct
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from typing import NoReturn

from oarlock.wire.reasons import Cause, Reason
from oarlock_trainer.distributed.gang import Gang
from oarlock_trainer.runtime import timeouts
from oarlock_trainer.runtime.activity import activity
from oarlock_trainer.runtime.stop import Stop

_PULSE_SECONDS = 0.5
_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)
_FRAME = struct.Struct("!Bq")


class _Word(IntEnum):
    PULSE = 1
    ASK = 2
    HOLD = 3
    BEGUN = 4
    LAST = 5
    HALT = 6


class Lifeline:
    """Make it in the main thread."""

    def __init__(self, gang: Gang, *, on_pulse: Callable[[], None], on_end: Callable[[Cause | None], NoReturn]) -> None:
        self._gang, self._on_pulse, self._on_end = gang, on_pulse, on_end
        self._pod = int(os.environ.get("GROUP_RANK", "0"))
        self._lines = gang.connect_to_leader()
        self._unread = dict.fromkeys(self._lines, b"")
        self._begun: list[int] = []
        self._has_heard_pulse = False
        self._parting: threading.Timer | None = None
        self.stop = Stop()
        self._selector = selectors.DefaultSelector()
        for line in self._lines:
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._selector.register(line, selectors.EVENT_READ, line)
        # A loader worker that kept them open would hide this rank's death.
        os.register_at_fork(after_in_child=self._close_lines)
        self._signals = _signal_pipe()
        self._selector.register(self._signals, selectors.EVENT_READ)
        threading.Thread(target=self._serve, name="lifeline", daemon=True).start()

    def part(self, outcome: Cause | None) -> None:
        """From here on, a rank that goes has only finished, and this one ends with `outcome` soon after."""
        self._parting = threading.Timer(timeouts.PARTING_SECONDS, self._on_end, [outcome])

    def halt(self, step: int) -> None:
        """From the training thread."""
        self._tell_leader(_Word.HALT, step)

    def stopped(self, how: str) -> Cause:
        message = f"Pod {self.stop.asked_by_pod} was told to stop, {how}."
        return Cause(reason=Reason.TERMINATED, message=message, time=self.stop.asked_at)

    def explained(self, cause: Cause) -> Cause:
        """A peer that goes during a stop was killed for taking too long."""
        if cause.reason == Reason.PEER_LOST and self.stop.is_asked:
            return self.stopped("and a rank was ended before the job had saved")
        return cause

    def _close_lines(self) -> None:
        for line in self._lines:
            line.close()

    def _serve(self) -> None:
        next_pulse = 0.0
        while True:
            if time.monotonic() >= next_pulse:
                next_pulse = time.monotonic() + _PULSE_SECONDS
                self._pulse()
            for key, _ in self._selector.select(next_pulse - time.monotonic()):
                if key.data:
                    self._read(key.data)
                elif not set(os.read(self._signals, 64)).isdisjoint(_STOP_SIGNALS):
                    self._tell_leader(_Word.ASK, self._pod)

    def _pulse(self) -> None:
        if activity.has_advanced():
            self._tell_leader(_Word.PULSE)
        if self._has_heard_pulse:
            self._has_heard_pulse = False
            self._tell_all(_Word.PULSE)

    def _read(self, line: socket.socket) -> None:
        data = b""
        with suppress(OSError):
            data = line.recv(4096)
        if not data:
            self._selector.unregister(line)
            if not self._parting:
                message = f"Rank {self._gang.rank} lost its connection to rank {self._lines[line]}."
                self._on_end(self.explained(Cause(reason=Reason.PEER_LOST, message=message)))
            if not self._parting.is_alive():
                self._parting.start()
        data = self._unread[line] + data
        whole = len(data) - len(data) % _FRAME.size
        self._unread[line] = data[whole:]
        for word, number in _FRAME.iter_unpack(data[:whole]):
            (self._lead if self._gang.is_leader else self._follow)(word, number)

    def _lead(self, word: int, number: int) -> None:
        """Rank 0's part, on a word from any rank."""
        if word == _Word.PULSE:
            self._has_heard_pulse = True
        elif word == _Word.ASK and not self.stop.is_asked:
            self._tell_all(_Word.HOLD, number)
        elif word == _Word.HALT and self.stop.halt_step is None:
            self._tell_all(_Word.HALT, number)
        elif word == _Word.BEGUN:
            self._begun.append(number)
            if len(self._begun) == self._gang.size:
                self._tell_all(_Word.LAST, max(self._begun))

    def _follow(self, word: int, number: int) -> None:
        """Every rank's part, on a word from rank 0."""
        if word == _Word.PULSE:
            self._on_pulse()
        elif word == _Word.HOLD:
            self._tell_leader(_Word.BEGUN, self.stop.hold(number))
        elif word == _Word.HALT:
            self.stop.halt(number)
        elif number:
            self.stop.release(number)
        else:
            self._on_end(self.stopped("before there was a step to save"))

    def _tell_leader(self, word: _Word, number: int = 0) -> None:
        (self._lead if self._gang.is_leader else self._send)(word, number)

    def _tell_all(self, word: _Word, number: int = 0) -> None:
        self._send(word, number)
        self._follow(word, number)

    def _send(self, word: int, number: int) -> None:
        for line in self._lines:
            with suppress(OSError):  # the next read finds out
                line.sendall(_FRAME.pack(word, number))


def _signal_pipe() -> int:
    """Python would run a handler only once the main thread is back from torch. This pipe is written at once."""
    heard, told = os.pipe()
    os.set_blocking(told, False)
    signal.set_wakeup_fd(told)
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda *_: None)
        signal.siginterrupt(number, False)
    _keep_signals_from_forks()
    return heard


def _keep_signals_from_forks() -> None:
    """A process pool ends its children with SIGTERM, which they would ignore, and pass on as the rank's own."""
    of_thread = threading.local()

    def block() -> None:
        of_thread.mask = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)

    def unblock() -> None:
        signal.pthread_sigmask(signal.SIG_SETMASK, of_thread.mask)

    def forget() -> None:
        signal.set_wakeup_fd(-1)
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        unblock()

    os.register_at_fork(before=block, after_in_parent=unblock, after_in_child=forget)
