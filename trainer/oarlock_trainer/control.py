"""At which steps to save and to evaluate. Every rank gets the same answer, with no collective."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from oarlock.spec.units import Span
from oarlock_trainer.gang import Gang

_STRETCH_SECONDS = 0.5
_MOST_GROWTH = 4


class Control:
    def __init__(self, cadences: dict[str, int | str], gang: Gang, *, steps_per_epoch: int, total_steps: int) -> None:
        spans = {name: Span.parse(cadence) for name, cadence in cadences.items()}
        seconds = {name: span.amount for name, span in spans.items() if span.unit == "seconds"}
        self._names = set(spans)
        self._total_steps = total_steps
        self._clock = _Clock(seconds, gang) if seconds else None
        self._intervals = {
            name: span.steps(steps_per_epoch=steps_per_epoch, total_steps=total_steps)
            for name, span in spans.items()
            if name not in seconds
        }

    def due(self, step: int) -> set[str]:
        """Call after each step. All is due after the last."""
        if step == self._total_steps:
            return self._names
        due = {name for name, interval in self._intervals.items() if step % interval == 0}
        return due.union(self._clock.due(step)) if self._clock else due


class _Ruling(NamedTuple):
    due: list[str]
    next_step: int


class _Clock:
    """Turns rank 0's clock into steps.

    The run is cut into stretches of about half a second. As rank 0 enters one, it rules on what is due at its end and
    on how long the next will be. So a ruling has a whole stretch to arrive, and only a rank that far ahead waits.
    """

    def __init__(self, seconds: dict[str, float], gang: Gang) -> None:
        self._seconds, self._gang = seconds, gang
        self._entered_at, self._entered_step = time.monotonic(), 0
        self._deadlines = {name: self._entered_at + interval for name, interval in seconds.items()}
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="clock")
        self._step = 1
        self._ruling: Future[_Ruling] = self._thread.submit(_Ruling, [], 2)

    def due(self, step: int) -> list[str]:
        if step < self._step:
            return []
        ruling = self._ruling.result()
        self._step = ruling.next_step
        self._ruling = self._thread.submit(self._exchange, self._step, self._rule(step))
        return ruling.due

    def _rule(self, step: int) -> _Ruling:
        now, steps = time.monotonic(), step - self._entered_step
        length = min(steps * _STRETCH_SECONDS / max(now - self._entered_at, 1e-6), steps * _MOST_GROWTH)
        self._entered_at, self._entered_step = now, step
        due = [name for name, deadline in self._deadlines.items() if now >= deadline]
        self._deadlines |= {name: now + self._seconds[name] for name in due}
        return _Ruling(due, self._step + max(1, int(length)))

    def _exchange(self, step: int, own: _Ruling) -> _Ruling:
        if not self._gang.is_leader:
            return _Ruling(*self._gang.hear(f"clock/{step}"))
        self._gang.announce(f"clock/{step}", own)
        return own
