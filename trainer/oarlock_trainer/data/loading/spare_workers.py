"""A rank's first loader workers are forked as it starts, while it has no threads and has not touched CUDA.

A new Python would take about a second to import what they need. They wait until the dataset is open.
"""

import ctypes
import gc
import os
import signal
import socket
import sys
from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from oarlock_trainer.data.loading import worker
from oarlock_trainer.runtime.handover import Forked, Order, changes_between

# glibc keeps freed images for the next, which spares a page fault for every 4 kB. Each has its number for `mallopt`.
MALLOC_SETTINGS = {
    "MALLOC_MMAP_THRESHOLD_": (-3, 32 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": (-1, 128 * 2**20),
    "MALLOC_ARENA_MAX": (-8, 2),
}


class _Spare(NamedTuple):
    process: Forked
    line: socket.socket
    environment: dict[str, str]

    def end(self) -> None:
        self.line.close()
        self.process.kill()
        self.process.wait()


_spares: list[_Spare] = []


def fork(count: int) -> None:
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, worker.IGNORED_SIGNALS)
    try:
        for _ in range(count):
            ours, theirs = socket.socketpair()
            if not (pid := os.fork()):
                for line in (ours, *(spare.line for spare in _spares)):  # or they would stay open when the rank dies
                    line.close()
                _wait_for_work(theirs)
            theirs.close()
            _spares.append(_Spare(Forked(pid), ours, dict(os.environ)))
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def take(descriptors: Sequence[int]) -> Forked | None:
    """A worker that serves these descriptors, if a spare one is left."""
    while _spares:
        spare = _spares.pop()
        try:
            Order(os.getcwd(), changes_between(spare.environment, os.environ), descriptors).send(spare.line)  # noqa: PTH109
        except OSError:
            spare.end()
        else:
            spare.process.stdin = os.fdopen(spare.line.detach(), "wb", 0)
            return spare.process
    return None


def dismiss() -> None:
    while _spares:
        _spares.pop().end()


def _wait_for_work(line: socket.socket) -> NoReturn:
    try:
        os.dup2(line.fileno(), 0)
        if order := Order.receive(line):
            order.adopt()
            if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
                for number, value in MALLOC_SETTINGS.values():
                    mallopt(number, value)
            gc.freeze()  # a collection would write to every page that it shares with the rank
            gc.enable()
            worker.serve(order.descriptors)
        os._exit(0)
    except BaseException:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(1)
