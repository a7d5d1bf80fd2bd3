import threading
from datetime import UTC, datetime


class Stop:
    """Lets the training thread begin each step, until the ranks have agreed on the last."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._begun = 0
        self._last_step: int | None = None
        self.asked_by_pod: int | None = None
        self.asked_at: datetime | None = None
        self.halt_step: int | None = None
        """Once a rank has failed: the step after which all hold still, so that it can be saved."""

    @property
    def is_asked(self) -> bool:
        return self.asked_by_pod is not None

    def may_begin(self, step: int) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: not self.is_asked or self._last_step is not None)
            if self._last_step is not None and step > self._last_step:
                return False
            self._begun = step
            return True

    def hold(self, pod: int) -> int:
        """The highest step begun, or 0. No other begins until `release`."""
        with self._changed:
            self.asked_by_pod, self.asked_at = pod, datetime.now(UTC)
            return self._begun

    def halt(self, step: int) -> None:
        with self._changed:
            self.halt_step = step if self.halt_step is None else self.halt_step
            self._changed.notify_all()

    def wait_for_halt(self) -> int:
        with self._changed:
            while self.halt_step is None:
                self._changed.wait()
            return self.halt_step

    def release(self, last_step: int) -> None:
        with self._changed:
            self._last_step = last_step
            self._changed.notify_all()
