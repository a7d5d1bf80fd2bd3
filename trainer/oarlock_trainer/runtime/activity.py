"""Whether this process is getting anywhere. Any thread may say so, and one thread asks now and then."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import psutil

from oarlock.store import patiently
from oarlock_trainer.runtime import timeouts

Result = TypeVar("Result")

_LAST_TRY_SECONDS = 300  # a request that begins just inside the deadline may still run into its own time-outs
_LEAST_CPU_SHARE = 0.1


class Activity:
    def __init__(self) -> None:
        self._is_noted = False
        self._deadlines: dict[object, float] = {}
        self._computations = 0
        self._noted_at = self._asked_at = time.monotonic()
        self._cpu_seconds = 0.0

    def note(self) -> None:
        self._is_noted = True

    def wait_for_storage(self, call: Callable[[], Result], seconds: float = timeouts.STORAGE_OUTAGE_SECONDS) -> Result:
        """Rides out an outage. The wait has its own deadline, so until then it is no stall."""
        self._deadlines[ticket := object()] = time.monotonic() + seconds + _LAST_TRY_SECONDS
        try:
            return patiently(call, seconds=seconds)
        finally:
            self._is_noted = True
            del self._deadlines[ticket]

    def begin_computing(self) -> None:
        self._computations += 1
        self._is_noted = True

    def end_computing(self) -> None:
        self._computations -= 1
        self._is_noted = True

    @contextmanager
    def computing(self) -> Iterator[None]:
        """For long work that has no steps to count."""
        self.begin_computing()
        try:
            yield
        finally:
            self.end_computing()

    def has_advanced(self) -> bool:
        """Since the last call."""
        now, was_noted, self._is_noted = time.monotonic(), self._is_noted, False
        elapsed, self._asked_at = now - self._asked_at, now
        if was_noted or any(now < deadline for deadline in list(self._deadlines.values())):
            self._noted_at = now
            return True
        if not self._computations or now - self._noted_at > timeouts.COMPUTING_SECONDS:
            return False
        before, self._cpu_seconds = self._cpu_seconds, _cpu_seconds_of_family()
        return abs(self._cpu_seconds - before) > _LEAST_CPU_SHARE * elapsed


def _cpu_seconds_of_family() -> float:
    total, own = 0.0, psutil.Process()
    for process in (own, *own.children(recursive=True)):
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:2])
    return total


activity = Activity()
