"""Points in time, as a device's queue of work passes them."""

import time
from typing import Any, Protocol


class Marks(Protocol):
    def put(self) -> Any:
        """Behind all that the calling thread has launched."""

    def between(self, earlier: Any, later: Any) -> float | None:
        """Seconds, or None if the device has not passed both. It never waits."""


class HostMarks:
    def put(self) -> float:
        return time.perf_counter()

    def between(self, earlier: float, later: float) -> float:
        return later - earlier
