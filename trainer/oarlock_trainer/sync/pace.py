"""When to sync. With `syncInterval: auto`, all ranks work that out from the same timings, and so they agree."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from oarlock.spec.fields.sync import AUTO, LONGEST_AUTO_INTERVAL

WAIT_SHARE = 0.03

_FIRST_INTERVAL = 8
_MOST_PIECES = 8
_OVERLAP_MARGIN = 1.1
_WORTH_A_CHANGE = (0.7, 1.2)
_SHORTEST_TIMING_GAP_SECONDS = 5
_TIMING_SHARE = 0.01


class Timings(NamedTuple):
    """The slowest rank's, in seconds."""

    step: float
    own_work: float
    network: float


@dataclass(frozen=True)
class Pace:
    interval: int
    overlap: int
    next_sync: int
    next_timing: int | None = None
    """The first sync at or after this step is timed. A timed one is waited for at once, so they are kept rare."""

    @classmethod
    def after(cls, step: int, interval: int | str, overlap: int | str) -> "Pace":
        steps = overlap if isinstance(overlap, int) else 0
        if isinstance(interval, int):
            return cls(interval, steps, step + interval - step % interval)
        return cls(0, steps, step + _FIRST_INTERVAL, next_timing=step)

    def is_timed(self, step: int) -> bool:
        return self.next_timing is not None and step >= self.next_timing

    def piece_at(self, step: int) -> tuple[tuple[float, float], int] | None:
        """Which part of the weights is under way after the step, and after which step it is applied.

        An exchange that runs behind steps goes in pieces, each taken just before it is sent. Sent at once, it would
        correct where a rank was many steps ago, which with momentum pushes the ranks apart.
        """
        began, pieces = self.next_sync - self.interval, min(self.overlap, _MOST_PIECES)
        if not pieces:
            return ((0.0, 1.0), step) if step == began else None
        for first, last in pairwise(number * self.overlap // pieces for number in range(pieces + 1)):
            if first <= step - began < last:
                return (first / self.overlap, last / self.overlap), began + last
        return None

    def retimed(self, step: int, timings: Timings, wanted_overlap: int | str) -> "Pace":
        """The smallest interval at which the wait for a sync stays within `WAIT_SHARE` of the time."""
        step_seconds = max(timings.step, 1e-6)
        overlap = self.overlap
        if wanted_overlap == AUTO:
            overlap = min(math.ceil(_OVERLAP_MARGIN * timings.network / step_seconds), LONGEST_AUTO_INTERVAL)
        wait = timings.own_work + max(0.0, timings.network - overlap * step_seconds)
        interval = max(1, overlap, min(math.ceil(wait / (WAIT_SHARE * step_seconds)), LONGEST_AUTO_INTERVAL))
        gap_seconds = max(_SHORTEST_TIMING_GAP_SECONDS, timings.network / _TIMING_SHARE)
        pace = replace(self, next_timing=step + math.ceil(gap_seconds / step_seconds))
        low, high = _WORTH_A_CHANGE
        present_wait = timings.own_work + max(0.0, timings.network - self.overlap * step_seconds)
        is_bearable = (
            present_wait <= high * WAIT_SHARE * step_seconds * self.interval
            or interval == self.interval == LONGEST_AUTO_INTERVAL
        )
        if is_bearable and low * self.interval <= interval:
            return pace
        return replace(pace, interval=interval, overlap=overlap)
