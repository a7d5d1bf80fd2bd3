import time


class Allowance:
    """A token bucket: `rate` a second, saved up to `burst`. Spending may overdraw it."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._at = burst, time.monotonic()

    @property
    def left(self) -> float:
        moment = time.monotonic()
        self._left, self._at = min(self._burst, self._left + (moment - self._at) * self._rate), moment
        return self._left

    @property
    def is_full(self) -> bool:
        return self.left >= self._burst

    @property
    def wait_seconds(self) -> float:
        """Until it is no longer overdrawn."""
        return max(0.0, -self.left / self._rate)

    def spend(self, amount: float) -> None:
        self._left = self.left - amount
