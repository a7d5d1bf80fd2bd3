"""When to sync. With `syncInterval: auto`, all ranks work that out from the same timings, and so they agree."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from oarlock.spec.sync import AUTO

WAIT_SHARE = 0.03
LONGEST_INTERVAL = 1000

_FIRST_INTERVAL = 8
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

    def retimed(self, step: int, timings: Timings, wanted_overlap: int | str) -> "Pace":
        """The smallest interval at which the wait for a sync stays within `WAIT_SHARE` of the time."""
        step_seconds = max(timings.step, 1e-6)
        overlap = self.overlap
        if wanted_overlap == AUTO:
            overlap = min(math.ceil(_OVERLAP_MARGIN * timings.network / step_seconds), LONGEST_INTERVAL)
        wait = timings.own_work + max(0.0, timings.network - overlap * step_seconds)
        interval = max(1, overlap, min(math.ceil(wait / (WAIT_SHARE * step_seconds)), LONGEST_INTERVAL))
        gap_seconds = max(_SHORTEST_TIMING_GAP_SECONDS, timings.network / _TIMING_SHARE)
        pace = replace(self, next_timing=step + math.ceil(gap_seconds / step_seconds))
        low, high = _WORTH_A_CHANGE
        if low * self.interval <= interval <= high * self.interval and overlap <= high * self.overlap:
            return pace
        return replace(pace, interval=interval, overlap=overlap)
