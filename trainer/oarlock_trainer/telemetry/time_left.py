"""Estimates a job's speed and time left from its newest steps, with no torch, for training jobs and scripts alike."""

import time
from collections import deque
from typing import NamedTuple


class Position(NamedTuple):
    step: int
    total_steps: int = 0
    eta_seconds: float | None = None


class TimeLeft:
    """One thread may `note` each step while another asks. Each `position` that finds a new step leaves a mark."""

    def __init__(self, marks_kept: int) -> None:
        self.notes = self.step = self._total_steps = 0
        self._newest = (time.monotonic(), 0, 0)
        """When the newest step was noted, its number, and the samples until then."""
        self._marks: deque[tuple[float, int, int]] = deque(maxlen=marks_kept)
        self.samples_per_second: float | None = None
        """As of the last `position`."""

    def note(self, step: int, total_steps: int | None = None, *, samples: int = 0) -> None:
        if step < self.step:  # a script has begun another training
            self._marks.clear()
        self._newest = (time.monotonic(), step, self._newest[2] + samples)
        self.notes, self.step, self._total_steps = self.notes + 1, step, total_steps or self._total_steps

    def position(self) -> Position | None:
        if not self.notes:
            return None
        _, step, _ = newest = self._newest
        if not self._marks or self._marks[-1][1] != step:
            self._marks.append(newest)
        seconds, steps, samples = (new - old for new, old in zip(self._marks[-1], self._marks[0], strict=True))
        self.samples_per_second = samples / seconds if seconds else None
        left = max(0, self._total_steps - step) * seconds / steps if steps and self._total_steps else None
        return Position(step, self._total_steps, left)
