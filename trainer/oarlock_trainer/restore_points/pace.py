"""How long to wait between two restore points of a kind, from what the last ones cost."""

import time
from collections import deque
from statistics import median_low

_MEASUREMENTS_KEPT = 3
_CHEAP_SECONDS = 0.25


class Pace:
    def __init__(self, share: float, shortest_seconds: float, *, waited_seconds: float = 0) -> None:
        self._share, self._shortest_seconds = share, shortest_seconds
        self._costs: deque[float] = deque(maxlen=_MEASUREMENTS_KEPT)
        self.estimate_seconds: float | None = None
        """The cost until one has been measured. None is taken before there is an estimate."""
        self.measurements = 0
        self.last_at = time.monotonic() - waited_seconds

    @property
    def cost_seconds(self) -> float:
        """The median, so that one hiccup of the machine does not put the next point off by minutes."""
        return median_low(self._costs) if self._costs else self.estimate_seconds or 0.0

    @property
    def gap_seconds(self) -> float:
        return max(self._shortest_seconds, self.cost_seconds / self._share)

    @property
    def due_at(self) -> float:
        return float("inf") if self.estimate_seconds is None else self.last_at + self.gap_seconds

    def note_cost(self, seconds: float) -> None:
        if not self._costs and seconds < _CHEAP_SECONDS:
            self._costs.append(0.0)  # the first pays for what is set up on the way, so it is measured again soon
        self._costs.append(seconds)
        self.measurements += 1
